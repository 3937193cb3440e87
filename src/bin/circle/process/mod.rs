//! Runs other programs in a sandbox and within limits, and stops them when `circle` stops.

pub mod call;
mod clock;
pub mod driver;
pub mod parallel;
pub mod patience;
pub mod program;
pub mod run;
pub mod runner;
mod running;
pub mod sandbox;
pub mod signals;
pub mod snapshot;
mod start;
