//! Runs many cases in one process, because starting Java takes far longer than a case does.
//!
//! A *driver* is a small program of ours that calls someone's code. It reads one case from each line
//! of its input, with form feeds in place of line ends. After whatever the code prints, it prints
//! the fields below, each on a new line, and then waits for the next case. If the code crashes, so
//! does the driver, and a new one is started.
//!
//! In a driver's source, each field starts with `@circle:`. That is replaced by a random tag, so that
//! what the code prints is never taken for a field.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};

use super::program::Program;
use super::run::{ProgramInput, Run};
use super::runner::{Isolation, Problem, Runner};
use super::running::Running;

static TAG: LazyLock<String> =
    LazyLock::new(|| format!("@circle-{:016x}:", RandomState::new().hash_one(())));

/// The text after this says why the code cannot be called. The driver then exits.
const PROBLEM: &str = "problem ";
const RETURNED: &str = "returned ";
/// The nanoseconds that the call took come after this.
const TIME: &str = "time ";
const END: &str = "end";

/// Returns a driver's source code, ready to be built.
pub fn with_tag(source: &str) -> String {
    source.replace("@circle:", &TAG)
}

/// This chooses which part of a driver's output counts as the output of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Printed,
    Returned,
}

pub struct Driver {
    program: Program,
    pub output: Output,
    /// If the code is a whole program, a run in a process of its own needs no driver.
    whole_program: Option<Program>,
    idle: Mutex<Vec<Running>>,
    may_share: AtomicBool,
}

impl Driver {
    pub fn new(program: Program, output: Output, whole_program: Option<Program>) -> Self {
        Self { program, output, whole_program, idle: Mutex::default(), may_share: true.into() }
    }

    fn run_shared(&self, line: String, max_output: usize) -> Result<Run> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop().inspect(Running::resume);
        let mut running =
            reused.map_or_else(|| self.program.start(&ProgramInput::default()), Ok)?;
        running.send(line);
        let end = format!("{}{END}", *TAG);
        let run = self.program.watch(&mut running, max_output, Some(&end))?;
        if run.ending.is_success() && run.stdout.ends_with(&end) && running.pause()? {
            idle().push(running);
        }
        Ok(Run { shared_its_process: true, ..run })
    }
}

impl Runner for Driver {
    fn run(&self, input: &ProgramInput, max_output: usize, isolation: Isolation) -> Result<Run> {
        let shares = isolation == Isolation::Shared && self.may_share.load(Relaxed);
        if let Some(program) = &self.whole_program
            && (!shares || !input.arguments.is_empty())
        {
            return program.run(input, max_output, isolation);
        }
        let line = format!("{}{}\n", input.arguments.join(" "), input.stdin.replace('\n', "\x0c"));
        let mut run = match shares {
            true => Program::sharing_the_machine(|| self.run_shared(line, max_output))?,
            false => self.program.run(&line.into(), max_output, isolation)?,
        };
        let mut take = |field: &str| {
            let field = format!("\n{}{field}", *TAG);
            let start = run.stdout.rfind(&field)?;
            Some(run.stdout.split_off(start).split_off(field.len()))
        };
        if let Some(text) = take(PROBLEM) {
            bail!(Problem::compiler_error(text));
        }
        let nanos = take(TIME).and_then(|text| text.split_whitespace().next()?.parse().ok());
        let returned = take(RETURNED);
        if self.output == Output::Returned {
            run.stdout = returned.unwrap_or_default();
        }
        Ok(Run { elapsed: nanos.map_or(run.elapsed, Duration::from_nanos), ..run })
    }

    fn stop_sharing(&self) {
        self.may_share.store(false, Relaxed);
    }
}
