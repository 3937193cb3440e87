//! Batches the progress reports of a long computation.

use std::cell::Cell;
use std::fmt;

/// Counts steps, and hands them to an observer seldom enough that it may read a clock.
#[derive(Clone)]
pub(crate) struct Meter<'a> {
    observer: &'a dyn Fn(u64),
    unreported: Cell<u64>,
}

impl<'a> Meter<'a> {
    /// Steps between two reports: a few milliseconds of work at the most.
    pub(crate) const BATCH: u64 = 1 << 16;

    pub(crate) fn new(observer: &'a dyn Fn(u64)) -> Self {
        Self { observer, unreported: Cell::new(0) }
    }

    #[inline]
    pub(crate) fn count(&self, steps: u64) {
        self.unreported.update(|unreported| unreported + steps);
        if self.unreported.get() >= Self::BATCH {
            (self.observer)(self.unreported.take());
        }
    }
}

impl Default for Meter<'_> {
    fn default() -> Self {
        Self::new(&|_| {})
    }
}

impl fmt::Debug for Meter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Meter").finish_non_exhaustive()
    }
}
