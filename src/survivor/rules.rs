//! The two numbers that define a game.

/// N and K, both at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    n: u64,
    k: u64,
}

/// Why two numbers do not make a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// N is 0, so nobody can survive.
    #[error("N is 0; a game needs at least one player")]
    NoPlayers,
    /// K is 0, so nobody is ever counted.
    #[error("K is 0; a round counts at least one player")]
    NoCount,
}

impl Rules {
    /// A game of `n` players that removes every `k`-th. `k` may exceed `n`.
    ///
    /// # Errors
    ///
    /// If either is 0.
    pub const fn new(n: u64, k: u64) -> Result<Self, RulesError> {
        match (n, k) {
            (0, _) => Err(RulesError::NoPlayers),
            (_, 0) => Err(RulesError::NoCount),
            _ => Ok(Self { n, k }),
        }
    }

    /// The number of players at the start.
    pub const fn n(self) -> u64 {
        self.n
    }

    /// The number of players counted in each round.
    pub const fn k(self) -> u64 {
        self.k
    }

    /// How many of the `left` players the count passes over before it stops.
    /// Whole laps change nothing, so they are left out.
    #[inline]
    pub(super) fn passes(self, left: u64) -> u64 {
        let passes = self.k - 1;
        // A division costs more than the rest of a round, and is seldom needed.
        if passes < left { passes } else { passes % left }
    }
}
