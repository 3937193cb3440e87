//! Runs a compiler or a build command, and turns its failure into a message for the author.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::holder::write::HOLDER;
use super::language::{EntryKind, Job, SourceFile};
use super::site::{Site, Stakes};
use crate::io::escape::quoted;
use crate::io::regex;
use crate::process::program::{Kind, Program};
use crate::process::run::{Ending, ProgramInput};
use crate::process::runner::{Isolation, Problem, ProblemKind, Runner, Terms};
use crate::process::sandbox::room::{Machine, tells_of_a_kill};

const COMPILER_TIME: Duration = Duration::from_secs(30);
const BUILD_TIME: Duration = Duration::from_secs(120);
const MAX_OUTPUT_BYTES: usize = 16 << 20;
/// Only a compiler's first messages matter, because the later ones often follow from them.
const LINES_SHOWN: usize = 40;

/// Compilers and interpreters say one of these when a library is not installed.
#[rustfmt::skip]
const MISSING_LIBRARY: [&str; 6] = [
    "ModuleNotFoundError", "Cannot find module", "Cannot find package", " does not exist\n",
    ": No such file or directory\n", "' file not found\n",
];

/// Each group is a function that is used, but not written. An error without a place comes from our driver.
const UNWRITTEN: &str = r#"(?mx)
    undefined\ (?: reference\ to\ . | symbol:\ ) ( [\w:~]+ \( [^)\n]* \) )
  | " ( [\w:~]+ \( [^)\n]* \) ) [^"\n]* ",\ referenced\ from
  | ^error:\ no\ matching\ function\ for\ call\ to\ . ( [\w:]+ \( int,\ int \) )
  | ^error:\ no\ matching\ ( constructor )"#;

pub struct Failed {
    pub ending: Ending,
    pub messages: String,
}

/// Returns what the build has printed. The outer error is a fault of the machine.
pub fn run(site: &Site, mut program: Program) -> Result<Result<String, Failed>> {
    program.timeout = if program.kind == Kind::Compiler { COMPILER_TIME } else { BUILD_TIME };
    let attempt = |isolation| {
        program.run(
            &ProgramInput::default(),
            Terms { max_output: MAX_OUTPUT_BYTES, isolation, ..Terms::PROBE },
        )
    };
    let machine = Machine::now(1);
    let mut run = attempt(Isolation::OwnProcess)?;
    // A compiler that cannot start a process waits and tries again, which makes each further build slow.
    if !run.ending.is_success() {
        machine.check_room()?;
    }
    match run.ending {
        // Other builds may have taken the memory that this one needed.
        Ending::Exited(_) if !run.ending.exited_normally() => run = attempt(Isolation::Alone)?,
        Ending::Exited(status) if !status.success() && site.conditions.stakes == Stakes::Marks => {
            run = attempt(Isolation::OwnProcess)?;
        }
        _ => {}
    }
    ensure!(
        !run.ending.was_killed(),
        "the system stopped the build, as it does if memory runs out"
    );
    let messages = run.stdout.replace("\r\n", "\n");
    if run.ending.is_success() || matches!(run.ending, Ending::LeftChild(_)) {
        return Ok(Ok(messages));
    }
    if tells_of_a_kill(&messages) {
        machine.check_memory()?;
    }
    Ok(Err(Failed { ending: run.ending, messages }))
}

impl Failed {
    pub fn with_messages(self, edit: impl FnOnce(&str) -> String) -> Self {
        Self { messages: edit(&self.messages), ..self }
    }

    pub fn how(&self) -> String {
        match self.ending {
            Ending::Exited(status) => status.to_string(),
            Ending::TimedOut(time) | Ending::LeftChild(time) => {
                format!("it passed the limit of {} seconds", time.as_secs())
            }
            Ending::TooMuchOutput(bytes) => format!("it printed over {} MiB", bytes >> 20),
            Ending::OverLimit(limit) => format!("it {limit}"),
        }
    }

    /// A build that crashed or was slow does not show that the code is wrong.
    pub fn kind(&self) -> ProblemKind {
        match self.ending.exited_normally() || matches!(self.ending, Ending::OverLimit(_)) {
            true => ProblemKind::DoesNotCompile,
            false => ProblemKind::Doubt,
        }
    }
}

/// Tries each way to build `job`, until one succeeds. If none does, the one with
/// the fewest errors is reported, because its errors are most likely the real ones.
pub fn first_that_compiles<T>(
    job: &Job<'_>,
    attempts: impl IntoIterator<Item = Result<Result<T, Failed>>>,
) -> Result<T> {
    let what = match job.entries[0].kind {
        // In C++ a class has several files, and the error may be in any of them.
        EntryKind::Class(class, _) if !class.is_generic => format!("the class {}", class.name),
        EntryKind::List(ref list) if list.class().is_some() => format!("the class {}", list.name),
        _ => job.entries[0].file().name(),
    };
    let (files, mut failures) = (job.files(), Vec::new());
    for attempt in attempts {
        match attempt? {
            Ok(built) => return Ok(built),
            Err(failed) if failed.ending.exited_normally() => failures.push(failed),
            Err(failed) => {
                let says = quoted("The compiler says", first_lines(&failed.messages));
                let text = format!("the build of {what} did not finish ({})\n{says}", failed.how());
                bail!(Problem::new(text).of_kind(failed.kind()));
            }
        }
    }
    let errors = |failed: &Failed| failed.messages.matches("error").count();
    let failed = failures.into_iter().min_by_key(errors).context("nothing was built")?;
    if matches!(job.entries[0].kind, EntryKind::List(_)) && is_in_our_code(&failed.messages) {
        let problem =
            Problem::new("its functions take or give something that circle cannot call them with");
        bail!(problem.with_next_step(
            "Let the list hold whole numbers, and link its nodes with plain pointers."
        ));
    }
    let unwritten = regex(UNWRITTEN).captures(&failed.messages);
    let how = match unwritten.and_then(|found| found.iter().skip(1).flatten().next()) {
        Some(name) if name.as_str() == "constructor" => {
            ", because its constructor is not written yet".to_owned()
        }
        Some(name) => format!(", because {} is not written yet", name.as_str()),
        None if failed.messages.trim().is_empty() => format!(" ({})", failed.how()),
        None => String::new(),
    };
    let says = quoted("The compiler says", first_lines(&failed.messages));
    let problem = match files.iter().find_map(|file| Some((file.name(), file.legacy?.name()))) {
        None => Problem::compiler_error(format!("{what} does not compile{how}\n{says}")),
        // The encoding is a guess, and a wrong guess could have caused the error.
        Some((file, encoding)) => {
            let text = format!(
                "{what} does not compile, and {file} was read as {encoding}, which may be wrong"
            );
            Problem::new(format!("{text}\n{says}")).with_next_step("Save the file as UTF-8.")
        }
    };
    bail!(
        missing_header(&files, &failed.messages)
            .or_else(|| missing_library(&failed.messages))
            .unwrap_or(problem)
    )
}

/// An error in the holder that we wrote has no place in the work's own code.
fn is_in_our_code(messages: &str) -> bool {
    let has_place =
        regex(r":\d+:(\d+:)? (fatal )?error|undefined (reference|symbol)|referenced from|Error")
            .is_match(messages);
    messages.contains(HOLDER) || (messages.contains("error") && !has_place)
}

/// A header in quotes belongs to the work, or comes from the teacher.
fn missing_header(files: &[&SourceFile], messages: &str) -> Option<Problem> {
    let includes = files
        .iter()
        .flat_map(|file| file.outline.imports.iter().map(move |(name, _)| (file, name)));
    let mut in_quotes = includes
        .filter_map(|(file, name)| Some((file, name.strip_prefix('"')?.strip_suffix('"')?)));
    let (file, name) = in_quotes.find(|(_, name)| {
        messages.contains(&format!(" {name}: No such file"))
            || messages.contains(&format!("'{name}' file not found"))
    })?;
    let problem =
        Problem::new(format!("{} includes the file {name}, which is missing", file.name()));
    Some(problem.with_next_step(format!(
        "Put {name} beside your other files, or add its folder with --provide DIR."
    )))
}

/// Recognises the messages of code that needs a library which is not there.
pub fn missing_library(messages: &str) -> Option<Problem> {
    let is_sign = |line: &&str| MISSING_LIBRARY.iter().any(|sign| line.contains(sign));
    let line = quoted("The message is", messages.split_inclusive('\n').find(is_sign)?.lines());
    let problem = Problem::new(format!("it needs a library or a file that is not here\n{line}"));
    Some(problem.with_next_step("Install the library, or add its source files with --provide DIR."))
}

pub fn first_lines(messages: &str) -> impl Iterator<Item = &str> {
    messages.trim_end().lines().take(LINES_SHOWN)
}
