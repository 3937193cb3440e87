//! A question about a game, the method that will answer it, and what that will cost.

use super::{Jumps, Rules, SizeError, Solver, TreeGame, cost};

/// How far a plan follows a player to learn when they leave: some tens of milliseconds.
const LOOK_AHEAD_STEPS: u64 = 1 << 24;
/// A plan that is cheaper than this at worst is not worth looking ahead for.
const WORTH_LOOKING_AHEAD: f64 = 1e10;

/// What to find out about a game. [`Answer`](super::Answer) has an example of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// Who is left in the end?
    Survivor,
    /// Who is left when this many players are, from 1 to N?
    Survivors(u64),
    /// Who leaves in this round, from 1 to N? Round N is the survivor's.
    Round(u64),
    /// In which round does this seat leave, from 0 to N-1?
    Seat(u64),
}

/// How to answer. Every method gives the same answers, and [`Plan::steps`] says at what cost.
///
/// ```
/// use circle::survivor::{Method, Plan, Question, Rules};
///
/// let rules = Rules::new(1_000_000, 100)?;
/// let steps = |method| Plan::new(rules, Question::Survivor, method).map(Plan::steps);
/// assert!(steps(Method::Jump)? < steps(Method::Play)?);
/// assert!(steps(Method::Play)? < steps(Method::Linked)?);
/// assert!(steps(Method::Linked)? < steps(Method::Array)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The cheaper of [`Self::Play`] and [`Self::Jump`]. Use it if only the answer matters.
    Auto,
    /// The fastest way to play round by round. Use it if the removals matter too.
    Play,
    /// [`Jumps`], which take no memory and yield no removals.
    Jump,
    /// Round by round on an [`ArrayGame`](super::ArrayGame).
    Array,
    /// Round by round on a [`LinkedGame`](super::LinkedGame).
    Linked,
}

/// A question about a round, a seat or a number of players that the game does not have.
///
/// ```
/// use circle::survivor::{Method, Plan, Question, Rules};
///
/// let error = Plan::new(Rules::new(5, 3)?, Question::Round(6), Method::Auto).unwrap_err();
/// assert_eq!(error.to_string(), "the round is 6; expected 1 to 5");
/// # Ok::<(), circle::survivor::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} is {found}; expected {least} to {most}")]
pub struct QuestionError {
    what: &'static str,
    found: u64,
    least: u64,
    most: u64,
}

/// A question that fits its game, with a method chosen. Nothing is reserved or played yet, so a
/// caller can turn down a plan that would take too long.
///
/// ```
/// use circle::survivor::{Method, Plan, Question, Rules};
///
/// let rules = Rules::new(100_000_000, 1000)?;
/// let few = Plan::new(rules, Question::Survivors(10), Method::Auto)?;
/// let many = Plan::new(rules, Question::Survivors(10_000_000), Method::Auto)?;
/// assert_eq!((few.method(), many.method()), (Method::Jump, Method::Play));
/// assert!(few.steps() < 1e6 && many.steps() < 1e9);
/// assert_eq!(few.rules(), rules);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub(super) rules: Rules,
    pub(super) question: Question,
    /// Never [`Method::Auto`].
    method: Method,
    /// The players who are left once the question is settled, at the latest.
    pub(super) left: u64,
}

impl Plan {
    /// Checks the question and settles the method. O(1), except that a [`Question::Seat`] that
    /// could take many seconds is followed for some milliseconds, in case that player leaves early.
    ///
    /// # Errors
    ///
    /// If the game has no such round, seat or number of players.
    pub fn new(rules: Rules, question: Question, method: Method) -> Result<Self, QuestionError> {
        let mut plan = Self::without_looking_ahead(rules, question, method)?;
        if let Question::Seat(seat) = question
            && plan.steps() > WORTH_LOOKING_AHEAD
            && let Some(round) = Jumps::new(rules).follow(seat, LOOK_AHEAD_STEPS)
        {
            plan.left = (rules.n() - round).max(1);
        }
        Ok(plan)
    }

    pub(super) fn without_looking_ahead(
        rules: Rules,
        question: Question,
        method: Method,
    ) -> Result<Self, QuestionError> {
        let n = rules.n();
        let within = |what, found, least, most| match (least..=most).contains(&found) {
            true => Ok(found),
            false => Err(QuestionError { what, found, least, most }),
        };
        let left = match question {
            Question::Survivor => 1,
            Question::Survivors(count) => within("the number of survivors", count, 1, n)?,
            Question::Round(round) => (n - within("the round", round, 1, n)?).max(1),
            Question::Seat(seat) => within("the seat", seat, 0, n - 1).map(|_| 1)?,
        };
        let mut plan = Self { rules, question, method, left };
        if method == Method::Auto {
            let [play, jump] = [Method::Play, Method::Jump].map(|method| Self { method, ..plan });
            let can_play = n <= TreeGame::MAX_PLAYERS as u64;
            plan = if can_play && play.steps() < jump.steps() { play } else { jump };
        }
        Ok(plan)
    }

    /// The rules that the plan was made for. O(1).
    pub fn rules(self) -> Rules {
        self.rules
    }

    /// The method, with [`Method::Auto`] replaced by its choice. O(1).
    pub fn method(self) -> Method {
        self.method
    }

    /// An estimate of the work, in steps of a nanosecond or a few. O(1).
    ///
    /// Only the rounds up to the answer count, so an early round is cheap in any game.
    pub fn steps(self) -> f64 {
        self.steps_to(self.left) + self.seats_named()
    }

    /// Reserves the memory and seats the players. O(N), or O(1) for [`Method::Jump`].
    ///
    /// # Errors
    ///
    /// If the game does not fit in the method's structure or in memory.
    pub fn start(self) -> Result<Solver, SizeError> {
        Solver::new(self, None)
    }

    /// The steps from the start of the game until `left` players are left.
    pub(super) fn steps_to(self, left: u64) -> f64 {
        match self.method {
            Method::Array => cost::array(self.rules, left),
            Method::Linked => cost::linked(self.rules, left),
            Method::Play => cost::play(self.rules, left),
            Method::Jump | Method::Auto => cost::jump(self.rules, left) * self.seats_named(),
        }
    }

    fn seats_named(self) -> f64 {
        if let Question::Survivors(count) = self.question { count as f64 } else { 1.0 }
    }
}
