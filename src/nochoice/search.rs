//! How a deal turns out, found in constant memory.
//!
//! A position decides the next one, so once a position comes back the game repeats for ever. The
//! slow way to notice is to remember every position. Brent's method remembers one: it compares each
//! new position with a checkpoint, and moves the checkpoint up after 1, 2, 4, 8, ... rounds. Once
//! the checkpoint is inside the cycle and stays put for a whole period, play returns to it:
//!
//! ```text
//! round        0  1  2  3  4  5  6  7  8  9 10 11 12 13
//! position     a  b  c  D  E  F  G  H  I  D  E  F  G  H
//! checkpoint   ^  ^     ^           ^                 found: the period is 13 - 7
//! ```
//!
//! Two games played one period apart then first agree at the end of the lead-in, here round 3.

use super::rings::{Many, Piles, Rings, Two};
use super::{Ace, Card, DealError, Game};
use crate::meter::Meter;

/// How a game turns out when nothing limits its rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A player runs out of cards.
    PlayerOut {
        /// That player's seat.
        seat: usize,
        /// The round after which they have none.
        round: u64,
    },
    /// The position after round `lead_in` comes back every `period` rounds.
    Endless {
        /// The first round, from where the search began, whose position comes back.
        lead_in: u64,
        /// The fewest rounds after which it does.
        period: u64,
    },
}

/// What a census needs to know of a deal, which is quicker to find than a [`Verdict`].
/// [`Search::course_of`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// A player runs out of cards.
    Ends {
        /// That player's seat.
        seat: usize,
        /// The round after which they have none.
        round: u64,
    },
    /// Sooner or later the positions come back.
    Repeats {
        /// The fewest rounds after which they do.
        period: u64,
    },
    /// The search reached its limit.
    Undecided,
}

/// A search used up its rounds before a player was out or a position came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is undecided: no end and no repeat was found within the limit of {limit} rounds")]
#[non_exhaustive]
pub struct Undecided {
    /// The number of rounds searched.
    pub limit: u64,
}

/// Plays a game ahead while it watches for a position to come back.
///
/// ```
/// use circle::nochoice::{Ace, Game, Player, Search, Verdict};
///
/// let al = Player::new("Al", ["AC".parse()?, "3C".parse()?, "5C".parse()?]);
/// let bo = Player::new("Bo", ["2C".parse()?, "4C".parse()?]);
/// let mut game = Game::new([al, bo], Ace::Low)?;
///
/// let search = Search::new(1000);
/// assert_eq!(search.play_to_end(&mut game)?, Verdict::Endless { lead_in: 3, period: 6 });
/// assert_eq!(game.rounds_played(), 9);
///
/// search.play_to(&mut game, u64::MAX)?;
/// assert_eq!(game.rounds_played(), u64::MAX);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<'a> {
    limit: u64,
    meter: Meter<'a>,
}

impl<'a> Search<'a> {
    /// A search that gives up after `limit` rounds.
    ///
    /// An end within the limit is always found. So is a repeat whose lead-in and period add up to
    /// a third of the limit or less.
    pub fn new(limit: u64) -> Self {
        Self { limit, meter: Meter::default() }
    }

    /// Calls `observer` now and then with the number of rounds played since its last call.
    #[must_use]
    pub fn on_progress(self, observer: &'a dyn Fn(u64)) -> Self {
        Self { meter: Meter::new(observer), ..self }
    }

    /// Brings `game` to the end of round `last_round`, or to the round in which a player is out.
    /// It skips whole periods, and never plays more rounds than plain play would.
    ///
    /// # Errors
    ///
    /// If the limit comes first. `game` is left where the search stopped.
    pub fn play_to(&self, game: &mut Game, last_round: u64) -> Result<(), Undecided> {
        let players = game.players().len();
        match players {
            2 => self.skip_to::<Two>(game, last_round),
            _ => self.skip_to::<Many>(game, last_round),
        }
        let is_there = game.rounds_played() >= last_round || game.player_out().is_some();
        is_there.then_some(()).ok_or(Undecided { limit: self.limit })
    }

    /// Brings `game` to the round in which a player is out or a position first comes back.
    ///
    /// # Errors
    ///
    /// If the limit comes first. `game` is left where the search stopped.
    pub fn play_to_end(&self, game: &mut Game) -> Result<Verdict, Undecided> {
        let players = game.players().len();
        match players {
            2 => self.find_end::<Two>(game),
            _ => self.find_end::<Many>(game),
        }
    }

    /// How the game goes if `cards` are dealt in turn, as [`deal`](super::deal) does. It builds no
    /// [`Game`] and finds no lead-in, so it takes only a nanosecond or a few for each round.
    ///
    /// ```
    /// use circle::nochoice::{Ace, Card, Course, Search};
    ///
    /// let cards: Vec<Card> = Card::deck().take(5).collect();
    /// let search = Search::new(1000);
    /// assert_eq!(search.course_of(&cards, 2, Ace::Low)?, Course::Repeats { period: 6 });
    /// assert_eq!(search.course_of(&cards[..4], 2, Ace::Low)?, Course::Ends { seat: 0, round: 2 });
    /// # Ok::<(), circle::nochoice::DealError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are too few or too many players, or a card is dealt twice.
    pub fn course_of(&self, cards: &[Card], players: usize, ace: Ace) -> Result<Course, DealError> {
        match players {
            2 => self.follow_deal::<Two>(cards, 2, ace),
            _ if Game::PLAYERS.contains(&players) => self.follow_deal::<Many>(cards, players, ace),
            _ => Err(DealError::PlayerCount(players)),
        }
    }

    #[inline]
    fn follow_deal<P: Piles>(
        &self,
        cards: &[Card],
        players: usize,
        ace: Ace,
    ) -> Result<Course, DealError> {
        let (mut rings, mut dealt) = (Rings::<P>::new(players), 0_u64);
        for (&card, seat) in cards.iter().zip((0..players).cycle()) {
            let rank = card.rank(ace);
            if dealt >> rank & 1 == 1 {
                return Err(DealError::RepeatedCard(card));
            }
            dealt |= 1 << rank;
            rings.add(seat, rank);
        }
        // Most games are over by then, so nothing is compared before.
        let usual = (cards.len().pow(2) as u64 * 2 / 3).clamp(1, (self.limit / 8).max(1));
        let first = self.play(&mut rings, usual.min(self.limit), |_| false);
        let (then, period) = self.find_period(&mut rings, self.limit - first, usual);
        Ok(match (rings.seat_out(), period) {
            (Some(seat), _) => Course::Ends { seat, round: first + then },
            (None, Some(period)) => Course::Repeats { period },
            (None, None) => Course::Undecided,
        })
    }

    fn skip_to<P: Piles>(&self, game: &mut Game, last_round: u64) {
        let (mut rings, rounds) =
            (game.to_rings::<P>(), last_round.saturating_sub(game.rounds_played()));
        let (played, period) = self.find_period(&mut rings, rounds.min(self.limit), 1);
        if let Some(period) = period {
            self.play(&mut rings, (rounds - played) % period, |_| false);
        }
        game.catch_up(&rings, if period.is_some() { rounds } else { played });
    }

    fn find_end<P: Piles>(&self, game: &mut Game) -> Result<Verdict, Undecided> {
        let mut behind = game.to_rings::<P>();
        let mut ahead = behind.clone();
        let (played, period) =
            self.find_period(&mut ahead, self.limit.min(u64::MAX - game.rounds_played()), 1);
        let Some(period) = period else {
            game.catch_up(&ahead, played);
            let seat = game.player_out().ok_or(Undecided { limit: self.limit })?;
            return Ok(Verdict::PlayerOut { seat, round: game.rounds_played() });
        };
        ahead.clone_from(&behind);
        self.play(&mut ahead, period, |_| false);
        let most = if ahead.is_same(&behind) { 0 } else { played };
        let to_lead_in =
            self.play(&mut ahead, most, |ahead| behind.play_round() && ahead.is_same(&behind));
        game.catch_up(&ahead, to_lead_in + period);
        Ok(Verdict::Endless { lead_in: game.rounds_played() - period, period })
    }

    /// Plays until a position comes back, a player is out, or `rounds` rounds are played. Returns the
    /// rounds played, and the period. The first checkpoint stays for `patience` rounds.
    #[inline]
    fn find_period<P: Piles>(
        &self,
        rings: &mut Rings<P>,
        rounds: u64,
        mut patience: u64,
    ) -> (u64, Option<u64>) {
        let mut played = 0;
        while played < rounds && rings.seat_out().is_none() {
            let checkpoint = rings.clone();
            let since =
                self.play(rings, patience.min(rounds - played), |it| it.is_same(&checkpoint));
            played += since;
            if rings.is_same(&checkpoint) {
                return (played, Some(since));
            }
            patience = patience.saturating_mul(2);
        }
        (played, None)
    }

    /// Plays until a player is out, a position `stops` it, or `rounds` are played. Returns how many were.
    #[inline]
    fn play<P: Piles>(
        &self,
        rings: &mut Rings<P>,
        rounds: u64,
        mut stops: impl FnMut(&Rings<P>) -> bool,
    ) -> u64 {
        let (mut played, mut goes_on) = (0, rings.seat_out().is_none());
        while goes_on && played < rounds {
            let (start, end) = (played, played + Meter::BATCH.min(rounds - played));
            while goes_on && played < end {
                goes_on = rings.play_round() && !stops(rings);
                played += 1;
            }
            self.meter.count(played - start);
        }
        played
    }
}
