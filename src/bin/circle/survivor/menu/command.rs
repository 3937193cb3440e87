//! The words of the menu.

use std::fmt;
use std::io::Write;

use anyhow::Result;
use circle::survivor::Rules;

use crate::count;
use crate::input::Input;
use crate::survivor::engine::Method;

pub const HELP: &str = "\
A N K  start an array game of N players, removing every K-th
L N K  start a linked game
V      toggle verbose
P      play one round
C      complete the game
S      show how many players are left
X      go on with a copy of the game
H      show this menu
Q      quit";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Structure {
    Array,
    Linked,
}

impl From<Structure> for Method {
    fn from(structure: Structure) -> Self {
        match structure {
            Structure::Array => Self::Array,
            Structure::Linked => Self::Linked,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Start(Structure, Rules),
    Act(Action),
    Help,
}

/// A command that needs a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    ToggleVerbose,
    PlayRound,
    Complete,
    ShowSize,
    Copy,
}

impl Command {
    /// Reads the next command, flushing `out` before any wait. `None` stands for `Q`, or the end of
    /// the input.
    pub fn read(input: &mut Input, out: &mut impl Write) -> Result<Option<Self>> {
        let Some(word) = input.ask(out, "survivor> ")? else { return Ok(None) };
        Ok(Some(match word.to_ascii_uppercase().as_str() {
            "A" => Self::Start(Structure::Array, read_rules(input, out)?),
            "L" => Self::Start(Structure::Linked, read_rules(input, out)?),
            "V" => Self::Act(Action::ToggleVerbose),
            "P" => Self::Act(Action::PlayRound),
            "C" => Self::Act(Action::Complete),
            "S" => Self::Act(Action::ShowSize),
            "X" => Self::Act(Action::Copy),
            "H" => Self::Help,
            "Q" => return Ok(None),
            _ => {
                return Err(input.mistake(format_args!(
                    "found the word \"{word}\"; expected A, L, V, P, C, S, X, H or Q"
                )));
            }
        }))
    }
}

/// One word a line.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(Structure::Array, rules) => write!(f, "A\n{}\n{}", rules.n(), rules.k()),
            Self::Start(Structure::Linked, rules) => write!(f, "L\n{}\n{}", rules.n(), rules.k()),
            Self::Act(Action::ToggleVerbose) => f.write_str("V"),
            Self::Act(Action::PlayRound) => f.write_str("P"),
            Self::Act(Action::Complete) => f.write_str("C"),
            Self::Act(Action::ShowSize) => f.write_str("S"),
            Self::Act(Action::Copy) => f.write_str("X"),
            Self::Help => f.write_str("H"),
        }
    }
}

fn read_rules(input: &mut Input, out: &mut impl Write) -> Result<Rules> {
    let mut read_count = |what: &str, question| match input.ask(out, question)? {
        Some(word) => count::parse(&word, count::FROM_1).map_err(|expected| {
            input.mistake_in_line(format_args!("{what} is \"{word}\"; {expected}"))
        }),
        None => Err(input.mistake(format_args!("found the end of the input; expected {what}"))),
    };
    let n = read_count("the number of players (N)", "Players (N): ")?;
    let k = read_count("the count (K)", "Count (K): ")?;
    Ok(Rules::new(n, k)?)
}
