"""Each node is a dictionary, and the text is kept ready."""


class CircularList:
    def __init__(self):
        self.last, self.text = None, "[]"

    def add(self, value):
        node = {"value": value}
        node["next"] = self.last["next"] if self.last else node
        (self.last or node)["next"] = self.last = node
        self.renew()

    def current(self):
        return self.last["next"]["value"] if self.last else None

    def next(self):
        self.last = self.last and self.last["next"]
        self.renew()

    def remove(self):
        value = self.current()
        if self.last and self.last["next"] is not self.last:
            self.last["next"] = self.last["next"]["next"]
        else:
            self.last = None
        self.renew()
        return value

    def renew(self):
        values, node = [], self.last
        while node and not (values and node is self.last):
            node = node["next"]
            values.append(str(node["value"]))
        self.text = f"[{','.join(values)}]"

    def __str__(self):
        return self.text
