//! Holds the players' names, and finds one as a person types it.

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::name_list;
use crate::io::input::{Input, is_blank, name_fault};

/// Only this many names are searched for the nearest one, because that only improves an error.
const NEAREST_AMONG: usize = 10_000;

/// These are one or more names in seat order. They share one string, because a file may hold millions.
pub struct Names {
    text: String,
    /// This is where each name ends in `text`, which the limit on input keeps small.
    ends: Vec<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum NoMatch {
    #[error("expected a name that only one player has")]
    Several,
    #[error("expected a name from the names file, where the nearest is \"{0}\"")]
    Nearest(String),
}

impl Names {
    /// `column` is the heading above the names, if the user gives it.
    pub fn read(input: &mut Input, column: Option<&str>) -> Result<Self> {
        let (file, mut text, mut ends) = (input.whole_file()?, String::new(), Vec::new());
        let mistake = |(line, fault)| input.mistake_at(line, fault);
        for entry in name_list::entries(&file, column).map_err(mistake)? {
            let (line, name) = entry.map_err(mistake)?;
            if let Some(fault) = name_fault(&name) {
                bail!(mistake((line, fault)));
            }
            text.try_reserve(name.len())
                .and(ends.try_reserve(1))
                .context("not enough memory for the names")?;
            text.push_str(&name);
            ends.push(text.len() as u32);
        }
        if ends.is_empty() {
            bail!(input.mistake_at(1, "found no names; expected one name a line"));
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

    /// Returns the one player with this very name, or else with one that reads the same.
    pub fn find(&self, typed: &str) -> Result<u64, NoMatch> {
        let only = |is_match: &dyn Fn(&str) -> bool| {
            self.iter().positions(is_match).at_most_one().map_err(|_| NoMatch::Several)
        };
        let wanted = normalised(typed);
        let found = match only(&|name| name == typed.trim_matches(is_blank))? {
            None => only(&|name| normalised(name) == wanted)?,
            exact => exact,
        };
        found.map(|seat| seat as u64).ok_or_else(|| {
            let likeness =
                |name: &&str| (1e6 * strsim::jaro_winkler(&normalised(name), &wanted)) as i64;
            let nearest = self.iter().take(NEAREST_AMONG).min_by_key(|name| -likeness(name));
            NoMatch::Nearest(nearest.unwrap_or_default().to_owned())
        })
    }
}

/// Removes the differences that keyboards make: case, spacing, and how accents and apostrophes are coded.
pub fn normalised(name: &str) -> String {
    let folded = name.to_uppercase().replace(['‘', '’'], "'").nfkc().collect::<String>();
    folded.split(is_blank).filter(|word| !word.is_empty()).join(" ")
}
