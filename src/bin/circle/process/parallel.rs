//! Spreads work over several threads, and gives the same results as one thread would.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::{iter, panic, thread};

use itertools::Itertools;

/// Returns the results for the first of `items`, in order. No item is taken once a result `pauses`.
///
/// The threads mostly wait for a process, so they are not tied to the number of cores.
pub fn map_until<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    work: impl Fn(T) -> R + Sync,
    pauses: impl Fn(&R) -> bool + Sync,
) -> Vec<R> {
    let (items, is_paused) = (Mutex::new(items.enumerate()), AtomicBool::new(false));
    let next = || match is_paused.load(Relaxed) {
        true => None,
        false => items.lock().unwrap_or_else(PoisonError::into_inner).next(),
    };
    let worker = || {
        let results = iter::from_fn(next).map(|(place, item)| (place, work(item)));
        results.inspect(|(_, result)| _ = is_paused.fetch_or(pauses(result), Relaxed)).collect_vec()
    };
    thread::scope(|scope| {
        // If the system runs out of threads, those that there are do the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let helpers = (1..jobs).map_while(spawn).collect_vec();
        let own = worker();
        let others = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|error| panic::resume_unwind(error)));
        others.chain([own]).kmerge_by(|a, b| a.0 < b.0).map(|(_, result)| result).collect()
    })
}
