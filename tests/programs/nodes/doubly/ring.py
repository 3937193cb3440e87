class CircularList:
    class _Node:
        __slots__ = "_element", "_prev", "_next"

        def __init__(self, element):
            self._element = element
            self._prev = self._next = self

    def __init__(self):
        self.__cursor = None
        self._size = 0

    def add(self, value):
        node = self._Node(value)
        if self._size == 0:
            self.__cursor = node
        before = self.__cursor._prev
        node._prev = before
        node._next = self.__cursor
        before._next = node
        self.__cursor._prev = node
        self._size += 1

    def current(self):
        return self.__cursor._element if self._size else None

    def next(self):
        if self._size:
            self.__cursor = self.__cursor._next

    def remove(self):
        if not self._size:
            return None
        old = self.__cursor
        old._prev._next = old._next
        old._next._prev = old._prev
        self.__cursor = old._next
        self._size -= 1
        return old._element

    def __str__(self):
        parts, node = [], self.__cursor
        for _ in range(self._size):
            parts.append(str(node._element))
            node = node._next
        return "[" + ",".join(parts) + "]"
