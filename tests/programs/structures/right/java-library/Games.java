// Flags in an array, and the library's linked list.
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
    boolean[] out;
    int at = -1;

    ArrayGame(int n, int k) { super(n, k); out = new boolean[n]; }
    int anyone() { do at = (at + 1) % n; while (out[at]); return at; }
    int takeOut() { for (int i = 0; i < k; i++) anyone(); out[at] = true; return at; }
}

class LinkedGame extends Game {
    LinkedList<Integer> players = new LinkedList<>();

    LinkedGame(int n, int k) { super(n, k); for (int i = 0; i < n; i++) players.add(i); }
    int anyone() { return players.getFirst(); }
    int takeOut() { for (int i = 1; i < k; i++) players.add(players.poll()); return players.poll(); }
}
