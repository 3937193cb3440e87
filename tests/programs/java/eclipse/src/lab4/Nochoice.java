package lab4;

import java.util.Scanner;

public class Nochoice {
    final String name;
    final CircularList<String> pile = new CircularList<>();
    Nochoice neighbour;

    Nochoice(Scanner in, int others) {
        name = in.next();
        for (int cards = in.nextInt(); cards > 0; cards--) {
            pile.add(in.next() + in.next());
        }
        neighbour = others > 0 ? new Nochoice(in, others - 1) : null;
    }

    int top() {
        String card = pile.current();
        return "A234567891JQK".indexOf(card.charAt(0)) * 128 + card.charAt(card.length() - 1);
    }

    Nochoice best(int sign) {
        Nochoice other = neighbour == null ? this : neighbour.best(sign);
        return sign * other.top() > sign * top() ? other : this;
    }

    public static void main(String[] args) {
        try (Scanner in = new Scanner(System.in)) {
            int rounds = in.nextInt();
            Nochoice first = new Nochoice(in, in.nextInt() - 1);
            for (Nochoice loser = first; rounds > 0 && loser.pile.current() != null; rounds--) {
                Nochoice winner = first.best(1);
                loser = first.best(-1);
                String card = loser.pile.remove();
                for (Nochoice player = first; player != null; player = player.neighbour) {
                    if (player != loser) {
                        player.pile.next();
                    }
                }
                winner.pile.add(card);
                System.out.println(loser.name + " gives " + card + " to " + winner.name);
            }
            for (Nochoice player = first; player != null; player = player.neighbour) {
                System.out.println(player.name + " " + player.pile);
            }
        }
    }
}
