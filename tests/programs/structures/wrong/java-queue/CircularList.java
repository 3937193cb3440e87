/** The last node leads to null. */
public class CircularList<T> {
    private class Node {
        T value;
        Node next, prev;
    }

    private Node head, tail;

    public void add(T value) {
        Node node = new Node();
        node.value = value;
        node.prev = head == null ? null : tail;
        if (head == null) head = node;
        else tail.next = node;
        tail = node;
    }

    public T current() {
        return head == null ? null : head.value;
    }

    public void next() {
        if (head != null) add(remove());
    }

    public T remove() {
        T value = current();
        head = head == null ? null : head.next;
        if (head != null) head.prev = null;
        return value;
    }

    public String toString() {
        String text = "";
        for (Node node = head; node != null; node = node.next) text += "," + node.value;
        return "[" + text.replaceFirst(",", "") + "]";
    }
}
