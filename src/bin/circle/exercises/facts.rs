//! A *fact* is one thing that a right output says, such as who is removed. It is stored as the line
//! that `circle` itself would print.

use std::borrow::Cow;
use std::fmt::{Display, Write};
use std::ops::Range;

use anyhow::{Context, Result, ensure};

const MAX_MIB: usize = 16;
pub const NO_PRINT: &str = "must print nothing";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FactKind {
    /// This happens during the game.
    Step,
    /// This shows a list or a pile.
    State,
    /// Programs often print an empty pile with separate code, so it is a kind of its own.
    EmptyPile,
    /// `circle` prints this, and a program may leave it out.
    Optional,
    /// `circle` does not print this, and a program may add it.
    AllowedExtra,
    /// `circle` prints this, and it is not looked for in a program's output.
    Ignored,
}

impl FactKind {
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Optional | Self::AllowedExtra | Self::Ignored)
    }
}

/// The facts share one string, because a case may have millions.
pub struct Facts {
    text: String,
    entries: Vec<(Range<u32>, FactKind)>,
    max_bytes: usize,
    /// After these facts, a mistake makes the program crash or print anything at all.
    pub may_crash: bool,
}

impl Default for Facts {
    fn default() -> Self {
        Self::up_to(MAX_MIB << 20)
    }
}

impl Facts {
    /// A mistake can make a game endless, so its facts get only so much room.
    pub fn up_to(max_bytes: usize) -> Self {
        Self { text: String::new(), entries: Vec::new(), max_bytes, may_crash: false }
    }

    pub fn add(&mut self, kind: FactKind, fact: impl Display) -> Result<()> {
        let start = self.text.len();
        self.entries.try_reserve(1).context("not enough memory for its right output")?;
        writeln!(self.text, "{fact}")?;
        self.entries.push((start as u32..self.text.len() as u32 - 1, kind));
        self.check_room(0)
    }

    /// Fails if `bytes` more would not fit.
    pub fn check_room(&self, bytes: u64) -> Result<()> {
        let fits = bytes.saturating_add(self.text.len() as u64) <= self.max_bytes as u64;
        ensure!(fits, "its right output is over the limit of {MAX_MIB} MiB");
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, index: usize) -> Option<&str> {
        let (span, _) = self.entries.get(index)?;
        Some(&self.text[span.start as usize..span.end as usize])
    }

    pub fn kind(&self, index: usize) -> Option<FactKind> {
        self.entries.get(index).map(|&(_, kind)| kind)
    }

    pub fn has_optional(&self) -> bool {
        self.entries.iter().any(|&(_, kind)| kind.is_optional())
    }

    /// Gives the facts that `circle` itself prints.
    pub fn printed(&self) -> impl Iterator<Item = &str> {
        let is_printed = |&index: &usize| self.kind(index) != Some(FactKind::AllowedExtra);
        (0..self.len()).filter(is_printed).filter_map(|index| self.get(index))
    }

    /// Returns all the facts, one on each line.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// This is a fact that was found in a program's output.
#[derive(Clone, Debug)]
pub struct FoundFact<'a> {
    /// This is the fact in `circle`'s words.
    pub fact: Cow<'a, str>,
    /// This is the fact in the program's words.
    pub printed: Cow<'a, str>,
    /// The words begin at this byte of the output. For a class, this only puts the facts in order.
    pub start: usize,
    /// For a class, the fact comes from the call at this place.
    pub call: Option<usize>,
}

impl<'a> FoundFact<'a> {
    pub fn exactly(printed: impl Into<Cow<'a, str>>, start: usize) -> Self {
        let printed = printed.into();
        Self { fact: printed.clone(), printed, start, call: None }
    }

    pub fn of_call(self, call: usize) -> Self {
        Self { call: Some(call), ..self }
    }

    /// Makes a fact that no right output has, if a `method` that must be silent has `printed` something.
    pub fn stray_print(method: &str, printed: &str, start: usize) -> Option<Self> {
        let line = printed.trim().lines().next()?;
        Some(Self::exactly(format!("{method}() printed \"{line}\", but {NO_PRINT}"), start))
    }

    pub fn is_stray_print(fact: &str) -> bool {
        fact.ends_with(NO_PRINT)
    }

    pub fn in_match(found: &regex_lite::Captures<'a>, fact: String) -> Self {
        let whole = found.get(0).expect("group 0 is the whole match");
        Self { fact: fact.into(), printed: whole.as_str().into(), start: whole.start(), call: None }
    }

    /// Takes each line of `output` as one fact, without the white space at its end.
    pub fn lines(output: &'a str) -> impl Iterator<Item = Self> {
        output.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some(Self::exactly(line.trim_end(), *end - line.len()))
        })
    }

    pub fn is_exact(&self) -> bool {
        self.fact == self.printed
    }
}
