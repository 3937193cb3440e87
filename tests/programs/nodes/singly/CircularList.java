public class CircularList<T> {
    private static class Node<T> {
        T data;
        Node<T> link;

        Node(T data) {
            this.data = data;
        }
    }

    private Node<T> current;
    private Node<T> previous;
    private int count;

    public void add(T data) {
        Node<T> fresh = new Node<>(data);
        if (count == 0) {
            current = fresh;
        } else {
            previous.link = fresh;
        }
        fresh.link = current;
        previous = fresh;
        count++;
    }

    public T current() {
        if (count == 0) return null;
        return current.data;
    }

    public void next() {
        if (count == 0) return;
        previous = current;
        current = current.link;
    }

    public T remove() {
        if (count == 0) return null;
        T data = current.data;
        previous.link = current.link;
        current = current.link; // The cursor moves on.
        count--;
        return data;
    }

    public String toString() {
        String text = "";
        Node<T> walker = current;
        for (int i = 0; i < count; i++) {
            text += (i > 0 ? "," : "") + walker.data;
            walker = walker.link;
        }
        return "[" + text + "]";
    }
}
