//! Runs a suite's cases on one program, and explains the first failure of each group.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::{mem, slice};

use anyhow::Result;
use itertools::Itertools;

use super::inspector::Inspector;
use super::suite::{CaseOptions, GIVEN, NamedCase, Suite};
use super::trial::{Judge, Settings, Trial};
use super::verdict::{Failure, FailureKind, Obstacle, Outcome, ShownCase, Verdict};
use super::{hint, replay, shrink};
use crate::exercises::exercise::{COLLECTIONS, Exercise, FORMAT, Interface, Presence};
use crate::exercises::hint::Hint;
use crate::process::parallel;
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::{OutOfTime, Runner, Terms, unless_problem};

/// This many passed cases are kept, because they can show that a hint is false.
const PASSES_KEPT: usize = 100;
/// Each job may be this many cases ahead of the first case that is not yet judged.
const WINDOW: usize = 64;
/// If only one group shows the format and it was not asked for, this many of its cases are tried.
const FORMAT_CASES: u64 = 12;
/// In the search for right facts, wrong cases run only once after this many in a row went just the same
/// in a new process. Unfinished work fails every case, and a new process is slow.
const STEADY_CASES: usize = 4;
/// A group that extra credit needs gets this many cases, if it was not asked for.
const NEEDED_CASES: u64 = 25;
/// The nodes are drawn for this many of the user's own cases.
const MAX_STORIES: usize = 10;

pub fn check<E: Exercise>(
    suite: &Suite<E>,
    runner: &dyn Runner,
    settings: Settings<'_>,
) -> Result<Verdict> {
    let judge = Judge::new(suite.exercise.clone(), runner, settings)?;
    let mut session = Session {
        judge: &judge,
        suite,
        inspector: Inspector::new(&judge),
        verdict: Verdict { io_format: judge.io_format().cloned(), ..Verdict::default() },
        passes: Vec::new(),
        has_right_case: false,
        has_shown_format: false,
        wrong_format: None,
        unasked: HashMap::new(),
    };
    let obstacle = match judge.fitted.as_ref().and_then(|fitted| fitted.unexplained.clone()) {
        Some((case, run)) => {
            let expected = judge.exercise.expected(&case)?.into();
            session.doubt(&judge.judge(case, expected, run))?
        }
        None => {
            suite.check_limits_of(&judge.exercise)?;
            session.run_groups()?
        }
    };
    let Some(obstacle) = obstacle else { return session.finish() };
    session.verdict.outcomes = Verdict::of_all(&suite.groups, &Outcome::NotRun(obstacle)).outcomes;
    Ok(session.verdict)
}

struct Session<'a, E: Exercise> {
    judge: &'a Judge<'a, E>,
    suite: &'a Suite<E>,
    inspector: Inspector<'a, E>,
    verdict: Verdict,
    passes: Vec<Trial<E::Case>>,
    /// If this is set, the program gave the right facts for a case that has some.
    has_right_case: bool,
    /// The format can be judged once the program has printed the right facts for some case.
    has_shown_format: bool,
    /// This is the first case that had the right facts in the wrong format.
    wrong_format: Option<Confirmed<E>>,
    /// The groups that ran only because extra credit needs them.
    unasked: HashMap<&'static str, Outcome>,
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
    /// Stops with an obstacle if the runs are no evidence at all.
    fn run_groups(&mut self) -> Result<Option<Obstacle>> {
        // What was learnt about the program, such as a count that it always uses, may rule a group out.
        let presence = |name| E::group_named(name).map(|group| self.judge.exercise.presence(group));
        let groups = self.suite.groups.with_cases.iter();
        let groups = groups.filter(|&&(name, cases)| {
            cases > 0 && !matches!(presence(name), Some(Presence::RuledOutBy(_)))
        });
        for group in groups.collect_vec() {
            match self.run_group(group).or_else(|error| Outcome::of_error(error).map(Ok))? {
                Ok(outcome) => self.verdict.outcomes.push((group.0.into(), outcome)),
                Err(obstacle) => return Ok(Some(obstacle)),
            }
        }
        for &group in &self.suite.groups.others {
            let outcome = match group {
                FORMAT => self.judge_format(),
                COLLECTIONS => self.judge_collections(),
                _ => self
                    .unmet_need(group)
                    .and_then(|unmet| unmet.map_or_else(|| self.inspect(group), Ok)),
            };
            self.verdict.outcomes.push((group.into(), outcome.or_else(Outcome::of_error)?));
        }
        // A pass proves nothing if the format was only a guess.
        let is_unproven = self.is_guess() && self.verdict.passed();
        self.passes.last().filter(|_| is_unproven).map_or(Ok(None), |trial| self.doubt(trial))
    }

    fn run_group(&mut self, group: &(&'static str, u64)) -> Result<Result<Outcome, Obstacle>> {
        if let Some(outcome) = self.unmet_need(group.0)? {
            return Ok(Ok(outcome));
        }
        let Some(failed) = self.first_failure(slice::from_ref(group))? else {
            return self.inspect(group.0).map(Ok);
        };
        if self.verdict.failures().next().is_none()
            && let Some(obstacle) = self.doubt(&failed.trial)?
        {
            return Ok(Err(obstacle));
        }
        Ok(Ok(self.explain(failed)?.into()))
    }

    /// Tells why `trial` is no evidence of a mistake, if it is none.
    fn doubt(&self, trial: &Trial<E::Case>) -> Result<Option<Obstacle>> {
        let (exercise, run) = (&self.judge.exercise, trial.run.clone().into());
        let is_program = self.judge.settings.interface == Interface::Program;
        if let Some(problem) =
            exercise.misfit(&trial.run).filter(|_| is_program && !self.has_right_case)
        {
            return Ok(Some(Obstacle::Problem(problem)));
        } else if is_program && self.prints_the_same(trial)? {
            return Ok(Some(Obstacle::SameOutput(run)));
        }
        Ok(self.is_guess().then(|| Obstacle::UnknownIoFormat {
            input: exercise.program_input(&trial.case),
            run,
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
        let runs = cases.map(|(_, case)| self.judge.runner.probe(&exercise.program_input(&case)));
        Ok(!first.ending.was_stopped()
            && self.passes.iter().all(|pass| is_same(&pass.run))
            && runs.process_results(|mut runs| runs.all(|run| is_same(&run)))?)
    }

    fn is_guess(&self) -> bool {
        self.verdict.io_format.as_ref().is_some_and(|format| format.is_guess)
    }

    fn first_failure(&mut self, groups: &[(&'static str, u64)]) -> Result<Option<Confirmed<E>>> {
        // More jobs would only hang side by side.
        let jobs = if self.has_costly_failure() { 1 } else { self.judge.settings.jobs };
        let judge = self.judge;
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
        let mut cases = self.suite.cases(&judge.exercise, groups, judge.settings.salt).peekable();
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
        self.inspector.notice(|| self.judge.exercise.program_input(&trial.case).calls, &trial.run);
        if !trial.is_right() {
            return Ok(Some(confirmed));
        }
        self.verdict.slowest = self.verdict.slowest.max(trial.run.elapsed);
        let is_evidence =
            || self.judge.exercise.shows_work(&trial.expected) && self.judge.prints_any_fact(trial);
        let has_words =
            self.judge.exercise.format_group().is_none_or(|only| [only, GIVEN].contains(&group));
        self.has_right_case = self.has_right_case || is_evidence();
        self.has_shown_format = self.has_shown_format || (has_words && is_evidence());
        if self.passes.len() < PASSES_KEPT && trial.has_small_output() {
            self.passes.push(trial.clone());
        }
        let is_shown = group == GIVEN && !self.judge.settings.is_grading && trial.failure.is_none();
        if is_shown && self.verdict.stories.len() < MAX_STORIES {
            let story = replay::story(self.judge, trial)?;
            let has_room = story.is_none()
                && self.verdict.outputs.len() < MAX_STORIES
                && trial.has_small_output();
            self.verdict
                .outputs
                .extend(has_room.then(|| (confirmed.name.clone(), trial.run.stdout.clone())));
            self.verdict.stories.extend(story.map(|story| (confirmed.name.clone(), story)));
        }
        if trial.failure.is_some() {
            self.wrong_format.get_or_insert(confirmed);
        }
        Ok(None)
    }

    /// Runs a failed case again. Returns the trial that counts, and whether its failure came back.
    fn confirm(&self, trial: Trial<E::Case>) -> Result<(Trial<E::Case>, bool)> {
        let needs_format =
            self.suite.groups.others.contains(&FORMAT) && self.wrong_format.is_none();
        // The runner has made sure of a time-out already.
        let is_sure = trial.run.ending.timeout().is_some() && !trial.run.shared_its_process;
        if trial.failure.is_none() || is_sure || (trial.is_right() && !needs_format) {
            return Ok((trial, true));
        }
        let again = self.judge.try_again(&trial)?;
        if again.fails_like(&trial) {
            return Ok((again, true));
        } else if trial.run.shared_its_process {
            // An earlier case left something behind, such as a static variable.
            self.judge.runner.stop_sharing();
            return self.confirm(again);
        }
        let repeats = if trial.is_right() { again.failure.is_some() } else { !again.is_right() };
        Ok((trial, repeats))
    }

    fn judge_format(&mut self) -> Result<Outcome> {
        let (judge, first_failure) = (self.judge, self.verdict.failures().next().cloned());
        let all = &self.suite.groups.with_cases;
        let own_group = judge.exercise.format_group().filter(|_| all[0].0 != GIVEN);
        let groups = &own_group.map_or_else(|| all.clone(), |name| vec![(name, FORMAT_CASES)]);
        let must_search = own_group.is_some() || first_failure.is_some();
        if let Some(obstacle) =
            groups.iter().find_map(|(name, _)| self.verdict.outcome(name)?.obstacle())
            && (own_group.is_some() || !self.has_shown_format)
        {
            return Ok(Outcome::NotRun(obstacle.clone()));
        }
        // Each group stopped at its first failure, but a later case may have the right facts.
        let (mut first_wrong, mut steady) = (None, 0);
        for (number, named) in
            (1..).zip(self.suite.cases(&judge.exercise, groups, judge.settings.salt))
        {
            if self.has_shown_format || !must_search || self.has_costly_failure() {
                break;
            }
            let trial = judge.try_case(named.case.clone(), named.expected(&judge.exercise)?)?;
            if steady >= STEADY_CASES && !trial.is_right() && !trial.run.ending.was_stopped() {
                continue;
            }
            let difference = trial.difference.clone();
            let Some(Confirmed { trial, .. }) = self.record(named, number, trial)? else {
                continue;
            };
            steady = if trial.difference == difference { steady + 1 } else { 0 };
            let is_costly = trial.run.ending.was_stopped();
            first_wrong.get_or_insert_with(|| self.failure(trial, ShownCase::NoRightFacts));
            if is_costly {
                break;
            }
        }
        let without_facts =
            |first| Failure { shown: ShownCase::NoRightFacts, hint: None, story: None, ..first };
        let failure = match self.wrong_format.take() {
            Some(failed) => Some(self.explain(failed)?),
            None if self.has_shown_format => None,
            None => first_failure.or(first_wrong).map(without_facts),
        };
        Ok(failure.map_or(Outcome::Passed, Outcome::from))
    }

    fn judge_collections(&mut self) -> Result<Outcome> {
        if let Some(breach) = self.inspector.rule(COLLECTIONS)? {
            return Ok(breach.into());
        }
        // Empty methods use nothing that is forbidden, but they must earn nothing.
        let is_empty = self.judge.settings.is_grading
            && !self.has_right_case
            && !self.suite.groups.with_cases.is_empty();
        let empty = Failure::without_case(FailureKind::WrongOutput, String::new());
        Ok(if is_empty {
            Failure { shown: ShownCase::NoRightFacts, ..empty }.into()
        } else {
            Outcome::Passed
        })
    }

    /// Judges what is left of a group that has no cases, or has passed them all.
    fn inspect(&mut self, group: &'static str) -> Result<Outcome> {
        let mut failure = self.inspector.inspect(group)?;
        if failure.is_none() && self.suite.options_for_source().is_some() {
            failure = self.inspector.rule(group)?;
        }
        Ok(failure.map_or(Outcome::Passed, Outcome::from))
    }

    /// Says why `group` cannot be earned, if a group that it needs does not pass. That one runs now, if it
    /// was not asked for.
    fn unmet_need(&mut self, group: &'static str) -> Result<Option<Outcome>> {
        for needed in self.judge.exercise.needs(group) {
            let asked = self.verdict.outcome(needed).cloned();
            let outcome = asked.clone().map_or_else(|| self.unasked_outcome(needed), Ok)?;
            let reason = format!("credit needs a class that passes the group {needed}");
            return Ok(Some(match outcome {
                Outcome::Passed => continue,
                Outcome::NotRun(_) => outcome,
                // Nothing else in the report would show that mistake.
                Outcome::Failed(failure) if asked.is_none() => Failure {
                    hint: Some(Hint::new(format!("Extra {reason}. Mend this first."))),
                    ..*failure
                }
                .into(),
                Outcome::Failed(_) => {
                    Failure::without_case(FailureKind::WrongOutput, format!("extra {reason}"))
                        .into()
                }
            }));
        }
        Ok(None)
    }

    /// Runs a group that was not asked for, but only once.
    fn unasked_outcome(&mut self, group: &'static str) -> Result<Outcome> {
        if let Some(outcome) = self.unasked.get(group) {
            return Ok(outcome.clone());
        }
        let outcome = match self.first_failure(&[(group, NEEDED_CASES)])? {
            Some(failed) => self.explain(failed)?.into(),
            None => self.inspect(group)?,
        };
        self.unasked.insert(group, outcome.clone());
        Ok(outcome)
    }

    /// Adds what was learnt about the whole work, and not about one group.
    fn finish(mut self) -> Result<Verdict> {
        if let Some((group, failure)) = self.inspector.side_effect.take() {
            let own = self
                .verdict
                .outcomes
                .iter_mut()
                .find(|(name, it)| *name == group && it.is_passed());
            own.into_iter().for_each(|(_, outcome)| *outcome = failure.clone().into());
        }
        if self.verdict.outcomes.iter().any(|(_, outcome)| outcome.is_passed())
            && self.has_right_case
        {
            self.verdict.notes = mem::take(&mut self.inspector.notes);
        }
        match self.suite.options_for_source() {
            Some(_) if self.judge.settings.is_grading => self.add_breaches()?,
            Some(options) if !self.judge.settings.is_brief => self.add_stages(options)?,
            _ => {}
        }
        Ok(self.verdict)
    }

    /// A teacher wants to know of a broken rule, even if no points depend on it.
    fn add_breaches(&mut self) -> Result<()> {
        let exercise = &self.judge.exercise;
        let groups = E::GROUPS.iter().filter(|&&(_, it)| exercise.presence(it) == Presence::Usual);
        for group in groups.map(|&(name, _)| name).chain([COLLECTIONS]) {
            match self.inspector.rule(group) {
                Err(error) if error.is::<OutOfTime>() => {}
                breach => self.verdict.breaches.extend(breach?),
            }
        }
        Ok(())
    }

    /// Tells the author of unfinished work which parts of the assignment are done.
    fn add_stages(&mut self, options: CaseOptions) -> Result<()> {
        let (passed, others): (Vec<_>, Vec<_>) =
            self.verdict.outcomes.iter().partition(|(_, it)| it.is_passed());
        if others.iter().all(|(name, _)| self.suite.groups.extra_credit.contains(&&**name)) {
            return Ok(());
        }
        let stages = self.judge.exercise.stages(&passed.iter().map(|it| &*it.0).collect_vec());
        let settings = Settings { is_brief: true, ..self.judge.settings };
        for (stage, Hint { text, flags }) in stages {
            if check(&Suite::generated(stage, &[], options)?, self.judge.runner, settings)?.passed()
            {
                let note = format!("{text} To test only that, add: {}", flags.join(" "));
                self.verdict.notes.push(note);
            }
        }
        Ok(())
    }

    fn has_costly_failure(&self) -> bool {
        let is_costly = |failure: &Failure| {
            failure.kind == FailureKind::Timeout || failure.run.ending.was_stopped()
        };
        self.verdict.failures().any(is_costly)
    }

    fn explain(&self, failed: Confirmed<E>) -> Result<Failure> {
        let Confirmed { group, number, name, trial, repeats } = failed;
        // If a program passes a limit in every group, only the first of them is worth the wait.
        let is_slow = trial.run.ending.is_costly() && self.has_costly_failure();
        let Settings { is_grading, is_brief, .. } = self.judge.settings;
        let is_shown = is_grading || (!is_brief && self.verdict.failures().next().is_none());
        let shown = if repeats { ShownCase::SmallestFound } else { ShownCase::DoesNotRepeat };
        let mut failure = self.failure(trial.clone(), shown);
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
        Ok(Failure { number, case_name: Some(name), ..failure })
    }

    fn shrink_and_hint(&self, group: &'static str, trial: &Trial<E::Case>) -> Result<Failure> {
        let (mut smallest, mut shown) = match trial.run.was_cut_early && !self.can_end()? {
            true => (trial.clone(), ShownCase::SmallestFound),
            false => shrink::smallest(self.judge, trial.clone(), E::group_named(group))?,
        };
        let (mut story, mut hint) = (replay::story(self.judge, &smallest)?, None);
        // The smallest case must fail alone too. Its story may have shown that already.
        let is_sure = smallest.case == trial.case
            || story.as_ref().is_some_and(|story| story.is_confirmed)
            || (smallest.run.ending.is_costly() && !smallest.run.shared_its_process);
        if !is_sure {
            smallest = self.judge.try_again(&smallest)?;
            if !smallest.fails_like(trial) {
                (smallest, shown) = (trial.clone(), ShownCase::SmallestFound);
                story = replay::story(self.judge, trial)?;
            }
        }
        if smallest.run.ending.was_stopped() {
            let input = self.judge.exercise.program_input(&smallest.case);
            smallest.run.stack = replay::stack(self.judge.runner, &input, &smallest.run)?;
        }
        if !smallest.is_right() {
            let earlier = self.passes.iter().chain([trial]).collect_vec();
            hint =
                unless_problem(hint::find(self.judge, &smallest, E::group_named(group), &earlier))?
                    .flatten();
        }
        let hint = hint.or_else(|| self.verdict.io_format.as_ref()?.hint.clone());
        let mut account = None;
        if !smallest.is_right() && smallest.finished() {
            let probe =
                &mut |input: &ProgramInput| self.judge.runner.run(input, Terms::SHARED.hasty());
            account = unless_problem(self.judge.exercise.account(&smallest.case, probe))?.flatten();
        }
        Ok(Failure { hint, story, account, ..self.failure(smallest, shown) })
    }

    /// Until one run has ended, nobody knows how long the program needs to start. A driver always shows that.
    fn can_end(&self) -> Result<bool> {
        let exercise = &self.judge.exercise;
        if self.verdict.has_finished_a_case || self.judge.settings.interface != Interface::Program {
            return Ok(true);
        }
        let mut cases = exercise.usual_groups().flat_map(|group| exercise.cases(group, 0, 1));
        let Some((_, simplest)) = cases.next() else { return Ok(false) };
        Ok(!self.judge.runner.probe(&exercise.program_input(&simplest))?.ending.was_stopped())
    }

    fn failure(&self, trial: Trial<E::Case>, shown: ShownCase) -> Failure {
        Failure {
            kind: trial.failure.unwrap_or(FailureKind::WrongOutput),
            number: 0,
            case_name: None,
            shown,
            input: self.judge.exercise.program_input(&trial.case),
            expected_so_far: trial.expected_so_far(E::SEPARATOR),
            story: replay::plain_story(self.judge, &trial),
            run: trial.run,
            difference: trial.difference,
            compared: self.judge.exercise.compared(),
            hint: None,
            account: None,
            culprit: None,
            location: None,
            finding: None,
        }
    }
}
