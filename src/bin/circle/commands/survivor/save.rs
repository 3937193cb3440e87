//! `--save` finds the smallest K that leaves just these players.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::{Result, anyhow};
use circle::survivor::smallest_k;
use itertools::Itertools;

use super::print::Printer;
use super::seating::Seating;
use super::settings::{Settings, Style};
use crate::commands::shared::progress::Progress;
use crate::io::json::Object;
use crate::io::output::Output;
use crate::io::usage::bad_usage;

const MAX_STEPS: u64 = 10_000_000_000;

pub fn run(
    settings: &Settings<'_>,
    seating: &Seating,
    players: &[String],
    out: &mut Output,
) -> Result<()> {
    let mut saved = BTreeSet::new();
    for player in players {
        if !saved.insert(seating.seat("--save", player)?) {
            bad_usage!("--save has \"{player}\" twice; expected each player once");
        }
    }
    let progress = Progress::new("Searching", Some(MAX_STEPS));
    let k = smallest_k(seating.players(), &saved, MAX_STEPS, |steps| progress.set(steps)).map_err(
        |error| anyhow!("{error}, and there the search reached its limit of {MAX_STEPS:e} steps"),
    )?;
    drop(progress);
    match (settings.style, k) {
        (Style::Bare, Some(k)) => writeln!(out, "{k}")?,
        (Style::Bare, None) => writeln!(out, "none")?,
        (Style::Sentences, Some(k)) => writeln!(out, "The smallest K is {k}.")?,
        (Style::Sentences, None) => writeln!(out, "There is no such K.")?,
        (Style::Json, _) => {
            let mut object = Object::begin(out, "survivor")?;
            Printer { seating, settings }.write_game(&mut object, k)?;
            let saved = saved.iter().map(|&seat| seating.number(seat));
            object.field("saved", saved.sorted().collect_vec())?;
            object.end()?;
        }
    }
    Ok(())
}
