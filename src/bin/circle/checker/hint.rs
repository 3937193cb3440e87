//! Names the well-known mistake behind a wrong output, if the evidence leaves no doubt.
//!
//! One small case proves little: "ace high" and "lowest card wins" give the same output for an ace
//! against a 2. So a *theory*, a few mistakes made together, must explain every complete output of
//! the program: the passes, the failure, and probes on which the theory predicts a wrong answer.

use anyhow::Result;
use itertools::Itertools;

use super::Checker;
use super::budget::Budget;
use super::trial::{Failure, Trial};
use crate::exercises::exercise::{Exercise, FULL_SIZE, Layout, generate};

const MAX_MISTAKES: usize = 3;
const MAX_PROBES: usize = 12;

impl<E: Exercise, L: Layout<E::Case>> Checker<'_, E, L> {
    pub(super) fn hint<'t>(
        &self,
        failure: &'t Trial<E::Case>,
        earlier: impl Iterator<Item = &'t Trial<E::Case>>,
    ) -> Result<Option<String>> {
        if failure.failure != Some(Failure::WrongOutput) {
            return Ok(None);
        }
        (self.on_progress)("Looking for a hint", 0, None);
        let mut budget = Budget::new(MAX_PROBES);
        let of_size = |size| E::MISTAKES.iter().copied().combinations(size);
        let mut theories = (1..=MAX_MISTAKES).flat_map(of_size).collect_vec();
        for trial in [failure].into_iter().chain(earlier) {
            theories.retain(|theory| self.gives(theory, &trial.case, &trial.run.stdout));
            if budget.is_out_of_time() {
                return Ok(None);
            }
        }

        let mut is_confirmed = false;
        let failing_input = self.layout.input(&failure.case);
        let probes = self.exercise.edge_cases().len() + FULL_SIZE;
        for (_, case) in generate(self.exercise, 0).take(probes) {
            if budget.is_spent() {
                break;
            }
            let right = self.exercise.right_output(&case)?;
            let predicts_failure = simplest(&theories).any(|it| !self.gives(it, &case, &right));
            if predicts_failure && self.layout.input(&case) != failing_input {
                budget.charge();
                let probe = self.try_case(case)?;
                if probe.is_complete() {
                    theories.retain(|theory| self.gives(theory, &probe.case, &probe.run.stdout));
                    is_confirmed = true;
                }
            }
        }

        let agreed = simplest(&theories).map(|it| self.advice(it, failure)).all_equal_value().ok();
        Ok(agreed.filter(|hint| is_confirmed && !hint.is_empty()))
    }

    fn gives(&self, theory: &[E::Mistake], case: &E::Case, output: &str) -> bool {
        let predicted = self.exercise.mistaken_output(case, theory, 2 * output.len() + 1024);
        predicted.is_some_and(|predicted| self.layout.read(&predicted).eq(self.layout.read(output)))
    }

    /// The hints for those mistakes of `theory` that show in `failure`.
    fn advice(&self, theory: &[E::Mistake], failure: &Trial<E::Case>) -> String {
        let shows = |mistake: &&E::Mistake| {
            let others = theory.iter().copied().filter(|other| other != *mistake).collect_vec();
            !self.gives(&others, &failure.case, &failure.run.stdout)
        };
        theory.iter().filter(shows).map(|&mistake| self.exercise.hint(mistake)).join(" ")
    }
}

/// The theories with the fewest mistakes, which come first.
fn simplest<M>(theories: &[Vec<M>]) -> impl Iterator<Item = &Vec<M>> {
    theories.iter().take_while(|theory| theory.len() == theories[0].len())
}
