//! Chooses what is tested for one game. Only Josephus code leaves a choice, and a few runs settle it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, bail};
use itertools::Itertools;

use super::target::Target;
use crate::checker::AnySuite;
use crate::checker::trial::Settings;
use crate::exercises::exercise::{Blame, Interface, Signature};
use crate::languages::build::missing_library;
use crate::languages::language::{Entry, EntryKind, SourceFile};
use crate::plan::Code;
use crate::plan::functions::Candidate;
use crate::process::call::Value;
use crate::process::patience::Patience;
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::{Problem, Runner, Terms, unless_problem};
use crate::work::builds::Builds;

const MAIN_NOT_TESTED: &str = "The rest of the program, such as main, was not tested: circle could not work out how it reads and prints.";

pub struct Chosen<'a> {
    pub target: Target<'a>,
    /// This fails if the target does not build.
    pub runner: Result<Arc<dyn Runner>>,
    pub interface: Interface,
    /// If the answers of no function could be read, these are their names.
    pub unread: Vec<&'a str>,
    /// This file has a `main` that reads input, and a function was tested in its place.
    pub untested_main: Option<&'a SourceFile>,
    /// These are sentences about what else could have been tested.
    pub notes: Vec<String>,
}

impl<'a> Chosen<'a> {
    pub fn new(target: Target<'a>, runner: Result<Arc<dyn Runner>>, interface: Interface) -> Self {
        Self {
            target,
            runner,
            interface,
            unread: Vec::new(),
            untested_main: None,
            notes: Vec::new(),
        }
    }
}

/// A function that another candidate calls is not tried.
fn called<'a, 'b>(
    candidates: &'b [Candidate<'a>],
) -> impl Iterator<Item = &'b Candidate<'a>> + Clone {
    candidates.iter().filter(|candidate| !candidate.is_helper)
}

pub struct Chooser<'a, 'b> {
    pub builds: &'b mut Builds<'a>,
    pub suite: &'b dyn AnySuite,
    pub settings: Settings<'b>,
    /// Without this, every run gets the whole time-out.
    pub patience: Option<&'b Arc<Patience>>,
}

impl<'a> Chooser<'a, '_> {
    pub fn choose(&mut self, Code { entries, functions }: &Code<'a>) -> Result<Chosen<'a>> {
        if entries.is_empty() {
            return self.function(functions, true);
        }
        let (runner, target) =
            (self.runner(entries).map(|runner| runner as _), Target::Code(entries.clone()));
        let interface = if target.has_classes() { Interface::Class } else { Interface::Program };
        let chosen = Chosen::new(target, runner, interface);
        match &chosen.runner {
            Ok(runner) if !functions.is_empty() && !self.can_read(&**runner, interface)? => {
                let untested_main = entries.first().map(Entry::file);
                Ok(self
                    .function_in_program(functions)?
                    .map_or(chosen, |it| Chosen { untested_main, ..it }))
            }
            _ => Ok(chosen),
        }
    }

    fn runner(&mut self, entries: &[Entry<'a>]) -> Result<Arc<Remembering>> {
        let runner = self.builds.runner(entries)?;
        let runner = self.patience.map_or(runner.clone(), |patience| patience.around(runner));
        Ok(Arc::new(Remembering { runner, probes: Mutex::default() }))
    }

    /// The program's `main` may prepare something for the function, so a function here is never blamed.
    fn function_in_program(&mut self, candidates: &[Candidate<'a>]) -> Result<Option<Chosen<'a>>> {
        self.builds.try_together(called(candidates).flat_map(|it| it.entries.clone()))?;
        let Some(mut chosen) = unless_problem(self.function(candidates, false))? else {
            return Ok(None);
        };
        chosen.notes.push(MAIN_NOT_TESTED.to_owned());
        Ok(Some(chosen).filter(|chosen| chosen.runner.is_ok() && chosen.unread.is_empty()))
    }

    fn function(&mut self, candidates: &[Candidate<'a>], may_blame: bool) -> Result<Chosen<'a>> {
        let names = candidates.iter().map(Candidate::name).unique().collect_vec();
        let mut ways = Vec::new();
        // A function that fits is always preferred to one that would be blamed.
        for candidate in called(candidates) {
            for entry in &candidate.entries {
                let runner = match self.runner(std::slice::from_ref(entry)) {
                    Ok(runner) => runner,
                    Err(error) if error.is::<Problem>() && !ways.is_empty() => continue,
                    Err(error) => return Ok(chosen_function(entry, Blame::Never, Err(error))),
                };
                if let Some(chosen) = self.read(entry, &runner, Blame::Never, &names)? {
                    return Ok(chosen);
                }
                ways.push((candidate, entry, runner));
            }
        }
        for (candidate, entry, runner) in
            ways.iter().filter(|way| may_blame && way.0.blame != Blame::Never)
        {
            // If one way of calling a function finishes, a crash in the other way is our own doing.
            let has_answer = |run: &Run| {
                let has_result = run
                    .replies
                    .first()
                    .is_some_and(|it| it.returned.as_ref().is_some_and(|it| *it != Value::Null));
                run.ending.is_success() && (has_result || !run.stdout.is_empty())
            };
            let mut others =
                ways.iter().filter(|way| std::ptr::eq(way.0, *candidate) && !way.1.is(entry));
            let other_way_answers = others.any(|(.., other)| other.any(has_answer));
            // A script may also crash as it loads, without its demo or its libraries.
            let is_in_function = |run: &Run| {
                run.ending.was_stopped()
                    || (run.stderr_end.contains(candidate.name())
                        && missing_library(&run.stderr_end).is_none())
            };
            let is_script = entry.language().traits.is_script;
            let is_our_crash = candidate.blame == Blame::Always
                && is_script
                && (other_way_answers || !runner.any(is_in_function));
            let blame = if is_our_crash { Blame::IfNumbers } else { candidate.blame };
            if let Some(chosen) = self.read(entry, runner, blame, &names)? {
                return Ok(chosen);
            }
        }
        let Some((_, entry, runner)) = ways.first() else {
            bail!(Problem::new("its functions only call each other"))
        };
        // The report shows what the function returned, unless that was nothing.
        let answer = if runner.any(|run| !returned_text(run).is_empty()) {
            Answer::Returned
        } else {
            Answer::Printed
        };
        let runner = Arc::new(Answering(runner.clone(), answer));
        Ok(Chosen { unread: names, ..chosen_function(entry, Blame::Never, Ok(runner)) })
    }

    /// Chooses `entry` if what it returns, or else what it prints, can be read as the game's answer.
    fn read(
        &self,
        entry: &Entry<'a>,
        runner: &Arc<Remembering>,
        blame: Blame,
        names: &[&str],
    ) -> Result<Option<Chosen<'a>>> {
        for answer in [Answer::Returned, Answer::Printed] {
            let runner = Arc::new(Answering(runner.clone(), answer));
            if self.can_read(&*runner, Interface::Function(signature(entry), blame))? {
                let others = names.iter().filter(|&&name| Some(name) != entry.name()).join(", ");
                let note = (!others.is_empty())
                    .then(|| format!("These functions were not tested: {others}."));
                return Ok(Some(Chosen {
                    notes: Vec::from_iter(note),
                    ..chosen_function(entry, blame, Ok(runner))
                }));
            }
        }
        Ok(None)
    }

    fn can_read(&self, runner: &dyn Runner, interface: Interface) -> Result<bool> {
        let settings = Settings { interface, ..self.settings };
        Ok(unless_problem(self.suite.can_read(runner, settings))? == Some(true))
    }
}

fn chosen_function<'a>(
    entry: &Entry<'a>,
    blame: Blame,
    runner: Result<Arc<dyn Runner>>,
) -> Chosen<'a> {
    let (target, interface) =
        (Target::Code(vec![entry.clone()]), Interface::Function(signature(entry), blame));
    Chosen::new(target, runner, interface)
}

fn signature(entry: &Entry<'_>) -> Signature {
    match entry.kind {
        EntryKind::Function(_, signature) => signature,
        _ => unreachable!("a candidate is a function"),
    }
}

/// Keeps the runs from which a program's ways are learnt, because each is read in several ways.
struct Remembering {
    runner: Arc<dyn Runner>,
    probes: Mutex<HashMap<ProgramInput, Run>>,
}

impl Remembering {
    fn any(&self, test: impl Fn(&Run) -> bool) -> bool {
        self.probes.lock().unwrap_or_else(PoisonError::into_inner).values().any(test)
    }
}

impl Runner for Remembering {
    fn run(&self, input: &ProgramInput, terms: Terms) -> Result<Run> {
        self.runner.run(input, terms)
    }

    fn probe(&self, input: &ProgramInput) -> Result<Run> {
        let mut probes = self.probes.lock().unwrap_or_else(PoisonError::into_inner);
        if !probes.contains_key(input) {
            probes.insert(input.clone(), self.runner.probe(input)?);
        }
        Ok(probes[input].clone())
    }

    fn stop_sharing(&self) {
        self.runner.stop_sharing();
    }

    fn excuse_time_outs(&self) -> Result<()> {
        self.runner.excuse_time_outs()
    }
}

#[derive(Clone, Copy)]
enum Answer {
    Returned,
    Printed,
}

/// Gives a function's answer as the output of its run. It may be a sentence, as a program's is.
struct Answering(Arc<Remembering>, Answer);

impl Answering {
    fn answer(&self, run: Run) -> Run {
        match self.1 {
            Answer::Returned => Run { stdout: returned_text(&run), ..run },
            Answer::Printed => run,
        }
    }
}

fn returned_text(run: &Run) -> String {
    match run.replies.first().and_then(|reply| reply.returned.as_ref()) {
        None | Some(Value::Null | Value::Object { .. }) => String::new(),
        Some(value) => value.to_string(),
    }
}

impl Runner for Answering {
    fn run(&self, input: &ProgramInput, terms: Terms) -> Result<Run> {
        self.0.run(input, terms).map(|run| self.answer(run))
    }

    fn probe(&self, input: &ProgramInput) -> Result<Run> {
        self.0.probe(input).map(|run| self.answer(run))
    }

    fn stop_sharing(&self) {
        self.0.stop_sharing();
    }

    fn excuse_time_outs(&self) -> Result<()> {
        self.0.excuse_time_outs()
    }
}
