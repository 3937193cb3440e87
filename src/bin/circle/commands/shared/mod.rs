//! What several commands need, and lower layers may not touch: clap and the terminal.

pub mod cases;
pub mod dialogue;
pub mod finding;
pub mod flags;
pub mod progress;
pub mod terminal;
