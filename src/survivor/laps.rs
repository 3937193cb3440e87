//! Every round of a game with a small K, with no circle at all.
//!
//! The slow way keeps the players in a vector, and closes the gaps after each lap. But a lap is so
//! regular that nothing needs storing: it removes the places f, f + K, f + 2K and so on. Only the
//! players' seats are lost, and they can be worked out again. For N = 8 and K = 3:
//!
//! ```text
//! lap 1, f = 2    place  0  1 [2] 3  4 [5] 6  7
//! lap 2, f = 0    place [0] 1     2 [3]    4  5
//! ```
//!
//! A lap leaves a gap after every K - 1 players. So place p of the next lap was place
//! p + (p + K - 1 - f) / (K - 1) in this one: place 3 above was 3 + 3 / 2 = 4. To undo every finished
//! lap turns a place into a seat. That is about K steps a round on average, but each step is the same
//! sum for all the lap's places, so a vector unit takes several at once.

use fearless_simd::{Level, dispatch};

use super::divisor::SmallDivisor;
use super::memory::players_up_to;
use super::{Game, Rules, SizeError};

/// Places that are turned into seats together.
const BLOCK: usize = 512;

/// O(NK) time, at a small part of a nanosecond a step, and O(K log N) bytes.
#[derive(Clone, Debug)]
pub(super) struct LapGame {
    k: u64,
    by_k_less_1: SmallDivisor,
    /// K - 1 - f for each finished lap.
    finished: Vec<u32>,
    /// The players at the start of this lap, its f, and its rounds so far.
    size: u64,
    first: u64,
    rounds: u64,
}

impl LapGame {
    /// Whether the divisions are exact.
    pub(super) fn fits(rules: Rules) -> bool {
        rules.n().saturating_add(rules.k()) < SmallDivisor::LIMIT
    }

    /// Like [`Game::play_rounds`], where to hand over the seats singly would take as long as to find them.
    pub(super) fn play_blocks(&mut self, rounds: u64, mut on_removed: impl FnMut(&[u64])) {
        let left_at_the_end = self.players_left().saturating_sub(rounds).max(1);
        let mut block = [0; BLOCK];
        while self.players_left() > left_at_the_end {
            if self.next_place() >= self.size {
                self.finish_lap();
            }
            let in_this_lap = (self.size - self.next_place()).div_ceil(self.k);
            let count = in_this_lap.min(self.players_left() - left_at_the_end).min(BLOCK as u64);
            let places = &mut block[..count as usize];
            let (next, k) = (self.next_place(), self.k);
            places.iter_mut().zip(0..).for_each(|(place, round)| *place = next + round * k);
            self.turn_into_seats(places);
            self.rounds += count;
            on_removed(places);
        }
    }

    /// The place that the next round would remove, if the lap were long enough.
    fn next_place(&self) -> u64 {
        self.first + self.rounds * self.k
    }

    fn finish_lap(&mut self) {
        self.finished.push((self.k - 1 - self.first) as u32);
        let left = self.players_left();
        (self.size, self.first, self.rounds) = (left, (self.next_place() - self.size) % left, 0);
    }

    fn turn_into_seats(&self, places: &mut [u64]) {
        dispatch!(Level::new(), _ => undo(&self.finished, self.by_k_less_1, places));
    }
}

/// Inlined, so that it is compiled anew for each kind of vector unit.
#[inline(always)]
fn undo(laps: &[u32], by_k_less_1: SmallDivisor, places: &mut [u64]) {
    for &lap in laps.iter().rev() {
        for place in &mut *places {
            *place += by_k_less_1.divide(*place + u64::from(lap));
        }
    }
}

impl Game for LapGame {
    fn new(rules: Rules) -> Result<Self, SizeError> {
        let (n, k) = (rules.n(), rules.k());
        players_up_to((SmallDivisor::LIMIT - 1).saturating_sub(k) as usize, rules)?;
        // At K = 1 the first lap is the whole game, so nothing is divided.
        let by_k_less_1 = SmallDivisor::new((k - 1).max(1));
        Ok(Self { k, by_k_less_1, finished: Vec::new(), size: n, first: (k - 1) % n, rounds: 0 })
    }

    fn try_clone(&self) -> Result<Self, SizeError> {
        Ok(self.clone())
    }

    fn players_left(&self) -> u64 {
        self.size - self.rounds
    }

    fn seats_left(&self) -> impl Iterator<Item = u64> {
        // The lap so far is undone like a finished one, but has only so many gaps.
        let gaps_before = move |rank: u64| match self.k {
            1 => self.rounds,
            k => self.rounds.min(self.by_k_less_1.divide(rank + k - 1 - self.first)),
        };
        let left = self.players_left();
        // The count starts K - 1 players before the next one to be removed.
        let passed = (self.next_place() - self.rounds + left - (self.k - 1) % left) % left;
        let mut places = (passed..left).chain(0..passed).map(move |rank| rank + gaps_before(rank));
        let next_block = move || {
            let mut block: Vec<_> = places.by_ref().take(BLOCK).collect();
            self.turn_into_seats(&mut block);
            Some(block).filter(|block| !block.is_empty())
        };
        std::iter::from_fn(next_block).flatten()
    }

    fn play_rounds(&mut self, rounds: u64, mut on_removed: impl FnMut(u64)) {
        self.play_blocks(rounds, |seats| seats.iter().copied().for_each(&mut on_removed));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::survivor::ArrayGame;

    #[test]
    fn the_players_left_are_in_counting_order_after_every_round() {
        for (n, k) in (1..30).flat_map(|n| (1..40).map(move |k| (n, k))) {
            let rules = Rules::new(n, k).unwrap();
            let (mut laps, mut array) =
                (LapGame::new(rules).unwrap(), ArrayGame::new(rules).unwrap());
            for _ in 0..n {
                assert!(laps.seats_left().eq(array.seats_left()), "{n} {k}");
                assert_eq!(laps.play_round(), array.play_round());
            }
        }
    }

    #[test]
    fn the_portable_code_agrees_with_the_vector_code() {
        for k in 2..70 {
            let mut game = LapGame::new(Rules::new(100_000, k).unwrap()).unwrap();
            game.play_rounds(99_000, |_| {});
            let [mut portable, mut vector] = [(); 2].map(|()| Vec::from_iter(0..1000));
            undo(&game.finished, game.by_k_less_1, &mut portable);
            game.turn_into_seats(&mut vector);
            assert_eq!(portable, vector);
        }
    }
}
