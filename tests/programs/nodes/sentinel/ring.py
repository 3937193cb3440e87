from dataclasses import dataclass


@dataclass(eq=False)
class Cell:
    data: object = None
    rest: object = None


class CircularList:
    """The cursor is always the cell after the dummy."""

    def __init__(self):
        self.dummy = self.last = Cell()
        self.dummy.rest = self.dummy

    def add(self, value):
        cell = Cell(value, self.dummy)
        self.last.rest = cell
        self.last = cell

    def current(self):
        return self.dummy.rest.data

    def next(self):
        if self.last is not self.dummy:
            self.add(self.remove())

    def remove(self):
        first = self.dummy.rest
        self.dummy.rest = first.rest
        if first is self.last:
            self.last = self.dummy
        return first.data

    def __str__(self):
        text, cell = "", self.dummy.rest
        while cell is not self.dummy:
            text += f",{cell.data}"
            cell = cell.rest
        return f"[{text[1:]}]"
