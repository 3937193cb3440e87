// The array keeps its length, but the players move up in it.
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
    int[] players;
    int at;

    ArrayGame(int n, int k) { super(n, k); players = new int[n]; Arrays.setAll(players, i -> i); }
    int anyone() { return players[0]; }
    int takeOut() { at = (at + k - 1) % left; int gone = players[at]; System.arraycopy(players, at + 1, players, at, left - at - 1); return gone; }
}
