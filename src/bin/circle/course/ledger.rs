//! Decides which marks are entered, and lists every doubt. A row that is not listed needs no reading.

use itertools::Itertools;

use super::doubts::{self, Doubt, Reason, Standing};
use super::mark::Mark;
use super::points::{Points, Scheme};
use super::rows::Rows;
use super::student::Student;
use crate::formats::gradebook::Cell;

/// One thing that the teacher should look at.
pub struct Attention {
    pub name: String,
    pub id: Option<String>,
    /// This is on the gradebook's scale.
    pub score: Option<Points>,
    pub is_entered: bool,
    pub reason: Reason,
    pub details: String,
}

/// What became of one submission.
pub struct Entry<'a> {
    pub student: &'a Student,
    /// This is `None` if the machine failed, or the run was stopped first.
    pub mark: Option<Mark>,
    pub standing: Standing,
    pub attention: Vec<Attention>,
}

pub struct Ledger<'a> {
    pub scheme: &'a Scheme,
    pub entries: Vec<Entry<'a>>,
    /// These rows of the gradebook have no submission.
    absent: Vec<Attention>,
    /// For each row of the gradebook, this is its new mark.
    pub cells: Vec<Option<String>>,
    /// The marks are scaled to this maximum of the gradebook's.
    pub maximum: Option<f64>,
}

/// What the teacher's flags say about entering marks.
#[derive(Clone, Copy)]
pub struct Rules {
    pub may_overwrite: bool,
    pub has_own_build: bool,
}

impl<'a> Ledger<'a> {
    /// There is one of `results` for each student. An error says why the student was not graded.
    pub fn new(
        scheme: &'a Scheme,
        students: &'a [Student],
        results: Vec<Result<Mark, String>>,
        rows: Option<&Rows<'_>>,
        rules: Rules,
    ) -> Self {
        let maximum = rows.and_then(|rows| rows.gradebook.maximum);
        // The first run has listed the students who are not graded again.
        let is_second_run = students.iter().any(|student| student.earlier_run.is_some());
        let mut ledger = Self {
            scheme,
            entries: Vec::new(),
            absent: rows.filter(|_| !is_second_run).map_or(Vec::new(), absent),
            cells: vec![None; rows.map_or(0, |rows| rows.gradebook.students.len())],
            maximum: maximum.filter(|&most| most > 0.0 && scheme.max_score() > Points::ZERO),
        };
        // No program of ours can show that the teacher's `--build` works in the sandbox. Other work must.
        let is_build_proven =
            !rules.has_own_build || results.iter().flatten().any(|it| it.is_built);
        for (place, (student, result)) in students.iter().zip(results).enumerate() {
            let mut entry = ledger.judge(student, result, is_build_proven);
            if let Some(rows) = rows {
                ledger.enter(&mut entry, rows, place, rules.may_overwrite);
            }
            ledger.entries.push(entry);
        }
        ledger
    }

    pub fn attention(&self) -> impl Iterator<Item = &Attention> {
        self.entries.iter().flat_map(|entry| &entry.attention).chain(&self.absent)
    }

    /// Gives the submissions that were graded.
    pub fn graded(&self) -> impl Iterator<Item = (&Entry<'a>, &Mark)> + Clone {
        self.entries.iter().filter_map(|entry| Some((entry, entry.mark.as_ref()?)))
    }

    pub fn scaled(&self, mark: &Mark) -> Points {
        self.maximum.map_or(mark.score(), |most| mark.score().scaled(self.scheme.max_score(), most))
    }

    fn judge(
        &self,
        student: &'a Student,
        result: Result<Mark, String>,
        is_build_proven: bool,
    ) -> Entry<'a> {
        let doubts = doubts::of(student, &result, is_build_proven);
        let standing = doubts.iter().map(|doubt| doubt.standing).min().unwrap_or(Standing::Final);
        let mut entry = Entry { student, mark: result.ok(), standing, attention: Vec::new() };
        for Doubt { reason, details, .. } in doubts {
            entry.attention.push(self.attention_for(&entry, reason, details));
        }
        entry
    }

    fn attention_for(&self, entry: &Entry<'_>, reason: Reason, details: String) -> Attention {
        let has_meaning = |mark: &&Mark| match entry.standing {
            Standing::Unknown => false,
            Standing::AtLeast => mark.score() > Points::ZERO,
            Standing::Overruled | Standing::Final => true,
        };
        let mark = entry.mark.as_ref().filter(has_meaning);
        Attention {
            name: entry.student.label.clone(),
            id: entry.student.id().map(str::to_owned),
            score: mark.map(|mark| self.scaled(mark)),
            is_entered: entry.standing == Standing::Final,
            reason,
            details,
        }
    }

    /// Puts the mark of the student at `place` in that student's rows.
    fn enter(&mut self, entry: &mut Entry<'_>, rows: &Rows<'_>, place: usize, may_overwrite: bool) {
        let own_rows = rows.matches[place].clone().unwrap_or_else(|cause| {
            entry.attention.push(self.attention_for(entry, Reason::NoRow, cause));
            Vec::new()
        });
        let mark = entry.mark.as_ref().filter(|_| entry.standing == Standing::Final);
        let Some(mut score) = mark.map(|mark| self.scaled(mark)) else { return };
        // Moodle would skip such a row without a word.
        let most = self.maximum.filter(|_| rows.gradebook.worksheet.is_some()).map(Points::of);
        if let Some(most) = most.filter(|&most| score > most && !own_rows.is_empty()) {
            let details =
                format!("Moodle takes no mark above {most}, so the extra credit is not in it");
            entry.attention.push(self.attention_for(entry, Reason::OverMaximum, details));
            score = most;
        }
        let (mut has_mark, mut marked) = (false, Vec::new());
        for &row in &own_rows {
            let (old, is_entered) = match rows.gradebook.old_mark(row) {
                Cell::Number(old) if Points::of(old) != score => {
                    (Some(old.to_string()), may_overwrite)
                }
                Cell::Text(old) => (Some(old.to_owned()), false),
                Cell::Empty | Cell::Number(_) => (None, true),
            };
            self.cells[row] = is_entered.then(|| score.to_string());
            has_mark |= is_entered;
            let Some(old) = old else { continue };
            let details = format!(
                "the cell had {old}, which was {}",
                if is_entered { "replaced" } else { "kept" }
            );
            let mut attention = Attention {
                is_entered,
                ..self.attention_for(entry, Reason::AlreadyMarked, details)
            };
            if own_rows.len() > 1 {
                attention.name =
                    format!("{} ({})", rows.gradebook.students[row].name, attention.name);
                attention.id = rows.id(row).map(str::to_owned);
            }
            marked.push(attention);
        }
        entry.attention.iter_mut().for_each(|attention| attention.is_entered = has_mark);
        entry.attention.extend(marked);
        if !has_mark && !own_rows.is_empty() {
            entry.standing = Standing::Overruled;
        }
    }
}

impl Entry<'_> {
    /// Returns the result only if its score is the work's mark.
    pub fn final_mark(&self) -> Option<&Mark> {
        self.mark.as_ref().filter(|_| self.standing >= Standing::Overruled)
    }

    /// Says in one line why groups could not be run, or why there is no mark.
    pub fn causes(&self) -> String {
        let own = self.mark.as_ref().map(Mark::causes).filter(|causes| !causes.is_empty());
        let first_doubt = self.attention.first().filter(|_| self.final_mark().is_none());
        own.or(first_doubt.map(|doubt| doubt.details.clone())).unwrap_or_default()
    }

    pub fn reasons(&self) -> Vec<Reason> {
        self.attention.iter().map(|attention| attention.reason).unique().collect()
    }
}

fn absent(rows: &Rows<'_>) -> Vec<Attention> {
    let gradebook = rows.gradebook;
    let mut is_matched = vec![false; gradebook.students.len()];
    rows.matches.iter().flatten().flatten().for_each(|&row| is_matched[row] = true);
    let details = match rows.matches.iter().all(Result::is_ok) {
        true => "there is no submission",
        false => "there is no submission that is surely this student's",
    };
    let attention = |row: usize| Attention {
        name: gradebook.students[row].name.clone(),
        id: rows.id(row).map(str::to_owned),
        score: None,
        is_entered: false,
        reason: Reason::NoSubmission,
        details: details.to_owned(),
    };
    (0..is_matched.len()).filter(|&row| !is_matched[row]).map(attention).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::course::points::{Item, Worth};
    use crate::exercises::game::Game;
    use crate::formats::gradebook::{Gradebook, Wanted};

    /// Each of `marks` is a student and the groups for [`Mark::made_up`], of which there are two. Gives the new
    /// cells of the gradebook, and who is listed for what.
    fn entered(
        rows: &str,
        marks: &[(&str, &str)],
        may_overwrite: bool,
    ) -> (String, Vec<(String, Reason)>) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("Name,Lab\n{rows}")).unwrap();
        let gradebook = Gradebook::read(
            file.path(),
            &Wanted { heading: "Lab", ids: &[], may_be_worksheet: false },
        )
        .unwrap();
        let item = |group: &'static str| Item {
            name: group.into(),
            owner: None,
            section: 0,
            game: Game::List,
            group,
            points: Points::of(1.0),
            worth: Worth::Usual,
        };
        let scheme = Scheme(["add", "next"].map(item).into());
        let students = marks.iter().map(|(name, _)| Student::named(Path::new(name))).collect_vec();
        let results = marks.iter().map(|(_, groups)| Ok(Mark::made_up(groups))).collect();
        let rules = Rules { may_overwrite, has_own_build: false };
        let ledger = Ledger::new(
            &scheme,
            &students,
            results,
            Some(&Rows::find(&gradebook, &students)),
            rules,
        );
        let cells = ledger.cells.iter().map(|cell| cell.as_deref().unwrap_or("-")).join(" ");
        (cells, ledger.attention().map(|it| (it.name.clone(), it.reason)).collect())
    }

    #[test]
    fn a_sure_mark_is_entered_and_an_unsure_one_is_listed() {
        let found =
            entered("ada,\nben,\ncy,\n", &[("ada", "++"), ("ben", "+-"), ("cy", "+?")], false);
        assert_eq!(found, ("2 1 -".into(), vec![("cy".into(), Reason::NotTested)]));
    }

    #[test]
    fn work_without_a_row_and_a_row_without_work_are_both_listed() {
        let listed = vec![("ada".into(), Reason::NoRow), ("ben".into(), Reason::NoSubmission)];
        assert_eq!(entered("ben,\n", &[("ada", "++")], false), ("-".into(), listed));
    }

    #[test]
    fn another_mark_is_replaced_only_on_request_and_a_word_never() {
        let (rows, marks) = ("ada,1\nben,EX\ncy,2\n", [("ada", "++"), ("ben", "++"), ("cy", "++")]);
        let listed = ["ada", "ben"].map(|name| (name.into(), Reason::AlreadyMarked)).to_vec();
        assert_eq!(entered(rows, &marks, false), ("- - 2".into(), listed.clone()));
        assert_eq!(entered(rows, &marks, true), ("2 - 2".into(), listed));
    }
}
