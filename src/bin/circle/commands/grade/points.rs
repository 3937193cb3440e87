//! This says what each group is worth.

use std::fmt;
use std::iter::Sum;

use anyhow::{Context, Result};
use itertools::Itertools;
use regex_lite::Regex;
use serde::{Serialize, Serializer};

use crate::checker::suite::Groups;
use crate::commands::shared::flags::{UsageError, bad_usage};

const ONE: u64 = 1_000_000;

/// Points are held in millionths, so that 0.1 and 0.2 add up to 0.3.
#[derive(Clone, Copy, Default)]
pub struct Points(u64);

/// These are the groups that are marked, in the order in which they run.
pub struct Scheme(pub Vec<(&'static str, Points)>);

/// Parses one `GROUP=P` for clap.
pub fn parse(text: &str) -> Result<(String, Points)> {
    let found =
        Regex::new(r"^\s*(\w+)\s*=\s*(\d{1,6}(?:\.\d{1,6})?|\.\d{1,6})\s*$")?.captures(text);
    let found = found.context("expected a group and its points, such as ranks=2 or format=0.5")?;
    Ok((found[1].to_owned(), Points((found[2].parse::<f64>()? * ONE as f64).round() as u64)))
}

impl Scheme {
    /// With nothing `given`, each of the suite's groups is worth 1.
    pub fn new(groups: &Groups, given: &[(String, Points)]) -> Result<Self, UsageError> {
        let with_cases = &groups.with_cases;
        if with_cases.iter().any(|&(_, cases)| cases == 0) {
            bad_usage!("--cases must be at least {}, one a group", with_cases.len());
        }
        let groups = groups.names();
        if let Some(group) = given.iter().map(|(group, _)| group).duplicates().next() {
            bad_usage!("--points names {group} twice");
        }
        if let Some((group, _)) =
            given.iter().find(|(group, _)| groups.clone().all(|name| name != group))
        {
            bad_usage!("--points names {group}, which is not a group that runs");
        }
        let worth = |group| match given {
            [] => Some((group, Points(ONE))),
            _ => given.iter().find(|(name, _)| name == group).map(|&(_, points)| (group, points)),
        };
        Ok(Self(groups.filter_map(worth).collect()))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(name, _)| name)
    }

    pub fn max_score(&self) -> Points {
        self.0.iter().map(|&(_, points)| points).sum()
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 as f64 / ONE as f64).fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % ONE {
            0 => serializer.serialize_u64(self.0 / ONE),
            _ => serializer.serialize_f64(self.0 as f64 / ONE as f64),
        }
    }
}
