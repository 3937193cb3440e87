//! Numbers the deals of a census, so that any thread can start at any of them.

use std::ops::Range;

use circle::nochoice::{Card, shuffled_deck};

#[derive(Clone, Copy)]
pub struct Deals {
    pub cards: usize,
    pub players: usize,
    pub count: u64,
    /// If this is `None`, the deals are every order of the lowest cards, sorted as in a dictionary.
    pub first_seed: Option<u64>,
}

impl Deals {
    pub fn seed(self, number: u64) -> Option<u64> {
        self.first_seed.map(|first| first + number)
    }

    /// Gives the cards in the order in which they are dealt.
    pub fn get(self, number: u64) -> Vec<Card> {
        let mut found = Vec::new();
        self.visit(number..number + 1, |_, cards| found = cards.to_vec());
        found
    }

    #[inline]
    pub fn visit(self, numbers: Range<u64>, mut visit: impl FnMut(u64, &[Card])) {
        if let Some(first) = self.first_seed {
            return numbers
                .for_each(|number| visit(number, &shuffled_deck(first + number)[..self.cards]));
        }
        let mut cards = nth_order(self.cards, numbers.start);
        for number in numbers {
            visit(number, &cards);
            next_order(&mut cards);
        }
    }
}

pub fn orders(cards: usize) -> u64 {
    (1..=cards as u64).product()
}

/// Each choice of a first card accounts for as many orders as the other cards have.
fn nth_order(cards: usize, number: u64) -> Vec<Card> {
    let mut unused: Vec<Card> = Card::deck().take(cards).collect();
    (1..=cards)
        .rev()
        .map(|left| unused.remove((number / orders(left - 1)) as usize % left))
        .collect()
}

/// Raises the last card that can be raised, by as little as it can, and sorts those after it.
#[inline]
fn next_order(cards: &mut [Card]) {
    let rank = |card: Card| card.rank(Default::default());
    let Some(last) = cards.windows(2).rposition(|pair| rank(pair[0]) < rank(pair[1])) else {
        return;
    };
    let higher = cards.iter().rposition(|&card| rank(card) > rank(cards[last])).unwrap_or(last);
    cards.swap(last, higher);
    cards[last + 1..].reverse();
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn every_order_comes_once_and_under_its_own_number() {
        let deals = Deals { cards: 6, players: 2, count: orders(6), first_seed: None };
        let mut expected = Card::deck().take(6).collect_vec().into_iter().permutations(6);
        deals.visit(0..deals.count, |number, cards| {
            assert_eq!(Some(cards), expected.next().as_deref());
            assert_eq!(cards, deals.get(number));
        });
        assert_eq!(expected.next(), None);
    }
}
