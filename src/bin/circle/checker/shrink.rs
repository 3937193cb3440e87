//! Makes a failing case smaller for as long as it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::trial::{Judge, Trial};
use super::verdict::ShownCase;
use crate::exercises::exercise::{Exercise, Membership};
use crate::process::run::Run;

const MAX_RUNS: u128 = 400;

/// Finds the smallest case in `group` that fails as `trial` does. Each case runs once, perhaps after others.
pub fn smallest<E: Exercise>(
    judge: &Judge<'_, E>,
    mut trial: Trial<E::Case>,
    group: Option<E::Group>,
) -> Result<(Trial<E::Case>, ShownCase)> {
    let exercise = &judge.exercise;
    // With very many players, a generated case may not keep to its group. Then any case will do.
    let group =
        group.filter(|&group| exercise.membership(group, &trial.case) == Membership::Inside);
    let wrong_fact = |trial: &Trial<E::Case>| trial.expected.kind(trial.right_facts());
    let (mut budget, mut tried) = (Budget::new(MAX_RUNS), HashSet::new());
    'smaller: loop {
        let case = trial.case.clone();
        for simpler in exercise.simpler(&case, trial.right_facts()) {
            if budget.is_spent() {
                return Ok((trial, ShownCase::SmallestFound));
            }
            let membership =
                group.map_or(Membership::Inside, |group| exercise.membership(group, &simpler));
            let fingerprint = tried.hasher().hash_one(exercise.program_input(&simpler));
            if membership == Membership::Outside || !tried.insert(fingerprint) {
                continue;
            }
            // A simpler case can be invalid, or too long because its game no longer ends.
            let Ok(expected) = exercise.expected(&simpler) else { continue };
            (judge.settings.on_progress)("Shrinking", tried.len() as u64, None);
            let attempt = judge.try_case(simpler, expected)?;
            budget.charge(&attempt.run);
            let is_same_fault = membership == Membership::Inside
                || (attempt.finished() && wrong_fact(&attempt) == wrong_fact(&trial));
            if attempt.fails_like(&trial) && is_same_fault {
                trial = attempt;
                continue 'smaller;
            }
        }
        return Ok((trial, ShownCase::Smallest));
    }
}

/// This limits the runs after a failure. It counts runs, so a busy machine gives the same report.
pub struct Budget {
    runs_left: u128,
    started: Instant,
}

impl Budget {
    /// A run that takes all its time, memory or disk costs this many others.
    const COSTLY_RUN: u128 = 100;
    const RUN_CUT_EARLY: u128 = 40;
    /// A program may be slow and never time out, so no run starts after this long.
    const MAX_TIME: Duration = Duration::from_secs(30);

    pub fn new(runs: u128) -> Self {
        Self { runs_left: runs, started: Instant::now() }
    }

    pub fn is_spent(&self) -> bool {
        self.runs_left == 0 || self.started.elapsed() >= Self::MAX_TIME
    }

    pub fn charge(&mut self, run: &Run) {
        let runs = match run.ending.was_stopped() {
            true if run.was_cut_early || !run.ending.is_costly() => Self::RUN_CUT_EARLY,
            true => Self::COSTLY_RUN,
            false => 1,
        };
        self.runs_left = self.runs_left.saturating_sub(runs);
    }
}
