//! Puts a suite's cases to a program, and believes a failure once it has come twice.

use std::iter;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use itertools::Itertools;

use super::infer::{Inferred, infer};
use super::suite::{FORMAT, Part, Posed, Suite};
use super::trial::Trial;
use super::verdict::{Failure, Finding, FoundLayout, Standing, Verdict};
use super::{Checker, Extent, Setting, parallel};
use crate::exercises::exercise::Hint;
use crate::exercises::layout::Layout;

/// How many passed cases are kept to rule out hints.
const PASSES_KEPT: usize = 100;
/// How many results each job may run ahead by.
const WINDOW: usize = 64;
/// How much of the right output a finding has.
const RIGHT_PLAY_BYTES: usize = 200;

pub fn examine<E: Layout>(suite: &Suite<E>, setting: Setting<'_>) -> Result<Verdict> {
    let (exercise, judges_status, is_doubtful, unread) = match infer(&suite.exercise, setting)? {
        Inferred::Fits { layout, has_junk_status, is_doubtful } => {
            (layout, !has_junk_status, is_doubtful, None)
        }
        Inferred::Unfit { layout, case, run } => (layout, true, true, Some((case, run))),
    };
    let layout = exercise.description().map(|description| FoundLayout {
        is_doubtful: is_doubtful && !description.is_pinned,
        ignores_status: !judges_status,
        description,
    });
    let checker = Checker { exercise, judges_status, setting };
    let mut exam = Examination {
        checker: &checker,
        suite,
        verdict: Verdict { cases_run: 0, findings: Vec::new(), forgiven: 0, layout },
        passes: Vec::new(),
        has_been_right: false,
        misworded: None,
    };
    match unread {
        Some((case, run)) => exam.fail_unread(checker.judge(case, Arc::default(), run)),
        None => exam.run()?,
    }
    Ok(exam.verdict)
}

struct Examination<'a, E: Layout> {
    checker: &'a Checker<'a, E>,
    suite: &'a Suite<E>,
    verdict: Verdict,
    passes: Vec<Trial<E::Case>>,
    has_been_right: bool,
    /// The first case that failed only `format`.
    misworded: Option<Failed<'a, E>>,
}

struct Failed<'a, E: Layout> {
    part: &'a Part<E>,
    number: u64,
    name: String,
    trial: Trial<E::Case>,
    repeats: bool,
}

impl<'a, E: Layout> Examination<'a, E> {
    fn run(&mut self) -> Result<()> {
        self.suite.check_limits(&self.checker.exercise)?;
        let (parts, extent) = (&self.suite.parts, self.checker.setting.extent);
        for parts in parts.chunks(if extent == Extent::EveryGroup { 1 } else { parts.len() }) {
            if let Some(failed) = self.first_failure(parts)? {
                let finding = self.explain(failed)?;
                self.verdict.findings.push(finding);
            }
        }
        if !self.suite.judges_format
            || (extent == Extent::FirstFailure && !self.verdict.findings.is_empty())
        {
            return Ok(());
        }
        let format = match self.misworded.take() {
            Some(failed) => Some(self.explain(failed)?),
            None if self.has_been_right => None,
            None => self.verdict.findings.first().map(|first| Finding {
                standing: Standing::Unjudged,
                hint: None,
                ..first.clone()
            }),
        };
        self.verdict.findings.extend(format.map(|finding| Finding { group: FORMAT, ..finding }));
        Ok(())
    }

    fn first_failure(&mut self, parts: &'a [Part<E>]) -> Result<Option<Failed<'a, E>>> {
        let (checker, suite) = (self.checker, self.suite);
        let Setting { jobs, on_progress, .. } = checker.setting;
        let started = AtomicU64::new(self.verdict.cases_run);
        let attempt = |(part, posed): (&'a Part<E>, Posed<E>)| -> Result<_> {
            on_progress("Checking", started.fetch_add(1, Relaxed), Some(suite.len()));
            let facts = posed.facts(&checker.exercise)?;
            Ok((part, posed.name, checker.try_case(posed.case, facts)?))
        };
        let pauses = |result: &Result<(_, _, Trial<E::Case>)>| {
            !result.as_ref().is_ok_and(|(.., trial)| trial.is_right() && trial.is_light())
        };
        let mut cases =
            parts.iter().flat_map(|part| iter::repeat(part).zip(suite.cases(part))).peekable();
        while cases.peek().is_some() {
            for result in
                parallel::map_until(cases.by_ref().take(WINDOW * jobs), jobs, attempt, pauses)
            {
                let (part, name, trial) = result?;
                self.verdict.cases_run += 1;
                let (trial, repeats) = self.confirm(trial)?;
                let failed = Failed { part, number: self.verdict.cases_run, name, trial, repeats };
                if !failed.trial.is_right() {
                    return Ok(Some(failed));
                }
                self.has_been_right = true;
                if self.passes.len() < PASSES_KEPT && failed.trial.is_light() {
                    self.passes.push(failed.trial.clone());
                }
                if failed.trial.failure.is_some() {
                    self.misworded.get_or_insert(failed);
                }
            }
        }
        Ok(None)
    }

    /// The trial that counts, and whether any failure in it came back.
    fn confirm(&mut self, trial: Trial<E::Case>) -> Result<(Trial<E::Case>, bool)> {
        let is_news = self.suite.judges_format && self.misworded.is_none();
        if trial.failure.is_none() || (trial.is_right() && !is_news) {
            return Ok((trial, true));
        }
        let again = self.checker.try_again(&trial)?;
        if trial.failure == Some(Failure::Timeout) && again.failure != trial.failure {
            self.verdict.forgiven += 1;
            return self.confirm(again);
        }
        let repeats = if trial.is_right() { again.failure.is_some() } else { !again.is_right() };
        Ok((trial, repeats))
    }

    fn explain(
        &self,
        Failed { part, number, name, trial, repeats }: Failed<'_, E>,
    ) -> Result<Finding> {
        let (shown, standing) = match repeats {
            true => self.checker.shrink(&trial, part.group)?,
            false => (trial.clone(), Standing::DoesNotRepeat),
        };
        let hint = if shown.is_right() {
            Some(Hint::new(
                "The play is right, and only the wording or spacing differs.",
                &["--loose"],
            ))
        } else if repeats && self.verdict.layout.as_ref().is_none_or(|it| !it.is_doubtful) {
            self.hint(&shown, &trial, part.group)?
        } else {
            None
        };
        Ok(Finding { number, case_name: name, hint, ..self.finding(part.name, shown, standing) })
    }

    fn hint(
        &self,
        shrunk: &Trial<E::Case>,
        first: &Trial<E::Case>,
        group: Option<E::Group>,
    ) -> Result<Option<Hint>> {
        let earlier = self.passes.iter().chain([first]).collect_vec();
        let hint = self.checker.hint(shrunk, group, &earlier)?;
        let is_silent = || !earlier.iter().any(|trial| self.checker.shows_play(trial));
        Ok(hint.or_else(|| E::IF_SILENT.filter(|_| is_silent()).map(|text| Hint::new(text, &[]))))
    }

    /// No group can pass if the program cannot be read.
    fn fail_unread(&mut self, trial: Trial<E::Case>) {
        let groups = self.suite.parts.iter().map(|part| part.name);
        let finding = |group| self.finding(group, trial.clone(), Standing::Unread);
        self.verdict.findings = groups.map(finding).collect();
    }

    fn finding(&self, group: &'static str, trial: Trial<E::Case>, standing: Standing) -> Finding {
        let mut room = RIGHT_PLAY_BYTES;
        let backwards = (0..=trial.right_facts()).rev().filter_map(|index| trial.facts.get(index));
        let mut right_play = backwards
            .take_while_inclusive(|fact| {
                room = room.saturating_sub(fact.len() + 1);
                room > 0
            })
            .collect_vec();
        if right_play.len() < trial.facts.len().min(trial.right_facts() + 1) {
            right_play.push("...");
        }
        Finding {
            kind: trial.failure.unwrap_or(Failure::WrongOutput),
            group,
            number: 0,
            case_name: "layout".to_owned(),
            standing,
            feed: self.checker.exercise.feed(&trial.case),
            right_play: right_play.into_iter().rev().join(E::SEPARATOR),
            run: trial.run,
            difference: trial.difference,
            compared: E::COMPARED,
            hint: None,
        }
    }
}
