import java.util.Scanner;

/** A doubly linked ring of strings, whose positions start at 1. */
public class Playlist {
    private class Song {
        String title;
        Song next = this, prev = this;
    }

    private Song head, tail;
    private int size;

    private void link(String title, Song after) {
        Song song = new Song();
        song.title = title;
        if (size++ == 0) {
            head = tail = song;
            return;
        }
        song.prev = after;
        song.next = after.next;
        after.next.prev = song;
        after.next = song;
    }

    private Song at(int position) {
        if (position < 1 || position > size) throw new IndexOutOfBoundsException();
        Song song = head;
        while (--position > 0) song = song.next;
        return song;
    }

    public void addFirst(String title) {
        link(title, tail);
        head = tail.next;
    }

    public void addLast(String title) {
        link(title, tail);
        tail = head.prev;
    }

    public void insert(int position, String title) {
        if (position == 1) addFirst(title);
        else if (position == size + 1) addLast(title);
        else link(title, at(position - 1));
    }

    public String removeAt(int position) {
        Song song = at(position);
        song.prev.next = song.next;
        song.next.prev = song.prev;
        if (song == head) head = song.next;
        if (song == tail) tail = song.prev;
        if (--size == 0) head = tail = null;
        return song.title;
    }

    public String removeFirst() {
        return removeAt(1);
    }

    public String removeLast() {
        return removeAt(size);
    }

    public boolean remove(String title) {
        if (!contains(title)) return false;
        removeAt(indexOf(title));
        return true;
    }

    public int indexOf(String title) {
        for (int position = 1; position <= size; position++) {
            if (at(position).title.equals(title)) return position;
        }
        return -1;
    }

    public boolean contains(String title) {
        return indexOf(title) > 0;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void display() {
        for (int position = 1; position <= size; position++) System.out.println(position + ". " + at(position).title);
    }

    public void askForSong() {
        addLast(new Scanner(System.in).nextLine());
    }

    public static void main(String[] args) {
        while (true) new Playlist().askForSong();
    }
}
