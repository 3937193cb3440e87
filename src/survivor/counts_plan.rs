//! A plan for a game whose counts may vary.

use super::counts::Kind;
use super::{Counts, CountsError, Method, Plan, Question, Rules, SizeError, Solver};

/// Like a [`Plan`], for any [`Counts`]. With a fixed count it does just what a `Plan` does.
///
/// ```
/// use circle::survivor::{Counts, CountsPlan, Method, Question};
///
/// let counts = Counts::carried(1, [3, 2, 1, -3, -1])?;
/// let mut solver = CountsPlan::new(5, counts, Question::Survivor, Method::Auto)?.start()?;
/// let removed: Vec<_> = std::iter::from_fn(|| solver.next_removal()).collect();
/// assert_eq!((removed, solver.answer().seat()), (vec![0, 3, 4, 2], Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CountsPlan {
    counts: Counts,
    /// This is the plan for a plain game that costs about as much.
    plain: Plan,
}

impl CountsPlan {
    /// Checks the question and settles the method. If the counts vary, [`Method::Jump`] finds only the
    /// survivor under listed counts, in O(N). For anything else it becomes [`Method::Play`], in O(N log N).
    ///
    /// # Errors
    ///
    /// If `n` is 0 or is not the number of carried counts, or if the question does not fit the game.
    pub fn new(
        n: u64,
        counts: Counts,
        question: Question,
        method: Method,
    ) -> Result<Self, CountsError> {
        let (list, can_jump) = match &counts.0 {
            &Kind::Fixed(k) => {
                return Ok(Self { plain: Plan::new(Rules::new(n, k)?, question, method)?, counts });
            }
            Kind::Carried { list, .. } if list.len() as u64 != n => {
                return Err(CountsError::NotOneEach { counts: list.len() as u64, players: n });
            }
            Kind::Carried { list, .. } => (list, false),
            Kind::Listed { list, .. } => (list, question == Question::Survivor),
        };
        let (method, k) = match method {
            Method::Array | Method::Linked => (method, mean_forward_count(n, list, counts.k())),
            // The largest K gives a tree in which any count, and so a count backwards too, is cheap.
            Method::Auto | Method::Jump if can_jump => (Method::Jump, u64::MAX),
            _ => (Method::Play, u64::MAX),
        };
        Ok(Self {
            plain: Plan::without_looking_ahead(Rules::new(n, k)?, question, method)?,
            counts,
        })
    }

    /// N. O(1).
    pub fn players(&self) -> u64 {
        self.plain.rules().n()
    }

    /// The counts that the plan was made for. O(1).
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// The method that was settled on. O(1).
    pub fn method(&self) -> Method {
        self.plain.method()
    }

    /// An estimate of the work, as in [`Plan::steps`]. O(1).
    pub fn steps(&self) -> f64 {
        self.plain.steps()
    }

    /// Reserves the memory and seats the players, as [`Plan::start`] does.
    ///
    /// # Errors
    ///
    /// If the game does not fit in the method's structure or in memory.
    pub fn start(&self) -> Result<Solver, SizeError> {
        let varies = !matches!(self.counts.0, Kind::Fixed(_));
        Solver::new(self.plain, varies.then(|| self.counts.clone()))
    }
}

/// The array and the list go back by going forward, so a negative count costs about a whole lap.
fn mean_forward_count(n: u64, list: &[i64], then: Option<u64>) -> u64 {
    let used = &list[..list.len().min(n.try_into().unwrap_or(usize::MAX))];
    let listed: f64 =
        used.iter().map(|&count| u64::try_from(count).map_or(n, |count| count.min(n)) as f64).sum();
    let mean = match then {
        Some(k) => (listed + (n - used.len() as u64) as f64 * k.min(n) as f64) / n as f64,
        None => listed / used.len() as f64,
    };
    (mean.ceil() as u64).max(1)
}
