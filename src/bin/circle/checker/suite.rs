//! The cases of one check, in groups: generated, or read from the user's files.

use std::iter;
use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::{Either, Itertools};

use super::Setting;
use super::examine::examine;
use super::verdict::Verdict;
use crate::exercises::exercise::Presence;
use crate::exercises::facts::Facts;
use crate::exercises::layout::Layout;

/// The group of every case that has the right facts in the wrong words.
pub const FORMAT: &str = "format";
/// Right outputs are kept up to this size in all. Later ones are worked out for each run.
const KEPT_BYTES: usize = 64 << 20;

/// A suite of any game.
pub trait AnySuite: Sync {
    /// The name and number of cases of each group but `format`.
    fn groups(&self) -> Vec<(&'static str, u64)>;

    fn judges_format(&self) -> bool;

    /// The groups that run only if they are asked for, and were not.
    fn extra_credit(&self) -> &[&'static str];

    /// Works out the right outputs now, and once for all programs. They must not hang on inference.
    fn work_out(&mut self) -> Result<()>;

    fn examine(&self, setting: Setting<'_>) -> Result<Verdict>;

    fn case_names(&self) -> Vec<String>;

    /// Each case's input and right output.
    fn texts(&self) -> Result<Box<dyn Iterator<Item = Result<[String; 2]>> + '_>>;
}

pub struct Suite<E: Layout> {
    pub(super) exercise: E,
    pub(super) parts: Vec<Part<E>>,
    pub(super) judges_format: bool,
    extra_credit: Vec<&'static str>,
    seed: u64,
}

/// One group's cases.
pub(super) struct Part<E: Layout> {
    pub name: &'static str,
    /// `None` if the cases are `given`.
    pub group: Option<E::Group>,
    given: Vec<(String, E::Case)>,
    count: u64,
    /// Of the first cases.
    facts: Vec<Arc<Facts>>,
}

pub(super) struct Posed<E: Layout> {
    pub name: String,
    pub case: E::Case,
    facts: Option<Arc<Facts>>,
}

pub struct Choice<'a> {
    /// Their names, or `all`. With none, the usual ones.
    pub groups: &'a [String],
    pub is_for_files: bool,
    pub is_loose: bool,
    pub cases: u64,
    pub seed: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum ChoiceError {
    #[error("there is no group \"{0}\"; expected {1} or all")]
    Unknown(String, String),
    #[error("the group {0} is ruled out by {1}")]
    RuledOut(&'static str, &'static str),
    #[error("the group format has no cases of its own; name another group too")]
    OnlyFormat,
}

impl<E: Layout> Suite<E> {
    pub fn generated(exercise: E, choice: &Choice<'_>) -> Result<Self, ChoiceError> {
        let names = E::GROUPS.iter().map(|&(name, _)| name).chain(E::HAS_FORMAT.then_some(FORMAT));
        if let Some(unknown) =
            choice.groups.iter().find(|&it| it != "all" && !names.clone().contains(&&**it))
        {
            return Err(ChoiceError::Unknown(unknown.clone(), names.clone().join(", ")));
        }
        let is_named = |name: &str| choice.groups.iter().any(|group| group == name);
        let (is_usual, is_all) = (choice.groups.is_empty(), is_named("all"));
        let (mut chosen, mut extra_credit) = (Vec::new(), Vec::new());
        for &(name, group) in E::GROUPS {
            match exercise.presence(group) {
                Presence::RuledOutBy(flags) if is_named(name) => {
                    return Err(ChoiceError::RuledOut(name, flags));
                }
                Presence::RuledOutBy(_) => {}
                Presence::ExtraCredit if is_usual => extra_credit.push(name),
                Presence::Lenient if choice.is_for_files && !is_named(name) => {}
                _ if is_usual || is_all || is_named(name) => chosen.push((name, group)),
                _ => {}
            }
        }
        let groups =
            Some(chosen.len() as u64).filter(|&it| it > 0).ok_or(ChoiceError::OnlyFormat)?;
        let part = |(place, (name, group))| {
            let count = choice.cases / groups + u64::from(place < choice.cases % groups);
            Part { name, group: Some(group), given: Vec::new(), count, facts: Vec::new() }
        };
        let parts = (0..).zip(chosen).map(part).collect();
        let judges_format =
            E::HAS_FORMAT && !choice.is_loose && (is_usual || is_all || is_named(FORMAT));
        Ok(Self { exercise, parts, judges_format, extra_credit, seed: choice.seed })
    }

    pub fn given(exercise: E, given: Vec<(String, E::Case)>, is_loose: bool) -> Self {
        let count = given.len() as u64;
        let parts = vec![Part { name: "input", group: None, given, count, facts: Vec::new() }];
        let judges_format = E::HAS_FORMAT && !is_loose;
        Self { exercise, parts, judges_format, extra_credit: Vec::new(), seed: 0 }
    }

    pub(super) fn len(&self) -> u64 {
        self.parts.iter().map(|part| part.count).sum()
    }

    pub(super) fn check_limits(&self, layout: &E) -> Result<()> {
        if self.parts.iter().any(|part| part.group.is_some()) {
            layout.check_limits()
        } else {
            Ok(())
        }
    }

    fn cases<'a>(&'a self, part: &'a Part<E>) -> impl Iterator<Item = Posed<E>> + Send {
        let cases = match part.group {
            Some(group) => {
                let cases = self.exercise.cases(group, self.seed, part.count as usize);
                Either::Left(cases.map(|(name, case)| (name.to_owned(), case)))
            }
            None => Either::Right(part.given.iter().cloned()),
        };
        let facts = part.facts.iter().cloned().map(Some).chain(iter::repeat(None));
        cases.zip(facts).map(|((name, case), facts)| Posed { name, case, facts })
    }

    pub(super) fn cases_of<'a>(
        &'a self,
        parts: &'a [Part<E>],
    ) -> impl Iterator<Item = (&'a Part<E>, Posed<E>)> + Send {
        parts.iter().flat_map(|part| iter::repeat(part).zip(self.cases(part)))
    }
}

impl<E: Layout> Posed<E> {
    pub fn facts(&self, layout: &E) -> Result<Arc<Facts>> {
        let facts = self.facts.clone().map_or_else(|| layout.facts(&self.case).map(Arc::new), Ok);
        facts.with_context(|| format!("cannot use {} as a case", self.name))
    }
}

impl<E: Layout> AnySuite for Suite<E> {
    fn groups(&self) -> Vec<(&'static str, u64)> {
        self.parts.iter().map(|part| (part.name, part.count)).collect()
    }

    fn judges_format(&self) -> bool {
        self.judges_format
    }

    fn extra_credit(&self) -> &[&'static str] {
        &self.extra_credit
    }

    fn work_out(&mut self) -> Result<()> {
        self.check_limits(&self.exercise)?;
        let mut bytes = 0;
        for place in 0..self.parts.len() {
            let mut kept = Vec::new();
            for posed in self.cases(&self.parts[place]) {
                if bytes > KEPT_BYTES {
                    break;
                }
                let facts = posed.facts(&self.exercise)?;
                bytes += facts.text().len();
                kept.push(facts);
            }
            self.parts[place].facts = kept;
        }
        Ok(())
    }

    fn examine(&self, setting: Setting<'_>) -> Result<Verdict> {
        examine(self, setting)
    }

    fn case_names(&self) -> Vec<String> {
        self.cases_of(&self.parts).map(|(_, posed)| posed.name).collect()
    }

    fn texts(&self) -> Result<Box<dyn Iterator<Item = Result<[String; 2]>> + '_>> {
        self.check_limits(&self.exercise)?;
        Ok(Box::new(self.cases_of(&self.parts).map(|(_, posed)| {
            let mut output = posed.facts(&self.exercise)?.printed().join(E::SEPARATOR);
            output.extend((!output.is_empty()).then_some('\n'));
            Ok([self.exercise.feed(&posed.case).stdin, output])
        })))
    }
}
