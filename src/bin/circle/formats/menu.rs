//! These are the words of the menu.

use std::fmt;

use circle::survivor::{Method, Rules};

use crate::io::count;
use crate::io::input::{Result, Words};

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Structure {
    Array,
    Linked,
}

impl Structure {
    pub const ALL: [Self; 2] = [Self::Array, Self::Linked];

    pub fn name(self) -> &'static str {
        ["array", "linked"][self as usize]
    }

    pub fn method(self) -> Method {
        [Method::Array, Method::Linked][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Start(Structure, Rules),
    Act(Action),
    Help,
}

/// This is a command that needs a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    ToggleVerbose,
    PlayRound,
    Complete,
    ShowSize,
    Copy,
}

impl Action {
    const ALL: [Self; 5] =
        [Self::ToggleVerbose, Self::PlayRound, Self::Complete, Self::ShowSize, Self::Copy];

    fn letter(self) -> char {
        ['V', 'P', 'C', 'S', 'X'][self as usize]
    }

    pub fn of(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.letter() == letter)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("found \"{}\" before a game; expected A N K or L N K first", .0.letter())]
pub struct NoGame(pub Action);

impl Command {
    /// `None` stands for `Q`, or the end of the input.
    pub fn read(words: &mut impl Words) -> Result<Option<Self>> {
        let Some(word) = words.ask("survivor> ")? else { return Ok(None) };
        let letter = word.to_ascii_uppercase().parse().unwrap_or(' ');
        Ok(Some(match (letter, Action::of(letter)) {
            (_, Some(action)) => Self::Act(action),
            ('A', _) => Self::Start(Structure::Array, read_rules(words)?),
            ('L', _) => Self::Start(Structure::Linked, read_rules(words)?),
            ('H', _) => Self::Help,
            ('Q', _) => return Ok(None),
            _ => {
                let expected = "expected A, L, V, P, C, S, X, H or Q";
                return Err(words
                    .input()
                    .mistake(format!("found the word \"{word}\"; {expected}")));
            }
        }))
    }

    pub fn action(self) -> Option<Action> {
        if let Self::Act(action) = self { Some(action) } else { None }
    }
}

/// Each word goes on a line of its own.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(Structure::Array, rules) => write!(f, "A\n{}\n{}", rules.n(), rules.k()),
            Self::Start(Structure::Linked, rules) => write!(f, "L\n{}\n{}", rules.n(), rules.k()),
            Self::Act(action) => write!(f, "{}", action.letter()),
            Self::Help => f.write_str("H"),
        }
    }
}

fn read_rules(words: &mut impl Words) -> Result<Rules> {
    let n = words.count("Players (N): ", "the number of players (N)", count::FROM_1)?;
    let k = words.count("Count (K): ", "the count (K)", count::FROM_1)?;
    Rules::new(n, k).map_err(|error| words.input().mistake(error))
}
