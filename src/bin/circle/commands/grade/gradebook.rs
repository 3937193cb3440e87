//! Decides which row of the teacher's gradebook gets which mark. Nothing is guessed.

use anyhow::Result;
use itertools::Itertools;

use super::mark::Mark;
use super::points::{Points, Scheme};
use crate::formats::gradebook::Gradebook;
use crate::formats::names::normalised;
use crate::source::platform::Naming;
use crate::source::students::Student;

/// Returns the filled file, and the sentences that the teacher must read. `marks` has an entry for each
/// of `students`, which is `None` if the student was not graded.
pub fn fill(
    gradebook: &Gradebook,
    scheme: &Scheme,
    students: &[Student],
    marks: &[Option<Mark>],
) -> Result<(Vec<u8>, Vec<String>)> {
    let (all, mut notes) = (scheme.max_score(), Vec::new());
    let maximum = gradebook.maximum().filter(|&maximum| maximum > 0.0 && all != Points::default());
    notes.push(match maximum {
        Some(maximum) => format!(
            "The marks are out of {all}, and are scaled to the column's maximum of {maximum}."
        ),
        None => format!("The marks are out of {all}, and are not scaled."),
    });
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
                cells[row] = Some(
                    maximum
                        .map_or(mark.score, |maximum| mark.score.scaled(all, maximum))
                        .to_string(),
                );
                continue;
            }
        };
        notes.push(format!("No mark is entered for {}: {cause}.", student.label));
    }
    let missing =
        gradebook.students.iter().enumerate().filter(|(row, _)| !claims.contains_key(row));
    notes.extend(
        missing.map(|(_, row)| {
            format!("No mark is entered for {}: there is no submission.", row.name)
        }),
    );
    let filled = cells.iter().flatten().count();
    notes.push(format!(
        "Filled {filled} of {} rows under \"{}\" in gradebook.csv.",
        cells.len(),
        gradebook.heading()
    ));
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
    let ids = accounts().filter_map(|account| account.platform.id_heading).unique().filter_map(
        |heading| {
            // Moodle writes a word before the id, as in `Participant 5521`.
            let id = |cell: &str| {
                if heading == "identifier" {
                    cell.trim_start_matches(|c: char| !c.is_ascii_digit()).to_owned()
                } else {
                    cell.to_lowercase()
                }
            };
            let ids = index(gradebook.cells(heading)?.into_iter().map(id).collect());
            // A column with none of the platform's ids holds some other kind of id.
            accounts()
                .any(|account| ids.contains_key(&account.id.to_lowercase()))
                .then_some((heading, ids))
        },
    );
    let ids = ids.collect_vec();
    let rows = |student: &Student| {
        let Some(account) = &student.account else {
            return full_names.get(&first_name_first(&student.name));
        };
        match ids.iter().find(|&&(heading, _)| Some(heading) == account.platform.id_heading) {
            Some((_, ids)) => ids.get(&account.id.to_lowercase()),
            None if account.platform.naming == Naming::Joined => {
                joined_names.get(&letters(&student.name))
            }
            None => full_names.get(&first_name_first(&student.name)),
        }
    };
    students.iter().map(|student| rows(student).cloned().unwrap_or_default()).collect()
}

fn first_name_first(name: &str) -> String {
    normalised(
        &name.split_once(',').map_or(name.to_owned(), |(last, first)| format!("{first} {last}")),
    )
}

fn last_name_first(name: &str) -> String {
    let turned = name.rsplit_once(' ').filter(|_| !name.contains(','));
    letters(&turned.map_or(name.to_owned(), |(first, last)| format!("{last}{first}")))
}

fn letters(name: &str) -> String {
    normalised(name).replace(|c: char| !c.is_alphanumeric(), "")
}
