//! For each game, this layer has the cases, their right outputs, and the known mistakes.

pub mod list;
pub mod nochoice;
pub mod survivor;

pub mod josephus;

pub mod account;
mod counting;
pub mod exercise;
pub mod facts;
pub mod finding;
pub mod game;
pub mod hint;
mod random;
mod simpler;
