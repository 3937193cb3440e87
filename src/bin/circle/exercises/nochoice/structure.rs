//! Judges the rule of No Choice: the program keeps its cards in circular lists.

use circle::nochoice::{Card, Player};
use itertools::Itertools;

use crate::exercises::finding::Ruling;
use crate::formats::deal::{Deal, usual_names};
use crate::nodes::draw::drawings;
use crate::nodes::layout::Layout;
use crate::nodes::shape::{self, Path};
use crate::nodes::view::View;
use crate::process::snapshot::Snapshot;

/// A list of the players may also have this many nodes that only mark a place.
const SENTINELS: usize = 2;
const HINT: &str = "Give each player a CircularList of cards.";

/// Deals so many cards that a list of them all is far longer than a list of the players.
pub fn deal(players: usize) -> Deal {
    let cards = Card::deck().take(52 / players.max(4) * players).collect_vec();
    let piles = usual_names(players).into_iter().zip(cards.chunks(cards.len() / players));
    Deal {
        rounds: 1,
        players: piles.map(|(name, pile)| Player::new(name, pile.iter().copied())).collect(),
    }
}

/// `lists` leads to every list that the program has made, as they are after a game of this many `players`.
pub fn judge(lists: &Snapshot, players: usize) -> Ruling {
    let layout = Layout::of([lists].into_iter());
    let drawing = drawings(&[Some(View::new(lists, &layout))]).remove(0);
    let proof =
        drawing.map(|it| format!(" After a game of {players} players, its only list was: {it}"));
    rule(lists, players).explained(
        "NoChoice",
        &format!("{HINT}{}", proof.unwrap_or_default()),
        None,
    )
}

/// A program may empty its piles as it prints them, so several lists are enough, whatever they hold.
fn rule(lists: &Snapshot, players: usize) -> Ruling<&'static str> {
    let longest = shape::paths(lists).iter().map(Path::len).max().unwrap_or(0);
    match lists.0[0].fields.len() {
        0 => Ruling::Broken("makes no CircularList for its cards"),
        1 if longest < players => {
            Ruling::Unchecked("its only list cannot be read at the end of a game")
        }
        1 if longest <= players + SENTINELS => {
            Ruling::Broken("has only one CircularList, which is too short to hold its cards")
        }
        _ => Ruling::Kept,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_with_no_list_for_its_cards_breaks_the_rule() {
        let rule_of = |lists| rule(&Snapshot::of(lists), 2);
        assert!(matches!(rule_of(""), Ruling::Broken(_)));
        assert!(matches!(rule_of("list1=@1; a=@2; b=@3; b=@2"), Ruling::Broken(_)));
        assert!(matches!(rule_of("list1=@1; a=null"), Ruling::Unchecked(_)));
        assert_eq!(rule_of("list1=@1 list2=@2; a=null; a=null"), Ruling::Kept);
        assert_eq!(rule_of("list1=@1; a=@2; b=@3; b=@4; b=@5; b=@6; b=@2"), Ruling::Kept);
    }
}
