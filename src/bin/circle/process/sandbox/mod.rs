//! Keeps other people's code away from the user's files, processes and network. `docs/sandbox.md`
//! lists the rules.
//!
//! 1. `confine` decides what one program may do. `readable` lists the folders that it may read.
//! 2. `order` passes that on to a second `circle`, the *launcher*.
//! 3. The `launcher` gives up its own rights (`linux`, `filter`, `macos`), and then becomes the program.
//! 4. While the program runs, `files` and `processes` measure it against the `limits`.
//!
//! `room` asks another question: whether the machine itself is short of something.

#![cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a sandbox"))]

pub mod confine;
mod files;
#[cfg(target_os = "linux")]
mod filter;
#[cfg(unix)]
pub mod launcher;
pub mod limits;
#[cfg(target_os = "linux")]
mod linux;
mod macos;
pub mod order;
pub mod processes;
pub mod readable;
pub mod room;
