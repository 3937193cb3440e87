//! Comparing, printing and building lists. All go from the cursor onward.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::CircularList;

/// Lists are equal when they hold equal values from their cursors onward.
impl<T: PartialEq> PartialEq for CircularList<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.iter().eq(other)
    }
}

impl<T: Eq> Eq for CircularList<T> {}

/// Like [`Ord`], for values that may be unordered.
impl<T: PartialOrd> PartialOrd for CircularList<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.iter().partial_cmp(other)
    }
}

/// Lists are in dictionary order, from their cursors onward. O(len).
///
/// ```
/// # use circle::CircularList;
/// assert!(CircularList::from([1, 2, 9]) < CircularList::from([1, 3]));
/// ```
impl<T: Ord> Ord for CircularList<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other)
    }
}

/// Hashes the values from the cursor onward, wherever their nodes lie. O(len).
///
/// ```
/// # use circle::CircularList;
/// let seen = std::collections::HashSet::from([CircularList::from([1, 2])]);
/// assert!(seen.contains(&[1, 2].into()) && !seen.contains(&[2, 1].into()));
/// ```
impl<T: Hash> Hash for CircularList<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Without the length, the pair ([1], [2]) would hash as ([1, 2], []) does.
        self.len.hash(state);
        self.iter().for_each(|value| value.hash(state));
    }
}

/// Prints `[a,b,c]`, from the cursor onward.
impl<T: fmt::Display> fmt::Display for CircularList<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        for (place, value) in self.iter().enumerate() {
            if place > 0 {
                f.write_str(",")?;
            }
            value.fmt(f)?;
        }
        f.write_str("]")
    }
}

impl<T: fmt::Debug> fmt::Debug for CircularList<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

/// Adds each value before the cursor, so they keep their order.
impl<T> Extend<T> for CircularList<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.add(value));
    }
}

/// The cursor starts on the first value.
impl<T> FromIterator<T> for CircularList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut list = Self::new();
        list.extend(values);
        list
    }
}

/// The cursor starts on the first value. O(N).
///
/// ```
/// assert_eq!(circle::CircularList::from([4, 5]).current(), Some(&4));
/// ```
impl<T, const N: usize> From<[T; N]> for CircularList<T> {
    fn from(values: [T; N]) -> Self {
        Self::from_iter(values)
    }
}

/// The cursor starts on the first value. O(len).
///
/// ```
/// assert_eq!(circle::CircularList::from(vec![4, 5]).current(), Some(&4));
/// ```
impl<T> From<Vec<T>> for CircularList<T> {
    fn from(values: Vec<T>) -> Self {
        Self::from_iter(values)
    }
}
