//! Maps the library's seats to the players that users see.
//!
//! The library always starts its count on seat 0. Starting elsewhere turns the circle, numbering from
//! 1 shifts it, and names label it. None of them changes who follows whom.

use crate::formats::names::Names;
use crate::io::count;
use crate::io::usage::UsageError;

pub struct Seating {
    players: u64,
    /// This is the first player's number: 0 or 1.
    pub first_number: u64,
    /// This is how far from the first player the count starts.
    start: u64,
    pub names: Option<Names>,
}

impl Seating {
    /// Each player's number is their seat, in a game of any size.
    pub const PLAIN: Self = Self { players: u64::MAX, first_number: 0, start: 0, names: None };

    pub fn new(players: u64, names: Option<Names>, one_based: bool) -> Self {
        Self { players, first_number: one_based.into(), start: 0, names }
    }

    /// Makes the count start on the player whom `flag` names, and not on the first.
    pub fn starting_on(self, flag: &str, player: &str) -> Result<Self, UsageError> {
        Ok(Self { start: self.find(flag, player)?, ..self })
    }

    pub fn players(&self) -> u64 {
        self.players
    }

    /// Returns how far the player in `seat` is from the first player.
    #[inline]
    pub fn index(&self, seat: u64) -> u64 {
        let to_wrap = self.players - self.start;
        if seat < to_wrap { seat + self.start } else { seat - to_wrap }
    }

    #[inline]
    pub fn number(&self, seat: u64) -> u64 {
        self.index(seat) + self.first_number
    }

    #[inline]
    pub fn name(&self, seat: u64) -> Option<&str> {
        self.names.as_ref().map(|names| names.get(self.index(seat)))
    }

    /// Returns the player's name, or else their number.
    pub fn label(&self, seat: u64) -> String {
        self.name(seat).map_or_else(|| self.number(seat).to_string(), str::to_owned)
    }

    /// Returns the seat of the player whom `flag` names.
    pub fn seat(&self, flag: &str, player: &str) -> Result<u64, UsageError> {
        Ok(self.seat_at(self.find(flag, player)?))
    }

    /// This is the inverse of [`Self::index`].
    pub fn seat_at(&self, index: u64) -> u64 {
        index.checked_sub(self.start).unwrap_or_else(|| index + (self.players - self.start))
    }

    fn find(&self, flag: &str, player: &str) -> Result<u64, UsageError> {
        let found = match &self.names {
            Some(names) => names.find(player).map_err(|expected| expected.to_string()),
            None => count::parse(player, self.first_number..=self.players - 1 + self.first_number)
                .map(|number| number - self.first_number)
                .map_err(|expected| expected.to_string()),
        };
        found.map_err(|expected| UsageError(format!("{flag} is \"{player}\"; {expected}")))
    }
}
