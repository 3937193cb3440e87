//! These are list scripts, in groups.

use crate::exercises::random::Random;
use crate::formats::script::Op::{self, Add, Current, Next, Remove};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Add,
    Next,
    Remove,
    Empty,
    Mixed,
}

impl Group {
    pub fn named(self) -> &'static [(&'static str, &'static [Op])] {
        match self {
            Self::Add => &[
                ("first-node", &[Add]),
                ("current-is-the-first-node", &[Add, Current, Add, Current]),
                ("add-goes-before-the-cursor", &[Add, Add, Add, Current]),
            ],
            Self::Next => &[
                ("next-with-one-node", &[Add, Next, Current]),
                ("next-wraps-around", &[Add, Add, Next, Next, Next, Current]),
                ("add-after-a-move", &[Add, Add, Add, Next, Add]),
            ],
            Self::Remove => &[
                ("remove-moves-on", &[Add, Add, Add, Remove, Current]),
                ("down-to-one-node", &[Add, Add, Remove, Next, Current, Add]),
                ("remove-the-newest-node", &[Add, Add, Add, Next, Next, Remove, Add, Next]),
            ],
            Self::Empty => &[
                ("remove-the-only-node", &[Add, Remove]),
                ("no-words", &[]),
                ("current-when-empty", &[Current]),
                ("next-when-empty", &[Next]),
                ("remove-when-empty", &[Remove]),
                ("refill-after-emptying", &[Add, Remove, Remove, Add, Current]),
            ],
            Self::Mixed => &[("worked-example", &[Current, Add, Add, Add, Next, Remove, Remove])],
        }
    }

    pub fn random(self, random: &mut Random, size: usize) -> Vec<Op> {
        // One mix grows the list; the other keeps emptying it.
        let mix = random.pick(&[
            [Add, Add, Add, Next, Next, Current, Remove],
            [Add, Add, Next, Next, Current, Remove, Remove],
        ]);
        loop {
            let (mut ops, mut len) = (Vec::new(), 0);
            // A list that grows long belongs to the other groups.
            let is_too_long = |op, len| self == Self::Empty && op == Add && len == 1;
            while ops.len() < 4 + 3 * size {
                let op = random.pick(&mix);
                if self.allows(op, len) && !is_too_long(op, len) {
                    ops.push(op);
                    len = len_after(op, len);
                }
            }
            if self.holds(&ops) {
                return ops;
            }
        }
    }

    pub fn holds(self, ops: &[Op]) -> bool {
        let mut steps =
            ops.iter().scan(0, |len, &op| Some((op, std::mem::replace(len, len_after(op, *len)))));
        let shows_its_skill = match self {
            Self::Add => ops.contains(&Add),
            Self::Next => ops.contains(&Next),
            Self::Remove => ops.contains(&Remove),
            Self::Empty => ops.is_empty() || steps.clone().any(|(op, len)| meets_empty(op, len)),
            Self::Mixed => true,
        };
        shows_its_skill && steps.all(|(op, len)| self.allows(op, len))
    }

    /// Tells whether `op` may be used on a list of `len` nodes.
    fn allows(self, op: Op, len: usize) -> bool {
        match self {
            Self::Add => matches!(op, Add | Current) && !meets_empty(op, len),
            Self::Next => op != Remove && !meets_empty(op, len),
            Self::Remove => !meets_empty(op, len),
            Self::Empty => op == Add || op == Current || meets_empty(op, len),
            Self::Mixed => true,
        }
    }
}

fn len_after(op: Op, len: usize) -> usize {
    (len + usize::from(op == Add)).saturating_sub(usize::from(op == Remove))
}

fn meets_empty(op: Op, len: usize) -> bool {
    len_after(op, len) == 0
}
