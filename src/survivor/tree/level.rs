//! One level of the tree: nodes that count the players before each of their children.

use super::super::SizeError;
use super::super::memory::try_collect;
use super::{Target, fill, prefetch};

/// Children of a node. Their counts fill one cache line.
pub(super) const FAN_OUT: usize = 16;

/// For each child, the players under the children before it. Signed, because every vector unit
/// can compare signed numbers.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Node([i32; FAN_OUT]);

impl Node {
    /// Uncounts the player of that `rank`, and returns the child that holds them: the last one
    /// with at most `rank` players before it.
    #[inline]
    fn take(&mut self, rank: i32) -> usize {
        let child = self.0.partition_point(|&before| before <= rank) - 1;
        self.0 = self.0.map(|before| before - i32::from(before > rank));
        child
    }
}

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
        prefetch(targets, |node| self.0[node].0[0] as u64);
        for target in targets {
            let node = &mut self.0[target.node as usize];
            let child = node.take(target.rank as i32);
            target.node = target.node * FAN_OUT as u32 + child as u32;
            target.rank -= node.0[child] as u32;
        }
    }
}
