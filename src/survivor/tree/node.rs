//! A node of the tree: for each of its children, the players under the children before it.

use std::ops::Sub;

/// Children of a node. Their counts fit in a cache line.
pub(super) const FAN_OUT: usize = 16;

/// A number of players. Signed, because every vector unit can compare signed numbers.
pub(super) trait Count: Copy + Ord + From<bool> + Into<i32> + Sub<Output = Self> {
    /// `players` must fit.
    fn new(players: u32) -> Self;
}

impl Count for i16 {
    fn new(players: u32) -> Self {
        players as Self
    }
}

impl Count for i32 {
    fn new(players: u32) -> Self {
        players as Self
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Node<C>(pub(super) [C; FAN_OUT]);

impl<C: Count> Node<C> {
    /// A node whose `players` fill children of `child_span` seats from the left.
    pub(super) fn new(players: usize, child_span: usize) -> Self {
        Self(std::array::from_fn(|child| C::new(players.min(child * child_span) as u32)))
    }

    /// The players under the children before `child`.
    pub(super) fn before(&self, child: usize) -> u32 {
        self.0[child].into() as u32
    }

    /// Uncounts the player of that `rank`, and returns the child that holds them: the last one
    /// with at most `rank` players before it.
    #[inline]
    pub(super) fn take(&mut self, rank: u32) -> usize {
        let rank = C::new(rank);
        // Two four-way choices wait for two loads in turn, where a binary search waits for four.
        let choose = |first: usize, stride: usize| {
            first + stride * (1..4).filter(|way| self.0[first + way * stride] <= rank).count()
        };
        let child = choose(choose(0, 4), 1);
        self.0 = self.0.map(|before| before - C::from(before > rank));
        child
    }
}
