//! The top of the command line. Each subcommand's flags live with its code.

use clap::{Arg, Parser, Subcommand, ValueHint};

use crate::commands::shared::flags::Format;
use crate::commands::{bench, census, check, completions, deal, grade, list, nochoice, survivor};

/// Exact answers to three circular-list exercises
#[derive(Parser)]
#[command(
    name = "circle",
    version,
    max_term_width = 100,
    mut_subcommands = |command| command.mut_args(typed_value),
    after_help = "\
Examples:
  echo add add next remove | circle list
  circle deal --seed 7 | circle nochoice --rounds all --quiet
  circle survivor -n 41 -k 3 --one-based
  circle check josephus mine.py

`circle COMMAND --help` explains a command."
)]
pub struct Cli {
    /// How to print the results
    #[arg(long, global = true, value_enum, default_value_t, display_order = 100)]
    pub format: Format,

    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Drive a circular linked list with words
    List(list::Args),
    /// Play a deal of the card game No Choice
    Nochoice(nochoice::Args),
    /// Play the Survivor (Josephus) game
    Survivor(survivor::Args),
    /// Test your own code, and find the smallest input that breaks it
    Check(check::Args),
    /// Check a whole class, and write marks and feedback
    Grade(grade::Args),
    /// Shuffle and print a No Choice deal
    Deal(deal::Args),
    /// Play many No Choice deals: how long they last, and how many never end
    Census(census::Args),
    /// Time Survivor on an array and on a linked list, in your own code or in circle's
    Bench(bench::Args),
    /// Print the completion script for a shell
    Completions(completions::Args),
}

/// Sets up the flags whose values are neither files nor picked from a list: shells should not offer
/// files for them, and `-n -5` should be called a bad count, not an unknown flag.
fn typed_value(arg: Arg) -> Arg {
    if arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown {
        arg.value_hint(ValueHint::Other).allow_negative_numbers(true)
    } else {
        arg
    }
}
