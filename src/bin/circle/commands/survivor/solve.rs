//! The library's solver under a progress bar and a stopwatch. Text and JSON both pull from it.

use std::io;
use std::time::{Duration, Instant};

use anyhow::Result;
use circle::survivor::{Answer, Method, Plan, Solver};

use crate::commands::shared::progress::Progress;
use crate::exercises::survivor::limits;

/// Up to this many survivors wait in the output buffer until the progress bar is gone.
const BUFFERED_SURVIVORS: u64 = 200;

pub struct Solving {
    pub plan: Plan,
    survivors: u64,
    solver: Solver,
    progress: Progress,
    started: Instant,
}

pub fn progress(plan: Plan, prints_as_it_goes: bool) -> Progress {
    let label = if plan.method() == Method::Jump { "Jumping" } else { "Playing" };
    Progress::unless_scrolling(prints_as_it_goes, label, Some(plan.steps() as u64))
}

impl Solving {
    /// Reserves the memory, so that only a write can fail later.
    pub fn start(plan: Plan, survivors: u64, shows_removals: bool) -> Result<Self> {
        let setting_up = Progress::new("Setting up", None);
        let solver = limits::start(plan)?;
        drop(setting_up);
        let progress = progress(plan, shows_removals);
        Ok(Self { plan, survivors, solver, progress, started: Instant::now() })
    }

    pub fn next_removals(&mut self) -> Option<&[u64]> {
        self.progress.set(self.solver.steps_taken() as u64);
        self.solver.next_removals()
    }

    /// Has `write` print the answer, and returns the time that the play took.
    pub fn finish(
        mut self,
        write: impl FnOnce(Answer<'_>) -> io::Result<()>,
    ) -> io::Result<Duration> {
        while self.next_removals().is_some() {}
        if self.survivors > BUFFERED_SURVIVORS {
            let steps = self.plan.steps() - self.solver.steps_taken();
            self.progress = Progress::unless_scrolling(true, "Listing", Some(steps as u64));
        }
        let observer = |steps| self.progress.add(steps);
        let answer = self.solver.answer_with_progress(&observer);
        // A jump finds each of several survivors only as they are printed.
        let is_found = answer.seat().is_some() || self.plan.method() != Method::Jump;
        let elapsed = self.started.elapsed();
        write(answer)?;
        Ok(if is_found { elapsed } else { self.started.elapsed() })
    }
}
