//! Tests any program that takes N and K and prints numbers.

pub mod format;
mod infer;
mod numbers;
pub mod range;

use anyhow::{Context, Result, bail, ensure};
use circle::survivor::Rules;
use itertools::Itertools;
use serde_json::json;

use self::format::{Expect, Format, Given};
use self::infer::{Inferred, Prober};
use self::range::{Group, Range};
use super::counting::{self, MISCOUNTS, Miscount};
use super::exercise::{Exercise, Fitted, Hint, IoFormat, Membership, Presence, Probe};
use super::facts::{FactKind, Facts, FoundFact};
use super::random::Random;
use crate::io::count;
use crate::io::input::{Input, Words};
use crate::process::run::ProgramInput;

/// `{players}` is filled in for at most this many players.
const MAX_TYPED_PLAYERS: u64 = 1_000_000;

#[derive(Clone)]
pub struct Josephus {
    range: Range,
    /// A case holds the true count. If this is set, the K that is sent is one less.
    skips: bool,
    given: Given,
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    Miscounts(Miscount),
    OtherFirstNumber,
}

impl Josephus {
    pub fn new(range: Range, skips: bool, given: Given) -> Self {
        Self { range, skips, format: given.or_usual(), given }
    }

    /// Counts the removals in a right output. Fails if the case is past a limit.
    fn removals(&self, rules: Rules, facts: &Facts) -> Result<u64> {
        let sends_players =
            self.format.send.as_ref().is_some_and(|send| send.contains("{players}"));
        ensure!(
            !sends_players || rules.n() <= MAX_TYPED_PLAYERS,
            "{{players}} is limited to 10^6 players"
        );
        let removals = if self.format.expect == Expect::Survivor { 0 } else { rules.n() - 1 };
        // The digits of all the players' numbers, and a space for each.
        let powers = (0..=removals.max(1).ilog10()).map(|power| 10_u64.pow(power));
        facts.check_room(
            powers.fold(removals, |sum, power| sum.saturating_add(removals.saturating_sub(power))),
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
    const COMPARED: &str = "number";
    const SEPARATOR: &str = " ";

    fn other_groups(&self) -> Vec<(&'static str, Presence)> {
        Vec::new()
    }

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

    fn fit(&self, probe: Probe<'_>) -> Result<Fitted<Self>> {
        let inferred = Prober::new(probe, &self.given, self.range, self.skips).infer()?;
        let (format, is_guess, ignores_exit_status, unexplained) = match inferred {
            Inferred::Fits { format, is_guess, ignores_exit_status } => {
                (format, is_guess && !self.given.is_complete(), ignores_exit_status, None)
            }
            Inferred::Unknown(format, rules, run) => (format, true, false, Some((rules, run))),
        };
        let Format { send, expect, first_number } = &format;
        let io_format = Some(IoFormat {
            text: format.describe(self.skips),
            range: self.range.describe(),
            flags: format.flags(),
            json: [
                ("send", json!(send)),
                ("expect", json!(expect.name())),
                ("first_number", json!(first_number)),
            ],
            is_guess,
            ignores_exit_status,
        });
        Ok(Fitted { exercise: Self { format, ..self.clone() }, io_format, unexplained })
    }

    fn program_input(&self, &rules: &Rules) -> ProgramInput {
        self.format.program_input(rules, self.skips)
    }

    fn add_output(&self, &rules: &Rules, mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
        let (mut format, mut miscounts) = (self.format.clone(), Vec::new());
        for &mistake in mistakes {
            match mistake {
                Mistake::Miscounts(miscount) => miscounts.push(miscount),
                Mistake::OtherFirstNumber => format.first_number = 1 - format.first_number,
            }
        }
        let order = counting::order(rules, self.removals(rules, facts)?, &miscounts)?;
        facts.may_crash = order.survivor.is_none();
        let answer = format.answer(&order.removed, order.survivor);
        answer.into_iter().try_for_each(|number| facts.add(FactKind::Step, number))
    }

    /// Takes only the last numbers, so that prompts and echoes do no harm.
    fn find_facts<'a>(&self, _: &Rules, output: &'a str, wanted: usize) -> Vec<FoundFact<'a>> {
        numbers::whole_numbers(output).tail(wanted).collect()
    }

    fn find_exact_text<'a>(&self, _: &Rules, _: &'a str) -> Option<Vec<FoundFact<'a>>> {
        None
    }

    fn simpler(&self, &rules: &Rules, _: usize) -> impl Iterator<Item = Rules> {
        self.range.smaller(rules)
    }

    fn mistakes(&self) -> Vec<(Mistake, Hint)> {
        let hint = |miscount, text| match (miscount, self.skips, &self.format.send) {
            (Miscount::OneTooMany, false, _) => Hint::new(text, &["--skip"]),
            (Miscount::OneTooMany, true, _) => {
                Hint::new("The program passes over K+1 players. With --skip it passes over K.", &[])
            }
            (Miscount::OneTooFew, true, _) => {
                Hint::new("The program counts K players, so leave out --skip.", &[])
            }
            (Miscount::AlwaysTwo, ..) => Hint::new(text, &["-k", "2"]),
            (Miscount::Swapped, _, Some(send)) => {
                let mut parts = send.split("{n}").map(|part| part.replace("{k}", "{n}"));
                Hint::new(text, &["--send", &parts.join("{k}")])
            }
            _ => Hint::new(text, &[]),
        };
        let shows = |miscount: Miscount| {
            self.format.expect != Expect::Survivor || miscount.shows_in_survivor()
        };
        let miscounts = MISCOUNTS.into_iter().filter(|&(miscount, _)| shows(miscount));
        let miscounts =
            miscounts.map(|(miscount, text)| (Mistake::Miscounts(miscount), hint(miscount, text)));
        let other = (1 - self.format.first_number).to_string();
        let text = format!("The program numbers the players from {other}.");
        miscounts
            .chain([(Mistake::OtherFirstNumber, Hint::new(text, &["--first-number", &other]))])
            .collect()
    }
}
