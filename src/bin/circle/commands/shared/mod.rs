//! Several commands need this code, and lower layers may not touch clap or the terminal.

pub mod cases;
pub mod dialogue;
pub mod flags;
pub mod limits;
pub mod progress;
pub mod report;
pub mod sandbox;
pub mod terminal;
pub mod work;
