"""The values are in a list."""


class CircularList:
    def __init__(self):
        self.values = []

    def add(self, value):
        self.values.append(value)

    def current(self):
        return self.values[0] if self.values else None

    def next(self):
        self.values = self.values[1:] + self.values[:1]

    def remove(self):
        return self.values.pop(0) if self.values else None

    def __str__(self):
        return f"[{','.join(map(str, self.values))}]"
