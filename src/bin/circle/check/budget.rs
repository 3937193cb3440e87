//! A bound on the runs that follow a failure, so that a slow program does not cost minutes.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::exercise::Exercise;
use super::program::Program;
use super::trial::Trial;
use crate::progress::Progress;

/// No run starts after this long. The last one may still take a whole time-out.
const TIME: Duration = Duration::from_secs(8);

pub struct Budget {
    runs_left: usize,
    started: Instant,
    progress: Progress,
}

impl Budget {
    pub fn new(label: &'static str, runs: usize) -> Self {
        let progress = Progress::new(label, Some(TIME.as_millis() as u64));
        Self { runs_left: runs, started: Instant::now(), progress }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.started.elapsed() >= TIME
    }

    pub fn is_spent(&self) -> bool {
        self.runs_left == 0 || self.is_out_of_time()
    }

    pub fn run<E: Exercise>(
        &mut self,
        exercise: &E,
        program: &Program,
        case: E::Case,
    ) -> Result<Trial<E::Case>> {
        self.runs_left = self.runs_left.saturating_sub(1);
        Trial::run(exercise, program, case, &|| {
            self.progress.set(self.started.elapsed().as_millis() as u64)
        })
    }
}
