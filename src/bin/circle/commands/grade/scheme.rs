//! Reads from the flags which cases run, and what they are worth.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::args::Args;
use crate::checker::AnySuite;
use crate::commands::shared::work;
use crate::course::points::{Points, Scheme, Section};
use crate::exercises::game::Game;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::exercises::survivor::memory_group;
use crate::formats::menu::Structure;
use crate::io::usage::{UsageError, bad_usage};
use crate::plan::options::Options;

type Given = Vec<(String, Points)>;
type Suites = Vec<Arc<dyn AnySuite>>;

struct Reader<'a> {
    games: Vec<Game>,
    options: &'a Options,
}

/// A class that `--points` names gets a suite of its own, so that it is judged alone.
pub fn read(args: &Args, options: &Options) -> Result<(Suites, Scheme)> {
    let reader = Reader { games: work::games(&args.game)?, options };
    let (mut rest, mut parts) = (args.points.clone(), Vec::new());
    for structure in Structure::ALL {
        let class = SURVIVOR_CLASSES[structure as usize].name;
        let given = take_class(&mut rest, class, memory_group(structure));
        if given.is_empty() {
            continue;
        } else if !reader.games.contains(&Game::Survivor)
            || options.structure.is_some_and(|it| it != structure)
        {
            bad_usage!("--points names {class}, which is not a class that is tested");
        }
        parts.push((Some(class), reader.suites(Some(structure), given)?));
    }
    if parts.is_empty() || !rest.is_empty() {
        parts.push((None, reader.suites(options.structure, rest)?));
    }
    let mut all = Vec::new();
    for (class, (suites, given)) in parts {
        let is_known = |word: &str| {
            suites.iter().any(|it| it.groups().names().any(|name| name == it.game().group_in(word)))
        };
        if let Some((word, _)) = given.iter().find(|(word, _)| !is_known(word)) {
            bad_usage!("--points names {word}, which is not a group that runs");
        }
        all.extend(suites.into_iter().map(|suite| (suite, class, given.clone())));
    }
    all.sort_by_key(|(suite, ..)| reader.games.iter().position(|&game| game == suite.game()));
    let sections =
        all.iter().map(|(suite, class, given)| Section { suite: &**suite, class: *class, given });
    let scheme = Scheme::new(sections, reader.games.len() > 1)
        .map_err(|error| UsageError(error.to_string()))?;
    let suites = all.into_iter().map(|(suite, ..)| suite).collect_vec();
    suites.iter().try_for_each(|suite| suite.check_limits())?;
    Ok((suites, scheme))
}

/// Takes the points of `class` out of `given`, and names them as those of the whole game. Its `memory`
/// group goes with it, because that needs the class's own group.
fn take_class(given: &mut Given, class: &str, memory: &str) -> Given {
    let game = Game::Survivor;
    let is_own = |word: &str| game.group_in(word).split('.').next() == Some(class);
    let is_named = given.iter().any(|(word, _)| is_own(word));
    let own = given
        .extract_if(.., |(word, _)| is_own(word) || (is_named && game.group_in(word) == memory));
    let renamed = |(word, points): (String, Points)| match game.group_in(&word).strip_prefix(class)
    {
        Some(group) => (format!("{}{group}", game.name()), points),
        None => (word, points),
    };
    own.map(renamed).collect()
}

impl Reader<'_> {
    /// Also returns `given`, with the worth of each game shared among its usual groups.
    fn suites(&self, structure: Option<Structure>, mut given: Given) -> Result<(Suites, Given)> {
        let wholes = given
            .extract_if(.., |(word, _)| self.games.iter().any(|game| game.name() == word))
            .collect_vec();
        if let Some((word, _)) = wholes.iter().duplicates_by(|(word, _)| word).next() {
            bad_usage!("--points names all the groups of {word} twice");
        } else if !wholes.is_empty() && !self.options.inputs.is_empty() {
            bad_usage!("with --input, --points can name only the groups input and format");
        }
        for (word, points) in wholes {
            let usual = self.options.suites(&self.games, &[], structure)?;
            for suite in usual.iter().filter(|suite| suite.game().name() == word) {
                let has_own_points = |group: &&str| {
                    given.iter().any(|(other, _)| suite.game().group_in(other) == *group)
                };
                let groups =
                    suite.groups().names().filter(|group| !has_own_points(group)).collect_vec();
                if groups.is_empty() {
                    bad_usage!(
                        "every group of {word} has its own points, so none is left for {word}={points}"
                    );
                }
                given.extend(
                    groups
                        .iter()
                        .map(|group| format!("{word}.{group}"))
                        .zip(points.shared(groups.len())),
                );
            }
        }
        let groups =
            given.iter().map(|(group, _)| group).chain(&self.options.groups).cloned().collect_vec();
        Ok((self.options.suites(&self.games, &groups, structure)?, given))
    }
}
