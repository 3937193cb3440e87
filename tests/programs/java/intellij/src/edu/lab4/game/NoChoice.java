package edu.lab4.game;

import edu.lab4.CircularList;
import java.io.*;
import java.util.Arrays;
import java.util.StringTokenizer;

public class NoChoice {
    enum Suit { C, D, H, S }

    static final String[] VALUES = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};
    static BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer words = new StringTokenizer("");

    static class Card {
        int rank;

        public String toString() {
            return VALUES[rank / 4] + Suit.values()[rank % 4];
        }
    }

    static class Player {
        String name;
        CircularList<Card> pile = new CircularList<>();
    }

    static String word() throws IOException {
        while (!words.hasMoreTokens()) {
            words = new StringTokenizer(reader.readLine());
        }
        return words.nextToken();
    }

    public static void main(String... args) throws IOException {
        CircularList<Player> table = new CircularList<>();
        int rounds = Integer.parseInt(word());
        for (int left = Integer.parseInt(word()); left > 0; left--) {
            Player player = new Player();
            player.name = word();
            for (int cards = Integer.parseInt(word()); cards > 0; cards--) {
                Card card = new Card();
                card.rank = 4 * Arrays.asList(VALUES).indexOf(word()) + Suit.valueOf(word()).ordinal();
                player.pile.add(card);
            }
            table.add(player);
        }
        PrintWriter out = new PrintWriter(System.out);
        while (rounds-- > 0) {
            Player high = table.current();
            Player low = high;
            for (Player player : table) {
                high = player.pile.current().rank > high.pile.current().rank ? player : high;
                low = player.pile.current().rank < low.pile.current().rank ? player : low;
            }
            for (Player player : table) {
                if (player != low) {
                    player.pile.next();
                }
            }
            out.printf("%s gives %s to %s%n", low.name, low.pile.current(), high.name);
            high.pile.add(low.pile.remove());
            if (low.pile.current() == null) {
                break;
            }
        }
        table.forEach(player -> out.println(player.name + " " + player.pile));
        out.close();
        System.exit(0);
    }
}
