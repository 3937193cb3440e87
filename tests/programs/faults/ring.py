"""A circular list that makes the mistake named in FAULT."""

from collections import deque

FAULT = ""


class CircularList:
    def __init__(self):
        self.values = deque()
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
