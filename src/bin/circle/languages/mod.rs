//! Builds and calls code in each language. Of the games it knows only which one a course sets in a
//! language, and what that course forbids.
//!
//! A language is one module, which fills in a [`language::Language`]; one driver in `drivers/`; and one
//! line in [`list`]. The other modules are what the languages share:
//!
//! - `outline` reads a file's syntax tree, and `needs` finds the other files that it uses.
//! - `site` is where builds happen. `tools` finds the compiler, and `build` runs it.
//! - `script` takes the demo out of a file that runs from top to bottom.
//! - `command` runs what the user typed instead.

pub mod build;
pub mod class;
pub mod command;
pub mod holder;
mod java;
mod javascript;
pub mod language;
pub mod list;
mod native;
pub mod needs;
pub mod outline;
mod python;
pub mod script;
pub mod site;
pub mod tools;
