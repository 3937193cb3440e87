//! For each game: its input format, and the facts, cases and known mistakes that `check` needs.

pub mod list;
pub mod nochoice;
pub mod survivor;

pub mod josephus;

mod counting;
pub mod exercise;
pub mod facts;
pub mod layout;
pub mod random;
mod simpler;
