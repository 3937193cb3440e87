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
//! case, and once when it has started, it prints the tag and `end`. The tag is random, so nothing that
//! the code prints is taken for a reply. A driver's source has `@circle:` in its place. If the code
//! crashes, the driver may do so too, and then a new one is started.

use std::hash::{BuildHasher, RandomState};
use std::mem;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;
use serde::{Deserialize, Deserializer};

use super::call::{Call, Misuse, Reply, Value};
use super::program::Program;
use super::run::{ProgramInput, Run};
use super::runner::{Isolation, Problem, Runner, Terms};
use super::running::Running;
use super::snapshot::Snapshot;

static TAG: LazyLock<String> =
    LazyLock::new(|| format!("@circle-{:016x}:", RandomState::new().hash_one(())));
/// A reply takes at most this much room, apart from the value in it.
const FRAME_BYTES: usize = 100;
/// A slow computer may need this long to start a language, however short the time for a case is.
const START_TIME: Duration = Duration::from_secs(3);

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
    nodes: Option<Snapshot>,
    threw: Option<String>,
    /// This follows an alarm. The driver then exits.
    stack: Option<String>,
    /// This is the report of an error that a class has thrown. The case ends here, but the driver goes on.
    crash: Option<String>,
}

fn even_if_null<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(from).map(Some)
}

/// One build of a driver, with its processes that wait for a case.
pub struct Driver {
    pub program: Program,
    idle: Mutex<Vec<Running>>,
    /// Loading the code may run an endless loop, which is worth only one long wait.
    has_hung_at_start: AtomicBool,
}

/// One of the classes or functions that a driver can call.
pub struct Callee {
    driver: Arc<Driver>,
    address: String,
    /// Messages call it so.
    name: String,
    /// If the code is a whole program, a run in a process of its own needs no driver.
    pub whole_program: Option<Program>,
    /// If this is not set, the program may use a list that the driver cannot see.
    pub can_watch: bool,
    may_share: AtomicBool,
}

impl Driver {
    pub fn new(program: Program) -> Arc<Self> {
        Arc::new(Self { program, idle: Mutex::default(), has_hung_at_start: false.into() })
    }

    pub fn callee(self: &Arc<Self>, address: String, name: &str) -> Callee {
        let (driver, name) = (self.clone(), name.to_owned());
        Callee {
            driver,
            address,
            name,
            whole_program: None,
            can_watch: true,
            may_share: true.into(),
        }
    }

    fn run(&self, line: String, has_alarm: bool, terms: Terms) -> Result<Run> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let (shares, end) = (terms.isolation == Isolation::Shared, format!("{}end", *TAG));
        let is_ready = |run: &Run| run.ending.is_success() && run.stdout.ends_with(&end);
        let reused = if shares { idle().pop().inspect(Running::resume) } else { None };
        let is_new = reused.is_none();
        let mut running =
            reused.map_or_else(|| self.program.start(&ProgramInput::default(), terms), Ok)?;
        let mut alarm_time = Duration::ZERO;
        // The start is waited for alone, so that a case's time is only that of the code.
        if is_new {
            let time = match self.has_hung_at_start.load(Relaxed) {
                true => self.program.time_for(terms),
                false => self.program.timeout.max(START_TIME),
            };
            let start = self.program.watch(&mut running, terms, time, Some(&end))?;
            if !is_ready(&start) {
                self.has_hung_at_start.fetch_or(start.ending.timeout().is_some(), Relaxed);
                return Ok(start);
            }
            // Node's alarm is a second copy of the language, which needs as long to start as the first.
            if has_alarm {
                alarm_time = start.elapsed;
            }
        }
        running.send(line);
        if !shares {
            running.close_input();
        }
        let time = self.program.time_for(terms) + alarm_time;
        let run = self.program.watch(&mut running, terms, time, shares.then_some(&end))?;
        if shares && is_ready(&run) && running.pause()? {
            idle().push(running);
        }
        // A time-out is costly to repeat, and in a new process no other case can have caused it.
        let shared_its_process = shares && !(is_new && run.ending.timeout().is_some());
        Ok(Run { shared_its_process, ..run })
    }
}

impl Runner for Callee {
    fn run(&self, input: &ProgramInput, mut terms: Terms) -> Result<Run> {
        if terms.isolation == Isolation::Shared && !self.may_share.load(Relaxed) {
            terms.isolation = Isolation::OwnProcess;
        }
        let mut calls = input.calls.iter().map(ToString::to_string).collect_vec();
        if let Some(program) = &self.whole_program {
            let needs_driver = terms.isolation == Isolation::Shared || !calls.is_empty();
            let is_blind = !self.can_watch
                && input.calls.iter().any(|it| matches!(it, Call::Watch | Call::Follow { .. }));
            if !needs_driver || is_blind || !input.arguments.is_empty() {
                return program.run(input, terms);
            }
            calls.push(format!("main {}", input.stdin.replace('\n', "\x0c").replace('\t', "\x0b")));
        }
        let line = format!("{}\t{}\n", self.address, calls.join("\t"));
        terms.max_output += FRAME_BYTES * calls.len();
        let has_alarm = input.calls.contains(&Call::Alarm);
        let run = Program::sharing_the_machine(|| self.driver.run(line, has_alarm, terms))?;
        self.take_out_replies(&input.calls, run)
    }

    fn stop_sharing(&self) {
        self.may_share.store(false, Relaxed);
    }
}

impl Callee {
    /// Leaves in the run's output only what the code itself has printed.
    fn take_out_replies(&self, calls: &[Call], mut run: Run) -> Result<Run> {
        let (output, tag) = (mem::take(&mut run.stdout), format!("\n{}", *TAG));
        let mut parts = output.split(&tag);
        run.stdout += parts.next().unwrap_or_default();
        let (mut start, mut elapsed) = (0, Duration::ZERO);
        // The last part is `end`, or a reply that was cut off, and has no line end.
        for (json, printed_next) in parts.map_while(|part| part.split_once('\n')) {
            let Ok(Frame { returned, nanos, missing, misuse, nodes, threw, stack, crash }) =
                serde_json::from_str(json)
            else {
                break;
            };
            if let Some(what) = missing {
                let problem = Problem::compiler_error(format!("{} has no {what}", self.name));
                bail!(Problem {
                    missing: calls.get(run.replies.len()).cloned().map(Box::new),
                    ..problem
                });
            } else if let Some(report) = crash {
                let report = self.driver.program.renamed(&report);
                run.end_with_error(&report);
                break;
            } else if misuse.is_some() || stack.is_some() {
                run.misuse = misuse;
                run.stack = self.driver.program.renamed(&stack.unwrap_or_default());
                break;
            }
            run.replies.push(Reply { returned, printed: start..run.stdout.len(), nodes, threw });
            (start, elapsed) = (run.stdout.len(), elapsed + Duration::from_nanos(nanos));
            run.stdout += printed_next;
        }
        Ok(Run { elapsed: if run.ending.is_success() { elapsed } else { run.elapsed }, ..run })
    }
}
