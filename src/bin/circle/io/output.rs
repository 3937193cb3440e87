//! Buffers standard output.

use std::io::{self, BufWriter, StdoutLock, Write};

/// `main` flushes it, because dropping it would hide a failed write.
pub type Output = BufWriter<Stdout>;

pub fn stdout() -> Output {
    BufWriter::with_capacity(1 << 16, Stdout(io::stdout().lock()))
}

/// This is standard output, with errors that say what failed.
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
