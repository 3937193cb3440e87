//! `--trace`: the count going round, for someone who is learning the game.

use circle::CircularList;
use circle::survivor::{Counts, Method};
use itertools::Itertools;

use super::seating::Seating;
use crate::io::count::plural;
use crate::io::usage::{UsageError, bad_usage};
use crate::nodes::draw::MAX_NODES;

const MAX_PLAYERS: u64 = 1000;

pub struct Trace {
    players: u64,
    counts: Counts,
    leaver: u64,
    /// The cursor is on the player who is counted first.
    circle: CircularList<u64>,
    /// Only the array and the linked list are drawn.
    method: Method,
    /// The empty seats that the latest count stepped over.
    empty_seats: u128,
    steps: u128,
}

impl Trace {
    pub fn new(players: u64, counts: Counts, method: Method) -> Result<Self, UsageError> {
        match players {
            n @ ..=MAX_PLAYERS => Ok(Self {
                players,
                counts,
                leaver: 0,
                circle: (0..n).collect(),
                method,
                empty_seats: 0,
                steps: 0,
            }),
            n => bad_usage!(
                "--trace shows up to {MAX_PLAYERS} players, not {n}; --verbose has no such limit"
            ),
        }
    }

    /// Removes the player in the seat `removed`, and returns the line that shows who was counted.
    pub fn count_to(&mut self, removed: u64, seating: &Seating) -> String {
        let left = self.circle.len() as u64;
        let round = self.players - left + 1;
        let before = std::mem::replace(&mut self.leaver, removed);
        let count = self.counts.count(round, before);
        let mut order = self.circle.iter().copied().collect_vec();
        if count < 0 {
            // In round 1, a count in either direction starts on the first player.
            order[usize::from(round == 1)..].reverse();
        }
        let (counted, whole_laps) =
            (count.unsigned_abs() as u64, (count.unsigned_abs() as u64 - 1) / left);
        let (from, to) = if count < 0 { (removed, before) } else { (before, removed) };
        let in_last_lap = if round == 1 {
            0
        } else {
            (to + self.players - from) % self.players - (counted - whole_laps * left)
        };
        self.empty_seats =
            u128::from(whole_laps) * u128::from(self.players - left) + u128::from(in_last_lap);
        self.steps +=
            u128::from(counted) + if self.method == Method::Array { self.empty_seats } else { 0 };
        let laps = match whole_laps {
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

    /// Gives the lines that show the circle after a round.
    pub fn lines(&self, seating: &Seating) -> Vec<String> {
        let mut labels = self.circle.iter().map(|&seat| seating.label(seat));
        let mut lines = vec![format!("Left: {}", labels.clone().join(", "))];
        if self.method == Method::Array {
            let mut flags = vec!["."; self.players as usize];
            self.circle.iter().for_each(|&seat| flags[seating.index(seat) as usize] = "#");
            lines.push(format!("Seats: {}", flags.join(" ")));
            lines.push(format!("Empty seats stepped over: {}", self.empty_seats));
        } else if self.method == Method::Linked {
            let first = labels.clone().next().unwrap_or_default();
            let end =
                if self.circle.len() > MAX_NODES { "...".to_owned() } else { format!("({first})") };
            lines.push(format!(
                "Nodes: cursor -> {} -> {end}",
                labels.by_ref().take(MAX_NODES).join(" -> ")
            ));
        }
        lines
    }

    pub fn total(&self) -> Option<String> {
        let what = match self.method {
            Method::Array => "one for each seat that the count passed, also the empty ones",
            Method::Linked => "one for each node that the count passed",
            _ => return None,
        };
        Some(format!("Steps: {}, {what}.", self.steps))
    }
}
