//! The table and the rule of one round.
//!
//! A pile is a ring whose cursor is the top card, so the bottom is just before the cursor. Keeping
//! a card is then a step, losing one is a remove, and winning one is an add.

use std::fmt;
use std::ops::RangeInclusive;

use super::rings::{Piles, Rings};
use super::{Ace, Card};
use crate::CircularList;

/// A name and a pile of cards. It prints as `Alice [8D,JS,8H]`, top card first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    name: String,
    pile: CircularList<Card>,
}

impl Player {
    /// A player who holds `cards`, from the top of the pile down.
    pub fn new(name: impl Into<String>, cards: impl IntoIterator<Item = Card>) -> Self {
        Self { name: name.into(), pile: cards.into_iter().collect() }
    }

    /// The name, which another player may share.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The pile, with the cursor on its top card.
    pub fn pile(&self) -> &CircularList<Card> {
        &self.pile
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.pile)
    }
}

/// What happened in one round. Players are known by their seats, from 0 in the order of the deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// The round's number, from 1.
    pub number: u64,
    /// The seat that flipped the lowest card.
    pub loser: usize,
    /// The lowest card, which changed hands.
    pub card: Card,
    /// The seat that flipped the highest card.
    pub winner: usize,
}

/// Why a game cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// The number of players is outside [`Game::PLAYERS`].
    #[error("a game needs 2 to 52 players, not {0}")]
    PlayerCount(usize),
    /// A card appears twice, which could tie a round.
    #[error("{0} is dealt twice")]
    RepeatedCard(Card),
}

/// A game of No Choice, between rounds.
#[derive(Clone, Debug)]
pub struct Game {
    /// Between rounds the cursor rests on seat 0.
    players: CircularList<Player>,
    ace: Ace,
    rounds_played: u64,
    player_out: Option<usize>,
}

impl Game {
    /// How many players a game can have.
    pub const PLAYERS: RangeInclusive<usize> = 2..=52;

    /// Seats the players in order. They need not hold the whole deck.
    ///
    /// # Errors
    ///
    /// If there are too few or too many players, or a card is dealt twice.
    pub fn new(players: impl IntoIterator<Item = Player>, ace: Ace) -> Result<Self, DealError> {
        let players: CircularList<Player> = players.into_iter().collect();
        if !Self::PLAYERS.contains(&players.len()) {
            return Err(DealError::PlayerCount(players.len()));
        }
        let mut dealt = [false; 52];
        for &card in players.iter().flat_map(Player::pile) {
            if std::mem::replace(&mut dealt[usize::from(card.rank(ace))], true) {
                return Err(DealError::RepeatedCard(card));
            }
        }
        let player_out = players.iter().position(|player| player.pile.is_empty());
        Ok(Self { players, ace, rounds_played: 0, player_out })
    }

    /// The players in seat order, with their piles as they are now.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &Player> + Clone {
        self.players.iter()
    }

    /// The number of rounds played so far.
    pub fn rounds_played(&self) -> u64 {
        self.rounds_played
    }

    /// The first seat that has no cards. The game is over once there is one.
    pub fn player_out(&self) -> Option<usize> {
        self.player_out
    }

    /// Plays one round. O(players).
    ///
    /// Returns `None` if a player is out, or after round `u64::MAX`.
    pub fn play_round(&mut self) -> Option<Round> {
        let round = self.next_round()?;
        for seat in 0..self.players.len() {
            let pile = &mut self.players.current_mut()?.pile;
            if seat == round.loser {
                pile.remove();
                self.player_out = pile.is_empty().then_some(seat);
            } else {
                pile.move_next();
            }
            if seat == round.winner {
                pile.add(round.card);
            }
            self.players.move_next();
        }
        self.rounds_played = round.number;
        Some(round)
    }

    /// Looks at the top cards and works out the round, without moving any.
    fn next_round(&self) -> Option<Round> {
        let mut flips = self.players().map(|player| player.pile.current().copied()).enumerate();
        let (seat, first) = flips.next()?;
        let mut lowest = (seat, first?);
        let mut highest = lowest;
        for (seat, card) in flips {
            let rank = |&(_, card): &(usize, Card)| card.rank(self.ace);
            lowest = std::cmp::min_by_key(lowest, (seat, card?), rank);
            highest = std::cmp::max_by_key(highest, (seat, card?), rank);
        }
        let number = self.rounds_played.checked_add(1)?;
        Some(Round { number, loser: lowest.0, card: lowest.1, winner: highest.0 })
    }

    pub(super) fn to_rings<P: Piles>(&self) -> Rings<P> {
        let mut rings = Rings::new(self.players.len());
        for (seat, player) in self.players().enumerate() {
            player.pile.iter().for_each(|card| rings.add(seat, card.rank(self.ace)));
        }
        rings
    }

    /// Takes on the piles that `rings` has after this many more `rounds`.
    pub(super) fn catch_up<P: Piles>(&mut self, rings: &Rings<P>, rounds: u64) {
        for (player, ranks) in self.players.iter_mut().zip(rings.piles()) {
            player.pile = ranks.map(|rank| Card::of_rank(rank, self.ace)).collect();
        }
        self.rounds_played += rounds;
        self.player_out = rings.seat_out();
    }
}
