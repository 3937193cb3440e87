//! Holds one piece of work, apart from what is tested in it.
//!
//! 1. `submission` makes a private copy, of what is `named` or of a student's files, and unpacks each `archive`.
//! 2. `read` outlines its source files once, as `sources`. `starter` sets untouched starter files aside.
//! 3. `builds` builds the parts that are tested, and refuses those that are `unwritten`.
//! 4. `strays` finds code that could not be read at all.

pub mod archive;
pub mod builds;
pub mod named;
pub mod read;
pub mod sources;
mod starter;
pub mod strays;
pub mod submission;
mod unwritten;
