//! A command line that can be run many times, each time with another input.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use percent_encoding::percent_decode_str;
use process_wrap::std::CommandWrap;
use regex_lite::Captures;

use super::clock::POLL;
use super::run::{ProgramInput, Run};
use super::runner::{Isolation, OutOfTime, Runner, Terms};
use super::running::{ProcessGroup, Running};
use super::sandbox::confine::Cell;
use super::sandbox::order::{Order, Refusal, Task};
use super::signals::SignalGuard;
use super::start;
use crate::io::regex;

/// Runs share the machine, except for one that must have it to itself.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The program is given cases.
    Tested,
    /// The program is a command of the user's that builds the work.
    Build,
    Compiler,
}

impl Kind {
    /// A build's standard error goes to its standard output, so that messages keep their order. A
    /// build is over when it exits, even if it leaves a server running.
    pub fn builds(self) -> bool {
        self != Self::Tested
    }
}

pub struct Program {
    name: OsString,
    file: PathBuf,
    args: Vec<OsString>,
    pub folder: PathBuf,
    pub timeout: Duration,
    /// No run goes on past this moment.
    pub deadline: Option<Instant>,
    /// A variable without a value is taken away.
    pub variables: Vec<(&'static str, Option<OsString>)>,
    pub kind: Kind,
    /// Without this, the program has the user's own rights.
    pub cell: Option<Arc<Cell>>,
    /// If this is set, the program gets only a part of what the user's own limits allow.
    pub has_margin: bool,
    /// Messages show the second text of each pair in place of the first.
    pub renames: Vec<(String, String)>,
    /// The own time of the slowest run that has ended.
    slowest: Mutex<Option<Duration>>,
}

impl Runner for Program {
    fn run(&self, input: &ProgramInput, terms: Terms) -> Result<Run> {
        let run = || {
            let mut running = self.start(input, terms)?;
            running.send(input.stdin.clone());
            if !input.stays_open {
                running.close_input();
            }
            self.watch(&mut running, terms, self.time_for(terms), None)
        };
        if terms.isolation != Isolation::Alone {
            return Self::sharing_the_machine(run);
        }
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        run()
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
            deadline: None,
            variables: Vec::new(),
            kind: Kind::Tested,
            cell: None,
            has_margin: false,
            renames: Vec::new(),
            slowest: Mutex::default(),
        })
    }

    pub(super) fn sharing_the_machine<T>(run: impl FnOnce() -> T) -> T {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        run()
    }

    pub(super) fn start(&self, input: &ProgramInput, terms: Terms) -> Result<Running> {
        const NO_CONNECTION: &str = "cannot connect to the program";
        let guard = SignalGuard::new()?;
        guard.check()?;
        ensure!(self.deadline.is_none_or(|end| Instant::now() < end), OutOfTime);
        let (stdout, its_outputs) =
            self.outputs(self.joins_outputs(terms)).context(NO_CONNECTION)?;
        let group = self.spawn(input, its_outputs);
        let group = group.map_err(|error| start::explain(&self.name, &self.folder, error))?;
        Running::new(guard, group, stdout, self.kind.builds(), self.cell.clone())
            .context(NO_CONNECTION)
    }

    /// Gives the time after which a run is stopped.
    pub(super) fn time_for(&self, terms: Terms) -> Duration {
        let slowest = *self.slowest.lock().unwrap_or_else(PoisonError::into_inner);
        let usual = slowest.map_or(self.timeout / 8, |slowest| 2 * slowest);
        terms.margin.map_or(self.timeout, |margin| self.timeout.min(usual + margin))
    }

    pub(super) fn watch(
        &self,
        running: &mut Running,
        terms: Terms,
        time: Duration,
        last_words: Option<&str>,
    ) -> Result<Run> {
        let mut run = running.watch(time, self.deadline, terms.max_output, last_words)?;
        run.was_cut_early = run.ending.timeout().is_some() && time < self.timeout;
        if !run.ending.was_stopped() {
            let mut slowest = self.slowest.lock().unwrap_or_else(PoisonError::into_inner);
            *slowest = slowest.max(Some(run.own_time));
        }
        match Refusal::read(if self.joins_outputs(terms) { &run.stdout } else { &run.stderr_start })
        {
            Some(Refusal::NotStarted(code)) => {
                return Err(start::explain(
                    &self.name,
                    &self.folder,
                    io::Error::from_raw_os_error(code),
                ));
            }
            Some(Refusal::Other(cause)) => bail!("cannot set up the sandbox: {cause}"),
            None => {}
        }
        let joined = self.kind.builds().then_some(&mut run.stdout);
        for text in [&mut run.stderr_start, &mut run.stderr_end].into_iter().chain(joined) {
            *text = self.renamed(text);
        }
        Ok(run)
    }

    /// A temporary folder's name would mean nothing to a student, and differ from run to run.
    pub fn hide_folder(&mut self, folder: &Path) {
        for name in folder.canonicalize().into_iter().chain([folder.to_owned()]) {
            let name = format!("{}{MAIN_SEPARATOR}", name.display());
            let names = [name.replace('\\', "/"), name];
            self.renames.extend(names.map(|name| (name, String::new())));
        }
    }

    pub fn renamed(&self, text: &str) -> String {
        self.renames
            .iter()
            .fold(with_paths_for_addresses(text), |text, (from, to)| text.replace(from, to))
    }

    fn joins_outputs(&self, terms: Terms) -> bool {
        terms.joins_outputs || self.kind.builds()
    }

    /// Returns our end of the program's standard output, and its own ends of both outputs.
    fn outputs(&self, joins: bool) -> io::Result<(Box<dyn Read + Send>, [Stdio; 2])> {
        // A compiler would wait for ever on `#include "/dev/stdout"`. A socket cannot be opened so.
        #[cfg(unix)]
        if self.kind == Kind::Compiler {
            let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
            let theirs = std::os::fd::OwnedFd::from(theirs);
            return Ok((Box::new(ours), [theirs.try_clone()?.into(), theirs.into()]));
        }
        let (ours, theirs) = io::pipe()?;
        let stderr = if joins { theirs.try_clone()?.into() } else { Stdio::piped() };
        Ok((Box::new(ours), [theirs.into(), stderr]))
    }

    /// Prepares the program, without its arguments. The launcher starts it if it needs any limits.
    fn command(&self) -> io::Result<Command> {
        let mut command = Command::new(&self.file);
        if cfg!(unix) && (self.cell.is_some() || self.has_margin) {
            let task = if self.has_margin { Task::RunWithMargin } else { Task::Run };
            command =
                Order::new(task, self.cell.as_ref().map(|cell| cell.rights.clone())).command()?;
            command.arg(&self.file);
        }
        self.cell.iter().for_each(|cell| cell.set_variables(&mut command));
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        Ok(command)
    }

    fn spawn(
        &self,
        input: &ProgramInput,
        [stdout, stderr]: [Stdio; 2],
    ) -> io::Result<ProcessGroup> {
        let filled =
            |arg: &OsString| arg.to_str().map_or(arg.clone(), |arg| input.fill_in(arg).into());
        let mut command = self.command()?;
        for arg in self.args.iter().map(filled) {
            // `cmd` does not know the quoting that other programs on Windows expect.
            #[cfg(windows)]
            if self.name.eq_ignore_ascii_case("cmd") {
                std::os::windows::process::CommandExt::raw_arg(&mut command, arg);
                continue;
            }
            command.arg(arg);
        }
        command.args(&input.arguments).current_dir(&self.folder);
        command.stdin(Stdio::piped()).stdout(stdout).stderr(stderr);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::KillOnDrop).wrap(process_wrap::std::JobObject);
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

/// Node names a module by its address, such as `file:///C:/Zo%C3%AB/game.mjs`.
fn with_paths_for_addresses(text: &str) -> String {
    let path = |found: &Captures<'_>| {
        let path = found.get(1).map_or("", |drive| drive.as_str()).to_owned() + &found[2];
        percent_decode_str(&path).decode_utf8_lossy().into_owned()
    };
    match text.contains("file:///") {
        true => regex(r"file://(?:/([A-Za-z]:))?(/\S*)").replace_all(text, path).into_owned(),
        false => text.to_owned(),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_address_of_a_file_becomes_its_path() {
        let text = "at f (file:///tmp/Zo%C3%AB%20M/a.mjs:2:9)\nfile:///C:/Zo%C3%AB/a.mjs:2\n100%20";
        assert_eq!(
            with_paths_for_addresses(text),
            "at f (/tmp/Zoë M/a.mjs:2:9)\nC:/Zoë/a.mjs:2\n100%20"
        );
    }

    #[test]
    fn a_run_gets_its_variables_and_keeps_its_time_and_both_ends_of_standard_error() {
        let command =
            ["sh", "-c", "sleep 0.05; { echo $FIRST; seq 5000; } >&2"].map(OsString::from);
        let mut program = Program::new(&command, Path::new("."), Duration::from_secs(60)).unwrap();
        program.variables.push(("FIRST", Some("start".into())));
        let run = program.probe(&ProgramInput::default()).unwrap();
        assert!(run.stderr_start.starts_with("start\n1\n") && run.stderr_end.ends_with("\n5000\n"));
        assert_eq!([run.stderr_start.len(), run.stderr_end.len()], [4096; 2]);
        assert!(run.elapsed > Duration::ZERO);
    }
}
