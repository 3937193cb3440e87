//! Standard output for results, and standard error for everything else.

pub mod json;
pub mod numbers;

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// `main` flushes it, because dropping it would hide a failed write.
pub type Output = BufWriter<Stdout>;

pub fn stdout() -> Output {
    BufWriter::with_capacity(1 << 16, Stdout(io::stdout().lock()))
}

/// Standard output, with errors that say what failed.
pub struct Stdout(StdoutLock<'static>);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(write_error)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(write_error)
    }
}

pub fn write_error(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

/// Writes to standard error. A failure there has nowhere to be reported.
pub fn prompt(text: impl Display) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

/// Writes a line to standard error.
pub fn note(line: impl Display) {
    prompt(format_args!("{line}\n"));
}
