/** The ring is doubly linked, and its sentinel is of another class than its nodes. */
public class CircularList<T> {
    private static class Link {
        Link next = this;
        Link prev = this;
    }

    private class Item extends Link {
        T value;
    }

    private final Link sentinel = new Link();

    public void add(T value) {
        Item item = new Item();
        item.value = value;
        item.prev = sentinel.prev;
        item.next = sentinel;
        sentinel.prev = sentinel.prev.next = item;
    }

    @SuppressWarnings("unchecked")
    public T current() {
        return sentinel.next == sentinel ? null : ((Item) sentinel.next).value;
    }

    public void next() {
        if (sentinel.next != sentinel) add(remove());
    }

    public T remove() {
        T value = current();
        sentinel.next = sentinel.next.next;
        sentinel.next.prev = sentinel;
        return value;
    }

    @SuppressWarnings("unchecked")
    public String toString() {
        String text = "";
        for (Link at = sentinel.next; at != sentinel; at = at.next) text += "," + ((Item) at).value;
        return "[" + text.replaceFirst(",", "") + "]";
    }
}
