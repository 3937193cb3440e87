//! The library through its public API, against naive models and published figures.

mod cards;
mod counts;
mod dealing;
#[path = "../support/deals.rs"]
mod deals;
mod list;
#[path = "../support/model.rs"]
mod model;
mod nochoice;
#[path = "../support/seeded.rs"]
mod seeded;
mod solver;
mod survivor;
