//! These are the flags that choose cases and say how they are judged, for `check` and `grade`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use circle::nochoice::Ace;
use clap::{ValueEnum, ValueHint};
use itertools::Itertools;
use serde::Serialize;

use super::flags::{UsageError, ace, bad_usage, one_of};
use super::terminal;
use crate::checker::AnySuite;
use crate::checker::suite::{Choice, Suite};
use crate::exercises::exercise::Exercise;
use crate::exercises::josephus::Josephus;
use crate::exercises::josephus::format::{Expect, Given};
use crate::exercises::josephus::range::{Range, USUAL_K, USUAL_N};
use crate::exercises::list::List;
use crate::exercises::nochoice::NoChoice;
use crate::exercises::survivor::Survivor;
use crate::formats::deal::{PLAYERS, ace_name};
use crate::formats::menu::Structure;
use crate::io::count::{self, FROM_0, FROM_1};
use crate::io::duration;

const USUAL_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct CaseFlags {
    /// The exercise that is solved
    pub game: GameName,

    /// Number of cases, shared among the groups
    #[arg(long, value_name = "C", default_value_t = 100, value_parser = count::within(1..=1_000_000))]
    cases: u64,

    /// The same seed gives the same random cases
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = count::within(FROM_0))]
    seed: u64,

    /// The groups of cases to run, or all [default: all but clone]
    #[arg(long, value_name = "G,...", value_delimiter = ',', conflicts_with = "input")]
    pub groups: Vec<String>,

    /// Use the case in FILE instead, or each .in file in a folder; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub input: Vec<PathBuf>,

    /// Judge the answers, and not their words or spaces
    #[arg(long)]
    pub loose: bool,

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
    structure: Option<Structure>,

    #[command(flatten)]
    pub josephus: JosephusFlags,
}

#[derive(clap::Args)]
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

    /// The program always counts K
    #[arg(short, value_parser = count::within(FROM_1), conflicts_with = "max_k")]
    k: Option<u64>,

    /// The most players in a case [default: 50]
    #[arg(long, value_name = "N", value_parser = count::within(FROM_1))]
    max_n: Option<u64>,

    /// The largest count [default: the larger of 60 and --max-n]
    #[arg(long, value_name = "K", value_parser = count::within(FROM_1))]
    max_k: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GameName {
    /// The circular list, driven by words
    List,
    /// The card game
    Nochoice,
    /// The Survivor menu
    Survivor,
    /// Any program that takes N and K and prints numbers
    Josephus,
}

impl CaseFlags {
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(USUAL_TIMEOUT)
    }

    /// Every file is read now, so that a bad one is reported before anything runs.
    pub fn suite(&self, groups: &[String], command: &[OsString]) -> Result<Box<dyn AnySuite>> {
        if let Some((game, words)) = self.of_one_game().find(|&(game, _)| game != self.game) {
            bad_usage!("{} applies only to the game {}", words[0], name(game));
        }
        let is_for_files = command.is_empty();
        let choice = &Choice {
            groups,
            is_for_files,
            is_loose: self.loose,
            cases: self.cases,
            seed: self.seed,
        };
        match self.game {
            GameName::List => self.suite_of(List, choice),
            GameName::Nochoice => {
                let players = self.players.map(|players| players as usize);
                self.suite_of(NoChoice { ace: self.ace.unwrap_or_default(), players }, choice)
            }
            GameName::Survivor => self.suite_of(Survivor { structure: self.structure }, choice),
            GameName::Josephus => self.suite_of(self.josephus.exercise(command), choice),
        }
    }

    /// Returns the game, and the flags that say how a case is judged once it is known how the program reads and prints.
    pub fn rule_words(&self) -> Vec<String> {
        let mut words = vec![name(self.game)];
        words.extend(self.loose.then(|| "--loose".to_owned()));
        if let Some(timeout) = self.timeout {
            words.extend(["--timeout".to_owned(), humantime::format_duration(timeout).to_string()]);
        }
        let is_format = |flag: &str| ["--send", "--expect", "--first-number"].contains(&flag);
        words.extend(
            self.of_one_game().filter(|(_, flag)| !is_format(&flag[0])).flat_map(|(_, flag)| flag),
        );
        words
    }

    /// Returns the words of each flag that is given and belongs to one game.
    fn of_one_game(&self) -> impl Iterator<Item = (GameName, Vec<String>)> {
        fn flag(flag: &str, value: Option<impl ToString>) -> Option<Vec<String>> {
            value.map(|value| vec![flag.to_owned(), value.to_string()])
        }
        let JosephusFlags { send, expect, first_number, skip, k, max_n, max_k } = &self.josephus;
        let flags = [
            (GameName::Nochoice, flag("--players", self.players)),
            (GameName::Nochoice, flag("--ace", self.ace.map(ace_name))),
            (GameName::Survivor, flag("--impl", self.structure.map(Structure::name))),
            (GameName::Josephus, flag("--send", send.as_ref())),
            (GameName::Josephus, flag("--expect", expect.map(Expect::name))),
            (GameName::Josephus, flag("--first-number", *first_number)),
            (GameName::Josephus, skip.then(|| vec!["--skip".to_owned()])),
            (GameName::Josephus, flag("-k", *k)),
            (GameName::Josephus, flag("--max-n", *max_n)),
            (GameName::Josephus, flag("--max-k", *max_k)),
        ];
        flags.into_iter().filter_map(|(game, words)| Some((game, words?)))
    }

    fn suite_of<E: Exercise + 'static>(
        &self,
        exercise: E,
        choice: &Choice<'_>,
    ) -> Result<Box<dyn AnySuite>> {
        if self.input.is_empty() {
            let suite = Suite::generated(exercise, choice)
                .map_err(|error| UsageError(error.to_string()))?;
            return Ok(Box::new(suite));
        }
        let read = |path: Result<PathBuf>| -> Result<_> {
            let path = path?;
            let case = exercise.read_case(&mut terminal::open(Some(&path))?)?;
            let stem = path.file_stem().filter(|&stem| stem != "-");
            Ok((stem.map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned()), case))
        };
        let given =
            self.input.iter().map(|path| case_files(path)).flatten_ok().map(read).try_collect()?;
        Ok(Box::new(Suite::given(exercise, given, self.loose)))
    }
}

impl JosephusFlags {
    fn exercise(&self, command: &[OsString]) -> Josephus {
        let max_n = self.max_n.unwrap_or(USUAL_N);
        let range = Range { max_n, max_k: self.max_k.unwrap_or(max_n.max(USUAL_K)), k: self.k };
        let holds_n = |word: &OsString| word.to_str().is_some_and(|word| word.contains("{n}"));
        let given = Given {
            send: self.send.clone(),
            has_arguments: command.iter().skip(1).any(holds_n),
            expect: self.expect,
            first_number: self.first_number,
        };
        Josephus::new(range, self.skip, given)
    }
}

/// Returns `path`, or the `.in` files in it.
fn case_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries =
        fs::read_dir(path).and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
    let mut files: Vec<_> = entries.with_context(|| format!("cannot read {}", path.display()))?;
    // macOS puts a hidden `._NAME.in` beside each file that it copies.
    let is_hidden = |file: &Path| {
        file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    files.retain(|file| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
            && !is_hidden(file)
    });
    ensure!(!files.is_empty(), "the folder {} has no .in files", path.display());
    files.sort();
    Ok(files)
}

pub fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
