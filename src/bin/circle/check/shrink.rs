//! Makes a failing case smaller for as long as it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::iter;

use anyhow::Result;

use super::budget::Budget;
use super::exercise::Exercise;
use super::program::Program;
use super::trial::Trial;

const MAX_RUNS: usize = 1000;

pub struct Shrunk<C> {
    pub trial: Trial<C>,
    /// Whether every simpler case was tried before the budget ran out.
    pub is_minimal: bool,
}

pub fn shrink<E: Exercise>(
    exercise: &E,
    program: &Program,
    mut trial: Trial<E::Case>,
) -> Result<Shrunk<E::Case>> {
    let mut budget = Budget::new("Shrinking", MAX_RUNS);
    let mut tried = HashSet::new();
    'smaller: loop {
        let right_lines =
            trial.difference.as_ref().map_or(usize::MAX, |difference| difference.line - 1);
        let case = trial.case.clone();
        for simpler in exercise.simpler(&case, right_lines) {
            if budget.is_spent() {
                return Ok(Shrunk { trial, is_minimal: false });
            }
            // A simpler case can be invalid, or too long because it no longer ends.
            let is_new = tried.insert(tried.hasher().hash_one(exercise.input(&simpler)));
            if is_new && exercise.right_output(&simpler).is_ok() {
                let attempt = budget.run(exercise, program, simpler)?;
                if attempt.failure == trial.failure {
                    trial = attempt;
                    continue 'smaller;
                }
            }
        }
        return Ok(Shrunk { trial, is_minimal: true });
    }
}

/// `items` with a stretch cut out: each half, then each quarter, and so on down to single items.
pub fn with_cuts<T: Clone>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let len = items.len();
    let widths =
        iter::successors(Some(len.div_ceil(2)), |&width| (width > 1).then(|| width.div_ceil(2)));
    // Cutting from the end first keeps what the earlier items do.
    let cuts = widths.flat_map(move |width| {
        (0..len).step_by(width.max(1)).rev().map(move |start| (start, width))
    });
    cuts.map(move |(start, width)| [&items[..start], &items[len.min(start + width)..]].concat())
}

/// Numbers from 1 up to below `number`: the smallest few, then ever closer to `number`.
pub fn numbers_below(number: u64) -> impl Iterator<Item = u64> {
    let gaps = iter::successors(Some(number / 2), |gap| Some(gap / 2)).take_while(|&gap| gap > 0);
    (1..number).take(8).chain(gaps.map(move |gap| number - gap))
}
