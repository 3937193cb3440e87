//! These are the words of a list script, and what each does to the list.

use std::fmt::Display;
use std::io;

use circle::CircularList;

use crate::io::input::{Result, Words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Add,
    Next,
    Prev,
    Current,
    Remove,
}

impl Op {
    const ALL: [Op; 5] = [Op::Add, Op::Next, Op::Prev, Op::Current, Op::Remove];

    pub fn word(self) -> &'static str {
        match self {
            Op::Add => "add",
            Op::Next => "next",
            Op::Prev => "prev",
            Op::Current => "current",
            Op::Remove => "remove",
        }
    }

    /// Returns the line that comes before the list, given what [`NumberList::apply`] returned.
    pub fn reply(self, value: Option<impl Display>) -> Option<String> {
        let label = match self {
            Op::Current => "Current",
            Op::Remove => "Remove",
            Op::Add | Op::Next | Op::Prev => return None,
        };
        Some(value.map_or_else(|| format!("{label}: null"), |value| format!("{label}: {value}")))
    }

    /// Adds every word that is left to `ops`.
    pub fn read_all(words: &mut impl Words, ops: &mut Vec<Op>) -> Result<()> {
        while let Some(op) = Self::read(words, "")? {
            ops.try_reserve(1).map_err(io::Error::from)?;
            ops.push(op);
        }
        Ok(())
    }

    /// `None` stands for `end`, or the end of the input.
    pub fn read(words: &mut impl Words, question: &str) -> Result<Option<Op>> {
        let word = words.ask(question)?.filter(|word| !word.eq_ignore_ascii_case("end"));
        let Some(word) = word else { return Ok(None) };
        match Self::ALL.into_iter().find(|op| op.word().eq_ignore_ascii_case(&word)) {
            Some(op) => Ok(Some(op)),
            None => Err(words.input().mistake(format_args!(
                "found the word \"{word}\"; expected add, next, prev, current, remove or end"
            ))),
        }
    }
}

/// This is the list that a script drives. The limit on input keeps its numbers far below `u32::MAX`.
#[derive(Default)]
pub struct NumberList {
    pub list: CircularList<u32>,
    next_number: u32,
}

impl NumberList {
    /// Applies `op`, and returns the number that it added, read or removed.
    pub fn apply(&mut self, op: Op) -> Option<u32> {
        match op {
            Op::Add => {
                let number = self.next_number;
                self.next_number += 1;
                self.list.add(number);
                return Some(number);
            }
            Op::Current => return self.list.current().copied(),
            Op::Remove => return self.list.remove(),
            Op::Next => self.list.move_next(),
            Op::Prev => self.list.move_prev(),
        }
        None
    }
}
