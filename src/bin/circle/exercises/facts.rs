//! What is true in one case, as the lines that `circle` itself would print.

use std::fmt::{Display, Write};
use std::ops::Range;

use anyhow::{Context, Result, ensure};

const MAX_MIB: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Something that happens in the play.
    Step,
    /// How things stand.
    State,
    /// That nothing is left, which programs often print with code of its own.
    Emptiness,
    /// Something that a program may leave unsaid.
    Optional,
    /// The same, where `circle` does leave it unsaid.
    Tolerated,
    /// Something that `circle` says, and that is not looked for.
    Aside,
}

impl Kind {
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Optional | Self::Tolerated | Self::Aside)
    }
}

/// The facts share one string, because a case may have millions.
pub struct Facts {
    text: String,
    entries: Vec<(Range<u32>, Kind)>,
    max_bytes: usize,
    /// After these facts, a mistake makes the program crash or print anything at all.
    pub derails: bool,
}

impl Default for Facts {
    fn default() -> Self {
        Self::up_to(MAX_MIB << 20)
    }
}

impl Facts {
    /// A mistake can make a game endless, so its facts get only so much room.
    pub fn up_to(max_bytes: usize) -> Self {
        Self { text: String::new(), entries: Vec::new(), max_bytes, derails: false }
    }

    pub fn add(&mut self, kind: Kind, fact: impl Display) -> Result<()> {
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

    pub fn kind(&self, index: usize) -> Option<Kind> {
        self.entries.get(index).map(|&(_, kind)| kind)
    }

    pub fn has_optional(&self) -> bool {
        self.entries.iter().any(|&(_, kind)| kind.is_optional())
    }

    /// Those that `circle` itself prints.
    pub fn printed(&self) -> impl Iterator<Item = &str> {
        let is_printed = |&index: &usize| self.kind(index) != Some(Kind::Tolerated);
        (0..self.len()).filter(is_printed).filter_map(|index| self.get(index))
    }

    /// One fact a line.
    pub fn text(&self) -> &str {
        &self.text
    }
}
