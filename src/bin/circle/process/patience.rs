//! Spends the whole time-out only once on work that has an endless loop.
//!
//! Every run is first *cut early*: it is stopped when it has taken a few times as long as the slowest run
//! that ended. The first run that is cut is then repeated with the whole time-out. If it ends, the program
//! was only slow, and nothing is held against it. If it does not, the work has an endless loop, and later
//! runs that are cut count as time-outs too.
//!
//! With a processor to spare, the check goes on during that long run. It must start again if the run ends.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{mem, panic};

use anyhow::Result;

use super::run::{ProgramInput, Run};
use super::runner::{Isolation, Runner, Terms};

pub struct Patience {
    timeout: Duration,
    margin: Duration,
    state: Mutex<State>,
}

enum State {
    /// No run is known to be endless. If `may_go_on`, the check need not wait for a long run.
    Open {
        may_go_on: bool,
    },
    Waiting(ProgramInput, JoinHandle<Result<Run>>),
    Endless(Box<Run>),
}

#[derive(Debug, thiserror::Error)]
#[error("a run that was taken for endless has ended")]
pub struct TooHasty;

impl Patience {
    /// A mark is worth a longer wait than a report is.
    pub fn new(timeout: Duration, is_grading: bool, jobs: usize) -> Arc<Self> {
        let margin = timeout / if is_grading { 3 } else { 50 };
        Arc::new(Self { timeout, margin, state: State::Open { may_go_on: jobs > 1 }.into() })
    }

    pub fn around(self: &Arc<Self>, runner: Arc<dyn Runner>) -> Arc<dyn Runner> {
        Arc::new(Impatient { patience: self.clone(), runner })
    }

    /// Waits for the long run, and returns it if there was one. Fails with [`TooHasty`] if it has ended.
    pub fn endless_run(&self) -> Result<Option<Run>> {
        let mut state = self.state();
        self.finish_waiting(&mut state)?;
        Ok(if let State::Endless(run) = &*state { Some(*run.clone()) } else { None })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish_waiting(&self, state: &mut State) -> Result<()> {
        *state = match mem::replace(state, State::Open { may_go_on: false }) {
            State::Waiting(input, thread) => {
                // An error will come again, at a place that knows what to do with it.
                let run = thread.join().unwrap_or_else(|error| panic::resume_unwind(error)).ok();
                State::Endless(
                    run.filter(|run| self.is_endless(&input, run)).ok_or(TooHasty)?.into(),
                )
            }
            other => other,
        };
        Ok(())
    }

    /// A loop that fills the memory ends in a late crash. A whole program may also end so after its answer.
    fn is_endless(&self, input: &ProgramInput, run: &Run) -> bool {
        let is_late_crash = !run.ending.is_success() && run.elapsed > self.timeout / 10;
        run.ending.was_stopped() || (is_late_crash && !input.calls.is_empty())
    }
}

/// The long run uses the work's copy, so it must be over before that is removed.
impl Drop for Patience {
    fn drop(&mut self) {
        let _ = self.endless_run();
    }
}

struct Impatient {
    patience: Arc<Patience>,
    runner: Arc<dyn Runner>,
}

impl Runner for Impatient {
    fn run(&self, input: &ProgramInput, terms: Terms) -> Result<Run> {
        let Self { patience, runner } = self;
        if terms.margin.is_some() {
            return runner.run(input, terms);
        }
        // Small cases do not show how long a large one may take.
        let margin = Some(patience.margin).filter(|_| !input.is_large);
        let run = runner.run(input, Terms { margin, ..terms })?;
        if run.ending.timeout().is_none() {
            return Ok(run);
        }
        let (mut state, whole) =
            (patience.state(), Terms { isolation: Isolation::OwnProcess, ..terms });
        match &*state {
            State::Open { .. } if !run.was_cut_early => *state = State::Endless(run.clone().into()),
            State::Open { may_go_on: true } => {
                let (runner, its_input) = (runner.clone(), input.clone());
                let thread = thread::Builder::new().spawn(move || runner.run(&its_input, whole))?;
                *state = State::Waiting(input.clone(), thread);
            }
            State::Open { may_go_on: false } => {
                let long = runner.run(input, whole)?;
                if !patience.is_endless(input, &long) {
                    return Ok(long);
                }
                *state = State::Endless(long.into());
            }
            State::Waiting(_, thread) if thread.is_finished() => {
                patience.finish_waiting(&mut state)?
            }
            State::Waiting(..) | State::Endless(_) => {}
        }
        Ok(run)
    }

    fn stop_sharing(&self) {
        self.runner.stop_sharing();
    }

    fn excuse_time_outs(&self) -> Result<()> {
        if self.patience.endless_run()?.is_some() {
            *self.patience.state() = State::Open { may_go_on: false };
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::process::run::Ending;

    const TIMEOUT: Duration = Duration::from_secs(5);

    /// Acts as a program whose input says whether it is `slow` or `endless`, and counts its long runs.
    #[derive(Default)]
    struct Pretender(AtomicUsize);

    impl Runner for Pretender {
        fn run(&self, input: &ProgramInput, terms: Terms) -> Result<Run> {
            let was_cut_early = terms.margin.is_some();
            self.0.fetch_add(usize::from(!was_cut_early), Relaxed);
            Ok(match was_cut_early || input.stdin == "endless" {
                true => Run { ending: Ending::TimedOut(TIMEOUT), was_cut_early, ..Run::default() },
                false => Run::default(),
            })
        }
    }

    fn ends(runner: &dyn Runner, input: &str) -> bool {
        runner.probe(&input.to_owned().into()).unwrap().ending.is_success()
    }

    #[test]
    fn an_endless_loop_gets_the_whole_time_once() {
        for jobs in [1, 2] {
            let (patience, program) =
                (Patience::new(TIMEOUT, false, jobs), Arc::new(Pretender::default()));
            let runner = patience.around(program.clone());
            assert!((0..5).all(|_| !ends(&*runner, "endless")));
            assert!(patience.endless_run().unwrap().is_some_and(|run| !run.was_cut_early));
            assert_eq!(program.0.load(Relaxed), 1);
            runner.excuse_time_outs().unwrap();
            assert!(ends(&*runner, "slow"));
        }
    }

    #[test]
    fn a_slow_run_is_taken_back_and_then_waited_for() {
        let patience = Patience::new(TIMEOUT, false, 2);
        let runner = patience.around(Arc::new(Pretender::default()));
        assert!(!ends(&*runner, "slow"));
        assert!(patience.endless_run().is_err_and(|error| error.is::<TooHasty>()));
        assert!(ends(&*runner, "slow") && patience.endless_run().unwrap().is_none());
    }
}
