//! One name a line, without the empty cells and the quotes that a spreadsheet puts around it.

use std::borrow::Cow;

use super::{Entry, is_comment, without_empty_cells};
use crate::io::input::is_blank;

/// Those below the line `heading`.
pub fn names(file: &str, heading: u64) -> impl Iterator<Item = Entry<'_>> {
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
