//! Makes sure that a failure is the work's own, and not the machine's.
//!
//! The words of a message prove nothing, because the code can print any words. So a *control* decides:
//! a tiny right program of ours in the same language, which is built and run in the same way. It gets
//! only three quarters of the user's own limits, because real work needs a little more than it does.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::check::Checked;
use super::target::Target;
use crate::checker::verdict::{Outcome, ShownCase, Verdict};
use crate::languages::language::{Language, Purpose};
use crate::languages::site::{Conditions, Stakes, write};
use crate::languages::tools;
use crate::plan::functions::{self, Wanted};
use crate::process::call::{Argument, Call, Value};
use crate::process::run::Run;
use crate::process::runner::Problem;
use crate::process::sandbox::confine::NoSandbox;
use crate::process::sandbox::room::{Machine, has_low_limits, tells_of_a_kill};
use crate::work::builds::Builds;
use crate::work::read::{Roles, Work};
use crate::work::submission::{Keep, Submission};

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
    /// A shell or `make` says that the signal KILL stopped a program that it had started.
    ChildKilled,
    /// The signal KILL stopped the code each time that one case ran.
    Killed,
    /// It stopped the code only once, so it came from outside.
    KilledOnce,
}

impl Reached {
    /// Says how far the worst of `all` got.
    pub fn by(all: &[Checked<'_>]) -> Self {
        all.iter().map(|checked| Self::in_verdict(&checked.verdict)).max().unwrap_or(Self::Pass)
    }

    fn in_verdict(verdict: &Verdict) -> Self {
        let each = verdict.outcomes.iter().map(|(_, outcome)| match outcome {
            Outcome::Passed => Self::Pass,
            _ if outcome.run().is_some_and(|run| run.ending.was_killed()) => {
                let is_once =
                    outcome.failure().is_some_and(|it| it.shown == ShownCase::DoesNotRepeat);
                if is_once { Self::KilledOnce } else { Self::Killed }
            }
            _ if outcome.run().is_some_and(|run| tells_of_a_kill(&run.stderr_end)) => {
                Self::ChildKilled
            }
            Outcome::Failed(failure) if failure.run.ending.is_success() => Self::WrongAnswers,
            Outcome::Failed(_) if verdict.has_finished_a_case => Self::SomeAnswers,
            Outcome::Failed(_) | Outcome::NotRun(_) => Self::Nothing,
        });
        each.max().unwrap_or(if verdict.passed() { Self::Pass } else { Self::Nothing })
    }
}

/// Gives the languages of the code that was found, and did not pass.
pub fn failed_languages(all: &[Checked<'_>]) -> impl Iterator<Item = &'static Language> {
    let failed = all.iter().filter(|checked| !checked.verdict.passed());
    failed.filter_map(|checked| checked.target.as_ref().and_then(Target::language))
}

/// Fails if right work in one of `languages` could have `reached` no more on this `machine`.
pub fn confirm(
    machine: &Machine,
    conditions: &Conditions,
    reached: Reached,
    languages: impl IntoIterator<Item = &'static Language>,
) -> Result<()> {
    // Code that ran to its end every time has lacked nothing. Only a mark is worth making sure of that.
    let has_run_well = reached == Reached::WrongAnswers
        && conditions.stakes == Stakes::Report
        && !has_low_limits();
    if reached == Reached::Pass || has_run_well {
        return Ok(());
    }
    machine.check_room()?;
    if reached >= Reached::ChildKilled {
        machine.check_memory()?;
    }
    // If the system would have counted a kill of its own, the code has sent the signal to itself.
    let may_kill_itself = machine.counts_kills() && !has_low_limits();
    ensure!(
        reached < Reached::Killed || (reached == Reached::Killed && may_kill_itself),
        "the system stopped the code, as it does if memory runs out"
    );
    if reached >= Reached::Nothing || has_low_limits() {
        languages
            .into_iter()
            .unique_by(|language| language.name)
            .try_for_each(|language| check(language, conditions))?;
    }
    Ok(())
}

fn check(language: &'static Language, conditions: &Conditions) -> Result<()> {
    tools::check_version(language)?;
    let conditions = Conditions { deadline: None, stakes: Stakes::Control, ..conditions.clone() };
    let Err(cause) = run(language, conditions.clone())? else { return Ok(()) };
    let (title, is_confined) = (language.title, conditions.sandbox.is_some());
    if is_confined && run(language, Conditions { sandbox: None, ..conditions })?.is_ok() {
        bail!(NoSandbox(format!("{title} does not work in it ({cause})")));
    }
    let limits = if has_low_limits() { "; raise the limits that `ulimit -a` shows" } else { "" };
    bail!("even a tiny right {title} program fails on this machine ({cause}){limits}")
}

/// The inner error says in one line how the control failed.
fn run(language: &Language, conditions: Conditions) -> Result<Result<(), String>> {
    let submission = Submission::new(Keep::Source)?;
    write(
        &submission.root().join("sum").with_extension(language.extensions[0]),
        (language.control)(),
    )?;
    let work = Work::new(submission, Roles::new(), None, conditions)?;
    let candidates = functions::candidates(&work.sources, Wanted::default())?;
    let entry = &candidates.first().context("the control has no function")?.entries[..1];
    let calls = vec![Call::Function { arguments: vec![Argument::Number(40), Argument::Number(2)] }];
    let runner = Builds::new(&work, Purpose::Check, 1).runner(entry);
    let run = runner.and_then(|runner| runner.probe(&calls.into()));
    let has_sum = |run: &Run| {
        run.replies.first().is_some_and(|it| it.returned == Some(Value::Number(42.into())))
    };
    let has_words = |line: &str| line.contains(char::is_alphabetic);
    Ok(match run {
        Ok(run) if run.ending.is_success() && has_sum(&run) => Ok(()),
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
