//! Draws a progress bar on standard error, once the work has lasted a second.
//!
//! A thread of its own draws it. So the work only stores a number, and time is seen to pass even
//! while the work has nothing to report.

use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

/// Dropping it clears the bar, so drop it before printing a result.
pub struct Progress {
    state: Arc<State>,
    /// The thread stops when the sender is dropped.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

struct State {
    /// This is the label, and the number of steps if it is known.
    task: Mutex<(&'static str, Option<u64>)>,
    done: AtomicU64,
}

impl Progress {
    /// Makes a bar for `total` steps, or a running count if their number is not known.
    pub fn new(label: &'static str, total: Option<u64>) -> Self {
        Self::unless(false, label, total)
    }

    /// Result lines that scroll on the terminal show progress well enough, and would tear a bar.
    pub fn unless_scrolling(prints: bool, label: &'static str, total: Option<u64>) -> Self {
        Self::unless(prints && io::stdout().is_terminal(), label, total)
    }

    pub fn unless(is_unwanted: bool, label: &'static str, total: Option<u64>) -> Self {
        let state = Arc::new(State { task: Mutex::new((label, total)), done: AtomicU64::new(0) });
        let start_painter = || {
            let (state, (running, stopped)) = (state.clone(), mpsc::channel());
            // Without a thread the work is merely silent.
            Some((running, thread::Builder::new().spawn(move || paint(&state, &stopped)).ok()?))
        };
        let painter =
            if !is_unwanted && io::stderr().is_terminal() { start_painter() } else { None };
        Self { state, painter }
    }

    pub fn set(&self, done: u64) {
        self.state.done.store(done, Relaxed);
    }

    pub fn add(&self, steps: u64) {
        self.state.done.fetch_add(steps, Relaxed);
    }

    /// Shows a new stage of work that has several.
    pub fn show(&self, label: &'static str, done: u64, total: Option<u64>) {
        *self.state.task.lock().unwrap_or_else(PoisonError::into_inner) = (label, total);
        self.set(done);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((running, painter)) = self.painter.take() {
            drop(running);
            let _ = painter.join();
        }
    }
}

fn paint(state: &State, stopped: &Receiver<()>) {
    let outlasts = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !outlasts(DELAY) {
        return;
    }
    let bar = ProgressBar::no_length().with_elapsed(DELAY);
    while outlasts(FRAME) {
        let (label, total) = *state.task.lock().unwrap_or_else(PoisonError::into_inner);
        let done = state.done.load(Relaxed);
        let template = match (total, done) {
            (Some(_), _) => format!("{label} [{{wide_bar}}] {{percent}}% {{elapsed}}"),
            (None, 0) => format!("{label} {{elapsed}}"),
            (None, _) => format!("{label} {{human_pos}} {{elapsed}}"),
        };
        let style = ProgressStyle::with_template(&template).expect("the templates are valid");
        bar.set_style(style.progress_chars("=> "));
        bar.update(|bar| {
            bar.set_len(total.unwrap_or(0));
            bar.set_pos(done);
        });
    }
    bar.finish_and_clear();
}
