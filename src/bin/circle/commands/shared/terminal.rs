//! Standard input, and standard error for everything that is not a result.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Error, Result};

use crate::io::escape::Escaped;
use crate::io::input::Input;

/// This is what ends the input at a terminal.
pub const END_KEY: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Opens `path`, or standard input if it is absent or `-`.
pub fn open(path: Option<&Path>) -> Result<Input> {
    fn input(name: String, stream: impl Read + IsTerminal + 'static) -> Input {
        let is_typed = stream.is_terminal();
        Input::new(name, stream, is_typed)
    }
    let Some(path) = path.filter(|&path| path != Path::new("-")) else {
        return Ok(input("<stdin>".to_owned(), io::stdin()));
    };
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    Ok(input(name, file))
}

/// Writes to standard error. A failure there has nowhere to be reported.
pub fn prompt(text: impl Display) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

/// Writes a line to standard error.
pub fn note(line: impl Display) {
    prompt(format_args!("{line}\n"));
}

pub fn report(error: &Error) {
    note(format_args!("error: {}", Escaped(&format!("{error:#}"))));
}
