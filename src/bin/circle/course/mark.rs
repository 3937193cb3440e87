//! Holds what grading found in one student's work.

use itertools::Itertools;
use serde::Serialize;

use super::points::{Points, Worth};
use crate::exercises::game::Game;
use crate::io::json::Record;
use crate::process::runner::{Problem, ProblemKind};

#[derive(Default)]
pub struct Mark {
    pub groups: Vec<GroupMark>,
    /// Tells whether the work got as far as its cases.
    pub is_built: bool,
    /// If this is set, `--limit` ended the grading early.
    pub is_cut_short: bool,
    /// Each says how the work breaks a rule of the assignment.
    pub breaches: Vec<String>,
    /// These source files are in an earlier attempt, and not in the last.
    pub lost_files: Vec<String>,
    /// These have code that could have been meant for a game that did not pass.
    pub unused_files: Vec<String>,
    /// This file has a `main` that reads input, and a function was tested in its place.
    pub untested_main: Option<String>,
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
    pub game: Game,
    #[serde(skip)]
    pub worth: Worth,
    #[serde(skip)]
    pub earned: Points,
    /// This says in a few words why the group did not pass.
    #[serde(skip)]
    pub cause: Option<String>,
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

    /// Gives the groups of each game that could have earned points, and has earned none.
    pub fn games_with_nothing(&self) -> impl Iterator<Item = &[GroupMark]> {
        self.groups.chunk_by(|a, b| a.game == b.game).filter(|groups| {
            groups.iter().any(|group| group.points > Points::ZERO)
                && groups.iter().all(|group| group.earned <= Points::ZERO)
        })
    }

    /// Unused code matters only where points were lost. A group that could not be tested has lost none.
    pub fn doubted_files(&self) -> &[String] {
        let is_lost = |group: &GroupMark| {
            group.earned < group.points.max(Points::ZERO)
                && group.problem.as_ref().is_none_or(|it| it.kind != ProblemKind::Doubt)
        };
        if self.groups.iter().any(is_lost) { &self.unused_files } else { &[] }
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

#[cfg(test)]
impl Mark {
    /// Each word is a game, and each sign a group of 1 point: `+` passed, `-` failed, `c` does not compile,
    /// `n` is not written, and `?` could not be tested.
    pub fn made_up(groups: &str) -> Self {
        let group = |game, sign| GroupMark {
            name: String::new(),
            points: Points::of(1.0),
            passed: sign == '+',
            failure: None,
            problem: match sign {
                'c' => Some(Problem::compiler_error("it does not compile")),
                'n' => Some(Problem::new("it is not written").of_kind(ProblemKind::NotWritten)),
                '?' => Some(Problem::new("nobody knows")),
                _ => None,
            },
            game,
            worth: Worth::Usual,
            earned: Points::of(f64::from(sign == '+')),
            cause: None,
            report: String::new(),
        };
        let games = Game::ALL.into_iter().zip(groups.split(' '));
        let groups =
            games.flat_map(|(game, signs)| signs.chars().map(move |sign| group(game, sign)));
        Self { groups: groups.collect(), is_built: true, ..Self::default() }
    }
}
