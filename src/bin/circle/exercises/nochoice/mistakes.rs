//! Models the mistakes that people make in No Choice.

use std::collections::VecDeque;

use anyhow::Result;
use circle::nochoice::{Ace, Card, Player};
use itertools::{Itertools, iproduct};

use self::Mistake::*;
use crate::exercises::facts::{FactKind, Facts};
use crate::exercises::hint::Hint;
use crate::formats::deal::{Deal, ace_name, round_sentence};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    AceAtTheOtherEnd,
    ValuesAsText,
    SuitBeforeValue,
    SuitsReversed,
    /// Without suits, equal values tie, and programs differ in which of the tied players they pick.
    SuitsIgnored {
        loser: Pick,
        winner: Pick,
    },
    LowestWins,
    WonCardFirst,
    /// Rounds go on for as long as this many players have cards.
    PlaysOnWith(usize),
    PilesByName,
    WinnerByName,
    TwoPlayersOnly,
    OneRoundTooMany,
    OneRoundTooFew,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    First,
    Last,
}

impl Pick {
    /// Returns the seat and card of the flip that `goodness` rates highest.
    fn best(self, flips: &[(usize, Card)], goodness: impl Fn(Card) -> i32) -> (usize, Card) {
        let best = flips.iter().max_set_by_key(|&&(_, card)| goodness(card));
        match self {
            Self::First => *best[0],
            Self::Last => *best[best.len() - 1],
        }
    }
}

#[rustfmt::skip]
const HINTS: [(Mistake, &str); 11] = [
    (ValuesAsText, "The program compares values as text, where \"10\" comes before \"9\". Compare them as numbers."),
    (SuitBeforeValue, "The program compares suits first. The suit only decides between equal values."),
    (SuitsReversed, "The program has the suits reversed. From lowest to highest they are C, D, H, S."),
    (LowestWins, "The program lets the lowest card win. The lowest card goes to the owner of the highest."),
    (WonCardFirst, "The program puts the won card under the pile first. The winner's own card goes first."),
    (PlaysOnWith(2), PLAYS_ON),
    (PlaysOnWith(1), PLAYS_ON),
    (PilesByName, "The program prints the piles in the order of the names. They come in the order of the deal."),
    (WinnerByName, "The program finds the winner by name. Players may share a name, so keep the winner's seat."),
    (OneRoundTooMany, "The program plays one round too many. A loop from 0 must stop before the number of rounds."),
    (OneRoundTooFew, "The program plays one round too few. A loop from 1 must include the number of rounds."),
];
const PLAYS_ON: &str =
    "The program plays on after a player is out. The game ends as soon as any pile is empty.";
const IGNORES_SUITS: &str =
    "The program ignores suits. Equal values rank by suit: C, D, H, S, from lowest to highest.";

pub fn all(ace: Ace) -> Vec<(Mistake, Hint)> {
    let text = match ace {
        Ace::Low => "The program ranks the ace high. The ace is the lowest value.",
        Ace::High => "The program ranks the ace low. With --ace high it is the highest value.",
    };
    let other = ace_name(other_end(ace));
    let two_players =
        Hint::new("The program plays only the first two players.").with_flags(&["--players", "2"]);
    let with_flags = [
        (AceAtTheOtherEnd, Hint::new(text).with_flags(&["--ace", other])),
        (TwoPlayersOnly, two_players),
    ];
    let ties = iproduct!([Pick::First, Pick::Last], [Pick::First, Pick::Last]);
    let ties = ties.map(|(loser, winner)| (SuitsIgnored { loser, winner }, IGNORES_SUITS));
    let others = ties.chain(HINTS).map(|(mistake, text)| (mistake, Hint::new(text)));
    with_flags.into_iter().chain(others).collect()
}

pub fn play(deal: &Deal, ace: Ace, mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
    let makes = |mistake| mistakes.contains(&mistake);
    let players = if makes(TwoPlayersOnly) { &deal.players[..2] } else { &deal.players };
    let mut needed = players.len();
    let (mut tied_loser, mut tied_winner) = (Pick::First, Pick::First);
    for &mistake in mistakes {
        match mistake {
            PlaysOnWith(players) => needed = players,
            SuitsIgnored { loser, winner } => (tied_loser, tied_winner) = (loser, winner),
            _ => {}
        }
    }
    let mut piles: Vec<VecDeque<Card>> =
        players.iter().map(|player| player.pile().iter().copied().collect()).collect();
    let rounds = deal.rounds.saturating_add(makes(OneRoundTooMany).into());
    for _ in u64::from(makes(OneRoundTooFew))..rounds {
        let flip = |seat: usize| Some((seat, *piles[seat].front()?));
        let flips = (0..piles.len()).filter_map(flip).collect_vec();
        if flips.len() < needed {
            break;
        }
        let (loser, card) = tied_loser.best(&flips, |card| -strength(card, ace, mistakes));
        let (winner, _) = tied_winner.best(&flips, |card| strength(card, ace, mistakes));
        let namesake = players.iter().position(|player| player.name() == players[winner].name());
        let winner = namesake.filter(|_| makes(WinnerByName)).unwrap_or(winner);
        piles[loser].pop_front();
        if makes(WonCardFirst) {
            piles[winner].push_back(card);
        }
        for &(seat, _) in flips.iter().filter(|&&(seat, _)| seat != loser) {
            piles[seat].rotate_left(1);
        }
        if !makes(WonCardFirst) {
            piles[winner].push_back(card);
        }
        let sentence = round_sentence(players[loser].name(), card, players[winner].name());
        facts.add(FactKind::Step, sentence)?;
    }
    let players = players.iter().zip(piles).map(|(player, pile)| Player::new(player.name(), pile));
    let mut players = players.collect_vec();
    if makes(PilesByName) {
        players.sort_by(|a, b| a.name().cmp(b.name()));
    }
    players.iter().try_for_each(|player| facts.add(FactKind::State, player))
}

/// Returns the number by which a program with these `mistakes` compares `card`.
fn strength(card: Card, ace: Ace, mistakes: &[Mistake]) -> i32 {
    let makes = |mistake| mistakes.contains(&mistake);
    let ace = if makes(AceAtTheOtherEnd) { other_end(ace) } else { ace };
    // No two values start with the same character, so that one decides their order as text.
    let value =
        if makes(ValuesAsText) { card.value.to_string().as_bytes()[0] } else { card.rank(ace) / 4 };
    let suit = match card.suit as i32 {
        _ if mistakes.iter().any(|mistake| matches!(mistake, SuitsIgnored { .. })) => 0,
        suit if makes(SuitsReversed) => 3 - suit,
        suit => suit,
    };
    let value = i32::from(value);
    let strength = if makes(SuitBeforeValue) { suit * 256 + value } else { value * 4 + suit };
    if makes(LowestWins) { -strength } else { strength }
}

fn other_end(ace: Ace) -> Ace {
    if ace == Ace::Low { Ace::High } else { Ace::Low }
}
