//! Recognises Moodle's grading worksheet by the shape of its cells, because its headings are translated.

use itertools::Itertools;

use super::table::Row;
use crate::io::regex;

/// The columns that say who a student is.
pub struct Worksheet {
    /// Each cell here is one word and an id, such as `Participant 5521` or `Teilnehmer/in5521`.
    pub id_column: usize,
    /// That word is also all that a download calls a student, if the marking is anonymous.
    pub participant: String,
    pub name_column: Option<usize>,
}

/// Splits a cell of [`Worksheet::id_column`] into its word and its id.
pub fn split_id(cell: &str) -> Option<(&str, &str)> {
    let (word, id) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
    let is_word = word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    (is_word && id.bytes().all(|byte| byte.is_ascii_digit())).then_some((word.trim(), id))
}

/// Tells whether `row` could be the headings, with the first student on the row `below`.
pub fn are_headings(row: &Row<'_>, below: Option<&Row<'_>>) -> bool {
    row.filled().count() > 2
        && split_id(row.cell(0)).is_none()
        && below.is_some_and(|below| split_id(below.cell(0)).is_some())
}

/// Tells whether a part of a `status` is a length of time. The only other number there is a date.
pub fn says_late(status: &str) -> bool {
    let length = regex(r"^\D*(?:\d{1,3}\D+){1,2}$");
    regex(" [-–—] ").split(status).skip(1).any(|part| length.is_match(part))
}

impl Worksheet {
    /// `id_column` is the one that is headed as in English, or else the first.
    pub fn of(rows: &[Row<'_>], id_column: usize) -> Option<Self> {
        let mut words = rows.iter().map(|row| Some(split_id(row.cell(id_column))?.0));
        let participant = words.all_equal_value().ok()??.to_owned();
        // Without names, the status comes next, and many students have the same one.
        let different = rows.iter().map(|row| row.cell(id_column + 1)).unique().count();
        let name_column = (2 * different > rows.len()).then_some(id_column + 1);
        Some(Self { id_column, participant, name_column })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lateness_is_read_in_any_language_and_an_extension_is_not_taken_for_it() {
        for (status, is_late) in [
            ("Submitted for grading - 2 days 3 hours late", true),
            ("Submitted for grading - 59 secs late – Graded", true),
            ("Zur Bewertung abgegeben - 2 Tage später", true),
            ("Remis pour évaluation - En retard de 2 jours", true),
            ("評定のために提出済み - 2 日 3 時間 遅く提出", true),
            ("Submitted for grading - Graded", false),
            (
                "Submitted for grading - Extension granted until: Monday, 5 October 2026, 11:59 PM",
                false,
            ),
            ("Gruppe - Lab 1", false),
        ] {
            assert_eq!(says_late(status), is_late, "{status}");
        }
    }
}
