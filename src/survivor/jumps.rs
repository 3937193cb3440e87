//! One answer without playing the game.
//!
//! Call a player's *place* the number of players counted before them in the next round. At the
//! start, places are seats. Undoing a round, so that the circle grows to `size`, turns place `p`
//! into `(p + K) mod size`. The survivor has place 0 in a circle of one, so the slow way is to undo
//! all N - 1 rounds. For K = 3:
//!
//! ```text
//! size    1  2  3  4  5  6  7  8  9  10
//! place   0  1  1  0  3  0  3  6  0   3
//! ```
//!
//! Two insights make that fast:
//!
//! - Once the circle is larger than K, the place just grows by K until it wraps (0, 3, 6 above).
//!   One division finds the next wrap, and there are only about K ln(N/K) of them. It is always by
//!   K - 1, so it can be a multiplication.
//! - While the circle is smaller than K, `K mod size` falls by the same amount from one size to the
//!   next for as long as `K / size` stays the same. Those rounds need no division at all.
//!
//! Nothing here forms `N * K` or `p + K`, which could overflow.

use std::hint::select_unpredictable;

use super::Rules;
use super::divisor::Divisor;
use crate::meter::Meter;

/// Answers one question at a time in O(min(N, K log N)) steps and no memory, for any N and K.
///
/// ```
/// use circle::survivor::{Jumps, Rules};
///
/// let jumps = Jumps::new(Rules::new(5, 3)?); // the order is 2, 0, 4, 1, 3
/// assert_eq!(jumps.survivor(), 3);
/// assert_eq!(jumps.seat_in_round(3), Some(4));
/// assert_eq!(jumps.round_of_seat(4), Some(3));
///
/// let huge = Jumps::new(Rules::new(9_876_543_210_987_654_321, 12_031)?);
/// assert_eq!(huge.survivor(), 3_554_846_299_321_782_413);
/// # Ok::<(), circle::survivor::RulesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Jumps<'a> {
    rules: Rules,
    meter: Meter<'a>,
}

/// A player's place in a circle of some size.
#[derive(Clone, Copy)]
struct Position {
    size: u64,
    place: u64,
}

impl<'a> Jumps<'a> {
    /// Prepares to answer questions about the game that `rules` define. O(1).
    pub fn new(rules: Rules) -> Self {
        Self { rules, meter: Meter::default() }
    }

    /// Calls `observer` now and then with the number of steps taken since its last call.
    #[must_use]
    pub fn on_progress(self, observer: &'a dyn Fn(u64)) -> Self {
        Self { meter: Meter::new(observer), ..self }
    }

    /// The survivor's seat.
    pub fn survivor(&self) -> u64 {
        self.rewind(Position { size: 1, place: 0 })
    }

    /// The seat that leaves in `round`, from 1. Round N is the survivor's.
    ///
    /// Returns `None` if there is no such round. An early round takes at most `round` steps.
    pub fn seat_in_round(&self, round: u64) -> Option<u64> {
        (1..=self.rules.n()).contains(&round).then(|| {
            let size = self.rules.n() - round + 1;
            self.rewind(Position { size, place: self.rules.passes(size) })
        })
    }

    /// The seat at index `place` of [`Game::seats_left`](super::Game::seats_left) when
    /// `players_left` players are left.
    ///
    /// Returns `None` unless `place < players_left <= N`.
    pub fn seat_left(&self, players_left: u64, place: u64) -> Option<u64> {
        (place < players_left && players_left <= self.rules.n())
            .then(|| self.rewind(Position { size: players_left, place }))
    }

    /// The round, from 1, in which `seat` leaves. The survivor's is round N.
    ///
    /// Returns `None` if there is no such seat.
    pub fn round_of_seat(&self, seat: u64) -> Option<u64> {
        (seat < self.rules.n()).then(|| self.follow(seat, u64::MAX))?
    }

    /// The round in which `seat` leaves, if following them forward finds it within `steps` steps.
    pub(super) fn follow(&self, seat: u64, steps: u64) -> Option<u64> {
        let (n, k) = (self.rules.n(), self.rules.k());
        let (mut size, mut place) = (n, seat);
        for _ in 0..steps {
            if place >= k {
                // These rounds all end before the count reaches the player.
                size -= place / k;
                place %= k;
            }
            let removed = self.rules.passes(size);
            if removed == place {
                return Some(n - size + 1);
            }
            let (after_removed, wraps) = place.overflowing_sub(removed + 1);
            place = after_removed.wrapping_add(select_unpredictable(wraps, size, 0));
            size -= 1;
            self.meter.count(1);
        }
        None
    }

    /// The seat of the player at `position`: their place once every round is undone.
    fn rewind(&self, mut position: Position) -> u64 {
        let (n, k) = (self.rules.n(), self.rules.k());
        if k == 1 {
            return position.place + (n - position.size);
        }
        while position.size < n.min(k) {
            position = self.rewind_equal_laps(position);
        }
        match Divisor::new(k - 1).filter(|_| n <= Divisor::LIMIT) {
            Some(divisor) => self.rewind_wraps(position, |room| divisor.divide(room)),
            None => self.rewind_wraps(position, |room| room / (k - 1)),
        }
    }

    /// Undoes the remaining rounds, in a circle of at least K players or of all N.
    fn rewind_wraps(
        &self,
        Position { mut size, place }: Position,
        by_k_less_1: impl Fn(u64) -> u64,
    ) -> u64 {
        let (n, k) = (self.rules.n(), self.rules.k());
        // The places behind the player. An undone round adds K to the place and 1 to the size, so it
        // uses K - 1 of them.
        let mut room = size - place - 1;
        loop {
            let before_wrap = by_k_less_1(room);
            if before_wrap >= n - size {
                return size - room - 1 + (n - size) * k;
            }
            // The new place is K - 2 - room mod (K - 1). Written so, little waits for the quotient.
            room = room.wrapping_add(size - (k - 2)).wrapping_sub(before_wrap * (k - 2));
            size += before_wrap + 1;
            self.meter.count(1);
        }
    }

    /// Undoes a stretch of rounds in which the count goes round the circle equally often.
    fn rewind_equal_laps(&self, Position { size, mut place }: Position) -> Position {
        let (n, k) = (self.rules.n(), self.rules.k());
        let laps = k / (size + 1);
        let rounds = ((k / laps).min(n) - size).min(Meter::BATCH);
        let mut ahead = k % (size + 1);
        let mut back = size + 1 - ahead;
        for _ in 0..rounds {
            // Modulo the size, `ahead` places on is `back` places back. One of them is in range.
            let (stepped_back, wraps) = place.overflowing_sub(back);
            place = select_unpredictable(wraps, place.wrapping_add(ahead), stepped_back);
            ahead = ahead.wrapping_sub(laps);
            back = back.wrapping_add(laps + 1);
        }
        self.meter.count(rounds);
        Position { size: size + rounds, place }
    }
}
