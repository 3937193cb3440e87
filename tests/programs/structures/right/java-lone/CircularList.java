import java.util.Optional;

/** The only node links to nothing, the ring is in an object of its own, and each node knows that object. */
public class CircularList<T> {
    private static class Ring<V> {
        Node<V> head, tail;
    }

    private static class Node<V> {
        Optional<V> value;
        Ring<V> ring;
        Node<V> next;
    }

    private final Ring<T> ring = new Ring<>();

    public void add(T value) {
        Node<T> node = new Node<>();
        node.value = Optional.of(value);
        node.ring = ring;
        node.next = ring.head;
        if (ring.head == null) ring.head = node;
        else ring.tail.next = node;
        ring.tail = node;
    }

    public T current() {
        return ring.head == null ? null : ring.head.value.get();
    }

    public void next() {
        if (ring.head != ring.tail) ring.head = (ring.tail = ring.head).next;
    }

    public T remove() {
        T value = current();
        if (ring.head == ring.tail) ring.head = ring.tail = null;
        else ring.head = ring.head.next;
        if (ring.tail != null) ring.tail.next = ring.head == ring.tail ? null : ring.head;
        return value;
    }

    public String toString() {
        String text = "";
        for (Node<T> node = ring.head; node != null; node = node == ring.tail ? null : node.next) text += "," + node.value.get();
        return "[" + text.replaceFirst(",", "") + "]";
    }
}
