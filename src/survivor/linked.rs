//! The game on a circular singly linked list: hop along the links, then unlink.
//!
//! Removed players leave the ring, so a round costs K hops however few are left.

use std::num::NonZeroU32;

use super::memory::players_up_to;
use super::{Game, Rules, SizeError};
use crate::CircularList;

/// A [`Game`] on a [`CircularList`], for fewer than 2³² players. O(NK) time and 8N bytes.
#[derive(Clone, Debug)]
pub struct LinkedGame {
    rules: Rules,
    /// The cursor is on the player who is counted first.
    ring: CircularList<Seat>,
}

/// A seat plus one. Zero is then free to mark a vacant node, which keeps a node at 8 bytes.
#[derive(Clone, Copy, Debug)]
struct Seat(NonZeroU32);

impl Seat {
    fn new(seat: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(seat))
    }

    fn get(self) -> u64 {
        u64::from(self.0.get() - 1)
    }
}

impl LinkedGame {
    /// Plays up to `rounds` rounds. Given the players left, `passes` says how many a round passes over.
    #[inline]
    pub(super) fn play(
        &mut self,
        rounds: u64,
        passes: impl Fn(u64) -> u64,
        mut on_removed: impl FnMut(u64),
    ) {
        for _ in 0..rounds.min(self.players_left() - 1) {
            self.ring.advance(passes(self.players_left()) as usize);
            on_removed(self.ring.remove().expect("two or more players are left").get());
        }
    }

    fn seat(rules: Rules, seats: impl ExactSizeIterator<Item = Seat>) -> Result<Self, SizeError> {
        let mut ring = CircularList::new();
        ring.try_reserve(seats.len())?;
        ring.extend(seats);
        Ok(Self { rules, ring })
    }
}

impl Game for LinkedGame {
    fn new(rules: Rules) -> Result<Self, SizeError> {
        let players = players_up_to(u32::MAX as usize, rules)?;
        Self::seat(rules, (0..players as u32).map(Seat::new))
    }

    fn try_clone(&self) -> Result<Self, SizeError> {
        Self::seat(self.rules, self.ring.iter().copied())
    }

    fn players_left(&self) -> u64 {
        self.ring.len() as u64
    }

    fn seats_left(&self) -> impl Iterator<Item = u64> {
        self.ring.iter().map(|seat| seat.get())
    }

    fn play_rounds(&mut self, rounds: u64, on_removed: impl FnMut(u64)) {
        let rules = self.rules;
        self.play(rounds, |left| rules.passes(left), on_removed);
    }
}
