//! One level of the tree: nodes that count the players before each of their children.

use super::super::SizeError;
use super::super::memory::try_collect;
use super::fill;
use super::node::{FAN_OUT, Node};

/// The low levels have nearly all the nodes, and counts small enough to take half the cache.
#[derive(Clone, Debug)]
pub(super) enum Level {
    Low(Vec<Node<i16>>),
    High(Vec<Node<i32>>),
}

impl Level {
    /// The level for a full circle of `players`, above children that span `child_span` seats.
    pub(super) fn new(players: usize, child_span: usize) -> Result<Self, SizeError> {
        let span = child_span * FAN_OUT;
        let shares = fill(players, span);
        if i16::try_from(span).is_ok() {
            try_collect(shares.map(|players| Node::new(players, child_span))).map(Self::Low)
        } else {
            try_collect(shares.map(|players| Node::new(players, child_span))).map(Self::High)
        }
    }

    pub(super) fn try_clone(&self) -> Result<Self, SizeError> {
        match self {
            Self::Low(nodes) => try_collect(nodes.iter().copied()).map(Self::Low),
            Self::High(nodes) => try_collect(nodes.iter().copied()).map(Self::High),
        }
    }
}
