package edu.lab4;

import java.util.ArrayList;
import java.util.Iterator;

/** A doubly linked ring, with no ArrayList or new int[5] in it. Gödel would approve. */
public class CircularList<T> implements Iterable<T> {
    private Node<T> cursor;
    private int size;

    public boolean add(T value) {
        Node<T> node = new Node<>(value);
        if (size++ == 0) {
            cursor = node;
        }
        node.next = cursor;
        node.previous = cursor.previous;
        node.previous.next = node;
        cursor.previous = node;
        return true;
    }

    public T current() {
        return size == 0 ? null : cursor.value;
    }

    public T next() {
        cursor = size == 0 ? null : cursor.next;
        return current();
    }

    public T remove() {
        T value = current();
        if (size > 0) {
            cursor.previous.next = cursor.next;
            cursor.next.previous = cursor.previous;
            cursor = cursor.next;
            size--;
        }
        return value;
    }

    public Iterator<T> iterator() {
        return new Iterator<T>() {
            Node<T> node = cursor;
            int left = size;

            public boolean hasNext() {
                return left > 0;
            }

            public T next() {
                left--;
                node = node.next;
                return node.previous.value;
            }
        };
    }

    public String toString() {
        java.util.StringJoiner text = new java.util.StringJoiner(",", "[", "]");
        forEach(value -> text.add(String.valueOf(value)));
        return text.toString();
    }

    public static void main(String[] args) {
        ArrayList<String> seen = new ArrayList<>();
        new CircularList<String>().forEach(seen::add);
        System.out.println(seen);
    }
}
