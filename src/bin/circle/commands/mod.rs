//! Each subcommand has a module, with its flags, its text and JSON, and its picture.
//! None imports another: what two of them need is in [`shared`] or in a lower layer.

pub mod list;
pub mod nochoice;
pub mod survivor;

pub mod bench;
pub mod census;
pub mod check;
pub mod completions;
pub mod deal;
pub mod grade;

pub mod shared;
