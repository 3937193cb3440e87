//! The game that `--impl` chose, played in batches short enough for progress bars and time limits.

use std::{fmt, io};

use anyhow::{Context, Result};
use circle::survivor::{ArrayGame, Game, LinkedGame, Rules, SizeError, TreeGame};
use serde::Serialize;

use super::work;
use crate::progress::Progress;

/// The most rounds in a batch, whose seats must stay in the fastest cache.
const BATCH_ROUNDS: u64 = 2048;
/// The steps to aim for in a batch: about a millisecond.
const BATCH_STEPS: f64 = 1e6;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Array,
    Linked,
    #[default]
    Auto,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

enum AnyGame {
    Array(ArrayGame),
    Linked(LinkedGame),
    Tree(TreeGame),
}

/// Evaluates `$body` with `$game` bound to whichever game `$any` holds.
macro_rules! with_game {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            AnyGame::Array($game) => $body,
            AnyGame::Linked($game) => $body,
            AnyGame::Tree($game) => $body,
        }
    };
}

pub struct Engine {
    method: Method,
    rules: Rules,
    game: AnyGame,
    /// The seats that the latest batch removed.
    removed: Vec<u64>,
}

impl Engine {
    /// Sets up a game in which every round is played, so `auto` is the tree.
    pub fn new(method: Method, rules: Rules) -> Result<Self> {
        let game = match method {
            Method::Array => ArrayGame::new(rules).map(AnyGame::Array),
            Method::Linked => LinkedGame::new(rules).map(AnyGame::Linked),
            Method::Auto => TreeGame::new(rules).map(AnyGame::Tree),
        };
        Self::holding(method, rules, game)
    }

    pub fn try_clone(&self) -> Result<Self> {
        let game = match &self.game {
            AnyGame::Array(game) => game.try_clone().map(AnyGame::Array),
            AnyGame::Linked(game) => game.try_clone().map(AnyGame::Linked),
            AnyGame::Tree(game) => game.try_clone().map(AnyGame::Tree),
        };
        Self::holding(self.method, self.rules, game)
    }

    fn holding(method: Method, rules: Rules, game: Result<AnyGame, SizeError>) -> Result<Self> {
        let advice = match method {
            Method::Array | Method::Linked => "--impl auto needs far less",
            Method::Auto => "one answer without --verbose needs none",
        };
        let game = game
            .ok()
            .with_context(|| format!("not enough memory for {} players; {advice}", rules.n()))?;
        Ok(Self { method, rules, game, removed: Vec::new() })
    }

    pub fn players_left(&self) -> u64 {
        with_game!(&self.game, game => game.players_left())
    }

    /// In counting order.
    pub fn seats_left(&self) -> Box<dyn Iterator<Item = u64> + '_> {
        with_game!(&self.game, game => Box::new(game.seats_left()))
    }

    /// Plays any rounds that are left, at one go.
    pub fn complete(&mut self) -> u64 {
        with_game!(&mut self.game, game => game.complete())
    }

    /// Plays some of the rounds that lead to `stop_at` players, and returns the seats removed.
    /// Returns `None` once there are no such rounds.
    pub fn play_batch(&mut self, stop_at: u64) -> Option<&[u64]> {
        let left = self.players_left();
        let wanted = left.checked_sub(stop_at.max(1)).filter(|&rounds| rounds > 0)?;
        let affordable = (BATCH_STEPS / (self.steps_left(left) - self.steps_left(left - 1))) as u64;
        // The array's rounds get dearer as it empties, so one estimate holds for half the players.
        let rounds = affordable.min(BATCH_ROUNDS).min(left / 2).clamp(1, wanted);
        let removed = &mut self.removed;
        removed.clear();
        with_game!(&mut self.game, game => game.play_rounds(rounds, |seat| removed.push(seat)));
        Some(removed)
    }

    /// Plays down to `stop_at` players under a progress bar, and hands each batch of removed seats
    /// to `on_batch`, which returns whether to go on.
    pub fn play(
        &mut self,
        stop_at: u64,
        is_printing: bool,
        mut on_batch: impl FnMut(&[u64]) -> io::Result<bool>,
    ) -> io::Result<()> {
        let at_start = self.steps_left(self.players_left());
        let total = at_start - self.steps_left(stop_at);
        let progress = Progress::new("Playing", Some(total as u64)).unless_scrolling(is_printing);
        while let Some(removed) = self.play_batch(stop_at)
            && on_batch(removed)?
        {
            progress.set((at_start - self.steps_left(self.players_left())) as u64);
        }
        Ok(())
    }

    fn steps_left(&self, players_left: u64) -> f64 {
        work::to_play(self.method, self.rules, players_left)
    }
}
