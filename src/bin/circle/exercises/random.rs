//! These are the random choices behind the cases of `check`, which a seed fixes.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64, stream: usize) -> Self {
        Self(Pcg64::new(seed.into(), stream as u128))
    }

    /// Returns a number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// Returns a number that is as likely to have few digits as many.
    pub fn of_any_size(&mut self, range: RangeInclusive<u64>) -> u64 {
        let span = range.end() - range.start();
        let span = span >> self.below(span.max(1).ilog2() as usize + 1);
        range.start() + self.0.next_u64() % span.saturating_add(1)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}
