//! A command line that can be run many times, each time with another input.

use std::ffi::OsString;
use std::io::{self, ErrorKind, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{PoisonError, RwLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use process_wrap::std::CommandWrap;

use super::run::{ProgramInput, Run};
use super::running::{POLL, ProcessGroup, Running};
use super::signals::SignalGuard;
use super::start;

/// Runs share the machine, except for one that must have it to itself.
static MACHINE: RwLock<()> = RwLock::new(());

/// The checker sees every kind of program through this trait. In tests a closure implements it.
pub trait Runner: Sync {
    /// Runs the program on `input`, and stops it if it prints over `max_output` bytes.
    fn run(&self, input: &ProgramInput, max_output: usize) -> Result<Run>;

    /// Repeats a run that went wrong. Other programs may have caused a time-out, so they wait.
    fn run_again(&self, input: &ProgramInput, max_output: usize, _first: &Run) -> Result<Run> {
        self.run(input, max_output)
    }
}

#[derive(Clone)]
pub struct Program {
    name: OsString,
    file: PathBuf,
    args: Vec<OsString>,
    folder: PathBuf,
    timeout: Duration,
    pub variables: Vec<(&'static str, OsString)>,
    /// If this is set, standard error goes to standard output, so that messages keep their order.
    pub joins_outputs: bool,
    /// Messages show the second text of each pair in place of the first.
    pub renames: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CannotStart(String);

impl Runner for Program {
    fn run(&self, input: &ProgramInput, max_output: usize) -> Result<Run> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        self.run_now(input, max_output)
    }

    fn run_again(&self, input: &ProgramInput, max_output: usize, first: &Run) -> Result<Run> {
        if first.ending.timeout().is_none() {
            return self.run(input, max_output);
        }
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        self.run_now(input, max_output)
    }
}

impl Program {
    pub fn new(command: &[OsString], folder: &Path, timeout: Duration) -> Result<Self> {
        let (name, args) = command.split_first().context("there is no command to run")?;
        Ok(Self {
            name: name.clone(),
            file: start::locate(name, folder)?,
            args: args.to_vec(),
            folder: folder.to_owned(),
            timeout,
            variables: Vec::new(),
            joins_outputs: false,
            renames: Vec::new(),
        })
    }

    fn run_now(&self, input: &ProgramInput, max_output: usize) -> Result<Run> {
        const NO_CONNECTION: &str = "cannot connect to the program";
        let guard = SignalGuard::new()?;
        guard.check()?;
        let failed = |error| CannotStart(start::explain(&self.name, &self.folder, &error));
        let (stdout, its_end) = io::pipe().context(NO_CONNECTION)?;
        let group = self.spawn(input, its_end).map_err(failed)?;
        let running = Running::new(guard, group, input.stdin.clone(), stdout);
        let mut run = running.context(NO_CONNECTION)?.watch(self.timeout, max_output)?;
        let joined = self.joins_outputs.then_some(&mut run.stdout);
        for text in [&mut run.stderr_start, &mut run.stderr_end].into_iter().chain(joined) {
            self.renames.iter().for_each(|(from, to)| *text = text.replace(from, to));
        }
        Ok(run)
    }

    fn spawn(&self, input: &ProgramInput, stdout: PipeWriter) -> io::Result<ProcessGroup> {
        let filled =
            |arg: &OsString| arg.to_str().map_or(arg.clone(), |arg| input.fill_in(arg).into());
        let mut command = Command::new(&self.file);
        for arg in self.args.iter().map(filled) {
            // `cmd` does not know the quoting that other programs on Windows expect.
            #[cfg(windows)]
            if self.name.eq_ignore_ascii_case("cmd") {
                std::os::windows::process::CommandExt::raw_arg(&mut command, arg);
                continue;
            }
            command.arg(arg);
        }
        let stderr = if self.joins_outputs { stdout.try_clone()?.into() } else { Stdio::piped() };
        command.current_dir(&self.folder).envs(self.variables.iter().cloned());
        command.stdin(Stdio::piped()).stdout(stdout).stderr(stderr);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        // Another thread's child can hold a fresh copy of the program open for an instant.
        for _ in 0..10 {
            match command.spawn() {
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => thread::sleep(POLL),
                started => return started.map(ProcessGroup),
            }
        }
        Err(ErrorKind::ExecutableFileBusy.into())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_run_gets_its_variables_and_keeps_its_time_and_both_ends_of_standard_error() {
        let command =
            ["sh", "-c", "sleep 0.05; { echo $FIRST; seq 5000; } >&2"].map(OsString::from);
        let mut program = Program::new(&command, Path::new("."), Duration::from_secs(60)).unwrap();
        program.variables.push(("FIRST", "start".into()));
        let run = program.run(&ProgramInput::default(), 0).unwrap();
        assert!(run.stderr_start.starts_with("start\n1\n") && run.stderr_end.ends_with("\n5000\n"));
        assert_eq!([run.stderr_start.len(), run.stderr_end.len()], [4096; 2]);
        assert!(run.elapsed > Duration::ZERO);
    }
}
