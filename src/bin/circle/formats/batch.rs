//! Reads a file of Survivor questions, one on each line, as a judge or a spreadsheet gives it.

use std::{io, iter};

use itertools::Itertools;

use crate::io::count::{self, plural};
use crate::io::input::{CELL_SEPARATORS, Input, Result, separates_words};

/// These follow the `#` in a cell whose formula failed. If read as a comment, they would lose a question.
const FAILED_FORMULAS: [&str; 8] =
    ["N/A", "VALUE!", "DIV/0!", "REF!", "NAME?", "NUM!", "NULL!", "ERROR!"];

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
    /// This is the number of the header's line, or of the first.
    pub first_line: u64,
    /// For each row, this holds the number of its line and then its cells.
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
        let mut next = Line::read(input)?;
        while let Some(line) = next {
            let at_line = |fault| input.mistake_at(line.number, fault);
            let is_at_top = questions.numbers.is_empty();
            if is_at_top && !has_header && line.words[0].starts_with(char::is_alphabetic) {
                questions.columns = line.header().map_err(at_line)?;
                (questions.first_line, has_header) = (line.number, true);
                next = Line::read(input)?;
                continue;
            }
            let cells = line.cells().map_err(at_line)?;
            next = Line::read(input)?;
            let could_count_rows = match has_header {
                // Below a header, `,3` is a row with an empty cell.
                true => questions.columns.len() > 1 && !line.has_cells,
                false => questions.columns.len() > 1 || next.as_ref().is_some_and(Line::is_header),
            };
            match cells[..] {
                [rows] if is_at_top && promised.is_none() && could_count_rows => {
                    promised = Some((line.number, rows));
                }
                _ => questions
                    .push(line.number, &cells)
                    .map_err(|fault| input.mistake_at(line.number, fault))?,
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
            let found = plural(cells.len() as u64, "number");
            let expected = match &self.columns.iter().map(|column| column.name()).collect_vec()[..]
            {
                [] => "a header, as the flags give both n and k".to_owned(),
                [only] => (*only).to_owned(),
                [others @ .., last] => format!("{} and {last}", others.join(", ")),
            };
            let has_too_many = !self.columns.is_empty() && cells.len() > self.columns.len();
            let cause = if has_too_many { ", with no comma or space inside a number" } else { "" };
            return Err(format!("found {found}; expected {expected}{cause}"));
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
        self.columns.iter().position(|&other| other == column).map(|place| self.cells[place])
    }
}

/// This is a line that has words.
struct Line {
    number: u64,
    words: Vec<String>,
    /// This says whether it is cut up as a spreadsheet's row is.
    has_cells: bool,
}

impl Line {
    fn read(input: &mut Input) -> Result<Option<Self>> {
        while input.next_line() {
            let (number, text) = input.line();
            let (cells, comment) = text.split_once('#').unwrap_or((text, ""));
            let first_in_comment = comment.split(|c| separates_words(c) || c == '"').next();
            if let Some(error) = first_in_comment.filter(|word| FAILED_FORMULAS.contains(word)) {
                let fault = format!("found the spreadsheet error #{error}; expected a number");
                return Err(input.mistake_at(number, fault));
            }
            let has_cells = cells.contains(CELL_SEPARATORS);
            // A line with too many words is wrong however many follow.
            let words: Vec<_> =
                iter::from_fn(|| input.word_in_line().transpose()).take(100).try_collect()?;
            if !words.is_empty() {
                return Ok(Some(Self { number, words, has_cells }));
            }
        }
        Ok(None)
    }

    fn is_header(&self) -> bool {
        Column::named(&self.words[0]).is_some()
    }

    fn header(&self) -> std::result::Result<Vec<Column>, String> {
        let column = |word: &String| {
            Column::named(word).ok_or_else(|| {
                format!("found \"{word}\"; expected numbers, or a header of n, k, round and player")
            })
        };
        let columns: Vec<_> = self.words.iter().map(column).try_collect()?;
        match columns.iter().duplicates().next() {
            Some(column) => Err(format!("the header has {} twice", column.name())),
            None => Ok(columns),
        }
    }

    fn cells(&self) -> std::result::Result<Vec<u64>, String> {
        let cell = |word: &String| {
            count::parse(word, count::FROM_0)
                .map_err(|expected| format!("found \"{word}\"; {expected}"))
        };
        self.words.iter().map(cell).collect()
    }
}
