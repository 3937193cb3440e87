//! Opens the sandbox for a class. Without one, nothing runs until the teacher says how.

use std::sync::Arc;

use anyhow::{Error, Result, anyhow};

use super::args::Args;
use crate::io::usage::bad_usage;
use crate::process::sandbox::confine::{NoSandbox, Sandbox};
use crate::process::sandbox::limits::USUAL_MEMORY_BYTES;
use crate::process::sandbox::order::User;

const WAYS_ON: &str = "On Windows, run circle in WSL. As root, with one submission, add --run-as USER. To run the students' code with your own rights, add --no-sandbox";

pub fn open(args: &Args, students: usize) -> Result<Option<Arc<Sandbox>>> {
    // Two students would have the same user, and could reach each other's files.
    if args.run_as.is_some() && students > 1 {
        bad_usage!("--run-as is for one submission at a time, and there are {students}");
    }
    let user = args.run_as.as_deref().map(user_named).transpose()?;
    let private = args.submissions.iter().chain(&args.gradebook).chain(&args.out);
    let opened = args.sandbox.open(private.cloned().collect(), user, USUAL_MEMORY_BYTES);
    opened.map_err(|error| match error.downcast::<NoSandbox>() {
        Ok(cause) => anyhow!("nothing was run, because there is no sandbox: {cause}. {WAYS_ON}"),
        Err(error) => error,
    })
}

/// Adds the ways on to an error that says that a tool does not work in the sandbox.
pub fn advise(error: Error) -> Error {
    match error.downcast::<NoSandbox>() {
        Ok(cause) => anyhow!(
            "the sandbox cannot be used, because {cause}. If the tool needs a folder, add --allow PATH. To run the students' code with your own rights, add --no-sandbox"
        ),
        Err(error) => error,
    }
}

#[cfg(unix)]
fn user_named(name: &str) -> Result<User> {
    use nix::unistd;
    let Some(user) = unistd::User::from_name(name)? else {
        bad_usage!("--run-as names \"{name}\", and this machine has no such user")
    };
    if user.uid.is_root() || user.gid.as_raw() == 0 {
        bad_usage!("--run-as names \"{name}\", who has rights of root; expected a plain user");
    }
    anyhow::ensure!(unistd::geteuid().is_root(), "--run-as works only if circle is run by root");
    Ok(User { id: user.uid.as_raw(), group: user.gid.as_raw() })
}

#[cfg(not(unix))]
fn user_named(_: &str) -> Result<User> {
    bad_usage!("--run-as needs Linux or macOS; on Windows, run circle in WSL")
}
