package edu.lab4;

class Node<T> {
    final T value;
    Node<T> next = this;
    Node<T> previous = this;

    Node(T value) {
        this.value = value;
    }
}
