//! The flags of `circle nochoice`.

use std::path::PathBuf;

use clap::ValueHint;

use crate::commands::shared::flags::{AceRule, CountOrAll, svg_path};
use crate::io::count;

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
    pub file: Option<PathBuf>,

    /// Where the ace ranks [default: low, or that of a game that is resumed]
    #[arg(long)]
    pub ace: Option<AceRule>,

    /// Play R rounds instead of the deal's, or `all` to find how the game ends
    #[arg(long, value_name = "R|all", value_parser = CountOrAll::within(count::FROM_0))]
    pub rounds: Option<CountOrAll>,

    /// Leave out the rounds, and skip ahead where the game repeats
    #[arg(short, long, conflicts_with = "verbose")]
    pub quiet: bool,

    /// Also show each round's number, the flipped cards and the piles after it
    #[arg(short, long)]
    pub verbose: bool,

    /// Also draw each pile's size by round
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path(), value_hint = ValueHint::FilePath)]
    pub plot: Option<PathBuf>,
}
