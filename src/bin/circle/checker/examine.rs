//! Puts a suite's cases to a program, and believes a failure once it has come twice.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::infer::{Inferred, infer};
use super::suite::{FORMAT, Part, Posed, Suite};
use super::trial::Trial;
use super::verdict::{Failure, Finding, FoundLayout, Standing, Verdict};
use super::{Checker, Extent, Setting, parallel};
use crate::exercises::layout::Layout;

/// How many passed cases are kept to rule out hints.
const PASSES_KEPT: usize = 100;
/// How many results each job may run ahead by.
const WINDOW: usize = 64;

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

pub struct Examination<'a, E: Layout> {
    pub checker: &'a Checker<'a, E>,
    pub suite: &'a Suite<E>,
    pub verdict: Verdict,
    pub passes: Vec<Trial<E::Case>>,
    has_been_right: bool,
    /// The first case that failed only `format`.
    misworded: Option<Judged<'a, E>>,
}

pub struct Judged<'a, E: Layout> {
    pub part: &'a Part<E>,
    pub number: u64,
    pub name: String,
    pub trial: Trial<E::Case>,
    pub repeats: bool,
}

impl<'a, E: Layout> Examination<'a, E> {
    fn run(&mut self) -> Result<()> {
        self.suite.check_limits(&self.checker.exercise)?;
        let (parts, extent) = (&self.suite.parts, self.checker.setting.extent);
        for parts in parts.chunks(if extent == Extent::EveryGroup { 1 } else { parts.len() }) {
            if let Some(judged) = self.first_failure(parts)? {
                let finding = self.explain(judged)?;
                self.verdict.findings.push(finding);
            }
        }
        if !self.suite.judges_format
            || (extent == Extent::FirstFailure && !self.verdict.findings.is_empty())
        {
            return Ok(());
        }
        if !self.has_been_right && !self.verdict.findings.is_empty() {
            self.look_for_right_play()?;
        }
        let format = match self.misworded.take() {
            Some(judged) => Some(self.explain(judged)?),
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

    fn first_failure(&mut self, parts: &'a [Part<E>]) -> Result<Option<Judged<'a, E>>> {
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
        let mut cases = suite.cases_of(parts).peekable();
        while cases.peek().is_some() {
            for result in
                parallel::map_until(cases.by_ref().take(WINDOW * jobs), jobs, attempt, pauses)
            {
                let (part, name, trial) = result?;
                self.verdict.cases_run += 1;
                let (trial, repeats) = self.confirm(trial)?;
                let judged = Judged { part, number: self.verdict.cases_run, name, trial, repeats };
                if !judged.trial.is_right() {
                    return Ok(Some(judged));
                }
                self.note_right(judged);
            }
        }
        Ok(None)
    }

    /// Each group stopped at its first failure, but a later case may let the format be judged.
    fn look_for_right_play(&mut self) -> Result<()> {
        let (checker, suite) = (self.checker, self.suite);
        for (number, (part, posed)) in (1..).zip(suite.cases_of(&suite.parts)) {
            if self.has_been_right || self.has_hung() {
                break;
            }
            let facts = posed.facts(&checker.exercise)?;
            let (trial, repeats) = self.confirm(checker.try_case(posed.case, facts)?)?;
            match trial.failure {
                Some(Failure::Timeout) => break,
                _ if trial.is_right() => {
                    self.note_right(Judged { part, number, name: posed.name, trial, repeats })
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn has_hung(&self) -> bool {
        self.verdict.findings.iter().any(|finding| finding.kind == Failure::Timeout)
    }

    fn note_right(&mut self, judged: Judged<'a, E>) {
        // To print nothing where nothing is due shows no format.
        self.has_been_right = self.has_been_right || self.checker.shows_play(&judged.trial);
        if self.passes.len() < PASSES_KEPT && judged.trial.is_light() {
            self.passes.push(judged.trial.clone());
        }
        if judged.trial.failure.is_some() {
            self.misworded.get_or_insert(judged);
        }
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
}
