//! Holds what the flags say about every game of one run, checked once.

use circle::survivor::{Counts, CountsPlan, Method, Question};

use super::args::Args;
use super::counts;
use super::seating::Seating;
use crate::commands::shared::flags::Format;
use crate::commands::shared::limits::{self, Refusal};
use crate::formats::names::Names;
use crate::io::usage::{UsageError, bad_usage};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Sentences,
    Bare,
    Json,
}

/// This is a [`Question`] before the players are known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked<'a> {
    Survivor,
    Survivors(u64),
    Round(u64),
    Player(&'a str),
}

pub struct Settings<'a> {
    pub style: Style,
    pub asked: Asked<'a>,
    /// This is the value of `--impl`.
    pub method: Method,
    pub shows_removals: bool,
    pub is_timed: bool,
    pub is_batch: bool,
    /// These are the values of `--counts`, if it is given.
    pub listed: Option<Vec<i64>>,
    pub is_carried: bool,
    pub one_based: bool,
    pub start: Option<&'a str>,
}

impl<'a> Settings<'a> {
    pub fn new(args: &'a Args, format: Format) -> anyhow::Result<Self> {
        let text_only =
            [("--interactive", args.interactive), ("--trace", args.trace), ("--bare", args.bare)];
        let is_batch = args.batch.is_some();
        let style = match (format, text_only.iter().find(|(_, is_given)| *is_given)) {
            (Format::Json, None) => Style::Json,
            (Format::Json, Some((flag, _))) => {
                bad_usage!("{flag} prints text only, so it cannot be used with --format json")
            }
            (Format::Text, _) if is_batch && args.time => {
                bad_usage!("--batch prints bare numbers, so --time needs --format json")
            }
            (Format::Text, _) if is_batch || args.bare => Style::Bare,
            (Format::Text, _) => Style::Sentences,
        };
        let asked = args.survivors.map(Asked::Survivors).or(args.round.map(Asked::Round));
        Ok(Self {
            style,
            asked: asked.or(args.player.as_deref().map(Asked::Player)).unwrap_or(Asked::Survivor),
            method: args.implementation,
            shows_removals: args.verbose || args.trace,
            is_timed: args.time,
            is_batch,
            listed: counts::read(args)?,
            is_carried: args.carried,
            one_based: args.one_based,
            start: args.start.as_deref(),
        })
    }

    pub fn seating(&self, players: u64, names: Option<Names>) -> Result<Seating, UsageError> {
        let seating = Seating::new(players, names, self.one_based);
        match self.start {
            Some(player) => seating.starting_on("--start", player),
            None => Ok(seating),
        }
    }

    pub fn question(&self, seating: &Seating) -> Result<Question, UsageError> {
        let n = seating.players();
        let up_to_n = |flag, count| match count <= n {
            true => Ok(count),
            false => bad_usage!("{flag} is {count}; expected at most {n}, the number of players"),
        };
        match self.asked {
            Asked::Survivor => Ok(Question::Survivor),
            Asked::Survivors(count) => up_to_n("--survivors", count).map(Question::Survivors),
            Asked::Round(round) => up_to_n("--round", round).map(Question::Round),
            Asked::Player(player) => seating.seat("--player", player).map(Question::Seat),
        }
    }

    pub fn plan(&self, n: u64, counts: &Counts, question: Question) -> Result<CountsPlan, Refusal> {
        limits::plan(n, counts, question, self.method, self.shows_removals)
    }
}
