//! Ctrl-C, a closed terminal and the like, while there is something to clean up.
//!
//! A tested program has a process group of its own, so the terminal's signal does not reach it. If
//! `circle` died at once, a program stuck in a loop would run on for ever.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

static SIGNALS: LazyLock<io::Result<Signals>> = LazyLock::new(Signals::watch);

struct Signals {
    holds: Mutex<usize>,
    acts_at_once: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    pending: Arc<AtomicUsize>,
}

/// While any of these lives, a signal waits. The last one to be dropped lets it through.
pub struct Hold(&'static Signals);

impl Hold {
    pub fn new() -> io::Result<Self> {
        let signals = SIGNALS.as_ref().map_err(io::Error::other)?;
        let mut holds = signals.holds.lock().unwrap_or_else(PoisonError::into_inner);
        *holds += 1;
        signals.acts_at_once.store(false, SeqCst);
        Ok(Self(signals))
    }

    /// Fails once a signal waits, so that the holder cleans up and lets go.
    pub fn check(&self) -> io::Result<()> {
        match self.0.pending.load(SeqCst) {
            0 => Ok(()),
            _ => Err(io::Error::other("interrupted")),
        }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let mut holds = self.0.holds.lock().unwrap_or_else(PoisonError::into_inner);
        *holds -= 1;
        self.0.acts_at_once.store(*holds == 0, SeqCst);
        if let (0, signal @ 1..) = (*holds, self.0.pending.load(SeqCst)) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}

impl Signals {
    fn watch() -> io::Result<Self> {
        let (acts_at_once, pending) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for signal in TERM_SIGNALS.iter().copied().chain(other_fatal_signals()) {
            flag::register_conditional_default(signal, acts_at_once.clone())?;
            flag::register_usize(signal, Arc::clone(&pending), signal as usize)?;
        }
        Ok(Self { holds: Mutex::new(0), acts_at_once, pending })
    }
}

#[cfg(unix)]
fn other_fatal_signals() -> impl Iterator<Item = i32> {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ};

    // A handler would undo `nohup`. Safe code can see that only in a child, which inherits it.
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    let hangup = (!child.is_ok_and(|status| status.success())).then_some(SIGHUP);
    [SIGALRM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ].into_iter().chain(hangup)
}

/// When a console closes, Windows itself ends every program in it.
#[cfg(not(unix))]
fn other_fatal_signals() -> impl Iterator<Item = i32> {
    std::iter::empty()
}
