//! Looks for what a group's own cases cannot show: a broken rule of the assignment, a fault that needs two
//! objects, or something that the code did in another group's case.

use anyhow::Result;

use super::trial::Judge;
use super::verdict::Failure;
use crate::exercises::exercise::{COLLECTIONS, Exercise, Interface, Probe};
use crate::exercises::finding::Ruling;
use crate::process::call::Call;
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::{Terms, unless_problem};

pub struct Inspector<'a, E: Exercise> {
    judge: &'a Judge<'a, E>,
    /// Each group whose rule has been judged is here, with its breach.
    rulings: Vec<(&'static str, Option<Failure>)>,
    /// These sentences say which rules could not be checked.
    pub notes: Vec<String>,
    /// This is the first thing that a run did, and that fails a group of its own.
    pub side_effect: Option<(&'static str, Failure)>,
}

impl<'a, E: Exercise> Inspector<'a, E> {
    pub fn new(judge: &'a Judge<'a, E>) -> Self {
        Self { judge, rulings: Vec::new(), notes: Vec::new(), side_effect: None }
    }

    pub fn notice(&mut self, calls: impl FnOnce() -> Vec<Call>, run: &Run) {
        let is_class = self.judge.settings.interface == Interface::Class;
        if is_class && self.side_effect.is_none() && !run.stdout.is_empty() {
            let found = self.judge.exercise.side_effect(&calls(), run);
            self.side_effect = found.map(|(group, finding)| (group, finding.into()));
        }
    }

    pub fn inspect(&mut self, group: &'static str) -> Result<Option<Failure>> {
        let exercise = &self.judge.exercise;
        if self.probing(Terms::SHARED, |probe| exercise.inspect(group, probe))?.is_none() {
            return Ok(None);
        }
        // A failure counts only if it comes back, with no earlier run in its process.
        Ok(self.probing(Terms::PROBE, |probe| exercise.inspect(group, probe))?.map(Failure::from))
    }

    /// Judges the rule of `group` once, and returns its breach.
    pub fn rule(&mut self, group: &'static str) -> Result<Option<Failure>> {
        if let Some((_, breach)) = self.rulings.iter().find(|(known, _)| *known == group) {
            return Ok(breach.clone());
        }
        let exercise = &self.judge.exercise;
        let ruling =
            unless_problem(self.probing(Terms::SHARED, |probe| exercise.rule(group, probe)))?;
        let in_source = self.judge.settings.forbidden.filter(|_| group == COLLECTIONS).cloned();
        let breach = match (ruling.flatten(), in_source) {
            (Some((_, Ruling::Broken(finding))), Some(failure)) => {
                Some(Failure { story: finding.story, ..failure })
            }
            (_, Some(failure)) => Some(failure),
            (Some((_, Ruling::Broken(finding))), None) => Some(Failure::from(*finding)),
            (Some((owner, Ruling::Unchecked(cause))), None) => {
                self.notes
                    .push(format!("The structure of {owner} was not checked, because {cause}."));
                None
            }
            (Some((_, Ruling::Kept)) | None, None) => None,
        };
        self.rulings.push((group, breach.clone()));
        Ok(breach)
    }

    fn probing<T>(&mut self, terms: Terms, look: impl FnOnce(Probe<'_>) -> Result<T>) -> Result<T> {
        look(&mut |input: &ProgramInput| {
            // Earlier runs in the process would disturb a count of its memory.
            let terms = if input.calls.contains(&Call::CountBlocks) { Terms::PROBE } else { terms };
            let run = self.judge.runner.run(input, terms)?;
            self.notice(|| input.calls.clone(), &run);
            Ok(run)
        })
    }
}
