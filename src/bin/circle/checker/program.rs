//! Runs someone else's program in bounded time and memory, whatever it does.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::interrupt::Interrupt;
use super::runner::{Ending, Run, Runner};

/// How much of the end of standard error is kept.
const STDERR_BYTES: usize = 4096;
/// How often a silent program is looked at.
const POLL: Duration = Duration::from_millis(20);

pub struct Program<'a> {
    name: &'a OsString,
    args: &'a [OsString],
    timeout: Duration,
    interrupt: Interrupt,
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// A running program and all that it starts. Dropping it stops them.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only if there is nothing left to stop.
        let _ = self.0.start_kill();
        if let Ok(None) = self.0.try_wait() {
            // The program may have left its own group.
            let _ = self.0.inner_mut().start_kill();
        }
        let _ = self.0.wait();
    }
}

impl Runner for Program<'_> {
    fn run(&self, input: String, max_output: usize) -> Result<Run> {
        self.interrupt.deferred(|| {
            let mut group = self.start()?;
            let chunks = connect(&mut group, input).context("cannot connect to the program")?;
            Ok(self.watch(&mut group, &chunks, max_output)?)
        })?
    }
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration) -> Result<Self> {
        let (name, args) = command.split_first().context("there is no command to run")?;
        Ok(Self { name, args, timeout, interrupt: Interrupt::watch()? })
    }

    fn start(&self) -> Result<Group> {
        let mut command = CommandWrap::with_new(self.name, |command| {
            command
                .args(self.args)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Group).with_context(|| {
            let name = self.name.to_string_lossy();
            let advice = if name.contains(' ') {
                " (no shell splits it, so leave out the quotes)"
            } else {
                ""
            };
            format!("cannot start \"{name}\"{advice}")
        })
    }

    fn watch(
        &self,
        group: &mut Group,
        chunks: &Receiver<Chunk>,
        max_output: usize,
    ) -> io::Result<Run> {
        let started = Instant::now();
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let ending = loop {
            match chunks.recv_timeout(POLL) {
                Ok(Chunk::Stdout(bytes)) => stdout.extend(bytes),
                Ok(Chunk::Stderr(bytes)) => {
                    stderr.extend(bytes);
                    stderr.drain(..stderr.len().saturating_sub(STDERR_BYTES));
                }
                Err(RecvTimeoutError::Timeout) => {}
                // Both outputs are closed, so the exit is usually a moment away.
                Err(RecvTimeoutError::Disconnected) => match group.0.try_wait()? {
                    Some(status) => break Ending::Exited(status),
                    None => thread::sleep(Duration::from_micros(200)),
                },
            }
            if stdout.len() > max_output {
                break Ending::Flooded(max_output);
            }
            if started.elapsed() > self.timeout || self.interrupt.is_pending() {
                break match group.0.try_wait()? {
                    Some(status) if !status.success() => Ending::Exited(status),
                    Some(_) => Ending::LeftChild(self.timeout),
                    None => Ending::StillRunning(self.timeout),
                };
            }
        };
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ok(Run { ending, stdout: text(&stdout), stderr: text(&stderr) })
    }
}

/// Gives each pipe a thread. None is ever joined, because a process that escapes the group can keep
/// its pipe open.
fn connect(Group(child): &mut Group, input: String) -> io::Result<Receiver<Chunk>> {
    let (sender, receiver) = mpsc::sync_channel(4);
    if let Some(mut stdin) = child.stdin().take() {
        // A program is free not to read its input; its output will show that.
        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
    }
    if let Some(stdout) = child.stdout().take() {
        forward(stdout, Chunk::Stdout, sender.clone())?;
    }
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
