"""A right list in a global variable."""


class Node:
    def __init__(self, data):
        self.data, self.next = data, self


last = None


def append(data):
    global last
    node = Node(data)
    if last is not None:
        node.next, last.next = last.next, node
    last = node


def delete_first():
    global last
    if last is None or last.next is last:
        last = None
    else:
        last.next = last.next.next


append(1)
append(2)
