import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;

abstract class Game {
    final List<Integer> players;
    private final int k;
    private int left;
    private int place;
    private boolean verbose;

    Game(List<Integer> players, int n, int k) {
        this.players = players;
        this.k = k;
        this.left = n;
        for (int player = 0; player < n; player++) {
            players.add(player);
        }
    }

    abstract int takeOut(int place);

    public int size() {
        return left;
    }

    public boolean toggleVerbose() {
        verbose = !verbose;
        return verbose;
    }

    public int playRound() {
        place = (place + k - 1) % size();
        int player = takeOut(place);
        left--;
        if (verbose) {
            System.out.println("Player " + player + " is removed.");
        }
        return player;
    }

    public int completeGame() {
        while (size() > 1) {
            playRound();
        }
        return Collections.max(players);
    }
}

class ArrayGame extends Game {
    ArrayGame(int n, int k) {
        super(new ArrayList<>(), n, k);
    }

    int takeOut(int place) {
        return players.set(players.stream().filter(player -> player >= 0).skip(place).findFirst().get(), -1);
    }
}

class LinkedGame extends Game {
    LinkedGame(int n, int k) {
        super(new LinkedList<>(), n, k);
    }

    int takeOut(int place) {
        return players.remove(place);
    }
}
