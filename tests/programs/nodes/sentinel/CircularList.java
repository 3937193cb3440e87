public class CircularList<T> {
    private class Link {
        T value;
        Link next = this;
        Link back = this;
    }

    private final Link head = new Link();
    private Link here = head;

    public void add(T value) {
        Link link = new Link();
        link.value = value;
        link.next = here;
        link.back = here.back;
        here.back.next = link;
        here.back = link;
        if (here == head) here = link;
    }

    public T current() {
        return here.value;
    }

    public void next() {
        here = after(here);
    }

    private Link after(Link link) {
        return link.next == head ? head.next : link.next;
    }

    public T remove() {
        Link old = here;
        old.back.next = old.next;
        old.next.back = old.back;
        here = after(old);
        return old.value;
    }

    public String toString() {
        if (here == head) return "[]";
        String text = "[" + here.value;
        for (Link link = after(here); link != here; link = after(link)) text += "," + link.value;
        return text + "]";
    }
}
