//! A [`Game`] whose structure is chosen at run time.

use super::counts::Kind;
use super::laps::LapGame;
use super::{ArrayGame, Counts, Game, LinkedGame, SizeError, TreeGame};

#[derive(Clone, Debug)]
pub(super) enum AnyGame {
    Array(ArrayGame),
    Linked(LinkedGame),
    Laps(LapGame),
    Tree(TreeGame),
}

/// Evaluates `$body` with `$game` bound to whichever game `$any` holds.
macro_rules! with_game {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            AnyGame::Array($game) => $body,
            AnyGame::Linked($game) => $body,
            AnyGame::Laps($game) => $body,
            AnyGame::Tree($game) => $body,
        }
    };
}

impl AnyGame {
    pub(super) fn try_clone(&self) -> Result<Self, SizeError> {
        match self {
            Self::Array(game) => game.try_clone().map(Self::Array),
            Self::Linked(game) => game.try_clone().map(Self::Linked),
            Self::Laps(game) => game.try_clone().map(Self::Laps),
            Self::Tree(game) => game.try_clone().map(Self::Tree),
        }
    }

    pub(super) fn players_left(&self) -> u64 {
        with_game!(self, game => game.players_left())
    }

    pub(super) fn seats_left(&self) -> Box<dyn Iterator<Item = u64> + '_> {
        with_game!(self, game => Box::new(game.seats_left()))
    }

    pub(super) fn play_rounds(&mut self, rounds: u64, removed: &mut Vec<u64>) {
        match self {
            Self::Laps(game) => game.play_blocks(rounds, |seats| removed.extend_from_slice(seats)),
            _ => with_game!(self, game => game.play_rounds(rounds, |seat| removed.push(seat))),
        }
    }

    /// Plays `rounds` rounds of a game of `n` players, and returns the last seat that has left.
    pub(super) fn play_counts(
        &mut self,
        rounds: u64,
        counts: &Counts,
        n: u64,
        mut leaver: u64,
        removed: &mut Vec<u64>,
    ) -> u64 {
        // A carried count is known only once the round before it is over, so such rounds go one at a time.
        let (batches, rounds) =
            if matches!(counts.0, Kind::Carried { .. }) { (rounds, 1) } else { (1, rounds) };
        for _ in 0..batches {
            let (passes, on_removed) =
                (|left| counts.passes(n, left, leaver), |seat| removed.push(seat));
            match self {
                Self::Array(game) => game.play(rounds, passes, on_removed),
                Self::Linked(game) => game.play(rounds, passes, on_removed),
                Self::Tree(game) => game.play(rounds, passes, on_removed),
                Self::Laps(_) => unreachable!("laps are planned only for a fixed count"),
            }
            leaver = removed.last().copied().unwrap_or(leaver);
        }
        leaver
    }

    pub(super) fn complete(&mut self) -> u64 {
        with_game!(self, game => game.complete())
    }
}
