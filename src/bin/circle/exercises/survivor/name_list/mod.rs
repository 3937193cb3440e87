//! Finds the names in a plain list, or in what a spreadsheet saves.
//!
//! A heading such as `Name` picks its column (`table`). Without one, each line is a name, commas and
//! all, since `Turing, Alan` is one player (`plain`).

mod plain;
mod table;

use std::borrow::Cow;

use itertools::{Either, Itertools};

use self::table::Heading;
use crate::io::input::{self, CELL_SEPARATORS, is_blank};

/// The rows in which a heading is looked for, and that show whether there are columns.
const TOP_ROWS: usize = 6;
/// Twice the columns that a spreadsheet can have.
const MAX_CELLS: usize = 1 << 15;

/// Something, and the number of its line.
type Numbered<T> = (u64, T);
type Fault = Numbered<String>;
type Entry<'a> = Result<Numbered<Cow<'a, str>>, Fault>;

pub fn entries(file: &str) -> Result<impl Iterator<Item = Entry<'_>>, Fault> {
    let lines = (1..).zip(file.lines());
    let cells = |line: &str| line.split(CELL_SEPARATORS).count();
    if let Some((number, _)) =
        lines.clone().find(|(_, it)| it.len() > MAX_CELLS && cells(it) > MAX_CELLS)
    {
        return Err((number, format!("the row is over the limit of {MAX_CELLS} cells")));
    }
    // `#` is a common heading for a column of numbers.
    let is_row = |line: &str| !is_comment(line) || line.starts_with("#,") || line.starts_with("#;");
    let rows = lines.filter(|(_, line)| is_row(line) && !without_empty_cells(line).is_empty());
    let top = rows.take(TOP_ROWS + 1).collect_vec();
    match find_heading(&top)? {
        Some(heading) if heading.row.len() > 1 => Ok(Either::Left(heading.names_below(file))),
        Some(heading) => Ok(Either::Right(plain::names(file, heading.line))),
        None => table::refuse_columns(&top).map(|()| Either::Right(plain::names(file, 0))),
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
