//! Decides what is tested in a piece of work. It reads only outlines and flags, and runs nothing.
//!
//! 1. `options` holds the flags, and makes each game's suite of cases.
//! 2. `search` finds each game's code: the classes of an `assignment`, whole `programs`, Josephus `functions`
//!    or other `lists`. If no game is named, it says which ones the work holds.
//! 3. `unused` lists the files that this leaves out.

mod assignment;
pub mod functions;
mod josephus;
mod lists;
pub mod options;
mod pick;
mod programs;
pub mod search;
#[cfg(test)]
mod tests;
mod unused;

use std::sync::Arc;

use anyhow::{Result, ensure};
use itertools::Itertools;

use self::assignment::Part;
use self::functions::{Candidate, Wanted};
use self::options::{Options, Suites};
use self::search::{Found, Guess, Search};
use crate::checker::AnySuite;
use crate::checker::verdict::Outcome;
use crate::exercises::game::Game;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::formats::menu::Structure;
use crate::languages::language::{Entry, SourceFile};
use crate::process::call::Ability;
use crate::process::runner::Problem;
use crate::ring::Ring;
use crate::work::sources::Sources;

/// How one game is tested.
pub struct Plan<'a> {
    pub suite: Arc<dyn AnySuite>,
    /// If there is no code to test, every group has this outcome.
    pub code: Result<Code<'a>, Outcome>,
    /// Sentences for the report, about what the plan leaves out.
    pub notes: Vec<String>,
    /// Sentences that say why this game was chosen. They matter only if the code cannot be tested.
    pub reasons: Vec<String>,
    /// The source files that could have been meant in place of the code.
    pub unused: Vec<&'a SourceFile>,
}

pub struct Code<'a> {
    /// The entries of a game's classes, or of one whole program.
    pub entries: Vec<Entry<'a>>,
    /// A few runs choose one of these, if there is no entry or its answers cannot be read.
    pub functions: Vec<Candidate<'a>>,
}

/// Plans a check of `games`, or of those that the work holds. The flags are fitted to the work.
pub fn for_check<'a>(
    search: &Search<'a, '_>,
    games: &[Game],
    options: &Options,
) -> Result<Vec<Plan<'a>>> {
    let Guess { games, reason } = match (games, &options.call) {
        ([], None) => search.guess(),
        ([], Some(_)) => Guess { games: vec![Game::Josephus], reason: None },
        _ => Guess { games: games.to_vec(), reason: None },
    };
    let found = games.iter().map(|&game| (game, search.find(game, options.wanted()))).collect_vec();
    let classes = found.iter().find_map(|it| match it {
        (Game::Survivor, Ok(Found::Classes(classes))) => Some(&classes[..]),
        _ => None,
    });
    let (suites, missing) = fitted_suites(&games, options, classes.unwrap_or_default())?;
    let mut plans = Vec::new();
    for (game, found) in found {
        let mut plan = match suites.iter().find(|suite| suite.game() == game) {
            Some(suite) => Plan::new(search.sources, suite.clone(), found)?,
            None if game == Game::Ring => Plan::for_ring(search.sources, found)?,
            // `--groups` names none of this game's.
            None => continue,
        };
        plan.notes.extend(missing.clone().filter(|_| game == Game::Survivor));
        plan.reasons.extend(reason.map(|reason| {
            format!("circle took the code for the game {}, because {reason}.", game.name())
        }));
        if game == Game::Josephus
            && Plan::for_ring(search.sources, search.find(Game::Ring, Wanted::default()))?
                .code
                .is_ok()
        {
            plan.reasons
                .push("To test its list class instead, type: circle check ring FILE".to_owned());
        }
        plans.push(plan);
    }
    Ok(plans)
}

/// Plans the `suites` that every student of a class gets.
pub fn for_suites<'a>(
    search: &Search<'a, '_>,
    suites: &[Arc<dyn AnySuite>],
    wanted: Wanted<'_>,
) -> Result<Vec<Plan<'a>>> {
    let plan = |suite: &Arc<dyn AnySuite>| {
        Plan::new(search.sources, suite.clone(), search.find(suite.game(), wanted))
    };
    let mut plans: Vec<_> = suites.iter().map(plan).try_collect()?;
    let test = |plan: &Plan<'a>| unused::Test {
        game: plan.suite.game(),
        classes: plan.suite.classes(),
        used: plan.entries().flat_map(|entry| entry.files.clone()).collect(),
    };
    let unused = unused::files(search.sources, &plans.iter().map(test).collect_vec());
    plans.iter_mut().zip(unused).for_each(|(plan, unused)| plan.unused = unused);
    Ok(plans)
}

/// Makes the suites for a work that has these Survivor `classes`. A class that is missing is left out, with
/// a sentence that says so.
fn fitted_suites(
    games: &[Game],
    options: &Options,
    classes: &[Part<'_>],
) -> Result<(Suites, Option<String>)> {
    let games = games
        .iter()
        .copied()
        .filter(|&game| game != Game::Ring || !options.suits_a_ring())
        .collect_vec();
    // `all` means the groups that the language has.
    let lacks_extra_credit =
        classes.iter().any(|it| it.file.language.traits.ability == Ability::Methods);
    let groups = options
        .groups
        .iter()
        .filter(|&group| !(group == "all" && (lacks_extra_credit || games.is_empty())));
    let groups = groups.cloned().collect_vec();
    let suites = options.suites(&games, &groups, options.structure)?;
    let ([only], None) = (classes, options.structure) else { return Ok((suites, None)) };
    let place = usize::from(only.class.name != SURVIVOR_CLASSES[0].name);
    let note =
        format!("The class {} is missing, so it was not tested.", SURVIVOR_CLASSES[1 - place].name);
    // That fails if `--groups` names the missing class, whose group then fails.
    Ok((options.suites(&games, &groups, Some(Structure::ALL[place])).unwrap_or(suites), Some(note)))
}

impl<'a> Plan<'a> {
    /// An error in `found` that the work has caused becomes the plan's outcome.
    fn new(
        sources: &'a Sources,
        suite: Arc<dyn AnySuite>,
        found: Result<Found<'a>>,
    ) -> Result<Self> {
        let code = match found.and_then(|found| Code::new(sources, &*suite, found)) {
            Ok(code) => Ok(code),
            Err(error) => Err(Outcome::of_error(error)?),
        };
        Ok(Self { suite, code, notes: Vec::new(), reasons: Vec::new(), unused: Vec::new() })
    }

    /// A list is its own suite.
    fn for_ring(sources: &'a Sources, found: Result<Found<'a>>) -> Result<Self> {
        let ring =
            if let Ok(Found::Entry(list, _)) = &found { Ring::of(list) } else { Ring::default() };
        Self::new(sources, Arc::new(ring), found)
    }

    /// Gives the entries that are built first.
    pub fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.code.iter().flat_map(|Code { entries, functions }| {
            let functions = functions.iter().filter(|it| entries.is_empty() && !it.is_helper);
            entries.iter().chain(functions.flat_map(|it| &it.entries))
        })
    }
}

impl<'a> Code<'a> {
    fn new(sources: &'a Sources, suite: &dyn AnySuite, found: Found<'a>) -> Result<Self> {
        let mut classes = match found {
            Found::Classes(classes) => classes,
            Found::Entry(entry, functions) => return Ok(Self { entries: vec![entry], functions }),
            Found::Functions(functions) => return Ok(Self { entries: Vec::new(), functions }),
        };
        let called = suite.classes();
        classes.retain(|part| called.iter().any(|class| class.name == part.class.name));
        ensure!(
            !classes.is_empty(),
            Problem::compiler_error(format!("the class {} is missing", called[0].name))
        );
        let most = if suite.groups().may_copy() { Ability::Memory } else { Ability::Methods };
        Ok(Self {
            entries: classes.iter().flat_map(|class| class.entries(sources, most)).collect(),
            functions: Vec::new(),
        })
    }
}
