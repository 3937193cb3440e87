//! `circle nochoice`: plays a deal, and says how it turns out.

mod args;
mod json;
mod play;
mod plot;
mod text;

use anyhow::{Context, Result};
use circle::nochoice::{Ace, Game};

pub use self::args::Args;
use self::play::{Detail, Play};
use super::shared::flags::{CountOrAll, Format};
use super::shared::terminal::{self, note};
use crate::exercises::nochoice::deal_file::Table;
use crate::io::output::Output;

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
    let ace = args.ace.map(Ace::from).or(table.ace).unwrap_or_default();
    let game = Game::new(table.players, ace)?;
    let play = Play::new(game.clone(), rounds, detail)?;
    // Before the results, so that a closed pipe does not cost the picture.
    if let Some(path) = &args.plot {
        plot::draw(&game, &play, path)?;
    }
    match format {
        Format::Text => text::write(out, play)?,
        Format::Json => json::write(out, play, ace.into())?,
    }
    Ok(())
}
