/** The links lead backwards, each value is in a box, and the class has constants and a counter. */
public class CircularList<T> {
    private static final String[] SIGNS = {"[", ",", "]"};
    private static int nodesMade;

    private static class Box<V> {
        V content;
    }

    private static class Node<V> {
        final int serial = nodesMade++;
        final Box<V> box = new Box<>();
        Node<V> earlier = this;
    }

    private Node<T> cursor;
    private int count;

    private Node<T> after(Node<T> node) {
        for (int i = 1; i < count; i++) node = node.earlier;
        return node;
    }

    public void add(T value) {
        Node<T> node = new Node<>();
        node.box.content = value;
        if (count++ == 0) cursor = node;
        node.earlier = cursor.earlier;
        cursor.earlier = node;
    }

    public T current() {
        return count == 0 ? null : cursor.box.content;
    }

    public void next() {
        cursor = after(cursor);
    }

    public T remove() {
        T value = current();
        if (count > 0) {
            Node<T> following = after(cursor);
            following.earlier = cursor.earlier;
            cursor = following;
            count--;
        }
        return value;
    }

    public String toString() {
        String text = "";
        Node<T> node = cursor;
        for (int i = 0; i < count; i++) {
            node = node.earlier;
            text = node.box.content + (i == 0 ? "" : SIGNS[1]) + text;
        }
        return SIGNS[0] + text + SIGNS[2];
    }
}
