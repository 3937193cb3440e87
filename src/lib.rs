//! A circular linked list, and two classic games that are played in a circle.
//!
//! - [`CircularList`] is a singly linked ring with a cursor.
//! - [`nochoice`] plays the card game No Choice, and tells how any deal ends.
//! - [`survivor`] plays the Survivor (Josephus) game, or answers without playing.
//!
//! The library returns values and never prints. The default feature `cli` is only for the `circle`
//! command, so depend on it with `default-features = false`.
//!
//! ```
//! use circle::survivor::{Jumps, Rules};
//!
//! // Josephus stood 31st of 41, with every third man counted out. Seats count from 0.
//! assert_eq!(Jumps::new(Rules::new(41, 3)?).survivor(), 30);
//! # Ok::<(), circle::survivor::RulesError>(())
//! ```

#![warn(unreachable_pub, missing_debug_implementations)]

pub mod list;
mod meter;
pub mod nochoice;
pub mod survivor;

#[doc(inline)]
pub use list::CircularList;
