//! Decides which row of the teacher's gradebook gets which mark. Nothing is guessed.

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;

use super::mark::Mark;
use super::points::{Points, Scheme};
use crate::formats::gradebook::Gradebook;
use crate::formats::names::normalised;
use crate::source::platform::Naming;
use crate::source::students::{Account, Student};

/// Returns the filled file, and the sentences that the teacher must read. `marks` has an entry for each
/// of `students`, which is `None` if the student was not graded.
pub fn fill(
    gradebook: &Gradebook,
    scheme: &Scheme,
    students: &[Student],
    marks: &[Option<Mark>],
) -> Result<(Vec<u8>, Vec<String>)> {
    let all = scheme.max_score();
    let maximum = gradebook.maximum().filter(|&maximum| maximum > 0.0 && all != Points::default());
    let scale = maximum
        .map_or("not scaled".into(), |most| format!("scaled to the column's maximum of {most}"));
    let mut notes = vec![format!("The marks are out of {all}, and are {scale}.")];
    let rows = candidate_rows(gradebook, students);
    let claims = rows.iter().flatten().counts();
    let mut cells = vec![None; gradebook.students.len()];
    for ((student, mark), rows) in students.iter().zip(marks).zip(&rows) {
        let cause = match (&rows[..], mark) {
            ([], _) => "no row has this student".to_owned(),
            ([_, _, ..], _) => "several rows could be this student's".to_owned(),
            ([row], _) if claims[row] > 1 => "another submission fits the same row".to_owned(),
            (_, None) => "the work was not graded".to_owned(),
            (_, Some(Mark { doubt: Some(cause), .. })) => {
                format!("the work could not be tested: {cause}")
            }
            (&[row], Some(mark)) => {
                let score = maximum.map_or(mark.score, |maximum| mark.score.scaled(all, maximum));
                cells[row] = Some(score.to_string());
                continue;
            }
        };
        notes.push(format!("No mark is entered for {}: {cause}.", student.label));
    }
    for (_, row) in (0..).zip(&gradebook.students).filter(|(row, _)| !claims.contains_key(row)) {
        notes.push(format!("No mark is entered for {}: there is no submission.", row.name));
    }
    let (filled, rows, heading) =
        (cells.iter().flatten().count(), cells.len(), gradebook.heading());
    notes.push(format!("Filled {filled} of {rows} rows under \"{heading}\" in gradebook.csv."));
    Ok((gradebook.filled(&cells)?, notes))
}

/// Lists, for each student, the rows that could be that student's.
fn candidate_rows(gradebook: &Gradebook, students: &[Student]) -> Vec<Vec<usize>> {
    let index = |keys: Vec<String>| keys.into_iter().zip(0..).into_group_map();
    let names = |key: fn(&str) -> String| {
        index(gradebook.students.iter().map(|row| key(&row.name)).collect())
    };
    let (full_names, joined_names) = (names(first_name_first), names(last_name_first));
    let accounts = || students.iter().filter_map(|student| student.account.as_ref());
    let ids_under = |heading| {
        let ids =
            index(gradebook.cells(heading)?.into_iter().map(|cell| id_in(cell, heading)).collect());
        // A column with none of the platform's ids holds some other kind of id.
        accounts()
            .any(|account| ids.contains_key(&account.id.to_lowercase()))
            .then_some((heading, ids))
    };
    let headings = accounts().filter_map(|account| account.platform.id_heading).unique();
    let ids: HashMap<_, _> = headings.filter_map(ids_under).collect();
    let rows = |Student { name, account, .. }: &Student| {
        let Some(Account { platform, id, .. }) = account else {
            return full_names.get(&first_name_first(name));
        };
        match platform.id_heading.and_then(|heading| ids.get(heading)) {
            Some(ids) => ids.get(&id.to_lowercase()),
            None if platform.naming == Naming::Joined => joined_names.get(&letters(name)),
            None => full_names.get(&first_name_first(name)),
        }
    };
    students.iter().map(|student| rows(student).cloned().unwrap_or_default()).collect()
}

fn id_in(cell: &str, heading: &str) -> String {
    // Moodle writes a word before the id, as in `Participant 5521`.
    let is_before_id = |c: char| heading == "identifier" && !c.is_ascii_digit();
    cell.trim_start_matches(is_before_id).to_lowercase()
}

fn first_name_first(name: &str) -> String {
    let (last, first) = name.split_once(',').unwrap_or((name, ""));
    normalised(&format!("{first} {last}"))
}

fn last_name_first(name: &str) -> String {
    let turned = name.rsplit_once(' ').filter(|_| !name.contains(','));
    letters(&turned.map_or(name.to_owned(), |(first, last)| format!("{last}{first}")))
}

fn letters(name: &str) -> String {
    normalised(name).replace(|c: char| !c.is_alphanumeric(), "")
}
