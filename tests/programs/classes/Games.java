import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

abstract class Game {
    private final List<Integer> players;
    private final int k;
    private int place;
    private boolean verbose;

    Game(List<Integer> players, int n, int k) {
        this.players = players;
        this.k = k;
        for (int player = 0; player < n; player++) {
            players.add(player);
        }
    }

    public int size() {
        return players.size();
    }

    public boolean toggleVerbose() {
        verbose = !verbose;
        return verbose;
    }

    public int playRound() {
        place = (place + k - 1) % size();
        int player = players.remove(place);
        if (verbose) {
            System.out.println("Player " + player + " is removed.");
        }
        return player;
    }

    public int completeGame() {
        while (size() > 1) {
            playRound();
        }
        return players.get(0);
    }
}

class ArrayGame extends Game {
    ArrayGame(int n, int k) {
        super(new ArrayList<>(), n, k);
    }
}

class LinkedGame extends Game {
    LinkedGame(int n, int k) {
        super(new LinkedList<>(), n, k);
    }
}
