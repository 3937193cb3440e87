//! The players who are left, in seat order, with no sorting and no memory.
//!
//! Every method gives them in counting order, in which the seats rise but for one wrap. So it is
//! enough to find the wrap and start there.

use std::collections::BTreeMap;

use super::Jumps;
use super::any_game::AnyGame;
use crate::meter::Meter;

/// The answer to [`Question::Survivors`](super::Question::Survivors). There may be too many to hold,
/// so each is found as it is listed.
#[derive(Debug)]
pub struct Survivors<'a>(Source<'a>);

#[derive(Debug)]
enum Source<'a> {
    Game(&'a AnyGame, Meter<'a>),
    Jumps(Jumps<'a>, u64),
}

impl<'a> Survivors<'a> {
    pub(super) fn of(game: &'a AnyGame, observer: &'a dyn Fn(u64)) -> Self {
        Self(Source::Game(game, Meter::new(observer)))
    }

    pub(super) fn by_jumps(jumps: Jumps<'a>, count: u64) -> Self {
        Self(Source::Jumps(jumps, count))
    }

    /// The seats from `seat` up, and then those below it. O(N) in all after play, or else one jump
    /// for each.
    ///
    /// ```
    /// use circle::survivor::{Answer, Method, Plan, Question, Rules};
    ///
    /// let mut solver = Plan::new(Rules::new(5, 3)?, Question::Survivors(3), Method::Auto)?.start()?;
    /// let Answer::Survivors(left) = solver.answer() else { unreachable!() };
    /// assert!(left.starting_from(2).eq([3, 4, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn starting_from(self, seat: u64) -> impl Iterator<Item = u64> + 'a {
        let order = move |other: u64| other.wrapping_sub(seat);
        let seats: Box<dyn Iterator<Item = u64>> = match self.0 {
            Source::Game(game, meter) => {
                Box::new(list(game, order).inspect(move |_| meter.count(1)))
            }
            Source::Jumps(jumps, count) => Box::new(jump_to_each(jumps, count, order)),
        };
        seats
    }
}

fn list(game: &AnyGame, order: impl Fn(u64) -> u64 + Copy) -> impl Iterator<Item = u64> {
    let first = game.seats_left().next().map(order);
    let is_before_wrap = move |&seat: &u64| Some(order(seat)) >= first;
    let after_wrap = game.seats_left().skip_while(is_before_wrap);
    after_wrap.chain(game.seats_left().take_while(is_before_wrap))
}

fn jump_to_each(
    jumps: Jumps<'_>,
    count: u64,
    order: impl Fn(u64) -> u64,
) -> impl Iterator<Item = u64> {
    let seat_at = move |place| jumps.seat_left(count, place).expect("the place is below the count");
    // One jump can take minutes, so those that find the wrap are not made again.
    let mut known = BTreeMap::new();
    let mut order_at = |place| order(*known.entry(place).or_insert_with(|| seat_at(place)));
    let (mut wrap, mut upper) = (1, count);
    while wrap < upper {
        let middle = wrap.midpoint(upper);
        if order_at(middle) > order_at(0) {
            wrap = middle + 1;
        } else {
            upper = middle;
        }
    }
    let places = (wrap..count).chain(0..wrap);
    places.map(move |place| known.remove(&place).unwrap_or_else(|| seat_at(place)))
}
