//! Says what each group is worth.

use std::fmt;
use std::iter::Sum;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::checker::AnySuite;
use crate::exercises::game::Game;
use crate::io::regex;

const ONE: i64 = 1_000_000;

/// Points are held in millionths, so that 0.1 and 0.2 add up to 0.3.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(i64);

/// These are the groups that are marked, in the order in which they run.
pub struct Scheme(pub Vec<Item>);

/// One suite, and the points of its groups. With none `given`, each group is worth 1.
pub struct Section<'a> {
    pub suite: &'a dyn AnySuite,
    /// This is set if the suite judges one class alone.
    pub class: Option<&'static str>,
    pub given: &'a [(String, Points)],
}

pub struct Item {
    /// This starts with the owner, if there is one, as in `list.add` or `ArrayGame.rounds`.
    pub name: String,
    pub owner: Option<&'static str>,
    /// This is the place of the item's suite.
    pub section: usize,
    pub game: Game,
    pub group: &'static str,
    pub points: Points,
    pub worth: Worth,
}

/// How a group's points count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Worth {
    /// They are a part of the maximum.
    Usual,
    /// They are added on top of the maximum.
    ExtraCredit,
    /// They are negative, and are taken off.
    Penalty,
}

/// Parses one `GROUP=P` for clap.
pub fn parse(text: &str) -> Result<(String, Points)> {
    let found =
        regex(r"^\s*([\w.-]+)\s*=\s*(-?(?:\d{1,6}(?:\.\d{1,6})?|\.\d{1,6}))\s*$").captures(text);
    let found = found.context(
        "expected a group, a game or a class with its points, such as ranks=2, list=40 or collections=-7",
    )?;
    Ok((found[1].to_owned(), Points::of(found[2].parse()?)))
}

impl Scheme {
    pub fn new<'a>(
        sections: impl Iterator<Item = Section<'a>>,
        has_several_games: bool,
    ) -> Result<Self> {
        let mut items = Vec::new();
        for (section, Section { suite, class, given }) in sections.enumerate() {
            let (game, groups) = (suite.game(), suite.groups());
            if groups.with_cases.iter().any(|&(_, cases)| cases == 0) {
                bail!("--cases must be at least {}, one a group", groups.with_cases.len());
            }
            for group in groups.names() {
                let is_extra = groups.extra_credit.contains(&group);
                // A memory group is about one class already.
                let owner = class.filter(|_| !(is_extra && groups.others.contains(&group)));
                let owner = owner.or(has_several_games.then(|| game.name()));
                let name = owner.map_or(group.to_owned(), |owner| format!("{owner}.{group}"));
                let own = given.iter().filter(|(word, _)| game.group_in(word) == group);
                let points = match own.at_most_one() {
                    Ok(Some(&(_, points))) => points,
                    Ok(None) if given.is_empty() => Points(ONE),
                    Ok(None) => continue,
                    Err(_) => bail!("--points names {name} twice"),
                };
                let worth = match is_extra {
                    _ if points < Points::ZERO => Worth::Penalty,
                    true => Worth::ExtraCredit,
                    false => Worth::Usual,
                };
                items.push(Item { name, owner, section, game, group, points, worth });
            }
        }
        // With nothing below it, extra credit is the whole task.
        if items.iter().all(|item| item.worth != Worth::Usual) {
            let extra = items.iter_mut().filter(|item| item.worth == Worth::ExtraCredit);
            extra.for_each(|item| item.worth = Worth::Usual);
        }
        Ok(Self(items))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|item| item.name.as_str())
    }

    pub fn max_score(&self) -> Points {
        self.0.iter().map(Item::part_of_maximum).sum()
    }
}

impl Item {
    pub fn part_of_maximum(&self) -> Points {
        if self.worth == Worth::Usual { self.points } else { Points::ZERO }
    }
}

impl Points {
    pub const ZERO: Self = Self(0);

    pub fn of(number: f64) -> Self {
        Self((number * ONE as f64).round() as i64)
    }

    /// Divides the points into shares that are as equal as they can be, and add up exactly.
    pub fn shared(self, shares: usize) -> impl Iterator<Item = Self> {
        let up_to = move |share: usize| self.0 * share as i64 / shares as i64;
        (0..shares).map(move |share| Self(up_to(share + 1) - up_to(share)))
    }

    /// Returns these points on a scale on which `all` is `maximum`, to two decimals.
    pub fn scaled(self, all: Self, maximum: f64) -> Self {
        let hundredths = (self.0 as f64 * maximum * 100.0 / all.0 as f64).round() as i64;
        Self(hundredths.saturating_mul(ONE / 100))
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
            0 => serializer.serialize_i64(self.0 / ONE),
            _ => serializer.serialize_f64(self.0 as f64 / ONE as f64),
        }
    }
}
