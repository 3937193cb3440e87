//! Turns a file or standard input into UTF-8 bytes, up to the size limit.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_MIB: usize = 16;

pub struct Source {
    /// What error messages call it.
    pub name: String,
    pub is_terminal: bool,
    pub bytes: Box<dyn Read>,
}

impl Source {
    /// Opens `path`, or standard input if it is absent or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        match path.filter(|&path| path != Path::new("-")) {
            None => Ok(Self::new("<stdin>".to_owned(), io::stdin())),
            Some(path) => {
                let name = path.display().to_string();
                let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
                Ok(Self::new(name, file))
            }
        }
    }

    fn new(name: String, stream: impl Read + IsTerminal + 'static) -> Self {
        let is_terminal = stream.is_terminal();
        let limited = Limited { stream, room: MAX_MIB << 20 };
        // The decoder waits for three bytes, which would stall a typed letter and Enter.
        let bytes: Box<dyn Read> = if is_terminal {
            Box::new(limited)
        } else {
            Box::new(
                DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(limited),
            )
        };
        Self { name, is_terminal, bytes }
    }
}

/// Fails past the limit, where `Read::take` would cut the input silently.
struct Limited<R> {
    stream: R,
    room: usize,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.stream.read(buffer)?;
        let too_long = || io::Error::other(format!("the input is over the limit of {MAX_MIB} MiB"));
        self.room = self.room.checked_sub(read).ok_or_else(too_long)?;
        Ok(read)
    }
}
