//! The Survivor (Josephus) game.
//!
//! N players sit in a circle, in seats 0 to N-1. Counting starts on seat 0, the K-th player counted
//! is removed, and counting starts again on the next. The last one left survives.
//!
//! To get an answer, make a [`Plan`] for a [`Question`]. It picks the method and knows the cost, and
//! its [`Solver`] does the work:
//!
//! ```
//! use circle::survivor::{Answer, Method, Plan, Question, Rules};
//!
//! let plan = Plan::new(Rules::new(10_u64.pow(18), 7)?, Question::Survivor, Method::Auto)?;
//! assert!(plan.steps() < 1000.0);
//! assert!(matches!(plan.start()?.answer(), Answer::Survivor(459_717_405_259_920_304)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For counts that change from round to round, use a [`CountsPlan`] in the same way.
//!
//! Each method can also be used by itself:
//!
//! | Method | Gives | Time | Memory |
//! |---|---|---|---|
//! | [`ArrayGame`] | every round | O(NK log N) | N bytes |
//! | [`LinkedGame`] | every round | O(NK) | 8N bytes |
//! | [`TreeGame`] | every round | O(N log K) | under N/5 bytes |
//! | [`Jumps`] | one answer | O(min(N, K log N)) | none |
//!
//! ```
//! use circle::survivor::{Game, LinkedGame, Rules};
//!
//! let mut game = LinkedGame::new(Rules::new(5, 3)?)?;
//! assert_eq!(game.play_round(), Some(2));
//!
//! let mut removed = Vec::new();
//! game.clone().play_rounds(3, |seat| removed.push(seat));
//! assert_eq!(removed, [0, 4, 1]);
//!
//! assert_eq!(game.players_left(), 4);
//! assert_eq!(game.complete(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_game;
mod array;
mod cost;
mod counts;
mod counts_plan;
mod divisor;
mod game;
mod jumps;
mod laps;
mod linked;
mod memory;
mod plan;
mod rules;
mod saving;
mod solver;
mod survivors;
mod tree;

pub use array::ArrayGame;
pub use counts::{Counts, CountsError};
pub use counts_plan::CountsPlan;
pub use game::Game;
pub use jumps::Jumps;
pub use linked::LinkedGame;
pub use memory::SizeError;
pub use plan::{Method, Plan, Question, QuestionError};
pub use rules::{Rules, RulesError};
pub use saving::{SaveError, smallest_k};
pub use solver::{Answer, Solver};
pub use survivors::Survivors;
pub use tree::TreeGame;
