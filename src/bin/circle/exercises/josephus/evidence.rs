//! Decides whether one output supports a guess at a program's format.

use circle::survivor::Rules;
use itertools::Itertools;

use super::format::{Format, Shape};
use super::numbers::{Number, numbers};
use crate::exercises::counting::{self, Miscount};

/// A line with one of these words states who survives.
const SURVIVOR_WORDS: [&str; 9] =
    ["surviv", "win", "last", "safe", "alive", "remain", "position", "answer", "result"];

/// With one of these, an "order" is that of the seats at the start.
const SEATING_WORDS: [&str; 6] = ["initial", "original", "start", "seat", "before", "circle"];

/// This says what an output must be like for a guess to explain it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Test {
    /// It has the answer, by the right rules or with this mistake.
    Answer(Option<Miscount>),
    /// It has something like an order, whose first removal is right. So N and K were both read.
    StartOfOrder,
    /// It has something like an order, or it ends with the number of a player.
    Players,
    /// It has as many numbers as an answer has, and no others.
    Length,
}

/// This is one output, as a guess reads it.
pub struct Reading<'a> {
    format: &'a Format,
    rules: Rules,
    output: &'a str,
    right: Vec<u64>,
    /// These are the numbers that stand where the answer would. A negative one is `u64::MAX`.
    found: Vec<u64>,
}

impl<'a> Reading<'a> {
    pub fn new(format: &'a Format, rules: Rules, output: &'a str) -> Self {
        let right = answer(format, rules, None).unwrap_or_default();
        let found = format.find_answer(output, right.len()).into_iter();
        let found = found.map(|number| number.value().unwrap_or(u64::MAX)).collect();
        Self { format, rules, output, right, found }
    }

    pub fn passes(&self, test: Test) -> bool {
        let is_survivor = self.format.shape == Shape::Survivor;
        let passes = match test {
            Test::Answer(None) => self.found == self.right,
            Test::Answer(Some(mistake)) if is_survivor && !mistake.shows_in_survivor() => false,
            Test::Answer(mistake) => {
                answer(self.format, self.rules, mistake).is_some_and(|answer| {
                    let found = self.format.find_answer(self.output, answer.len());
                    found.into_iter().map(Number::value).eq(answer.into_iter().map(Some))
                })
            }
            Test::StartOfOrder => self.is_like_an_order() && self.found[0] == self.right[0],
            Test::Players if is_survivor => {
                self.found.first().is_some_and(|&last| self.is_player(last))
            }
            Test::Players => self.is_like_an_order(),
            Test::Length => numbers(self.output).count() == self.right.len(),
        };
        passes && !self.leaves_out_a_survivor()
    }

    pub fn right_numbers(&self) -> usize {
        self.found.iter().zip(&self.right).filter(|(found, right)| found == right).count()
    }

    /// Tells whether the right removals are all there in their order, perhaps with other numbers between.
    pub fn has_right_removals(&self) -> bool {
        let removals =
            answer(&Format { shape: Shape::Removals, ..self.format.clone() }, self.rules, None);
        let mut printed = numbers(self.output).filter_map(Number::value);
        removals
            .is_some_and(|removals| removals.into_iter().all(|player| printed.contains(&player)))
    }

    /// An order is N players in a row, mostly different. Some traces of right programs are like that too.
    pub fn is_like_an_order(&self) -> bool {
        let (found, most) = (&self.found, 2 * self.found.len() / 3);
        let neighbours = found.iter().tuple_windows().filter(|(a, b)| a.abs_diff(**b) == 1).count();
        let is_echo = neighbours >= most;
        // The survivors for 1, 2, 3 and more players never exceed their own place in the row.
        let is_recurrence = (2..).zip(found).all(|(place, &player)| player <= place);
        let is_backwards =
            found.iter().rev().zip(&self.right).filter(|(a, b)| a == b).count() >= most;
        self.format.shape != Shape::Survivor
            && found.len() == self.right.len()
            && found.iter().all(|&player| self.is_player(player))
            && found.iter().unique().count() >= most
            && !(is_backwards || ((is_echo || is_recurrence) && !self.is_called_an_order()))
    }

    fn is_called_an_order(&self) -> bool {
        let Some(first) = self.format.find_answer(self.output, self.right.len()).first().copied()
        else {
            return false;
        };
        let label = self.output[..first.start]
            .trim_end()
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        label.contains("order") && !SEATING_WORDS.iter().any(|word| label.contains(word))
    }

    /// Tells whether the last two players are both among the last numbers.
    pub fn ends_with_the_last_two(&self) -> bool {
        let last = numbers(self.output).tail(3).filter_map(Number::value).collect_vec();
        last_two(self.rules).is_some_and(|seats| {
            seats.iter().all(|seat| last.contains(&(seat + self.format.first_number)))
        })
    }

    /// Gives the words around the last player who leaves, if they differ from those that name the survivor.
    pub fn removal_words(&self) -> Option<String> {
        let [removed, survivor] = last_two(self.rules)?.map(|seat| seat + self.format.first_number);
        let words = |player| {
            numbers(self.output)
                .filter(|it| it.value() == Some(player))
                .last()
                .map(|it| words_around(self.output, it))
        };
        let has_word = |words: &String| SURVIVOR_WORDS[..5].iter().any(|word| words.contains(word));
        words(removed).filter(|it| {
            !it.is_empty() && !has_word(it) && words(survivor).is_some_and(|it| has_word(&it))
        })
    }

    fn is_player(&self, number: u64) -> bool {
        number.wrapping_sub(self.format.first_number) < self.rules.n()
    }

    /// A wrong survivor must not pass as one of the other numbers that follow an answer.
    fn leaves_out_a_survivor(&self) -> bool {
        let (n, k) = (self.rules.n(), self.rules.k());
        numbers(self.output).tail(self.format.trailing).any(|number| {
            let (before, after) = self.output.split_at(number.start);
            let before = before.rsplit('\n').next().unwrap_or_default();
            let line =
                format!("{before}{}", after.lines().next().unwrap_or_default()).to_lowercase();
            let is_named = numbers(before).next().is_none()
                && SURVIVOR_WORDS.iter().any(|word| line.contains(word));
            let is_player = |value: u64| value <= n + 1 && ![n, n - 1, k].contains(&value);
            (is_named || self.format.shape == Shape::Removals)
                && number.value().is_some_and(is_player)
        })
    }
}

/// Gives the letters of the line that has `number`.
pub fn words_around(output: &str, number: Number<'_>) -> String {
    let start = output[..number.start].rfind('\n').map_or(0, |end| end + 1);
    // A prompt may stand before the first line of an answer.
    let line = output[start..].lines().next().unwrap_or_default();
    let line =
        line.rsplit(": ").find(|part| part.contains(char::is_alphabetic)).unwrap_or_default();
    line.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")
}

pub fn answer(format: &Format, rules: Rules, mistake: Option<Miscount>) -> Option<Vec<u64>> {
    let order = counting::order(rules, u64::MAX, mistake.as_slice()).ok()?;
    Some(format.answer(&order.removed, order.survivor))
}

/// Gives the seat that leaves last, and then the survivor's.
pub fn last_two(rules: Rules) -> Option<[u64; 2]> {
    let order = counting::order(rules, u64::MAX, &[]).ok()?;
    Some([*order.removed.last()?, order.survivor?])
}
