import java.util.Scanner;

/** The players are in a list, but each pile is a string. */
public class NoChoice {
    static class Player {
        String name, pile = "";

        String top() {
            return pile.substring(0, pile.indexOf(','));
        }
    }

    static int rank(String card) {
        return 4 * "A234567891JQK".indexOf(card.charAt(0)) + "CDHS".indexOf(card.charAt(card.length() - 1));
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int rounds = in.nextInt(), count = in.nextInt();
        CircularList<Player> table = new CircularList<>();
        for (int i = 0; i < count; i++) {
            Player player = new Player();
            player.name = in.next();
            for (int cards = in.nextInt(); cards > 0; cards--) player.pile += in.next() + in.next() + ",";
            table.add(player);
        }
        for (int round = 0; round < rounds; round++) {
            Player high = table.current(), low = high;
            for (int i = 0; i < count; i++, table.next()) {
                Player player = table.current();
                if (rank(player.top()) > rank(high.top())) high = player;
                if (rank(player.top()) < rank(low.top())) low = player;
            }
            String card = low.top();
            for (int i = 0; i < count; i++, table.next()) {
                Player player = table.current();
                player.pile = player.pile.substring(player.top().length() + 1) + (player == low ? "" : player.top() + ",");
            }
            high.pile += card + ",";
            System.out.println(low.name + " gives " + card + " to " + high.name);
            if (low.pile.isEmpty()) break;
        }
        for (int i = 0; i < count; i++, table.next()) {
            System.out.println(table.current().name + " [" + table.current().pile.replaceFirst(",$", "") + "]");
        }
    }
}
