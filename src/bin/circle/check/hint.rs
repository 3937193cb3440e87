//! Names the well-known mistake behind a wrong output, if the evidence leaves no doubt.
//!
//! One small case proves little: "ace high" and "lowest card wins" give the same output for an ace
//! against a 2. So a *theory*, a few mistakes made together, must explain every complete output of
//! the program: the passes, the failure, and probes on which the theory predicts a wrong answer.

use anyhow::Result;

use super::budget::Budget;
use super::exercise::{Exercise, FULL_SIZE};
use super::program::Program;
use super::suite;
use super::trial::{Failure, Trial};

const MAX_MISTAKES: u32 = 3;
const MAX_PROBES: usize = 12;

pub fn find<E: Exercise>(
    exercise: &E,
    program: &Program,
    failure: &Trial<E::Case>,
    earlier: &[Trial<E::Case>],
) -> Result<Option<String>> {
    if failure.failure != Some(Failure::WrongOutput) {
        return Ok(None);
    }
    let mut budget = Budget::new("Looking for a hint", MAX_PROBES);
    let mut theories = Theories::all(exercise);
    for trial in [failure].into_iter().chain(earlier) {
        theories.keep_those_that_explain(trial);
        if budget.is_out_of_time() {
            return Ok(None);
        }
    }

    let mut is_confirmed = false;
    let failing_input = exercise.input(&failure.case);
    for (_, case) in suite::generate(exercise, 0).take(exercise.edge_cases().len() + FULL_SIZE) {
        if budget.is_spent() {
            break;
        }
        let right = exercise.right_output(&case)?;
        let predicts_failure =
            theories.simplest().any(|theory| !theories.gives(theory, &case, &right));
        if predicts_failure && exercise.input(&case) != failing_input {
            let probe = budget.run(exercise, program, case)?;
            if probe.is_complete() {
                theories.keep_those_that_explain(&probe);
                is_confirmed = true;
            }
        }
    }

    let mut hints = theories.simplest().map(|theory| theories.hint(theory, failure));
    let first = hints.next().filter(|first| is_confirmed && !first.is_empty());
    Ok(first.filter(|first| hints.all(|other| other == *first)))
}

struct Theories<'a, E: Exercise> {
    exercise: &'a E,
    standing: Vec<Vec<E::Mistake>>,
}

impl<'a, E: Exercise> Theories<'a, E> {
    fn all(exercise: &'a E) -> Self {
        let subsets =
            (1_u32..1 << E::MISTAKES.len()).filter(|bits| bits.count_ones() <= MAX_MISTAKES);
        let theory = |bits: u32| {
            let chosen = E::MISTAKES.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
            chosen.map(|(_, &mistake)| mistake).collect()
        };
        Self { exercise, standing: subsets.map(theory).collect() }
    }

    fn keep_those_that_explain(&mut self, trial: &Trial<E::Case>) {
        let mut standing = std::mem::take(&mut self.standing);
        standing.retain(|theory| self.gives(theory, &trial.case, &trial.run.stdout));
        self.standing = standing;
    }

    /// The standing theories with the fewest mistakes.
    fn simplest(&self) -> impl Iterator<Item = &Vec<E::Mistake>> {
        let fewest = self.standing.iter().map(Vec::len).min();
        self.standing.iter().filter(move |theory| Some(theory.len()) == fewest)
    }

    fn gives(&self, theory: &[E::Mistake], case: &E::Case, output: &str) -> bool {
        let predicted = self.exercise.mistaken_output(case, theory, 2 * output.len() + 1024);
        predicted.is_some_and(|predicted| E::compared(&predicted).eq(E::compared(output)))
    }

    /// The hints for those mistakes of `theory` that show in `failure`.
    fn hint(&self, theory: &[E::Mistake], failure: &Trial<E::Case>) -> String {
        let shows = |mistake: &&E::Mistake| {
            let others: Vec<_> = theory.iter().copied().filter(|other| other != *mistake).collect();
            !self.gives(&others, &failure.case, &failure.run.stdout)
        };
        let hints: Vec<_> =
            theory.iter().filter(shows).map(|&mistake| self.exercise.hint(mistake)).collect();
        hints.join(" ")
    }
}
