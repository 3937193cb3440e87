//! Watches a running program in bounded time and memory, whatever the program does.

use std::io::{self, Read, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Result, ensure};
use process_wrap::std::ChildWrapper;

use super::clock::{Clock, MAX_TICK, POLL};
use super::run::{Ending, Run, STDERR_BYTES};
use super::runner::OutOfTime;
use super::sandbox::confine::Cell;
use super::sandbox::limits::Limit;
use super::sandbox::processes::Group;
use super::signals::SignalGuard;

/// If a program gets less than a tenth of the time, after this long, its run proves nothing.
const BUSY_TIME: Duration = Duration::from_secs(20);
/// A driver's case that is this short writes little, so it can wait for the next usual measuring.
const BRIEF_TIME: Duration = Duration::from_millis(3);

/// Dropping this stops the program and every process that it started.
pub struct ProcessGroup(pub Box<dyn ChildWrapper>);

impl ProcessGroup {
    /// Asks the program itself, because on Windows the group's status waits for every process.
    fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    fn stop(&mut self) {
        // These fail only if there is nothing left to stop.
        let _ = self.0.start_kill();
        // The program may have left its own group.
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.inner_mut().wait();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.stop();
    }
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub struct Running {
    group: ProcessGroup,
    processes: Group,
    /// Dropping this closes the program's input.
    input: Option<Sender<String>>,
    chunks: Receiver<Chunk>,
    /// If this is set, output that other processes hold open is not waited for.
    ends_with_its_exit: bool,
    cell: Option<Arc<Cell>>,
    /// At this moment the program is next measured against the limits of its cell.
    next_measuring: Instant,
    /// This is dropped after `group`, so a signal ends `circle` only once the program is stopped.
    guard: SignalGuard,
}

impl Running {
    /// Gives each pipe a thread. None is ever joined, because a process that leaves the group can
    /// keep its pipe open.
    pub fn new(
        guard: SignalGuard,
        mut group: ProcessGroup,
        stdout: Box<dyn Read + Send>,
        ends_with_its_exit: bool,
        cell: Option<Arc<Cell>>,
    ) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(4);
        let (input, texts) = mpsc::channel::<String>();
        if let Some(mut stdin) = group.0.stdin().take() {
            // A program is free not to read its input; its output will show that.
            let write = move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
            thread::Builder::new().spawn(write)?;
        }
        forward(stdout, Chunk::Stdout, sender.clone())?;
        if let Some(stderr) = group.0.stderr().take() {
            forward(stderr, Chunk::Stderr, sender)?;
        }
        let next_measuring = Instant::now() + POLL;
        Ok(Self {
            processes: Group::new(group.0.id()),
            group,
            input: Some(input),
            chunks,
            ends_with_its_exit,
            cell,
            next_measuring,
            guard,
        })
    }

    pub fn send(&self, text: String) {
        self.input.iter().for_each(|input| drop(input.send(text.clone())));
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Keeps confined code from running unwatched between two cases. Returns false if the process must
    /// not be kept, because it has started another that would outlive the case.
    pub fn pause(&mut self) -> io::Result<bool> {
        if self.cell.is_none() {
            return Ok(true);
        }
        self.processes.set_paused(true);
        Ok(!self.processes.has_several_processes()?)
    }

    pub fn resume(&self) {
        self.cell.iter().for_each(|_| self.processes.set_paused(false));
    }

    fn passed_limit(&mut self) -> io::Result<Option<Limit>> {
        let started = Instant::now();
        let Some(cell) = self.cell.as_ref().filter(|_| started >= self.next_measuring) else {
            return Ok(None);
        };
        let limit = cell.passed_limit(Some(&mut self.processes))?;
        // Measuring many files is slow, and must not take most of the time.
        self.next_measuring = Instant::now() + POLL.max(3 * started.elapsed()).min(MAX_TICK);
        Ok(limit)
    }

    /// A short run may have filled the disk before it was ever measured.
    fn settle(&mut self, ending: Ending) -> io::Result<Ending> {
        let Some(cell) = &self.cell else { return Ok(ending) };
        let limit = match ending {
            Ending::OverLimit(limit) => Some(limit),
            _ => cell.passed_limit(None)?,
        };
        let Some(limit) = limit else { return Ok(ending) };
        self.group.stop();
        cell.remove_new_files();
        Ok(Ending::OverLimit(limit))
    }

    /// Collects the output until the program ends, passes a limit, or prints `last_words`.
    pub fn watch(
        &mut self,
        timeout: Duration,
        deadline: Option<Instant>,
        max_output: usize,
        last_words: Option<&str>,
    ) -> Result<Run> {
        let (mut stdout, mut stderr_start, mut stderr_end) = (Vec::new(), Vec::new(), Vec::new());
        let (mut clock, mut last_status) = (Clock::start(timeout), None);
        let ending = loop {
            let mut status = None;
            match self.chunks.recv_timeout(POLL) {
                Ok(Chunk::Stdout(bytes)) => stdout.extend(bytes),
                Ok(Chunk::Stderr(bytes)) => {
                    stderr_start.extend(bytes.iter().take(STDERR_BYTES - stderr_start.len()));
                    stderr_end.extend(bytes);
                    stderr_end.drain(..stderr_end.len().saturating_sub(STDERR_BYTES));
                }
                Err(RecvTimeoutError::Timeout) if self.ends_with_its_exit => {
                    // The status counts only after one more quiet wait, so no last message is lost.
                    status = mem::replace(&mut last_status, self.group.status()?);
                }
                Err(RecvTimeoutError::Timeout) => {}
                // Both outputs are closed, so the program will usually exit very soon.
                Err(RecvTimeoutError::Disconnected) => match self.group.status()? {
                    None => thread::sleep(Duration::from_micros(200)),
                    exited => status = exited,
                },
            }
            self.guard.check()?;
            clock.tick(&mut self.processes);
            if let Some(status) = status {
                break Ending::Exited(status);
            } else if let Some(limit) = self.passed_limit()? {
                break Ending::OverLimit(limit);
            } else if last_words.is_some_and(|words| stdout.ends_with(words.as_bytes())) {
                break Ending::default();
            } else if stdout.len() > max_output {
                // The place where the output is cut must not depend on the size of the chunks.
                stdout.truncate(max_output);
                break Ending::TooMuchOutput(max_output);
            } else if clock.own_time > timeout {
                break match self.group.status()? {
                    Some(status) if !status.success() => Ending::Exited(status),
                    Some(_) => Ending::LeftChild(timeout),
                    None => Ending::TimedOut(timeout),
                };
            }
            ensure!(deadline.is_none_or(|end| Instant::now() < end), OutOfTime);
            ensure!(
                clock.elapsed.saturating_sub(BUSY_TIME) / 10 < timeout,
                "this machine is too busy to give the program its time"
            );
        };
        let goes_on = last_words.is_some_and(|words| stdout.ends_with(words.as_bytes()));
        let is_brief = goes_on && ending.is_success() && clock.elapsed < BRIEF_TIME;
        let ending = if is_brief { ending } else { self.settle(ending)? };
        let [stdout, stderr_start, stderr_end] = [stdout, stderr_start, stderr_end]
            .map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned());
        let stdout = anstream::adapter::strip_str(&stdout).to_string();
        Ok(Run {
            ending,
            stdout,
            stderr_start,
            stderr_end,
            elapsed: clock.elapsed,
            own_time: clock.most_own_time(),
            ..Run::default()
        })
    }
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
