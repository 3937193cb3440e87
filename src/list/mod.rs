//! A circular singly linked list with a cursor.
//!
//! The nodes live in one `Vec` and link to each other by index, so the ring needs no `unsafe` and
//! dropping it does not recurse. The list holds the node *before* the cursor, because that is the
//! one whose link changes when a node is added or removed:
//!
//! ```text
//!  before   cursor
//!    │        │
//!    ▼        ▼
//!    c ─────► a ─────► b        prints as [a,b,c]
//!    ▲                 │
//!    └─────────────────┘
//! ```

mod iter;
mod traits;

use std::collections::TryReserveError;

pub use self::iter::{IntoIter, Iter, IterMut};

/// A node's place in the arena. Half the size of a pointer, so twice as many fit in a cache.
type Link = u32;

/// The end of the chain of vacant nodes.
const NO_NODE: Link = Link::MAX;

#[derive(Clone, Debug)]
struct Node<T> {
    /// `None` once the node is removed.
    value: Option<T>,
    /// The next node of the ring or, once removed, the next vacant node.
    next: Link,
}

/// A ring of values with a cursor on one of them.
///
/// The list iterates, prints and compares from the cursor onward.
///
/// ```
/// use circle::CircularList;
///
/// let mut list: CircularList<char> = "abc".chars().collect();
/// list.move_next();
/// assert_eq!(list.to_string(), "[b,c,a]");
/// assert_eq!(list.remove(), Some('b'));
/// list.add('d');
/// assert_eq!(list.to_string(), "[c,a,d]");
/// ```
#[derive(Clone)]
pub struct CircularList<T> {
    /// The ring's nodes and the vacant ones, in no particular order.
    nodes: Vec<Node<T>>,
    /// The node before the cursor. It means nothing while the list is empty.
    before: Link,
    /// The first of the vacant nodes, which `add` uses before it grows the arena.
    vacant: Link,
    len: usize,
}

impl<T> CircularList<T> {
    /// An empty list. It does not allocate.
    pub const fn new() -> Self {
        Self { nodes: Vec::new(), before: NO_NODE, vacant: NO_NODE, len: 0 }
    }

    /// The number of values. O(1).
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the list has no values. O(1).
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The value at the cursor, or `None` in an empty list. O(1).
    pub fn current(&self) -> Option<&T> {
        self.node(self.cursor()?).value.as_ref()
    }

    /// The value at the cursor, to change in place. O(1).
    pub fn current_mut(&mut self) -> Option<&mut T> {
        self.node_mut(self.cursor()?).value.as_mut()
    }

    /// Inserts `value` just before the cursor; in an empty list it becomes the cursor.
    /// Amortised O(1).
    ///
    /// # Panics
    ///
    /// If the list already holds `u32::MAX` values.
    #[inline]
    pub fn add(&mut self, value: T) {
        let added = self.allocate(value);
        // The only node of a ring is its own neighbour on both sides.
        let cursor = self.cursor().unwrap_or(added);
        if !self.is_empty() {
            self.node_mut(self.before).next = added;
        }
        self.node_mut(added).next = cursor;
        self.before = added;
        self.len += 1;
    }

    /// Unlinks and returns the value at the cursor, which moves on to the next node. O(1).
    #[inline]
    pub fn remove(&mut self) -> Option<T> {
        let removed = self.cursor()?;
        self.node_mut(self.before).next = self.node(removed).next;
        self.node_mut(removed).next = self.vacant;
        self.vacant = removed;
        self.len -= 1;
        self.node_mut(removed).value.take()
    }

    /// Moves the cursor one node forward. O(1).
    pub fn move_next(&mut self) {
        self.advance(1);
    }

    /// Moves the cursor one node back. O(len): links only point forward, so it walks the ring.
    pub fn move_prev(&mut self) {
        self.advance(self.len.saturating_sub(1));
    }

    /// Moves the cursor `steps` nodes forward, link by link. O(steps).
    #[inline]
    pub fn advance(&mut self, steps: usize) {
        if !self.is_empty() {
            self.before = (0..steps).fold(self.before, |link, _| self.node(link).next);
        }
    }

    /// The values, once round the ring from the cursor. O(1) a value.
    pub fn iter(&self) -> Iter<'_, T> {
        self.into_iter()
    }

    /// Like [`Self::iter`], to change the values in place. It starts by borrowing every node, which
    /// takes time and memory in proportion to the greatest length that the list has had.
    ///
    /// ```
    /// let mut list = circle::CircularList::from([1, 2, 3]);
    /// list.iter_mut().for_each(|value| *value *= 10);
    /// assert_eq!(list.to_string(), "[10,20,30]");
    /// ```
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.into_iter()
    }

    /// Makes room for `additional` more values, so that adding them cannot run out of memory.
    ///
    /// # Errors
    ///
    /// If the memory cannot be reserved. The list is unchanged.
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        let vacant = self.nodes.len() - self.len;
        self.nodes.try_reserve(additional.saturating_sub(vacant))
    }

    fn cursor(&self) -> Option<Link> {
        (!self.is_empty()).then(|| self.node(self.before).next)
    }

    fn node(&self, link: Link) -> &Node<T> {
        &self.nodes[link as usize]
    }

    fn node_mut(&mut self, link: Link) -> &mut Node<T> {
        &mut self.nodes[link as usize]
    }

    /// Stores `value` in a node that is not yet part of the ring.
    #[inline]
    fn allocate(&mut self, value: T) -> Link {
        let node = Node { value: Some(value), next: NO_NODE };
        if self.vacant == NO_NODE {
            assert!(
                self.nodes.len() < NO_NODE as usize,
                "a CircularList is limited to u32::MAX values"
            );
            self.nodes.push(node);
            (self.nodes.len() - 1) as Link
        } else {
            let reused = self.vacant;
            self.vacant = std::mem::replace(self.node_mut(reused), node).next;
            reused
        }
    }
}

impl<T> Default for CircularList<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every node is either on the ring, with a value, or on the vacant chain, without one.
    fn assert_invariants(list: &CircularList<u8>) {
        let mut visits = vec![0; list.nodes.len()];
        let mut link = list.before;
        for _ in 0..list.len {
            link = list.node(link).next;
            assert!(list.node(link).value.is_some());
            visits[link as usize] += 1;
        }
        assert_eq!(link, list.before, "the ring closes");
        link = list.vacant;
        while link != NO_NODE {
            assert!(list.node(link).value.is_none());
            visits[link as usize] += 1;
            link = list.node(link).next;
        }
        assert_eq!(visits, vec![1; list.nodes.len()]);
    }

    #[test]
    fn the_ring_closes_and_reuses_its_nodes_at_sizes_zero_one_and_many() {
        let mut list = CircularList::new();
        for _ in 0..2 {
            for value in 0..5 {
                assert_invariants(&list);
                list.add(value);
            }
            while list.remove().is_some() {
                list.move_next();
                assert_invariants(&list);
            }
            assert_eq!(list.nodes.len(), 5);
        }
    }

    #[test]
    fn reserving_counts_the_vacant_nodes_as_room() {
        let mut list: CircularList<u8> = (0..8).collect();
        list.nodes.shrink_to_fit();
        list.remove();
        list.remove();
        list.try_reserve(2).unwrap();
        assert_eq!(list.nodes.capacity(), 8);
        list.try_reserve(3).unwrap();
        assert!(list.nodes.capacity() > 8);
        assert!(list.try_reserve(usize::MAX).is_err());
    }
}
