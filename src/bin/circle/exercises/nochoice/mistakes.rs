//! No Choice as people get it wrong.

use std::collections::VecDeque;
use std::io::{self, Write};

use circle::nochoice::{Ace, Card, Player};
use itertools::Itertools;

use self::Mistake::*;
use super::deal_file::Deal;
use super::write_gift;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    AceAtTheOtherEnd,
    ValuesAsText,
    SuitBeforeValue,
    SuitsReversed,
    SuitsIgnored(Ties),
    LowestWins,
    WonCardFirst,
    /// Rounds go on for as long as this many players have cards.
    PlaysOnWith(usize),
}

/// Without suits equal values tie, and programs differ in which of the tied players they pick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ties {
    loser: Pick,
    winner: Pick,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pick {
    First,
    Last,
}

impl Pick {
    /// The seat and card of the flip that `goodness` rates highest.
    fn best(self, flips: &[(usize, Card)], goodness: impl Fn(Card) -> i32) -> (usize, Card) {
        let best = flips.iter().max_set_by_key(|&&(_, card)| goodness(card));
        match self {
            Self::First => *best[0],
            Self::Last => *best[best.len() - 1],
        }
    }
}

pub const ALL: &[Mistake] = &[
    AceAtTheOtherEnd,
    ValuesAsText,
    SuitBeforeValue,
    SuitsReversed,
    SuitsIgnored(Ties { loser: Pick::First, winner: Pick::First }),
    SuitsIgnored(Ties { loser: Pick::First, winner: Pick::Last }),
    SuitsIgnored(Ties { loser: Pick::Last, winner: Pick::First }),
    SuitsIgnored(Ties { loser: Pick::Last, winner: Pick::Last }),
    LowestWins,
    WonCardFirst,
    PlaysOnWith(2),
    PlaysOnWith(1),
];

impl Mistake {
    pub fn hint(self, ace: Ace) -> &'static str {
        match (self, ace) {
            (AceAtTheOtherEnd, Ace::Low) => {
                "The program ranks the ace high. The ace is the lowest value (or check with --ace high)."
            }
            (AceAtTheOtherEnd, Ace::High) => {
                "The program ranks the ace low. With --ace high it is the highest value."
            }
            (ValuesAsText, _) => {
                "The program compares values as text, where \"10\" comes before \"9\". Compare them as numbers."
            }
            (SuitBeforeValue, _) => {
                "The program compares suits first. The suit only decides between equal values."
            }
            (SuitsReversed, _) => {
                "The program has the suits reversed. From lowest to highest they are C, D, H, S."
            }
            (SuitsIgnored(_), _) => {
                "The program ignores suits. Equal values rank by suit: C, D, H, S, from lowest to highest."
            }
            (LowestWins, _) => {
                "The program lets the lowest card win. The lowest card goes to the owner of the highest."
            }
            (WonCardFirst, _) => {
                "The program puts the won card under the pile first. The winner's own card goes first."
            }
            (PlaysOnWith(_), _) => {
                "The program plays on after a player is out. The game ends as soon as any pile is empty."
            }
        }
    }
}

pub fn play(deal: &Deal, ace: Ace, mistakes: &[Mistake], out: &mut impl Write) -> io::Result<()> {
    let mut needed = deal.players.len();
    let mut ties = Ties { loser: Pick::First, winner: Pick::First };
    for &mistake in mistakes {
        match mistake {
            PlaysOnWith(players) => needed = players,
            SuitsIgnored(picks) => ties = picks,
            _ => {}
        }
    }
    let mut piles: Vec<VecDeque<Card>> =
        deal.players.iter().map(|it| it.pile().iter().copied().collect()).collect();
    for _ in 0..deal.rounds {
        let flips: Vec<(usize, Card)> = piles
            .iter()
            .enumerate()
            .filter_map(|(seat, pile)| Some((seat, *pile.front()?)))
            .collect();
        if flips.len() < needed {
            break;
        }
        let (loser, card) = ties.loser.best(&flips, |card| -strength(card, ace, mistakes));
        let (winner, _) = ties.winner.best(&flips, |card| strength(card, ace, mistakes));
        piles[loser].pop_front();
        if mistakes.contains(&WonCardFirst) {
            piles[winner].push_back(card);
        }
        flips
            .iter()
            .filter(|&&(seat, _)| seat != loser)
            .for_each(|&(seat, _)| piles[seat].rotate_left(1));
        if !mistakes.contains(&WonCardFirst) {
            piles[winner].push_back(card);
        }
        write_gift(out, deal.players[loser].name(), card, deal.players[winner].name())?;
    }
    deal.players
        .iter()
        .zip(piles)
        .try_for_each(|(player, pile)| writeln!(out, "{}", Player::new(player.name(), pile)))
}

/// The number by which a program with these `mistakes` compares `card`.
fn strength(card: Card, ace: Ace, mistakes: &[Mistake]) -> i32 {
    let makes = |mistake| mistakes.contains(&mistake);
    let ace = match (ace, makes(AceAtTheOtherEnd)) {
        (Ace::Low, true) => Ace::High,
        (Ace::High, true) => Ace::Low,
        (ace, false) => ace,
    };
    // No two values start with the same character, so that one decides their order as text.
    let value =
        if makes(ValuesAsText) { card.value.to_string().as_bytes()[0] } else { card.rank(ace) / 4 };
    let suit = match card.suit as i32 {
        _ if mistakes.iter().any(|mistake| matches!(mistake, SuitsIgnored(_))) => 0,
        suit if makes(SuitsReversed) => 3 - suit,
        suit => suit,
    };
    let strength = if makes(SuitBeforeValue) {
        suit * 256 + i32::from(value)
    } else {
        i32::from(value) * 4 + suit
    };
    if makes(LowestWins) { -strength } else { strength }
}
