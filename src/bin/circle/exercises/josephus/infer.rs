//! Learns from a few games how a Josephus program reads and prints.
//!
//! A guess may assume a known mistake, so that a program with a bug is recognised too. Only the
//! format of the guess is kept: the program is then judged by the right rules.

use std::collections::HashMap;

use anyhow::Result;
use circle::survivor::Rules;
use itertools::{Itertools, iproduct};

use super::format::{Expect, Format, Given, SENDS};
use super::numbers::whole_numbers;
use super::range::Range;
use crate::exercises::counting::{self, MISCOUNTS, Miscount};
use crate::exercises::exercise::Probe;
use crate::process::run::{ProgramInput, Run};

/// In these games a number is seldom right by chance, and they are far from the edges where bugs
/// are. No mistake leaves the same survivor in most of them, as a misread input does.
const MEDIUM: [(u64, u64); 5] = [(19, 6), (15, 5), (23, 7), (32, 9), (41, 4)];
/// These are for a program that fails all of those, such as one that has a short array.
const EASY: [(u64, u64); 5] = [(11, 2), (12, 2), (13, 2), (14, 2), (18, 2)];
/// A guess must explain this many of five games. To ask for all would lose the programs with bugs.
const MAJORITY: usize = 3;

pub enum Inferred {
    Fits {
        format: Format,
        is_guess: bool,
        ignores_exit_status: bool,
    },
    /// No format fits, and this is the run that shows the most.
    Unknown(Format, Rules, Run),
}

/// This says what an output must be like for a guess to explain it.
#[derive(Clone, Copy, PartialEq)]
enum Test {
    /// It ends with the answer, by the right rules or with this mistake.
    Answer(Option<Miscount>),
    /// It is N numbers of players.
    OrderShape,
    /// It ends with the number of a player.
    LastNumber,
}

pub struct Prober<'a> {
    probe: Probe<'a>,
    given: &'a Given,
    range: Range,
    skips: bool,
    runs: HashMap<ProgramInput, Run>,
    most_telling: Option<(Format, Rules, Run)>,
}

impl<'a> Prober<'a> {
    pub fn new(probe: Probe<'a>, given: &'a Given, range: Range, skips: bool) -> Self {
        Self { probe, given, range, skips, runs: HashMap::new(), most_telling: None }
    }

    pub fn infer(mut self) -> Result<Inferred> {
        let usual = self.given.or_usual();
        let sends = match self.given.says_how_to_send() {
            true => vec![usual.send.clone()],
            false => SENDS.map(|send| Some(send.to_owned())).into(),
        };
        // A program that wraps only once fails most of the medium games, in many different ways.
        let mistakes = MISCOUNTS
            .into_iter()
            .map(|(mistake, _)| mistake)
            .filter(|mistake| !matches!(mistake, Miscount::WrapsOnce(_)));
        let stages = [
            (MEDIUM, vec![Test::Answer(None)]),
            (MEDIUM, mistakes.map(|mistake| Test::Answer(Some(mistake))).collect()),
            (EASY, vec![Test::Answer(None)]),
            (MEDIUM, vec![Test::OrderShape]),
            (MEDIUM, vec![Test::LastNumber]),
        ];
        for ((games, tests), send) in iproduct!(&stages, &sends) {
            if let Some(fit) = self.fit(games, tests, &Format { send: send.clone(), ..usual })? {
                return Ok(fit);
            }
        }
        Ok(match self.most_telling.filter(|_| !self.given.is_complete()) {
            Some((format, rules, run)) => Inferred::Unknown(format, rules, run),
            None => Inferred::Fits { format: usual, is_guess: true, ignores_exit_status: false },
        })
    }

    /// Finds the likeliest guess that explains most of `games`. It runs no more of them than it must.
    fn fit(
        &mut self,
        games: &[(u64, u64); 5],
        tests: &[Test],
        sender: &Format,
    ) -> Result<Option<Inferred>> {
        let expects = [Expect::Order, Expect::Removals, Expect::Survivor].into_iter();
        let expects =
            expects.filter(|&expect| self.given.expect.is_none_or(|given| given == expect));
        let guess = |(expect, &test, first_number)| {
            (Format { expect, first_number, ..sender.clone() }, test, Vec::new())
        };
        let mut guesses = iproduct!(expects, tests, [1, 0]).map(guess).collect_vec();
        // If the program did not stop for this input before, another wait would be of no use.
        let first_input = sender.program_input(self.range.probes(&MEDIUM)[0], self.skips);
        if self.runs.get(&first_input).is_some_and(|run| run.ending.was_stopped()) {
            return Ok(None);
        }
        let games = self.range.probes(games);
        let is_guess = tests == [Test::LastNumber];
        for (&rules, still_to_run) in games.iter().zip((0..games.len()).rev()) {
            let run = self.run(sender, rules)?;
            if run.ending.was_stopped()
                && guesses.iter().all(|(.., explained)| explained.is_empty())
            {
                break;
            }
            let counts = run.ending.is_success() || !(is_guess || run.ending.was_stopped());
            for (format, test, explained) in &mut guesses {
                if counts && explains(format, *test, rules, &run.stdout) {
                    explained.push((rules, run.clone()));
                }
            }
            guesses.retain(|(.., explained)| explained.len() + still_to_run >= MAJORITY);
            match guesses.first() {
                Some((format, _, explained)) if explained.len() >= MAJORITY => {
                    return Ok(Some(self.accept(format.clone(), explained, is_guess)));
                }
                Some(_) => {}
                None => break,
            }
        }
        Ok(None)
    }

    fn accept(&self, mut format: Format, runs: &[(Rules, Run)], is_guess: bool) -> Inferred {
        // A program that numbers the other way is still recognised, and is then told so.
        format.first_number = self.given.first_number.unwrap_or(format.first_number);
        // A wrong order must not pass because its last number is right.
        let has_n_numbers =
            |(rules, run): &(Rules, Run)| whole_numbers(&run.stdout).count() as u64 == rules.n();
        if self.given.expect.is_none() && !is_guess && runs.iter().all(has_n_numbers) {
            format.expect = Expect::Order;
        }
        let endings = runs.iter().map(|(_, run)| run.ending);
        let errors = endings.filter(|ending| ending.exited_normally() && !ending.is_success());
        Inferred::Fits { format, is_guess, ignores_exit_status: 2 * errors.count() > runs.len() }
    }

    fn run(&mut self, sender: &Format, rules: Rules) -> Result<Run> {
        let input = sender.program_input(rules, self.skips);
        if let Some(run) = self.runs.get(&input) {
            return Ok(run.clone());
        }
        let run = (self.probe)(&input)?;
        // A run that prints numbers got further than one that does not.
        let has_numbers = |run: &Run| whole_numbers(&run.stdout).next().is_some();
        let best = self.most_telling.as_ref();
        if best.is_none_or(|(.., best)| has_numbers(&run) && !has_numbers(best)) {
            self.most_telling = Some((sender.clone(), rules, run.clone()));
        }
        self.runs.insert(input, run.clone());
        Ok(run)
    }
}

fn explains(format: &Format, test: Test, rules: Rules, output: &str) -> bool {
    let numbers = whole_numbers(output).map(|number| number.fact.parse().ok()).collect_vec();
    let is_player = |number: &Option<u64>| {
        number.is_some_and(|number| number.wrapping_sub(format.first_number) < rules.n())
    };
    match (test, format.expect) {
        (Test::Answer(Some(mistake)), Expect::Survivor) if !mistake.shows_in_survivor() => false,
        (Test::Answer(mistake), _) => {
            let order = counting::order(rules, u64::MAX, mistake.as_slice());
            let answer = order.map(|order| format.answer(&order.removed, order.survivor));
            answer
                .is_ok_and(|answer| numbers.ends_with(&answer.into_iter().map(Some).collect_vec()))
        }
        (Test::OrderShape, Expect::Order) => {
            numbers.len() as u64 == rules.n() && numbers.iter().all(is_player)
        }
        (Test::LastNumber, Expect::Survivor) => numbers.last().is_some_and(is_player),
        _ => false,
    }
}
