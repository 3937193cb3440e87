//! Reads a gradebook as a learning platform exports it, and fills in one column.
//!
//! The platform must be able to import the result, so every row that gets no mark stays as it is,
//! byte for byte.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{QuoteStyle, WriterBuilder};
use itertools::Itertools;

use super::name_list::{name_columns, name_in};
use super::table::{self, Row, plain};
use crate::io::regex;

const MAX_MIB: u64 = 16;

pub struct Gradebook {
    text: String,
    has_byte_order_mark: bool,
    separator: char,
    /// These are the headings, and the one of them whose column is filled.
    headings: Vec<String>,
    column: usize,
    pub students: Vec<Student>,
    /// This is the column's maximum as the file writes it, which may be with a decimal comma.
    maximum: Option<String>,
}

pub struct Student {
    pub name: String,
    cells: Vec<String>,
    bytes: std::ops::Range<usize>,
}

impl Gradebook {
    /// `ids` are the headings under which platforms keep their ids.
    pub fn read(path: &Path, heading: &str, ids: &[&str]) -> Result<Self> {
        let (shown, mut bytes) = (path.display(), Vec::new());
        let read = File::open(path)
            .and_then(|file| file.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes));
        ensure!(
            read.with_context(|| format!("cannot read {shown}"))? as u64 <= MAX_MIB << 20,
            "{shown} is over the limit of {MAX_MIB} MiB"
        );
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(
            !has_errors && !text.contains('\0'),
            "{shown} is not UTF-8 text; export it as CSV, or save it as CSV UTF-8"
        );
        let at_line = |(line, fault)| anyhow!("{shown}:{line}: {fault}");
        let names_students = |row: &Row<'_>| {
            let names = name_columns(row).unwrap_or_default();
            (row.cells.len() > 1 && !(names.is_empty() && row.columns(ids).is_empty()))
                .then_some(names)
        };
        let (headings, names) = table::find_headings(&text, names_students).map_err(at_line)?
            .with_context(|| format!("{shown} has no heading for the students' names or ids; expected a gradebook as the platform exports it"))?;
        let column =
            find_column(&headings, heading).with_context(|| format!("cannot use {shown}"))?;
        let who = [names.clone(), headings.columns(ids)].concat();
        ensure!(
            !who.contains(&column),
            "the column \"{}\" of {shown} says who the students are; expected one for marks",
            headings.cell(column)
        );

        // Blackboard and Brightspace state the maximum in the heading, Moodle in a column, and Canvas in a row.
        let in_heading = regex(r"(?i)(?:Total Pts|MaxPoints):\s*(?:up to )?([\d.,]+)")
            .captures(headings.cell(column));
        let mut maximum = in_heading.map(|found| found[1].to_owned());
        let maximum_column = headings
            .columns(&["maximumgrade"])
            .pop()
            .filter(|_| plain(headings.cell(column)) == "grade");
        let mut students = Vec::new();
        for row in headings.below(&text) {
            let row = row.map_err(at_line)?;
            if row.filled().any(|cell| plain(cell) == "pointspossible") {
                maximum = Some(row.cell(column).to_owned());
            } else if who.iter().any(|&column| !row.cell(column).is_empty()) {
                maximum = maximum.or(maximum_column.map(|column| row.cell(column).to_owned()));
                let name = name_in(&row, if names.is_empty() { &who } else { &names });
                students.push(Student {
                    name,
                    cells: row.cells.iter().map(str::to_owned).collect(),
                    bytes: row.bytes,
                });
            }
        }
        ensure!(!students.is_empty(), "{shown} has no students");
        let gradebook = Self {
            has_byte_order_mark: encoding_rs::Encoding::for_bom(&bytes).is_some(),
            separator: headings.separator,
            headings: headings.cells.iter().map(|cell| cell.trim().to_owned()).collect(),
            column,
            students,
            maximum: maximum.filter(|text| !text.is_empty()),
            text: text.to_string(),
        };
        if let Some(stated) = gradebook.maximum.as_ref().filter(|_| gradebook.maximum().is_none()) {
            bail!(
                "the maximum of the column \"{}\" in {shown} is \"{stated}\"; expected a number such as 10 or 10.00",
                gradebook.heading()
            );
        }
        Ok(gradebook)
    }

    pub fn heading(&self) -> &str {
        &self.headings[self.column]
    }

    pub fn maximum(&self) -> Option<f64> {
        // In `1,000` the comma could be a decimal point.
        let text = self.maximum.as_ref().filter(|text| !crate::io::count::has_commas(text))?;
        text.replace(',', ".")
            .parse()
            .ok()
            .filter(|maximum: &f64| maximum.is_finite() && *maximum >= 0.0)
    }

    /// Gives each student's cell under `heading`, if there is such a column.
    pub fn cells(&self, heading: &str) -> Option<Vec<&str>> {
        let column = self.headings.iter().position(|other| plain(other) == heading)?;
        Some(
            self.students
                .iter()
                .map(|student| student.cells.get(column).map_or("", |cell| cell.trim()))
                .collect(),
        )
    }

    /// Returns the file with `marks`, which has an entry for each student.
    pub fn filled(&self, marks: &[Option<String>]) -> Result<Vec<u8>> {
        let mut file = Vec::from(if self.has_byte_order_mark { "\u{feff}" } else { "" });
        let has_decimal_comma = self.maximum.as_ref().is_some_and(|text| text.contains(','));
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
            file.extend(&self.text.as_bytes()[copied..student.bytes.start]);
            file.extend(writer.into_inner()?.strip_suffix(b"\n").unwrap_or_default());
            copied = student.bytes.end;
        }
        file.extend(&self.text.as_bytes()[copied..]);
        Ok(file)
    }
}

/// Finds the column whose whole heading is `wanted`, or else the only one whose heading starts so.
fn find_column(headings: &Row<'_>, wanted: &str) -> Result<usize> {
    let (wanted, all) = (wanted.trim(), 0..headings.cells.len());
    let starts = all
        .clone()
        .filter(|&column| headings.cell(column).to_lowercase().starts_with(&wanted.to_lowercase()));
    let found = starts.min_set_by_key(|&column| headings.cell(column).len() != wanted.len());
    let list = |columns: Vec<usize>| {
        columns.into_iter().map(|column| format!("\"{}\"", headings.cell(column))).join(", ")
    };
    match found[..] {
        [column] if !wanted.is_empty() => Ok(column),
        [_, _, ..] => {
            bail!("several headings start with \"{wanted}\": {}; give more of one", list(found))
        }
        _ => bail!("no heading starts with \"{wanted}\"; the headings are {}", list(all.collect())),
    }
}
