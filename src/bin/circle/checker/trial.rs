//! Runs the program on one case, and judges that run.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::compare::{Difference, first_difference};
use super::verdict::{Failure, FailureKind};
use crate::exercises::exercise::{Blame, Exercise, Fitted, Interface, IoFormat};
use crate::exercises::facts::{Facts, FoundFact};
use crate::process::run::Run;
use crate::process::runner::{Isolation, Runner, SPARE_OUTPUT_BYTES, Terms};

/// A failure keeps about this much of the expected output.
const EXPECTED_BYTES: usize = 200;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// This many cases run at once.
    pub jobs: usize,
    /// If this is set, every failure is explained, and other programs may be running too.
    pub is_grading: bool,
    pub interface: Interface,
    /// If this is set, any exit status but 0 is a failure, even after a right answer.
    pub strict_exit: bool,
    /// If this is set, the report will send the reader to another failure first, so none is explained.
    pub is_brief: bool,
    /// This is the first use of something that the group `collections` forbids.
    pub forbidden: Option<&'a Failure>,
    /// This number comes from the work's own text, and chooses half of the random cases.
    pub salt: u64,
    /// This gets the name of a stage, the runs done in it, and their total if that is known.
    pub on_progress: &'a (dyn Fn(&'static str, u64, Option<u64>) + Sync),
}

impl Settings<'_> {
    pub const USUAL: Self = Self {
        jobs: 1,
        is_grading: false,
        interface: Interface::Program,
        strict_exit: false,
        is_brief: false,
        forbidden: None,
        salt: 0,
        on_progress: &|_, _, _| {},
    };
}

pub struct Judge<'a, E: Exercise> {
    /// The exercise is already fitted to the way in which the program reads and prints.
    pub exercise: E,
    pub fitted: Option<Fitted<E::Case>>,
    pub runner: &'a dyn Runner,
    pub settings: Settings<'a>,
}

#[derive(Clone)]
pub struct Trial<C> {
    pub case: C,
    pub expected: Arc<Facts>,
    pub run: Run,
    pub difference: Option<Difference>,
    /// This is `None` for a pass.
    pub failure: Option<FailureKind>,
}

impl<'a, E: Exercise> Judge<'a, E> {
    /// Lets the exercise run the program a few times, to learn how it reads and prints.
    pub fn new(mut exercise: E, runner: &'a dyn Runner, settings: Settings<'a>) -> Result<Self> {
        let mut runs = 0;
        let mut fitted = exercise.fit(settings.interface, &mut |input| {
            (settings.on_progress)("Learning how the program reads", runs, None);
            runs += 1;
            match settings.interface {
                Interface::Class => runner.run(input, Terms::SHARED),
                _ => runner.probe(input),
            }
        })?;
        // A right program may wait for ever if it is sent N and K in another way than its own.
        let is_read = fitted.as_ref().is_some_and(|fitted| !fitted.io_format.is_guess);
        if is_read && !matches!(settings.interface, Interface::Function(_, Blame::Always)) {
            runner.excuse_time_outs()?;
        }
        if let Some(fitted) = fitted.as_mut().filter(|_| settings.strict_exit) {
            fitted.io_format.bad_exit = None;
        }
        Ok(Self { exercise, fitted, runner, settings })
    }

    pub fn io_format(&self) -> Option<&IoFormat> {
        self.fitted.as_ref().map(|fitted| &fitted.io_format)
    }

    pub fn try_case(&self, case: E::Case, expected: Facts) -> Result<Trial<E::Case>> {
        self.try_isolated(case, expected.into(), Isolation::Shared)
    }

    pub fn try_again(&self, trial: &Trial<E::Case>) -> Result<Trial<E::Case>> {
        self.try_isolated(trial.case.clone(), trial.expected.clone(), Isolation::OwnProcess)
    }

    pub fn try_isolated(
        &self,
        case: E::Case,
        expected: Arc<Facts>,
        isolation: Isolation,
    ) -> Result<Trial<E::Case>> {
        let max_output = 2 * expected.text().len() + SPARE_OUTPUT_BYTES;
        let terms = Terms { max_output, isolation, ..Terms::PROBE };
        let run = self.runner.run(&self.exercise.program_input(&case), terms)?;
        Ok(self.judge(case, expected, run))
    }

    pub fn judge(&self, case: E::Case, expected: Arc<Facts>, run: Run) -> Trial<E::Case> {
        let (in_output, difference) = self.compare(&case, &expected, &run).unzip();
        let ignores_status = self.io_format().is_some_and(|format| format.bad_exit.is_some());
        let failure = match run.ending {
            ending if ending.is_success() => in_output,
            ending if ending.exited_normally() && ignores_status => in_output,
            ending => Some(FailureKind::of(ending)),
        };
        // The wording of a program that did not finish is not worth a report.
        let difference =
            difference.filter(|_| in_output != Some(FailureKind::Format) || in_output == failure);
        Trial { case, expected, run, difference, failure }
    }

    pub fn prints_any_fact(&self, trial: &Trial<E::Case>) -> bool {
        !self.exercise.find_facts(&trial.case, &trial.run, trial.expected.len()).is_empty()
    }

    fn compare(
        &self,
        case: &E::Case,
        expected: &Facts,
        run: &Run,
    ) -> Option<(FailureKind, Difference)> {
        let find_facts = || self.exercise.find_facts(case, run, expected.len());
        let Some(exact) = self.exercise.find_exact_text(case, run) else {
            return Some((FailureKind::WrongOutput, first_difference(expected, &find_facts())?));
        };
        let in_text = first_difference(expected, &exact);
        // An optional fact that is not in the exact text may be there in other words, and be wrong.
        if in_text.is_none() && !expected.has_optional() {
            return None;
        }
        let found = find_facts();
        if let Some(in_facts) = first_difference(expected, &found) {
            // If both differ at the same place, the whole line shows more than the fact in it.
            let whole_line = in_text.filter(|text| {
                text.line == in_facts.line
                    && text.actual.as_ref().is_some_and(|it| !FoundFact::is_stray_print(it))
            });
            return Some((FailureKind::WrongOutput, whole_line.unwrap_or(in_facts)));
        }
        let in_text = in_text?;
        let before =
            found.iter().take_while(|fact| in_text.start.is_none_or(|start| fact.start < start));
        let reworded = before.enumerate().find(|(_, fact)| !fact.is_exact());
        let difference = reworded.map_or(in_text.clone(), |(line, found)| Difference {
            line: line + 1,
            right_facts: (line..expected.len())
                .find(|&index| expected.get(index) == Some(&found.fact))
                .unwrap_or(line),
            expected: Some(found.fact.to_string()),
            actual: Some(found.printed.to_string()),
            start: Some(found.start),
            call: found.call,
        });
        Some((FailureKind::Format, difference))
    }
}

impl<C> Trial<C> {
    pub fn finished(&self) -> bool {
        !self.failure.is_some_and(FailureKind::is_unfinished)
    }

    /// Tells whether the program finished with the right facts, in any format.
    pub fn is_right(&self) -> bool {
        matches!(self.failure, None | Some(FailureKind::Format))
    }

    /// An endless loop may fill the memory or the output before its time is over, or it may not.
    pub fn fails_like(&self, other: &Self) -> bool {
        self.failure == other.failure
            || (self.run.ending.was_stopped() && other.run.ending.was_stopped())
    }

    /// Counts the facts that come before the first difference.
    pub fn right_facts(&self) -> usize {
        self.difference.as_ref().map_or(self.expected.len(), |difference| difference.right_facts)
    }

    /// Returns the last part of the expected output, up to and including the difference.
    pub fn expected_so_far(&self, separator: &str) -> String {
        let (mut room, mut facts) = (EXPECTED_BYTES, Vec::new());
        for fact in (0..=self.right_facts()).rev().filter_map(|index| self.expected.get(index)) {
            if room == 0 {
                facts.push("...");
                break;
            }
            facts.push(fact);
            room = room.saturating_sub(fact.len() + 1);
        }
        facts.into_iter().rev().join(separator)
    }

    /// Only trials with a small output are kept in numbers, and read many times.
    pub fn has_small_output(&self) -> bool {
        self.run.stdout.len().max(self.expected.text().len()) <= 1 << 16
    }
}
