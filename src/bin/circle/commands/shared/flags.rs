//! These are the flags and values that more than one command takes.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use circle::nochoice::Ace;
use circle::survivor::Method;
use clap::ValueEnum;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::formats::deal::{ACES, DECK_SIZE, PLAYERS, ace_name};
use crate::io::count;
use crate::io::usage::{UsageError, bad_usage};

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
    /// Makes a parser for clap.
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
            Self { cards, players } => bad_usage!(
                "--cards is {cards}; expected at least one card for each of the {players} players"
            ),
        }
    }
}

/// Parses `--ace`.
pub fn ace() -> impl TypedValueParser<Value = Ace> {
    one_of(ACES, ace_name)
}

/// Parses `--impl`.
pub fn method() -> impl TypedValueParser<Value = Method> {
    one_of([Method::Array, Method::Linked, Method::Auto], method_name)
}

pub fn method_name(method: Method) -> &'static str {
    match method {
        Method::Array => "array",
        Method::Linked => "linked",
        _ => "auto",
    }
}

/// Makes a parser for the values of a layer that knows nothing of clap.
pub fn one_of<T: Copy + Send + Sync + 'static, const COUNT: usize>(
    values: [T; COUNT],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |text: String| values.into_iter().find(|&value| name(value) == text);
    PossibleValuesParser::new(values.map(name)).map(move |text| named(text).unwrap_or(values[0]))
}

/// Parses the value of `--plot`. Another extension is likely a slip that would overwrite an input.
pub fn svg_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let is_svg = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("svg"));
        ensure!(is_svg && path != Path::new("-"), "expected the name of a file that ends in .svg");
        Ok(path)
    })
}

/// Returns the default of `--jobs` where all cores are used.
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
