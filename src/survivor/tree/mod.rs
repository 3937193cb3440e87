//! Every round of the game, in a few nanoseconds each whatever K is.
//!
//! A round asks one thing: which seat holds the player of a given *rank*, the number of players in
//! the seats before? The slow way counts seat by seat. Instead, seats are bits in 64-bit words, and
//! above the words stand levels of 16-way nodes that know how many players each child holds:
//!
//! ```text
//! roots     [      1019      ] [      1024      ] ...    players under each root
//! a level   [0 64 125 189 ...] [0 64 128 192 ...]        players before each child
//! words      ▲ 1111..1 1101..1 1111..1                   a bit a seat
//! ```
//!
//! Three insights make that fast:
//!
//! - A count moves only K players on, so the tree needs no single root. Levels are added only until
//!   a root spans several counts, and a finger sweeps along the roots.
//! - The sweep needs nothing from the levels. It runs a batch of rounds ahead, and the batch then
//!   descends together, a level at a time, so that the cache misses overlap.
//! - Nothing in the descent branches on the data, and a node's update is a few vector instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod level;
mod node;
mod steps;
mod word;

use self::level::Level;
use self::node::FAN_OUT;
use self::steps::Steps;
use super::memory::{players_up_to, try_collect};
use super::{Game, Rules, SizeError};

/// Rounds that descend together. Enough to hide a miss, few enough to stay in the fastest cache.
const BATCH: usize = 256;

/// A [`Game`] on a counted tree of bits, for fewer than 2³¹ players. The fastest way to play every
/// round unless K is small: O(N log K) time and under N/5 bytes.
#[derive(Clone, Debug)]
pub struct TreeGame {
    rules: Rules,
    left: u64,
    /// The players under each node of the top level, or in each word if there is no level.
    roots: Vec<u32>,
    /// From the top down.
    levels: Vec<Level>,
    words: Vec<u64>,
    /// The player who is counted first. The rank may be one past the root's last player.
    finger: Target,
    steps: Steps,
}

/// A player, known by a node and their rank among the players under it.
#[derive(Clone, Copy, Debug, Default)]
struct Target {
    node: u32,
    rank: u32,
}

impl Target {
    /// Moves down to the node's `child`, which has so many players `before` it.
    #[inline(always)]
    fn enter(&mut self, child: usize, before: u32) {
        *self = Self { node: self.node * FAN_OUT as u32 + child as u32, rank: self.rank - before };
    }
}

/// The players under each node when `players` fill nodes of `span` seats from the left.
fn fill(players: usize, span: usize) -> impl ExactSizeIterator<Item = usize> {
    (0..players.div_ceil(span)).map(move |node| span.min(players - node * span))
}

impl TreeGame {
    pub(super) const MAX_PLAYERS: usize = i32::MAX as usize;

    /// Plays up to `rounds` rounds. Given the players left, `passes` says how many a round passes over.
    #[inline]
    pub(super) fn play(
        &mut self,
        rounds: u64,
        passes: impl Fn(u64) -> u64,
        mut on_removed: impl FnMut(u64),
    ) {
        let rounds = rounds.min(self.left - 1) as usize;
        let mut batch = [Target::default(); BATCH];
        for size in fill(rounds, BATCH) {
            let targets = &mut batch[..size];
            self.sweep(targets, &passes);
            for level in &mut self.levels {
                self.steps.descend(level, targets);
            }
            self.steps.take_from_words(&mut self.words, targets);
            for &mut Target { node, rank } in targets {
                on_removed(u64::from(node) * word::SEATS as u64 + u64::from(rank));
            }
        }
    }

    /// Plays a round for each of `targets` on the roots alone, and notes there whom it removed.
    fn sweep(&mut self, targets: &mut [Target], passes: impl Fn(u64) -> u64) {
        let (mut root, mut rank) = (self.finger.node as usize, self.finger.rank);
        for target in targets {
            rank += passes(self.left) as u32;
            while rank >= self.roots[root] {
                rank -= self.roots[root];
                root = if root + 1 == self.roots.len() { 0 } else { root + 1 };
            }
            self.roots[root] -= 1;
            self.left -= 1;
            *target = Target { node: root as u32, rank };
        }
        self.finger = Target { node: root as u32, rank };
    }

    fn seats_in_order(&self) -> impl Iterator<Item = u64> {
        let first_seats = (0..).step_by(word::SEATS);
        self.words
            .iter()
            .zip(first_seats)
            .flat_map(|(&word, first)| word::seats(word).map(move |bit| first + bit))
    }
}

impl Game for TreeGame {
    fn new(rules: Rules) -> Result<Self, SizeError> {
        let players = players_up_to(Self::MAX_PLAYERS, rules)?;
        // A further level pays off only while the finger would cross many roots in one count.
        let useful_span = rules.k().saturating_mul(4).min((players / FAN_OUT) as u64) as usize;
        let mut levels = Vec::new();
        let mut span = word::SEATS;
        while span < useful_span {
            levels.insert(0, Level::new(players, span)?);
            span *= FAN_OUT;
        }
        Ok(Self {
            rules,
            left: rules.n(),
            roots: try_collect(fill(players, span).map(|players| players as u32))?,
            levels,
            words: try_collect(fill(players, word::SEATS).map(word::filled))?,
            finger: Target::default(),
            steps: Steps::fastest(),
        })
    }

    fn try_clone(&self) -> Result<Self, SizeError> {
        Ok(Self {
            roots: try_collect(self.roots.iter().copied())?,
            levels: self.levels.iter().map(Level::try_clone).collect::<Result<_, _>>()?,
            words: try_collect(self.words.iter().copied())?,
            ..*self
        })
    }

    fn players_left(&self) -> u64 {
        self.left
    }

    fn seats_left(&self) -> impl Iterator<Item = u64> {
        let before_root: u32 = self.roots[..self.finger.node as usize].iter().sum();
        let passed = (before_root + self.finger.rank) as usize;
        self.seats_in_order().skip(passed).chain(self.seats_in_order().take(passed))
    }

    fn play_rounds(&mut self, rounds: u64, on_removed: impl FnMut(u64)) {
        let rules = self.rules;
        self.play(rounds, |left| rules.passes(left), on_removed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_steps_agree_with_the_fastest() {
        for (n, k) in [(1, 1), (65, 64), (1025, 17), (16_385, 1000), (600_001, 1_000_000_007)] {
            let [portable, fastest] = [Steps::Portable, Steps::fastest()].map(|steps| {
                let mut game =
                    TreeGame { steps, ..TreeGame::new(Rules::new(n, k).unwrap()).unwrap() };
                let mut removed = Vec::new();
                game.play_rounds(n, |seat| removed.push(seat));
                removed
            });
            assert!(portable == fastest, "{n} {k}");
        }
    }
}
