//! Builds the entries of one piece of work. They share one build if it succeeds. If it does not, each is
//! built alone, so that an error costs only the groups that need the broken part.

use std::sync::Arc;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::read::Work;
use super::unwritten::{self, Unwritten};
use crate::languages::language::{Built, Entry, EntryKind, Job, Purpose, Role};
use crate::process::call::{Ability, Call, Reply};
use crate::process::parallel;
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::{OutOfTime, Problem, ProblemKind, Runner, Terms};

const NO_EXTRA_CREDIT: &str = "the extra credit is for classes that copy and free their own memory";

type MaybeRunner = Result<Arc<dyn Runner>, Problem>;

pub struct Builds<'a> {
    pub work: &'a Work,
    purpose: Purpose,
    jobs: usize,
    built: Vec<(Entry<'a>, MaybeRunner)>,
    /// The compilers have printed this in the builds that succeeded.
    pub messages: String,
}

impl<'a> Builds<'a> {
    pub fn new(work: &'a Work, purpose: Purpose, jobs: usize) -> Self {
        Self { work, purpose, jobs, built: Vec::new(), messages: String::new() }
    }

    /// Builds those of `entries` that can share a build. An error in them is left for later.
    pub fn try_together(&mut self, entries: impl IntoIterator<Item = Entry<'a>>) -> Result<()> {
        let mut sharing = Vec::<Entry<'_>>::new();
        for entry in entries.into_iter().filter(|entry| (entry.language().can_share)(entry)) {
            sharing.extend((!sharing.iter().any(|known| known.is(&entry))).then_some(entry));
        }
        for entries in
            sharing.into_iter().into_group_map_by(|entry| entry.language().name).into_values()
        {
            let job = self.job(&entries, self.jobs);
            // A linker would take two classes of one name for the same class.
            let files = job.files();
            let types = files
                .iter()
                .flat_map(|file| file.types().map(|it| (&it.owners, &it.name)).unique());
            if entries.len() == 1 || !types.into_iter().all_unique() {
                continue;
            }
            match (job.language().build)(&job) {
                Ok(Built { runners, messages }) => {
                    self.built.extend(entries.iter().cloned().zip(runners.into_iter().map(Ok)));
                    self.messages += &messages;
                }
                Err(error) if error.is::<Problem>() || error.is::<OutOfTime>() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Gives what runs one target's `entries`, and builds those that are not built yet.
    pub fn runner(&mut self, entries: &[Entry<'a>]) -> Result<Arc<dyn Runner>> {
        let waiting = entries.iter().filter(|entry| self.find(entry).is_none()).collect_vec();
        let jobs_each = (self.jobs / waiting.len().max(1)).max(1);
        let build = |entry: &Entry<'a>| {
            let built = (entry.language().build)(&self.job(std::slice::from_ref(entry), jobs_each));
            anyhow::Ok((entry.clone(), built.map(Ok).or_else(|error| error.downcast().map(Err))?))
        };
        for built in parallel::map_until(waiting.into_iter(), self.jobs, build, Result::is_err) {
            let (entry, built) = built?;
            self.messages.extend(built.iter().map(|built| &*built.messages));
            let built = built.map_err(|problem| with_provided_header(problem, &entry));
            self.built.push((entry, built.map(|mut built| built.runners.swap_remove(0))));
        }
        let mut classes = Vec::new();
        for (entry, built) in
            entries.iter().filter_map(|entry| Some((entry, self.find(entry)?.clone())))
        {
            let built = built.and_then(|runner| Ok((runner, Unwritten::in_entry(entry)?)));
            match entry.kind {
                EntryKind::Class(class, ability) => classes.push((class.name, ability, built)),
                _ => return Ok(built?.0),
            }
        }
        // If no class can run, the groups that only read the code must not pass either.
        match classes.iter().map(|(.., built)| built.as_ref().err()).collect::<Option<Vec<_>>>() {
            Some(problems) => bail!(unwritten::worst(&problems)),
            None => Ok(Arc::new(Classes(classes))),
        }
    }

    pub fn job<'b>(&'b self, entries: &'b [Entry<'a>], jobs: usize) -> Job<'b> {
        Job {
            site: &self.work.site,
            all_files: &self.work.sources.files,
            entries,
            purpose: self.purpose,
            jobs,
        }
    }

    fn find(&self, entry: &Entry<'a>) -> Option<&MaybeRunner> {
        self.built.iter().find(|(known, _)| known.is(entry)).map(|(_, built)| built)
    }
}

/// A student's methods do not fit the starter's header, which lacks their fields.
fn with_provided_header(problem: Problem, entry: &Entry<'_>) -> Problem {
    if entry.file().role != Role::Provided || !matches!(entry.kind, EntryKind::Class(..)) {
        return problem;
    }
    let (cause, header, details) = (problem.cause(), entry.file().name(), problem.details());
    let whose =
        format!("{header} is the teacher's, because the work has no such header of its own");
    Problem { text: format!("{cause}, and {whose}{details}"), ..problem }
}

/// Sends the calls of a case to the builds of their classes.
struct Classes(Vec<(&'static str, Ability, Result<BuiltClass, Problem>)>);

type BuiltClass = (Arc<dyn Runner>, Unwritten);

/// Cuts `input` where it goes from one class to another.
pub fn by_class(input: &ProgramInput) -> Vec<(&str, Ability, ProgramInput)> {
    let ability = input.calls.iter().map(Call::ability).max().unwrap_or(Ability::Methods);
    let mut class = input.calls.iter().find_map(Call::class).unwrap_or_default();
    let mut calls = input.calls.iter().peekable();
    let parts = input.calls.iter().chunk_by(|&call| {
        // An alarm belongs to the call after it.
        calls.next();
        let call = calls.peek().copied().filter(|_| *call == Call::Alarm).unwrap_or(call);
        class = call.class().unwrap_or(class);
        class
    });
    parts
        .into_iter()
        .map(|(class, calls)| (class, ability, calls.cloned().collect_vec().into()))
        .collect()
}

impl Runner for Classes {
    fn run(&self, input: &ProgramInput, terms: Terms) -> Result<Run> {
        let mut whole = Run::default();
        for (class, ability, part) in by_class(input) {
            let mut builds = self.0.iter().filter(|&&(name, ..)| name == class).peekable();
            if builds.peek().is_none() {
                bail!(Problem::compiler_error(format!("the class {class} is missing")));
            }
            let Some((.., built)) = builds.find(|&&(_, own, _)| own == ability) else {
                bail!(Problem::new(NO_EXTRA_CREDIT).of_kind(ProblemKind::NotWritten));
            };
            let (runner, unwritten) = built.as_ref().map_err(Clone::clone)?;
            unwritten.check(&part.calls)?;
            let mut run = runner.run(&part, terms)?;
            let before = whole.stdout.len();
            let moved = |reply: Reply| Reply {
                printed: before + reply.printed.start..before + reply.printed.end,
                ..reply
            };
            whole.replies.extend(run.replies.drain(..).map(moved));
            let (stdout, elapsed) = (whole.stdout + &run.stdout, whole.elapsed + run.elapsed);
            whole = Run { stdout, elapsed, replies: whole.replies, ..run };
            if !whole.ending.is_success() {
                break;
            }
        }
        Ok(whole)
    }

    fn stop_sharing(&self) {
        self.0.iter().flat_map(|(.., built)| built).for_each(|(runner, _)| runner.stop_sharing());
    }
}
