//! Learns from a few games how a Josephus program reads and prints.
//!
//! A guess may assume a known mistake, so that a program with a bug is recognised too. Only the
//! format of the guess is kept: the program is then judged by the right rules.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::Result;
use circle::survivor::Rules;
use itertools::{Itertools, iproduct};

use super::evidence::{Reading, Test, answer, last_two};
use super::format::{Expect, Format, Given, Send, Shape};
use super::numbers::numbers;
use super::range::{Range, USUAL_N};
use crate::exercises::counting::Miscount;
use crate::exercises::exercise::{Blame, Interface, Probe, Signature};
use crate::process::run::{ProgramInput, Run};

type Games = [(u64, u64); 5];

/// In these games a number is seldom right by chance, and they are far from the edges where bugs
/// are. No mistake leaves the same survivor in most of them, as a misread input does. In the first two,
/// the last two players leave in opposite orders.
const MEDIUM: Games = [(19, 6), (32, 9), (15, 5), (23, 7), (41, 4)];
/// These are for a program that fails all of those, such as one that has a short array.
const EASY: Games = [(11, 2), (12, 2), (13, 2), (14, 2), (18, 2)];
/// At most this many other numbers may follow the answer.
const MAX_TRAILING: usize = 3;

pub struct Inferred {
    pub format: Format,
    pub support: Support,
    /// The answers fit only if the program makes this mistake.
    pub mistake: Option<Miscount>,
    /// The code takes no K, and always counts this.
    pub own_count: Option<u64>,
    /// The format was learnt from these runs. If it is unknown, this is the run that shows the most.
    pub runs: Vec<(Rules, Run)>,
}

impl Inferred {
    fn new(format: Format, support: Support) -> Self {
        Self { format, support, mistake: None, own_count: None, runs: Vec::new() }
    }
}

/// This says how well the program's outputs support a format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Support {
    /// The format explains the answers, or the flags gave it.
    Explained,
    /// The survivor is right, and the numbers before it look like an order but are not the right one.
    WrongOrder,
    /// No format explains the answers, but the code is surely meant as the game.
    Blamed,
    /// The outputs only look like answers.
    Guessed,
    Unknown,
}

pub struct Prober<'a> {
    probe: Probe<'a>,
    given: &'a Given,
    range: Range,
    skips: bool,
    runs: HashMap<ProgramInput, Run>,
    most_telling: Option<Inferred>,
    /// If this is set, the last numbers are two players in the order of their seats, and are no mistake.
    ends_by_seat: bool,
}

impl<'a> Prober<'a> {
    pub fn new(probe: Probe<'a>, given: &'a Given, range: Range, skips: bool) -> Self {
        Self {
            probe,
            given,
            range,
            skips,
            runs: HashMap::new(),
            most_telling: None,
            ends_by_seat: false,
        }
    }

    pub fn infer(mut self, interface: Interface, mistakes: &[Miscount]) -> Result<Inferred> {
        let (sends, blame) = match interface {
            Interface::Function(signature, blame) => {
                (vec![Send::Call(signature, self.given.first_number.unwrap_or(1))], blame)
            }
            _ => (self.given.sends(), Blame::Never),
        };
        let guesses_start =
            matches!(interface, Interface::Function(Signature { start: Some(_), .. }, _));
        let stages = [
            (MEDIUM, vec![Test::Answer(None)]),
            (MEDIUM, mistakes.iter().map(|&mistake| Test::Answer(Some(mistake))).collect()),
            (EASY, vec![Test::Answer(None)]),
            (MEDIUM, vec![Test::StartOfOrder]),
        ];
        let unusual_sends =
            if interface == Interface::Program { self.given.unusual_sends() } else { Vec::new() };
        let fixed_counts = mistakes.iter().filter(|mistake| matches!(mistake, Miscount::Always(_)));
        let strict = [
            (MEDIUM, vec![Test::Answer(None)]),
            (MEDIUM, fixed_counts.map(|&count| Test::Answer(Some(count))).collect()),
        ];
        for ((games, tests), send) in
            iproduct!(&stages, &sends).chain(iproduct!(&strict, &unusual_sends))
        {
            if let Some(inferred) = self.fit(games, tests, send)?
                && ((sends.contains(send) && !guesses_start)
                    || self.is_right_at_both_ends(&inferred)?)
            {
                return self.with_own_count(self.refine(inferred));
            }
        }
        if let Some(blamed) = self.blame(blame, &sends[0])? {
            return Ok(Inferred { support: Support::Blamed, ..blamed });
        }
        // A program that only prints its arguments would look as if it answered.
        for send in sends.iter().filter(|send| !matches!(send, Send::Arguments([_, ..]))) {
            if let Some(guess) = self.fit(&MEDIUM, &[Test::Players], send)? {
                let support =
                    if self.given.is_complete() { Support::Explained } else { Support::Guessed };
                return Ok(Inferred { support, ..guess });
            }
        }
        let as_given = Inferred::new(self.given.or_usual(), Support::Explained);
        let is_given = self.given.is_complete() && interface == Interface::Program;
        Ok(self.most_telling.filter(|_| !is_given).unwrap_or(as_given))
    }

    /// A count that never changes is no mistake in code that takes no K.
    fn with_own_count(&mut self, inferred: Inferred) -> Result<Inferred> {
        let send = inferred.format.send.without_k().filter(|_| self.given.may_find_k);
        let (Some(Miscount::Always(k)), Some(send)) = (inferred.mistake, send) else {
            return Ok(inferred);
        };
        let (format, rules) = (Format { send, ..inferred.format.clone() }, inferred.runs[0].0);
        if format.send != inferred.format.send {
            // A program that asks for K and ignores it must wait here. One that asks for Enter need not.
            let mut input = format.program_input(rules, self.skips);
            (input.stays_open, input.stdin) = (true, input.stdin + "\n\n");
            let run = (self.probe)(&input)?;
            let is_right =
                Reading::new(&format, rules, &run.stdout).passes(Test::Answer(inferred.mistake));
            if run.ending.was_stopped() || !is_right {
                return Ok(inferred);
            }
        }
        Ok(Inferred { format, mistake: None, own_count: Some(k), ..inferred })
    }

    /// A wrong guess at a further question can move every player by one seat. That looks like another
    /// numbering, unless the first or the last player survives.
    fn is_right_at_both_ends(
        &mut self,
        Inferred { format, mistake, .. }: &Inferred,
    ) -> Result<bool> {
        let (range, survivor) = (self.range, Format { shape: Shape::Survivor, ..format.clone() });
        for end in [|_| 0, |n| n - 1] as [fn(u64) -> u64; 2] {
            let mut games = (4..=range.max_n.min(USUAL_N)).map(|n| range.game(n, 3));
            let ends_there = |&rules: &Rules| {
                answer(&survivor, rules, *mistake)
                    == Some(vec![format.first_number + end(rules.n())])
            };
            if let Some(rules) = games.find(ends_there) {
                let run = self.run(format, rules)?;
                if !Reading::new(format, rules, &run.stdout).passes(Test::Answer(*mistake)) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Finds the format in which to judge a function whose answers are not explained, if it is to blame.
    fn blame(&mut self, blame: Blame, send: &Send) -> Result<Option<Inferred>> {
        if blame == Blame::Never {
            return Ok(None);
        }
        let Some(inferred) = self.fit(&MEDIUM, &[Test::Length], send)? else {
            let crashes = self.runs.values().filter(|run| !run.ending.is_success()).count();
            let given = Given {
                expect: self.given.expect.or(Some(Expect::Survivor)),
                ..self.given.clone()
            };
            let blamed =
                Inferred::new(Format { send: send.clone(), ..given.or_usual() }, Support::Blamed);
            return Ok((blame == Blame::Always && 2 * crashes > self.runs.len()).then_some(blamed));
        };
        // An order with nothing between its seats looks like one long number, and may be right.
        if inferred
            .runs
            .iter()
            .all(|(rules, run)| numbers(&run.stdout).any(|it| it.digits() + 1 >= rules.n()))
        {
            return Ok(None);
        }
        let has_players = self.fit(&MEDIUM, &[Test::Players], send)?.is_some();
        let varies = self.runs.values().map(|run| &run.stdout).unique().count() > 3;
        Ok((blame != Blame::IfPlayers || (has_players && varies)).then_some(inferred))
    }

    /// Finds the likeliest guess that explains most of `games`. It runs no more of them than it must.
    fn fit(&mut self, games: &Games, tests: &[Test], send: &Send) -> Result<Option<Inferred>> {
        let sender = Format { send: send.clone(), ..self.given.or_usual() };
        // If the program did not stop for this input before, another wait would be of no use.
        let first_input = sender.program_input(self.range.probes(&MEDIUM)[0], self.skips);
        if self.runs.get(&first_input).is_some_and(|run| run.ending.was_stopped()) {
            return Ok(None);
        }
        let games = self.range.probes(games);
        let mut guesses = Vec::new();
        for (&shape, trailing, &test, first_number) in
            iproduct!(self.given.shapes(), 0..=MAX_TRAILING, tests, [1, 0])
        {
            // To ask for every game would lose the programs with bugs. But with many mistakes to try,
            // one of them would often give three of the survivors by chance.
            let is_weak = shape == Shape::Survivor && matches!(test, Test::Answer(Some(_)));
            let needed = (games.len() / 2 + 1 + usize::from(is_weak)).min(games.len());
            if trailing == 0 || matches!(test, Test::Answer(_) | Test::StartOfOrder) {
                let format = Format { shape, trailing, first_number, ..sender.clone() };
                let mistake = if let Test::Answer(mistake) = test { mistake } else { None };
                guesses.push((
                    test,
                    needed,
                    Inferred { mistake, ..Inferred::new(format, Support::Explained) },
                ));
            }
        }
        for (&rules, still_to_run) in games.iter().zip((0..games.len()).rev()) {
            let run = self.run(&sender, rules)?;
            if run.ending.was_stopped() && guesses.iter().all(|(.., guess)| guess.runs.is_empty()) {
                break;
            }
            for (test, _, guess) in &mut guesses {
                let may_crash = matches!(test, Test::Answer(_) | Test::StartOfOrder);
                let counts = run.ending.is_success() || (may_crash && !run.ending.was_stopped());
                if counts && Reading::new(&guess.format, rules, &run.stdout).passes(*test) {
                    guess.runs.push((rules, run.clone()));
                }
            }
            guesses.retain(|(_, needed, guess)| guess.runs.len() + still_to_run >= *needed);
            while guesses.first().is_some_and(|(_, needed, guess)| guess.runs.len() >= *needed) {
                let (test, _, guess) = guesses.remove(0);
                let is_doubtful = match test {
                    Test::Answer(None) => self.names_the_last_two_by_seat(&guess)?,
                    _ => self.ends_by_seat,
                };
                if !is_doubtful {
                    return Ok(Some(guess));
                }
                self.ends_by_seat = true;
            }
            if guesses.is_empty() {
                break;
            }
        }
        Ok(None)
    }

    /// Two players in the order of their seats look like the end of the order of leaving in every second game.
    fn names_the_last_two_by_seat(
        &mut self,
        Inferred { format, runs, .. }: &Inferred,
    ) -> Result<bool> {
        let rises = |rules| last_two(rules).map(|[removed, survivor]| removed < survivor);
        let Ok(so_far) = runs.iter().map(|&(rules, _)| rises(rules)).all_equal_value() else {
            return Ok(false);
        };
        let range = self.range;
        let other = (7..USUAL_N).map(|n| range.game(n, 3)).find(|&rules| rises(rules) != so_far);
        let Some(rules) =
            other.filter(|_| readings(format, runs).all(|it| it.ends_with_the_last_two()))
        else {
            return Ok(false);
        };
        let run = self.run(format, rules)?;
        let reading = Reading::new(format, rules, &run.stdout);
        Ok(reading.ends_with_the_last_two() && !reading.passes(Test::Answer(None)))
    }

    fn refine(&self, mut inferred: Inferred) -> Inferred {
        let Inferred { format, support, runs, mistake, .. } = &mut inferred;
        // A fraction after the answer may be printed as `0.0` another time, so its place is left out.
        let is_fraction = |run: &Run, place| {
            let all = numbers(&run.stdout).collect_vec();
            all.iter().nth_back(place).is_some_and(|number| !number.is_whole())
        };
        while runs.iter().all(|(_, run)| is_fraction(run, format.trailing)) {
            format.trailing += 1;
        }
        // A wrong order must not pass because the survivor after it is right.
        let mut others =
            runs.iter().map(|(rules, run)| numbers(&run.stdout).count() as i64 - rules.n() as i64);
        if format.shape == Shape::Survivor
            && self.given.expect.is_none()
            && mistake.is_none()
            && others.all_equal()
            && !readings(format, runs).all(|reading| reading.has_right_removals())
        {
            let shapes = iproduct!(self.given.shapes(), 0..=MAX_TRAILING);
            let orders =
                shapes.map(|(&shape, trailing)| Format { shape, trailing, ..format.clone() });
            let right_numbers = |order: &Format| -> Option<usize> {
                readings(order, runs)
                    .map(|one| one.is_like_an_order().then(|| one.right_numbers()))
                    .sum()
            };
            let orders = orders.filter_map(|order| Some((Reverse(right_numbers(&order)?), order)));
            if let Some((_, order)) = orders.min_by_key(|&(right, _)| right) {
                (*format, *support) = (order, Support::WrongOrder);
            }
        }
        inferred
    }

    fn run(&mut self, sender: &Format, rules: Rules) -> Result<Run> {
        let input = sender.program_input(rules, self.skips);
        if let Some(run) = self.runs.get(&input) {
            return Ok(run.clone());
        }
        let run = (self.probe)(&input)?;
        // A run that prints numbers got further than one that does not, unless it only echoes arguments.
        let has_numbers = |run: &Run| numbers(&run.stdout).next().is_some();
        let is_further = |best: &Run| {
            has_numbers(&run)
                && !has_numbers(best)
                && (input.arguments.is_empty() || !best.ending.is_success())
        };
        if self.most_telling.as_ref().is_none_or(|best| is_further(&best.runs[0].1)) {
            let runs = vec![(rules, run.clone())];
            self.most_telling =
                Some(Inferred { runs, ..Inferred::new(sender.clone(), Support::Unknown) });
        }
        self.runs.insert(input, run.clone());
        Ok(run)
    }
}

fn readings<'a>(format: &'a Format, runs: &'a [(Rules, Run)]) -> impl Iterator<Item = Reading<'a>> {
    runs.iter().map(move |(rules, run)| Reading::new(format, *rules, &run.stdout))
}
