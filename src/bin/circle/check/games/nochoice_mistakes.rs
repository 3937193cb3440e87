//! No Choice as people get it wrong.

use std::collections::VecDeque;
use std::io::{self, Write};

use circle::nochoice::{Ace, Card, Player};

use self::Mistake::*;
use crate::nochoice::deal_file::Deal;
use crate::nochoice::text::write_gift;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    AceAtTheOtherEnd,
    ValuesAsText,
    SuitBeforeValue,
    SuitsReversed,
    /// Equal values then tie, and programs differ in which of the tied players they pick.
    SuitsIgnored {
        last_loses: bool,
        last_wins: bool,
    },
    LowestWins,
    WonCardFirst,
    /// Rounds go on for as long as this many players have cards.
    PlaysOnWith(usize),
}

pub const ALL: &[Mistake] = &[
    AceAtTheOtherEnd,
    ValuesAsText,
    SuitBeforeValue,
    SuitsReversed,
    SuitsIgnored { last_loses: false, last_wins: false },
    SuitsIgnored { last_loses: false, last_wins: true },
    SuitsIgnored { last_loses: true, last_wins: false },
    SuitsIgnored { last_loses: true, last_wins: true },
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
            (SuitsIgnored { .. }, _) => {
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
    let (mut needed, mut ties) = (deal.players.len(), (false, false));
    for &mistake in mistakes {
        match mistake {
            PlaysOnWith(players) => needed = players,
            SuitsIgnored { last_loses, last_wins } => ties = (last_loses, last_wins),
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
        let order = |&(seat, card): &(usize, Card), later_is_higher| {
            (strength(card, ace, mistakes), if later_is_higher { seat } else { usize::MAX - seat })
        };
        let lowest = flips.iter().min_by_key(|flip| order(flip, !ties.0));
        let highest = flips.iter().max_by_key(|flip| order(flip, ties.1));
        let Some((&(loser, card), &(winner, _))) =
            lowest.zip(highest).filter(|_| flips.len() >= needed)
        else {
            break;
        };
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
        _ if mistakes.iter().any(|mistake| matches!(mistake, SuitsIgnored { .. })) => 0,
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
