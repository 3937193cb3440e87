//! Takes one piece of work from its files to a verdict. `check`, `grade` and `bench` all follow these steps:
//!
//! 1. `submission` makes a private copy, and `work` reads its source files.
//! 2. `find` and `functions` look for each game's `target`: classes, functions or a whole program.
//! 3. `builds` builds them, in one go if they allow it.
//! 4. `choose` learns which of several targets is the game.
//! 5. `check` has the checker run the cases, and `locate` and `advice` explain a failure from the source.
//! 6. If the work did not pass, `control` makes sure that the machine is not the cause, and `unused`
//!    lists the code that may have been meant instead.
//!
//! For any other circular list, `lists` finds the class, and `ring` takes the place of steps 4 and 5.

pub mod advice;
pub mod archive;
pub mod builds;
pub mod check;
pub mod choose;
pub mod control;
pub mod find;
mod functions;
mod lists;
mod locate;
pub mod named;
mod ring;
mod salt;
mod starter;
pub mod submission;
pub mod target;
pub mod unused;
mod unwritten;
pub mod work;
