//! Turns `-k`, `--counts` and `--carried` into the counts of a game.

use std::path::Path;

use anyhow::{Context, Result, bail};
use circle::survivor::Counts;

use super::args::Args;
use super::seating::Seating;
use crate::commands::shared::flags::{UsageError, bad_usage};
use crate::commands::shared::terminal::{self, END_KEY, note};
use crate::formats::counts;
use crate::io::count::plural;

/// Returns the values of `--counts`, from the command line or from the file that it names.
pub fn read(args: &Args) -> Result<Option<Vec<i64>>> {
    let Some(path) = file(args) else {
        let parse = |(place, word): (usize, &String)| {
            counts::parse(word).map_err(|fault| {
                UsageError(format!("--counts: count number {} {fault}", place + 1))
            })
        };
        let counts: Vec<_> = args.counts.iter().enumerate().map(parse).collect::<Result<_, _>>()?;
        return Ok(Some(counts).filter(|counts| !counts.is_empty()));
    };
    if path == Path::new("-")
        && [&args.names, &args.batch].into_iter().flatten().any(|other| other == path)
    {
        bad_usage!("--counts and another flag both read standard input; give one of them a file");
    }
    let mut input = terminal::open(Some(path))
        .context("--counts needs numbers with spaces between them, or a file")?;
    if input.is_typed() {
        note(format_args!("Type the counts, and {END_KEY} to finish."));
    }
    Ok(Some(counts::read(&mut input)?))
}

/// A lone word that is no number names a file.
fn file(args: &Args) -> Option<&Path> {
    let [word] = &args.counts[..] else { return None };
    let is_like_a_number =
        word.trim_start_matches(counts::MINUS_SIGNS).starts_with(|c: char| c.is_ascii_digit())
            && !word.contains(['/', '\\'])
            && !word.ends_with(char::is_alphabetic);
    (counts::parse(word).is_err()
        && !word.is_empty()
        && (!is_like_a_number || Path::new(word).is_file()))
    .then(|| Path::new(word))
}

pub fn for_game(args: &Args, listed: Option<&[i64]>, seating: &Seating) -> Result<Counts> {
    Ok(match (listed, args.count()) {
        (Some(list), Some(first)) if args.carried => {
            if list.len() as u64 != seating.players() {
                let place = file(args).map_or("--counts".into(), |path| path.display().to_string());
                let fault = format!(
                    "{place} has {}; with --carried, expected one for each of the {} players",
                    plural(list.len() as u64, "count"),
                    seating.players()
                );
                return Err(if file(args).is_some() {
                    anyhow::anyhow!(fault)
                } else {
                    UsageError(fault).into()
                });
            }
            // The counts are in the order of the players, and the seats begin with the one who starts.
            Counts::carried(
                first,
                Vec::from_iter(
                    (0..seating.players()).map(|seat| list[seating.index(seat) as usize]),
                ),
            )?
        }
        (_, None) if args.carried => bad_usage!("--carried needs -k, the count of the first round"),
        (Some(list), Some(k)) => Counts::listed(list)?.then(k)?,
        (Some(list), None) => Counts::listed(list)?,
        (None, Some(k)) => Counts::fixed(k)?,
        (None, None) => bail!("-k is missing"),
    })
}
