//! Says how much of the machine confined code may use.

use std::fmt;

pub const USUAL_MEMORY_BYTES: u64 = 2 << 30;
pub const DISK_BYTES: u64 = 256 << 20;
/// A copy may have half of this before its code starts.
pub const FILES: u64 = 20_000;
/// Processes and threads count alike. Java alone starts dozens of threads on a large machine.
pub const TASKS: u64 = 512;

/// A limit that a program has passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Memory { bytes: u64 },
    Disk,
    Tasks,
}

/// Completes a sentence that starts with "the program".
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("passed the limit of ")?;
        match *self {
            Self::Memory { bytes } => {
                let tenths = (bytes * 10) >> 30;
                write!(f, "{} GiB of memory", tenths as f64 / 10.0)
            }
            Self::Disk => write!(f, "{} MiB or {FILES} files on the disk", DISK_BYTES >> 20),
            Self::Tasks => write!(f, "{TASKS} processes and threads"),
        }
    }
}
