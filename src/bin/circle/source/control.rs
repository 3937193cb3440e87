//! Makes sure that a failure is the work's own, and not the machine's.
//!
//! The words of a message prove nothing, because the code can print any words. So a *control* decides:
//! a tiny right program of ours in the same language, which is built and run in the same way. It gets
//! only three quarters of the user's own limits, because real work needs a little more than it does.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::functions;
use super::language::Language;
use super::native::Purpose;
use super::runnable::Runnable;
use super::submission::{Keep, Submission};
use super::target::Target;
use super::work::{Conditions, Roles, Stakes, Work, write};
use crate::checker::verdict::{Failure, Verdict};
use crate::exercises::exercise::{Blame, Interface};
use crate::process::runner::Problem;
use crate::process::sandbox::confine::NoSandbox;
use crate::process::sandbox::room::{Machine, has_low_limits};

/// A driver reads N, K and the first player's number. Each control answers with N + K.
const CASE: (&str, &str) = ("40 2 0", "42");

/// How far the work got. A later variant needs more proof that the machine is sound.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reached {
    Pass,
    /// The code ran to its end every time.
    WrongAnswers,
    /// The code crashed or was stopped, but not always.
    SomeAnswers,
    /// The code was not built, or never ran to its end.
    Nothing,
    /// The system stopped the code.
    Killed,
}

impl Reached {
    pub fn in_verdict(verdict: &Verdict) -> Self {
        let is_unfinished = |failure: &Failure| !failure.run.ending.is_success();
        match &verdict.failures[..] {
            _ if verdict.passed() => Self::Pass,
            all if all.iter().any(|failure| failure.run.ending.was_killed()) => Self::Killed,
            _ if verdict.untested.is_some() || !verdict.not_run.is_empty() => Self::Nothing,
            all if !all.iter().any(is_unfinished) => Self::WrongAnswers,
            _ if verdict.has_finished_a_case => Self::SomeAnswers,
            _ => Self::Nothing,
        }
    }
}

/// Fails if right work in one of `languages` could have `reached` no more on this `machine`.
pub fn confirm(
    machine: &Machine,
    conditions: &Conditions,
    reached: Reached,
    languages: impl IntoIterator<Item = Language>,
) -> Result<()> {
    if reached == Reached::Pass {
        return Ok(());
    }
    machine.check_room()?;
    ensure!(
        reached != Reached::Killed,
        "the system stopped the code, as it does if memory runs out"
    );
    if reached == Reached::Nothing || has_low_limits() {
        languages.into_iter().unique().try_for_each(|language| check(language, conditions))?;
    }
    Ok(())
}

fn check(language: Language, conditions: &Conditions) -> Result<()> {
    let conditions = Conditions { deadline: None, stakes: Stakes::Control, ..conditions.clone() };
    let Err(cause) = run(language, conditions.clone())? else { return Ok(()) };
    let (title, is_confined) = (language.title(), conditions.sandbox.is_some());
    if is_confined && run(language, Conditions { sandbox: None, ..conditions })?.is_ok() {
        bail!(NoSandbox(format!("{title} does not work in it ({cause})")));
    }
    let limits = if has_low_limits() { "; raise the limits that `ulimit -a` shows" } else { "" };
    bail!("even a tiny right {title} program fails on this machine ({cause}){limits}")
}

/// The inner error says in one line how the control failed.
fn run(language: Language, conditions: Conditions) -> Result<Result<(), String>> {
    let (submission, (name, code)) = (Submission::new(Keep::Source)?, code(language));
    write(&submission.root().join(name), code)?;
    let work = Work::new(submission, Roles::new(), None, conditions)?;
    let candidates = functions::candidates(&work, None, false)?;
    let call = candidates.first().context("the control has no function")?.calls[0];
    let target = Target::Function(call, Interface::Function(Blame::Never));
    let run = Runnable::build(&work, &target, Purpose::Check)
        .and_then(|runnable| runnable.runner().probe(&CASE.0.to_owned().into(), true));
    let has_words = |line: &str| line.contains(char::is_alphabetic);
    Ok(match run {
        Ok(run) if run.ending.is_success() && run.stdout.starts_with(CASE.1) => Ok(()),
        Ok(run) if run.ending.timeout().is_some() => Err("it passed the time-out".to_owned()),
        Ok(run) => Err(run
            .error_lines()
            .find(|line| has_words(line))
            .unwrap_or("it crashed")
            .trim()
            .to_owned()),
        Err(error) => {
            let problem: Problem = error.downcast()?;
            let said =
                problem.details().lines().find(|line| line.starts_with(' ') && has_words(line));
            Err(said.unwrap_or(problem.cause()).trim().to_owned())
        }
    })
}

fn code(language: Language) -> (&'static str, &'static str) {
    match language {
        Language::Java => {
            ("Sum.java", "class Sum { static int sum(int n, int k) { return n + k; } }")
        }
        Language::C => ("sum.c", "int sum(int n, int k) { return n + k; }"),
        // Most of what a C++ compiler needs depends on the headers, and students often take them all.
        Language::Cpp if has_low_limits() => {
            ("sum.cpp", "#include <bits/stdc++.h>\nint sum(int n, int k) { return n + k; }")
        }
        Language::Cpp => {
            ("sum.cpp", "#include <iostream>\nint sum(int n, int k) { return n + k; }")
        }
        Language::Python => ("sum.py", "def add(n, k):\n    return n + k\n"),
        Language::JavaScript => ("sum.js", "function sum(n, k) { return n + k; }\n"),
    }
}
