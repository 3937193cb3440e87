//! One level of the tree: nodes that count the players before each of their children.

use super::super::SizeError;
use super::super::memory::try_collect;
use super::{Target, fill};

/// Children of a node. Their counts fill one cache line.
pub(super) const FAN_OUT: usize = 16;

/// For each child, the players under the children before it. Signed, because every vector unit
/// can compare signed numbers.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Node([i32; FAN_OUT]);

#[derive(Clone, Debug)]
pub(super) struct Level(Vec<Node>);

impl Level {
    /// The level for a full circle of `players`, above children that span `child_span` seats.
    pub(super) fn new(players: usize, child_span: usize) -> Result<Self, SizeError> {
        let node = |players: usize| {
            Node(std::array::from_fn(|child| players.min(child * child_span) as i32))
        };
        try_collect(fill(players, child_span * FAN_OUT).map(node)).map(Self)
    }

    pub(super) fn try_clone(&self) -> Result<Self, SizeError> {
        try_collect(self.0.iter().copied()).map(Self)
    }

    /// Takes each target, in order, out of its node's counts, and points it at the child below.
    pub(super) fn descend(&mut self, targets: &mut [Target]) {
        for target in targets {
            let Node(before) = &mut self.0[target.node as usize];
            let mut later_children = 0;
            for count in &mut *before {
                let is_later = i32::from(*count > target.rank as i32);
                *count -= is_later;
                later_children += is_later;
            }
            let child = (FAN_OUT - 1 - later_children as usize) % FAN_OUT;
            target.node = target.node * FAN_OUT as u32 + child as u32;
            target.rank -= before[child] as u32;
        }
    }
}
