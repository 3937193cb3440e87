//! Finds the smallest input that breaks someone else's program. It knows no particular game.
//!
//! Cases (`suite`) run one by one (`trial`, `program`) until one fails. That one is made smaller
//! (`shrink`) and matched against well-known mistakes (`hint`).

mod budget;
mod hint;
mod interrupt;
pub mod program;
pub mod runner;
mod shrink;
pub mod suite;
pub mod trial;

use anyhow::Result;

use self::runner::Runner;
use self::suite::Suite;
use self::trial::Trial;
use crate::exercises::exercise::{Exercise, Layout};

/// How many passed cases are kept to rule out hints.
const PASSES_KEPT: usize = 100;

pub struct Checker<'a, E, L> {
    pub exercise: &'a E,
    pub layout: &'a L,
    pub runner: &'a dyn Runner,
    /// Gets the name of the stage, the runs done in it, and their total if that is known.
    pub on_progress: &'a dyn Fn(&'static str, u64, Option<u64>),
}

pub struct Finding<C> {
    pub case_name: String,
    /// The smallest failure found.
    pub trial: Trial<C>,
    /// Whether every simpler case was tried before the budget ran out.
    pub is_minimal: bool,
    pub hint: Option<String>,
}

impl<E: Exercise, L: Layout<E::Case>> Checker<'_, E, L> {
    /// The number of cases run, and the failure that ended them.
    pub fn check(&self, suite: &Suite<E>) -> Result<(u64, Option<Finding<E::Case>>)> {
        let mut passes = Vec::new();
        for (done, (case_name, case)) in (0..).zip(suite.cases()) {
            (self.on_progress)("Checking", done, Some(suite.len()));
            let first = self.try_case(case)?;
            if first.failure.is_some() {
                let (trial, is_minimal) = self.shrink(first.clone())?;
                let hint = self.hint(&trial, passes.iter().chain([&first]))?;
                return Ok((done + 1, Some(Finding { case_name, trial, is_minimal, hint })));
            }
            if passes.len() < PASSES_KEPT {
                passes.push(first);
            }
        }
        Ok((suite.len(), None))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercises::survivor::Survivor;

    #[test]
    fn a_closure_that_miscounts_is_shrunk_and_hinted() {
        let miscounting = |input: &str| {
            let numbers: Vec<usize> = input.lines().flat_map(str::parse).collect();
            let (mut circle, mut place) = (Vec::from_iter(0..numbers[0]), 0);
            let mut output = String::new();
            while circle.len() > 1 {
                place = (place + numbers[1]) % circle.len();
                output += &format!("Player {} is removed.\n", circle.remove(place));
            }
            output + &format!("Player {} has survived!\n", circle[0])
        };
        let exercise = &Survivor { structure: None };
        let checker = Checker {
            exercise,
            layout: exercise,
            runner: &miscounting,
            on_progress: &|_, _, _| {},
        };
        let finding = checker.check(&Suite::Generated { exercise, seed: 0, cases: 9 }).unwrap().1;
        let Finding { trial, hint, .. } = finding.unwrap();
        assert_eq!(exercise.input(&trial.case), "L\n2\n1\nV\nC\nQ\n");
        assert!(hint.unwrap().contains("counts K+1"));
    }
}
