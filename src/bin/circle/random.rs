//! Random choices that a seed fixes for good.
//!
//! Users store seeds, so nothing here may change: not the generator, its stream, the way a number
//! is drawn, or the order of the shuffle. That is why this does not use `rand`, whose algorithms
//! may change between versions.

use circle::nochoice::Card;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// The stream that PCG's reference implementation uses by default.
const STREAM: u128 = 0x0a02_bdbf_7bb3_c0a7_ac28_fa16_a64a_bf96;

pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), STREAM))
    }

    /// A number from 0 to `bound - 1`, each as likely as the next.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        // Draws past the last whole multiple of `bound` would favour the small numbers.
        let fair_draws = u64::MAX / bound * bound;
        loop {
            let draw = self.0.next_u64();
            if draw < fair_draws {
                return (draw % bound) as usize;
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A Fisher-Yates shuffle of the 52 cards.
    pub fn deck(&mut self) -> Vec<Card> {
        let mut deck: Vec<Card> = Card::deck().collect();
        for last in (1..deck.len()).rev() {
            deck.swap(last, self.below(last + 1));
        }
        deck
    }
}

#[cfg(test)]
mod tests {
    use circle::nochoice::Ace;

    use super::*;

    #[test]
    fn neighbouring_seeds_put_every_card_in_every_place_equally_often() {
        const EXPECTED: f64 = 200.0;
        let mut counts = [[0.0; 52]; 52];
        for seed in 0..52 * EXPECTED as u64 {
            for (place, card) in Random::new(seed).deck().into_iter().enumerate() {
                counts[place][usize::from(card.rank(Ace::Low))] += 1.0;
            }
        }
        let chi_squared: f64 =
            counts.as_flattened().iter().map(|count| (count - EXPECTED).powi(2) / EXPECTED).sum();
        // A fair shuffle gives 52 * 51 = 2652, with a standard deviation of about 74.
        assert!((2350.0..2950.0).contains(&chi_squared), "{chi_squared}");
    }
}
