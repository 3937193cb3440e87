//! Allocation that fails with an error, where `vec!` and `clone` would abort the process.

use std::collections::TryReserveError;

use super::Rules;

/// Why a game does not fit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The structure cannot index that many players.
    #[error("this method is limited to {max} players")]
    TooManyPlayers {
        /// The most that it can.
        max: u64,
    },
    /// The system would not reserve the memory.
    #[error("not enough memory")]
    OutOfMemory(#[from] TryReserveError),
}

/// N as an index, provided that it is at most `max`.
pub(super) fn players_up_to(max: usize, rules: Rules) -> Result<usize, SizeError> {
    let players = usize::try_from(rules.n()).ok().filter(|&players| players <= max);
    players.ok_or(SizeError::TooManyPlayers { max: max as u64 })
}

pub(super) fn try_collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, SizeError> {
    let mut collected = Vec::new();
    collected.try_reserve_exact(items.len())?;
    collected.extend(items);
    Ok(collected)
}
