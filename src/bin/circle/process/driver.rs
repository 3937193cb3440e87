//! Makes calls through a driver, and runs many cases in one process, because starting Java takes far
//! longer than a case does.
//!
//! A *driver* is a small program of ours that calls someone's code, and knows no game. A case is one
//! line of its input: the *address* of a class or a function, and then calls, with tabs between them.
//!
//! ```text
//! Ring    new 0    call 0 push 7    text 0
//! ```
//!
//! After each call it prints a tag and a line of JSON, with any of the fields of [`Frame`]. After the
//! case it prints the tag and `end`. The tag is random, so nothing that the code prints is taken for a
//! reply. A driver's source has `@circle:` in its place. If the code crashes, so does the driver, and a
//! new one is started.

use std::hash::{BuildHasher, RandomState};
use std::mem;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;
use serde::{Deserialize, Deserializer};

use super::call::{Misuse, Reply, Value};
use super::program::Program;
use super::run::{ProgramInput, Run};
use super::runner::{Isolation, Problem, Runner};
use super::running::Running;

static TAG: LazyLock<String> =
    LazyLock::new(|| format!("@circle-{:016x}:", RandomState::new().hash_one(())));
/// A reply takes at most this much room, apart from the value in it.
const FRAME_BYTES: usize = 100;

/// Returns a driver's source code, ready to be built.
pub fn with_tag(source: &str) -> String {
    source.replace("@circle:", &TAG)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Frame {
    #[serde(deserialize_with = "even_if_null")]
    returned: Option<Value>,
    /// This is the time of the call alone.
    nanos: u64,
    /// This completes "the class has no". The driver then exits.
    missing: Option<String>,
    misuse: Option<Misuse>,
}

fn even_if_null<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(from).map(Some)
}

/// One build of a driver, with its processes that wait for a case.
pub struct Driver {
    pub program: Program,
    idle: Mutex<Vec<Running>>,
}

/// One of the classes or functions that a driver can call.
pub struct Callee {
    driver: Arc<Driver>,
    address: String,
    /// Messages call it so.
    name: String,
    /// If the code is a whole program, a run in a process of its own needs no driver.
    pub whole_program: Option<Program>,
    may_share: AtomicBool,
}

impl Driver {
    pub fn new(program: Program) -> Arc<Self> {
        Arc::new(Self { program, idle: Mutex::default() })
    }

    pub fn callee(self: &Arc<Self>, address: String, name: &str) -> Callee {
        let (driver, name) = (self.clone(), name.to_owned());
        Callee { driver, address, name, whole_program: None, may_share: true.into() }
    }

    fn run_shared(&self, line: String, max_output: usize) -> Result<Run> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop().inspect(Running::resume);
        let mut running =
            reused.map_or_else(|| self.program.start(&ProgramInput::default()), Ok)?;
        running.send(line);
        let end = format!("{}end", *TAG);
        let run = self.program.watch(&mut running, max_output, Some(&end))?;
        if run.ending.is_success() && run.stdout.ends_with(&end) && running.pause()? {
            idle().push(running);
        }
        Ok(Run { shared_its_process: true, ..run })
    }
}

impl Runner for Callee {
    fn run(&self, input: &ProgramInput, max_output: usize, isolation: Isolation) -> Result<Run> {
        let shares = isolation == Isolation::Shared && self.may_share.load(Relaxed);
        let calls = match &self.whole_program {
            None => input.calls.iter().join("\t"),
            Some(program) if !shares || !input.arguments.is_empty() => {
                return program.run(input, max_output, isolation);
            }
            Some(_) => format!("main {}", input.stdin.replace('\n', "\x0c").replace('\t', "\x0b")),
        };
        let line = format!("{}\t{calls}\n", self.address);
        let max_output = max_output + FRAME_BYTES * input.calls.len();
        let run = match shares {
            true => Program::sharing_the_machine(|| self.driver.run_shared(line, max_output))?,
            false => self.driver.program.run(&line.into(), max_output, isolation)?,
        };
        self.take_out_replies(run)
    }

    fn stop_sharing(&self) {
        self.may_share.store(false, Relaxed);
    }
}

impl Callee {
    /// Leaves in the run's output only what the code itself has printed.
    fn take_out_replies(&self, mut run: Run) -> Result<Run> {
        let (output, tag) = (mem::take(&mut run.stdout), format!("\n{}", *TAG));
        let mut parts = output.split(&tag);
        run.stdout += parts.next().unwrap_or_default();
        let (mut start, mut elapsed) = (0, Duration::ZERO);
        // The last part is `end`, or a reply that was cut off, and has no line end.
        for (json, printed_next) in parts.map_while(|part| part.split_once('\n')) {
            let Ok(Frame { returned, nanos, missing, misuse }) = serde_json::from_str(json) else {
                break;
            };
            if let Some(what) = missing {
                bail!(Problem::compiler_error(format!("{} has no {what}", self.name)));
            } else if misuse.is_some() {
                run.misuse = misuse;
                break;
            }
            run.replies.push(Reply { returned, printed: start..run.stdout.len() });
            (start, elapsed) = (run.stdout.len(), elapsed + Duration::from_nanos(nanos));
            run.stdout += printed_next;
        }
        Ok(Run { elapsed: if run.ending.is_success() { elapsed } else { run.elapsed }, ..run })
    }
}
