package lab4;

/** This is the student's own class, although it has a standard name. */
class LinkedList<T> {
    T value;
    LinkedList<T> rest = this;
}
