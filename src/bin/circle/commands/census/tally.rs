//! Counts the results of a census. Tallies add up in any order, so the threads do not change the result.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use circle::nochoice::Course;

/// A deal that has not ended or repeated after this many rounds is undecided.
pub const MAX_ROUNDS: u64 = 100_000_000;

/// Games that are shorter than this are counted in an array, which is faster than a map.
const SHORT: usize = 4096;

pub struct Tally {
    /// There is a count for each seat.
    pub out: Vec<u64>,
    pub endless: u64,
    pub undecided: u64,
    short: Vec<u64>,
    long: BTreeMap<u64, u64>,
    pub longest: Option<Record>,
    pub longest_period: Option<Record>,
}

/// The greater record has more rounds, or else the earlier deal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    pub rounds: u64,
    pub deal: Reverse<u64>,
}

impl Tally {
    pub fn new(players: usize) -> Self {
        let (out, short, long) = (vec![0; players], vec![0; SHORT], BTreeMap::new());
        Self { out, endless: 0, undecided: 0, short, long, longest: None, longest_period: None }
    }

    #[inline]
    pub fn add(&mut self, deal: u64, course: Course) {
        let record = |rounds| Some(Record { rounds, deal: Reverse(deal) });
        match course {
            Course::Ends { seat, round } => {
                self.out[seat] += 1;
                *self
                    .short
                    .get_mut(round as usize)
                    .unwrap_or_else(|| self.long.entry(round).or_default()) += 1;
                self.longest = self.longest.max(record(round));
            }
            Course::Repeats { period } => {
                self.endless += 1;
                self.longest_period = self.longest_period.max(record(period));
            }
            Course::Undecided => self.undecided += 1,
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        let counts =
            self.out.iter_mut().zip(other.out).chain(self.short.iter_mut().zip(other.short));
        counts.for_each(|(ours, theirs)| *ours += theirs);
        other
            .long
            .into_iter()
            .for_each(|(rounds, games)| *self.long.entry(rounds).or_default() += games);
        Self {
            endless: self.endless + other.endless,
            undecided: self.undecided + other.undecided,
            longest: self.longest.max(other.longest),
            longest_period: self.longest_period.max(other.longest_period),
            ..self
        }
    }

    pub fn ended(&self) -> u64 {
        self.out.iter().sum()
    }

    /// Returns the rounds and the number of games for each length of a game that ended, rising.
    pub fn lengths(&self) -> impl Iterator<Item = (u64, u64)> + Clone {
        let short = (0..).zip(self.short.iter().copied()).filter(|&(_, games)| games > 0);
        short.chain(self.long.iter().map(|(&rounds, &games)| (rounds, games)))
    }

    pub fn mean(&self) -> Option<f64> {
        let total: u128 =
            self.lengths().map(|(rounds, games)| u128::from(rounds) * u128::from(games)).sum();
        self.longest.map(|_| total as f64 / self.ended() as f64)
    }

    pub fn median(&self) -> Option<f64> {
        let middle =
            [self.ended().div_ceil(2), self.ended() / 2 + 1].map(|game| self.length_of(game));
        Some((middle[0]? + middle[1]?) as f64 / 2.0)
    }

    /// Returns the length of the `game`-th shortest, from 1.
    pub fn length_of(&self, game: u64) -> Option<u64> {
        let mut so_far = 0;
        let reaches = |&(_, games): &(u64, u64)| {
            so_far += games;
            so_far >= game
        };
        self.lengths().find(reaches).map(|(rounds, _)| rounds)
    }
}
