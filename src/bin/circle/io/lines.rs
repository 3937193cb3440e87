//! Cuts a stream into numbered lines of text, up to the size limit.

use std::io::{self, BufRead, BufReader, Read, Take};

const MAX_MIB: u64 = 16;

/// Why a line's text stops early. The text before it still counts.
pub enum Fault {
    /// What was found in place of text.
    NotText(String),
    Unreadable(io::Error),
}

#[derive(Default)]
pub struct Line {
    pub text: String,
    pub fault: Option<Fault>,
}

pub struct Lines {
    /// It allows one byte more than the limit, to tell a full input from a longer one.
    reader: Take<BufReader<Box<dyn Read>>>,
    /// The number of the latest line, from 1.
    pub number: u64,
    follows_cr: bool,
    /// A terminal can be read again after its end of input, and must not be.
    has_ended: bool,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl Lines {
    pub fn new(stream: Box<dyn Read>) -> Self {
        let reader = BufReader::new(stream).take((MAX_MIB << 20) + 1);
        Self { reader, number: 0, follows_cr: false, has_ended: false }
    }

    /// Whether the next line has yet to arrive.
    pub fn must_wait(&self) -> bool {
        !self.has_ended && !self.reader.get_ref().buffer().iter().any(is_line_end)
    }

    pub fn next(&mut self) -> Option<Line> {
        if self.has_ended {
            return None;
        }
        let mut bytes = Vec::new();
        let read = self.read_line(&mut bytes);
        // To look past a CR would be to wait, so the LF of a CRLF is an empty line with no number.
        self.number += u64::from(!(self.follows_cr && bytes == b"\n"));
        self.follows_cr = bytes.ends_with(b"\r");
        let Line { text, fault } = decode(&bytes);
        Some(Line { text, fault: fault.or(read.err().map(Fault::Unreadable)) })
    }

    /// Like `read_until`, for either kind of line end.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<()> {
        while !self.has_ended && !line.last().is_some_and(is_line_end) {
            let buffer = self.reader.fill_buf()?;
            let len = buffer.iter().position(is_line_end).map_or(buffer.len(), |end| end + 1);
            line.try_reserve(len)?;
            line.extend_from_slice(&buffer[..len]);
            self.reader.consume(len);
            self.has_ended = len == 0;
            if self.reader.limit() == 0 {
                line.pop();
                let message = format!("the input is over the limit of {MAX_MIB} MiB");
                return Err(io::Error::other(message));
            }
        }
        Ok(())
    }
}

fn decode(bytes: &[u8]) -> Line {
    let Some(chunk) = bytes.utf8_chunks().next() else { return Line::default() };
    let (text, found) = match (chunk.valid().split_once('\0'), chunk.invalid()) {
        (Some((text, _)), _) => {
            let found = "a NUL byte, as in binary files and UTF-16 without a byte order mark";
            (text, Some(found.to_owned()))
        }
        (None, []) => (chunk.valid(), None),
        (None, bad) => {
            (chunk.valid(), Some(format!("bytes that are not UTF-8 ({})", bad.escape_ascii())))
        }
    };
    Line { text: text.to_owned(), fault: found.map(Fault::NotText) }
}
