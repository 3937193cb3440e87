//! How a deal turns out, found in constant memory.
//!
//! A position decides the next one, so once a position comes back the game repeats for ever. The
//! slow way to notice is to remember every position. Brent's method remembers one: it compares each
//! new position with a checkpoint, and moves the checkpoint up after 1, 2, 4, 8, ... rounds. Once
//! the checkpoint is inside the cycle and stays put for a whole period, play returns to it:
//!
//! ```text
//! round        0  1  2  3  4  5  6  7  8  9 10 11 12 13
//! position     a  b  c  D  E  F  G  H  I  D  E  F  G  H
//! checkpoint   ^  ^     ^           ^                 found: the period is 13 - 7
//! ```
//!
//! Two games played one period apart then first agree at the end of the lead-in, here round 3.

use super::Game;
use crate::meter::Meter;

/// How a game turns out when nothing limits its rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A player runs out of cards.
    PlayerOut {
        /// That player's seat.
        seat: usize,
        /// The round after which they have none.
        round: u64,
    },
    /// The position after round `lead_in` comes back every `period` rounds.
    Endless {
        /// The first round, from where the search began, whose position comes back.
        lead_in: u64,
        /// The fewest rounds after which it does.
        period: u64,
    },
}

/// A search used up its rounds before a player was out or a position came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is undecided: no end and no repeat was found within the limit of {limit} rounds")]
#[non_exhaustive]
pub struct Undecided {
    /// The number of rounds searched.
    pub limit: u64,
}

/// Plays a game ahead while it watches for a position to come back.
///
/// ```
/// use circle::nochoice::{Ace, Game, Player, Search, Verdict};
///
/// let al = Player::new("Al", ["AC".parse()?, "3C".parse()?, "5C".parse()?]);
/// let bo = Player::new("Bo", ["2C".parse()?, "4C".parse()?]);
/// let mut game = Game::new([al, bo], Ace::Low)?;
///
/// let search = Search::new(1000);
/// assert_eq!(search.play_to_end(&mut game)?, Verdict::Endless { lead_in: 3, period: 6 });
/// assert_eq!(game.rounds_played(), 9);
///
/// search.play_to(&mut game, u64::MAX)?;
/// assert_eq!(game.rounds_played(), u64::MAX);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<'a> {
    limit: u64,
    meter: Meter<'a>,
}

impl<'a> Search<'a> {
    /// A search that gives up after `limit` rounds.
    ///
    /// An end within the limit is always found. So is a repeat whose lead-in and period add up to
    /// a third of the limit or less.
    pub fn new(limit: u64) -> Self {
        Self { limit, meter: Meter::default() }
    }

    /// Calls `observer` now and then with the number of rounds played since its last call.
    #[must_use]
    pub fn on_progress(self, observer: &'a dyn Fn(u64)) -> Self {
        Self { meter: Meter::new(observer), ..self }
    }

    /// Brings `game` to the end of round `last_round`, or to the round in which a player is out.
    /// It skips whole periods, and never plays more rounds than plain play would.
    ///
    /// # Errors
    ///
    /// If the limit comes first. `game` is left where the search stopped.
    pub fn play_to(&self, game: &mut Game, last_round: u64) -> Result<(), Undecided> {
        let rounds_left = |game: &Game| last_round.saturating_sub(game.rounds_played());
        if let Some(period) = self.find_period(game, rounds_left(game).min(self.limit)) {
            game.skip(rounds_left(game) / period * period);
            (0..rounds_left(game)).for_each(|_| self.play_round(game));
        }
        if rounds_left(game) == 0 || game.player_out().is_some() {
            Ok(())
        } else {
            Err(Undecided { limit: self.limit })
        }
    }

    /// Brings `game` to the round in which a player is out or a position first comes back.
    ///
    /// # Errors
    ///
    /// If the limit comes first. `game` is left where the search stopped.
    pub fn play_to_end(&self, game: &mut Game) -> Result<Verdict, Undecided> {
        let mut behind = game.clone();
        let Some(period) = self.find_period(game, self.limit) else {
            let seat = game.player_out().ok_or(Undecided { limit: self.limit })?;
            return Ok(Verdict::PlayerOut { seat, round: game.rounds_played() });
        };
        game.clone_from(&behind);
        (0..period).for_each(|_| self.play_round(game));
        while !game.same_position(&behind) {
            self.play_round(game);
            self.play_round(&mut behind);
        }
        Ok(Verdict::Endless { lead_in: behind.rounds_played(), period })
    }

    /// Plays until a position comes back, a player is out, or `rounds` rounds are played.
    fn find_period(&self, game: &mut Game, rounds: u64) -> Option<u64> {
        let mut checkpoint = game.clone();
        let mut patience = 1;
        for _ in 0..rounds {
            let since_checkpoint = game.play_round()?.number - checkpoint.rounds_played();
            self.meter.count(1);
            if game.same_position(&checkpoint) {
                return Some(since_checkpoint);
            }
            if since_checkpoint == patience {
                checkpoint.clone_from(game);
                patience *= 2;
            }
        }
        None
    }

    fn play_round(&self, game: &mut Game) {
        game.play_round();
        self.meter.count(1);
    }
}
