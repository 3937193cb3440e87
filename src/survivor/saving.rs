//! The reverse question: which K leaves just these players?
//!
//! No formula is known, so K = 1, 2, 3, ... are tried. Nearly all fail at once, so each is left at its
//! first wrong removal. Only K's remainders by 1 to N matter, so past their least common multiple the
//! games repeat, and a K that has not been found by then does not exist.

use std::collections::BTreeSet;

use super::{Jumps, Rules, cost};

/// Setting up a game for a new K takes about as long as this many steps.
const STEPS_FOR_EACH_K: u64 = 30;

/// Why [`smallest_k`] has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// No seat was given, or one that the game does not have.
    #[error("expected one or more seats below the number of players")]
    Seats,
    /// The search ran out of steps after it had tried every K up to this one.
    #[error("no K up to {0} saves just these players")]
    OutOfSteps(u64),
}

/// The smallest K that leaves just the `saved` seats of `n` players, or `None` if no K does.
///
/// `on_progress` is called often, with the number of steps taken so far.
///
/// # Errors
///
/// If `saved` is empty or has a seat from `n` up, or if the search takes over `max_steps` steps.
///
/// ```
/// // Josephus and his friend stood 16th and 31st of 41.
/// let k = circle::survivor::smallest_k(41, &[15, 30].into(), 1_000_000, |_| {})?;
/// assert_eq!(k, Some(3));
/// # Ok::<(), circle::survivor::SaveError>(())
/// ```
pub fn smallest_k(
    n: u64,
    saved: &BTreeSet<u64>,
    max_steps: u64,
    on_progress: impl Fn(u64),
) -> Result<Option<u64>, SaveError> {
    saved.last().filter(|&&last| last < n).ok_or(SaveError::Seats)?;
    let kept = saved.len() as u64;
    // A saved player is likely to be removed within about N / M rounds. If that is soon, following
    // the first rounds is the quickest way to a wrong one. Otherwise it is to jump back from the end.
    let first_rounds = if n / kept <= n.isqrt() { (4 * (n / kept)).min(n - kept) } else { 0 };
    let mut steps = 0;
    for rules in (1..=period(n).unwrap_or(u64::MAX)).flat_map(|k| Rules::new(n, k)) {
        if steps > max_steps {
            return Err(SaveError::OutOfSteps(rules.k() - 1));
        }
        on_progress(steps);
        steps += STEPS_FOR_EACH_K;
        let jumps = Jumps::new(rules);
        let is_saved = |seat: Option<u64>| seat.is_some_and(|seat| saved.contains(&seat));
        let mut rounds = (1..=first_rounds).inspect(|round| steps += round + 1);
        if rounds.any(|round| is_saved(jumps.seat_in_round(round))) {
            continue;
        }
        let jump = cost::jump(rules, kept) as u64 + 1;
        let mut places = (0..kept).inspect(|_| steps = steps.saturating_add(jump));
        if places.all(|place| is_saved(jumps.seat_left(kept, place))) {
            return Ok(Some(rules.k()));
        }
    }
    Ok(None)
}

/// The least common multiple of 1 to `n`, if it fits.
fn period(n: u64) -> Option<u64> {
    let next_multiple = |lcm: u64, size| {
        (1..=size).filter_map(|times| lcm.checked_mul(times)).find(|multiple| multiple % size == 0)
    };
    (1..=n).try_fold(1, next_multiple)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_period_is_known_up_to_46_players() {
        assert_eq!(
            [1, 4, 9, 46, 47, u64::MAX].map(period),
            [Some(1), Some(12), Some(2520), Some(9_419_588_158_802_421_600), None, None]
        );
    }

    #[test]
    fn a_search_that_runs_out_of_steps_does_not_say_that_there_is_no_k() {
        let search = |steps| smallest_k(9, &[0, 1, 4, 7, 8].into(), steps, |_| {});
        assert!(search(1000).unwrap_err().to_string().starts_with("no K up to "));
        assert_eq!(search(u64::MAX), Ok(None));
    }

    #[test]
    fn seats_that_the_game_does_not_have_are_refused() {
        for seats in [&[][..], &[0, 9]] {
            let seats = seats.iter().copied().collect();
            assert_eq!(smallest_k(9, &seats, 1000, |_| {}), Err(SaveError::Seats));
        }
    }
}
