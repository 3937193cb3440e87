//! Runs the library's solver with a progress bar and a stopwatch. Text and JSON both use it.

use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Result;
use circle::survivor::{Answer, Counts, CountsPlan, Method, Question, Solver};

use super::settings::{Asked, Settings};
use crate::commands::shared::limits;
use crate::commands::shared::progress::Progress;

/// Up to this many survivors wait in the output buffer until the progress bar is gone.
const BUFFERED_SURVIVORS: u64 = 200;
/// The thread that plays sends this many seats at a time to the thread that prints.
const CHUNK: usize = 1 << 15;

pub struct Solving {
    pub plan: CountsPlan,
    pub question: Question,
    shows_removals: bool,
    /// This says whether so many survivors are listed that they need a bar of their own.
    lists_many: bool,
    solver: Solver,
    progress: Progress,
    started: Instant,
}

pub fn progress(plan: &CountsPlan, prints_as_it_goes: bool) -> Progress {
    let label = if plan.method() == Method::Jump { "Jumping" } else { "Playing" };
    Progress::unless_scrolling(prints_as_it_goes, label, Some(plan.steps() as u64))
}

impl Solving {
    /// Reserves the memory, so that only a write can fail later.
    pub fn start(
        n: u64,
        counts: &Counts,
        question: Question,
        settings: &Settings<'_>,
    ) -> Result<Self> {
        let plan = settings.plan(n, counts, question)?;
        // A batch has one bar for all its questions.
        let (in_batch, shows_removals) = (settings.is_batch, settings.shows_removals);
        let setting_up = Progress::unless(in_batch, "Setting up", None);
        let solver = limits::start(&plan)?;
        let progress = if in_batch { setting_up } else { progress(&plan, shows_removals) };
        let lists_many = !in_batch
            && matches!(settings.asked, Asked::Survivors(count) if count > BUFFERED_SURVIVORS);
        Ok(Self {
            plan,
            question,
            shows_removals,
            lists_many,
            solver,
            progress,
            started: Instant::now(),
        })
    }

    /// Hands all the removals to `write`, if they are to be shown.
    pub fn write_removals(
        &mut self,
        mut write: impl FnMut(&[u64]) -> io::Result<()>,
    ) -> io::Result<()> {
        // The fast methods play about as quickly as the seats are printed, so both can go on at once.
        let is_long = self.plan.method() == Method::Play && self.plan.steps() > 8.0 * CHUNK as f64;
        if self.shows_removals && is_long {
            thread::scope(|scope| {
                let (sender, chunks) = mpsc::sync_channel(2);
                let play = || {
                    let sender = sender;
                    while self.next_chunk().is_some_and(|chunk| sender.send(chunk).is_ok()) {}
                };
                // Without a thread no chunk comes, and the loop below does the work.
                drop(thread::Builder::new().spawn_scoped(scope, play));
                chunks.into_iter().try_for_each(|chunk| write(&chunk))
            })?;
        }
        while self.shows_removals
            && let Some(seats) = self.next_removals()
        {
            write(seats)?;
        }
        Ok(())
    }

    fn next_chunk(&mut self) -> Option<Vec<u64>> {
        let mut chunk = Vec::with_capacity(CHUNK + CHUNK / 8);
        while chunk.len() < CHUNK
            && let Some(seats) = self.next_removals()
        {
            chunk.extend_from_slice(seats);
        }
        Some(chunk).filter(|chunk| !chunk.is_empty())
    }

    fn next_removals(&mut self) -> Option<&[u64]> {
        self.progress.set(self.solver.steps_taken() as u64);
        self.solver.next_removals()
    }

    /// Has `write` print the answer, and returns the time that the play took.
    pub fn finish(
        mut self,
        write: impl FnOnce(Answer<'_>) -> io::Result<()>,
    ) -> io::Result<Duration> {
        while self.next_removals().is_some() {}
        if self.lists_many {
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
