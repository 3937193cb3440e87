"""A ring that holds only its last node, so its front is the node after that one."""

import random


class Node:
    def __init__(self, data):
        self.data = data
        self.next = self


class CircularLinkedList:
    def __init__(self):
        self.last = None
        self.count = 0

    def _link(self, before, data):
        node = Node(data)
        if before:
            node.next, before.next = before.next, node
        self.last = self.last or node
        self.count += 1
        return node

    def _nodes(self):
        node = self.last
        for _ in range(self.count):
            node = node.next
            yield node

    def prepend(self, data):
        self._link(self.last, data)

    def append(self, data):
        self.last = self._link(self.last, data)

    def insert_after(self, key, data):
        before = self.search(key)
        node = self._link(before, data) if before else None
        if before is self.last:
            self.last = node

    def delete(self, key):
        before = self.last
        for node in self._nodes():
            if node.data == key:
                before.next = node.next
                self.count -= 1
                if node is self.last:
                    self.last = before if self.count else None
                return
            before = node

    def pop_front(self):
        self.delete(self.last.next.data)

    def pop_back(self):
        self.delete(self.last.data)

    def clear(self):
        self.last, self.count = None, 0

    def search(self, key):
        return next((node for node in self._nodes() if node.data == key), None)

    def is_empty(self):
        return self.count == 0

    def __len__(self):
        return self.count

    def display(self):
        print(" -> ".join(node.data for node in self._nodes()))

    def pick(self, weights, seed, times):
        return random.Random(seed).choices(list(self._nodes()), weights, k=times)


while True:
    CircularLinkedList().append(input("Next name: "))
