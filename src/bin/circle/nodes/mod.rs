//! Reads, draws and judges someone's own nodes. It knows no game and no language.
//!
//! 1. `layout` works out which fields are links and which one is the value.
//! 2. `view` follows the links of one snapshot, and `draw` writes them on a line.
//! 3. `story` holds the calls of a case, each with the nodes after it.
//! 4. `flaws` says what is wrong with the nodes after one call, and `blame` finds the call that did it.
//! 5. `shape` finds the arrays and the rings in a snapshot, for an assignment's rules.

pub mod blame;
pub mod draw;
mod flaws;
pub mod layout;
pub mod shape;
pub mod story;
#[cfg(test)]
mod tests;
pub mod view;
