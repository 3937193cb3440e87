//! Holds the flags that choose cases and judge them, and makes each game's suite. A flag that was not given
//! is `None`, so that a report can repeat just the others.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use circle::nochoice::Ace;
use itertools::Itertools;

use super::functions::Wanted;
use crate::checker::AnySuite;
use crate::checker::suite::{CaseOptions, Suite, is_right_output};
use crate::checker::trial::Settings;
use crate::exercises::exercise::Exercise;
use crate::exercises::game::Game;
use crate::exercises::josephus::Josephus;
use crate::exercises::josephus::format::{Expect, Given};
use crate::exercises::josephus::range::{Range, USUAL_K, USUAL_N};
use crate::exercises::list::List;
use crate::exercises::nochoice::NoChoice;
use crate::exercises::survivor::Survivor;
use crate::formats::deal::ace_name;
use crate::formats::menu::Structure;
use crate::io::file::{extension, file_name, paths_in};
use crate::io::input::Input;
use crate::io::text;
use crate::io::usage::{UsageError, bad_usage};

const USUAL_CASES: u64 = 100;
const USUAL_TIMEOUT: Duration = Duration::from_secs(5);
/// A right output is at most half as long.
const MAX_OUTPUT_BYTES: u64 = 32 << 20;

pub type Suites = Vec<Arc<dyn AnySuite>>;

pub struct Options {
    pub subject: Subject,
    /// A class of students must all have the same task. In one check, the code may set a part of its own.
    pub is_for_a_class: bool,
    pub groups: Vec<String>,
    pub inputs: Vec<PathBuf>,
    /// Only the commands may touch standard input.
    pub open_input: fn(&Path) -> Result<Input>,
    pub cases: Option<u64>,
    pub seed: Option<u64>,
    pub is_loose: bool,
    pub strict_exit: bool,
    pub timeout: Option<Duration>,
    pub players: Option<u64>,
    pub ace: Option<Ace>,
    pub structure: Option<Structure>,
    pub call: Option<String>,
    pub josephus: JosephusOptions,
}

#[derive(Default)]
pub struct JosephusOptions {
    pub send: Option<String>,
    pub expect: Option<Expect>,
    pub first_number: Option<u64>,
    pub skip: bool,
    pub k: Option<u64>,
    pub max_n: Option<u64>,
    pub max_k: Option<u64>,
}

/// What the cases are for.
#[derive(PartialEq, Eq)]
pub enum Subject {
    Source,
    Command(Vec<OsString>),
    /// The cases are only written to files.
    Files,
}

impl Subject {
    pub fn of(command: &[OsString]) -> Self {
        if command.is_empty() { Self::Source } else { Self::Command(command.to_vec()) }
    }
}

impl Options {
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(USUAL_TIMEOUT)
    }

    pub fn settings(&self) -> Settings<'static> {
        Settings {
            strict_exit: self.strict_exit,
            is_grading: self.is_for_a_class,
            ..Settings::USUAL
        }
    }

    pub fn wanted(&self) -> Wanted<'_> {
        Wanted { name: self.call.as_deref(), knows_k: self.josephus.k.is_some() }
    }

    /// A ring sets its own task, so it takes no cases and no groups.
    pub fn suits_a_ring(&self) -> bool {
        self.inputs.is_empty() && self.groups.iter().all(|group| group == "all")
    }

    /// Makes a suite for each of `games` that has one of `groups`. Survivor has only one `structure`, if
    /// that is given. Every file is read now, so that a bad one is reported before anything runs.
    pub fn suites(
        &self,
        games: &[Game],
        groups: &[String],
        structure: Option<Structure>,
    ) -> Result<Suites> {
        let suite = |game, groups: &[&str]| self.suite(game, groups, structure);
        if let Some((game, words)) = self.of_one_game().find(|(game, _)| !games.contains(game)) {
            bad_usage!("{} applies only to the game {}", words[0], game.name());
        } else if self.call.is_some() && !games.contains(&Game::Josephus) {
            bad_usage!("--call applies only to the game josephus");
        } else if games.len() > 1 && !self.inputs.is_empty() {
            bad_usage!("--input has the cases of one game; name that game");
        } else if games.len() == 1 || groups.is_empty() {
            return games.iter().map(|&game| suite(game, &in_game(game, groups))).collect();
        }
        let (mut suites, mut unknown, mut known) = (Vec::new(), groups.to_vec(), Vec::new());
        for &game in games {
            let names = suite(game, &["all"])?.groups().names().collect_vec();
            let is_own = |name: &&str| *name == "all" || names.contains(name);
            let own = in_game(game, groups).into_iter().filter(is_own).collect_vec();
            unknown.retain(|group| !is_own(&game.group_in(group)));
            known.extend(names.iter().map(|name| format!("{}.{name}", game.name())));
            if !own.is_empty() {
                suites.push(suite(game, &own)?);
            }
        }
        if let Some(group) = unknown.first() {
            bad_usage!("there is no group \"{group}\"; expected {} or all", known.join(", "));
        }
        Ok(suites)
    }

    fn suite(
        &self,
        game: Game,
        groups: &[&str],
        structure: Option<Structure>,
    ) -> Result<Arc<dyn AnySuite>> {
        match game {
            Game::List => self.suite_of(List::default(), groups),
            Game::NoChoice => {
                let players = self.players.map(|players| players as usize);
                self.suite_of(NoChoice { ace: self.ace.unwrap_or_default(), players }, groups)
            }
            Game::Survivor => self.suite_of(Survivor::new(structure), groups),
            Game::Josephus => self.suite_of(self.josephus(), groups),
            Game::Ring => bad_usage!(
                "each ring sets its own task, so it has no cases or groups to name; type: circle check ring FILE"
            ),
        }
    }

    fn suite_of<E: Exercise + 'static>(
        &self,
        exercise: E,
        groups: &[&str],
    ) -> Result<Arc<dyn AnySuite>> {
        if !self.inputs.is_empty() {
            let paths = self.inputs.iter().map(|path| case_files(path)).flatten_ok();
            let given = paths.map(|path| self.read_case(&exercise, &path?)).try_collect()?;
            return Ok(Arc::new(Suite::given(exercise, given, self.is_loose)));
        }
        let options = CaseOptions {
            is_for_files: self.subject == Subject::Files,
            has_source: self.subject == Subject::Source,
            is_loose: self.is_loose,
            cases: self.cases.unwrap_or(USUAL_CASES),
            seed: self.seed.unwrap_or(0),
        };
        Ok(Arc::new(
            Suite::generated(exercise, groups, options)
                .map_err(|error| UsageError(error.to_string()))?,
        ))
    }

    /// Also returns the case's name.
    fn read_case<E: Exercise>(&self, exercise: &E, path: &Path) -> Result<(String, E::Case)> {
        let case = exercise.read_case(&mut (self.open_input)(path)?)?;
        let saved = path.with_extension("out");
        if extension(path) == "in" && saved.is_file() {
            let shown = saved.display();
            let is_small = saved.metadata()?.len() <= MAX_OUTPUT_BYTES;
            let output = || fs::read(&saved).with_context(|| format!("cannot read {shown}"));
            ensure!(
                is_small && is_right_output(exercise, &case, text::decode(&output()?).text)?,
                "{shown} is not the right output for {}. If it is for other rules, give their flags; or else correct it or remove it",
                file_name(path)
            );
        }
        let stem = path.file_stem().filter(|&stem| stem != "-");
        Ok((stem.map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned()), case))
    }

    fn josephus(&self) -> Josephus {
        let JosephusOptions { ref send, expect, first_number, skip, k, max_n, max_k } =
            self.josephus;
        let max_n = max_n.unwrap_or(USUAL_N);
        let has_word = |name| match &self.subject {
            Subject::Command(words) => {
                words.iter().skip(1).any(|word| word.to_string_lossy().contains(name))
            }
            Subject::Source | Subject::Files => false,
        };
        let is_free = !self.is_for_a_class && self.inputs.is_empty();
        let may_find_k = is_free && k.is_none() && !skip && !has_word("{k}");
        let given = Given {
            send: send.clone(),
            has_arguments: has_word("{n}"),
            may_find_k,
            expect,
            first_number,
        };
        Josephus::new(Range { max_n, max_k: max_k.unwrap_or(max_n.max(USUAL_K)), k }, skip, given)
    }

    /// Returns every flag that is given, with its value, so that it means the same in any folder.
    pub fn all_flags(&self) -> impl Iterator<Item = Vec<String>> {
        let groups = Some(self.groups.join(",")).filter(|groups| !groups.is_empty());
        let choice = [
            flag("--call", self.call.as_ref()),
            flag("--cases", self.cases),
            flag("--seed", self.seed),
            flag("--groups", groups),
        ];
        let inputs = self.inputs.iter().map(|file| {
            let whole = path::absolute(file).ok().filter(|_| file.as_os_str() != "-");
            flag("--input", Some(whole.as_ref().unwrap_or(file).display()))
        });
        let of_games = self.of_one_game().map(|(_, flag)| flag);
        choice.into_iter().chain(inputs).flatten().chain(self.of_every_game()).chain(of_games)
    }

    /// Returns the flags that say how a case of `game` is judged, each with its value.
    pub fn rule_flags(&self, game: Game) -> Vec<Vec<String>> {
        let own = self.of_one_game().filter(|&(other, _)| other == game).map(|(_, flag)| flag);
        self.of_every_game().chain(own).collect()
    }

    fn of_every_game(&self) -> impl Iterator<Item = Vec<String>> {
        let timeout = flag("--timeout", self.timeout.map(humantime::format_duration));
        [switch("--loose", self.is_loose), switch("--strict-exit", self.strict_exit), timeout]
            .into_iter()
            .flatten()
    }

    /// Returns the words of each flag that is given and belongs to one game.
    fn of_one_game(&self) -> impl Iterator<Item = (Game, Vec<String>)> {
        let JosephusOptions { send, expect, first_number, skip, k, max_n, max_k } = &self.josephus;
        let flags = [
            (Game::NoChoice, flag("--players", self.players)),
            (Game::NoChoice, flag("--ace", self.ace.map(ace_name))),
            (Game::Survivor, flag("--impl", self.structure.map(Structure::name))),
            (Game::Josephus, flag("--send", send.as_ref())),
            (Game::Josephus, flag("--expect", expect.map(Expect::name))),
            (Game::Josephus, flag("--first-number", *first_number)),
            (Game::Josephus, switch("--skip", *skip)),
            (Game::Josephus, flag("-k", *k)),
            (Game::Josephus, flag("--max-n", *max_n)),
            (Game::Josephus, flag("--max-k", *max_k)),
        ];
        flags.into_iter().filter_map(|(game, words)| Some((game, words?)))
    }
}

fn in_game(game: Game, groups: &[String]) -> Vec<&str> {
    groups.iter().map(|group| game.group_in(group)).collect()
}

fn flag(flag: &str, value: Option<impl ToString>) -> Option<Vec<String>> {
    value.map(|value| vec![flag.to_owned(), value.to_string()])
}

fn switch(flag: &str, is_set: bool) -> Option<Vec<String>> {
    is_set.then(|| vec![flag.to_owned()])
}

/// Returns `path`, or the `.in` files in it.
fn case_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = paths_in(path).with_context(|| format!("cannot read {}", path.display()))?;
    // macOS puts a hidden `._NAME.in` beside each file that it copies.
    files.retain(|file| extension(file) == "in" && !file_name(file).starts_with('.'));
    ensure!(!files.is_empty(), "the folder {} has no .in files", path.display());
    Ok(files)
}
