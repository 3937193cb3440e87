//! `--save`: the smallest K that leaves just these players.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::seating::Seating;
use super::{Args, json};
use crate::commands::shared::flags::{Format, UsageError};
use crate::commands::shared::progress::Progress;
use crate::exercises::survivor::saving::{MAX_STEPS, smallest_k};
use crate::io::json::Object;
use crate::io::output::Output;

pub fn run(args: &Args, seating: &Seating, format: Format, out: &mut Output) -> Result<()> {
    let mut saved = BTreeSet::new();
    for player in &args.save {
        if !saved.insert(seating.seat("--save", player)?) {
            bail!(UsageError(format!("--save has \"{player}\" twice; expected each player once")));
        }
    }
    let progress = Progress::new("Searching", Some(MAX_STEPS));
    let k = smallest_k(seating.players(), &saved, MAX_STEPS, |steps| progress.set(steps))?;
    drop(progress);
    match (format, k, args.bare) {
        (Format::Text, Some(k), true) => writeln!(out, "{k}")?,
        (Format::Text, None, true) => writeln!(out, "none")?,
        (Format::Text, Some(k), false) => writeln!(out, "The smallest K is {k}.")?,
        (Format::Text, None, false) => writeln!(out, "There is no such K.")?,
        (Format::Json, ..) => {
            let mut object = Object::begin(out, "survivor")?;
            json::write_game(&mut object, k, seating, args)?;
            object.field(
                "saved",
                saved.iter().map(|&seat| seating.number(seat)).sorted().collect_vec(),
            )?;
            object.end()?;
        }
    }
    Ok(())
}
