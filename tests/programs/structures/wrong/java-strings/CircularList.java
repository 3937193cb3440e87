/** A singly linked ring. It holds the node before the cursor, so that every method is O(1). */
public class CircularList<T> {
    private class Node {
        T value;
        Node next;
    }

    private Node before;

    public void add(T value) {
        Node node = new Node();
        node.value = value;
        if (before == null) {
            node.next = node;
        } else {
            node.next = before.next;
            before.next = node;
        }
        before = node;
    }

    public T current() {
        return before == null ? null : before.next.value;
    }

    public void next() {
        if (before != null) {
            before = before.next;
        }
    }

    public T remove() {
        T value = current();
        if (before == null || before.next == before) {
            before = null;
        } else {
            before.next = before.next.next;
        }
        return value;
    }

    @Override
    public String toString() {
        if (before == null) {
            return "[]";
        }
        String text = "[";
        for (Node node = before.next; node != before; node = node.next) {
            text += node.value + ",";
        }
        return text + before.value + "]";
    }
}
