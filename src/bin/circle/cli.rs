//! The top of the command line. Each subcommand's flags live with its code.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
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

impl Cli {
    pub fn read() -> Result<Self, clap::Error> {
        let words: Vec<_> = with_negative_counts(std::env::args_os()).collect();
        Self::try_parse_from(&words).map_err(|mut error| {
            let means_survivor =
                words.get(1).is_some_and(|name| name == "survivor" || name == "josephus");
            let is_lost = matches!(
                error.kind(),
                ErrorKind::MissingRequiredArgument
                    | ErrorKind::UnknownArgument
                    | ErrorKind::InvalidSubcommand
            );
            if means_survivor && is_lost {
                let tip = "to play 41 players and a count of 3, type: circle survivor -n 41 -k 3";
                error.insert(
                    ContextKind::Suggested,
                    clap::error::ContextValue::StyledStrs(vec![tip.into()]),
                );
            }
            error
        })
    }
}

/// clap takes a count such as `-1e9+7` for a flag, so its dash becomes a true minus sign.
fn with_negative_counts(words: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    words.scan(false, |is_in_counts, word| {
        let text = word.to_string_lossy();
        let size = text
            .strip_prefix('-')
            .filter(|size| *is_in_counts && size.starts_with(|c: char| c.is_ascii_digit()));
        *is_in_counts =
            text == "--counts" || size.is_some() || (*is_in_counts && !text.starts_with('-'));
        Some(size.map_or(word.clone(), |size| format!("−{size}").into()))
    })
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
