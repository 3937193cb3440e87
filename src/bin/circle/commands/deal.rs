//! `circle deal` prints a shuffled No Choice deal, which its seed reproduces.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use anyhow::Result;
use circle::nochoice::{deal, shuffled_deck};

use super::shared::flags::{DeckFlags, Format};
use super::shared::terminal::note;
use crate::formats::deal::{Deal, player_record};
use crate::io::output::Output;
use crate::io::{count, json};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  circle deal --players 4 --seed 7 | circle nochoice --rounds all --quiet")]
pub struct Args {
    #[command(flatten)]
    deck: DeckFlags,

    /// Number of rounds to write in the deal
    #[arg(long, value_name = "R", default_value_t = 10, value_parser = count::within(count::FROM_0))]
    rounds: u64,

    /// The same seed always gives the same deal [default: a new one, shown on standard error]
    #[arg(long, value_name = "S", value_parser = count::within(count::FROM_0))]
    seed: Option<u64>,
}

pub fn run(
    &Args { ref deck, rounds, seed }: &Args,
    format: Format,
    out: &mut Output,
) -> Result<()> {
    let (cards, players) = deck.cards_and_players()?;
    let seed = seed.unwrap_or_else(|| {
        let seed = new_seed();
        note(format_args!("Seed: {seed}"));
        seed
    });
    let players = deal(&shuffled_deck(seed)[..cards], players)?;
    let deal = Deal { rounds, players };
    match format {
        Format::Text => write!(out, "{deal}")?,
        Format::Json => {
            let mut object = json::Object::begin(out, "deal")?;
            object.field("seed", seed)?;
            object.field("round_limit", rounds)?;
            object.field("players", json::Items(deal.players.iter().map(player_record)))?;
            object.end()?;
        }
    }
    Ok(())
}

/// A seed is below 2^53, so that JavaScript reads it exactly. The system seeds each `RandomState`.
fn new_seed() -> u64 {
    RandomState::new().hash_one(()) >> (u64::BITS - 53)
}
