//! Reads how a circular list of any shape is made and called. If it is made of functions, a *holder* is
//! written round them, so that everything above the driver sees an ordinary class.
//!
//! 1. `node` finds the type of the nodes, and `usage` learns from `main` how the author uses the list.
//! 2. `read` chooses the `shape`: who keeps the first node, and how a list starts.
//! 3. `method` says how each function is called, and `input` which numbers it reads.
//! 4. `write` spells the calls for a report, and the holder for a build. C and C++ have `native/list.rs`.

mod input;
mod method;
pub mod node;
pub mod read;
pub mod shape;
#[cfg(test)]
mod tests;
mod usage;
pub mod write;
