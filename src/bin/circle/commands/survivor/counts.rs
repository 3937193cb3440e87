//! Turns `-k`, `--counts` and `--carried` into the counts of a game.

use std::path::Path;

use anyhow::{Context, Result, bail};
use circle::survivor::Counts;

use super::args::Args;
use super::seating::Seating;
use crate::commands::shared::terminal::{self, END_KEY, note};
use crate::formats::counts;
use crate::io::count::plural;
use crate::io::usage::{UsageError, bad_usage};

/// Returns the values of `--counts`, from the command line or from the file that it names.
pub fn read(args: &Args) -> Result<Option<Vec<i64>>> {
    let Some(path) = file(args) else {
        let parse = |(place, word): (usize, &String)| {
            let mistake =
                |fault| UsageError(format!("--counts: count number {} {fault}", place + 1));
            counts::parse(word).map_err(mistake)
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
    let is_no_count = counts::parse(word).is_err() && !word.is_empty();
    Some(Path::new(word)).filter(|path| is_no_count && (!is_like_a_number || path.is_file()))
}

pub fn for_game(args: &Args, listed: Option<&[i64]>, seating: &Seating) -> Result<Counts> {
    let (list, first) = match (listed, args.count()) {
        (Some(list), Some(first)) if args.carried => (list, first),
        (_, None) if args.carried => bad_usage!("--carried needs -k, the count of the first round"),
        (list, k) => return listed_then(list.map(Counts::listed).transpose()?.as_ref(), k),
    };
    let (found, n) = (list.len() as u64, seating.players());
    if found != n {
        let found = plural(found, "count");
        let fault =
            format!("has {found}; with --carried, expected one for each of the {n} players");
        let Some(path) = file(args) else { bad_usage!("--counts {fault}") };
        bail!("{} {fault}", path.display());
    }
    // The counts are in the order of the players, and the seats begin with the one who starts.
    let by_seat = (0..n).map(|seat| list[seating.index(seat) as usize]);
    Ok(Counts::carried(first, Vec::from_iter(by_seat))?)
}

/// Returns the counts of a game that uses `listed` first, and then `k`.
pub fn listed_then(listed: Option<&Counts>, k: Option<u64>) -> Result<Counts> {
    Ok(match (listed, k) {
        (Some(listed), Some(k)) => listed.then(k)?,
        (Some(listed), None) => listed.clone(),
        (None, k) => Counts::fixed(k.context("-k is missing")?)?,
    })
}
