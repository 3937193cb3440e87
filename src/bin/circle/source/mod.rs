//! Takes one piece of work from its plans to its verdicts. `check`, `grade` and `bench` all follow these steps:
//!
//! 1. `choose` builds each plan's code, and learns which of several functions is the `target`.
//! 2. `check` has the plan's suite judge it, on cases that depend on its `salt`.
//! 3. `locate`, `account` and `advice` explain a failure from the source.
//! 4. If the work did not pass, `refusal` and `control` make sure that the sandbox or the machine is not the cause.

mod account;
pub mod advice;
pub mod check;
pub mod choose;
pub mod control;
mod locate;
mod refusal;
mod salt;
pub mod target;
