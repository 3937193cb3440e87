//! Tests a program on a game's cases. It holds no rule of any game, and knows no language.
//!
//! 1. `suite` chooses the groups and their cases.
//! 2. `session` runs them, and repeats a case that fails.
//! 3. `trial` and `compare` judge one run.
//! 4. `shrink` makes a failing case smaller, and `hint` looks for a known mistake behind it.
//! 5. `inspector` looks for what no case shows, such as a broken rule of the assignment.
//! 6. `replay` runs a class's case once more, to see its nodes.
//! 7. `verdict` holds what was found.

mod compare;
mod hint;
mod inspector;
pub mod replay;
mod session;
mod shrink;
pub mod suite;
#[cfg(test)]
mod tests;
pub mod trial;
pub mod verdict;

use anyhow::Result;
use itertools::Itertools;

use self::suite::{Groups, Suite};
use self::trial::{Judge, Settings};
use self::verdict::Verdict;
use crate::exercises::exercise::Exercise;
use crate::exercises::game::Game;
use crate::process::call::Class;
use crate::process::runner::Runner;

/// Judges the code of one game. This hides the game's types, so that commands can treat all games alike.
pub trait AnySuite: Send + Sync {
    fn game(&self) -> Game;

    fn groups(&self) -> &Groups;

    /// Fails if a case is past a limit, so that this is known before any program runs.
    fn check_limits(&self) -> Result<()> {
        Ok(())
    }

    fn classes(&self) -> Vec<&'static Class> {
        Vec::new()
    }

    /// Tells whether a few runs show how the code's answers are to be read.
    fn can_read(&self, _: &dyn Runner, _: Settings<'_>) -> Result<bool> {
        Ok(true)
    }

    fn check(&self, runner: &dyn Runner, settings: Settings<'_>) -> Result<Verdict>;

    fn case_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Returns each case's input and expected output.
    fn texts(&self) -> Box<dyn Iterator<Item = Result<[String; 2]>> + '_> {
        Box::new(std::iter::empty())
    }
}

impl<E: Exercise> AnySuite for Suite<E> {
    fn game(&self) -> Game {
        E::GAME
    }

    fn groups(&self) -> &Groups {
        &self.groups
    }

    fn check_limits(&self) -> Result<()> {
        self.check_limits_of(&self.exercise)
    }

    fn classes(&self) -> Vec<&'static Class> {
        self.exercise.classes()
    }

    fn can_read(&self, runner: &dyn Runner, settings: Settings<'_>) -> Result<bool> {
        let judge = Judge::new(self.exercise.clone(), runner, settings)?;
        Ok(judge.io_format().is_none_or(|format| !format.is_guess))
    }

    fn check(&self, runner: &dyn Runner, settings: Settings<'_>) -> Result<Verdict> {
        session::check(self, runner, settings)
    }

    fn case_names(&self) -> Vec<String> {
        self.cases(&self.exercise, &self.groups.with_cases, 0).map(|case| case.name).collect()
    }

    fn texts(&self) -> Box<dyn Iterator<Item = Result<[String; 2]>> + '_> {
        Box::new(self.cases(&self.exercise, &self.groups.with_cases, 0).map(|named| {
            let mut output = named.expected(&self.exercise)?.printed().join(E::SEPARATOR);
            output.extend((!output.is_empty()).then_some('\n'));
            Ok([self.exercise.program_input(&named.case).stdin, output])
        }))
    }
}
