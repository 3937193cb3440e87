//! Carries out a plan, in pieces short enough for a progress bar or a time limit.

use super::any_game::AnyGame;
use super::laps::LapGame;
use super::{ArrayGame, Counts, Game, Jumps, LinkedGame, Method, Plan, Question};
use super::{SizeError, Survivors, TreeGame, cost};
use crate::meter::Meter;

/// The most rounds in a batch, whose seats must stay in the fastest cache.
const BATCH_ROUNDS: u64 = 2048;
/// The steps to aim for in a batch: about a millisecond.
const BATCH_STEPS: f64 = 1e6;

/// The answer to a [`Question`].
///
/// ```
/// use circle::survivor::{Answer, Method, Plan, Question, Rules};
///
/// let rules = Rules::new(5, 3)?; // the order is 2, 0, 4, 1, 3
/// let ask = |question| Plan::new(rules, question, Method::Auto).unwrap().start().unwrap();
/// assert!(matches!(ask(Question::Survivor).answer(), Answer::Survivor(3)));
/// assert!(matches!(ask(Question::Round(3)).answer(), Answer::Fate { round: 3, seat: 4 }));
/// assert!(matches!(ask(Question::Seat(0)).answer(), Answer::Fate { round: 2, seat: 0 }));
/// if let Answer::Survivors(left) = ask(Question::Survivors(2)).answer() {
///     assert!(left.starting_from(0).eq([1, 3]));
/// }
/// # Ok::<(), circle::survivor::RulesError>(())
/// ```
#[derive(Debug)]
pub enum Answer<'a> {
    /// The seat that [`Question::Survivor`] asks for.
    Survivor(u64),
    /// The seats that [`Question::Survivors`] asks for.
    Survivors(Survivors<'a>),
    /// What [`Question::Round`] and [`Question::Seat`] ask for.
    Fate {
        /// From 1. Round N is the survivor's.
        round: u64,
        /// The seat that leaves in that round.
        seat: u64,
    },
}

impl Answer<'_> {
    /// The one seat that the answer names, or `None` for [`Self::Survivors`]. O(1).
    ///
    /// ```
    /// use circle::survivor::{Method, Plan, Question, Rules};
    ///
    /// let plan = Plan::new(Rules::new(41, 3)?, Question::Survivor, Method::Auto)?;
    /// assert_eq!(plan.start()?.answer().seat(), Some(30));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn seat(&self) -> Option<u64> {
        match *self {
            Self::Survivor(seat) | Self::Fate { seat, .. } => Some(seat),
            Self::Survivors(_) => None,
        }
    }
}

/// A [`Plan`] under way. The caller pulls as many removals as it wants to see, and then the answer.
///
/// A solver is `Send`, and after [`Plan::start`] nothing but [`Self::try_clone`] can fail.
///
/// ```
/// use circle::survivor::{Answer, Method, Plan, Question, Rules};
///
/// let mut solver = Plan::new(Rules::new(5, 3)?, Question::Survivor, Method::Play)?.start()?;
/// assert_eq!(solver.next_removal(), Some(2));
/// let copy = solver.try_clone()?;
///
/// let mut removed = Vec::new();
/// while let Some(seats) = solver.next_removals() {
///     removed.extend_from_slice(seats);
/// }
/// assert_eq!(removed, [0, 4, 1]);
/// assert!(matches!(solver.answer(), Answer::Survivor(3)));
///
/// assert_eq!((solver.players_left(), copy.players_left()), (1, 4));
/// assert!(copy.steps_taken() < solver.steps_taken());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    plan: Plan,
    /// `None` if the plan is to jump.
    game: Option<AnyGame>,
    /// `None` if every round counts the plan's K.
    counts: Option<Counts>,
    /// The seat that the latest round removed, which a carried count depends on.
    leaver: u64,
    /// The seats of the latest batch.
    removed: Vec<u64>,
    /// The round and the seat that were asked about, once play has reached them.
    fate: Option<(u64, u64)>,
}

impl Solver {
    pub(super) fn new(plan: Plan, counts: Option<Counts>) -> Result<Self, SizeError> {
        let game = match plan.method() {
            Method::Array => Some(AnyGame::Array(ArrayGame::new(plan.rules)?)),
            Method::Linked => Some(AnyGame::Linked(LinkedGame::new(plan.rules)?)),
            Method::Play if cost::favours_laps(plan.rules) => {
                Some(AnyGame::Laps(LapGame::new(plan.rules)?))
            }
            Method::Play => Some(AnyGame::Tree(TreeGame::new(plan.rules)?)),
            Method::Jump | Method::Auto => None,
        };
        Ok(Self { plan, game, counts, leaver: 0, removed: Vec::new(), fate: None })
    }

    /// Like `clone`, which aborts the process when memory runs out. O(N).
    ///
    /// # Errors
    ///
    /// If the copy does not fit in memory.
    pub fn try_clone(&self) -> Result<Self, SizeError> {
        let game = self.game.as_ref().map(AnyGame::try_clone).transpose()?;
        Ok(Self { game, counts: self.counts.clone(), removed: Vec::new(), ..*self })
    }

    /// N, less the rounds that have been played. O(1).
    ///
    /// For a [`Question::Seat`], [`Self::next_removals`] may have played on to the end of its batch.
    pub fn players_left(&self) -> u64 {
        self.game.as_ref().map_or(self.plan.rules.n(), AnyGame::players_left)
    }

    /// How many of [`Plan::steps`] the rounds played so far account for. O(1).
    pub fn steps_taken(&self) -> f64 {
        self.plan.steps_to(self.players_left())
    }

    /// Plays one round and returns the removed seat. Returns `None` as
    /// [`Self::next_removals`] does, which is faster for many rounds.
    pub fn next_removal(&mut self) -> Option<u64> {
        self.play(1)?.first().copied()
    }

    /// Plays for about a millisecond, or one round if that takes longer, and returns the removed
    /// seats in order. Returns `None` once the question is settled, or if the plan is to jump.
    pub fn next_removals(&mut self) -> Option<&[u64]> {
        let left = self.players_left();
        let next_round = self.plan.steps_to((left - 1).max(1)) - self.steps_taken();
        // The array's rounds get dearer as it empties, so one estimate holds for half the players.
        self.play(((BATCH_STEPS / next_round) as u64).min(left / 2).clamp(1, BATCH_ROUNDS))
    }

    /// Does whatever is left of [`Plan::steps`], and answers the question.
    pub fn answer(&mut self) -> Answer<'_> {
        self.answer_with_progress(&|_| {})
    }

    /// Like [`Self::answer`], and calls `observer` now and then with the number of steps taken since
    /// its last call.
    ///
    /// ```
    /// use circle::survivor::{Method, Plan, Question, Rules};
    ///
    /// let plan = Plan::new(Rules::new(1_000_000, 500_000)?, Question::Survivor, Method::Auto)?;
    /// let done = std::cell::Cell::new(0.0);
    /// let observer = |steps: u64| done.update(|done| done + steps as f64 / plan.steps());
    /// plan.start()?.answer_with_progress(&observer);
    /// assert!((0.9..1.1).contains(&done.get()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn answer_with_progress<'a>(&'a mut self, observer: &'a dyn Fn(u64)) -> Answer<'a> {
        let mut reported = self.steps_taken() as u64;
        while self.next_removals().is_some() {
            let taken = reported.max(self.steps_taken() as u64);
            observer(taken - reported);
            reported = taken;
        }
        let Plan { rules, question, .. } = self.plan;
        let Some(game) = &mut self.game else {
            return match &self.counts {
                Some(counts) => Answer::Survivor(counts.survivor(rules.n(), &Meter::new(observer))),
                None => jump(Jumps::new(rules).on_progress(observer), question),
            };
        };
        match question {
            Question::Survivor => Answer::Survivor(game.complete()),
            Question::Survivors(_) => Answer::Survivors(Survivors::of(game, observer)),
            Question::Round(_) | Question::Seat(_) => {
                let (round, seat) = self.fate.unwrap_or_else(|| (rules.n(), game.complete()));
                Answer::Fate { round, seat }
            }
        }
    }

    /// Plays up to `rounds` of the rounds that the question needs.
    fn play(&mut self, rounds: u64) -> Option<&[u64]> {
        let game = self.game.as_mut().filter(|_| self.fate.is_none())?;
        let first_round = self.plan.rules.n() - game.players_left() + 1;
        self.removed.clear();
        let rounds = rounds.min(game.players_left() - self.plan.left);
        match &self.counts {
            None => game.play_rounds(rounds, &mut self.removed),
            Some(counts) => {
                self.leaver = game.play_counts(
                    rounds,
                    counts,
                    self.plan.rules.n(),
                    self.leaver,
                    &mut self.removed,
                )
            }
        }
        let mut fates = (first_round..).zip(self.removed.iter().copied());
        self.fate = match self.plan.question {
            Question::Round(asked) => fates.find(|&(round, _)| round == asked),
            Question::Seat(asked) => fates.find(|&(_, seat)| seat == asked),
            Question::Survivor | Question::Survivors(_) => None,
        };
        if let Some((round, _)) = self.fate {
            self.removed.truncate((round - first_round + 1) as usize);
        }
        (!self.removed.is_empty()).then_some(&self.removed)
    }
}

fn jump(jumps: Jumps<'_>, question: Question) -> Answer<'_> {
    const CHECKED: &str = "the plan has checked its question";
    match question {
        Question::Survivor => Answer::Survivor(jumps.survivor()),
        Question::Survivors(count) => Answer::Survivors(Survivors::by_jumps(jumps, count)),
        Question::Round(round) => {
            Answer::Fate { round, seat: jumps.seat_in_round(round).expect(CHECKED) }
        }
        Question::Seat(seat) => {
            Answer::Fate { round: jumps.round_of_seat(seat).expect(CHECKED), seat }
        }
    }
}
