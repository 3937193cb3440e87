//! Deals that a seed fixes for good.
//!
//! Users store seeds, so nothing here may change: not the generator, its stream, the way a number
//! is drawn, or the order of the shuffle. That is why this does not use `rand`, whose algorithms
//! may change between versions.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::{Ace, Card, DealError, Game, Player};

/// The stream that PCG's reference implementation uses by default.
const STREAM: u128 = 0x0a02_bdbf_7bb3_c0a7_ac28_fa16_a64a_bf96;

/// By seat. They are part of a seed's deal, so they may not change.
#[rustfmt::skip]
const NAMES: [&str; 52] = [
    "Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi", "Ivan", "Judy", "Ken",
    "Lena", "Mike", "Nina", "Oscar", "Peggy", "Quinn", "Rosa", "Sam", "Tina", "Uma", "Victor",
    "Wendy", "Xavier", "Yara", "Zoe", "Amir", "Bianca", "Chen", "Dara", "Emil", "Fatima", "Goran",
    "Hana", "Idris", "Jin", "Kofi", "Luca", "Mei", "Noor", "Olga", "Priya", "Qadir", "Ravi",
    "Sofia", "Tariq", "Ugo", "Vera", "Wei", "Ximena", "Yusuf", "Zara",
];

/// The 52 cards in the order that `seed` gives, on every platform and in every release. O(52).
///
/// ```
/// let deck = circle::nochoice::shuffled_deck(7);
/// assert_eq!([deck[0], deck[1]], ["QD".parse()?, "9C".parse()?]);
/// # Ok::<(), circle::nochoice::ParseCardError>(())
/// ```
pub fn shuffled_deck(seed: u64) -> [Card; 52] {
    let mut generator = Pcg64::new(seed.into(), STREAM);
    let mut deck = std::array::from_fn(|rank| Card::of_rank(rank as u8, Ace::Low));
    for last in (1..deck.len()).rev() {
        deck.swap(last, draw_below(last as u64 + 1, || generator.next_u64()) as usize);
    }
    deck
}

/// Deals `cards` in turn to Alice, Bob, Carol and so on. A player's first card is the top of their
/// pile. O(cards + players).
///
/// ```
/// use circle::nochoice::{deal, shuffled_deck};
///
/// // As `circle deal --seed 7 --cards 4` does.
/// let players = deal(&shuffled_deck(7)[..4], 2)?;
/// assert_eq!(players[0].to_string(), "Alice [QD,10H]");
/// assert_eq!(players[1].to_string(), "Bob [9C,5C]");
/// # Ok::<(), circle::nochoice::DealError>(())
/// ```
///
/// # Errors
///
/// If `players` is outside [`Game::PLAYERS`].
pub fn deal(cards: &[Card], players: usize) -> Result<Vec<Player>, DealError> {
    if !Game::PLAYERS.contains(&players) {
        return Err(DealError::PlayerCount(players));
    }
    let pile = |seat| cards.iter().copied().skip(seat).step_by(players);
    Ok((0..players).map(|seat| Player::new(NAMES[seat], pile(seat))).collect())
}

/// A number from 0 to `bound - 1`, each as likely as the next.
fn draw_below(bound: u64, mut next_draw: impl FnMut() -> u64) -> u64 {
    loop {
        let draw = next_draw();
        // Draws past the last whole multiple of `bound` would favour the small numbers. The first test
        // only saves a division.
        if draw <= u64::MAX - bound || draw < u64::MAX / bound * bound {
            return draw % bound;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn just_the_draws_past_the_last_whole_multiple_are_thrown_away() {
        for bound in 2..=52 {
            let first_unfair = u64::MAX - u64::MAX % bound;
            let mut draws = [u64::MAX, first_unfair, first_unfair - 1].into_iter();
            assert_eq!(draw_below(bound, || draws.next().unwrap()), bound - 1);
            assert_eq!(draws.next(), None);
        }
    }
}
