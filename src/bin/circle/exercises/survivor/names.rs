//! The names file: one name a line.

use anyhow::{Context, Result, bail};

use crate::io::input::Input;

/// One or more names in seat order. They share one string, because a file may hold millions.
pub struct Names {
    text: String,
    /// Where each name ends in `text`, which the limit on input keeps small.
    ends: Vec<u32>,
}

impl Names {
    pub fn read(input: &mut Input) -> Result<Self> {
        let (mut text, mut ends) = (String::new(), Vec::new());
        while let Some(name) = input.name_line()? {
            text.try_reserve(name.len())
                .and(ends.try_reserve(1))
                .context("not enough memory for the names")?;
            text.push_str(&name);
            ends.push(text.len() as u32);
        }
        if ends.is_empty() {
            bail!(input.mistake("found no names; expected one name a line"));
        }
        Ok(Self { text, ends })
    }

    pub fn count(&self) -> u64 {
        self.ends.len() as u64
    }

    pub fn get(&self, seat: u64) -> &str {
        let seat = seat as usize;
        let start = seat.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[seat] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.count()).map(|seat| self.get(seat))
    }
}
