//! Takes people's files to a verdict. `check`, `grade` and `bench` all follow these steps:
//!
//! 1. `submission` makes a private copy, and `work` reads its source files (`language`, `outline`).
//! 2. `find` and `functions` choose the `target`: a class, a function or a whole program.
//! 3. `runnable` builds it with the files that it `needs` (`java`, `native`, `classes`, `script`).
//! 4. The checker runs the cases. `collections` and `memory` judge the groups that have none.
//! 5. If the work did not pass, `control` makes sure that the machine is not the cause.

pub mod archive;
pub mod build;
mod classes;
mod collections;
pub mod control;
pub mod find;
mod functions;
mod java;
pub mod language;
mod memory;
pub mod named;
pub mod native;
mod needs;
mod outline;
pub mod runnable;
mod script;
pub mod submission;
pub mod target;
pub mod tools;
pub mod work;

use anyhow::{Result, bail};
use itertools::Itertools;

use self::control::Reached;
use self::language::Language;
use self::native::Purpose;
use self::runnable::Runnable;
use self::target::Target;
use self::work::Work;
use crate::checker::AnySuite;
use crate::checker::trial::{Scope, Settings};
use crate::checker::verdict::{Failure, FailureKind, Untested, Verdict};
use crate::exercises::exercise::{Blame, COLLECTIONS, Interface};
use crate::exercises::game::Game;
use crate::exercises::survivor::memory_group;
use crate::formats::menu::Structure;
use crate::process::runner::{Problem, ProblemKind};

const RETURN_AN_ANSWER: &str = "Make the function return the survivor, or the order of leaving.";
const NAME_THE_FUNCTION: &str = "If one of them is meant as the game, name it with --call NAME. Then circle finds the smallest game that it gets wrong.";
const NEEDS_THE_CLASS: &str = "it is a whole program, and this group needs the C++ class";

/// This says how the work is to be checked.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub settings: Settings<'a>,
    pub purpose: Purpose,
    /// This is the name that `--call` gives.
    pub call: Option<&'a str>,
    /// This is set if `-k` says which count a function of N alone uses.
    pub knows_k: bool,
}

pub struct Checked<'a> {
    pub suite: &'a dyn AnySuite,
    pub verdict: Verdict,
    /// This is `None` if nothing was found to test.
    pub target: Option<Target<'a>>,
    /// This is `None` if the target does not build.
    pub runnable: Option<Runnable<'a>>,
    /// These are sentences about what else could have been tested.
    pub notes: Vec<String>,
}

impl<'a> Checked<'a> {
    /// An error that the work has caused becomes its verdict. A fault of the machine is passed on.
    pub fn new(suite: &'a dyn AnySuite, verdict: Result<Verdict>) -> Result<Self> {
        let verdict = verdict.or_else(|error| Verdict::of_error(error, suite.groups()))?;
        Ok(Self { suite, verdict, target: None, runnable: None, notes: Vec::new() })
    }

    /// Says how far the worst of `all` got.
    pub fn reached(all: &[Self]) -> Reached {
        let each = all.iter().map(|checked| Reached::in_verdict(&checked.verdict));
        each.max().unwrap_or(Reached::Pass)
    }

    /// Names the language of code that was found, and did not pass.
    pub fn failed_language(&self) -> Option<Language> {
        self.target.as_ref().filter(|_| !self.verdict.passed()).map(Target::language)
    }
}

/// Finds the game's code in `work`, builds it and checks it. An error is a fault of the machine.
pub fn check<'a>(work: &'a Work, suite: &'a dyn AnySuite, task: Task<'_>) -> Result<Checked<'a>> {
    let check = Check { work, suite, task };
    let find_and_check = || match suite.game() {
        Game::Josephus => check.program_or_function(),
        game => check.target(find::target(work, game)?),
    };
    let mut checked = find_and_check().or_else(|error| Checked::new(suite, Err(error)))?;
    // The file that was not read may be just what is missing.
    if let Some(cause) = work.unread.as_ref().filter(|_| checked.target.is_some()) {
        for problem in checked.verdict.problems_mut() {
            problem.kind = ProblemKind::Doubt;
            problem.text += &format!("\n\nOne file was not read: {cause}.");
        }
    }
    Ok(checked)
}

#[derive(Clone, Copy)]
struct Check<'a, 'b> {
    work: &'a Work,
    suite: &'a dyn AnySuite,
    task: Task<'b>,
}

impl<'a> Check<'a, '_> {
    /// Tests the whole program if it reads input, and otherwise a function.
    fn program_or_function(self) -> Result<Checked<'a>> {
        let program =
            if self.task.call.is_none() { find::program(self.work, Game::Josephus)? } else { None };
        let Some(program) = program else { return self.functions(true) };
        let checked = self.target(program)?;
        if checked.verdict.untested.is_none() || checked.runnable.is_none() {
            return Ok(checked);
        }
        // The program's `main` may prepare something for the function, so a function here is never blamed.
        match self.functions(false) {
            Ok(mut function) if function.verdict.untested.is_none() => {
                function.notes.push("The rest of the program, such as main, was not tested: circle could not work out how it reads and prints.".into());
                Ok(function)
            }
            Err(error) if !error.is::<Problem>() => Err(error),
            _ => Ok(checked),
        }
    }

    fn functions(self, may_blame: bool) -> Result<Checked<'a>> {
        let candidates = functions::candidates(self.work, self.task.call, self.task.knows_k)?;
        let names = candidates.iter().map(|candidate| candidate.name()).unique().collect_vec();
        let tried = candidates.iter().filter(|candidate| !candidate.is_helper);
        // A function that fits is always preferred to one that would be blamed.
        let fitting = tried.clone().map(|candidate| (candidate, Blame::Never));
        let blamed = tried.map(|candidate| (candidate, candidate.blame));
        let blamed = blamed.filter(|&(_, blame)| may_blame && blame != Blame::Never);
        let (mut first, mut has_finished) = (None, false);
        for (candidate, blame) in fitting.chain(blamed) {
            // If one way of calling a function finishes, a crash in the other way is our own doing.
            let is_our_crash = blame == Blame::Always && candidate.calls.len() > 1 && has_finished;
            let interface =
                Interface::Function(if is_our_crash { Blame::IfNumbers } else { blame });
            for &call in &candidate.calls {
                let mut checked = self.target(Target::Function(call, interface))?;
                let Some(untested) = &checked.verdict.untested else {
                    let others = names.iter().filter(|&&name| name != candidate.name()).join(", ");
                    if !others.is_empty() {
                        checked.notes.push(format!("These functions were not tested: {others}."));
                    }
                    return Ok(checked);
                };
                if let Untested::UnknownIoFormat { run, .. } | Untested::SameOutput(run) = untested
                {
                    has_finished |= run.ending.is_success();
                } else if checked.runnable.is_none() && first.is_none() {
                    return Ok(checked);
                }
                first.get_or_insert(checked);
            }
        }
        let mut checked =
            first.ok_or_else(|| Problem::new("its functions only call each other"))?;
        if let Some(Untested::UnknownIoFormat { input, run, right_answer }) =
            &checked.verdict.untested
        {
            let step = if self.task.call.is_some() { RETURN_AN_ANSWER } else { NAME_THE_FUNCTION };
            let problem = functions::none_fits(&names, input, run, right_answer);
            checked.verdict = Verdict::of_problem(problem.with_next_step(step));
        }
        Ok(checked)
    }

    fn target(self, target: Target<'a>) -> Result<Checked<'a>> {
        (self.task.settings.on_progress)("Building", 0, None);
        let (verdict, runnable) = match Runnable::build(self.work, &target, self.task.purpose) {
            Ok(mut runnable) => (Ok(self.verdict(&target, &mut runnable)?), Some(runnable)),
            Err(error) => (Err(error), None),
        };
        Ok(Checked { target: Some(target), runnable, ..Checked::new(self.suite, verdict)? })
    }

    fn verdict(self, target: &Target<'a>, runnable: &mut Runnable<'a>) -> Result<Verdict> {
        let groups = self.suite.groups();
        let settings = Settings { interface: target.interface(), ..self.task.settings };
        if let Runnable::Classes(classes) = runnable {
            classes.build_early(groups, settings.jobs);
        }
        let run_cases = |runnable: &Runnable<'_>| {
            let verdict = self.suite.check(runnable.runner(), settings);
            verdict.or_else(|error| Verdict::of_error(error, groups))
        };
        let mut verdict = run_cases(runnable)?;
        if verdict.untested.is_some() && matches!(target, Target::Function(..)) {
            runnable.read_printed();
            let printed = run_cases(runnable)?;
            // If neither fits, the report shows what the function returned, unless that was nothing.
            let returns_nothing =
                verdict.failures.iter().all(|failure| failure.run.stdout.trim().is_empty());
            if printed.untested.is_none() || returns_nothing {
                verdict = printed;
            }
        }
        if verdict.untested.is_some() {
            let messages = verdict.failures.first().map_or("", |failure| &failure.run.stderr_end);
            return Ok(build::missing_library(messages).map_or(verdict, Verdict::of_problem));
        }
        let explained = if settings.scope == Scope::Grading { usize::MAX } else { 1 };
        for failure in verdict.failures.iter_mut().take(explained) {
            if failure.kind == FailureKind::Crash && !failure.run.ending.was_stopped() {
                failure.location = runnable.locate(self.work, target, failure);
            }
        }
        for &group in &groups.others {
            match self.judge_code(group, target, runnable) {
                Ok(None) if group == COLLECTIONS && settings.scope == Scope::Grading => {
                    verdict.require_a_right_case(group, groups);
                }
                Ok(failure) => verdict.failures.extend(failure),
                Err(error) => verdict.record_error(group, error)?,
            }
        }
        verdict.settle(groups);
        Ok(verdict)
    }

    /// Judges `group`, if it is about the code itself and not about its output.
    fn judge_code(
        self,
        group: &str,
        target: &Target<'a>,
        runnable: &Runnable<'_>,
    ) -> Result<Option<Failure>> {
        let class = Structure::ALL.into_iter().find(|&class| memory_group(class) == group);
        match (class, runnable) {
            (Some(class), Runnable::Classes(classes)) => memory::judge(classes, class),
            (Some(_), _) => bail!(Problem::new(NEEDS_THE_CLASS).of_kind(ProblemKind::NotWritten)),
            _ if group == COLLECTIONS => {
                Ok(collections::judge(&needs::files_for(self.work, target.files()[0])))
            }
            _ => Ok(None),
        }
    }
}
