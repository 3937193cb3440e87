//! Finds the methods that rank or compare two cards wrongly.
//!
//! A method may go by the value, by the suit or by both, and in either direction. The whole deck shows which
//! of these it means. It is wrong where it breaks its own order.

use std::cmp::Ordering;
use std::iter::zip;

use anyhow::Result;
use circle::nochoice::{Ace, Card, Player};
use itertools::{Itertools, iproduct};
use serde::Deserialize;

use super::trail;
use crate::exercises::exercise::Probe;
use crate::formats::cards;
use crate::formats::deal::Deal;
use crate::process::call::Value;

/// What one method of the program gives for the cards.
#[derive(Deserialize)]
struct Answers {
    name: String,
    /// The method was given the card, its text, the text of its value, or its suit. This counts those from 0.
    part: usize,
    cards: Vec<String>,
    /// There is one for each card, or for each pair of cards.
    values: Vec<Value>,
}

/// The order that most of a method's answers go by.
#[derive(Clone, Copy)]
struct Meaning {
    key: Key,
    is_reversed: bool,
    /// If this is set, all the answers go by it.
    is_exact: bool,
}

struct Method {
    answers: Answers,
    cards: Vec<Card>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Value,
    Suit,
    Both,
}

/// Gives each method that is wrong for two of the `cards`, with the sentences that show it.
pub fn wrong_methods(cards: &[Card], ace: Ace, probe: Probe<'_>) -> Result<Vec<(String, String)>> {
    if cards.len() < 2 {
        return Ok(Vec::new());
    }
    let run = probe(&trail::input(&whole_deck(), true))?;
    Ok(judge(run.replies.iter().filter_map(|reply| reply.read()).collect(), cards, ace))
}

fn whole_deck() -> Deal {
    let cards = Card::deck().collect_vec();
    // The driver would take a short name, such as Bob, for a card.
    let piles = zip(["Alice", "Carol"], cards.chunks(cards.len() / 2));
    let players = piles.map(|(name, pile)| Player::new(name, pile.iter().copied()));
    Deal { rounds: 0, players: players.collect() }
}

fn judge(all: Vec<Answers>, cards: &[Card], ace: Ace) -> Vec<(String, String)> {
    let read = |answers: Answers| {
        let cards: Vec<_> =
            answers.cards.iter().map(|text| cards::joined(text)).collect::<Option<_>>()?;
        (cards.iter().unique().count() == Card::deck().count()).then_some(Method { answers, cards })
    };
    let methods = all
        .into_iter()
        .filter_map(read)
        .filter_map(|method| Some((method.meaning(ace)?, method)))
        .collect_vec();
    // One method may correct another, so a right comparison of two cards clears all of them.
    if methods
        .iter()
        .any(|(meaning, method)| meaning.is_exact && meaning.key == Key::Both && method.takes_two())
    {
        return Vec::new();
    }
    // A method that takes text may have been given the wrong part of the card.
    let is_right = |name: &str| {
        methods.iter().any(|(meaning, method)| meaning.is_exact && method.answers.name == name)
    };
    let suspects = methods.iter().filter(|(_, method)| !is_right(&method.answers.name));
    let wrong = suspects
        .sorted_by_key(|(_, method)| (method.takes_two(), method.answers.part == 0))
        .filter_map(|&(Meaning { key, is_reversed, .. }, ref method)| {
            let pairs = iproduct!(cards, cards).map(|(&low, &high)| (low, high));
            let (low, high) = pairs.filter(|&(low, high)| decides(key, low, high, ace)).find(
                |&(low, high)| {
                    method.compare(low, high)
                        != if is_reversed { Ordering::Greater } else { Ordering::Less }
                },
            )?;
            Some((
                method.answers.name.clone(),
                format!("{}. But {high} is the higher card.", method.said(low, high)),
            ))
        });
    wrong.collect()
}

/// Tells whether `key` is what makes `low` the lower card.
fn decides(key: Key, low: Card, high: Card, ace: Ace) -> bool {
    low.rank(ace) < high.rank(ace)
        && (key == Key::Both || (low.value == high.value) == (key == Key::Suit))
}

impl Method {
    fn takes_two(&self) -> bool {
        self.answers.values.len() > self.cards.len()
    }

    fn answer(&self, cards: &[Card]) -> &Value {
        let place = |card: &Card| self.cards.iter().position(|it| it == card).unwrap_or(0);
        &self.answers.values[cards.iter().fold(0, |all, card| all * self.cards.len() + place(card))]
    }

    fn compare(&self, a: Card, b: Card) -> Ordering {
        let number = |cards: &[Card]| match self.answer(cards) {
            Value::Number(number) => number.as_i64().unwrap_or(0),
            other => i64::from(*other == Value::Bool(true)),
        };
        match self.takes_two() {
            true => number(&[a, b]).signum().cmp(&number(&[b, a]).signum()),
            false => number(&[a]).cmp(&number(&[b])),
        }
    }

    fn meaning(&self, ace: Ace) -> Option<Meaning> {
        let pairs = iproduct!(self.cards.iter().copied(), self.cards.iter().copied()).collect_vec();
        let ignores = |is_pair: fn(Card, Card) -> bool| {
            pairs.iter().filter(|&&(a, b)| is_pair(a, b)).all(|&(a, b)| self.compare(a, b).is_eq())
        };
        let key = match (ignores(|a, b| a.value == b.value), ignores(|a, b| a.suit == b.suit)) {
            (true, true) => return None,
            (true, _) => Key::Value,
            (_, true) => Key::Suit,
            _ => Key::Both,
        };
        let orders = pairs
            .iter()
            .filter(|&&(low, high)| decides(key, low, high, ace))
            .map(|&(low, high)| self.compare(low, high))
            .counts();
        let (&usual, &count) =
            orders.iter().filter(|(order, _)| order.is_ne()).max_by_key(|&(_, count)| count)?;
        let all: usize = orders.values().sum();
        let (is_reversed, is_exact) = (usual == Ordering::Greater, count == all);
        (5 * count >= 3 * all).then_some(Meaning { key, is_reversed, is_exact })
    }

    fn said(&self, low: Card, high: Card) -> String {
        let Answers { name, part, .. } = &self.answers;
        let piece = |card: &Card| {
            let text = card.to_string();
            let (value, suit) = text.split_at(text.len() - 1);
            [&*text, &text, value, suit][*part].to_owned()
        };
        let calls = if self.takes_two() {
            [vec![low, high], vec![high, low]]
        } else {
            [vec![low], vec![high]]
        };
        calls
            .iter()
            .map(|cards| {
                format!(
                    "{name}({}) gives {}",
                    cards.iter().map(piece).join(", "),
                    self.answer(cards)
                )
            })
            .join(", and ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(rank: impl Fn(Card) -> i64, pair: [&str; 2]) -> String {
        let values = Card::deck().map(|card| Value::Number(rank(card).into())).collect();
        let cards = Card::deck().map(|card| card.to_string()).collect();
        let answers = Answers { name: "rank".into(), part: 0, cards, values };
        judge(vec![answers], &pair.map(|text| cards::joined(text).unwrap()), Ace::Low)
            .into_iter()
            .map(|(_, text)| text)
            .join("")
    }

    #[test]
    fn any_steady_order_is_right() {
        let rank = |card: Card| i64::from(card.rank(Ace::Low));
        for pair in [["JC", "QC"], ["2S", "3C"], ["2C", "2S"]] {
            let all = [
                said(|it| -rank(it), pair),
                said(|it| it.value as i64, pair),
                said(|it| it.suit as i64, pair),
                said(|_| 7, pair),
            ];
            assert_eq!(all.concat(), "");
        }
    }

    #[test]
    fn a_method_is_named_only_for_two_cards_that_it_gets_wrong() {
        let rank = |card: Card| {
            (card.value as i64 - Card::deck().map(|it| it.value as i64).min().unwrap() + 1).min(11)
        };
        assert_eq!(
            said(rank, ["QC", "JC"]),
            "rank(JC) gives 11, and rank(QC) gives 11. But QC is the higher card."
        );
        assert_eq!(said(rank, ["2C", "JC"]), "");
    }
}
