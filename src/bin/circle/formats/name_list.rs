//! Finds the names in a plain list, or in what a spreadsheet saves.
//!
//! A heading such as `Name` picks its column. Without one, each line is a name, commas and
//! all, since `Turing, Alan` is one player.

use std::borrow::Cow;
use std::iter;

use itertools::{Either, Itertools};

use super::table::{self, Fault, Row, TOP_ROWS, plain};
use crate::io::input::{CELL_SEPARATORS, is_blank, is_comment};

const NAME: [&str; 7] =
    ["name", "names", "fullname", "studentname", "studentnames", "playername", "playernames"];
/// These could be a player's name, so they count only at the very top, or among other headings.
const PERSON: [&str; 6] =
    ["student", "students", "player", "players", "participant", "participants"];
const FIRST_NAME: [&str; 2] = ["firstname", "givenname"];
const LAST_NAME: [&str; 3] = ["lastname", "surname", "familyname"];

/// This is a name, and the number of its line.
type NumberedName<'a> = Result<(u64, Cow<'a, str>), Fault>;

/// `column` is the heading above the names, if the user gives it.
pub fn entries<'a>(
    file: &'a str,
    column: Option<&str>,
) -> Result<impl Iterator<Item = NumberedName<'a>>, Fault> {
    let lines = (1..).zip(file.lines());
    let top = lines.filter(|(_, line)| !is_comment(line) && !without_empty_cells(line).is_empty());
    let top = top.take(TOP_ROWS + 1).collect_vec();
    let read = |row: &Row<'_>| match column {
        Some(heading) => Some(Ok(row.columns(&[&plain(heading)]))),
        None if row.filled().count() == 1 => lone_heading(row, &top),
        None => Some(name_columns(row)),
    };
    let heading = table::find_headings(file, |row| {
        read(row).filter(|columns| !columns.as_ref().is_ok_and(Vec::is_empty))
    })?;
    let mut entries = match (heading, column) {
        (Some((row, Ok(columns))), Some(heading)) if columns.len() > 1 => {
            return Err(row.fault(format!("several columns are headed {heading}; expected one")));
        }
        (Some((row, columns)), _) if row.cells.len() > 1 => {
            Either::Left(names_below(file, &row, columns?))
        }
        (Some((row, columns)), _) => Either::Right(one_a_line(file, columns.map(|_| row.line)?)),
        (None, Some(heading)) => {
            let fault = format!("found no heading \"{heading}\" in the first {TOP_ROWS} rows");
            return Err((1, fault));
        }
        (None, None) => {
            Either::Right(one_a_line(file, refuse_columns(&top).map(|()| count_line(file))?))
        }
    }
    .peekable();
    Ok(iter::from_fn(move || {
        let entry = entries.next()?;
        let is_total =
            entries.peek().is_none() && entry.as_ref().is_ok_and(|(_, name)| table::is_total(name));
        (!is_total).then_some(entry)
    }))
}

/// Finds the column of the name, or the columns of the first and the last name. There may be none.
pub fn name_columns(headings: &Row<'_>) -> Result<Vec<usize>, Fault> {
    let [name, first, last, person] =
        [&NAME[..], &FIRST_NAME, &LAST_NAME, &PERSON].map(|words| headings.columns(words));
    let short = [headings.columns(&["first"]), headings.columns(&["last"])].concat();
    Ok(match (&name[..], &first[..], &last[..]) {
        ([_], ..) => name,
        ([_, ..], ..) => {
            return Err(headings.fault("several columns are headed Name; expected one"));
        }
        ([], [_], [] | [_]) => [first, last].concat(),
        _ if short.len() == 2 => short,
        _ if person.len() == 1 && is_saved(headings) => person,
        _ => Vec::new(),
    })
}

pub fn name_in(row: &Row<'_>, columns: &[usize]) -> String {
    columns.iter().map(|&column| row.cell(column)).filter(|cell| !cell.is_empty()).join(" ")
}

/// A word on its own may be a player, unless it stands where headings do.
fn lone_heading(row: &Row<'_>, top: &[(u64, &str)]) -> Option<Result<Vec<usize>, Fault>> {
    let place = top.iter().position(|&(line, _)| line == row.line)?;
    let is_heading =
        |line: &str| [&NAME[..], &PERSON].concat().contains(&&*plain(without_empty_cells(line)));
    let follows_gap = place > 0 && top[place - 1].0 + 1 < row.line;
    let person = row.columns(&PERSON);
    if !person.is_empty() {
        let is_only_one = top.iter().filter(|(_, line)| is_heading(line)).count() == 1;
        return (place == 0 && top.len() > 1 && is_only_one).then_some(Ok(person));
    }
    let columns = name_columns(row)
        .ok()
        .filter(|columns| !columns.is_empty() && (place == 0 || place + 1 < top.len()))?;
    if place > 1 && !follows_gap {
        let advice = "if a heading, start the lines above it with #; if a player, put Name on top";
        let fault = format!("\"{}\" could be a heading or a player; {advice}", row.text);
        return Some(Err(row.fault(fault)));
    }
    Some(Ok(columns))
}

fn names_below<'a>(
    file: &'a str,
    headings: &Row<'a>,
    columns: Vec<usize>,
) -> impl Iterator<Item = NumberedName<'a>> + use<'a> {
    let (heading, width) = (name_in(headings, &columns), headings.cells.len());
    headings.below(file).filter_map_ok(move |row| {
        let name = name_in(&row, &columns);
        // Canvas has a row for the maximum of each column.
        let is_player = !name.is_empty() && name != heading && plain(&name) != "pointspossible";
        (is_player && !(is_comment(row.cell(0)) && row.cells.len() != width))
            .then(|| (row.line, name.into()))
    })
}

/// Judges write the number of names above them. Returns the number of that line, or else 0.
fn count_line(file: &str) -> u64 {
    let mut entries = one_a_line(file, 0).flatten();
    let Some((line, Ok(count))) = entries.next().map(|(line, name)| (line, name.parse::<usize>()))
    else {
        return 0;
    };
    let names = entries
        .map(|(_, name)| name.parse::<f64>().is_err() || name.starts_with(char::is_alphabetic));
    if names.dedup_with_count().exactly_one().is_ok_and(|all| all == (count, true)) {
        line
    } else {
        0
    }
}

fn without_empty_cells(line: &str) -> &str {
    let is_empty = |cell: &&str| matches!(cell.trim_matches(is_blank), "" | "\"\"");
    let width = |cell: &str| cell.len() + 1;
    let start = line.split(CELL_SEPARATORS).take_while(is_empty).map(width).sum();
    let after = line.rsplit(CELL_SEPARATORS).take_while(is_empty).map(width).sum();
    line.get(start..line.len().saturating_sub(after)).unwrap_or_default().trim_matches(is_blank)
}

/// Reads the names below the line `heading`.
fn one_a_line(file: &str, heading: u64) -> impl Iterator<Item = NumberedName<'_>> {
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

/// Without a heading, nothing says which of several cells is the name.
fn refuse_columns(top: &[(u64, &str)]) -> Result<(), Fault> {
    // The first row may be a title.
    let top = &top[usize::from(top.len() > 2)..];
    for separator in CELL_SEPARATORS {
        let rows = top
            .iter()
            .filter_map(|(_, line)| table::rows(without_empty_cells(line), 0, separator).next())
            .collect_vec();
        // An address is no part of a name, even if some rows have none.
        let has_addresses = rows.iter().any(|row| is_saved(row) && row.text.contains('@'))
            && top.iter().all(|(_, line)| line.contains(separator));
        let fault = match &rows[..] {
            [row] if words(row).count() > 1 && !is_one_name(row) => {
                "the only line could be several names; expected one name a line, or this one in quotes"
            }
            [_, _, ..] if has_addresses || rows.iter().all(has_columns) => {
                "found several columns; expected one name a line, or the heading Name above the names, or --column HEADING"
            }
            _ => continue,
        };
        return Err((top[0].0, fault.to_owned()));
    }
    Ok(())
}

/// Accepts `Turing, Alan` and `King, Martin, Jr.`
fn is_one_name(row: &Row<'_>) -> bool {
    let is_suffix =
        |word: &str| ["jr", "sr", "ii", "iii", "iv"].contains(&&*plain(word.trim_end_matches('.')));
    row.separator == ',' && words(row).filter(|word| !is_suffix(word)).count() <= 2
}

/// `Turing,Alan` is still one name.
fn has_columns(row: &Row<'_>) -> bool {
    let is_data = |cell: &str| cell.contains('@') || !cell.contains(char::is_alphabetic);
    let is_more_than_a_name = words(row).count() > 2 || words(row).any(is_data);
    is_saved(row) && (is_more_than_a_name || row.separator == '\t' || row.text.starts_with('"'))
}

/// People put a space after a comma, and spreadsheets do not.
fn is_saved(row: &Row<'_>) -> bool {
    words(row).count() > 1 && !row.cells.iter().any(|cell| cell.starts_with(' '))
}

fn words<'a>(row: &'a Row<'_>) -> impl Iterator<Item = &'a str> {
    row.filled().filter(|cell| cell.contains(char::is_alphanumeric))
}
