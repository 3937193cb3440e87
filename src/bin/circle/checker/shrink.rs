//! Makes a failing case smaller for as long as it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;

use anyhow::Result;

use super::Checker;
use super::budget::Budget;
use super::trial::Trial;
use crate::exercises::exercise::{Exercise, Layout};

const MAX_RUNS: usize = 1000;

impl<E: Exercise, L: Layout<E::Case>> Checker<'_, E, L> {
    /// The smallest failure found, and whether every simpler case was tried.
    pub(super) fn shrink(&self, mut trial: Trial<E::Case>) -> Result<(Trial<E::Case>, bool)> {
        (self.on_progress)("Shrinking", 0, None);
        let mut budget = Budget::new(MAX_RUNS);
        let mut tried = HashSet::new();
        'smaller: loop {
            let right_lines =
                trial.difference.as_ref().map_or(usize::MAX, |difference| difference.line - 1);
            let case = trial.case.clone();
            for simpler in self.exercise.simpler(&case, right_lines) {
                if budget.is_spent() {
                    return Ok((trial, false));
                }
                // A simpler case can be invalid, or too long because it no longer ends.
                let is_new = tried.insert(tried.hasher().hash_one(self.layout.input(&simpler)));
                if is_new && self.exercise.right_output(&simpler).is_ok() {
                    budget.charge();
                    let attempt = self.try_case(simpler)?;
                    if attempt.failure == trial.failure {
                        trial = attempt;
                        continue 'smaller;
                    }
                }
            }
            return Ok((trial, true));
        }
    }
}
