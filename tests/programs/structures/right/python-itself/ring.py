"""The list is its own sentinel, and has a constant list."""

from types import SimpleNamespace


class CircularList:
    BRACKETS = ["[", "]"]

    def __init__(self):
        self.link = self.tail = self

    def add(self, value):
        self.tail.link = SimpleNamespace(value=value, link=self)
        self.tail = self.tail.link

    def current(self):
        return None if self.link is self else self.link.value

    def next(self):
        if self.link is not self:
            self.add(self.remove())

    def remove(self):
        value = self.current()
        self.tail = self if self.tail is self.link else self.tail
        self.link = self.link.link
        return value

    def __str__(self):
        values, node = [], self.link
        while node is not self:
            values.append(str(node.value))
            node = node.link
        return ",".join(values).join(self.BRACKETS)
