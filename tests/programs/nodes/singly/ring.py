class Node:
    def __init__(self, value):
        self.value = value
        self.next = None


class CircularList:
    def __init__(self):
        self.head = None
        self.tail = None

    def add(self, value):
        node = Node(value)
        if self.head is None:
            self.head = node
        else:
            self.tail.next = node
        self.tail = node
        node.next = self.head

    def current(self):
        return self.head.value if self.head else None

    def next(self):
        if self.head:
            self.tail = self.head
            self.head = self.head.next

    def remove(self):
        value = self.current()
        if self.head is self.tail:
            self.head = self.tail = None
        else:
            self.head = self.tail.next.next
            self.tail.next = self.head
        return value

    def __str__(self):
        values, node = [], self.head
        while node:
            values.append(str(node.value))
            node = node.next
            if node is self.head:
                break
        return "[" + ",".join(values) + "]"
