import java.util.Scanner;

/** All the cards are in one list, each with its owner. The players are plain nodes. */
public class NoChoice {
    static class Player {
        String name, top;
        Player next;
    }

    static class Card {
        String text;
        Player owner;
    }

    static final CircularList<Card> CARDS = new CircularList<>();
    static int total;

    static int rank(String card) {
        return 4 * "A234567891JQK".indexOf(card.charAt(0)) + "CDHS".indexOf(card.charAt(card.length() - 1));
    }

    static void give(String text, Player owner) {
        Card card = new Card();
        card.text = text;
        card.owner = owner;
        CARDS.add(card);
        total++;
    }

    static String take(Player owner) {
        String found = null;
        for (int left = total; left > 0; left--) {
            if (found == null && CARDS.current().owner == owner) {
                found = CARDS.remove().text;
                total--;
            } else {
                CARDS.next();
            }
        }
        return found;
    }

    static boolean hasCard(Player owner) {
        boolean has = false;
        for (int i = 0; i < total; i++, CARDS.next()) has |= CARDS.current().owner == owner;
        return has;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int rounds = in.nextInt();
        Player start = new Player(), last = start;
        for (int count = in.nextInt(); count > 0; count--) {
            last = last.next = new Player();
            last.name = in.next();
            for (int cards = in.nextInt(); cards > 0; cards--) give(in.next() + in.next(), last);
        }
        for (int round = 0; round < rounds; round++) {
            Player high = start.next, low = high;
            for (Player player = start.next; player != null; player = player.next) {
                player.top = take(player);
                if (rank(player.top) > rank(high.top)) high = player;
                if (rank(player.top) < rank(low.top)) low = player;
            }
            for (Player player = start.next; player != null; player = player.next) if (player != low) give(player.top, player);
            give(low.top, high);
            System.out.println(low.name + " gives " + low.top + " to " + high.name);
            if (!hasCard(low)) break;
        }
        for (Player player = start.next; player != null; player = player.next) {
            String pile = "";
            for (String card; (card = take(player)) != null; ) pile += "," + card;
            System.out.println(player.name + " [" + pile.replaceFirst(",", "") + "]");
        }
    }
}
