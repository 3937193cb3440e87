import java.util.Scanner;

/** A player is a list, and the piles are emptied to make one text. */
public class NoChoice {
    static class Player extends CircularList<String> {
        String name;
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
            for (int cards = in.nextInt(); cards > 0; cards--) player.add(in.next() + in.next());
            table.add(player);
        }
        String text = "";
        for (int round = 0; round < rounds; round++) {
            Player high = table.current(), low = high;
            for (int i = 0; i < count; i++, table.next()) {
                Player player = table.current();
                if (rank(player.current()) > rank(high.current())) high = player;
                if (rank(player.current()) < rank(low.current())) low = player;
            }
            String card = low.remove();
            for (int i = 0; i < count; i++, table.next()) if (table.current() != low) table.current().next();
            high.add(card);
            text += low.name + " gives " + card + " to " + high.name + "\n";
            if (low.current() == null) break;
        }
        for (Player player; (player = table.remove()) != null; ) {
            String pile = "";
            for (String card; (card = player.remove()) != null; ) pile += "," + card;
            text += player.name + " [" + pile.replaceFirst(",", "") + "]\n";
        }
        System.out.print(text);
    }
}
