public class CircularList<T> {
    class Node {
        T item;
        Node next, prev;
    }

    Node cursor;

    public void add(T item) {
        Node node = new Node();
        node.item = item;
        if (cursor == null) {
            node.next = node;
            node.prev = node;
            cursor = node;
            return;
        }
        node.next = cursor;
        node.prev = cursor.prev;
        cursor.prev.next = node;
        cursor.prev = node;
    }

    public T current() {
        return cursor == null ? null : cursor.item;
    }

    public void next() {
        if (cursor != null) cursor = cursor.next;
    }

    public T remove() {
        if (cursor == null) return null;
        Node gone = cursor;
        gone.prev.next = gone.next;
        gone.next.prev = gone.prev;
        cursor = gone.next == gone ? null : gone.next;
        return gone.item;
    }

    public String toString() {
        if (cursor == null) return "[]";
        String text = "[" + cursor.item;
        Node node = cursor.next;
        while (node != cursor) {
            text += "," + node.item;
            node = node.next;
        }
        return text + "]";
    }
}
