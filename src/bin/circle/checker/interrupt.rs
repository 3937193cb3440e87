//! Ctrl-C while a tested program runs.
//!
//! That program has a process group of its own, so the terminal's signal does not reach it. If
//! `circle` died at once, a program stuck in a loop would run on for ever.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

pub struct Interrupt {
    acts_at_once: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    pending: Arc<AtomicUsize>,
}

impl Interrupt {
    pub fn watch() -> io::Result<Self> {
        let interrupt = Self { acts_at_once: Arc::new(true.into()), pending: Arc::default() };
        for &signal in TERM_SIGNALS {
            flag::register_conditional_default(signal, interrupt.acts_at_once.clone())?;
            flag::register_usize(signal, interrupt.pending.clone(), signal as usize)?;
        }
        Ok(interrupt)
    }

    pub fn is_pending(&self) -> bool {
        self.pending.load(SeqCst) != 0
    }

    /// Holds signals back until `work` returns, which it should do soon once one [`Self::is_pending`].
    pub fn deferred<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
        self.acts_at_once.store(false, SeqCst);
        let result = work();
        self.acts_at_once.store(true, SeqCst);
        if self.is_pending() {
            low_level::emulate_default_handler(self.pending.load(SeqCst) as i32)?;
        }
        Ok(result)
    }
}
