//! The flags and values that more than one command takes.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use circle::nochoice::Ace;
use circle::survivor::Method;
use clap::ValueEnum;
use clap::builder::{PathBufValueParser, TypedValueParser};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Serialize;

use crate::exercises::nochoice::deal_file::{DECK_SIZE, PLAYERS};
use crate::io::count;

/// A malformed, out-of-range or conflicting flag that clap cannot see by itself.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy)]
pub enum CountOrAll {
    Count(u64),
    All,
}

impl CountOrAll {
    /// A parser for clap.
    pub fn within(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<Self, String> + Clone {
        move |text| match count::parse(text, range.clone()) {
            _ if text.eq_ignore_ascii_case("all") => Ok(Self::All),
            count => count.map(Self::Count).map_err(|expected| format!("{expected}, or `all`")),
        }
    }
}

#[derive(clap::Args)]
pub struct DeckFlags {
    /// Number of players, 2 to 52
    #[arg(long, value_name = "P", default_value_t = 2, value_parser = count::within(PLAYERS))]
    players: u64,

    /// Number of cards to deal in turn, at least one a player
    #[arg(long, value_name = "C", default_value_t = DECK_SIZE, value_parser = count::within(2..=DECK_SIZE))]
    cards: u64,
}

impl DeckFlags {
    pub fn cards_and_players(&self) -> Result<(usize, usize), UsageError> {
        match *self {
            Self { cards, players } if cards >= players => Ok((cards as usize, players as usize)),
            Self { cards, players } => Err(UsageError(format!(
                "--cards is {cards}; expected at least one card for each of the {players} players"
            ))),
        }
    }
}

/// [`Ace`] as a flag and a JSON value, which the library knows nothing of.
#[derive(Clone, Copy, Default, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum AceRule {
    #[default]
    Low,
    High,
}

impl From<AceRule> for Ace {
    fn from(rule: AceRule) -> Self {
        match rule {
            AceRule::Low => Ace::Low,
            AceRule::High => Ace::High,
        }
    }
}

impl From<Ace> for AceRule {
    fn from(ace: Ace) -> Self {
        match ace {
            Ace::Low => Self::Low,
            Ace::High => Self::High,
        }
    }
}

/// The value of `--impl`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Implementation {
    Array,
    Linked,
    #[default]
    Auto,
}

impl Implementation {
    pub fn method(self, plays_every_round: bool) -> Method {
        match self {
            Self::Array => Method::Array,
            Self::Linked => Method::Linked,
            Self::Auto if plays_every_round => Method::Play,
            Self::Auto => Method::Auto,
        }
    }
}

impl fmt::Display for Implementation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Parses the value of `--plot`. Another extension is likely a slip that would overwrite an input.
pub fn svg_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let is_svg = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("svg"));
        ensure!(is_svg && path != Path::new("-"), "expected the name of a file that ends in .svg");
        Ok(path)
    })
}

/// The default of `--jobs` where all cores are used.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The calling thread is one of them, so a process can do this only once.
pub fn threads(jobs: usize) -> anyhow::Result<ThreadPool> {
    ThreadPoolBuilder::new()
        .num_threads(jobs)
        .use_current_thread()
        .build()
        .context("cannot start the threads")
}

/// Parses the value of `--jobs`.
pub fn jobs() -> impl TypedValueParser<Value = usize> {
    count::within(1..=1024).map(|jobs| jobs as usize)
}
