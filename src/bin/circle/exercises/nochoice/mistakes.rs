//! No Choice as people get it wrong.

use std::collections::VecDeque;

use anyhow::Result;
use circle::nochoice::{Ace, Card, Player};
use itertools::Itertools;

use self::Mistake::*;
use super::deal_file::Deal;
use super::gift;
use crate::exercises::exercise::Hint;
use crate::exercises::facts::{Facts, Kind};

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
    PilesByName,
    WinnerByName,
    TwoPlayersOnly,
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
    PilesByName,
    WinnerByName,
    TwoPlayersOnly,
];

impl Mistake {
    pub fn hint(self, ace: Ace) -> Hint {
        let flags: &[&str] = match (self, ace) {
            (AceAtTheOtherEnd, Ace::Low) => &["--ace", "high"],
            (AceAtTheOtherEnd, Ace::High) => &["--ace", "low"],
            (TwoPlayersOnly, _) => &["--players", "2"],
            _ => &[],
        };
        let text = match (self, ace) {
            (AceAtTheOtherEnd, Ace::Low) => {
                "The program ranks the ace high. The ace is the lowest value."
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
            (PilesByName, _) => {
                "The program prints the piles in the order of the names. They come in the order of the deal."
            }
            (WinnerByName, _) => {
                "The program finds the winner by name. Players may share a name, so keep the winner's seat."
            }
            (TwoPlayersOnly, _) => "The program plays only the first two players.",
        };
        Hint::new(text, flags)
    }
}

pub fn play(deal: &Deal, ace: Ace, mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
    let makes = |mistake| mistakes.contains(&mistake);
    let players = if makes(TwoPlayersOnly) { &deal.players[..2] } else { &deal.players };
    let mut needed = players.len();
    let mut ties = Ties { loser: Pick::First, winner: Pick::First };
    for &mistake in mistakes {
        match mistake {
            PlaysOnWith(players) => needed = players,
            SuitsIgnored(picks) => ties = picks,
            _ => {}
        }
    }
    let mut piles: Vec<VecDeque<Card>> =
        players.iter().map(|it| it.pile().iter().copied().collect()).collect();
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
        let namesake = players.iter().position(|it| it.name() == players[winner].name());
        let winner = namesake.filter(|_| makes(WinnerByName)).unwrap_or(winner);
        piles[loser].pop_front();
        if makes(WonCardFirst) {
            piles[winner].push_back(card);
        }
        flips
            .iter()
            .filter(|&&(seat, _)| seat != loser)
            .for_each(|&(seat, _)| piles[seat].rotate_left(1));
        if !makes(WonCardFirst) {
            piles[winner].push_back(card);
        }
        facts.add(Kind::Step, gift(players[loser].name(), card, players[winner].name()))?;
    }
    let mut players =
        players.iter().zip(piles).map(|(it, pile)| Player::new(it.name(), pile)).collect_vec();
    if makes(PilesByName) {
        players.sort_by(|a, b| a.name().cmp(b.name()));
    }
    players.iter().try_for_each(|player| facts.add(Kind::State, player))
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
