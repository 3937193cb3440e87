//! `--trace`: the count going round, for someone who is learning the game.

use circle::CircularList;
use circle::survivor::Counts;
use itertools::Itertools;

use super::seating::Seating;
use crate::io::count::plural;
use crate::io::usage::{UsageError, bad_usage};

const MAX_PLAYERS: u64 = 1000;

pub struct Trace {
    players: u64,
    counts: Counts,
    leaver: u64,
    /// The cursor is on the player who is counted first.
    circle: CircularList<u64>,
}

impl Trace {
    pub fn new(players: u64, counts: Counts) -> Result<Self, UsageError> {
        match players {
            n @ ..=MAX_PLAYERS => Ok(Self { players, counts, leaver: 0, circle: (0..n).collect() }),
            n => bad_usage!(
                "--trace shows up to {MAX_PLAYERS} players, not {n}; --verbose has no such limit"
            ),
        }
    }

    /// Removes the player in the seat `removed`, and returns the line that shows who was counted.
    pub fn count_to(&mut self, removed: u64, seating: &Seating) -> String {
        let left = self.circle.len() as u64;
        let round = self.players - left + 1;
        let count = self.counts.count(round, std::mem::replace(&mut self.leaver, removed));
        let mut order = self.circle.iter().copied().collect_vec();
        if count < 0 {
            // In round 1, a count in either direction starts on the first player.
            order[usize::from(round == 1)..].reverse();
        }
        let laps = match (count.unsigned_abs() as u64 - 1) / left {
            0 => String::new(),
            laps => format!("{}, then ", plural(laps, "whole lap")),
        };
        let counted = order
            .into_iter()
            .take_while_inclusive(|&seat| seat != removed)
            .map(|seat| seating.label(seat))
            .join(", ");
        self.circle.advance(self.circle.iter().take_while(|&&seat| seat != removed).count());
        self.circle.remove();
        format!("Round {round}: count {}{laps}{counted}", if count < 0 { "backwards " } else { "" })
    }

    pub fn players_left(&self, seating: &Seating) -> String {
        self.circle.iter().map(|&seat| seating.label(seat)).join(", ")
    }
}
