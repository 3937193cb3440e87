// A set of bits that cannot be read, and links that are numbers.
import java.util.*;

abstract class Game {
    int n, k, left;
    boolean verbose;

    Game(int n, int k) { this.n = this.left = n; this.k = k; }
    abstract int takeOut();
    abstract int anyone();
    public int size() { return left; }
    public boolean toggleVerbose() { return verbose = !verbose; }
    public int completeGame() { while (left > 1) playRound(); return anyone(); }

    public int playRound() {
        int player = takeOut();
        left--;
        if (verbose) System.out.println("Player " + player + " is removed.");
        return player;
    }
}

class ArrayGame extends Game {
    BitSet out = new BitSet();
    int at = -1;

    ArrayGame(int n, int k) { super(n, k);  }
    int anyone() { do at = (at + 1) % n; while (out.get(at)); return at; }
    int takeOut() { for (int i = 0; i < k; i++) anyone(); out.set(at); return at; }
}

class LinkedGame extends Game {
    int[] next;
    int before;

    LinkedGame(int n, int k) { super(n, k); next = new int[n]; before = n - 1; Arrays.setAll(next, i -> (i + 1) % n); }
    int anyone() { return next[before]; }
    int takeOut() { for (int i = 1; i < k; i++) before = next[before]; int gone = next[before]; next[before] = next[gone]; return gone; }
}
