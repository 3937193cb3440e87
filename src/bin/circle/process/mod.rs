//! Runs other programs with limits on their time and output, and stops them when `circle` stops.

pub mod driver;
pub mod parallel;
pub mod program;
pub mod run;
pub mod runner;
mod running;
pub mod signals;
mod start;
