//! Reads the counts of `--counts`: numbers one after another, or a spreadsheet's column.

use std::io;

use super::table::{self, Fault, Row};
use crate::io::count;
use crate::io::escape::excerpt;
use crate::io::input::{self, Input};

/// Text that is pasted from a page often has one of the longer signs.
pub const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];
const HEADINGS: [&str; 3] = ["count", "counts", "k"];

/// The error is worded to follow a mention of the count's place.
pub fn parse(word: &str) -> Result<i64, String> {
    let size = word.strip_prefix(MINUS_SIGNS).unwrap_or(word);
    let shown = || excerpt(&word.replacen(MINUS_SIGNS, "-", 1), 0);
    match count::parse(size, 0..=i64::MAX as u64) {
        Ok(0) => Err("is 0; a round counts at least one player".to_owned()),
        Ok(count) if size.len() < word.len() => Ok(-(count as i64)),
        Ok(count) => Ok(count as i64),
        Err(_) => Err(format!(
            "is \"{}\"; expected a whole number such as 3 or -3, below 2^63 in size",
            shown()
        )),
    }
}

pub fn read(input: &mut Input) -> input::Result<Vec<i64>> {
    let file = input.whole_file()?;
    read_text(&file).map_err(|(line, fault)| input.mistake_at(line, fault))
}

fn read_text(file: &str) -> Result<Vec<i64>, Fault> {
    let mut counts = Vec::new();
    let mut push = |row: &Row<'_>, word: &str| {
        counts.try_reserve(1).map_err(|error| row.fault(io::Error::from(error)))?;
        let place = counts.len() + 1;
        counts
            .push(parse(word).map_err(|fault| row.fault(format!("count number {place} {fault}")))?);
        Ok(())
    };
    // Counts may all stand in one very long row, which is no table with headings.
    let has_letters = file.contains(['c', 'C', 'k', 'K']);
    let headings = has_letters
        .then(|| table::find_headings(file, |row| row.columns(&HEADINGS).first().copied()))
        .transpose()?
        .flatten();
    if let Some((headings, column)) = headings {
        for row in headings.below(file) {
            let row = row?;
            row.check_formulas()?;
            let is_labelled = row.has_label(headings.cells.len(), &[column]);
            if (row.has_words() || is_labelled) && !row.is_total() {
                push(&row, row.cell(column))?;
            }
        }
    } else {
        for row in table::rows(file, 0, ',').filter(|row| !row.text.starts_with("sep=")) {
            row.check_quotes().and(row.check_formulas())?;
            let mut words = row.text.split('#').next().unwrap_or_default().split([' ', '\t', ';']);
            let is_unclear = |word: &&str| count::has_commas(word.trim_start_matches(MINUS_SIGNS));
            if let Some(word) = words.find(is_unclear).map(|word| excerpt(word, 0)) {
                return Err(row.fault(format!(
                    "\"{word}\" could be one count or several; leave out its commas, or put a space after each"
                )));
            }
            match row.cell(0) {
                only if row.cells.len() == 1 && parse(only).is_ok() => push(&row, only)?,
                _ => row.words().try_for_each(|word| push(&row, word))?,
            }
        }
    }
    if counts.is_empty() {
        Err((1, "found no counts; expected numbers such as 3 or -3".to_owned()))
    } else {
        Ok(counts)
    }
}
