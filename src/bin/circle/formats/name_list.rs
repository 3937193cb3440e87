//! Finds the names in a plain list, or in what a spreadsheet saves.
//!
//! A heading such as `Name` picks its column. Without one, each line is a name, commas and
//! all, since `Turing, Alan` is one player.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};
use itertools::{Either, Itertools};

use crate::io::input::{self, CELL_SEPARATORS, is_blank};

/// These are the rows in which a heading is looked for, and that show whether there are columns.
const TOP_ROWS: usize = 6;
/// Twice the columns that a spreadsheet can have.
const MAX_CELLS: usize = 1 << 15;

/// This is something, and the number of its line.
type Numbered<T> = (u64, T);
type Fault = Numbered<String>;
type Entry<'a> = Result<Numbered<Cow<'a, str>>, Fault>;

pub fn entries(file: &str) -> Result<impl Iterator<Item = Entry<'_>>, Fault> {
    let lines = (1..).zip(file.lines());
    let cells = |line: &str| line.split(CELL_SEPARATORS).count();
    if let Some((number, _)) =
        lines.clone().find(|(_, line)| line.len() > MAX_CELLS && cells(line) > MAX_CELLS)
    {
        return Err((number, format!("the row is over the limit of {MAX_CELLS} cells")));
    }
    // `#` is a common heading for a column of numbers.
    let is_row = |line: &str| !is_comment(line) || line.starts_with("#,") || line.starts_with("#;");
    let rows = lines.filter(|(_, line)| is_row(line) && !without_empty_cells(line).is_empty());
    let top = rows.take(TOP_ROWS + 1).collect_vec();
    match find_heading(&top)? {
        Some(heading) if heading.row.len() > 1 => Ok(Either::Left(heading.names_below(file))),
        Some(heading) => Ok(Either::Right(one_a_line(file, heading.line))),
        None => refuse_columns(&top).map(|()| Either::Right(one_a_line(file, 0))),
    }
}

fn find_heading(top: &[Numbered<&str>]) -> Result<Option<Heading>, Fault> {
    for (place, &(number, line)) in top.iter().enumerate().take(TOP_ROWS) {
        let Some(heading) = Heading::read(number, line)? else { continue };
        // A word on its own may be a player, unless it stands where headings do.
        let is_alone = !without_empty_cells(line).contains(CELL_SEPARATORS);
        let follows_gap = place > 0 && top[place - 1].0 + 1 < number;
        if is_alone && place > 0 && place + 1 == top.len() {
            break;
        } else if is_alone && place > 1 && !follows_gap {
            let advice =
                "if a heading, start the lines above it with #; if a player, put Name on top";
            return Err((number, format!("\"{line}\" could be a heading or a player; {advice}")));
        }
        return Ok(Some(heading));
    }
    Ok(None)
}

/// The fence of a list that is pasted from Markdown is one too.
fn is_comment(line: &str) -> bool {
    input::is_comment(line) || line.starts_with("```")
}

fn without_empty_cells(line: &str) -> &str {
    let is_empty = |cell: &&str| matches!(cell.trim_matches(is_blank), "" | "\"\"");
    let width = |cell: &str| cell.len() + 1;
    let start = line.split(CELL_SEPARATORS).take_while(is_empty).map(width).sum();
    let after = line.rsplit(CELL_SEPARATORS).take_while(is_empty).map(width).sum();
    line.get(start..line.len().saturating_sub(after)).unwrap_or_default().trim_matches(is_blank)
}

/// Reads the names below the line `heading`.
fn one_a_line(file: &str, heading: u64) -> impl Iterator<Item = Entry<'_>> {
    let lines = (1..).zip(file.lines()).skip(heading as usize);
    let lines = lines.filter(|(_, line)| !line.is_empty() && !is_comment(line));
    let lines = lines
        .map(|(number, line)| (number, line.trim_matches(is_blank), without_empty_cells(line)));
    let all_have_empty_cells =
        lines.clone().all(|(_, whole, cell)| cell.is_empty() || whole != cell);
    let mut is_in_quotes = false;
    lines.filter_map(move |(number, whole, cell)| {
        // The semicolons of `;_;` are its own.
        let is_symbols = !cell.is_empty() && !cell.contains(char::is_alphanumeric);
        let name = if is_symbols && !all_have_empty_cells { whole } else { cell };
        if name.len() > 1 && name.matches('"').count() % 2 == 1 {
            if is_in_quotes && name.ends_with('"') {
                let fault = "a cell has a line break in it; expected one name a line";
                return Some(Err((number, fault.to_owned())));
            }
            is_in_quotes = name.starts_with('"');
        }
        Some(unquoted(name)).filter(|name| !name.is_empty()).map(|name| Ok((number, name)))
    })
}

/// The quotes of `"Weird Al" Yankovic` are not a cell's.
fn unquoted(name: &str) -> Cow<'_, str> {
    let inner = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
    match inner.filter(|inner| !inner.replace("\"\"", "").contains('"')) {
        Some(inner) => inner.trim_matches(is_blank).replace("\"\"", "\"").into(),
        None => name.into(),
    }
}

const NAME: [&str; 5] = ["name", "names", "fullname", "studentname", "playername"];
/// These could be a player's name, so they count only among a spreadsheet's other headings.
const PERSON: [&str; 2] = ["student", "player"];
const FIRST_NAME: [&str; 2] = ["firstname", "givenname"];
const LAST_NAME: [&str; 3] = ["lastname", "surname", "familyname"];

struct Heading {
    line: u64,
    row: StringRecord,
    separator: char,
    /// This is the column of the name, or the columns of the first and the last name.
    columns: Vec<usize>,
}

impl Heading {
    fn read(line: u64, text: &str) -> Result<Option<Self>, Fault> {
        let is_mark = |c| is_blank(c) || "_:\"".contains(c);
        for separator in
            CELL_SEPARATORS.into_iter().filter(|&mark| mark == ',' || text.contains(mark))
        {
            let row = cells(text, separator);
            let words =
                row.iter().map(|cell| cell.replace(is_mark, "").to_lowercase()).collect_vec();
            let among =
                |all: &[&str]| words.iter().positions(|word| all.contains(&&**word)).collect_vec();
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

    fn names_below(self, file: &str) -> impl Iterator<Item = Entry<'_>> {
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
                body[position.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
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
fn refuse_columns(top: &[Numbered<&str>]) -> Result<(), Fault> {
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
