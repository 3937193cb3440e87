//! The reverse question: which K leaves just these players?
//!
//! No formula is known, so K = 1, 2, 3, ... are tried. Nearly all fail at once, so each is left at its
//! first wrong removal. Only K's remainders by 1 to N matter, so past their least common multiple the
//! games repeat, and a K that has not been found by then does not exist.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use circle::survivor::{Jumps, Method, Plan, Question, Rules};

pub const MAX_STEPS: u64 = 10_000_000_000;

/// `on_progress` gets the steps taken so far.
pub fn smallest_k(
    n: u64,
    saved: &BTreeSet<u64>,
    max_steps: u64,
    on_progress: impl Fn(u64),
) -> Result<Option<u64>> {
    let kept = saved.len() as u64;
    // A saved player is due to be removed within about N / M rounds. If that is soon, following the
    // first rounds is the quickest way to a wrong one. Otherwise it is to jump back from the end.
    let first_rounds = if n / kept <= n.isqrt() { (4 * n / kept).min(n - kept) } else { 0 };
    let mut steps = 0;
    for k in 1..=period(n).unwrap_or(u64::MAX) {
        if steps > max_steps {
            bail!(
                "no K up to {} saves just these players, and there the search reached its limit of {max_steps:e} steps",
                k - 1
            );
        }
        on_progress(steps);
        let rules = Rules::new(n, k)?;
        let jumps = Jumps::new(rules);
        let is_saved = |seat: Option<u64>| seat.is_some_and(|seat| saved.contains(&seat));
        let mut rounds = (1..=first_rounds).inspect(|round| steps += round + 1);
        if rounds.any(|round| is_saved(jumps.seat_in_round(round))) {
            continue;
        }
        let jump = Plan::new(rules, Question::Round(n - kept + 1), Method::Jump)?.steps() as u64;
        if (0..kept).inspect(|_| steps += jump).all(|place| is_saved(jumps.seat_left(kept, place)))
        {
            return Ok(Some(k));
        }
    }
    Ok(None)
}

/// The least common multiple of 1 to `n`, if it fits.
fn period(n: u64) -> Option<u64> {
    let next_multiple = |lcm: u64, size| {
        (1..=size).filter_map(|times| lcm.checked_mul(times)).find(|it| it % size == 0)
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
        assert_eq!(search(MAX_STEPS).unwrap(), None);
    }
}
