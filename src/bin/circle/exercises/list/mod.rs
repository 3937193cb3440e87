//! Tests a circular list.

mod cases;
pub mod class;
mod inspect;
mod output;
mod structure;

use anyhow::Result;
use circle::CircularList;

use self::Mistake::*;
use self::cases::Group;
use self::class::{CIRCULAR_LIST, Caller};
use super::exercise::{COLLECTIONS, Exercise, Fitted, Interface, Membership, Probe, sizes};
use super::facts::{FactKind, Facts, FoundFact};
use super::finding::{Finding, NO_CLASS, Ruling};
use super::game::Game;
use super::hint::Hint;
use super::random::Random;
use super::simpler::with_cuts;
use crate::formats::script::{NumberList, Op};
use crate::io::input::Input;
use crate::nodes::story::{Effect, Step, Suspect};
use crate::process::call::{Call, Class};
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::Problem;

#[derive(Clone, Default)]
pub struct List {
    /// This is set if a class is tested.
    caller: Option<Caller>,
}

impl Exercise for List {
    type Case = Vec<Op>;
    type Group = Group;
    type Mistake = Mistake;

    const GAME: Game = Game::List;
    const GROUPS: &[(&str, Group)] = &[
        ("add", Group::Add),
        ("next", Group::Next),
        ("remove", Group::Remove),
        ("empty", Group::Empty),
        ("mixed", Group::Mixed),
    ];

    fn named_cases(&self, group: Group) -> Vec<(&'static str, Vec<Op>)> {
        group.named().iter().map(|&(name, ops)| (name, ops.to_vec())).collect()
    }

    fn random_cases(
        &self,
        group: Group,
        mut random: Random,
        count: usize,
    ) -> impl Iterator<Item = Vec<Op>> + Send {
        sizes(count).map(move |size| group.random(&mut random, size))
    }

    fn membership(&self, group: Group, ops: &Vec<Op>) -> Membership {
        group.holds(ops).into()
    }

    fn read_case(&self, input: &mut Input) -> Result<Vec<Op>> {
        let mut ops = Vec::new();
        Op::read_all(input, &mut ops)?;
        Ok(ops)
    }

    fn program_input(&self, ops: &Vec<Op>) -> ProgramInput {
        let words = ops.iter().map(|op| op.word()).chain(["end"]);
        let stdin = words.flat_map(|word| [word, "\n"]).collect();
        let calls = self.caller.map(|caller| caller.calls(ops)).unwrap_or_default();
        ProgramInput { stdin, calls, ..ProgramInput::default() }
    }

    fn classes(&self) -> Vec<&'static Class> {
        vec![&CIRCULAR_LIST]
    }

    fn inspect(&self, group: &str, probe: Probe<'_>) -> Result<Option<Finding>> {
        let is_mixed = Self::group_named(group) == Some(Group::Mixed);
        if is_mixed && self.caller.is_some() { inspect::find(probe) } else { Ok(None) }
    }

    fn rule(&self, group: &str, probe: Probe<'_>) -> Result<Option<(&'static str, Ruling)>> {
        let ruling = match self.caller {
            _ if group != COLLECTIONS => return Ok(None),
            Some(caller) => {
                structure::judge(caller, &self.expected(&structure::OPS.into())?, probe)?
            }
            None => Ruling::Unchecked(NO_CLASS),
        };
        Ok(Some((CIRCULAR_LIST.name, ruling)))
    }

    fn misfit(&self, run: &Run) -> Option<Problem> {
        let problem =
            Problem::new("it has a numbered menu, and circle sends words such as add and next");
        let step = "Make the program read those words, or give circle the class CircularList.";
        output::is_numbered_menu(&run.stdout).then(|| problem.with_next_step(step))
    }

    fn effects(&self, calls: &[Call]) -> Vec<Effect> {
        class::effects(calls)
    }

    fn suspect(&self, steps: &[Step], probe: Probe<'_>) -> Result<Suspect> {
        class::suspect(steps, probe)
    }

    fn value_in(fact: &str) -> Option<&str> {
        fact.strip_prefix("Current: ").or(fact.strip_prefix("Remove: ")).or(Some(fact))
    }

    /// Empty methods are right about an empty list.
    fn shows_work(&self, expected: &Facts) -> bool {
        self.caller.is_none() || expected.text().contains(|c: char| c.is_ascii_digit())
    }

    fn compared(&self) -> &'static str {
        if self.caller.is_some() { "result" } else { "line" }
    }

    fn find_facts<'a>(&self, ops: &Vec<Op>, run: &'a Run, _: usize) -> Vec<FoundFact<'a>> {
        match self.caller {
            Some(caller) => caller.facts(ops, run, false),
            None => output::find_facts(&run.stdout),
        }
    }

    fn find_exact_text<'a>(&self, ops: &Vec<Op>, run: &'a Run) -> Option<Vec<FoundFact<'a>>> {
        Some(match self.caller {
            Some(caller) => caller.facts(ops, run, true),
            None => FoundFact::lines(run.stdout.trim_end()).collect(),
        })
    }

    fn fit(&mut self, interface: Interface, probe: Probe<'_>) -> Result<Option<Fitted<Vec<Op>>>> {
        self.caller = (interface == Interface::Class).then(|| Caller::learn(probe)).transpose()?;
        Ok(None)
    }

    fn add_output(&self, ops: &Vec<Op>, mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
        let mut numbers = NumberList::default();
        for &op in ops {
            let value = numbers.apply(op);
            make_mistakes(&mut numbers.list, op, mistakes);
            if let Some(reply) = op.reply(value) {
                facts.add(FactKind::Step, reply)?;
            }
            facts.add(FactKind::State, &numbers.list)?;
        }
        Ok(())
    }

    fn simpler(&self, ops: &Vec<Op>, right_facts: usize) -> impl Iterator<Item = Vec<Op>> {
        // Each word has a fact or two, so these words include the one that went wrong.
        let up_to_the_fault =
            (right_facts < ops.len().saturating_sub(1)).then(|| ops[..=right_facts].to_vec());
        // Where an `add` cannot go alone, it may go with its `remove`.
        let pairs = (1..ops.len()).rev().map(|end| [&ops[..end - 1], &ops[end + 1..]].concat());
        up_to_the_fault.into_iter().chain(with_cuts(ops.clone())).chain(pairs)
    }

    fn mistakes(&self) -> Vec<(Mistake, Hint)> {
        HINTS.map(|(mistake, text)| (mistake, Hint::new(text))).into()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    NumberedFromOne,
    AddsAfterCursor,
    AddMovesCursor,
    RemoveStepsBack,
    ReusesNumbers,
}

#[rustfmt::skip]
const HINTS: [(Mistake, &str); 5] = [
    (NumberedFromOne, "The program numbers from 1. The first number added is 0."),
    (AddsAfterCursor, "The program adds after the cursor. A new node goes just before it, so it prints last."),
    (AddMovesCursor, "The program moves the cursor to the new node. Adding leaves the cursor where it is."),
    (RemoveStepsBack, "The program moves the cursor back after a removal. It moves on to the next node."),
    (ReusesNumbers, "The program takes a new number from the list's size. Numbers count up and are never reused."),
];

/// Turns what `op` has rightly made of `list` into what it would have made with `mistakes`.
fn make_mistakes(list: &mut CircularList<u32>, op: Op, mistakes: &[Mistake]) {
    let makes = |mistake| mistakes.contains(&mistake);
    if op == Op::Remove && makes(RemoveStepsBack) {
        list.move_prev();
    } else if op == Op::Add && !mistakes.is_empty() {
        list.move_prev();
        let added = list.remove().unwrap_or_default();
        let number = if makes(ReusesNumbers) { list.len() as u32 } else { added };
        let past_cursor = usize::from(makes(AddsAfterCursor));
        list.advance(past_cursor);
        list.add(number + u32::from(makes(NumberedFromOne)));
        let steps_back = if makes(AddMovesCursor) { 1 } else { 2 * past_cursor };
        (0..steps_back).for_each(|_| list.move_prev());
    }
}
