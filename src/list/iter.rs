//! Once round the ring from the cursor: by reference, by mutable reference and by value.

use std::iter::FusedIterator;

use super::{CircularList, Link, Node};

impl<'a, T> IntoIterator for &'a CircularList<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        Iter { nodes: &self.nodes, previous: self.before, left: self.len }
    }
}

/// The iterator of [`CircularList::iter`].
#[derive(Debug)]
pub struct Iter<'a, T> {
    nodes: &'a [Node<T>],
    previous: Link,
    left: usize,
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        self.left = self.left.checked_sub(1)?;
        self.previous = self.nodes[self.previous as usize].next;
        self.nodes[self.previous as usize].value.as_ref()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}

impl<T> FusedIterator for Iter<'_, T> {}

// Not derived, which would ask for `T: Clone`.
impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'a, T> IntoIterator for &'a mut CircularList<T> {
    type Item = &'a mut T;
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        let (next, left) = (self.cursor().unwrap_or_default(), self.len);
        IterMut { unvisited: self.nodes.iter_mut().map(Some).collect(), next, left }
    }
}

/// The iterator of [`CircularList::iter_mut`].
#[derive(Debug)]
pub struct IterMut<'a, T> {
    /// Taking each borrow out in its turn shows the compiler that no node is lent twice.
    unvisited: Vec<Option<&'a mut Node<T>>>,
    next: Link,
    left: usize,
}

impl<'a, T> Iterator for IterMut<'a, T> {
    type Item = &'a mut T;

    fn next(&mut self) -> Option<&'a mut T> {
        self.left = self.left.checked_sub(1)?;
        let node = self.unvisited[self.next as usize].take()?;
        self.next = node.next;
        node.value.as_mut()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<T> ExactSizeIterator for IterMut<'_, T> {}

impl<T> FusedIterator for IterMut<'_, T> {}

impl<T> IntoIterator for CircularList<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self)
    }
}

/// Takes the values out of a list, from the cursor onward. O(1) a value.
///
/// ```
/// let mut list = circle::CircularList::from(['a', 'b', 'c']);
/// list.move_next();
/// assert_eq!(String::from_iter(list), "bca");
/// ```
#[derive(Clone, Debug)]
pub struct IntoIter<T>(CircularList<T>);

impl<T> Iterator for IntoIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.remove()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len, Some(self.0.len))
    }
}

impl<T> ExactSizeIterator for IntoIter<T> {}

impl<T> FusedIterator for IntoIter<T> {}
