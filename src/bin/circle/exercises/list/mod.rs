//! Checking a circular list.

pub mod script;

use std::io::Write;

use anyhow::Result;
use circle::CircularList;

use self::script::Op::{self, Add, Current, Next, Prev, Remove};
use self::script::{NumberList, write_step};
use super::exercise::{Exercise, Layout};
use super::random::Random;
use super::simpler::with_cuts;
use crate::io::input::Input;

pub struct List;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    NumberedFromOne,
    AddsAfterCursor,
    AddMovesCursor,
    RemoveStepsBack,
    ReusesNumbers,
}

impl Exercise for List {
    type Case = Vec<Op>;
    type Mistake = Mistake;

    const MISTAKES: &[Mistake] = &[
        Mistake::NumberedFromOne,
        Mistake::AddsAfterCursor,
        Mistake::AddMovesCursor,
        Mistake::RemoveStepsBack,
        Mistake::ReusesNumbers,
    ];

    fn edge_cases(&self) -> Vec<(String, Vec<Op>)> {
        let cases: [(&str, &[Op]); 13] = [
            ("first-node", &[Add]),
            ("next-with-one-node", &[Add, Next, Current]),
            ("remove-the-only-node", &[Add, Remove]),
            ("no-words", &[]),
            ("current-when-empty", &[Current]),
            ("next-when-empty", &[Next]),
            ("remove-when-empty", &[Remove]),
            ("add-goes-before-the-cursor", &[Add, Add, Add, Next, Add]),
            ("next-wraps-around", &[Add, Add, Next, Next, Next, Current]),
            ("remove-moves-on", &[Add, Add, Add, Remove, Current]),
            ("remove-the-newest-node", &[Add, Add, Add, Next, Next, Remove, Add, Next]),
            ("refill-after-emptying", &[Add, Add, Remove, Remove, Remove, Add, Add, Next]),
            ("worked-example", &[Current, Add, Add, Add, Next, Remove, Remove]),
        ];
        cases.map(|(name, ops)| (name.to_owned(), ops.to_vec())).into()
    }

    fn random_case(&self, random: &mut Random, size: usize) -> Vec<Op> {
        // One mix grows the list; the other keeps emptying it.
        let mix = random.pick(&[
            [Add, Add, Add, Next, Next, Current, Remove],
            [Add, Add, Next, Next, Current, Remove, Remove],
        ]);
        (0..4 + 3 * size).map(|_| random.pick(&mix)).collect()
    }

    fn read_case(&self, input: &mut Input) -> Result<Vec<Op>> {
        let mut ops = Vec::new();
        Op::read_all(input, &mut ops)?;
        Ok(ops)
    }

    fn simpler(&self, ops: &Vec<Op>, right_lines: usize) -> impl Iterator<Item = Vec<Op>> {
        // Each word prints a line or two, so these words include the one that went wrong.
        let up_to_the_fault =
            (right_lines < ops.len().saturating_sub(1)).then(|| ops[..=right_lines].to_vec());
        up_to_the_fault.into_iter().chain(with_cuts(ops.clone()))
    }

    fn write_right(&self, ops: &Vec<Op>, out: &mut impl Write) -> Result<()> {
        let mut numbers = NumberList::default();
        Ok(ops.iter().try_for_each(|&op| write_step(out, op, numbers.apply(op), &numbers.list))?)
    }

    fn write_mistaken(
        &self,
        ops: &Vec<Op>,
        mistakes: &[Mistake],
        out: &mut impl Write,
    ) -> Result<()> {
        let makes = |mistake| mistakes.contains(&mistake);
        let mut list = CircularList::new();
        let mut added = 0;
        for &op in ops {
            let value = list.current().copied();
            match op {
                Add => {
                    let number =
                        if makes(Mistake::ReusesNumbers) { list.len() as u32 } else { added };
                    added += 1;
                    let past_cursor = usize::from(makes(Mistake::AddsAfterCursor));
                    list.advance(past_cursor);
                    list.add(number + u32::from(makes(Mistake::NumberedFromOne)));
                    let steps_back =
                        if makes(Mistake::AddMovesCursor) { 1 } else { 2 * past_cursor };
                    (0..steps_back).for_each(|_| list.move_prev());
                }
                Remove => {
                    list.remove();
                    if makes(Mistake::RemoveStepsBack) {
                        list.move_prev();
                    }
                }
                Next => list.move_next(),
                Prev => list.move_prev(),
                Current => {}
            }
            write_step(out, op, value, &list)?;
        }
        Ok(())
    }

    fn hint(&self, mistake: Mistake) -> &'static str {
        match mistake {
            Mistake::NumberedFromOne => "The program numbers from 1. The first number added is 0.",
            Mistake::AddsAfterCursor => {
                "The program adds after the cursor. A new node goes just before it, so it prints last."
            }
            Mistake::AddMovesCursor => {
                "The program moves the cursor to the new node. Adding leaves the cursor where it is."
            }
            Mistake::RemoveStepsBack => {
                "The program moves the cursor back after a removal. It moves on to the next node."
            }
            Mistake::ReusesNumbers => {
                "The program takes a new number from the list's size. Numbers count up and are never reused."
            }
        }
    }
}

impl Layout<Vec<Op>> for List {
    fn input(&self, ops: &Vec<Op>) -> String {
        ops.iter().map(|op| op.word()).chain(["end"]).flat_map(|word| [word, "\n"]).collect()
    }
}
