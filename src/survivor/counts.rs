//! Counts that change from round to round, and may go the other way round the circle.
//!
//! Every structure only goes forward. In a circle of 7, going back 2 is the same as going forward 5,
//! so each count becomes a number of players to pass over, and the structures need know no more.

use std::sync::Arc;

use super::{QuestionError, RulesError};
use crate::meter::Meter;

/// How many players each round counts. A negative count goes the other way round.
///
/// In round 1, count 1 is seat 0 in either direction. In a later round it is the neighbour of the
/// player who has just left, in the direction of the count. Clones share their list.
///
/// ```
/// use circle::survivor::Counts;
///
/// let repeating = Counts::listed([3, -2])?;
/// assert_eq!([1, 2, 3].map(|round| repeating.count(round, 0)), [3, -2, 3]);
/// assert_eq!(repeating.then(5)?.count(3, 0), 5);
/// assert_eq!(Counts::carried(1, [3, 2, -1])?.count(2, 2), -1);
/// # Ok::<(), circle::survivor::CountsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts(pub(super) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Fixed(u64),
    Listed { list: Arc<[i64]>, then: Option<u64> },
    Carried { first: u64, list: Arc<[i64]> },
}

/// Why some counts do not make a game, or a question does not fit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountsError {
    /// The list has no counts.
    #[error("there are no counts; expected at least one")]
    Empty,
    /// The count at this place in the list, from 1, is 0.
    #[error("count number {0} is 0; a round counts at least one player")]
    Zero(usize),
    /// The players do not carry one count each.
    #[error("there are {counts} carried counts; expected one for each of the {players} players")]
    NotOneEach {
        /// The length of the list.
        counts: u64,
        /// N.
        players: u64,
    },
    /// N or K is 0.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The game has no such round, seat or number of players.
    #[error(transparent)]
    Question(#[from] QuestionError),
}

impl Counts {
    /// Every round counts `k`, as in the plain game.
    ///
    /// # Errors
    ///
    /// If `k` is 0.
    pub fn fixed(k: u64) -> Result<Self, CountsError> {
        Ok(Self(Kind::Fixed(checked(k)?)))
    }

    /// Round 1 takes the first count, round 2 the next, and so on. When they run out, they repeat.
    ///
    /// # Errors
    ///
    /// If `list` is empty or has a 0.
    pub fn listed(list: impl Into<Arc<[i64]>>) -> Result<Self, CountsError> {
        Ok(Self(Kind::Listed { list: checked_list(list.into())?, then: None }))
    }

    /// Each seat carries a count of `list`. Round 1 counts `first`, and each later round takes the
    /// count of the player who has just left.
    ///
    /// # Errors
    ///
    /// If `first` is 0, or `list` is empty or has a 0.
    pub fn carried(first: u64, list: impl Into<Arc<[i64]>>) -> Result<Self, CountsError> {
        Ok(Self(Kind::Carried { first: checked(first)?, list: checked_list(list.into())? }))
    }

    /// The same counts, but every round that the list does not cover counts `k`. O(1).
    ///
    /// # Errors
    ///
    /// If `k` is 0.
    pub fn then(&self, k: u64) -> Result<Self, CountsError> {
        let k = checked(k)?;
        Ok(Self(match self.0.clone() {
            Kind::Fixed(_) => Kind::Fixed(k),
            Kind::Listed { list, .. } => Kind::Listed { list, then: Some(k) },
            Kind::Carried { list, .. } => Kind::Carried { first: k, list },
        }))
    }

    /// The count of the rounds that no list covers, if there is one. O(1).
    pub fn k(&self) -> Option<u64> {
        match self.0 {
            Kind::Fixed(k) | Kind::Carried { first: k, .. } => Some(k),
            Kind::Listed { then, .. } => then,
        }
    }

    /// The count of `round`, from 1, if the round before it removed the seat `leaver`. O(1).
    ///
    /// # Panics
    ///
    /// If the counts are carried, `round` is above 1, and there is no such seat.
    #[inline]
    pub fn count(&self, round: u64, leaver: u64) -> i128 {
        let place = round.saturating_sub(1);
        match &self.0 {
            &Kind::Fixed(k) => k.into(),
            Kind::Listed { list, then: Some(k) } if place >= list.len() as u64 => (*k).into(),
            Kind::Listed { list, .. } => list[(place % list.len() as u64) as usize].into(),
            &Kind::Carried { first, .. } if place == 0 => first.into(),
            Kind::Carried { list, .. } => list[leaver as usize].into(),
        }
    }

    /// How many of the `left` of `n` players a round passes over, going forward from the player after `leaver`.
    #[inline]
    pub(super) fn passes(&self, n: u64, left: u64, leaver: u64) -> u64 {
        let count = self.count(n - left + 1, leaver);
        let size = count.unsigned_abs() as u64;
        // Going back, count 1 is the player before the leaver, except in round 1.
        let steps = if count > 0 || left == n { size - 1 } else { size };
        let steps = if steps < left { steps } else { steps % left };
        if count > 0 || steps == 0 { steps } else { left - steps }
    }

    /// Undoes the rounds from the last to the first, and follows the survivor's place. It needs no
    /// memory, but it cannot know who leaves, so the counts must not be carried.
    pub(super) fn survivor(&self, n: u64, meter: &Meter<'_>) -> u64 {
        (2..=n).fold(0, |place, left| {
            meter.count(1);
            let (after_leaver, to_wrap) = (self.passes(n, left, 0) + 1, left - place);
            if after_leaver < to_wrap { place + after_leaver } else { after_leaver - to_wrap }
        })
    }
}

fn checked(k: u64) -> Result<u64, RulesError> {
    if k == 0 { Err(RulesError::NoCount) } else { Ok(k) }
}

fn checked_list(list: Arc<[i64]>) -> Result<Arc<[i64]>, CountsError> {
    match list.iter().position(|&count| count == 0) {
        Some(place) => Err(CountsError::Zero(place + 1)),
        None if list.is_empty() => Err(CountsError::Empty),
        None => Ok(list),
    }
}
