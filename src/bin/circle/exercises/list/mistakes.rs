//! The list as people get it wrong.

use circle::CircularList;

use self::Mistake::*;
use super::script::Op;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    NumberedFromOne,
    AddsAfterCursor,
    AddMovesCursor,
    RemoveStepsBack,
    ReusesNumbers,
}

pub const ALL: [Mistake; 5] =
    [NumberedFromOne, AddsAfterCursor, AddMovesCursor, RemoveStepsBack, ReusesNumbers];

impl Mistake {
    pub fn hint(self) -> &'static str {
        match self {
            NumberedFromOne => "The program numbers from 1. The first number added is 0.",
            AddsAfterCursor => {
                "The program adds after the cursor. A new node goes just before it, so it prints last."
            }
            AddMovesCursor => {
                "The program moves the cursor to the new node. Adding leaves the cursor where it is."
            }
            RemoveStepsBack => {
                "The program moves the cursor back after a removal. It moves on to the next node."
            }
            ReusesNumbers => {
                "The program takes a new number from the list's size. Numbers count up and are never reused."
            }
        }
    }
}

/// Turns what `op` has rightly made of `list` into what it would have made with `mistakes`.
pub fn spoil(list: &mut CircularList<u32>, op: Op, mistakes: &[Mistake]) {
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
