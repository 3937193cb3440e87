//! How a run ends: its error message and its exit status.

use std::io;
use std::process::ExitCode;

use crate::escape::Escaped;
use crate::output::note;

#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    /// Bad input, a work or memory limit, or a failed write.
    Error = 1,
    Usage = 2,
    CheckFailed = 3,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// A malformed, out-of-range or conflicting flag that clap cannot see by itself.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

pub fn report(error: &anyhow::Error) {
    note(format_args!("error: {}", Escaped(&format!("{error:#}"))));
}

/// Reports the error that ended a run, and picks the exit status.
pub fn conclude(error: &anyhow::Error) -> Status {
    // Errors of other files carry their name as context, so only standard output's are bare.
    let bare = error.chain().next().and_then(|outermost| outermost.downcast_ref::<io::Error>());
    if bare.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return Status::Success;
    }
    report(error);
    if error.is::<UsageError>() { Status::Usage } else { Status::Error }
}
