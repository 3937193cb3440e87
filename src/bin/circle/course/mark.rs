//! Holds what grading found in one student's work.

use itertools::Itertools;
use serde::Serialize;

use super::points::{Points, Worth};
use crate::io::json::Record;
use crate::process::runner::{Problem, ProblemKind};

pub struct Mark {
    pub groups: Vec<GroupMark>,
    /// Tells whether the work got as far as its cases.
    pub is_built: bool,
    /// If this is set, `--limit` ended the grading early.
    pub is_cut_short: bool,
    /// These source files are in an earlier attempt, and not in the last.
    pub lost_files: Vec<String>,
    /// This says what was not copied.
    pub remark: Option<String>,
    /// These tell the student what was tested, and what was noticed but not judged.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct GroupMark {
    pub name: String,
    /// The group is worth this much, whether or not it passed.
    pub points: Points,
    pub passed: bool,
    pub failure: Option<Record>,
    /// This says why the group could not be run.
    #[serde(serialize_with = "text_of")]
    pub problem: Option<Problem>,
    #[serde(skip)]
    pub worth: Worth,
    #[serde(skip)]
    pub earned: Points,
    /// This says what the code uses that the assignment forbids.
    #[serde(skip)]
    pub forbidden: Option<String>,
    /// This explains to the student why the group did not pass.
    #[serde(skip)]
    pub report: String,
}

fn text_of<S: serde::Serializer>(problem: &Option<Problem>, to: S) -> Result<S::Ok, S::Error> {
    problem.as_ref().map(|problem| &problem.text).serialize(to)
}

impl Mark {
    pub fn score(&self) -> Points {
        self.groups.iter().map(|group| group.earned).sum::<Points>().max(Points::ZERO)
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.groups.iter().filter_map(|group| group.problem.as_ref())
    }

    /// Says why nothing could be run, with the messages of the compiler or the program.
    pub fn problem(&self) -> Option<String> {
        let mut texts = self.problems().map(|problem| &problem.text).unique();
        (self.problems().count() == self.groups.len()).then(|| texts.join("\n\n"))
    }

    /// Says in one line why groups could not be run.
    pub fn causes(&self) -> String {
        self.problems().map(Problem::cause).unique().join("; ")
    }

    /// Works like [`Self::causes`] for the problems of one `kind`, if there are any.
    pub fn causes_of(&self, kind: ProblemKind) -> Option<String> {
        let problems = self.problems().filter(|problem| problem.kind == kind);
        Some(problems.map(Problem::cause).unique().join("; ")).filter(|text| !text.is_empty())
    }
}
