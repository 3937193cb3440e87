//! Runs a suite's cases on one program, and explains the first failure of each group.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use itertools::Itertools;

use super::suite::{NamedCase, Suite};
use super::trial::{Judge, OnProgress, SPARE_OUTPUT_BYTES, Trial};
use super::verdict::{Failure, FailureKind, ShownCase, Verdict};
use super::{hint, shrink};
use crate::exercises::exercise::{Exercise, FORMAT, Fitted, Hint};
use crate::process::parallel;
use crate::process::program::Runner;

/// This many passed cases are kept, because they can show that a hint is false.
const PASSES_KEPT: usize = 100;
/// Each job may be this many cases ahead of the first case that is not yet judged.
const WINDOW: usize = 64;
/// A failure keeps about this much of the expected output.
const EXPECTED_BYTES: usize = 200;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// This many cases run at once.
    pub jobs: usize,
    pub scope: Scope,
    pub on_progress: OnProgress<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    FirstFailure,
    EveryGroup,
}

pub fn check<E: Exercise>(
    suite: &Suite<E>,
    runner: &dyn Runner,
    settings: Settings<'_>,
) -> Result<Verdict> {
    let Fitted { exercise, io_format, unexplained } = fit(&suite.exercise, runner, settings)?;
    let ignores_exit_status = io_format.as_ref().is_some_and(|format| format.ignores_exit_status);
    let judge = Judge { exercise, runner, ignores_exit_status, on_progress: settings.on_progress };
    let mut session = Session {
        judge: &judge,
        suite,
        settings,
        verdict: Verdict { io_format, ..Verdict::default() },
        passes: Vec::new(),
        has_shown_format: false,
        wrong_format: None,
    };
    if let Some((case, run)) = unexplained {
        let trial = judge.judge(case, Arc::default(), run);
        let failure = |group| session.failure(group, trial.clone(), ShownCase::UnknownIoFormat);
        session.verdict.failures = suite.groups.names().map(failure).collect();
    } else {
        suite.check_limits_of(&judge.exercise)?;
        session.run_groups()?;
        session.judge_format()?;
    }
    Ok(session.verdict)
}

/// Lets the exercise run the program a few times, to learn how it reads and prints.
fn fit<E: Exercise>(
    exercise: &E,
    runner: &dyn Runner,
    settings: Settings<'_>,
) -> Result<Fitted<E>> {
    let mut runs = 0;
    exercise.fit(&mut |input| {
        (settings.on_progress)("Learning how the program reads", runs, None);
        runs += 1;
        let run = runner.run(input, SPARE_OUTPUT_BYTES)?;
        // A first start can be slow, and so can any start while other programs are graded.
        let may_be_slow = runs == 1 || settings.scope == Scope::EveryGroup;
        match run.ending.timeout() {
            Some(_) if may_be_slow => runner.run_again(input, SPARE_OUTPUT_BYTES, &run),
            _ => Ok(run),
        }
    })
}

struct Session<'a, E: Exercise> {
    judge: &'a Judge<'a, E>,
    suite: &'a Suite<E>,
    settings: Settings<'a>,
    verdict: Verdict,
    passes: Vec<Trial<E::Case>>,
    /// The format can be judged once the program has printed the right facts for some case.
    has_shown_format: bool,
    /// This is the first case that had the right facts in the wrong format.
    wrong_format: Option<Confirmed<E>>,
}

/// If this case failed, it has run a second time.
struct Confirmed<E: Exercise> {
    group: &'static str,
    number: u64,
    name: String,
    trial: Trial<E::Case>,
    repeats: bool,
}

impl<E: Exercise> Session<'_, E> {
    fn run_groups(&mut self) -> Result<()> {
        let groups = &self.suite.groups.with_cases;
        let together = if self.settings.scope == Scope::FirstFailure { groups.len() } else { 1 };
        for groups in groups.chunks(together) {
            if let Some(failed) = self.first_failure(groups)? {
                let failure = self.explain(failed)?;
                self.verdict.failures.push(failure);
            }
        }
        Ok(())
    }

    fn first_failure(&mut self, groups: &[(&'static str, u64)]) -> Result<Option<Confirmed<E>>> {
        let (judge, jobs) = (self.judge, self.settings.jobs);
        let total = self.suite.groups.with_cases.iter().map(|&(_, cases)| cases).sum();
        let started = AtomicU64::new(self.verdict.cases_run);
        let run = |named: NamedCase<E>| -> Result<_> {
            (judge.on_progress)("Checking", started.fetch_add(1, Relaxed), Some(total));
            Ok((judge.try_case(named.case.clone(), named.expected(&judge.exercise)?)?, named))
        };
        // The jobs pause at a failure so that it can run again alone, and at a large output to save memory.
        let pauses = |result: &Result<(Trial<E::Case>, _)>| {
            !result.as_ref().is_ok_and(|(trial, _)| trial.is_right() && trial.has_small_output())
        };
        let mut cases = self.suite.cases(&judge.exercise, groups).peekable();
        while cases.peek().is_some() {
            for result in parallel::map_until(cases.by_ref().take(WINDOW * jobs), jobs, run, pauses)
            {
                let (trial, named) = result?;
                self.verdict.cases_run += 1;
                if let Some(failed) = self.record(named, self.verdict.cases_run, trial)? {
                    return Ok(Some(failed));
                }
            }
        }
        Ok(None)
    }

    /// Remembers a trial with the right facts, and returns any other.
    fn record(
        &mut self,
        NamedCase { group, name, .. }: NamedCase<E>,
        number: u64,
        trial: Trial<E::Case>,
    ) -> Result<Option<Confirmed<E>>> {
        let (trial, repeats) = self.confirm(trial)?;
        let confirmed = Confirmed { group, number, name, trial, repeats };
        let trial = &confirmed.trial;
        if !trial.is_right() {
            return Ok(Some(confirmed));
        }
        // A program that rightly prints nothing shows no format.
        self.has_shown_format = self.has_shown_format || self.judge.prints_any_fact(trial);
        if self.passes.len() < PASSES_KEPT && trial.has_small_output() {
            self.passes.push(trial.clone());
        }
        if trial.failure.is_some() {
            self.wrong_format.get_or_insert(confirmed);
        }
        Ok(None)
    }

    /// Runs a failed case again. Returns the trial that counts, and whether its failure came back.
    fn confirm(&mut self, trial: Trial<E::Case>) -> Result<(Trial<E::Case>, bool)> {
        let needs_format =
            self.suite.groups.others.contains(&FORMAT) && self.wrong_format.is_none();
        if trial.failure.is_none() || (trial.is_right() && !needs_format) {
            return Ok((trial, true));
        }
        let again = self.judge.try_again(&trial)?;
        if trial.failure == Some(FailureKind::Timeout) && again.failure != trial.failure {
            self.verdict.forgiven += 1;
            return self.confirm(again);
        }
        let repeats = if trial.is_right() { again.failure.is_some() } else { !again.is_right() };
        Ok((trial, repeats))
    }

    fn judge_format(&mut self) -> Result<()> {
        let first_failure = self.verdict.failures.first().cloned();
        let has_stopped = self.settings.scope == Scope::FirstFailure && first_failure.is_some();
        if has_stopped || !self.suite.groups.others.contains(&FORMAT) {
            return Ok(());
        }
        // Each group stopped at its first failure, but a later case may have the right facts.
        let judge = self.judge;
        let cases = self.suite.cases(&judge.exercise, &self.suite.groups.with_cases);
        for (number, named) in (1..).zip(cases) {
            if self.has_shown_format || first_failure.is_none() || self.has_timed_out() {
                break;
            }
            let trial = judge.try_case(named.case.clone(), named.expected(&judge.exercise)?)?;
            let failed = self.record(named, number, trial)?;
            if failed.is_some_and(|failed| failed.trial.failure == Some(FailureKind::Timeout)) {
                break;
            }
        }
        let failure = match self.wrong_format.take() {
            Some(failed) => Some(self.explain(failed)?),
            None if self.has_shown_format => None,
            None => first_failure.map(|first| Failure {
                shown: ShownCase::NoRightFacts,
                hint: None,
                ..first
            }),
        };
        self.verdict.failures.extend(failure.map(|failure| Failure { group: FORMAT, ..failure }));
        Ok(())
    }

    fn has_timed_out(&self) -> bool {
        self.verdict.failures.iter().any(|failure| failure.kind == FailureKind::Timeout)
    }

    /// Shrinks a failed case, and looks for a hint.
    fn explain(&self, failed: Confirmed<E>) -> Result<Failure> {
        let Confirmed { group, number, name, trial, repeats } = failed;
        // If a program times out in every group, only the first of them is worth the wait.
        let is_slow = trial.failure == Some(FailureKind::Timeout) && self.has_timed_out();
        let (smallest, shown) = match (repeats, is_slow) {
            (false, _) => (trial.clone(), ShownCase::DoesNotRepeat),
            (true, true) => (trial.clone(), ShownCase::SmallestFound),
            (true, false) => shrink::smallest(self.judge, &trial, E::group_named(group))?,
        };
        let is_guess = self.verdict.io_format.as_ref().is_some_and(|format| format.is_guess);
        let hint = if smallest.is_right() {
            let text = "The answers are right. Only the words or the spaces are different.";
            Some(Hint::new(text, &["--loose"]))
        } else if repeats && !is_slow && !is_guess {
            let earlier = self.passes.iter().chain([&trial]).collect_vec();
            hint::find(self.judge, &smallest, E::group_named(group), &earlier)?
        } else {
            None
        };
        Ok(Failure { number, case_name: name, hint, ..self.failure(group, smallest, shown) })
    }

    fn failure(&self, group: &'static str, trial: Trial<E::Case>, shown: ShownCase) -> Failure {
        let (mut room, last) = (EXPECTED_BYTES, trial.right_facts());
        let backwards = (0..=last).rev().filter_map(|index| trial.expected.get(index));
        let mut facts = backwards
            .take_while_inclusive(|fact| {
                room = room.saturating_sub(fact.len() + 1);
                room > 0
            })
            .collect_vec();
        if facts.len() < trial.expected.len().min(last + 1) {
            facts.push("...");
        }
        Failure {
            kind: trial.failure.unwrap_or(FailureKind::WrongOutput),
            group,
            number: 0,
            case_name: "layout".to_owned(),
            shown,
            input: self.judge.exercise.program_input(&trial.case),
            expected_so_far: facts.into_iter().rev().join(E::SEPARATOR),
            run: trial.run,
            difference: trial.difference,
            compared: E::COMPARED,
            hint: None,
        }
    }
}
