//! The flags of `circle check`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ValueEnum, ValueHint};
use serde::Serialize;

use crate::commands::shared::flags::AceRule;
use crate::exercises::nochoice::deal_file::PLAYERS;
use crate::exercises::survivor::menu::Structure;
use crate::io::{count, duration};

#[derive(clap::Args)]
#[command(
    override_usage = "circle check <GAME> [OPTIONS] -- <COMMAND>...\n       circle check <GAME> [OPTIONS] --write <DIR>",
    after_help = "\
COMMAND runs once for each case, without a shell, with the case on its standard input. The first
failure is shrunk to a small input and explained, and the exit status is then 3.

Examples:
  circle check nochoice -- java NoChoice
  circle check survivor --impl linked -- python3 survivor.py
  circle check list --write cases"
)]
pub struct Args {
    /// The exercise that the program solves
    pub game: GameName,

    /// Number of cases: named edge cases first, then random ones
    #[arg(long, value_name = "C", default_value_t = 100, value_parser = count::within(1..=1_000_000))]
    pub cases: u64,

    /// The same seed gives the same random cases
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = count::within(count::FROM_0))]
    pub seed: u64,

    /// Stop the program if one case takes longer
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = duration::parse_limit)]
    pub timeout: Duration,

    /// Use the case in FILE instead; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub input: Vec<PathBuf>,

    /// Run nothing, and write the cases to DIR as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with_all = ["command", "timeout"])]
    pub write: Option<PathBuf>,

    /// For survivor: start only this kind of game [default: both]
    #[arg(long = "impl", value_name = "IMPL", value_parser = structure())]
    pub structure: Option<Structure>,

    /// For nochoice: deal only to P players [default: 2 to 6]
    #[arg(long, value_name = "P", value_parser = count::within(PLAYERS))]
    pub players: Option<u64>,

    /// For nochoice: where the ace ranks [default: low]
    #[arg(long)]
    pub ace: Option<AceRule>,

    /// The program to test, and its arguments
    #[arg(last = true, required_unless_present = "write", value_hint = ValueHint::AnyPath)]
    pub command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GameName {
    List,
    Nochoice,
    Survivor,
}

fn structure() -> impl TypedValueParser<Value = Structure> {
    let named = |name: String| if name == "array" { Structure::Array } else { Structure::Linked };
    PossibleValuesParser::new(["array", "linked"]).map(named)
}
