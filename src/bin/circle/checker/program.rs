//! Runs someone else's program in bounded time and memory, whatever it does.

use std::ffi::OsString;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::interrupt::Hold;
use super::runner::{Ending, Run, Runner};
use super::start;
use crate::exercises::layout::Feed;

/// How much of the end of standard error is kept.
const STDERR_BYTES: usize = 4096;
/// How often a silent program is looked at.
const POLL: Duration = Duration::from_millis(20);
/// A longer gap between two looks means that `circle` was suspended, which is not the program's fault.
const MAX_TICK: Duration = Duration::from_millis(250);

/// Runs share the machine, except for one that must have it to itself.
static MACHINE: RwLock<()> = RwLock::new(());

pub struct Program<'a> {
    name: &'a OsString,
    file: PathBuf,
    args: &'a [OsString],
    folder: &'a Path,
    timeout: Duration,
    joins_outputs: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CannotStart(String);

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// A running program and all that it starts. Dropping it stops them.
struct Group(Box<dyn ChildWrapper>);

impl Group {
    /// Of the program itself. On Windows the group's own status waits for all that it started.
    fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only if there is nothing left to stop.
        let _ = self.0.start_kill();
        // The program may have left its own group.
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.inner_mut().wait();
    }
}

impl Runner for Program<'_> {
    fn run(&self, feed: &Feed, max_output: usize) -> Result<Run> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        self.run_now(feed, max_output)
    }

    fn run_alone(&self, feed: &Feed, max_output: usize) -> Result<Run> {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        self.run_now(feed, max_output)
    }
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], folder: &'a Path, timeout: Duration) -> Result<Self> {
        let (name, args) = command.split_first().context("there is no command to run")?;
        let file = start::locate(name, folder)?;
        Ok(Self { name, file, args, folder, timeout, joins_outputs: false })
    }

    /// Sends standard error to standard output, so that messages keep their order and their start.
    pub fn joining_outputs(self) -> Self {
        Self { joins_outputs: true, ..self }
    }

    fn run_now(&self, feed: &Feed, max_output: usize) -> Result<Run> {
        const NO_CONNECTION: &str = "cannot connect to the program";
        let hold = Hold::new()?;
        hold.check()?;
        let failed = |error| CannotStart(start::explain(self.name, self.folder, &error));
        let (stdout, its_end) = io::pipe().context(NO_CONNECTION)?;
        let mut group = self.start(feed, its_end).map_err(failed)?;
        let chunks = connect(&mut group, feed.stdin.clone(), stdout).context(NO_CONNECTION)?;
        Ok(self.watch(&mut group, &chunks, max_output, &hold)?)
    }

    fn start(&self, feed: &Feed, stdout: PipeWriter) -> io::Result<Group> {
        let filled =
            |arg: &OsString| arg.to_str().map_or(arg.clone(), |arg| feed.fill_in(arg).into());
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
        command.current_dir(self.folder).stdin(Stdio::piped()).stdout(stdout).stderr(stderr);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        // Another thread's child can hold a fresh copy of the program open for an instant.
        for _ in 0..10 {
            match command.spawn() {
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => thread::sleep(POLL),
                started => return started.map(Group),
            }
        }
        Err(ErrorKind::ExecutableFileBusy.into())
    }

    fn watch(
        &self,
        group: &mut Group,
        chunks: &Receiver<Chunk>,
        max_output: usize,
        hold: &Hold,
    ) -> io::Result<Run> {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let (mut elapsed, mut last_look) = (Duration::ZERO, Instant::now());
        let ending = loop {
            match chunks.recv_timeout(POLL) {
                Ok(Chunk::Stdout(bytes)) => stdout.extend(bytes),
                Ok(Chunk::Stderr(bytes)) => {
                    stderr.extend(bytes);
                    stderr.drain(..stderr.len().saturating_sub(STDERR_BYTES));
                }
                Err(RecvTimeoutError::Timeout) => {}
                // Both outputs are closed, so the exit is usually a moment away.
                Err(RecvTimeoutError::Disconnected) => match group.status()? {
                    Some(status) => break Ending::Exited(status),
                    None => thread::sleep(Duration::from_micros(200)),
                },
            }
            hold.check()?;
            if stdout.len() > max_output {
                // Where the flood was cut must not depend on the size of the chunks.
                stdout.truncate(max_output);
                break Ending::Flooded(max_output);
            }
            let now = Instant::now();
            (elapsed, last_look) = (elapsed + MAX_TICK.min(now - last_look), now);
            if elapsed > self.timeout {
                break match group.status()? {
                    Some(status) if !status.success() => Ending::Exited(status),
                    Some(_) => Ending::LeftChild(self.timeout),
                    None => Ending::StillRunning(self.timeout),
                };
            }
        };
        let text = |bytes| encoding_rs::UTF_8.decode(bytes).0;
        let stdout = anstream::adapter::strip_str(&text(&stdout)).to_string();
        Ok(Run { ending, stdout, stderr: text(&stderr).into_owned() })
    }
}

/// Gives each pipe a thread. None is ever joined, because a process that escapes the group can keep
/// its pipe open.
fn connect(
    Group(child): &mut Group,
    input: String,
    stdout: PipeReader,
) -> io::Result<Receiver<Chunk>> {
    let (sender, receiver) = mpsc::sync_channel(4);
    if let Some(mut stdin) = child.stdin().take() {
        // A program is free not to read its input; its output will show that.
        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
    }
    forward(stdout, Chunk::Stdout, sender.clone())?;
    if let Some(stderr) = child.stderr().take() {
        forward(stderr, Chunk::Stderr, sender)?;
    }
    Ok(receiver)
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let copy = move || {
        let mut buffer = [0; 1 << 14];
        while let Ok(len @ 1..) = pipe.read(&mut buffer)
            && sender.send(chunk(buffer[..len].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(copy).map(drop)
}
