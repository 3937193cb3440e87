//! Makes a failing case smaller for as long as it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;

use anyhow::Result;

use super::Checker;
use super::budget::Budget;
use super::trial::Trial;
use super::verdict::Standing;
use crate::exercises::exercise::Membership;
use crate::exercises::layout::Layout;

const MAX_RUNS: u128 = 400;

impl<E: Layout> Checker<'_, E> {
    /// The smallest case in `group` that fails twice as `original` did.
    pub(super) fn shrink(
        &self,
        original: &Trial<E::Case>,
        group: Option<E::Group>,
    ) -> Result<(Trial<E::Case>, Standing)> {
        let (smallest, standing) = self.descend(original.clone(), group)?;
        let again = || self.try_case(smallest.case.clone(), smallest.facts.clone());
        if smallest.case == original.case || again()?.failure == original.failure {
            return Ok((smallest, standing));
        }
        Ok((original.clone(), Standing::SmallestFound))
    }

    fn descend(
        &self,
        mut trial: Trial<E::Case>,
        group: Option<E::Group>,
    ) -> Result<(Trial<E::Case>, Standing)> {
        let membership = |group, case: &E::Case| self.exercise.membership(group, case);
        // At a large table, a group's case may have had to stray outside it.
        let group = group.filter(|&group| membership(group, &trial.case) == Membership::Inside);
        let wrong_kind = |trial: &Trial<E::Case>| trial.facts.kind(trial.right_facts());
        let (mut budget, mut tried) = (Budget::new(MAX_RUNS), HashSet::new());
        'smaller: loop {
            let case = trial.case.clone();
            for simpler in self.exercise.simpler(&case, trial.right_facts()) {
                if budget.is_spent() {
                    return Ok((trial, Standing::SmallestFound));
                }
                let membership = group.map_or(Membership::Inside, |it| membership(it, &simpler));
                let fingerprint = tried.hasher().hash_one(self.exercise.feed(&simpler));
                if membership == Membership::Outside || !tried.insert(fingerprint) {
                    continue;
                }
                // A simpler case can be invalid, or too long because it no longer ends.
                let Ok(facts) = self.exercise.facts(&simpler) else { continue };
                (self.setting.on_progress)("Shrinking", tried.len() as u64, None);
                let attempt = self.try_case(simpler, facts.into())?;
                budget.charge(&attempt.run);
                let is_same_fault = membership == Membership::Inside
                    || (attempt.is_complete() && wrong_kind(&attempt) == wrong_kind(&trial));
                if attempt.failure == trial.failure && is_same_fault {
                    trial = attempt;
                    continue 'smaller;
                }
            }
            return Ok((trial, Standing::Smallest));
        }
    }
}
