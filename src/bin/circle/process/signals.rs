//! Delays Ctrl-C, a closed terminal and other signals while there is something to clean up.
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
    guards: Mutex<usize>,
    acts_at_once: Arc<AtomicBool>,
    /// This is the signal that is waiting, or 0.
    pending: Arc<AtomicUsize>,
}

/// While any of these lives, a signal waits. The last one to be dropped lets it through.
pub struct SignalGuard(&'static Signals);

impl SignalGuard {
    pub fn new() -> io::Result<Self> {
        let signals = SIGNALS.as_ref().map_err(io::Error::other)?;
        let mut guards = signals.guards.lock().unwrap_or_else(PoisonError::into_inner);
        *guards += 1;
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

impl Drop for SignalGuard {
    fn drop(&mut self) {
        let mut guards = self.0.guards.lock().unwrap_or_else(PoisonError::into_inner);
        *guards -= 1;
        self.0.acts_at_once.store(*guards == 0, SeqCst);
        if let (0, signal @ 1..) = (*guards, self.0.pending.load(SeqCst)) {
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
        Ok(Self { guards: Mutex::new(0), acts_at_once, pending })
    }
}

/// Makes a write past `ulimit -f` an error like a full disk. By default it would end `circle` at once.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

#[cfg(unix)]
fn other_fatal_signals() -> impl Iterator<Item = i32> {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU};

    // A handler would undo `nohup`. Safe code can see that only in a child, which inherits it.
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    let hangup = (!child.is_ok_and(|status| status.success())).then_some(SIGHUP);
    [SIGALRM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU].into_iter().chain(hangup)
}

/// When a console closes, Windows itself ends every program in it.
#[cfg(not(unix))]
fn other_fatal_signals() -> impl Iterator<Item = i32> {
    std::iter::empty()
}
