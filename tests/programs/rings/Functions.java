import java.util.Scanner;

/** A right list whose functions take the last node, and return the new one. */
public class Functions {
    private static final Scanner IN = new Scanner(System.in);

    private static class Node {
        int data;
        Node next = this;
    }

    private static Node addEnd(Node last, int data) {
        Node node = new Node();
        node.data = data;
        if (last != null) {
            node.next = last.next;
            last.next = node;
        }
        return node;
    }

    static Node deleteValue(Node last) {
        int key = IN.nextInt();
        if (last == null) return null;
        Node before = last;
        while (before.next.data != key && before.next != last) before = before.next;
        if (before.next.data != key) return last;
        if (before == before.next) return null;
        if (before.next == last) last = before;
        before.next = before.next.next;
        return last;
    }

    public static void main(String[] args) {
        Node last = null;
        last = addEnd(last, 1);
        last = deleteValue(last);
    }
}
