//! Reads a gradebook as a learning platform exports it, and fills in one column.
//!
//! The platform must be able to import the result, so every row that gets no mark stays as it is,
//! byte for byte.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{QuoteStyle, WriterBuilder};
use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;

use super::decimal::{Decimal, number};
use super::name_list::{name_columns, name_in};
use super::names::normalised;
use super::table::{self, Fault, Row, plain};
use super::worksheet::{self, Worksheet};
use crate::io::input::is_blank;
use crate::io::lines::FENCE;
use crate::io::regex;
use crate::io::text::{self, Decoded};

const MAX_MIB: u64 = 16;

/// Platforms write these in a cell that has no mark yet.
const NO_MARK: [&str; 4] = ["", "-", "needsgrading", "needsmarking"];

const SCALE_WORDS: [&str; 4] = ["complete", "incomplete", "pass", "fail"];

pub struct Gradebook {
    text: String,
    has_byte_order_mark: bool,
    legacy: Option<&'static Encoding>,
    separator: char,
    /// These are the headings, and the one of them whose column is filled.
    headings: Vec<String>,
    column: usize,
    pub students: Vec<Student>,
    pub maximum: Option<f64>,
    /// This is `None` if no number in the file shows it.
    decimal: Option<Decimal>,
    /// These columns hold the students' names.
    pub name_columns: Vec<usize>,
    pub worksheet: Option<Worksheet>,
}

pub struct Student {
    /// This is the id, if the gradebook has no names.
    pub name: String,
    cells: Vec<String>,
    bytes: std::ops::Range<usize>,
}

/// What a student's cell in the column for marks holds.
pub enum Cell<'a> {
    Empty,
    Number(f64),
    /// This is a decision of the teacher's, such as `EX` for an excused student.
    Text(&'a str),
}

/// Says what to look for in a gradebook.
pub struct Wanted<'a> {
    pub heading: &'a str,
    /// Platforms keep their ids under these headings.
    pub ids: &'a [&'a str],
    pub may_be_worksheet: bool,
}

impl Gradebook {
    pub fn read(path: &Path, wanted: &Wanted<'_>) -> Result<Self> {
        let (shown, mut bytes) = (path.display(), Vec::new());
        let read = File::open(path)
            .and_then(|file| file.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes));
        ensure!(
            read.with_context(|| format!("cannot read {shown}"))? as u64 <= MAX_MIB << 20,
            "{shown} is over the limit of {MAX_MIB} MiB"
        );
        let Decoded { text, legacy, is_damaged } = text::decode(&bytes);
        ensure!(
            !is_damaged && !text.contains('\0'),
            "{shown} is not text; export it, or save it, as CSV"
        );
        let at_line = |(line, fault)| anyhow!("{shown}:{line}: {fault}");
        let no_heading = || {
            format!(
                "{shown} has no heading for the students' names or ids; expected a gradebook as the platform exports it"
            )
        };
        let headings = find_headings(&text, wanted).map_err(at_line)?.with_context(no_heading)?;
        let column = find_column(&headings, wanted.heading)
            .with_context(|| format!("cannot use {shown}"))?;
        let mut names = name_columns(&headings).unwrap_or_default();
        if names.is_empty() {
            names = headings.columns(&["student"]);
        }
        let mut ids = headings.columns(wanted.ids);
        if names.is_empty() && ids.is_empty() {
            ids.push(0);
        }
        let rows: Vec<_> = headings.below(&text).try_collect().map_err(at_line)?;
        let (maximums, mut rows): (Vec<_>, Vec<_>) = rows
            .into_iter()
            .partition(|row| row.filled().any(|cell| plain(cell) == "pointspossible"));
        rows.retain(|row| names.iter().chain(&ids).any(|&column| !row.cell(column).is_empty()));
        rows.retain(|row| !row.is_total() && !row.text.starts_with(FENCE));
        ensure!(!rows.is_empty(), "{shown} has no students");

        let id_column = headings.columns(&["identifier"]).pop().or(ids.first().copied());
        let worksheet =
            id_column.filter(|_| wanted.may_be_worksheet).and_then(|id| Worksheet::of(&rows, id));
        // In English, a worksheet without a heading for names has none.
        if names.is_empty() && headings.columns(&["identifier"]).is_empty() {
            names.extend(worksheet.iter().flat_map(|worksheet| worksheet.name_column));
        }
        let heading = headings.cell(column);
        ensure!(
            !names.contains(&column) && !ids.contains(&column),
            "the column \"{heading}\" of {shown} says who the students are; expected one for marks"
        );
        let maximum = match maximums.last() {
            Some(row) => Some(row.cell(column).to_owned()),
            None => stated_maximum(&headings, &rows, column, worksheet.is_some())
                .with_context(|| format!("cannot use the column \"{heading}\" of {shown}"))?,
        };
        let maximum = maximum.filter(|text| !text.is_empty());
        let marks = rows.iter().map(|row| row.cell(column));
        let all = maximums.iter().chain(&rows).flat_map(Row::filled);
        let decimal = Decimal::in_cells(maximum.as_deref().into_iter().chain(marks.clone()))
            .or_else(|| Decimal::in_cells(all))
            .or((headings.separator == ',').then_some(Decimal::Point));
        let read_maximum = |stated: &str| {
            number(stated, decimal).filter(|&most| most >= 0.0).with_context(|| format!(
                "the maximum of the column \"{heading}\" in {shown} is \"{stated}\"; expected a number that can be read in only one way, such as 10, 10.00 or 1000"
            ))
        };
        let maximum = maximum.as_deref().map(read_maximum).transpose()?;
        // Canvas drops a number in such a column without a word.
        let word = marks.clone().find(|mark| SCALE_WORDS.contains(&&*plain(mark)));
        if let Some(word) = word.filter(|_| marks.clone().all(|it| number(it, decimal).is_none())) {
            bail!(
                "cannot use the column \"{heading}\" of {shown}: it has a scale of words such as \"{word}\", and circle gives numbers"
            );
        }
        let student = |row: Row<'_>| Student {
            name: name_in(&row, if names.is_empty() { &ids } else { &names }),
            cells: row.cells.iter().map(str::to_owned).collect(),
            bytes: row.bytes,
        };
        Ok(Self {
            has_byte_order_mark: Encoding::for_bom(&bytes).is_some(),
            legacy,
            separator: headings.separator,
            headings: headings.cells.iter().map(|cell| cell.trim().to_owned()).collect(),
            column,
            students: rows.into_iter().map(student).collect(),
            maximum,
            decimal,
            name_columns: names,
            worksheet,
            text: text.clone(),
        })
    }

    pub fn heading(&self) -> &str {
        &self.headings[self.column]
    }

    pub fn width(&self) -> usize {
        self.headings.len()
    }

    /// `heading` is written as [`plain`] gives it.
    pub fn column_under(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|other| plain(other) == heading)
    }

    pub fn old_mark(&self, row: usize) -> Cell<'_> {
        match self.students[row].cell(self.column) {
            text if NO_MARK.contains(&&*plain(text)) => Cell::Empty,
            text => number(text, self.decimal).map_or(Cell::Text(text), Cell::Number),
        }
    }

    pub fn says_late(&self, row: usize) -> bool {
        // In another language the status has another heading, but it always comes before the mark.
        let columns =
            self.column_under("status").map_or(0..self.column, |column| column..column + 1);
        let mut columns = columns.filter(|column| !self.name_columns.contains(column));
        self.worksheet.is_some()
            && columns.any(|column| worksheet::says_late(self.students[row].cell(column)))
    }

    /// Returns the file with `marks`, which has an entry for each student.
    pub fn filled(&self, marks: &[Option<String>]) -> Result<Vec<u8>> {
        let mut file = String::from(if self.has_byte_order_mark { "\u{feff}" } else { "" });
        let has_decimal_comma = self.decimal == Some(Decimal::Comma);
        let mut copied = 0;
        for (student, mark) in self.students.iter().zip(marks) {
            let Some(mark) = mark else { continue };
            let (mut cells, old) = (student.cells.clone(), &self.text[student.bytes.clone()]);
            cells.resize(cells.len().max(self.column + 1), String::new());
            cells[self.column] =
                if has_decimal_comma { mark.replace('.', ",") } else { mark.clone() };
            let quotes_all = old.starts_with('"')
                && old.matches(&format!("\"{}\"", self.separator)).count() + 1
                    >= student.cells.len();
            let mut writer = WriterBuilder::new();
            writer.delimiter(self.separator as u8).quote_style(if quotes_all {
                QuoteStyle::Always
            } else {
                QuoteStyle::Necessary
            });
            let mut writer = writer.from_writer(Vec::new());
            writer.write_record(cells)?;
            file += &self.text[copied..student.bytes.start];
            file += String::from_utf8(writer.into_inner()?)?.strip_suffix('\n').unwrap_or_default();
            copied = student.bytes.end;
        }
        file += &self.text[copied..];
        // In its own encoding the file keeps its bytes, even if that encoding was guessed wrongly.
        Ok(self.legacy.unwrap_or(UTF_8).encode(&file).0.into_owned())
    }
}

impl Student {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim_matches(is_blank))
    }
}

fn find_headings<'a>(text: &'a str, wanted: &Wanted<'_>) -> Result<Option<Row<'a>>, Fault> {
    let names_students = |row: &Row<'_>| {
        let has_names = name_columns(row).is_ok_and(|columns| !columns.is_empty());
        let is_worksheet =
            || worksheet::are_headings(row, row.below(text).flatten().next().as_ref());
        let has_ids =
            !row.columns(wanted.ids).is_empty() || (wanted.may_be_worksheet && is_worksheet());
        (row.cells.len() > 1 && (has_names || has_ids)).then_some(())
    };
    Ok(table::find_headings(text, names_students)?.map(|(row, ())| row))
}

/// Blackboard and Brightspace state the maximum in the heading, and Moodle in the next column.
fn stated_maximum(
    headings: &Row<'_>,
    rows: &[Row<'_>],
    column: usize,
    is_worksheet: bool,
) -> Result<Option<String>> {
    let pattern =
        regex(r"(?i)(?:Total Pts|MaxPoints):\s*(?:up to )?(\d(?:[.,' \x{a0}\x{202f}]?\d)*)");
    if let Some(found) = pattern.captures(headings.cell(column)) {
        return Ok(Some(found[1].to_owned()));
    }
    let is_grade = plain(headings.cell(column)) == "grade";
    if let Some(&named) = headings.columns(&["maximumgrade"]).last() {
        let stated = rows.iter().map(|row| row.cell(named)).find(|cell| !cell.is_empty());
        return Ok(stated.filter(|_| is_grade).map(str::to_owned));
    }
    let next = rows.iter().map(|row| row.cell(column + 1)).all_equal_value().unwrap_or_default();
    // Moodle lists the words of a scale in that column, one on each line.
    let is_scale = next.contains('\n') || (is_grade && !headings.columns(&["scale"]).is_empty());
    ensure!(!(is_worksheet && is_scale), "it has a scale of words, and circle gives numbers");
    Ok(number(next, Some(Decimal::Point)).filter(|_| is_worksheet).map(|_| next.to_owned()))
}

/// Finds the column whose whole heading is `wanted`, or else the only one that starts with its words.
fn find_column(headings: &Row<'_>, wanted: &str) -> Result<usize> {
    let (wanted, all) = (wanted.trim(), 0..headings.cells.len());
    let rest = |column| {
        Some(normalised(headings.cell(column)).strip_prefix(&normalised(wanted))?.to_owned())
    };
    let starts = all.clone().filter_map(|column| Some((column, rest(column)?)));
    let found = starts
        .filter(|(_, rest)| ends_a_word(wanted, rest))
        .min_set_by_key(|(_, rest)| !rest.is_empty());
    let list = |columns: Vec<usize>| {
        columns.into_iter().map(|column| format!("\"{}\"", headings.cell(column))).join(", ")
    };
    match found[..] {
        [(column, _)] if !wanted.is_empty() => Ok(column),
        [_, _, ..] => {
            let found = list(found.iter().map(|&(column, _)| column).collect());
            bail!("several headings start with \"{wanted}\": {found}; give more of one")
        }
        _ => bail!(
            "no heading starts with the words \"{wanted}\"; the headings are {}",
            list(all.collect())
        ),
    }
}

/// `HW` is a word of `HW1`. But `Lab 1` is none of `Lab 10`, `Lab 1b` or `Lab 1.2`.
fn ends_a_word(start: &str, rest: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    match start.chars().last() {
        Some(last) if is_digit(last) => {
            let has_part =
                rest.strip_prefix(['.', '-']).is_some_and(|part| part.starts_with(is_digit));
            !rest.starts_with(char::is_alphanumeric) && !has_part
        }
        Some(last) => !(last.is_alphabetic() && rest.starts_with(char::is_alphabetic)),
        None => true,
    }
}
