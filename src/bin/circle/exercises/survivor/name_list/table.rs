//! A list with columns, of which a heading picks the names.

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

use super::{Entry, Fault, Numbered, is_comment, without_empty_cells};
use crate::io::input::{CELL_SEPARATORS, is_blank};

const NAME: [&str; 5] = ["name", "names", "fullname", "studentname", "playername"];
/// These could be a player's name, so they count only among a spreadsheet's other headings.
const PERSON: [&str; 2] = ["student", "player"];
const FIRST_NAME: [&str; 2] = ["firstname", "givenname"];
const LAST_NAME: [&str; 3] = ["lastname", "surname", "familyname"];

pub struct Heading {
    pub line: u64,
    pub row: StringRecord,
    separator: char,
    /// The name's, or the first and the last name's.
    columns: Vec<usize>,
}

impl Heading {
    pub fn read(line: u64, text: &str) -> Result<Option<Self>, Fault> {
        let is_mark = |c| is_blank(c) || "_:\"".contains(c);
        for separator in CELL_SEPARATORS.into_iter().filter(|&it| it == ',' || text.contains(it)) {
            let row = cells(text, separator);
            let words =
                row.iter().map(|cell| cell.replace(is_mark, "").to_lowercase()).collect_vec();
            let among =
                |all: &[&str]| words.iter().positions(|it| all.contains(&&**it)).collect_vec();
            let [name, first, last, person] =
                [&NAME[..], &FIRST_NAME, &LAST_NAME, &PERSON].map(among);
            let columns = match (&name[..], &first[..], &last[..]) {
                ([_], ..) => name,
                ([_, ..], ..) => {
                    return Err((line, "several columns are headed Name; expected one".into()));
                }
                ([], [_], [] | [_]) => [first, last].concat(),
                _ if person.len() == 1 && is_saved(&row) => person,
                _ => continue,
            };
            return Ok(Some(Self { line, row, separator, columns }));
        }
        Ok(None)
    }

    pub fn names_below(self, file: &str) -> impl Iterator<Item = Entry<'_>> {
        let above: usize = file.split_inclusive('\n').take(self.line as usize).map(str::len).sum();
        let (body, heading) = (&file[above..], self.name_in(&self.row));
        rows(body, self.separator).filter_map(move |row| {
            let name = self.name_in(&row);
            if name == heading || (is_comment(&row[0]) && row.len() != self.row.len()) {
                return None;
            }
            // A row's position is before any empty lines.
            let position = row.position()?;
            let gap =
                body[position.byte() as usize..].bytes().take_while(|&it| it == b'\n').count();
            let line = self.line + position.line() + gap as u64;
            match self.fault_in(&row) {
                Some(fault) => Some(Err((line, fault.to_owned()))),
                None => (!name.is_empty()).then(|| Ok((line, name.into()))),
            }
        })
    }

    fn name_in(&self, row: &StringRecord) -> String {
        let cell = |&column: &usize| row.get(column).unwrap_or_default().trim_matches(is_blank);
        self.columns.iter().map(cell).filter(|cell| !cell.is_empty()).join(" ")
    }

    fn fault_in(&self, row: &StringRecord) -> Option<&'static str> {
        let is_a_row = |text: &str| text.split(self.separator).count() >= self.row.len();
        if row.iter().any(|cell| cell.ends_with('\n') && cell.lines().any(is_a_row)) {
            return Some("a quote is never closed");
        }
        let is_too_long = row.iter().skip(self.row.len()).any(|cell| !cell.trim().is_empty());
        is_too_long.then_some(
            "this row has more cells than the heading; put a cell with a comma in quotes",
        )
    }
}

/// Without a heading, nothing says which of several cells is the name.
pub fn refuse_columns(top: &[Numbered<&str>]) -> Result<(), Fault> {
    let top = top.iter().filter(|(_, line)| !is_comment(line));
    let top = top.map(|&(number, line)| (number, without_empty_cells(line))).collect_vec();
    // The first row may be a title.
    let rows = &top[usize::from(top.len() > 2)..];
    for separator in CELL_SEPARATORS {
        let fault = match rows {
            [(_, line)] if filled(&cells(line, separator)).count() > 1 => {
                "the only line could be several names; expected one name a line, or this one in quotes"
            }
            [_, _, ..] if rows.iter().all(|(_, line)| has_columns(line, separator)) => {
                "found several columns; expected one name a line, or the heading Name above the names"
            }
            _ => continue,
        };
        return Err((rows[0].0, fault.to_owned()));
    }
    Ok(())
}

/// `Turing,Alan` is still one name.
fn has_columns(line: &str, separator: char) -> bool {
    let row = cells(line, separator);
    let is_data = |cell: &str| cell.contains('@') || !cell.contains(char::is_alphabetic);
    let is_more_than_a_name = filled(&row).count() > 2 || filled(&row).any(is_data);
    is_saved(&row) && (is_more_than_a_name || separator == '\t' || line.starts_with('"'))
}

/// People put a space after a comma, and spreadsheets do not.
fn is_saved(row: &StringRecord) -> bool {
    filled(row).count() > 1 && !row.iter().any(|cell| cell.starts_with(' '))
}

fn filled(row: &StringRecord) -> impl Iterator<Item = &str> {
    row.iter().filter(|cell| cell.contains(char::is_alphanumeric))
}

fn rows(text: &str, separator: char) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator as u8).has_headers(false).flexible(true);
    // Text in memory, in rows of any length, cannot fail.
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

fn cells(line: &str, separator: char) -> StringRecord {
    rows(line, separator).next().unwrap_or_default()
}
