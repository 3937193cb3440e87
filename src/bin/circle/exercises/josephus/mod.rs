//! Tests any program that takes N and K and prints numbers.

mod evidence;
pub mod format;
mod infer;
mod numbers;
pub mod range;

use std::iter;

use anyhow::{Context, Result, bail};
use circle::survivor::Rules;
use itertools::Itertools;

use self::evidence::{Reading, words_around};
use self::format::{Format, Given, Shape};
use self::infer::{Inferred, Prober, Support};
use self::numbers::Number;
use self::range::{Group, Range};
use super::counting::{self, MISCOUNTS, Miscount};
use super::exercise::{
    Exercise, Fitted, Interface, IoFormat, Membership, Presence, Probe, WeakSpot,
};
use super::facts::{FactKind, Facts, FoundFact};
use super::game::Game;
use super::hint::Hint;
use super::random::Random;
use crate::io::count;
use crate::io::input::Input;
use crate::io::json::Record;
use crate::process::run::{ProgramInput, Run};

/// `{players}` is filled in for at most this many players.
const MAX_TYPED_PLAYERS: u64 = 1_000_000;
const WRONG_ORDER: &str = "The survivor is right. The numbers before it look like an order of leaving, but not the right one.";

#[derive(Clone)]
pub struct Josephus {
    range: Range,
    /// A case holds the true count. If this is set, the K that is sent is one less.
    skips: bool,
    given: Given,
    format: Format,
    /// If the numbering is not known, only an answer that is wrong from 0 and from 1 is a failure.
    any_numbering: bool,
    /// The words around a player who leaves, if the program has other words for the survivor.
    removal_words: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    Miscounts(Miscount),
    OtherFirstNumber,
}

impl Josephus {
    pub fn new(range: Range, skips: bool, given: Given) -> Self {
        Self {
            range,
            skips,
            format: given.or_usual(),
            given,
            any_numbering: false,
            removal_words: None,
        }
    }

    /// Counts the removals in a right output. Fails if the case is past a limit.
    fn removals(&self, rules: Rules, facts: &Facts) -> Result<u64> {
        let sends_players = self.format.sent_text().is_some_and(|send| send.contains("{players"));
        if sends_players && rules.n() > MAX_TYPED_PLAYERS {
            bail!("{{players}} is limited to 10^6 players");
        }
        let removals = if self.format.shape == Shape::Survivor { 0 } else { rules.n() - 1 };
        // The digits of all the players' numbers, and a space for each.
        let powers = (0..=removals.max(1).ilog10()).map(|power| 10_u64.pow(power));
        facts.check_room(
            powers.fold(removals, |sum, power| sum.saturating_add(removals.saturating_sub(power))),
        )?;
        Ok(removals)
    }
}

/// A stand-alone program often has its count built in.
fn miscounts() -> impl Iterator<Item = (Miscount, String)> {
    let always =
        |k| (Miscount::Always(k), format!("The program always counts {k}, whatever K is."));
    let usual = MISCOUNTS.map(|(miscount, text)| (miscount, text.to_owned()));
    usual.into_iter().chain((3..=10).map(always))
}

impl Exercise for Josephus {
    type Case = Rules;
    type Group = Group;
    type Mistake = Mistake;

    const GAME: Game = Game::Josephus;
    const GROUPS: &[(&str, Group)] = &[
        ("small", Group::Small),
        ("edges", Group::Edges),
        ("wrap", Group::Wrap),
        ("large", Group::Large),
    ];
    const SEPARATOR: &str = " ";

    fn compared(&self) -> &'static str {
        "number"
    }

    fn other_groups(&self, _: bool) -> Vec<(&'static str, Presence)> {
        Vec::new()
    }

    fn presence(&self, group: Group) -> Presence {
        match self.range.has(group) {
            true => Presence::Usual,
            false => Presence::RuledOutBy("the range of -k, --max-n and --max-k"),
        }
    }

    fn layouts(&self) -> Vec<Self> {
        let firsts = [0, 1]
            .into_iter()
            .filter(|&it| self.given.first_number.is_none_or(|given| given == it));
        let layout = |(&shape, first_number)| Self {
            format: Format { shape, first_number, ..self.format.clone() },
            ..self.clone()
        };
        self.given.shapes().iter().cartesian_product(firsts).map(layout).collect()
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
        let words: Vec<_> = iter::from_fn(|| input.word().transpose())
            .take(2 * MAX_TYPED_PLAYERS as usize)
            .try_collect()?;
        // A file that `--write` made has the words of `--send`, but two words are always N and K.
        let sent =
            self.given.send.as_deref().unwrap_or_default().replace("\\n}", "}").replace("\\n", " ");
        let sent = if sent.trim().is_empty() || words.len() == 2 { "{n} {k}" } else { &sent };
        let (mut n, mut k, mut words) = (None, self.range.k, words.iter());
        for place in sent.split_whitespace() {
            let (what, range) = match place {
                "{n}" => ("N", count::FROM_1),
                "{k}" => ("K", 1 - skipped..=u64::MAX - skipped),
                _ => {
                    let others = if place == "{players}" { n.unwrap_or(0) } else { 1 };
                    words.by_ref().take(others as usize).count();
                    continue;
                }
            };
            let number = match (words.next(), self.range.k) {
                (Some(word), _) => count::parse(word, range).map_err(|expected| {
                    input.mistake(format_args!("{what} is \"{word}\"; {expected}"))
                })?,
                (None, Some(only)) if what == "K" => only - skipped,
                (None, _) => bail!(input.ended_before(what)),
            };
            if what == "N" { n = Some(number) } else { k = Some(number + skipped) }
        }
        if let Some(word) = words.next() {
            bail!(input.mistake(format_args!("found \"{word}\"; expected only N and K")));
        }
        let (Some(n), Some(k)) = (n, k) else {
            bail!(input.mistake("the text of --send does not give both N and K; add -k"));
        };
        if self.range.k.is_some_and(|only| only != k) {
            bail!(input.mistake(format_args!("the count is {k}; expected the one that -k gives")));
        }
        Ok(Rules::new(n, k)?)
    }

    fn fit(&mut self, interface: Interface, probe: Probe<'_>) -> Result<Option<Fitted<Rules>>> {
        // A program that wraps only once fails most of the first games, in many different ways.
        let mistakes = miscounts().map(|(mistake, _)| mistake);
        let mistakes =
            mistakes.filter(|mistake| !matches!(mistake, Miscount::WrapsOnce(_))).collect_vec();
        let prober = Prober::new(probe, &self.given, self.range, self.skips);
        let Inferred { mut format, support, mistake, own_count, mut runs } =
            prober.infer(interface, &mistakes)?;
        // A program that numbers the other way is still recognised, and is then told so.
        format.first_number = self.given.first_number.unwrap_or(format.first_number);
        self.any_numbering = support == Support::Blamed && self.given.first_number.is_none();
        let explained = runs.first().filter(|_| support == Support::Explained && mistake.is_none());
        self.removal_words = explained
            .and_then(|(rules, run)| Reading::new(&format, *rules, &run.stdout).removal_words());
        (self.format, self.range.k) = (format, own_count.or(self.range.k));

        let (send, first) = (self.format.sent_text(), self.format.first_number);
        let expect = self.given.expect.unwrap_or(self.format.shape.expect()).name();
        let flags = send.into_iter().flat_map(|text| ["--send", text]);
        let flags = flags.chain(["--expect", expect, "--first-number", ["0", "1"][first as usize]]);
        let is_bad_exit = |run: &&Run| run.ending.exited_normally() && !run.ending.is_success();
        let mut bad_exits = runs.iter().map(|(_, run)| run).filter(is_bad_exit);
        let has_bad_exit = support != Support::Unknown
            && interface == Interface::Program
            && 2 * bad_exits.clone().count() > runs.len();
        let hint = match mistake.map(Mistake::Miscounts) {
            Some(seen) => {
                self.mistakes().into_iter().find(|&(known, _)| known == seen).map(|(_, hint)| hint)
            }
            None => (support == Support::WrongOrder)
                .then(|| Hint::new(WRONG_ORDER).with_flags(&["--expect", "survivor"])),
        };
        let io_format = IoFormat {
            text: own_count
                .map(|k| format!("The code takes no K, and was tested with K = {k}. "))
                .unwrap_or_default()
                + &self.format.describe(self.skips),
            range: self.range.describe(),
            flags: flags
                .map(str::to_owned)
                .chain(own_count.into_iter().flat_map(|k| ["-k".to_owned(), k.to_string()]))
                .collect(),
            json: Record::of("send", send)
                .with("expect", expect)
                .with("first_number", first)
                .with_some("k", own_count),
            is_guess: matches!(support, Support::Guessed | Support::Unknown),
            bad_exit: bad_exits.next().filter(|_| has_bad_exit).cloned(),
            hint,
        };
        Ok(Some(Fitted {
            io_format,
            unexplained: runs.pop().filter(|_| support == Support::Unknown),
        }))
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

    fn find_facts<'a>(&self, rules: &Rules, run: &'a Run, wanted: usize) -> Vec<FoundFact<'a>> {
        let mut found = self.format.find_answer(&run.stdout, wanted);
        // The only player must survive, and not leave.
        found.retain(|number| {
            rules.n() > 1
                || self.removal_words.as_ref() != Some(&words_around(&run.stdout, *number))
        });
        let mut facts = found.into_iter().filter_map(Number::fact).collect_vec();
        let mut other = Facts::default();
        if self.any_numbering
            && self.add_output(rules, &[Mistake::OtherFirstNumber], &mut other).is_ok()
            && facts.iter().map(|found| &found.fact).eq(other.text().lines())
            && let Ok(right) = self.expected(rules)
        {
            for (found, right) in facts.iter_mut().zip(right.printed()) {
                found.fact = right.to_owned().into();
            }
        }
        facts
    }

    fn find_exact_text<'a>(&self, _: &Rules, _: &'a Run) -> Option<Vec<FoundFact<'a>>> {
        None
    }

    fn simpler(&self, &rules: &Rules, _: usize) -> impl Iterator<Item = Rules> {
        self.range.smaller(rules)
    }

    fn weak_spots(&self) -> Vec<WeakSpot<Rules>> {
        let mut spots = counting::weak_spots(|&rules| vec![rules]);
        if self.skips {
            let text = "That game counts 1, so no player is passed over. The program may not be meant for it.";
            let is_left =
                |&&(_, group): &&(_, Group)| group != Group::Edges && self.range.has(group);
            let groups = Self::GROUPS.iter().filter(is_left);
            spots[0].when = "K = 0";
            spots[0].usual_cause =
                Hint::new(text).with_flags(&["--groups", &groups.map(|(name, _)| name).join(",")]);
            spots[2].when = "K is N or more";
        }
        spots
    }

    fn mistakes(&self) -> Vec<(Mistake, Hint)> {
        let hint = |miscount, text| match (miscount, self.skips, self.format.sent_text()) {
            (Miscount::OneTooMany, false, _) => Hint::new(text).with_flags(&["--skip"]),
            (Miscount::OneTooMany, true, _) => {
                Hint::new("The program passes over K+1 players. It must pass over K.")
            }
            (Miscount::OneTooFew, true, _) => Hint::new(
                "The program counts K players, but it is checked as one that passes over K.",
            ),
            (Miscount::Always(k), ..) => Hint::new(text).with_flags(&["-k", &k.to_string()]),
            (Miscount::Swapped, _, Some(send)) => {
                let mut parts = send.split("{n}").map(|part| part.replace("{k}", "{n}"));
                Hint::new(text).with_flags(&["--send", &parts.join("{k}")])
            }
            _ => Hint::new(text),
        };
        let other = (1 - self.format.first_number).to_string();
        let numbering = Hint::new(format!("The program numbers the players from {other}."));
        miscounts()
            .filter(|(miscount, _)| {
                self.format.shape != Shape::Survivor || miscount.shows_in_survivor()
            })
            .map(|(miscount, text)| (Mistake::Miscounts(miscount), hint(miscount, text)))
            .chain([(Mistake::OtherFirstNumber, numbering.with_flags(&["--first-number", &other]))])
            .collect()
    }
}
