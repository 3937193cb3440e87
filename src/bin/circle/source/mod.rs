//! Turns people's files into something that the checker can run: it copies them, and builds them.

pub mod build;
pub mod submission;
