//! How a run ends: its error message and its exit status.

use std::io;
use std::process::ExitCode;

use anyhow::{Error, Result};

use crate::commands::shared::flags::UsageError;
use crate::commands::shared::terminal;

#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    /// Bad input, a work or memory limit, or a failed write.
    Error = 1,
    Usage = 2,
    CheckFailed = 3,
}

/// Reports any error, and picks the exit status. `earned` is the status if there is none.
///
/// A closed pipe is no error: the reader has all that it wants. It leaves `earned` as it is, so it
/// cannot hide a failed check.
pub fn conclude(result: Result<()>, earned: Status) -> ExitCode {
    let status = match result {
        Err(error) if !is_closed_pipe(&error) => {
            terminal::report(&error);
            if error.is::<UsageError>() { Status::Usage } else { Status::Error }
        }
        _ => earned,
    };
    ExitCode::from(status as u8)
}

fn is_closed_pipe(error: &Error) -> bool {
    // Errors of other files carry their name as context, so only standard output's are bare.
    let bare = error.chain().next().and_then(|outermost| outermost.downcast_ref::<io::Error>());
    bare.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
