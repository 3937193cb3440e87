//! Runs a suite's cases on one program, and explains the first failure of each group.

use std::slice;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use itertools::Itertools;

use super::suite::{GIVEN, NamedCase, Suite};
use super::trial::{Judge, Scope, Settings, Trial};
use super::verdict::{Failure, FailureKind, ShownCase, Untested, Verdict};
use super::{hint, shrink};
use crate::exercises::exercise::{Exercise, FORMAT, Hint, Interface};
use crate::process::parallel;
use crate::process::run::Run;
use crate::process::runner::{OutOfTime, Problem, Runner};

/// This many passed cases are kept, because they can show that a hint is false.
const PASSES_KEPT: usize = 100;
/// Each job may be this many cases ahead of the first case that is not yet judged.
const WINDOW: usize = 64;
/// If only one group shows the format and it was not asked for, this many of its cases are tried.
const FORMAT_CASES: u64 = 12;

pub fn check<E: Exercise>(
    suite: &Suite<E>,
    runner: &dyn Runner,
    settings: Settings<'_>,
) -> Result<Verdict> {
    let judge = Judge::new(suite.exercise.clone(), runner, settings)?;
    let mut session = Session {
        judge: &judge,
        suite,
        verdict: Verdict { io_format: judge.io_format().cloned(), ..Verdict::default() },
        passes: Vec::new(),
        has_shown_format: false,
        wrong_format: None,
    };
    if let Some((case, run)) = judge.fitted.as_ref().and_then(|fitted| fitted.unexplained.clone()) {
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

struct Session<'a, E: Exercise> {
    judge: &'a Judge<'a, E>,
    suite: &'a Suite<E>,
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
            if self.judge.settings.scope == Scope::FirstFailure && !self.verdict.passed() {
                return Ok(());
            }
        }
        if self.suite.groups.others.contains(&FORMAT) {
            self.judge_format().or_else(|error| self.verdict.record_error(FORMAT, error))?;
        }
        // A pass proves nothing if the format was only a guess.
        let is_unproven = self.is_guess() && self.verdict.passed();
        if let Some(trial) = self.passes.last().filter(|_| is_unproven) {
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
        if self.judge.settings.interface == Interface::Program && self.prints_the_same(trial)? {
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
        let is_same = |run: &Run| {
            (run.ending, &run.stdout, &run.stderr_end)
                == (first.ending, &first.stdout, &first.stderr_end)
        };
        let cases =
            exercise.usual_groups().flat_map(|group| exercise.cases(group, 0, 8).step_by(7));
        let runs =
            cases.map(|(_, case)| self.judge.runner.probe(&exercise.program_input(&case), false));
        Ok(!first.ending.was_stopped()
            && self.passes.iter().all(|pass| is_same(&pass.run))
            && runs.process_results(|mut runs| runs.all(|run| is_same(&run)))?)
    }

    fn is_guess(&self) -> bool {
        self.verdict.io_format.as_ref().is_some_and(|format| format.is_guess)
    }

    fn first_failure(&mut self, groups: &[(&'static str, u64)]) -> Result<Option<Confirmed<E>>> {
        let (judge, jobs) = (self.judge, self.judge.settings.jobs);
        let total = self.suite.groups.with_cases.iter().map(|&(_, cases)| cases).sum();
        let started = AtomicU64::new(self.verdict.cases_run);
        let run = |named: NamedCase<E>| -> Result<_> {
            (judge.settings.on_progress)("Checking", started.fetch_add(1, Relaxed), Some(total));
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
        self.verdict.has_finished_a_case |= trial.finished();
        if !trial.is_right() {
            return Ok(Some(confirmed));
        }
        self.verdict.slowest = self.verdict.slowest.max(trial.run.elapsed);
        // Empty methods are right about an empty list, so only a case with some number in it counts.
        let has_numbers = || trial.expected.text().contains(|c: char| c.is_ascii_digit());
        let is_evidence = || has_numbers() && self.judge.prints_any_fact(trial);
        let has_words =
            self.judge.exercise.format_group().is_none_or(|only| [only, GIVEN].contains(&group));
        self.verdict.has_right_case = self.verdict.has_right_case || is_evidence();
        self.has_shown_format = self.has_shown_format || (has_words && is_evidence());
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
        let all = &self.suite.groups.with_cases;
        let own_group = judge.exercise.format_group().filter(|_| all[0].0 != GIVEN);
        let groups = &own_group.map_or_else(|| all.clone(), |name| vec![(name, FORMAT_CASES)]);
        let must_search = own_group.is_some() || first_failure.is_some();
        if let Some(problem) = groups.iter().find_map(|(name, _)| self.verdict.problem(name))
            && (own_group.is_some() || !self.has_shown_format)
        {
            return Err(problem.clone().into());
        }
        // Each group stopped at its first failure, but a later case may have the right facts.
        let mut first_wrong = None;
        for (number, named) in (1..).zip(self.suite.cases(&judge.exercise, groups)) {
            if self.has_shown_format || !must_search || self.has_costly_failure() {
                break;
            }
            let trial = judge.try_case(named.case.clone(), named.expected(&judge.exercise)?)?;
            let Some(Confirmed { trial, .. }) = self.record(named, number, trial)? else {
                continue;
            };
            let is_costly = trial.run.ending.is_costly();
            first_wrong.get_or_insert_with(|| self.failure(FORMAT, trial, ShownCase::NoRightFacts));
            if is_costly {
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

    fn has_costly_failure(&self) -> bool {
        let is_costly = |failure: &Failure| {
            failure.kind == FailureKind::Timeout || failure.run.ending.is_costly()
        };
        self.verdict.failures.iter().any(is_costly)
    }

    fn explain(&self, failed: Confirmed<E>) -> Result<Failure> {
        let Confirmed { group, number, name, trial, repeats } = failed;
        // If a program passes a limit in every group, only the first of them is worth the wait.
        let is_slow = trial.run.ending.is_costly() && self.has_costly_failure();
        let is_shown =
            self.judge.settings.scope == Scope::Grading || self.verdict.failures.is_empty();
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
            failure.hint = Some(Hint::new(text).with_flags(&["--loose"]));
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
        Failure {
            kind: trial.failure.unwrap_or(FailureKind::WrongOutput),
            group,
            number: 0,
            case_name: "layout".to_owned(),
            shown,
            input: self.judge.exercise.program_input(&trial.case),
            calls: self.judge.exercise.calls(&trial.case),
            expected_so_far: trial.expected_so_far(E::SEPARATOR),
            run: trial.run,
            difference: trial.difference,
            compared: self.judge.exercise.compared(),
            hint: None,
            location: None,
        }
    }
}
