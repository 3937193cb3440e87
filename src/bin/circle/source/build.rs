//! Runs a compiler or a build command, and turns its failure into a message for the author.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::submission::{Problem, Submission};
use crate::io::escape::quoted;
use crate::process::program::Runner;
use crate::process::run::{Ending, ProgramInput};

const TIMEOUT: Duration = Duration::from_secs(120);
const MAX_OUTPUT_BYTES: usize = 16 << 20;
/// Only a compiler's first messages matter, because the later ones often follow from them.
const LINES_SHOWN: usize = 40;

/// Runs `line` in the system's shell, inside the submission.
pub fn in_shell(line: &str, submission: &Submission) -> Result<()> {
    let shell = match cfg!(windows) {
        // `/S` drops just the outer quotes, whatever others the line has.
        true => ["cmd", "/S /C", &format!("\"{line}\"")].map(OsString::from),
        false => ["sh", "-c", line].map(OsString::from),
    };
    let mut program = submission.program(&shell, TIMEOUT)?;
    program.joins_outputs = true;
    let mut run = program.run(&ProgramInput::default(), MAX_OUTPUT_BYTES)?;
    if matches!(run.ending, Ending::TimedOut(_)) {
        run = program.run_again(&ProgramInput::default(), MAX_OUTPUT_BYTES, &run)?;
    }
    let how = match run.ending {
        Ending::Exited(status) if !status.success() => status.to_string(),
        Ending::Exited(_) | Ending::LeftChild(_) => return Ok(()),
        Ending::TimedOut(_) => "it took over 2 minutes".to_owned(),
        Ending::TooMuchOutput(bytes) => format!("it printed over {} MiB", bytes >> 20),
    };
    let messages = quoted("It printed", run.stdout.trim_end().lines().take(LINES_SHOWN));
    bail!(Problem(format!("the build failed ({how})\n{messages}").lines().join("\n")))
}
