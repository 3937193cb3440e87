//! Reads a table as a spreadsheet saves it, for name lists, batches and gradebooks alike.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

use crate::io::count::{self, FROM_0};
use crate::io::escape::excerpt;
use crate::io::input::{CELL_SEPARATORS, is_blank, separates_words};

/// The headings are looked for in this many rows, because a title may stand above them.
pub const TOP_ROWS: usize = 6;
/// This is twice the number of columns that a spreadsheet can have.
const MAX_CELLS: usize = 1 << 15;

#[rustfmt::skip]
const FAILED_FORMULAS: [&str; 13] = [
    "#N/A", "#VALUE!", "#DIV/0!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!", "#CALC!",
    "#WERT!", "#BEZUG!", "#NV",
];

/// This is the number of a line, and what is wrong in it.
pub type Fault = (u64, String);

pub struct Row<'a> {
    pub line: u64,
    /// This is the row as it was written, without its line end.
    pub text: &'a str,
    pub bytes: Range<usize>,
    pub separator: char,
    pub cells: StringRecord,
}

/// Gives the rows that start at the byte `start` of `file` or later. Empty lines are no rows.
pub fn rows(file: &str, start: usize, separator: char) -> impl Iterator<Item = Row<'_>> {
    let mut reader = ReaderBuilder::new();
    let reader = reader.delimiter(separator as u8).has_headers(false).flexible(true);
    let mut records = reader.from_reader(&file.as_bytes()[start..]).into_records();
    let (mut line, mut counted, mut end) = (1, 0, start);
    // Text in memory, in rows of any length, cannot fail.
    std::iter::from_fn(move || {
        let cells = records.next()?.ok()?;
        let after = start + records.reader().position().byte() as usize;
        let text = file[end..after].trim_start_matches(['\r', '\n']);
        let (first, text) = (after - text.len(), text.trim_end_matches(['\r', '\n']));
        line += file[counted..first].matches('\n').count() as u64;
        (counted, end) = (first, after);
        Some(Row { line, text, bytes: first..first + text.len(), separator, cells })
    })
}

/// Finds the first row that `read` takes for headings. Of the separators, the one that gives that row
/// the most cells is used.
pub fn find_headings<'a, T>(
    file: &'a str,
    read: impl Fn(&Row<'a>) -> Option<T>,
) -> Result<Option<(Row<'a>, T)>, Fault> {
    check_size(file)?;
    let found = CELL_SEPARATORS.into_iter().filter_map(|separator| {
        let top = rows(file, 0, separator)
            .filter(|row| row.filled().next().is_some() && !row.is_comment());
        top.take(TOP_ROWS).find_map(|row| read(&row).map(|headings| (row, headings)))
    });
    Ok(found.max_by_key(|(row, _)| (std::cmp::Reverse(row.line), row.cells.len())))
}

/// Refuses a row whose cells alone would fill the memory.
pub fn check_size(file: &str) -> Result<(), Fault> {
    let is_too_wide =
        |line: &str| line.len() > MAX_CELLS && line.split(CELL_SEPARATORS).count() > MAX_CELLS;
    let fault =
        |place| Err((place as u64 + 1, format!("the row is over the limit of {MAX_CELLS} cells")));
    file.lines().position(is_too_wide).map_or(Ok(()), fault)
}

/// Tells whether `cell` is the label of a row that sums up the others, such as `Total` or `Total: 12`.
pub fn is_total(cell: &str) -> bool {
    let label = plain(cell.trim_end_matches(|c: char| !c.is_alphabetic()));
    ["total", "totals", "grandtotal", "average", "classaverage"].contains(&&*label)
}

/// Makes headings comparable, whatever their letter case and spacing.
pub fn plain(heading: &str) -> String {
    heading.replace(|c| is_blank(c) || "_:\"".contains(c), "").to_lowercase()
}

impl<'a> Row<'a> {
    pub fn fault(&self, what: impl ToString) -> Fault {
        (self.line, what.to_string())
    }

    /// A row may be shorter than the headings, and its last cells are then empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim_matches(is_blank)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim_matches(is_blank)).filter(|cell| !cell.is_empty())
    }

    /// `#` alone is a common heading for a column of numbers, so that starts no comment.
    pub fn is_comment(&self) -> bool {
        self.text.trim_start_matches(is_blank).starts_with('#')
            && (self.cell(0) != "#" || self.cells.len() == 1)
    }

    /// Tells whether a row that starts with `#` has only a label such as `#1` there. It then has the
    /// `width` of the headings, and a number in one of the `columns` that are read.
    pub fn has_label(&self, width: usize, columns: &[usize]) -> bool {
        let is_number = |&column: &usize| {
            count::parse(self.cell(column).trim_start_matches('-'), FROM_0).is_ok()
        };
        self.cell(0).starts_with('#')
            && self.cells.len() == width
            && !columns.contains(&0)
            && columns.iter().any(is_number)
    }

    /// Gives the row's words up to its comment. Any separator ends a word, except the comma in a cell
    /// such as `"1,000"`. A row that is one cell was typed into one, so there every comma separates.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.filled().flat_map(|cell| {
            let is_whole = self.cells.len() > 1 && count::has_commas(cell.trim_start_matches('-'));
            cell.split(move |c| !is_whole && separates_words(c))
        });
        let words = words
            .map(|word| word.trim_matches(|c| is_blank(c) || c == '"'))
            .filter(|word| !word.is_empty());
        words.take_while(|word| !word.starts_with('#'))
    }

    pub fn has_words(&self) -> bool {
        self.words().next().is_some()
    }

    pub fn is_total(&self) -> bool {
        self.filled().next().is_some_and(is_total)
    }

    /// A cell whose formula failed starts with `#`. If it were read as a comment, its row would be lost.
    pub fn check_formulas(&self) -> Result<(), Fault> {
        let Some(start) = self.text.find('#') else { return Ok(()) };
        let mut words = self.text[start..]
            .split(|c| separates_words(c) || c == '"')
            .filter(|word| !word.is_empty())
            .peekable();
        let first = words.next().unwrap_or_default();
        let has_numbers =
            words.peek().is_some() && words.all(|word| count::parse(word, FROM_0).is_ok());
        // Spreadsheets translate their errors, and fill a column that is too narrow with `#`.
        let is_error = first.ends_with(['!', '?']) && !first.contains(char::is_lowercase);
        let is_too_narrow = first.chars().all(|c| c == '#')
            && (first.len() > 3 || (self.cell(0) == first && self.cells.len() > 1));
        if FAILED_FORMULAS.contains(&first) || (has_numbers && (is_error || is_too_narrow)) {
            let error = excerpt(first, 0);
            return Err(
                self.fault(format!("found the spreadsheet error {error}; expected a number"))
            );
        }
        Ok(())
    }

    /// Lists the columns that have one of `headings`, which are written as [`plain`] gives them.
    pub fn columns(&self, headings: &[&str]) -> Vec<usize> {
        self.cells.iter().positions(|cell| headings.contains(&&*plain(cell))).collect()
    }

    /// Gives the rows under these headings. It fails where cells may have moved to another column.
    pub fn below(&self, file: &'a str) -> impl Iterator<Item = Result<Row<'a>, Fault>> + use<'a> {
        let width = self.cells.len();
        rows(file, self.bytes.end, self.separator)
            .map(move |row| row.check_width(width).map(|()| row))
    }

    pub fn check_width(&self, width: usize) -> Result<(), Fault> {
        self.check_quotes()?;
        let fits = (width..self.cells.len()).all(|column| self.cell(column).is_empty());
        let fault = "this row has more cells than the heading; put a cell with a comma in quotes";
        if fits || self.is_comment() { Ok(()) } else { Err(self.fault(fault)) }
    }

    /// A cell with a line break must stand in quotes. If it does not, it has taken in the rows below it.
    pub fn check_quotes(&self) -> Result<(), Fault> {
        let mut broken = self.cells.iter().filter(|cell| cell.trim_end().contains('\n'));
        let is_quoted =
            |cell: &str| self.text.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if broken.all(is_quoted) { Ok(()) } else { Err(self.fault("a quote is never closed")) }
    }
}
