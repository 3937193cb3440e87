//! The game on a plain array: a flag a seat, and players never move.
//!
//! Counting has to step over the seats of removed players, so rounds get slower as the circle
//! empties. That is the lesson of comparing it with a linked list, and the reason why the flags
//! are not packed into bits.

use std::iter;

use super::memory::{players_up_to, try_collect};
use super::{Game, Rules, SizeError};

/// A [`Game`] on an array of booleans. O(NK log N) time and N bytes.
#[derive(Clone, Debug)]
pub struct ArrayGame {
    rules: Rules,
    occupied: Vec<bool>,
    /// The seat at which the next count starts to look for players.
    cursor: usize,
    left: u64,
}

impl ArrayGame {
    /// Plays up to `rounds` rounds. Given the players left, `passes` says how many a round passes over.
    #[inline]
    pub(super) fn play(
        &mut self,
        rounds: u64,
        passes: impl Fn(u64) -> u64,
        mut on_removed: impl FnMut(u64),
    ) {
        for _ in 0..rounds.min(self.left - 1) {
            self.count_off(passes(self.left) + 1);
            self.occupied[self.cursor] = false;
            self.left -= 1;
            on_removed(self.cursor as u64);
        }
    }

    /// Moves the cursor on to the `count`-th occupied seat.
    #[inline]
    fn count_off(&mut self, mut count: u64) {
        let mut is_counted_out = |&occupied: &bool| {
            // A branch on the flag would often be mispredicted.
            count -= u64::from(occupied);
            count == 0
        };
        loop {
            // Still flag by flag, but unrolled. The plain loop is so short that it runs at half
            // speed whenever the linker happens to put it across two cache lines.
            let (eights, rest) = self.occupied[self.cursor..].as_chunks::<8>();
            if let Some(offset) = eights.iter().flatten().chain(rest).position(&mut is_counted_out)
            {
                self.cursor += offset;
                return;
            }
            self.cursor = 0;
        }
    }
}

impl Game for ArrayGame {
    fn new(rules: Rules) -> Result<Self, SizeError> {
        let players = players_up_to(isize::MAX as usize, rules)?;
        let occupied = try_collect(iter::repeat_n(true, players))?;
        Ok(Self { rules, occupied, cursor: 0, left: rules.n() })
    }

    fn try_clone(&self) -> Result<Self, SizeError> {
        Ok(Self { occupied: try_collect(self.occupied.iter().copied())?, ..*self })
    }

    fn players_left(&self) -> u64 {
        self.left
    }

    fn seats_left(&self) -> impl Iterator<Item = u64> {
        let lap = (self.cursor..self.occupied.len()).chain(0..self.cursor);
        lap.filter(|&seat| self.occupied[seat]).map(|seat| seat as u64)
    }

    fn play_rounds(&mut self, rounds: u64, on_removed: impl FnMut(u64)) {
        let rules = self.rules;
        self.play(rounds, |left| rules.passes(left), on_removed);
    }
}
