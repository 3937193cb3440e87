//! Runs a compiler or a build command, and turns its failure into a message for the author.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::language::Language;
use super::work::Work;
use crate::io::escape::quoted;
use crate::process::program::Program;
use crate::process::run::{Ending, ProgramInput, Run};
use crate::process::runner::{Isolation, Problem, Runner, UnusableTool};

const TIMEOUT: Duration = Duration::from_secs(120);
const MAX_OUTPUT_BYTES: usize = 16 << 20;
/// Only a compiler's first messages matter, because the later ones often follow from them.
const LINES_SHOWN: usize = 40;

/// Compilers and interpreters say one of these when a library is not installed.
#[rustfmt::skip]
const MISSING_LIBRARY: [&str; 6] = [
    "ModuleNotFoundError", "Cannot find module", "Cannot find package", " does not exist\n",
    ": No such file or directory\n", "' file not found\n",
];

/// Compilers say one of these when the machine gives them too little memory, or too few processes
/// or open files. A system that has no memory left kills its largest process.
#[rustfmt::skip]
const SHORTAGE: [&str; 14] = [
    "Cannot allocate memory", "virtual memory exhausted", ": out of memory allocating",
    "LLVM ERROR: out of memory", "failed to map segment", "Killed signal terminated program",
    "internal compiler error: Killed", "unable to execute command: Killed",
    "terminated with signal 9", "insufficient memory for the Java Runtime",
    "Error occurred during initialization of VM", "The system is out of resources",
    "Resource temporarily unavailable", "Too many open files",
];
/// A shell exits with this status when the system kills its command.
const KILLED_STATUS: i32 = 128 + 9;

pub struct Failed {
    /// This says how the build ended, such as with which exit status.
    pub how: String,
    /// A build that crashed or was stopped does not show that the code is wrong.
    pub has_finished: bool,
    pub messages: String,
}

/// Runs `line` in the system's shell, inside the copy.
pub fn in_shell(line: &str, work: &Work) -> Result<()> {
    let shell = match cfg!(windows) {
        // `/S` drops just the outer quotes, whatever others the line has.
        true => ["cmd", "/S /C", &format!("\"{line}\"")].map(OsString::from),
        false => ["sh", "-c", line].map(OsString::from),
    };
    let mut shell = work.program(&shell, &[])?;
    // Without a locale, `javac` refuses a letter such as ö even in a comment.
    let is_unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().all(is_unset) {
        shell.variables.push(("LC_CTYPE", "C.UTF-8".into()));
    }
    let Err(Failed { how, has_finished, messages }) = run(shell)? else { return Ok(()) };
    let is_missing = |word: &&str| {
        let signs = [
            format!(": {word}: not found"),
            format!(": {word}: command not found"),
            format!("'{word}' is not recognized"),
        ];
        !word.contains(['/', '\\', '.'])
            && signs.iter().any(|sign| messages.contains(sign))
            && which::which(word).is_err()
    };
    let mut words = line.split(|c: char| c.is_whitespace() || ";&|()".contains(c));
    if let Some(tool) = words.find(is_missing) {
        bail!(UnusableTool(format!("the build needs {tool}, which is not on the PATH")));
    }
    work.submission.check_disk()?;
    // The shell has this status for a command that it cannot find, which may not be the work's fault.
    let is_compiler_error = has_finished && !how.ends_with(": 127");
    let printed = quoted("It printed", first_lines(&messages));
    bail!(Problem {
        is_compiler_error,
        ..Problem::new(format!("the build failed ({how})\n{printed}"))
    })
}

/// The outer error is a fault of the machine.
pub fn run(mut program: Program) -> Result<Result<(), Failed>> {
    (program.is_build, program.timeout) = (true, TIMEOUT);
    let attempt = |isolation| program.run(&ProgramInput::default(), MAX_OUTPUT_BYTES, isolation);
    let mut run = attempt(Isolation::OwnProcess)?;
    // Other builds may have taken the memory or the time that this one needed.
    if !run.ending.exited_normally() || shortage(&run).is_some() {
        run = attempt(Isolation::Alone)?;
    }
    if let Some(sign) = shortage(&run) {
        bail!(UnusableTool(format!(
            "this machine has too little memory or another resource for the build ({sign})"
        )));
    }
    let how = match run.ending {
        Ending::Exited(status) if !status.success() => status.to_string(),
        Ending::Exited(_) | Ending::LeftChild(_) => return Ok(Ok(())),
        Ending::TimedOut(_) => "it took over 2 minutes".to_owned(),
        Ending::TooMuchOutput(bytes) => format!("it printed over {} MiB", bytes >> 20),
    };
    let has_finished = run.ending.exited_normally();
    Ok(Err(Failed { how, has_finished, messages: run.stdout.replace("\r\n", "\n") }))
}

/// Returns the sign that a build failed because the machine ran out of something.
fn shortage(run: &Run) -> Option<&'static str> {
    let Ending::Exited(status) = run.ending else { return None };
    #[cfg(unix)]
    let is_killed = std::os::unix::process::ExitStatusExt::signal(&status) == Some(9);
    #[cfg(not(unix))]
    let is_killed = false;
    if is_killed || status.code() == Some(KILLED_STATUS) {
        return Some("the system killed it");
    }
    // A compiler also quotes the code, whose own messages may have the same words.
    let is_code = |line: &&str| line.starts_with(char::is_whitespace) || line.contains('"');
    let mut lines = run.stdout.lines().filter(|line| !status.success() && !is_code(line));
    lines.find_map(|line| SHORTAGE.into_iter().find(|sign| line.contains(sign)))
}

/// Tries each way to build the code that `what` names, until one succeeds. If none does, the one with
/// the fewest errors is reported, because its errors are most likely the real ones.
pub fn first_that_compiles<T>(
    work: &Work,
    language: Language,
    what: &str,
    attempts: impl IntoIterator<Item = Result<Result<T, Failed>>>,
) -> Result<T> {
    let mut failures = Vec::new();
    for attempt in attempts {
        match attempt? {
            Ok(built) => return Ok(built),
            Err(failed) => failures.push(failed),
        }
    }
    // macOS has commands named javac and c++ that only say that they are not installed.
    let flag = if language == Language::Java { "-version" } else { "--version" };
    let version = work.program(&[language.tool()?, vec![flag.into()]].concat(), &[])?;
    ensure!(run(version)?.is_ok(), language.missing("its compiler does not start"));
    work.submission.check_disk()?;
    let errors = |failed: &Failed| failed.messages.matches("error").count();
    let Failed { how, has_finished, messages } =
        failures.into_iter().min_by_key(errors).context("nothing was built")?;
    let says = quoted("The compiler says", first_lines(&messages));
    if !has_finished {
        bail!(Problem::new(format!("the build of {what} did not finish ({how})\n{says}")));
    }
    let how = if messages.trim().is_empty() { format!(" ({how})") } else { String::new() };
    let problem = Problem::compiler_error(format!("{what} does not compile{how}\n{says}"));
    bail!(missing_library(&messages).unwrap_or(problem))
}

/// Recognises the messages of code that needs a library which is not there.
pub fn missing_library(messages: &str) -> Option<Problem> {
    let is_sign = |line: &&str| MISSING_LIBRARY.iter().any(|sign| line.contains(sign));
    let line = quoted("The message is", messages.split_inclusive('\n').find(is_sign)?.lines());
    let problem = Problem::new(format!("it needs a library or a file that is not here\n{line}"));
    Some(problem.with_next_step("Install the library, or add its source files with --provide DIR."))
}

fn first_lines(messages: &str) -> impl Iterator<Item = &str> {
    messages.trim_end().lines().take(LINES_SHOWN)
}
