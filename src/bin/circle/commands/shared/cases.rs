//! These are the flags that choose cases and say how they are judged, for `check` and `grade`.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use circle::nochoice::Ace;
use clap::ValueHint;
use itertools::Itertools;

use super::flags::{UsageError, ace, bad_usage, one_of};
use super::terminal;
use crate::checker::suite::{Options, Suite, is_right_output};
use crate::checker::trial::Settings;
use crate::checker::{AnySuite, OwnTask};
use crate::exercises::exercise::Exercise;
use crate::exercises::game::Game;
use crate::exercises::josephus::Josephus;
use crate::exercises::josephus::format::{Expect, Given};
use crate::exercises::josephus::range::{Range, USUAL_K, USUAL_N};
use crate::exercises::list::List;
use crate::exercises::nochoice::NoChoice;
use crate::exercises::survivor::Survivor;
use crate::formats::deal::{PLAYERS, ace_name};
use crate::formats::menu::Structure;
use crate::io::count::{self, FROM_0, FROM_1};
use crate::io::file::{extension, file_name, paths_in};
use crate::io::{duration, text};

/// A right output is at most half as long.
const MAX_OUTPUT_BYTES: u64 = 32 << 20;
const USUAL_CASES: u64 = 100;
const USUAL_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, clap::Args)]
pub struct CaseFlags {
    /// Number of cases, shared among the groups [default: 100]
    #[arg(long, value_name = "C", value_parser = count::within(1..=1_000_000))]
    cases: Option<u64>,

    /// The same seed gives the same random cases [default: 0]
    #[arg(long, value_name = "S", value_parser = count::within(FROM_0))]
    seed: Option<u64>,

    /// The groups of cases to run, or all [default: all but extra credit]
    #[arg(long, value_name = "G,...", value_delimiter = ',', conflicts_with = "input")]
    pub groups: Vec<String>,

    /// Use the case in FILE instead, or each .in file in a folder; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub input: Vec<PathBuf>,

    /// Judge the answers, and not their words or spaces
    #[arg(long)]
    pub loose: bool,

    /// Fail a program that answers and then exits with a status other than 0
    #[arg(long)]
    strict_exit: bool,

    /// Stop the program if one case takes longer [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = duration::parse_limit)]
    timeout: Option<Duration>,

    /// Deal only to P players [default: 2 to 6]
    #[arg(long, value_name = "P", value_parser = count::within(PLAYERS), help_heading = "For nochoice")]
    players: Option<u64>,

    /// Where the ace ranks [default: low]
    #[arg(long, value_parser = ace(), help_heading = "For nochoice")]
    ace: Option<Ace>,

    /// Start only this kind of game [default: both]
    #[arg(long = "impl", value_name = "IMPL", help_heading = "For survivor")]
    #[arg(value_parser = one_of(Structure::ALL, Structure::name))]
    pub structure: Option<Structure>,

    #[command(flatten)]
    pub josephus: JosephusFlags,

    /// With this, the code may set a part of its own task. A class of students must all have the same.
    #[arg(skip)]
    pub is_for_one_check: bool,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "For josephus")]
pub struct JosephusFlags {
    // The empty style keeps clap from printing `{n}` as a line end.
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(
        help = "The input, with {\x1b[0mn}, {k}, {players}, and \\n for a line end [default: inferred]"
    )]
    send: Option<String>,

    /// The numbers that its output ends with [default: inferred]
    #[arg(long, value_parser = one_of(Expect::ALL, Expect::name))]
    pub expect: Option<Expect>,

    /// The first player's number [default: inferred]
    #[arg(long, value_name = "NUMBER", value_parser = one_of([0, 1], |number: u64| ["0", "1"][number as usize]))]
    pub first_number: Option<u64>,

    /// The K that is sent is the number of players passed over: the count less one
    #[arg(long)]
    skip: bool,

    /// The program always counts K [default: check infers it if the program takes no K]
    #[arg(short, value_parser = count::within(FROM_1), conflicts_with = "max_k")]
    pub k: Option<u64>,

    /// The most players in a case [default: 50]
    #[arg(long, value_name = "N", value_parser = count::within(FROM_1))]
    max_n: Option<u64>,

    /// The largest count [default: the larger of 60 and --max-n]
    #[arg(long, value_name = "K", value_parser = count::within(FROM_1))]
    max_k: Option<u64>,
}

/// This says what the cases are for.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Source,
    Command(&'a [OsString]),
    /// The cases are only written to files.
    Files,
}

impl CaseFlags {
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(USUAL_TIMEOUT)
    }

    pub fn settings(&self) -> Settings<'static> {
        Settings { strict_exit: self.strict_exit, ..Settings::USUAL }
    }

    /// Makes a suite for each of `games` that has one of `groups`. Every file is read now, so that a
    /// bad one is reported before anything runs.
    pub fn suites(
        &self,
        games: &[Game],
        groups: &[String],
        subject: Subject<'_>,
    ) -> Result<Vec<Box<dyn AnySuite>>> {
        if let Some((game, words)) = self.of_one_game().find(|(game, _)| !games.contains(game)) {
            bad_usage!("{} applies only to the game {}", words[0], game.name());
        } else if games.len() > 1 && !self.input.is_empty() {
            bad_usage!("--input has the cases of one game; name that game");
        } else if games.len() == 1 || groups.is_empty() {
            let suite = |&game| self.suite(game, &in_game(game, groups), subject);
            return games.iter().map(suite).collect();
        }
        let (mut suites, mut unknown, mut known) = (Vec::new(), groups.to_vec(), Vec::new());
        for &game in games {
            let names = self.suite(game, &["all"], subject)?.groups().names().collect_vec();
            let is_own = |name: &&str| *name == "all" || names.contains(name);
            let own = in_game(game, groups).into_iter().filter(is_own).collect_vec();
            unknown.retain(|group| !is_own(&game.group_in(group)));
            known.extend(names.iter().map(|name| format!("{}.{name}", game.name())));
            if !own.is_empty() {
                suites.push(self.suite(game, &own, subject)?);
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
        subject: Subject<'_>,
    ) -> Result<Box<dyn AnySuite>> {
        let options = Options {
            is_for_files: matches!(subject, Subject::Files),
            has_source: matches!(subject, Subject::Source),
            is_loose: self.loose,
            cases: self.cases.unwrap_or(USUAL_CASES),
            seed: self.seed.unwrap_or(0),
        };
        let choice = (groups, options);
        match game {
            Game::List => self.suite_of(List::default(), choice),
            Game::NoChoice => {
                let players = self.players.map(|players| players as usize);
                self.suite_of(NoChoice { ace: self.ace.unwrap_or_default(), players }, choice)
            }
            Game::Survivor => self.suite_of(Survivor::new(self.structure), choice),
            Game::Josephus => self.suite_of(
                self.josephus.exercise(subject, self.is_for_one_check && self.input.is_empty()),
                choice,
            ),
            Game::Ring
                if !options.has_source
                    || !self.is_for_one_check
                    || !self.input.is_empty()
                    || groups.iter().any(|&it| it != "all") =>
            {
                bad_usage!(
                    "each ring sets its own task, so it has no cases or groups to name; type: circle check ring FILE"
                )
            }
            Game::Ring => Ok(Box::new(OwnTask::default())),
        }
    }

    /// Returns every flag that is given, with its value, so that it means the same in any folder.
    pub fn all_flags(&self) -> impl Iterator<Item = Vec<String>> {
        let groups = Some(self.groups.join(",")).filter(|groups| !groups.is_empty());
        let choice =
            [flag("--cases", self.cases), flag("--seed", self.seed), flag("--groups", groups)];
        let input = self.input.iter().map(|file| {
            let whole = path::absolute(file).ok().filter(|_| file.as_os_str() != "-");
            flag("--input", Some(whole.as_ref().unwrap_or(file).display()))
        });
        let of_games = self.of_one_game().map(|(_, flag)| flag);
        choice.into_iter().chain(input).flatten().chain(self.of_every_game()).chain(of_games)
    }

    /// Returns the flags that say how a case of `game` is judged, each with its value.
    pub fn rule_flags(&self, game: Game) -> Vec<Vec<String>> {
        let own = self.of_one_game().filter(|&(other, _)| other == game).map(|(_, flag)| flag);
        self.of_every_game().chain(own).collect()
    }

    fn of_every_game(&self) -> impl Iterator<Item = Vec<String>> {
        let timeout = flag("--timeout", self.timeout.map(humantime::format_duration));
        [switch("--loose", self.loose), switch("--strict-exit", self.strict_exit), timeout]
            .into_iter()
            .flatten()
    }

    /// Returns the words of each flag that is given and belongs to one game.
    fn of_one_game(&self) -> impl Iterator<Item = (Game, Vec<String>)> {
        let JosephusFlags { send, expect, first_number, skip, k, max_n, max_k } = &self.josephus;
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

    fn suite_of<E: Exercise + 'static>(
        &self,
        exercise: E,
        (groups, options): (&[&str], Options),
    ) -> Result<Box<dyn AnySuite>> {
        if self.input.is_empty() {
            let suite = Suite::generated(exercise, groups, options)
                .map_err(|error| UsageError(error.to_string()))?;
            return Ok(Box::new(suite));
        }
        let read = |path: Result<PathBuf>| -> Result<_> {
            let path = path?;
            let case = exercise.read_case(&mut terminal::open(Some(&path))?)?;
            let saved = path.with_extension("out");
            if extension(&path) == "in" && saved.is_file() {
                let shown = saved.display();
                let is_small = saved.metadata()?.len() <= MAX_OUTPUT_BYTES;
                let output = || fs::read(&saved).with_context(|| format!("cannot read {shown}"));
                ensure!(
                    is_small && is_right_output(&exercise, &case, text::decode(&output()?).text)?,
                    "{shown} is not the right output for {}. If it is for other rules, give their flags; or else correct it or remove it",
                    file_name(&path)
                );
            }
            let stem = path.file_stem().filter(|&stem| stem != "-");
            Ok((stem.map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned()), case))
        };
        let given =
            self.input.iter().map(|path| case_files(path)).flatten_ok().map(read).try_collect()?;
        Ok(Box::new(Suite::given(exercise, given, self.loose)))
    }
}

impl JosephusFlags {
    fn exercise(&self, subject: Subject<'_>, may_find_k: bool) -> Josephus {
        let max_n = self.max_n.unwrap_or(USUAL_N);
        let range = Range { max_n, max_k: self.max_k.unwrap_or(max_n.max(USUAL_K)), k: self.k };
        let has_word = |name| match subject {
            Subject::Command([_, words @ ..]) => {
                words.iter().any(|word| word.to_string_lossy().contains(name))
            }
            _ => false,
        };
        let given = Given {
            send: self.send.clone(),
            has_arguments: has_word("{n}"),
            may_find_k: may_find_k && self.k.is_none() && !self.skip && !has_word("{k}"),
            expect: self.expect,
            first_number: self.first_number,
        };
        Josephus::new(range, self.skip, given)
    }
}

fn in_game(game: Game, groups: &[String]) -> Vec<&str> {
    groups.iter().map(|group| game.group_in(group)).collect()
}

pub fn flag(flag: &str, value: Option<impl ToString>) -> Option<Vec<String>> {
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
