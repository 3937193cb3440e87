//! Reads the calls that a No Choice program makes on its lists, as a driver has followed them.

use anyhow::Result;
use circle::nochoice::{Card, Player};
use itertools::Itertools;
use serde::Deserialize;

use crate::exercises::exercise::Probe;
use crate::formats::cards;
use crate::formats::deal::Deal;
use crate::process::call::Call;
use crate::process::run::{ProgramInput, Run};

pub type Pile = Vec<Card>;

/// One list, as it is at some moment.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Shown {
    text: String,
    /// The texts in the fields of the value at the cursor.
    pub at_cursor: Vec<String>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct ListCall {
    /// The lists are numbered in the order in which they were made.
    pub list: usize,
    pub method: String,
    pub argument: String,
    /// Each is a method and a line, with the innermost first.
    pub callers: Vec<(String, u64)>,
}

pub struct Step {
    pub call: ListCall,
    pub before: Vec<Shown>,
    pub after: Vec<Shown>,
}

/// A run that came to its end.
pub struct Trail {
    pub steps: Vec<Step>,
    pub run: Run,
}

pub fn input(deal: &Deal, asks: bool) -> ProgramInput {
    ProgramInput { calls: vec![Call::Follow { asks }], ..deal.to_string().into() }
}

pub fn piles<'a>(players: impl Iterator<Item = &'a Player>) -> Vec<Pile> {
    players.map(|player| player.pile().iter().copied().collect()).collect()
}

impl Shown {
    /// Gives the cards from the cursor on, if the list has nothing else.
    pub fn pile(&self) -> Option<Pile> {
        let inside = self.text.trim().strip_prefix('[')?.strip_suffix(']')?;
        inside
            .split_terminator(',')
            .map(|word| cards::joined(&word.replace(' ', "").to_uppercase()))
            .collect()
    }
}

impl Trail {
    pub fn follow(deal: &Deal, probe: Probe<'_>) -> Result<Option<Self>> {
        Ok(Self::of(probe(&input(deal, false))?))
    }

    pub fn of(run: Run) -> Option<Self> {
        let events: Vec<(Option<ListCall>, Vec<Shown>)> =
            run.replies.iter().filter_map(|reply| reply.read()).collect();
        let step = |((call, before), (_, after)): ((Option<ListCall>, _), (_, _))| {
            Some(Step { call: call?, before, after })
        };
        let has_ended = events.last()?.0.is_none() && run.ending.is_success();
        let steps = events.into_iter().tuple_windows().map(step).collect::<Option<_>>()?;
        has_ended.then_some(Self { steps, run })
    }

    /// Finds the first step after which each of the `dealt` piles is in a list. Gives it, and those lists.
    pub fn reading(&self, dealt: &[Pile]) -> Option<(usize, Vec<usize>)> {
        self.steps.iter().enumerate().find_map(|(place, step)| {
            let list_of = |pile: &Pile| {
                step.after
                    .iter()
                    .positions(|list| list.pile().as_ref() == Some(pile))
                    .exactly_one()
                    .ok()
            };
            Some((place, dealt.iter().map(list_of).collect::<Option<_>>()?))
        })
    }
}
