//! A bound on the runs that follow a failure. It counts runs, so that the load changes no report.

use std::time::{Duration, Instant};

use super::runner::Run;

/// A run that times out costs as many runs as would fit in its time, at this much each.
const USUAL_RUN: Duration = Duration::from_millis(50);
/// For a program that is slow but never times out: no run starts after this long.
const BACKSTOP: Duration = Duration::from_secs(30);

pub struct Budget {
    runs_left: u128,
    started: Instant,
}

impl Budget {
    pub fn new(runs: u128) -> Self {
        Self { runs_left: runs, started: Instant::now() }
    }

    pub fn is_spent(&self) -> bool {
        self.runs_left == 0 || self.started.elapsed() >= BACKSTOP
    }

    pub fn charge(&mut self, run: &Run) {
        let waited = run.ending.time_out().unwrap_or_default();
        self.runs_left =
            self.runs_left.saturating_sub(1.max(waited.as_nanos() / USUAL_RUN.as_nanos()));
    }
}
