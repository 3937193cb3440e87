//! Reads and writes what users type and save: list scripts, deals, menu words, name lists and batches.

pub mod batch;
pub mod cards;
pub mod counts;
pub mod deal;
mod decimal;
pub mod gradebook;
pub mod menu;
mod name_list;
pub mod names;
pub mod script;
mod table;
pub mod worksheet;
