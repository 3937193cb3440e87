//! Finds what the teacher should look at in one student's result, and how far its score can be trusted.

use itertools::Itertools;
use serde::Serialize;

use super::mark::{GroupMark, Mark};
use super::student::Student;
use crate::process::runner::ProblemKind;
use crate::work::submission::EARLIER_ATTEMPTS;

const MAX_FILES_NAMED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    NoSubmission,
    NoRow,
    AlreadyMarked,
    NotTested,
    TimeLimit,
    EarlierAttempt,
    Late,
    Forbidden,
    DoesNotCompile,
    OverMaximum,
    UnusedCode,
    Zero,
}

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// The score says nothing about the student's work.
    Unknown,
    /// The student has earned at least these points.
    AtLeast,
    /// The score is right, but the teacher has given something else.
    Overruled,
    Final,
}

pub struct Doubt {
    pub reason: Reason,
    pub details: String,
    pub standing: Standing,
}

#[derive(Default)]
struct Doubts(Vec<Doubt>);

/// An error in `result` says why the student was not graded.
pub fn of(student: &Student, result: &Result<Mark, String>, is_build_proven: bool) -> Vec<Doubt> {
    let mut doubts = Doubts::default();
    match result {
        Ok(mark) => {
            doubts.about_problems(mark, is_build_proven);
            doubts.about_unused_code(mark);
            doubts.about_attempts(student, mark);
            doubts.about_zeros(student, mark);
        }
        Err(cause) => doubts.add(Reason::NotTested, Some(cause.clone()), Standing::Unknown),
    }
    let late = student.is_late().then(|| "the platform says that it is late".to_owned());
    doubts.add(Reason::Late, late, Standing::Final);
    doubts.0
}

impl Doubts {
    fn add(&mut self, reason: Reason, details: Option<String>, standing: Standing) {
        self.0.extend(details.map(|details| Doubt { reason, details, standing }));
    }

    fn about_problems(&mut self, mark: &Mark, is_build_proven: bool) {
        let not_compiled = mark.causes_of(ProblemKind::DoesNotCompile);
        self.add(Reason::NotTested, mark.causes_of(ProblemKind::Doubt), Standing::Unknown);
        if is_build_proven {
            self.add(Reason::DoesNotCompile, not_compiled, Standing::Final);
        } else {
            let details =
                not_compiled.map(|it| format!("{it}, and --build worked for no submission"));
            self.add(Reason::NotTested, details, Standing::Unknown);
        }
        let details =
            mark.is_cut_short.then(|| "the time ran out before every group was tested".into());
        self.add(Reason::TimeLimit, details, Standing::AtLeast);
        let forbidden = Some(mark.breaches.join("; ")).filter(|all| !all.is_empty());
        self.add(Reason::Forbidden, forbidden, Standing::Final);
    }

    fn about_unused_code(&mut self, mark: &Mark) {
        let files = mark.doubted_files();
        let more = if files.len() > MAX_FILES_NAMED { " and more" } else { "" };
        let names = files.iter().take(MAX_FILES_NAMED).join(", ");
        let files =
            (!files.is_empty()).then(|| format!("no test of the lost points used {names}{more}"));
        let main = mark.untested_main.as_ref();
        let main = main.map(|file| format!("a function was tested in place of the main in {file}"));
        let details = [files, main].into_iter().flatten().reduce(|a, b| format!("{a}; {b}"));
        let standing = if mark.games_with_nothing().next().is_some() {
            Standing::Unknown
        } else {
            Standing::Final
        };
        self.add(Reason::UnusedCode, details, standing);
    }

    fn about_attempts(&mut self, student: &Student, mark: &Mark) {
        let attempts = student.earlier.len() + 1;
        if !mark.lost_files.is_empty() {
            let lost = mark.lost_files.join(", ");
            let details = format!(
                "the last of {attempts} attempts lacks {lost}, which is in {EARLIER_ATTEMPTS}"
            );
            self.add(Reason::EarlierAttempt, Some(details), Standing::Unknown);
        } else if attempts > 1 {
            let details = format!("the last of {attempts} attempts was graded");
            self.add(Reason::EarlierAttempt, Some(details), Standing::Final);
        } else if student.has_unseen_attempt() {
            let missing = mark.causes_of(ProblemKind::NotWritten);
            let details = missing
                .map(|it| format!("{it}; the platform may have an earlier attempt with more"));
            self.add(Reason::EarlierAttempt, details, Standing::Final);
        }
    }

    /// Whatever goes wrong in finding, building or calling the code usually costs a whole game.
    fn about_zeros(&mut self, student: &Student, mark: &Mark) {
        if self.0.iter().any(|doubt| doubt.standing < Standing::Final) {
            return;
        }
        let is_explained = |group: &GroupMark| match group.problem.as_ref().map(|it| it.kind) {
            Some(ProblemKind::NotWritten) => student.has_unseen_attempt(),
            kind => kind.is_some(),
        };
        let games = mark.games_with_nothing().filter(|groups| !groups.iter().any(is_explained));
        let details = games.map(|groups| {
            let cause = groups.iter().find_map(|group| group.cause.as_deref()).unwrap_or_default();
            format!("{} earned nothing: {cause}", groups[0].game.name())
        });
        self.add(Reason::Zero, details.reduce(|a, b| format!("{a}; {b}")), Standing::Final);
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::Reason::*;
    use super::Standing::{Final, Unknown};
    use super::*;

    /// See [`Mark::made_up`] for `groups`.
    fn doubts(groups: &str, unused: &[&str]) -> Vec<(Reason, Standing)> {
        let unused_files = unused.iter().map(|&name| name.to_owned()).collect();
        let mark = Mark { unused_files, ..Mark::made_up(groups) };
        let doubts = of(&Student::named(Path::new("ada")), &Ok(mark), true);
        doubts.iter().map(|doubt| (doubt.reason, doubt.standing)).collect()
    }

    #[test]
    fn right_work_and_an_ordinary_slip_raise_no_doubt() {
        assert_eq!(doubts("++ ++", &["Old.java"]), []);
        assert_eq!(doubts("+- -+", &[]), []);
    }

    #[test]
    fn unused_code_is_listed_and_withholds_the_mark_if_a_game_earned_nothing() {
        assert_eq!(doubts("+- ++", &["Old.java"]), [(UnusedCode, Final)]);
        for groups in ["-- ++", "++ nn"] {
            assert_eq!(doubts(groups, &["Old.java"]), [(UnusedCode, Unknown)]);
        }
    }

    #[test]
    fn a_zero_is_listed_unless_another_reason_explains_that_game() {
        assert_eq!(doubts("-- ++", &[]), [(Zero, Final)]);
        assert_eq!(doubts("++ nn", &[]), [(Zero, Final)]);
        assert_eq!(doubts("++ cc", &[]), [(DoesNotCompile, Final)]);
        assert_eq!(doubts("-- cc", &[]), [(DoesNotCompile, Final), (Zero, Final)]);
        assert_eq!(doubts("++ ??", &["Old.java"]), [(NotTested, Unknown)]);
    }
}
