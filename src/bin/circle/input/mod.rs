//! The one reader behind every command: words or lines, without comments, with line numbers.
//!
//! It works a character at a time, so limits apply as the input arrives and memory stays constant.

mod source;

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::mem;
use std::path::Path;

use anyhow::{Context, Error, Result};
use utf8_chars::BufReadCharsExt;

use self::source::Source;
use crate::error;
use crate::output::{note, prompt};

/// The longest word or name.
const MAX_ITEM_BYTES: usize = 256;

/// Something wrong in the input itself, which a person at a terminal can type again.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Mistake(pub String);

pub fn separates_words(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Runs before each read that may block: the moment to flush answers and to prompt.
type BeforeWait<'a> = &'a mut dyn FnMut() -> io::Result<()>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineSoFar {
    Blank,
    Comment,
    Content,
}

pub struct Input {
    name: String,
    is_terminal: bool,
    reader: BufReader<Box<dyn Read>>,
    /// The line being read.
    line: u64,
    /// The line of the latest word or name.
    item_line: u64,
    line_so_far: LineSoFar,
    previous: Option<char>,
    /// A terminal can be read again after its end of input, and must not be.
    has_ended: bool,
}

impl Input {
    /// Opens `path`, or standard input if it is absent or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Source { name, is_terminal, bytes } = Source::open(path)?;
        Ok(Self {
            name,
            is_terminal,
            reader: BufReader::new(bytes),
            line: 1,
            item_line: 1,
            line_so_far: LineSoFar::Blank,
            previous: None,
            has_ended: false,
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether a person at a terminal has typed nothing beyond what was read.
    pub fn awaits_typing(&self) -> bool {
        self.is_terminal && self.reader.buffer().iter().all(|&byte| separates_words(byte.into()))
    }

    pub fn word(&mut self) -> Result<Option<String>> {
        self.ask(&mut io::sink(), "")
    }

    /// The next word of a dialogue. Before any wait it flushes the answers in `out`, and at a
    /// terminal it shows `question`.
    pub fn ask(&mut self, out: &mut impl Write, question: &str) -> Result<Option<String>> {
        let is_typed = self.is_terminal;
        self.item("word", separates_words, &mut || {
            out.flush()?;
            if is_typed {
                prompt(question);
            }
            Ok(())
        })
    }

    /// The next line that is not blank, trimmed, as a name.
    pub fn name_line(&mut self) -> Result<Option<String>> {
        let line = self.item("name", |c| c == '\n', &mut || Ok(()))?;
        line.map(|name| self.checked_name(name)).transpose()
    }

    /// Names are printed as they are, so they must not be able to drive a terminal.
    pub fn checked_name(&self, name: String) -> Result<String> {
        if name.contains(char::is_control) {
            return Err(self.mistake(format_args!(
                "the name \"{name}\" has a control character; expected printable text"
            )));
        }
        Ok(name)
    }

    /// An error that points at the line of the latest word or name.
    pub fn mistake(&self, message: impl Display) -> Error {
        Mistake(format!("{}:{}: {message}", self.name, self.item_line)).into()
    }

    /// Like [`Self::mistake`], and a terminal's reading goes on from the next line, because the rest
    /// of this one has lost its meaning.
    pub fn mistake_in_line(&mut self, message: impl Display) -> Error {
        if self.is_terminal {
            // A terminal delivers one line at a time. Its line break is left to be counted.
            self.reader.consume(self.reader.buffer().len().saturating_sub(1));
        }
        self.mistake(message)
    }

    /// At a terminal, reports a [`Mistake`] so that reading can go on. Anything else is passed on.
    pub fn forgive(&self, error: Error) -> Result<()> {
        if !(self.is_terminal && error.is::<Mistake>()) {
            return Err(error);
        }
        error::report(&error);
        Ok(())
    }

    fn item(
        &mut self,
        noun: &str,
        ends_item: fn(char) -> bool,
        before_wait: BeforeWait<'_>,
    ) -> Result<Option<String>> {
        let mut item = String::new();
        while let Some(c) = self.next_char(before_wait)? {
            if item.is_empty() {
                if ends_item(c) || c.is_whitespace() {
                    continue;
                }
                self.item_line = self.line;
            }
            if ends_item(c) {
                break;
            }
            if item.len() <= MAX_ITEM_BYTES {
                item.push(c);
            }
            // White space past the limit is harmless if the end of the item trims it away.
            if item.len() > MAX_ITEM_BYTES && !c.is_whitespace() {
                let start: String = item.chars().take(20).collect();
                return Err(self.mistake_in_line(format_args!(
                    "the {noun} \"{start}...\" is over the limit of {MAX_ITEM_BYTES} bytes"
                )));
            }
        }
        item.truncate(item.trim_end().len());
        Ok((!item.is_empty()).then_some(item))
    }

    /// The next character outside a comment, with every kind of line end as `\n`.
    fn next_char(&mut self, before_wait: BeforeWait<'_>) -> Result<Option<char>> {
        while !self.has_ended {
            if self.reader.buffer().is_empty() {
                before_wait()?;
            }
            let next = self.decode_char()?;
            match (mem::replace(&mut self.previous, next), next) {
                (_, None) => {
                    self.has_ended = true;
                    if self.is_terminal {
                        // Ctrl-D leaves the cursor behind the prompt.
                        note("");
                    }
                }
                (Some('\r'), Some('\n')) => {}
                (_, Some('\r' | '\n')) => {
                    self.line += 1;
                    self.line_so_far = LineSoFar::Blank;
                    return Ok(Some('\n'));
                }
                (_, Some(c)) => {
                    if self.line_so_far == LineSoFar::Blank && !c.is_whitespace() {
                        self.line_so_far =
                            if c == '#' { LineSoFar::Comment } else { LineSoFar::Content };
                    }
                    if self.line_so_far != LineSoFar::Comment {
                        return Ok(next);
                    }
                }
            }
        }
        Ok(None)
    }

    fn decode_char(&mut self) -> Result<Option<char>> {
        let found = match self.reader.read_char_raw() {
            Ok(Some('\0')) => {
                "a NUL byte, as in binary files and UTF-16 without a byte order mark".to_owned()
            }
            Ok(next) => return Ok(next),
            Err(error) => match error.as_io_error().kind() {
                io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => {
                    format!("bytes that are not UTF-8 ({})", error.as_bytes().escape_ascii())
                }
                _ => {
                    return Err(error.into_io_error())
                        .context(format!("cannot read {}", self.name));
                }
            },
        };
        self.item_line = self.line;
        Err(self.mistake_in_line(format_args!("found {found}; expected text saved as UTF-8")))
    }
}
