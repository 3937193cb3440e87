//! These are the flags of `circle survivor`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use circle::survivor::Method;
use clap::{ArgGroup, ValueHint};

use crate::commands::shared::flags::{method, svg_path};
use crate::io::count::{self, FROM_1};
use crate::io::input::separates_words;

#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("circle").args(["n", "names", "interactive"])),
    group(ArgGroup::new("count").args(["k", "phrase", "save", "interactive"])),
    group(ArgGroup::new("question").args(["survivors", "round", "player", "save"])),
    override_usage = "circle survivor [OPTIONS] <-n N|--names FILE> <-k K|--phrase TEXT|--counts C...|--save P...>\n       circle survivor [OPTIONS] --batch FILE\n       circle survivor --interactive",
    after_help = "\
Players 0 to N-1 stand in a circle. Counting starts on player 0, the K-th player counted is
removed, and counting starts again on the next. The last one left survives.

Examples:
  circle survivor -n 5 -k 3 --verbose
  circle survivor -n 41 --one-based --save 16 31
  circle survivor -n 7 --counts 3 3 -3 -3 --verbose
  seq 9 | circle survivor -k 2 --batch -
  circle survivor -n 100_000 -k 7 --impl linked --time"
)]
pub struct Args {
    /// Number of players
    #[arg(short, long, value_parser = count::within(FROM_1), required_unless_present_any = ["names", "carried", "batch", "interactive"])]
    pub n: Option<u64>,

    /// Players counted for each removal; it may exceed N
    #[arg(short, long, value_parser = count::within(FROM_1), required_unless_present_any = ["phrase", "counts", "save", "batch", "interactive"])]
    k: Option<u64>,

    /// Instead of -n: the players' names, one a line or in a spreadsheet's Name column
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub names: Option<PathBuf>,

    /// The heading of the column with the names [default: Name]
    #[arg(long, value_name = "HEADING", requires = "names", conflicts_with_all = ["n", "batch", "interactive"])]
    pub column: Option<String>,

    /// Instead of -k: a chant, one count a word; hyphens split words
    #[arg(long, value_name = "TEXT", value_parser = count_words)]
    phrase: Option<u64>,

    /// The count of round 1, round 2 and so on, or a file of them; a negative one goes the other way.
    /// When they run out, -k is used, or else they repeat
    #[arg(long, value_name = "C", num_args = 1.., conflicts_with_all = ["save", "interactive"])]
    #[arg(value_hint = ValueHint::FilePath, allow_negative_numbers = true)]
    pub counts: Vec<String>,

    /// Each player carries one of --counts, for the round after they leave; -k is for round 1
    #[arg(long, requires = "counts", conflicts_with_all = ["batch", "save", "interactive"])]
    pub carried: bool,

    /// Instead of -k: find the smallest K that leaves just these players
    #[arg(long, value_name = "P", num_args = 1.., conflicts_with_all = ["implementation", "verbose", "trace", "time", "batch", "plot"])]
    pub save: Vec<String>,

    /// Answer a question for each line of FILE: N and K, or what its header names
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["names", "trace", "plot"])]
    pub batch: Option<PathBuf>,

    /// How to play; all give the same answers, and auto is the fastest
    #[arg(long = "impl", value_name = "IMPL", value_parser = method(), default_value = "auto")]
    pub implementation: Method,

    /// Print each removal
    #[arg(short, long, conflicts_with_all = ["round", "player"])]
    pub verbose: bool,

    /// Also show who is counted and who is left in each round, for up to 1000 players. With --impl array or linked, draw that structure
    #[arg(long, conflicts_with_all = ["round", "player", "bare"])]
    pub trace: bool,

    /// Print only the numbers, on one line
    #[arg(long, conflicts_with_all = ["names", "time"])]
    pub bare: bool,

    /// Also print how long the play took
    #[arg(long)]
    pub time: bool,

    /// Number players from 1, in flags and output
    #[arg(long)]
    pub one_based: bool,

    /// Start counting on player P: a number, or a name with --names
    #[arg(long, value_name = "P")]
    pub start: Option<String>,

    /// Stop with M players left, and print them all
    #[arg(long, value_name = "M", value_parser = count::within(FROM_1))]
    pub survivors: Option<u64>,

    /// Only say who leaves in round M, from 1
    #[arg(long, value_name = "M", value_parser = count::within(FROM_1))]
    pub round: Option<u64>,

    /// Only say when player P leaves: a number, or a name with --names
    #[arg(long, value_name = "P")]
    pub player: Option<String>,

    /// Also draw the ring, for up to 100 players
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path(), value_hint = ValueHint::FilePath)]
    pub plot: Option<PathBuf>,

    /// Play from a menu, with words from standard input
    #[arg(short, long, conflicts_with_all = ["implementation", "verbose", "trace", "bare", "batch", "time", "one_based", "start", "question", "plot"])]
    pub interactive: bool,
}

impl Args {
    /// Returns K, from `-k` or `--phrase`.
    pub fn count(&self) -> Option<u64> {
        self.k.or(self.phrase)
    }
}

fn count_words(phrase: &str) -> Result<u64> {
    // An apostrophe is part of its word, and so is a lone full stop, as in `U.S.A.`
    let is_pause =
        |c| matches!(c, '\u{2010}'..='\u{2015}') || "-−…⋯!?/|·•，、。；！？\u{200b}".contains(c);
    let words =
        phrase.split("..").flat_map(|part| part.split(|c| separates_words(c) || is_pause(c)));
    let count = words.filter(|word| word.contains(char::is_alphanumeric)).count();
    ensure!(count > 0, "expected at least one word, with a letter or a digit in it");
    Ok(count as u64)
}
