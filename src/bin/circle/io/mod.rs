//! Reads words, counts and times, and writes buffered text and JSON. Nothing here knows a game.

pub mod count;
pub mod duration;
pub mod escape;
pub mod file;
pub mod input;
pub mod json;
pub mod lines;
pub mod numbers;
pub mod output;
pub mod table;
pub mod text;
pub mod usage;

/// Compiles one of our own patterns.
pub fn regex(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).expect("our own patterns are valid")
}
