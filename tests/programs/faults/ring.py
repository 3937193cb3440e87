"""A circular list that makes the mistake named in FAULT."""

import itertools

FAULT = ""


class CircularList:
    def __init__(self):
        self.values = Ring()
        self.offset = 1 if FAULT == "from-one" else 0

    def add(self, value):
        size = len(self.values)
        if FAULT == "recounts-when-empty" and size == 0:
            self.offset = -value
        place = {"add-moves": 0, "add-after": 1}.get(FAULT, size)
        self.values.insert(place, size if FAULT == "reuse" else value + self.offset)

    def current(self):
        if not self.values:
            return -1 if FAULT == "minus-one" else None
        return self.values[-1 if FAULT == "current-is-last" else 0]

    def next(self):
        if FAULT == "next-needs-a-node":
            self.values.append(self.values.popleft())
        elif FAULT != "next-never-wraps" or self.current() != max(self.values, default=0):
            self.values.rotate(1 if FAULT == "next-goes-back" else -1)

    def remove(self):
        if not self.values or (FAULT == "keeps-last-node" and len(self.values) == 1):
            return self.current()
        removed = self.values.popleft()
        if FAULT == "step-back":
            self.values.rotate(1)
        return self.values[0] if FAULT == "tells-next" and self.values else removed

    def __str__(self):
        return "[" + ",".join(map(str, self.values)) + "]"


class Node:
    def __init__(self, value):
        self.value = value


class Ring:
    """Has the methods of a deque, and links its nodes again after each change."""

    def __init__(self, values=()):
        nodes = [Node(value) for value in values]
        for node, after in zip(nodes, nodes[1:] + nodes[:1]):
            node.next = after
        self.head, self.count = (nodes or [None])[0], len(nodes)

    def __len__(self):
        return self.count

    def __iter__(self):
        nodes = itertools.accumulate([self.head] * self.count, lambda node, _: node.next)
        return (node.value for node in nodes)

    def __getitem__(self, place):
        return list(self)[place]

    def insert(self, place, value):
        self.__init__(self[:place] + [value] + self[place:])

    def append(self, value):
        self.insert(self.count, value)

    def rotate(self, steps):
        self.__init__(self[-steps:] + self[:-steps])

    def popleft(self):
        value = self[0]
        self.__init__(self[1:])
        return value
