//! What every way of playing the game round by round has in common.

use super::{Rules, SizeError};

/// A game in progress. Players are known by their seats, from 0.
///
/// A game always keeps at least one player, so it can be completed from any state.
pub trait Game: Clone {
    /// Seats the players, with the count about to start on seat 0.
    ///
    /// # Errors
    ///
    /// If the game does not fit in this structure or in memory.
    fn new(rules: Rules) -> Result<Self, SizeError>;

    /// Like `clone`, which aborts the process when memory runs out.
    ///
    /// # Errors
    ///
    /// If the copy does not fit in memory.
    fn try_clone(&self) -> Result<Self, SizeError>;

    /// The number of players still in the circle.
    fn players_left(&self) -> u64;

    /// The seats still in the circle, in the order in which the next round would count them.
    fn seats_left(&self) -> impl Iterator<Item = u64>;

    /// Plays `rounds` rounds, or fewer if only one player is left by then, and passes each removed
    /// seat to `on_removed`.
    fn play_rounds(&mut self, rounds: u64, on_removed: impl FnMut(u64));

    /// Plays one round and returns the removed seat, or `None` if only the survivor is left.
    fn play_round(&mut self) -> Option<u64> {
        let mut removed = None;
        self.play_rounds(1, |seat| removed = Some(seat));
        removed
    }

    /// Plays the remaining rounds and returns the survivor's seat.
    fn complete(&mut self) -> u64 {
        self.play_rounds(u64::MAX, |_| {});
        self.seats_left().next().expect("a game keeps at least one player")
    }
}
