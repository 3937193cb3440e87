//! `--trace`: the count going round, for someone who is learning the game.

use circle::CircularList;
use circle::survivor::Rules;
use itertools::Itertools;

use super::seating::Seating;
use crate::commands::shared::flags::{UsageError, bad_usage};
use crate::io::count::plural;

const MAX_PLAYERS: u64 = 1000;

pub struct Trace {
    rules: Rules,
    /// The cursor is on the player who is counted first.
    circle: CircularList<u64>,
}

impl Trace {
    pub fn new(rules: Rules) -> Result<Self, UsageError> {
        match rules.n() {
            n @ ..=MAX_PLAYERS => Ok(Self { rules, circle: (0..n).collect() }),
            n => bad_usage!(
                "--trace shows up to {MAX_PLAYERS} players, not {n}; --verbose has no such limit"
            ),
        }
    }

    /// Removes the player in the seat `removed`, and returns the line that shows who was counted.
    pub fn count_to(&mut self, removed: u64, seating: &Seating) -> String {
        let left = self.circle.len() as u64;
        let passed = self.circle.iter().take_while(|&&seat| seat != removed).count();
        let laps = match (self.rules.k() - 1) / left {
            0 => String::new(),
            laps => format!("{}, then ", plural(laps, "whole lap")),
        };
        let counted =
            self.circle.iter().take(passed + 1).map(|&seat| seating.label(seat)).join(", ");
        self.circle.advance(passed);
        self.circle.remove();
        format!("Round {}: count {laps}{counted}", self.rules.n() - left + 1)
    }

    pub fn players_left(&self, seating: &Seating) -> String {
        self.circle.iter().map(|&seat| seating.label(seat)).join(", ")
    }
}
