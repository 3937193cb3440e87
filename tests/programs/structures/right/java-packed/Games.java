// Packed bits, and doubly linked players who are also in a roster.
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
    long[] words;
    int at = -1;

    ArrayGame(int n, int k) { super(n, k); words = new long[n / 64 + 1]; }
    int anyone() { do at = (at + 1) % n; while ((words[at / 64] >> at & 1) == 1); return at; }
    int takeOut() { for (int i = 0; i < k; i++) anyone(); words[at / 64] |= 1L << at; return at; }
}

class LinkedGame extends Game {
    static class Player { int id; Player left, right; }

    final List<Player> roster = new ArrayList<>();
    Player last;

    LinkedGame(int n, int k) {
        super(n, k);
        for (int i = 0; i < n; i++) { roster.add(last = new Player()); last.id = i; }
        for (Player player : roster) (player.right = roster.get((player.id + 1) % n)).left = player;
    }

    int anyone() { return last.right.id; }
    int takeOut() { for (int i = 0; i < k; i++) last = last.right; (last.left.right = last.right).left = last.left; return last.id; }
}
