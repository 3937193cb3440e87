//! These are deals that bring out bugs, in groups.

use std::iter;

use circle::nochoice::{Ace, Card, Player, Value};
use itertools::Itertools;

use crate::exercises::exercise::Membership;
use crate::exercises::random::Random;
use crate::formats::deal::{Deal, usual_names};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Rounds,
    Ranks,
    Suits,
    Out,
    Players,
    Mixed,
}

/// Each row has a group, a name, the rounds, and the piles between bars. A program that takes two cards for
/// equal is right in one of their two orders, so cards meet in both.
#[rustfmt::skip]
const NAMED: [(Group, &str, u64, &str); 31] = [
    (Group::Rounds, "won-card-goes-last", 1, "5C 6C | 3C 4C"),
    (Group::Rounds, "second-player-wins", 1, "3D 4D | 5D 6D 7D"),
    (Group::Rounds, "value-outranks-suit", 1, "4C 6C | 3S 5C"),
    (Group::Rounds, "neighbouring-values", 7, "2C 4D 4H 6S 6C 8D 8H | 3D 3C 5S 5H 7D 7C 9S"),
    (Group::Rounds, "neighbours-in-the-other-seats", 7, "3D 3C 5S 5H 7D 7C 9S | 2C 4D 4H 6S 6C 8D 8H"),
    (Group::Rounds, "game-that-repeats", 30, "2C 4C 6C | 3C 5C"),
    (Group::Ranks, "ace-against-2", 2, "AC 2D 5H | 2C AD 7H"),
    (Group::Ranks, "9-against-10", 2, "9C 10D 5H | 10C 9D 7H"),
    (Group::Ranks, "10-against-jack", 2, "10C JD 5H | JC 10D 7H"),
    (Group::Ranks, "jack-against-queen", 2, "JC QD 5H | QC JD 7H"),
    (Group::Ranks, "queen-against-king", 2, "QC KD 5H | KC QD 7H"),
    (Group::Ranks, "king-against-ace", 2, "KC AD 5H | AC KD 7H"),
    (Group::Suits, "clubs-against-diamonds", 2, "7C 5D 2H | 7D 5C 3H"),
    (Group::Suits, "diamonds-against-hearts", 2, "7D 5H 2S | 7H 5D 3S"),
    (Group::Suits, "hearts-against-spades", 2, "7H 5S 2C | 7S 5H 3C"),
    (Group::Suits, "spades-against-clubs", 2, "7S 5C 2D | 7C 5S 3D"),
    (Group::Out, "out-in-the-last-round", 1, "6C | 3C"),
    (Group::Out, "second-player-runs-out", 9, "6C 7C | 3C 4C"),
    (Group::Out, "first-player-runs-out", 9, "3C 4C | 6C 7C"),
    (Group::Out, "last-card-wins", 9, "9C | 3C 4C 5C"),
    (Group::Players, "middle-card-stays", 1, "4C 7C | 3C 6C | 5C 8C"),
    (Group::Players, "lowest-card-in-the-last-seat", 1, "5C 8C | 4C 7C | 3C 6C"),
    (Group::Players, "highest-card-in-the-middle", 1, "3C 6C | 5C 8C | 4C 7C"),
    (Group::Mixed, "worked-example", 10, "9H JS 6D 8C 6C | 4D 3D 8D 8H 10D"),
    (Group::Mixed, "no-rounds", 0, "3C | 4C"),
    (Group::Mixed, "one-of-three-runs-out", 5, "2C | 3C 5C | 4C 6C"),
    (Group::Mixed, "last-of-three-runs-out", 5, "4C 6C | 3C 5C | 2C"),
    (Group::Mixed, "long-game-of-three", 999, "6C QC JC 5H QD 2C 3C | 6S 4D AC AH QH 3H 9H | 4H 4S JS 8D 5S 9D 4C"),
    (Group::Mixed, "three-equal-values", 2, "QD 4S 9C | QS 4C 8C | QC 4H 7C"),
    (Group::Mixed, SHARED_NAME, 2, "3C 9C 2D | 5C 4C 7D"),
    (Group::Mixed, LONG_PILE, 60, "KS | "),
];
/// In this case everyone has the first player's name.
const SHARED_NAME: &str = "shared-name";
/// In this case the last player has the rest of the deck.
const LONG_PILE: &str = "pile-of-51";

/// Random deals that are tried for one that is in its group. At a large table none may be.
const ATTEMPTS: usize = 60;

impl Group {
    pub fn named(self, players: Option<usize>) -> Vec<(&'static str, Deal)> {
        let pile = |cards: &str| -> Vec<Card> {
            cards.split_whitespace().map(|card| card.parse().expect("these are cards")).collect()
        };
        let mut random = Random::new(0, self as usize);
        let named = NAMED.iter().filter(|&&(group, ..)| group == self);
        let deals = named.map(|&(_, name, rounds, piles)| {
            let mut piles = piles.split('|').map(pile).collect_vec();
            if name == LONG_PILE {
                piles[1] = random.shuffled(Card::deck().filter(|card| !piles[0].contains(card)));
            }
            let names = if name == SHARED_NAME { 1 } else { piles.len() };
            (name, Deal { rounds, players: seat(piles, names, &mut random) })
        });
        deals.filter(|(_, deal)| players.is_none_or(|only| only == deal.players.len())).collect()
    }

    pub fn random(
        self,
        random: &mut Random,
        size: usize,
        players: Option<usize>,
        ace: Ace,
    ) -> Deal {
        let usual = match self {
            Self::Players => random.pick(&[3, 3, 4, 5, 6]),
            Self::Mixed => random.pick(&[2, 2, 2, 3, 3, 4, 5, 6]),
            _ => 2,
        };
        let attempt = || {
            let seats = players.unwrap_or(usual);
            let piles = self.piles(random, size, seats);
            let is_shared = self == Self::Mixed && random.below(3) == 0;
            let players = seat(piles, seats - usize::from(is_shared), random);
            // Most games get the rounds to reach their end.
            let few = 1 + random.below(size);
            let mut deal =
                Deal { rounds: random.pick(&[few, 10 * size, 20 * size]) as u64, players };
            let Events { tie, out } = Events::of(&deal, ace);
            let stops = match self {
                Self::Rounds | Self::Ranks | Self::Players => [tie, out],
                Self::Suits => [None, out],
                // Half of these games end in their last round.
                Self::Out => [None, out.map(|round| round + 1).filter(|_| random.below(2) == 0)],
                Self::Mixed => [None, None],
            };
            let first_stop = stops.into_iter().flatten().filter(|&round| round > 1).min();
            deal.rounds = first_stop.map_or(deal.rounds, |round| round - 1);
            deal
        };
        let is_inside = |deal: &Deal| self.membership(deal, players, ace) == Membership::Inside;
        let attempts = iter::repeat_with(attempt).take(ATTEMPTS);
        attempts.find_or_last(is_inside).expect("there is at least one attempt")
    }

    pub fn membership(self, deal: &Deal, players: Option<usize>, ace: Ace) -> Membership {
        let Events { tie, out } = Events::of(deal, ace);
        let has_its_skill_alone = deal.rounds > 0
            && (self == Self::Ranks) != deal.players.iter().flat_map(Player::pile).all(is_plain)
            && (self == Self::Suits) == tie.is_some()
            && (players.is_some() || (self == Self::Players) == (deal.players.len() > 2));
        match (self, out) {
            (Self::Mixed, _) => Membership::Inside,
            _ if !has_its_skill_alone => Membership::Outside,
            (Self::Out, out) => out.is_some().into(),
            (_, None) => Membership::Inside,
            (_, Some(round)) if round == deal.rounds => Membership::AllowedWhenShrinking,
            (_, Some(_)) => Membership::Outside,
        }
    }

    /// Deals uneven piles one round at a time, so that equal values meet only where they should.
    fn piles(self, random: &mut Random, size: usize, seats: usize) -> Vec<Vec<Card>> {
        let mut deck = random.shuffled(Card::deck());
        if !matches!(self, Self::Ranks | Self::Mixed) {
            deck.sort_by_key(|card| !is_plain(card));
        }
        // Only `mixed` deals a pile of over 26 cards.
        let (least, most) = match self {
            Self::Mixed => (1, 52),
            Self::Out => (1, seats + 10),
            _ => (2, 28),
        };
        deck.truncate(most.max(least * seats));
        let cards = (least * seats + size / 2 + random.below(size)).min(deck.len());
        let mut depths = vec![least.min(deck.len() / seats); seats];
        let (favourite, favour) = (random.below(seats), random.below(4));
        for _ in depths.iter().sum()..cards {
            depths[if random.below(4) < favour { favourite } else { random.below(seats) }] += 1;
        }

        let mut piles = vec![Vec::new(); seats];
        for depth in 0..cards {
            let mut flipped = Vec::new();
            for seat in (0..seats).filter(|&seat| depths[seat] > depth) {
                let ties = matches!(self, Self::Suits | Self::Mixed) && random.below(3) == 0;
                let fitting = deck.iter().position(|card| flipped.contains(&card.value) == ties);
                let card = deck.remove(fitting.unwrap_or(0));
                flipped.push(card.value);
                piles[seat].push(card);
            }
        }
        piles
    }
}

/// Gives the piles that many different `names`, in no order.
fn seat(piles: Vec<Vec<Card>>, names: usize, random: &mut Random) -> Vec<Player> {
    let all = random.shuffled(usual_names(52));
    all[..names].iter().cycle().zip(piles).map(|(name, pile)| Player::new(name, pile)).collect()
}

/// A value from 2 to 9 is one digit, so it compares in the same way as text and as a number.
fn is_plain(card: &Card) -> bool {
    Value::ALL[1..9].contains(&card.value)
}

/// This is the first round in which equal values meet, and the one in which a player runs out.
struct Events {
    tie: Option<u64>,
    out: Option<u64>,
}

impl Events {
    fn of(deal: &Deal, ace: Ace) -> Self {
        let mut events = Self { tie: None, out: None };
        let Ok(mut game) = deal.start(ace) else { return events };
        for round in 1..=deal.rounds {
            let flip = |player: &Player| player.pile().current().map(|card| card.value);
            if events.tie.is_none() && !game.players().filter_map(flip).all_unique() {
                events.tie = Some(round);
            }
            game.play_round();
            if game.player_out().is_some() {
                return Self { out: Some(round), ..events };
            }
        }
        events
    }
}
