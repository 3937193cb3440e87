//! Deals that bring out bugs.

use circle::nochoice::{Ace, Card, Player, Suit, Value, deal};

use super::deal_file::{DECK_SIZE, Deal};
use crate::exercises::random::Random;

/// A name, the rounds, and the piles between bars.
const NAMED: [(&str, u64, &str); 11] = [
    ("worked-example", 10, "9H JS 6D 8C 6C | 4D 3D 8D 8H 10D"),
    ("won-card-goes-last", 1, "5C 6C | 3C 4C"),
    ("value-outranks-suit", 1, "4C 6C | 3S 5C"),
    ("no-rounds", 0, "3C | 4C"),
    ("second-player-runs-out", 9, "6C 7C | 3C 4C"),
    ("first-player-runs-out", 9, "3C 4C | 6C 7C"),
    ("middle-card-stays", 1, "4C 7C | 3C 6C | 5C 8C"),
    ("lowest-card-in-the-last-seat", 1, "5C 8C | 4C 7C | 3C 6C"),
    ("one-of-three-runs-out", 5, "2C | 3C 5C | 4C 6C"),
    ("last-of-three-runs-out", 5, "4C 6C | 3C 5C | 2C"),
    ("game-that-repeats", 30, "2C 4C 6C | 3C 5C"),
];

pub fn edge_cases(ace: Ace, players: Option<usize>) -> Vec<(String, Deal)> {
    let pile = |cards: &str| {
        cards.split_whitespace().map(|card| card.parse().expect("these are cards")).collect()
    };
    let [example, others @ ..] = NAMED.map(|(name, rounds, piles)| {
        (name.to_owned(), rounds, piles.split('|').map(pile).collect())
    });

    // The king meets the ace too, because they are neighbours when the ace is high.
    let values = (0..13).map(|low| {
        [low, (low + 1) % 13].map(|it| Card { value: Value::ALL[it], suit: Suit::Clubs })
    });
    let suits = (0..3)
        .map(|low| [low, low + 1].map(|it| Card { value: Value::Seven, suit: Suit::ALL[it] }));
    // A program that takes two cards for equal is right in one of the two orders.
    let duels = values.chain(suits).flat_map(|[a, b]| [[a, b], [b, a]]);
    let duels = duels.map(|[a, b]| (format!("{a}-against-{b}"), 1, vec![vec![a], vec![b]]));

    let cases = [example].into_iter().chain(duels).chain(others);
    cases
        .filter_map(|(name, rounds, piles)| {
            Some((name, Deal { rounds, players: seat(piles, ace, players)? }))
        })
        .collect()
}

/// Seats `piles`, and fills any further seats with one card each. `None` if that cannot be done.
fn seat(mut piles: Vec<Vec<Card>>, ace: Ace, players: Option<usize>) -> Option<Vec<Player>> {
    let missing = players.unwrap_or(piles.len()).checked_sub(piles.len())?;
    let dealt = piles.concat();
    let spare = |is_wanted: fn(u8, u8) -> bool| -> Vec<Card> {
        Card::deck()
            .filter(|card| dealt.iter().all(|it| is_wanted(card.rank(ace), it.rank(ace))))
            .collect()
    };
    // With the spare cards all above or all below, the piles still decide the loser or the winner.
    let choices = [spare(|a, b| a > b), spare(|a, b| a < b), spare(|a, b| a != b)];
    let spare = choices.into_iter().find(|cards| cards.len() >= missing)?;
    piles.extend(spare.into_iter().rev().take(missing).map(|card| vec![card]));
    let named = deal(&[], piles.len()).ok()?;
    Some(named.iter().zip(piles).map(|(player, pile)| Player::new(player.name(), pile)).collect())
}

pub fn random_case(random: &mut Random, size: usize, players: Option<usize>) -> Deal {
    let players = players.unwrap_or(random.pick(&[2, 2, 2, 3, 3, 4, 5, 6]));
    let cards = (players + 1 + size / 2 + random.below(size)).min(DECK_SIZE as usize);
    // The long games are there for a player to run out.
    let most_rounds = random.pick(&[size, 20 * size]);
    let rounds = 1 + random.below(most_rounds) as u64;
    Deal {
        rounds,
        players: deal(&random.deck()[..cards], players).expect("flags limit the players"),
    }
}
