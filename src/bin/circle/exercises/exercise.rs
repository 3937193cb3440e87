//! What the checker needs to know about a game: what is true in it, and which cases show that.

use anyhow::Result;

use super::facts::Facts;
use super::random::Random;
use crate::io::input::Input;

/// Random cases grow to this size and stay there, so that a naive program answers at once.
const FULL_SIZE: usize = 50;

pub trait Exercise: Clone + Sync {
    type Case: Clone + PartialEq + Send + Sync;
    /// Cases that test one skill, and avoid the others as far as they can.
    type Group: Copy + PartialEq + Send + Sync + 'static;
    type Mistake: Copy + PartialEq + Sync;

    /// With their names, in the order in which they run.
    const GROUPS: &[(&str, Self::Group)];

    fn presence(&self, _: Self::Group) -> Presence {
        Presence::Usual
    }

    /// Refuses flags that ask for cases past a limit, before any case runs.
    fn check_limits(&self) -> Result<()> {
        Ok(())
    }

    /// Small cases, each aimed at a kind of bug.
    fn named_cases(&self, group: Self::Group) -> Vec<(&'static str, Self::Case)>;

    /// `count` cases that grow.
    fn random_cases(
        &self,
        group: Self::Group,
        random: Random,
        count: usize,
    ) -> impl Iterator<Item = Self::Case> + Send;

    fn membership(&self, group: Self::Group, case: &Self::Case) -> Membership;

    fn read_case(&self, input: &mut Input) -> Result<Self::Case>;

    /// Adds what a program that makes all of `mistakes` says. With none, that is the library's word.
    fn state(&self, case: &Self::Case, mistakes: &[Self::Mistake], facts: &mut Facts)
    -> Result<()>;

    /// Cases to try in place of one that goes wrong after `right_facts` facts, the boldest first.
    /// Each must be simpler, so that shrinking ends, and must be one that right programs pass.
    fn simpler(&self, case: &Self::Case, right_facts: usize) -> impl Iterator<Item = Self::Case>;

    /// The well-known mistakes that can earn a hint.
    fn mistakes(&self) -> Vec<Self::Mistake>;

    fn hint(&self, mistake: Self::Mistake) -> Hint;

    fn facts(&self, case: &Self::Case) -> Result<Facts> {
        let mut facts = Facts::default();
        self.state(case, &[], &mut facts).map(|()| facts)
    }

    /// The named cases and then random ones, `count` in all. No group's depend on another's.
    fn cases(
        &self,
        group: Self::Group,
        seed: u64,
        count: usize,
    ) -> impl Iterator<Item = (&'static str, Self::Case)> + Send {
        let named = self.named_cases(group);
        let stream = Self::GROUPS.iter().take_while(|&&(_, other)| other != group).count();
        let random =
            self.random_cases(group, Random::new(seed, stream), count.saturating_sub(named.len()));
        named.into_iter().chain(random.map(|case| ("random", case))).take(count)
    }
}

/// When a group runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Usual,
    /// Only if it is asked for.
    ExtraCredit,
    /// As usual, but it is written to files only if asked for, as several outputs are right.
    Lenient,
    /// Never, because of these flags.
    RuledOutBy(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Membership {
    Inside,
    /// Shrinking may end here, if the same kind of fact goes wrong.
    Beside,
    Outside,
}

impl From<bool> for Membership {
    fn from(is_inside: bool) -> Self {
        if is_inside { Self::Inside } else { Self::Outside }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    pub text: String,
    /// What to add to the command if the behaviour is intended.
    pub flags: Vec<String>,
}

impl Hint {
    pub fn new(text: impl Into<String>, flags: &[&str]) -> Self {
        Self { text: text.into(), flags: flags.iter().map(|&flag| flag.to_owned()).collect() }
    }
}

/// `count` sizes that rise from 1 to [`FULL_SIZE`], however few they are.
pub fn sizes(count: usize) -> impl Iterator<Item = usize> {
    (1..=count).map(move |case| (case * FULL_SIZE / count.min(FULL_SIZE)).min(FULL_SIZE))
}
