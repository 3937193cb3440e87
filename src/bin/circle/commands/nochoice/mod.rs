//! `circle nochoice` plays a deal, and says how it ends.

mod json;
mod play;
mod plot;
mod text;

use std::path::PathBuf;

use anyhow::{Context, Result};
use circle::nochoice::{Ace, Game};
use clap::ValueHint;

use self::play::{Detail, Play};
use super::shared::flags::{CountOrAll, Format, ace, svg_path};
use super::shared::terminal::{self, note};
use crate::formats::deal::Table;
use crate::io::count;
use crate::io::output::Output;

#[derive(clap::Args)]
#[command(after_help = "\
A deal is the number of rounds, the number of players, and for each player a name, a card count
and the cards from the top down. In each round everyone flips a card, and the lowest goes to the
owner of the highest. Cards rank by value (A 2-10 J Q K), then by suit (C D H S).

Examples:
  echo 10 2 Alice 2 9H JS Bob 2 4D QC | circle nochoice
  circle deal --seed 7 | circle nochoice --rounds all --quiet")]
pub struct Args {
    /// The deal to play [default: standard input]
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Where the ace ranks [default: low, or that of a game that is resumed]
    #[arg(long, value_parser = ace())]
    ace: Option<Ace>,

    /// Play R rounds instead of the deal's, or `all` to find how the game ends
    #[arg(long, value_name = "R|all", value_parser = CountOrAll::within(count::FROM_0))]
    rounds: Option<CountOrAll>,

    /// Leave out the rounds, and skip ahead where the game repeats
    #[arg(short, long, conflicts_with = "verbose")]
    quiet: bool,

    /// Also show each round's number, the flipped cards and the piles after it
    #[arg(short, long)]
    verbose: bool,

    /// Also draw each pile's size by round
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path(), value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,
}

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    let mut input = terminal::open(args.file.as_deref())?;
    if input.is_typed() {
        note("Type a deal: rounds, players, then each player's name, card count and cards.");
        note("For example: 10 2 Alice 2 9H JS Bob 2 4D QC");
    }
    let table = Table::read(&mut input)?;
    let detail = match (args.quiet, args.verbose) {
        (true, _) => Detail::Quiet,
        (_, true) => Detail::Verbose,
        _ => Detail::Normal,
    };
    let rounds = args.rounds.or(table.rounds.map(CountOrAll::Count));
    let rounds =
        rounds.context("this JSON has no rounds to play; add --rounds R or --rounds all")?;
    let ace = args.ace.or(table.ace).unwrap_or_default();
    let game = Game::new(table.players, ace)?;
    let play = Play::new(game.clone(), rounds, detail)?;
    // Before the results, so that a closed pipe does not cost the picture.
    if let Some(path) = &args.plot {
        plot::draw(&game, &play, path)?;
    }
    match format {
        Format::Text => text::write(out, play)?,
        Format::Json => json::write(out, play, ace)?,
    }
    Ok(())
}
