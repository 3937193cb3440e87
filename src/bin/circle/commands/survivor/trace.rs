//! `--trace`: the count going round, for someone who is learning the game.

use std::io::{self, Write};

use circle::CircularList;
use circle::survivor::Rules;
use itertools::Itertools;

use super::seating::Seating;
use super::text;
use crate::commands::shared::flags::UsageError;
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
            n => Err(UsageError(format!(
                "--trace shows up to {MAX_PLAYERS} players, not {n}; --verbose has no such limit"
            ))),
        }
    }

    pub fn write_round(
        &mut self,
        out: &mut impl Write,
        seating: &Seating,
        removed: u64,
    ) -> io::Result<()> {
        let label = |&seat: &u64| {
            seating.name(seat).map_or(seating.number(seat).to_string(), str::to_owned)
        };
        let left = self.circle.len() as u64;
        let passed = self.circle.iter().take_while(|&&seat| seat != removed).count();
        let laps = match (self.rules.k() - 1) / left {
            0 => String::new(),
            laps => format!("{}, then ", plural(laps, "whole lap")),
        };
        let counted = self.circle.iter().take(passed + 1).map(label).join(", ");
        writeln!(out, "Round {}: count {laps}{counted}", self.rules.n() - left + 1)?;
        text::write_removals(out, seating, &[removed])?;
        self.circle.advance(passed);
        self.circle.remove();
        writeln!(out, "  Left: {}\n", self.circle.iter().map(label).join(", "))
    }
}
