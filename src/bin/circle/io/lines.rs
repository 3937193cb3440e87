//! Cuts a stream into numbered lines of text, up to the size limit.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::text::legacy_encoding;

const MAX_MIB: usize = 16;
const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
/// Older Windows programs close a file with it.
const CTRL_Z: char = '\x1a';
/// Text that is copied from Markdown has this above and below it, perhaps with a word such as `csv`.
pub const FENCE: &str = "```";

/// This is why a line's text stops early. The text before it still counts.
pub enum Fault {
    /// This is what was found in place of text.
    NotText(String),
    Unreadable(io::Error),
}

#[derive(Default)]
pub struct Line {
    /// The line end is not included.
    pub text: String,
    pub fault: Option<Fault>,
}

pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    decoder: Decoder,
    /// This is decoded text. The part from `start` on has not been handed out yet.
    text: String,
    start: usize,
    bytes_decoded: usize,
    /// This is what stopped the decoding at the end of `text`.
    fault: Option<Fault>,
    /// This is the number of the latest line, from 1.
    pub number: u64,
    follows_cr: bool,
    follows_fault: bool,
    /// A terminal can be read again after its end of input, and must not be.
    has_ended: bool,
}

impl Lines {
    pub fn new(stream: Box<dyn Read>) -> Self {
        Self {
            reader: BufReader::new(stream),
            decoder: UTF_8.new_decoder(),
            text: String::new(),
            start: 0,
            bytes_decoded: 0,
            fault: None,
            number: 0,
            follows_cr: false,
            follows_fault: false,
            has_ended: false,
        }
    }

    /// Reads all of the input before its first line is used, so that its encoding can be found.
    pub fn find_encoding(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        // A character takes at most two bytes for each that it has in UTF-8, so this is past the limit.
        self.reader.by_ref().take((2 * MAX_MIB as u64 + 1) << 20).read_to_end(&mut bytes)?;
        self.decoder = legacy_encoding(&bytes).unwrap_or(UTF_8).new_decoder();
        self.reader = BufReader::new(Box::new(io::Cursor::new(bytes)));
        Ok(())
    }

    /// Adds a line that was read in some other way.
    pub fn supply(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    /// Tells whether the next line has yet to arrive.
    pub fn must_wait(&self) -> bool {
        !self.has_ended && self.fault.is_none() && !self.text[self.start..].contains(LINE_ENDS)
    }

    pub fn next(&mut self) -> Option<Line> {
        let mut line = Line::default();
        let end = match self.read_line(&mut line.text) {
            Ok(None) if line.text.is_empty() && self.fault.is_none() => return None,
            Ok(end) => end,
            Err(error) => {
                (self.fault, self.has_ended) = (Some(Fault::Unreadable(error)), true);
                self.start = self.text.len();
                None
            }
        };
        line.fault = self.fault.take_if(|_| end.is_none());
        // To look past a CR would be to wait, so the LF of a CRLF is an empty line with no number.
        let is_lf_of_crlf = mem::replace(&mut self.follows_cr, end == Some('\r'))
            && end == Some('\n')
            && line.text.is_empty();
        let follows_fault = mem::replace(&mut self.follows_fault, line.fault.is_some());
        if is_lf_of_crlf || follows_fault {
            return Some(Line::default());
        }
        self.number += 1;
        line.text.truncate(line.text.trim_end_matches(CTRL_Z).len());
        if line.text.trim_start().starts_with(FENCE) {
            line.text.clear();
        }
        if let Some(nul) = line.text.find('\0') {
            let found = "a NUL byte, as in binary files and UTF-16 without a byte order mark";
            line.text.truncate(nul);
            line.fault = Some(Fault::NotText(found.to_owned()));
        }
        Some(line)
    }

    /// Returns the line's end, unless the input ends or has a fault first.
    fn read_line(&mut self, line: &mut String) -> io::Result<Option<char>> {
        loop {
            let unread = &self.text[self.start..];
            let (text, rest) = unread.split_at(unread.find(LINE_ENDS).unwrap_or(unread.len()));
            line.try_reserve(text.len())?;
            line.push_str(text);
            let end = rest.chars().next();
            self.start += text.len() + end.map_or(0, char::len_utf8);
            if end.is_some() || self.has_ended || self.fault.is_some() {
                return Ok(end);
            }
            self.decode()?;
        }
    }

    /// Replaces `text` with what has arrived since.
    fn decode(&mut self) -> io::Result<()> {
        let bytes = self.reader.fill_buf()?;
        self.has_ended = bytes.is_empty();
        (self.text, self.start) = (String::with_capacity(3 * bytes.len() + 16), 0);
        let (result, read) = self.decoder.decode_to_string_without_replacement(
            bytes,
            &mut self.text,
            self.has_ended,
        );
        if let DecoderResult::Malformed(len, after) = result {
            let end = read.saturating_sub(after.into());
            let bad = match bytes[end.saturating_sub(len.into())..end].escape_ascii().to_string() {
                bad if bad.is_empty() => "a character that is cut short".to_owned(),
                bad => bad,
            };
            let encoding = self.decoder.encoding().name();
            self.fault = Some(Fault::NotText(format!("bytes that are not {encoding} ({bad})")));
        }
        self.reader.consume(read);
        self.bytes_decoded += self.text.len();
        if self.bytes_decoded > MAX_MIB << 20 {
            return Err(io::Error::other(format!("the input is over the limit of {MAX_MIB} MiB")));
        }
        Ok(())
    }
}
