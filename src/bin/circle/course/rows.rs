//! Decides which rows of the teacher's gradebook belong to which submission. Nothing is guessed.

use std::collections::HashMap;

use itertools::Itertools;

use super::platform::{MOODLE, Naming};
use super::student::{Account, Student};
use crate::formats::gradebook::Gradebook;
use crate::formats::names::normalised;
use crate::formats::worksheet::split_id;

/// A submission's rows, or why it has no sure one. Only a team has several.
pub type Match = Result<Vec<usize>, String>;

/// Maps a key, such as a name, to the rows that have it.
type Index = HashMap<String, Vec<usize>>;

pub struct Rows<'a> {
    pub gradebook: &'a Gradebook,
    /// There is one for each student.
    pub matches: Vec<Match>,
    /// This column holds the ids of the students' platform.
    id_column: Option<usize>,
}

impl<'a> Rows<'a> {
    pub fn find(gradebook: &'a Gradebook, students: &[Student]) -> Self {
        let finder = Finder::new(gradebook, students);
        let found = match finder.team_column(students) {
            Some(column) => students.iter().map(|team| finder.members(team, column)).collect(),
            None => students.iter().map(|student| finder.row(student)).collect_vec(),
        };
        let claims = found.iter().flatten().flatten().copied().counts();
        let if_alone = |rows: Vec<usize>| match rows.iter().all(|row| claims[row] == 1) {
            true => Ok(rows),
            false => Err("another submission fits the same row".to_owned()),
        };
        let matches = found.into_iter().map(|rows| rows.and_then(if_alone)).collect();
        Self { gradebook, matches, id_column: finder.ids.values().map(|&(column, _)| column).min() }
    }

    /// Moodle says in its worksheet that work is late, and not in its download.
    pub fn note_lateness(&self, students: &mut [Student]) {
        for (student, rows) in students.iter_mut().zip(&self.matches) {
            let is_late = rows.iter().flatten().any(|&row| self.gradebook.says_late(row));
            student.account.iter_mut().for_each(|account| account.is_late |= is_late);
        }
    }

    pub fn id(&self, row: usize) -> Option<&'a str> {
        Some(id_in(self.gradebook, row, self.id_column?))
    }
}

struct Finder<'a> {
    gradebook: &'a Gradebook,
    full_names: Index,
    joined_names: Index,
    /// For each platform whose ids the gradebook has, this is their column and their rows.
    ids: HashMap<&'static str, (usize, Index)>,
}

impl<'a> Finder<'a> {
    fn new(gradebook: &'a Gradebook, students: &[Student]) -> Self {
        let accounts = students.iter().filter_map(|student| student.account.as_ref());
        let ids_of = |account: &Account| {
            let platform = account.platform;
            let by_shape = gradebook.worksheet.as_ref().filter(|_| platform.name == MOODLE);
            let by_shape = by_shape.map(|worksheet| worksheet.id_column);
            let column = by_shape.or_else(|| gradebook.column_under(platform.id_heading?))?;
            let ids = index(gradebook, |row| id_in(gradebook, row, column).to_lowercase());
            // A column with none of the platform's ids holds some other kind of id.
            let has_any =
                accounts.clone().any(|account| ids.contains_key(&account.id.to_lowercase()));
            has_any.then_some((platform.name, (column, ids)))
        };
        let name = |row: usize| &gradebook.students[row].name;
        Self {
            gradebook,
            full_names: index(gradebook, |row| first_name_first(name(row))),
            joined_names: index(gradebook, |row| last_name_first(name(row))),
            ids: accounts.clone().unique_by(|it| it.platform.name).filter_map(ids_of).collect(),
        }
    }

    fn row(&self, student @ Student { name, account, .. }: &Student) -> Match {
        let by_name = || self.full_names.get(&first_name_first(name));
        let by_joined_name = || self.joined_names.get(&letters(name));
        let rows = match account {
            // A folder may have been named by a platform, in an earlier run.
            None => by_name().or_else(by_joined_name),
            Some(account) if account.is_anonymous => {
                return Err("the download hides who this is".into());
            }
            Some(Account { platform, id, .. }) => match self.ids.get(platform.name) {
                Some((_, ids)) => ids.get(&id.to_lowercase()),
                None if platform.naming == Naming::Joined => by_joined_name(),
                None => by_name(),
            },
        };
        match rows.map_or(&[][..], |rows| rows) {
            [] => Err("no row has this student".into()),
            // Moodle numbers its teams, and the students of each assignment, from the same start.
            &[row] if self.names_agree(student, row) == Some(false) => Err(format!(
                "the row with this id is that of {}",
                self.gradebook.students[row].name
            )),
            &[row] => Ok(vec![row]),
            _ => Err("several rows could be this student's".into()),
        }
    }

    /// Compares the name of a download from Moodle with a row's. It returns `None` if one side has none.
    fn names_agree(&self, student: &Student, row: usize) -> Option<bool> {
        student.account_on(MOODLE)?;
        let (own, gradebook) = (letters(&student.name), self.gradebook);
        let is_hidden =
            gradebook.worksheet.as_ref().is_some_and(|it| letters(&it.participant) == own);
        // A file's name loses some signs, and a school may add a user name or turn the name around.
        let mut words = gradebook.students[row].name.split([' ', ',']);
        let agree = words.all(|word| own.contains(&letters(word)));
        (!is_hidden && !gradebook.name_columns.is_empty()).then_some(agree)
    }

    /// Finds the column with the names of a download's teams. It must explain more than the ids do.
    fn team_column(&self, students: &[Student]) -> Option<usize> {
        let gradebook = self.gradebook;
        gradebook.worksheet.as_ref()?;
        let is_one_person = |student: &&Student| {
            self.row(student).is_ok_and(|rows| self.names_agree(student, rows[0]) == Some(true))
        };
        let teams_in = |column| {
            let cells = index(gradebook, |row| letters(gradebook.students[row].cell(column)));
            students.iter().filter(|team| cells.contains_key(&letters(&team.name))).count()
        };
        let columns =
            (0..gradebook.width()).filter(|column| !gradebook.name_columns.contains(column));
        let (teams, column) = columns.map(|column| (teams_in(column), column)).max()?;
        (teams > students.iter().filter(is_one_person).count()).then_some(column)
    }

    fn members(&self, team: &Student, column: usize) -> Match {
        let rows = self.gradebook.students.iter().map(|row| row.cell(column)).enumerate();
        let similar = rows.filter(|(_, name)| letters(name) == letters(&team.name));
        // `Team 1.1` and `Team 11` have the same letters.
        let rows = similar.min_set_by_key(|(_, name)| {
            normalised(&name.replace('_', " ")) != normalised(&team.name)
        });
        match rows.iter().map(|(_, name)| name).unique().count() {
            0 => Err("no row is in this group".into()),
            1 => Ok(rows.into_iter().map(|(row, _)| row).collect()),
            _ => Err("several groups could be this one".into()),
        }
    }
}

/// A row with an empty key is left out.
fn index(gradebook: &Gradebook, key: impl Fn(usize) -> String) -> Index {
    let keys = (0..gradebook.students.len()).map(|row| (key(row), row));
    keys.filter(|(key, _)| !key.is_empty()).into_group_map()
}

fn id_in(gradebook: &Gradebook, row: usize, column: usize) -> &str {
    let cell = gradebook.students[row].cell(column);
    let has_word = gradebook.worksheet.as_ref().is_some_and(|it| it.id_column == column)
        || gradebook.column_under("identifier") == Some(column);
    // A spreadsheet may have saved an id as a number with decimals.
    let cell = cell.strip_suffix(".0").or(cell.strip_suffix(".00")).unwrap_or(cell);
    split_id(cell).filter(|_| has_word).map_or(cell, |(_, id)| id)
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
