//! Tests any circular list, whatever its methods are called. There are no fixed cases, because each class
//! sets its own task.
//!
//! 1. `list` says which methods can be called, and with what. A list of functions looks like a class here.
//! 2. `setup` finds out how to fill the list, and where its front is. `lab` then makes the calls.
//! 3. `learn` tries each `guess` at a method's `meaning` in the middle of a healthy list.
//! 4. `judge` holds each meaning at the edges. If a call leaves unusual fields, one more call must show harm.
//! 5. `verdict` makes each method a group.

mod guess;
mod judge;
mod lab;
mod learn;
mod list;
mod meaning;
mod recipe;
mod setup;
mod verdict;
mod want;

use anyhow::Result;

use self::lab::Lab;
use self::learn::Learnt;
use self::list::List;
use crate::checker::AnySuite;
use crate::checker::suite::Groups;
use crate::checker::trial::Settings;
use crate::checker::verdict::Verdict;
use crate::exercises::game::Game;
use crate::languages::build::missing_library;
use crate::languages::language::{Entry, EntryKind};
use crate::process::runner::{Problem, Runner, unless_problem};
use crate::vocabulary::promise::{self, Verb};

#[derive(Default)]
pub struct Ring {
    list: List,
    /// There is none, because only the verdict shows which methods could be tested.
    groups: Groups,
}

impl Ring {
    pub fn of(entry: &Entry<'_>) -> Self {
        let EntryKind::List(holder) = &entry.kind else { return Self::default() };
        Self { list: List::of(holder, &entry.files), groups: Groups::default() }
    }

    /// Learns each method's meaning, with values that are numbers or else text.
    fn learn<'a>(&'a self, runner: &'a dyn Runner) -> Result<(Lab<'a>, Vec<Learnt>)> {
        let methods = &self.list.methods;
        let attempt = |uses_text| {
            let mut lab = Lab::new(&self.list, runner, uses_text);
            let learnt = match setup::fill(&mut lab, methods)? {
                Some(hopeless) => hopeless,
                None => {
                    methods.iter().map(|it| learn::meaning(&mut lab, it)).collect::<Result<_>>()?
                }
            };
            anyhow::Ok((lab, learnt))
        };
        let crashes = |all: &[Learnt]| all.iter().filter(|learnt| learnt.always_crashes()).count();
        let with_numbers = attempt(false)?;
        if self.list.has_no_types
            && crashes(&with_numbers.1) > 0
            && let Some(with_text) = unless_problem(attempt(true))?
            && crashes(&with_text.1) < crashes(&with_numbers.1)
        {
            return Ok(with_text);
        }
        Ok(with_numbers)
    }

    /// What a class of its own kind lacks does not show that it is wrong.
    fn explained(&self, error: anyhow::Error) -> anyhow::Error {
        let Some(problem) = error.downcast_ref::<Problem>() else { return error };
        let mut adders =
            self.list.names.iter().filter(|(name, _)| promise::verb(name) == Some(Verb::Add));
        let details = adders
            .find_map(|(name, why)| Some(format!("\n\nIt has {name}(), but {}.", (*why)?.text())));
        let in_full = Problem::new(problem.text.clone() + &details.unwrap_or_default());
        missing_library(&problem.text).unwrap_or(in_full).into()
    }
}

impl AnySuite for Ring {
    fn game(&self) -> Game {
        Game::Ring
    }

    fn groups(&self) -> &Groups {
        &self.groups
    }

    fn check(&self, runner: &dyn Runner, _: Settings<'_>) -> Result<Verdict> {
        let (mut lab, learnt) = self.learn(runner).map_err(|error| self.explained(error))?;
        let judgements = judge::all(&mut lab, &self.list.methods, learnt)
            .map_err(|error| self.explained(error))?;
        let verdict = verdict::of(&self.list, &judgements, runner)?;
        Ok(Verdict { cases_run: lab.scripts_run(), slowest: lab.slowest(), ..verdict })
    }
}
