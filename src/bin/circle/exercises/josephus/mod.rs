//! Checking a stand-alone program that takes N and K and prints numbers.

mod cases;
mod guesses;
mod layout;

use anyhow::{Context, Result, bail, ensure};
use circle::survivor::Rules;

use self::cases::Group;
pub use self::cases::{Range, USUAL_K, USUAL_N};
use super::counting::{self, Miscount};
use super::exercise::{Exercise, Hint, Membership, Presence};
use super::facts::{Facts, Kind};
use super::random::Random;
use crate::io::count;
use crate::io::input::{Input, Words};

/// The most players whose numbers are sent.
const MAX_TYPED_PLAYERS: u64 = 1_000_000;

/// A case holds the true count. With `skips`, the K that is sent is one less.
#[derive(Clone)]
pub struct Josephus {
    pub range: Range,
    pub skips: bool,
    /// What the flags say of the layout.
    pinned: Pins,
    /// `None` if N and K go only in the arguments.
    send: Option<String>,
    expect: Expect,
    first_number: u64,
}

#[derive(Clone, Default)]
pub struct Pins {
    /// As it is typed, with `\n` for a line end.
    pub send: Option<String>,
    /// Whether the command's arguments hold `{n}`.
    pub has_arguments: bool,
    pub expect: Option<Expect>,
    pub first_number: Option<u64>,
}

impl Pins {
    fn says_how_to_send(&self) -> bool {
        self.send.is_some() || self.has_arguments
    }
}

/// The numbers that an output ends with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    Survivor,
    Order,
    Removals,
}

impl Expect {
    pub const ALL: [Self; 3] = [Self::Survivor, Self::Order, Self::Removals];

    pub fn name(self) -> &'static str {
        match self {
            Self::Survivor => "survivor",
            Self::Order => "order",
            Self::Removals => "removals",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    Miscounts(Miscount),
    OtherFirstNumber,
}

impl Josephus {
    /// With the usual layout wherever `pinned` is silent.
    pub fn new(range: Range, skips: bool, pinned: Pins) -> Self {
        let usual_send = (!pinned.has_arguments).then(|| guesses::SENDS[0].to_owned());
        Self {
            range,
            skips,
            send: pinned.send.clone().or(usual_send),
            expect: pinned.expect.unwrap_or(Expect::Order),
            first_number: pinned.first_number.unwrap_or(1),
            pinned,
        }
    }

    /// How many removals a right output has. Fails if the case is past a limit.
    fn removals(&self, rules: Rules, facts: &Facts) -> Result<u64> {
        let sends_players = self.send.as_ref().is_some_and(|send| send.contains("{players}"));
        ensure!(
            !sends_players || rules.n() <= MAX_TYPED_PLAYERS,
            "{{players}} is limited to 10^6 players"
        );
        let removals = if self.expect == Expect::Survivor { 0 } else { rules.n() - 1 };
        // The digits of all the players' numbers, and a space for each.
        let powers = (0..=removals.max(1).ilog10()).map(|power| 10_u64.pow(power));
        facts.check_room(
            powers.fold(removals, |sum, it| sum.saturating_add(removals.saturating_sub(it))),
        )?;
        Ok(removals)
    }
}

impl Exercise for Josephus {
    type Case = Rules;
    type Group = Group;
    type Mistake = Mistake;

    const GROUPS: &[(&str, Group)] = &[
        ("small", Group::Small),
        ("edges", Group::Edges),
        ("wrap", Group::Wrap),
        ("large", Group::Large),
    ];

    fn presence(&self, group: Group) -> Presence {
        match self.range.has(group) {
            true => Presence::Usual,
            false => Presence::RuledOutBy("the range of -k, --max-n and --max-k"),
        }
    }

    fn check_limits(&self) -> Result<()> {
        let largest = self.range.largest();
        let removals = self.removals(largest, &Facts::default());
        let plans = removals.and_then(|removals| counting::plans(largest, removals));
        plans.map(drop).with_context(|| {
            format!("cannot use N = {} and K = {} as a case", largest.n(), largest.k())
        })
    }

    fn named_cases(&self, group: Group) -> Vec<(&'static str, Rules)> {
        self.range.named(group)
    }

    fn random_cases(
        &self,
        group: Group,
        random: Random,
        count: usize,
    ) -> impl Iterator<Item = Rules> + Send {
        self.range.random(group, random, count).into_iter()
    }

    fn membership(&self, group: Group, &rules: &Rules) -> Membership {
        (self.range.group(rules) == group).into()
    }

    fn read_case(&self, input: &mut Input) -> Result<Rules> {
        let skipped = u64::from(self.skips);
        let n = input.count("", "N", count::FROM_1)?;
        let k = input.count("", "K", 1 - skipped..=u64::MAX - skipped)? + skipped;
        if let Some(word) = input.word_after_the_end()? {
            bail!(input.mistake(format_args!("found \"{word}\"; expected only N and K")));
        }
        if self.range.k.is_some_and(|only| only != k) {
            bail!(input.mistake(format_args!("the count is {k}; expected the one that -k gives")));
        }
        Ok(Rules::new(n, k)?)
    }

    fn state(&self, &rules: &Rules, mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
        let (mut first_number, mut miscounts) = (self.first_number, Vec::new());
        for &mistake in mistakes {
            match mistake {
                Mistake::Miscounts(miscount) => miscounts.push(miscount),
                Mistake::OtherFirstNumber => first_number = 1 - first_number,
            }
        }
        let order = counting::order(rules, self.removals(rules, facts)?, &miscounts)?;
        facts.derails = order.survivor.is_none();
        let removed = order.removed.iter().filter(|_| self.expect != Expect::Survivor);
        let survivor = order.survivor.iter().filter(|_| self.expect != Expect::Removals);
        removed.chain(survivor).try_for_each(|seat| facts.add(Kind::Step, seat + first_number))
    }

    fn simpler(&self, &rules: &Rules, _: usize) -> impl Iterator<Item = Rules> {
        self.range.smaller(rules)
    }

    fn mistakes(&self) -> Vec<Mistake> {
        // Counting removed players leaves the last seat, as too many other faults do.
        let shows =
            |it: &Miscount| self.expect != Expect::Survivor || *it != Miscount::CountsRemoved;
        let miscounts = Miscount::ALL.into_iter().filter(shows).map(Mistake::Miscounts);
        miscounts.chain([Mistake::OtherFirstNumber]).collect()
    }

    fn hint(&self, mistake: Mistake) -> Hint {
        let Mistake::Miscounts(miscount) = mistake else {
            let other = (1 - self.first_number).to_string();
            let text = format!("The program numbers the players from {other}.");
            return Hint::new(text, &["--first-number", &other]);
        };
        match (miscount, self.skips, &self.send) {
            (Miscount::OneTooMany, false, _) => Hint::new(miscount.hint(), &["--skip"]),
            (Miscount::OneTooMany, true, _) => {
                Hint::new("The program passes over K+1 players. With --skip it passes over K.", &[])
            }
            (Miscount::OneTooFew, true, _) => {
                Hint::new("The program counts K players, so leave out --skip.", &[])
            }
            (Miscount::AlwaysTwo, ..) => Hint::new(miscount.hint(), &["-k", "2"]),
            (Miscount::Swapped, _, Some(send)) => {
                let parts: Vec<_> = send.split("{n}").map(|it| it.replace("{k}", "{n}")).collect();
                Hint::new(miscount.hint(), &["--send", &parts.join("{k}")])
            }
            _ => Hint::new(miscount.hint(), &[]),
        }
    }
}
