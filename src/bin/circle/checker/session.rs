//! Runs a suite's cases on one program, and explains the first failure of each group.

use std::slice;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use itertools::Itertools;

use super::suite::{GIVEN, NamedCase, Suite};
use super::trial::{Judge, OnProgress, SPARE_OUTPUT_BYTES, Trial};
use super::verdict::{Failure, FailureKind, ShownCase, Untested, Verdict};
use super::{hint, shrink};
use crate::exercises::exercise::{Exercise, FORMAT, Fitted, Hint, Interface, Presence};
use crate::process::parallel;
use crate::process::run::Run;
use crate::process::runner::{Isolation, OutOfTime, Problem, Runner};

/// This many passed cases are kept, because they can show that a hint is false.
const PASSES_KEPT: usize = 100;
/// Each job may be this many cases ahead of the first case that is not yet judged.
const WINDOW: usize = 64;
/// If only one group shows the format and it was not asked for, this many of its cases are tried.
const FORMAT_CASES: u64 = 12;
/// A failure keeps about this much of the expected output.
const EXPECTED_BYTES: usize = 200;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// This many cases run at once.
    pub jobs: usize,
    pub scope: Scope,
    pub interface: Interface,
    /// If this is set, any exit status but 0 is a failure, even after a right answer.
    pub strict_exit: bool,
    pub on_progress: OnProgress<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    FirstFailure,
    /// Every group runs, but only the first failure is shrunk and gets a hint.
    EveryGroup,
    /// Every group runs and every failure is explained, while other programs may be running too.
    Grading,
}

pub fn check<E: Exercise>(
    suite: &Suite<E>,
    runner: &dyn Runner,
    settings: Settings<'_>,
) -> Result<Verdict> {
    let Fitted { exercise, mut io_format, unexplained } = fit(&suite.exercise, runner, settings)?;
    io_format.iter_mut().filter(|_| settings.strict_exit).for_each(|format| format.bad_exit = None);
    let ignores_exit_status = io_format.as_ref().is_some_and(|format| format.bad_exit.is_some());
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
        let trial = judge.judge(case.clone(), judge.exercise.expected(&case)?.into(), run);
        let failure = |group| session.failure(group, trial.clone(), ShownCase::UnknownIoFormat);
        session.verdict.failures = suite.groups.names().map(failure).collect();
        session.verdict.untested = session.doubt(&trial)?;
    } else {
        suite.check_limits_of(&judge.exercise)?;
        session.run_groups()?;
    }
    Ok(session.verdict)
}

/// Lets the exercise run the program a few times, to learn how it reads and prints.
pub fn fit<E: Exercise>(
    exercise: &E,
    runner: &dyn Runner,
    settings: Settings<'_>,
) -> Result<Fitted<E>> {
    let mut runs = 0;
    exercise.fit(settings.interface, &mut |input| {
        (settings.on_progress)("Learning how the program reads", runs, None);
        runs += 1;
        let run = runner.run(input, SPARE_OUTPUT_BYTES, Isolation::OwnProcess)?;
        // A first start can be slow, and so can any start while other programs are graded.
        let may_be_slow = runs == 1 || settings.scope == Scope::Grading;
        match run.ending.timeout() {
            Some(_) if may_be_slow => runner.run(input, SPARE_OUTPUT_BYTES, Isolation::Alone),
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
        for group in &self.suite.groups.with_cases {
            if let Err(error) = self.run_group(group) {
                self.verdict.record_error(group.0, error)?;
            }
            if self.settings.scope == Scope::FirstFailure && !self.verdict.passed() {
                return Ok(());
            }
        }
        if self.suite.groups.others.contains(&FORMAT) {
            self.judge_format().or_else(|error| self.verdict.record_error(FORMAT, error))?;
        }
        // A pass proves nothing if the format was only a guess.
        if let Some(trial) = self.passes.last().filter(|_| self.is_guess() && self.verdict.passed())
        {
            self.verdict.untested = self.doubt(trial)?;
        }
        Ok(())
    }

    fn run_group(&mut self, group: &(&'static str, u64)) -> Result<()> {
        let Some(failed) = self.first_failure(slice::from_ref(group))? else { return Ok(()) };
        if self.verdict.failures.is_empty() {
            self.verdict.untested = self.doubt(&failed.trial)?;
        }
        let failure = self.explain(failed)?;
        self.verdict.failures.push(failure);
        Ok(())
    }

    /// Tells why `trial` is no evidence of a mistake, if it is none.
    fn doubt(&self, trial: &Trial<E::Case>) -> Result<Option<Untested>> {
        let exercise = &self.judge.exercise;
        if self.settings.interface == Interface::Program && self.prints_the_same(trial)? {
            return Ok(Some(Untested::SameOutput(trial.run.clone())));
        }
        Ok(self.is_guess().then(|| Untested::UnknownIoFormat {
            input: exercise.program_input(&trial.case),
            run: trial.run.clone(),
            right_answer: trial.expected.printed().join(E::SEPARATOR),
        }))
    }

    /// Tells whether the program does just what it did in `trial`, on cases from every group.
    fn prints_the_same(&self, Trial { run: first, .. }: &Trial<E::Case>) -> Result<bool> {
        let exercise = &self.judge.exercise;
        let groups =
            E::GROUPS.iter().filter(|&&(_, group)| exercise.presence(group) == Presence::Usual);
        let mut runs = self.passes.iter().map(|pass| Ok(pass.run.clone())).chain(
            groups.flat_map(|&(_, group)| exercise.cases(group, 0, 8).step_by(7)).map(
                |(_, case)| {
                    self.judge.runner.run(
                        &exercise.program_input(&case),
                        SPARE_OUTPUT_BYTES,
                        Isolation::OwnProcess,
                    )
                },
            ),
        );
        let is_same = |run: Run| {
            (run.ending, &run.stdout, &run.stderr_end)
                == (first.ending, &first.stdout, &first.stderr_end)
        };
        Ok(!first.ending.was_stopped()
            && runs.by_ref().process_results(|mut runs| runs.all(is_same))?)
    }

    fn is_guess(&self) -> bool {
        self.verdict.io_format.as_ref().is_some_and(|format| format.is_guess)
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
        self.verdict.slowest = self.verdict.slowest.max(trial.run.elapsed);
        // A program that rightly prints nothing shows no format.
        let has_words =
            self.judge.exercise.format_group().is_none_or(|only| [only, GIVEN].contains(&group));
        self.has_shown_format =
            self.has_shown_format || (has_words && self.judge.prints_any_fact(trial));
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
        if again.failure == trial.failure {
            return Ok((again, true));
        } else if trial.run.shared_its_process {
            // An earlier case left something behind, such as a static variable.
            self.judge.runner.stop_sharing();
            return self.confirm(again);
        } else if trial.failure == Some(FailureKind::Timeout) {
            self.verdict.forgiven += 1;
            return self.confirm(again);
        }
        let repeats = if trial.is_right() { again.failure.is_some() } else { !again.is_right() };
        Ok((trial, repeats))
    }

    fn judge_format(&mut self) -> Result<()> {
        let (judge, first_failure) = (self.judge, self.verdict.failures.first().cloned());
        let (mut groups, mut must_search) =
            (&self.suite.groups.with_cases[..], first_failure.is_some());
        let own_group = judge
            .exercise
            .format_group()
            .filter(|_| groups[0].0 != GIVEN)
            .map(|name| [(name, FORMAT_CASES)]);
        if let Some(own_group) = &own_group {
            (groups, must_search) = (own_group, true);
        }
        if let Some(problem) = groups.iter().find_map(|(name, _)| self.verdict.problem(name))
            && (own_group.is_some() || !self.has_shown_format)
        {
            return Err(problem.clone().into());
        }
        // Each group stopped at its first failure, but a later case may have the right facts.
        let mut first_wrong = None;
        for (number, named) in (1..).zip(self.suite.cases(&judge.exercise, groups)) {
            if self.has_shown_format || !must_search || self.has_timed_out() {
                break;
            }
            let trial = judge.try_case(named.case.clone(), named.expected(&judge.exercise)?)?;
            let Some(Confirmed { trial, .. }) = self.record(named, number, trial)? else {
                continue;
            };
            let has_timed_out = trial.failure == Some(FailureKind::Timeout);
            first_wrong.get_or_insert_with(|| self.failure(FORMAT, trial, ShownCase::NoRightFacts));
            if has_timed_out {
                break;
            }
        }
        let failure = match self.wrong_format.take() {
            Some(failed) => Some(self.explain(failed)?),
            None if self.has_shown_format => None,
            None => first_failure.or(first_wrong).map(|first| Failure {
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

    fn explain(&self, failed: Confirmed<E>) -> Result<Failure> {
        let Confirmed { group, number, name, trial, repeats } = failed;
        // If a program times out in every group, only the first of them is worth the wait.
        let is_slow = trial.failure == Some(FailureKind::Timeout) && self.has_timed_out();
        let is_shown = self.settings.scope == Scope::Grading || self.verdict.failures.is_empty();
        let shown = if repeats { ShownCase::SmallestFound } else { ShownCase::DoesNotRepeat };
        let mut failure = self.failure(group, trial.clone(), shown);
        if repeats && is_shown && !is_slow {
            match self.shrink_and_hint(group, &trial) {
                // The failure is already certain, and further cases would only have explained it.
                Err(error) if error.is::<OutOfTime>() => {}
                explained => failure = explained?,
            }
        }
        if trial.is_right() {
            let text = "The answers are right. Only the words or the spaces are different.";
            failure.hint = Some(Hint::new(text, &["--loose"]));
        }
        Ok(Failure { number, case_name: name, ..failure })
    }

    fn shrink_and_hint(&self, group: &'static str, trial: &Trial<E::Case>) -> Result<Failure> {
        let (smallest, shown) = shrink::smallest(self.judge, trial, E::group_named(group))?;
        let mut hint = None;
        if !smallest.is_right() && !self.is_guess() {
            let earlier = self.passes.iter().chain([trial]).collect_vec();
            hint = match hint::find(self.judge, &smallest, E::group_named(group), &earlier) {
                Err(error) if error.is::<Problem>() => None,
                hint => hint?,
            };
        }
        let hint = hint.or_else(|| self.verdict.io_format.as_ref()?.hint.clone());
        Ok(Failure { hint, ..self.failure(group, smallest, shown) })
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
            calls: self.judge.exercise.calls(&trial.case),
            expected_so_far: facts.into_iter().rev().join(E::SEPARATOR),
            run: trial.run,
            difference: trial.difference,
            compared: self.judge.exercise.compared(),
            hint: None,
            location: None,
        }
    }
}
