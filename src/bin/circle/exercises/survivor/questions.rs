//! A file of Survivor questions, one a line, as a judge or a spreadsheet gives it.

use std::io;

use itertools::Itertools;

use crate::io::count::{self, plural};
use crate::io::input::{Input, Result};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Column {
    N,
    K,
    Round,
    Player,
}

impl Column {
    const ALL: [Self; 4] = [Self::N, Self::K, Self::Round, Self::Player];

    pub fn name(self) -> &'static str {
        ["n", "k", "round", "player"][self as usize]
    }

    fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|column| column.name().eq_ignore_ascii_case(word))
    }
}

pub struct Questions {
    pub columns: Vec<Column>,
    /// The number of the header's line, or of the first.
    pub first_line: u64,
    /// For each row, the number of its line and then its cells.
    numbers: Vec<u64>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: u64,
    columns: &'a [Column],
    cells: &'a [u64],
}

impl Questions {
    /// The `usual` columns hold unless a header names others.
    pub fn read(input: &mut Input, usual: Vec<Column>) -> Result<Self> {
        let mut questions = Self { columns: usual, first_line: 1, numbers: Vec::new() };
        let (mut has_header, mut promised) = (false, None);
        let mut words = next_line(input)?;
        while let Some(first) = words.first() {
            let (line, is_at_top) = (input.line_number(), questions.numbers.is_empty());
            if is_at_top && !has_header && first.starts_with(char::is_alphabetic) {
                questions.columns = header(&words).map_err(|fault| input.mistake(fault))?;
                (questions.first_line, has_header) = (line, true);
                words = next_line(input)?;
                continue;
            }
            let cells: Vec<u64> = words.iter().map(|word| cell(input, word)).try_collect()?;
            words = next_line(input)?;
            let is_above_header =
                !has_header && words.first().is_some_and(|it| Column::named(it).is_some());
            match cells[..] {
                [rows]
                    if is_at_top
                        && promised.is_none()
                        && (questions.columns.len() > 1 || is_above_header) =>
                {
                    promised = Some((line, rows));
                }
                _ => questions.push(line, &cells).map_err(|fault| input.mistake_at(line, fault))?,
            }
        }
        match promised.filter(|&(_, rows)| rows != questions.len() as u64) {
            Some((line, rows)) => {
                let (rows, found) = (plural(rows, "row"), questions.len());
                Err(input.mistake_at(
                    line,
                    format_args!(
                        "found one number, which would announce {rows}; the file has {found}"
                    ),
                ))
            }
            None => Ok(questions),
        }
    }

    pub fn len(&self) -> usize {
        self.numbers.len() / (self.columns.len() + 1)
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let numbers = &self.numbers[index * (self.columns.len() + 1)..][..=self.columns.len()];
        Row { line: numbers[0], columns: &self.columns, cells: &numbers[1..] }
    }

    fn push(&mut self, line: u64, cells: &[u64]) -> std::result::Result<(), String> {
        if cells.len() != self.columns.len() {
            let names = self.columns.iter().map(|column| column.name()).join(" and ");
            let expected =
                if names.is_empty() { "a header, as the flags give both n and k" } else { &names };
            return Err(format!(
                "found {}; expected {expected}",
                plural(cells.len() as u64, "number")
            ));
        }
        self.numbers
            .try_reserve(cells.len() + 1)
            .map_err(|error| io::Error::from(error).to_string())?;
        self.numbers.push(line);
        self.numbers.extend(cells);
        Ok(())
    }
}

impl Row<'_> {
    pub fn get(self, column: Column) -> Option<u64> {
        self.columns.iter().position(|&it| it == column).map(|place| self.cells[place])
    }
}

/// The words of the next line that has any. A line with too many is wrong however many follow.
fn next_line(input: &mut Input) -> Result<Vec<String>> {
    let mut words = Vec::from_iter(input.word()?);
    while (1..=99).contains(&words.len())
        && let Some(word) = input.word_in_line()?
    {
        words.push(word);
    }
    Ok(words)
}

fn header(words: &[String]) -> std::result::Result<Vec<Column>, String> {
    let unknown =
        |word| format!("found \"{word}\"; expected numbers, or a header of n, k, round and player");
    let columns: Vec<_> =
        words.iter().map(|word| Column::named(word).ok_or_else(|| unknown(word))).try_collect()?;
    match columns.iter().duplicates().next() {
        Some(column) => Err(format!("the header has {} twice", column.name())),
        None => Ok(columns),
    }
}

fn cell(input: &Input, word: &str) -> Result<u64> {
    count::parse(word, count::FROM_0)
        .map_err(|expected| input.mistake(format_args!("found \"{word}\"; {expected}")))
}
