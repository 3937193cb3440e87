package lab4;

/** The file has another name than its class, and the ring has a sentinel. */
public class CircularList<T> {
    private final LinkedList<T> sentinel = new LinkedList<>();
    private LinkedList<T> last = sentinel;

    public void add(T value) {
        last.rest = new LinkedList<>();
        last = last.rest;
        last.value = value;
        last.rest = sentinel;
    }

    public T current() {
        return sentinel.rest.value;
    }

    public void next() {
        if (last != sentinel) {
            add(remove());
        }
    }

    public T remove() {
        LinkedList<T> first = sentinel.rest;
        sentinel.rest = first.rest;
        last = first == last ? sentinel : last;
        return first.value;
    }

    public String toString() {
        StringBuilder text = new StringBuilder();
        for (LinkedList<T> node = sentinel.rest; node != sentinel; node = node.rest) {
            text.append(node == sentinel.rest ? "" : ",").append(node.value);
        }
        return "[" + text + "]";
    }
}
