//! A bound on the runs that follow a failure, so that a slow program does not cost minutes.

use std::time::{Duration, Instant};

/// No run starts after this long. The last one may still take a whole time-out.
const TIME: Duration = Duration::from_secs(8);

pub struct Budget {
    runs_left: usize,
    started: Instant,
}

impl Budget {
    pub fn new(runs: usize) -> Self {
        Self { runs_left: runs, started: Instant::now() }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.started.elapsed() >= TIME
    }

    pub fn is_spent(&self) -> bool {
        self.runs_left == 0 || self.is_out_of_time()
    }

    pub fn charge(&mut self) {
        self.runs_left = self.runs_left.saturating_sub(1);
    }
}
