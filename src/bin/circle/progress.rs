//! A progress bar on standard error that appears only once the work has lasted a second.

use std::cell::{Cell, OnceCell};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);

/// Dropping it clears the bar, so drop it before printing a result.
pub struct Progress {
    label: &'static str,
    total: Option<u64>,
    /// `None` if no bar is to be shown.
    started: Option<Instant>,
    bar: OnceCell<ProgressBar>,
}

impl Progress {
    /// A bar for `total` steps, or a running count if their number is not known.
    pub fn new(label: &'static str, total: Option<u64>) -> Self {
        let started = io::stderr().is_terminal().then(Instant::now);
        Self { label, total, started, bar: OnceCell::new() }
    }

    /// Result lines that scroll on the terminal show progress well enough, and would tear a bar.
    pub fn unless_scrolling(self, prints_as_it_goes: bool) -> Self {
        self.unless(prints_as_it_goes && io::stdout().is_terminal())
    }

    pub fn unless(self, is_unwanted: bool) -> Self {
        Self { started: self.started.filter(|_| !is_unwanted), ..self }
    }

    /// Reads the clock, so call it once a batch of steps.
    pub fn set(&self, done: u64) {
        if let Some(elapsed) = self.started.map(|started| started.elapsed())
            && elapsed >= DELAY
        {
            self.bar.get_or_init(|| self.appear(elapsed)).set_position(done);
        }
    }

    /// [`Self::set`] for a loop that calls it on every step, however short.
    #[inline]
    pub fn step(&self, done: u64) {
        if done.is_multiple_of(4096) {
            self.set(done);
        }
    }

    /// An observer for the library, which reports the steps taken since its last call.
    pub fn observer(&self) -> impl Fn(u64) {
        let done = Cell::new(0);
        move |steps| {
            done.set(done.get() + steps);
            self.set(done.get());
        }
    }

    /// Runs `work`, which cannot report its steps, and shows that time is passing.
    pub fn during<T>(label: &'static str, work: impl FnOnce() -> T) -> T {
        let progress = Self::new(label, Some(1));
        let (done, is_done) = mpsc::channel::<()>();
        thread::scope(|scope| {
            if progress.started.is_some() {
                // Without a thread the work is merely silent.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    while is_done.recv_timeout(DELAY / 10) == Err(RecvTimeoutError::Timeout) {
                        progress.set(0);
                    }
                });
            }
            let result = work();
            drop(done);
            result
        })
    }

    fn appear(&self, elapsed: Duration) -> ProgressBar {
        let (bar, template) = match self.total {
            Some(total) => (ProgressBar::new(total), "{msg} [{wide_bar}] {percent}% {elapsed}"),
            None => (ProgressBar::no_length(), "{msg} {human_pos} {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        bar.with_style(style.progress_chars("=> "))
            .with_message(self.label)
            .with_elapsed(elapsed)
            .with_finish(ProgressFinish::AndClear)
    }
}
