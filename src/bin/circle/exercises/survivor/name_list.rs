//! Finds the names in a plain list, or in what a spreadsheet saves.
//!
//! A heading such as `Name` picks its column. Without one, each line is a name, commas and all, since
//! `Turing, Alan` is one player.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};
use itertools::{Either, Itertools};

use crate::io::input::{self, is_blank};

const SEPARATORS: [char; 3] = ['\t', ';', ','];
/// The rows in which a heading is looked for, and that show whether there are columns.
const TOP_ROWS: usize = 6;
/// Twice the columns that a spreadsheet can have.
const MAX_CELLS: usize = 1 << 15;

/// Headings, with only their letters.
const NAME: [&str; 5] = ["name", "names", "fullname", "studentname", "playername"];
/// These could be a player's name, so they count only beside other headings.
const PERSON: [&str; 2] = ["student", "player"];
const FIRST_NAME: [&str; 2] = ["firstname", "givenname"];
const LAST_NAME: [&str; 3] = ["lastname", "surname", "familyname"];

/// A line's number, and what is wrong there.
pub type Fault = (u64, String);
type Entry<'a> = Result<(u64, Cow<'a, str>), Fault>;

/// Each name with its line's number.
pub fn entries(file: &str) -> Result<impl Iterator<Item = Entry<'_>>, Fault> {
    let is_too_wide =
        |line: &str| line.len() > MAX_CELLS && line.split(SEPARATORS).count() > MAX_CELLS;
    if let Some(above) = file.lines().position(is_too_wide) {
        return Err((above as u64 + 1, format!("the row is over the limit of {MAX_CELLS} cells")));
    }
    // `#` is a common heading for a column of numbers.
    let is_row = |line: &str| {
        !is_comment(line) || line.strip_prefix('#').is_some_and(|it| it.starts_with([',', ';']))
    };
    let top = (1..)
        .zip(file.lines())
        .filter(|&(_, line)| is_row(line) && !without_empty_cells(line).is_empty());
    let top = top.take(TOP_ROWS + 1).collect_vec();
    for (place, &(number, line)) in top.iter().take(TOP_ROWS).enumerate() {
        let Some(heading) = Heading::find(line).map_err(|fault| (number, fault))? else { continue };
        let is_lone = heading.width == 1;
        let follows_gap = place > 0 && top[place - 1].0 + 1 < number;
        match (is_lone, place + 1 == top.len()) {
            (false, _) => return Ok(Either::Left(heading.column(file, number))),
            (true, true) if place > 0 => break,
            (true, _) if place < 2 || follows_gap => return Ok(Either::Right(plain(file, number))),
            (true, _) => {
                let advice = "if it is a heading, start the lines above it with #; if it is a player, put Name on top";
                return Err((
                    number,
                    format!("\"{line}\" could be a heading or a player; {advice}"),
                ));
            }
        }
    }
    let rows = top.into_iter().filter(|(_, line)| !is_comment(line));
    refuse_columns(&rows.map(|(number, line)| (number, without_empty_cells(line))).collect_vec())?;
    Ok(Either::Right(plain(file, 0)))
}

/// The lines below the line `heading`, without the empty cells and the quotes around their one name.
fn plain(file: &str, heading: u64) -> impl Iterator<Item = Entry<'_>> {
    let lines =
        (1..).zip(file.lines()).skip(heading as usize).filter(|(_, line)| !is_comment(line));
    let has_empty_cells = lines.clone().all(|(_, line)| {
        line.is_empty() || without_empty_cells(line) != line.trim_matches(is_blank)
    });
    let mut is_in_quotes = false;
    lines.filter_map(move |(number, line)| {
        // The semicolons of `;_;` are its own, unless every line has such cells.
        let is_name =
            |it: &&str| has_empty_cells || it.is_empty() || it.contains(char::is_alphanumeric);
        let name =
            Some(without_empty_cells(line)).filter(is_name).unwrap_or(line.trim_matches(is_blank));
        if name.len() > 1 && name.matches('"').count() % 2 == 1 {
            if is_in_quotes && name.ends_with('"') {
                return Some(Err((
                    number,
                    "a cell has a line break in it; expected one name a line".into(),
                )));
            }
            is_in_quotes = name.starts_with('"');
        }
        let quoted = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
        let name = match quoted.filter(|inner| !inner.replace("\"\"", "").contains('"')) {
            Some(inner) => inner.trim_matches(is_blank).replace("\"\"", "\"").into(),
            None => Cow::from(name),
        };
        (!name.is_empty()).then_some(Ok((number, name)))
    })
}

/// The fence of a list that is pasted from Markdown is one too.
fn is_comment(line: &str) -> bool {
    input::is_comment(line) || line.starts_with("```")
}

fn without_empty_cells(line: &str) -> &str {
    let is_empty = |cell: &&str| matches!(cell.trim_matches(is_blank), "" | "\"\"");
    let width = |cell: &str| cell.len() + 1;
    let start = line.split(SEPARATORS).take_while(is_empty).map(width).sum();
    let after = line.rsplit(SEPARATORS).take_while(is_empty).map(width).sum();
    line.get(start..line.len().saturating_sub(after)).unwrap_or_default().trim_matches(is_blank)
}

/// Without a heading, nothing says which of several cells is the name.
fn refuse_columns(top: &[(u64, &str)]) -> Result<(), Fault> {
    let filled = |line: &str, separator| {
        cells(line, separator)
            .iter()
            .filter(|it| it.contains(char::is_alphanumeric))
            .map(str::to_owned)
            .collect_vec()
    };
    for separator in SEPARATORS {
        let is_row = |&(_, line): &(u64, &str)| {
            let cells = filled(line, separator);
            let is_data = |cell: &String| cell.contains('@') || !cell.contains(char::is_alphabetic);
            // People put a space after a comma, and spreadsheets do not.
            let is_saved = cells.len() > 1 && !cells.iter().any(|cell| cell.starts_with(' '));
            is_saved
                && (cells.len() > 2
                    || separator == '\t'
                    || line.starts_with('"')
                    || cells.iter().any(is_data))
        };
        match *top {
            [(number, line)] if filled(line, separator).len() > 1 => {
                return Err((number, "the only line could be several names; expected one name a line, or this one in quotes".into()));
            }
            [_, ref rows @ ..]
                if rows.iter().all(is_row)
                    && (rows.len() > 1 || top.iter().all(is_row))
                    && !rows.is_empty() =>
            {
                return Err((rows[0].0, "found several columns; expected one name a line, or the heading Name above the names".into()));
            }
            _ => {}
        }
    }
    Ok(())
}

struct Heading {
    separator: char,
    row: StringRecord,
    /// How many of its cells are filled.
    width: usize,
    /// The name's, or the first and the last name's.
    columns: Vec<usize>,
}

impl Heading {
    fn find(line: &str) -> Result<Option<Self>, String> {
        let letters =
            |cell: &str| cell.replace(|c| is_blank(c) || "_:\"".contains(c), "").to_lowercase();
        for separator in SEPARATORS.into_iter().filter(|&it| it == ',' || line.contains(it)) {
            let row = cells(line, separator);
            let width = row.iter().filter(|cell| !letters(cell).is_empty()).count();
            let all = |headings: &[&str]| {
                row.iter().positions(|it| headings.contains(&&*letters(it))).collect_vec()
            };
            let columns = match (
                &all(&NAME)[..],
                &all(&FIRST_NAME)[..],
                &all(&LAST_NAME)[..],
                &all(&PERSON)[..],
            ) {
                ([_, _, ..], ..) => {
                    return Err("several columns are headed Name; expected one".into());
                }
                (&[name], ..) | ([], &[name], [], []) => vec![name],
                ([], &[first], &[last], _) => vec![first, last],
                ([], .., &[person]) if width > 1 && !row.iter().any(|it| it.starts_with(' ')) => {
                    vec![person]
                }
                _ => continue,
            };
            return Ok(Some(Self { separator, row, width, columns }));
        }
        Ok(None)
    }

    fn name_in(&self, row: &StringRecord) -> String {
        let cell = |&column: &usize| row.get(column).unwrap_or_default().trim_matches(is_blank);
        self.columns.iter().map(cell).filter(|cell| !cell.is_empty()).join(" ")
    }

    /// The names below the heading, which is on the line `number`.
    fn column(self, file: &str, number: u64) -> impl Iterator<Item = Entry<'_>> {
        let above: usize = file.split_inclusive('\n').take(number as usize).map(str::len).sum();
        let (body, heading) = (&file[above..], self.name_in(&self.row));
        let rows = reader(body, self.separator).into_records().map_while(Result::ok);
        rows.filter_map(move |row| {
            let start = row.position().map_or(0, |position| position.byte() as usize);
            // The reader's position is before any empty lines.
            let gap = body[start..].len() - body[start..].trim_start_matches('\n').len();
            let line = number + row.position().map_or(0, csv::Position::line) + gap as u64;
            let name = self.name_in(&row);
            let is_row_of_cells = |text: &str| text.matches(self.separator).count() + 1 >= self.row.len();
            let fault = if name == heading || (is_comment(&row[0]) && row.len() != self.row.len()) {
                return None;
            } else if row.iter().any(|cell| cell.ends_with('\n') && cell.lines().any(is_row_of_cells)) {
                "a quote is never closed"
            } else if row.iter().skip(self.row.len()).any(|cell| !cell.trim().is_empty()) {
                "this row has more cells than the heading; put quotes around a cell with a comma in it"
            } else {
                return (!name.is_empty()).then(|| Ok((line, name.into())));
            };
            Some(Err((line, fault.to_owned())))
        })
    }
}

fn reader(text: &str, separator: char) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn cells(line: &str, separator: char) -> StringRecord {
    reader(line, separator).into_records().flatten().next().unwrap_or_default()
}
