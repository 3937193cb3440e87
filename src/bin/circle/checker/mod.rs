//! Finds the smallest input that breaks someone else's program. It knows no particular game.
//!
//! Once the program's layout is known (`infer`), the cases (`suite`) run (`program`) and are judged
//! (`trial`, `compare`) until one fails twice (`examine`). That one is made smaller (`shrink`), matched
//! against well-known mistakes (`hint`), and handed back (`explain`, `verdict`).

mod budget;
mod compare;
mod examine;
mod explain;
mod hint;
mod infer;
pub mod interrupt;
pub mod parallel;
pub mod program;
pub mod runner;
mod shrink;
mod start;
pub mod suite;
#[cfg(test)]
mod tests;
mod trial;
pub mod verdict;

use self::runner::Runner;

/// How a suite is put to one program.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub runner: &'a dyn Runner,
    /// How many cases run at once.
    pub jobs: usize,
    pub extent: Extent,
    /// Gets the name of the stage, the runs done in it, and their total if that is known.
    pub on_progress: &'a (dyn Fn(&'static str, u64, Option<u64>) + Sync),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    FirstFailure,
    EveryGroup,
}

struct Checker<'a, E> {
    /// In the layout that the program has.
    exercise: E,
    /// Whether an exit status other than 0 is a failure.
    judges_status: bool,
    setting: Setting<'a>,
}
