//! These are the values of N and K that are tested, in groups.

use circle::survivor::Rules;
use itertools::Itertools;

use crate::exercises::random::Random;
use crate::exercises::simpler::smaller_games;

/// Right programs may recurse or trace their play, so larger games have to be asked for.
pub const USUAL_N: u64 = 50;
pub const USUAL_K: u64 = 60;

/// Shrinking tries this many games in rising order, to be sure of the very smallest.
const TRIED_IN_ORDER: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Small,
    Edges,
    Wrap,
    Large,
}

const NAMED: [(&str, u64, u64); 21] = [
    ("two-players", 2, 2),
    ("three-players", 3, 2),
    ("k-equals-n", 3, 3),
    ("n-a-power-of-two", 4, 2),
    ("k-one-below-n", 4, 3),
    ("k-above-the-players-left", 4, 4),
    ("worked-example", 7, 3),
    ("josephus", 41, 3),
    ("most-players", USUAL_N, 2),
    ("most-players-and-k-equals-n", USUAL_N, USUAL_N),
    ("one-player", 1, 1),
    ("one-player-and-k-is-2", 1, 2),
    ("one-player-and-a-large-k", 1, USUAL_K),
    ("k-is-1", 2, 1),
    ("k-is-1-all-the-way", 6, 1),
    ("most-players-and-k-is-1", USUAL_N, 1),
    ("k-one-above-n", 2, 3),
    ("k-a-multiple-of-n", 2, 4),
    ("k-above-twice-n", 3, 7),
    ("many-laps", 3, USUAL_K),
    ("most-players-and-the-largest-k", USUAL_N, USUAL_K),
];

#[derive(Clone, Copy)]
pub struct Range {
    pub max_n: u64,
    pub max_k: u64,
    /// This is the only count, if there is one.
    pub k: Option<u64>,
}

impl Range {
    pub const USUAL: Self = Self { max_n: USUAL_N, max_k: USUAL_K, k: None };

    pub fn group(self, rules: Rules) -> Group {
        match (rules.n(), rules.k()) {
            (n, k) if n > USUAL_N || (k > USUAL_K && self.k.is_none()) => Group::Large,
            (1, _) | (_, 1) => Group::Edges,
            (n, k) if k <= n => Group::Small,
            _ => Group::Wrap,
        }
    }

    pub fn has(self, group: Group) -> bool {
        self.group(self.largest()) == group || self.usual(group).next().is_some()
    }

    pub fn largest(self) -> Rules {
        self.game(self.max_n, self.max_k)
    }

    /// Returns the nearest game in the range.
    pub fn game(self, n: u64, k: u64) -> Rules {
        let k = self.k.unwrap_or(k.clamp(1, self.max_k));
        Rules::new(n.clamp(1, self.max_n), k).expect("the flags count from 1")
    }

    /// Brings `games` within the range that the program is said to handle.
    pub fn probes(self, games: &[(u64, u64); 5]) -> Vec<Rules> {
        let within = |(&(n, k), below): (&(u64, u64), u64)| {
            let n = n.min(self.max_n.saturating_sub(below).max(self.max_n.div_ceil(2)));
            self.game(n, k.min(n))
        };
        let games = games.iter().zip((0..5).rev()).map(within).collect_vec();
        // In a very small range, the largest games are the only ones that tell formats apart.
        let largest =
            (1..=self.max_n).rev().flat_map(|n| (1..=n).rev().map(move |k| self.game(n, k)));
        if self.max_n < 10 { largest.unique().take(5).collect() } else { games }
    }

    pub fn describe(self) -> String {
        let counts = match self.k {
            Some(k) => format!("a count of {k}"),
            None => format!("counts up to {}", self.max_k),
        };
        format!("The games have up to {} players, and {counts}.", self.max_n)
    }

    pub fn named(self, group: Group) -> Vec<(&'static str, Rules)> {
        let large = [("largest-n", self.max_n, 2), ("largest-k", 3, self.max_k)];
        let named = NAMED.into_iter().chain(large).chain([("largest", self.max_n, self.max_k)]);
        // A name would mislead once the range has changed its game.
        let games = named.filter_map(|(name, n, k)| {
            Some((name, self.game(n, k))).filter(|(_, game)| (game.n(), game.k()) == (n, k))
        });
        games.filter(|&(_, game)| self.group(game) == group).unique_by(|&(_, game)| game).collect()
    }

    /// Gives games in rising order. No game comes twice before every game of its group has come once.
    pub fn random(self, group: Group, mut random: Random, count: usize) -> Vec<Rules> {
        let mut games = if group == Group::Large {
            (0..count).map(|_| self.large_game(&mut random)).collect_vec()
        } else {
            let named = self.named(group);
            let mut games = random.shuffled(self.usual(group));
            games.sort_by_key(|game| named.iter().any(|(_, named)| named == game));
            games.into_iter().cycle().take(count).collect_vec()
        };
        games.sort_by_key(size);
        games
    }

    /// Gives games with a smaller N, or with the same N and a smaller K.
    pub fn smaller(self, rules: Rules) -> impl Iterator<Item = Rules> {
        let group = self.group(rules);
        let in_order = move || self.usual(group).take(TRIED_IN_ORDER);
        let games = in_order().take(6).chain(smaller_games(rules)).chain(in_order());
        games.filter(move |game| size(game) < size(&rules) && self.k.is_none_or(|k| k == game.k()))
    }

    /// Returns every game of `group` up to the usual sizes, in rising order.
    fn usual(self, group: Group) -> impl Iterator<Item = Rules> {
        let counts = self.k.map_or(1..=self.max_k.min(USUAL_K), |k| k..=k);
        let games = (1..=self.max_n.min(USUAL_N)).cartesian_product(counts);
        games.map(move |(n, k)| self.game(n, k)).filter(move |&game| self.group(game) == group)
    }

    fn large_game(self, random: &mut Random) -> Rules {
        let least_n = if self.max_n > USUAL_N { USUAL_N + 1 } else { self.max_n.min(2) };
        let least_k = if self.max_n > USUAL_N { self.max_k.min(2) } else { USUAL_K + 1 };
        let n = random.of_any_size(least_n..=self.max_n);
        self.game(n, random.of_any_size(least_k..=self.max_k))
    }
}

fn size(rules: &Rules) -> (u64, u64) {
    (rules.n(), rules.k())
}
