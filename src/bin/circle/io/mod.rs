//! Words, counts and times in; buffered text and JSON out. Nothing here knows a game.

pub mod count;
pub mod duration;
pub mod escape;
pub mod file;
pub mod input;
pub mod json;
mod lines;
pub mod numbers;
pub mod output;
