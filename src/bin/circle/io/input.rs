//! The one reader behind every command: words or names, without comments, with line numbers.

use std::fmt::Display;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::count;
use super::lines::{Fault, Line, Lines};

/// The longest word or name.
const MAX_ITEM_BYTES: usize = 256;

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// Something wrong in the input itself, which a person at a terminal can type again.
    #[error("{0}")]
    Mistake(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub type Result<T> = std::result::Result<T, InputError>;

/// Where a script's words come from: an [`Input`], or a person who is asked for each.
pub trait Words {
    /// The next word, or `None` at the end. `question` says what is wanted.
    fn ask(&mut self, question: &str) -> Result<Option<String>>;

    /// The input in which to point out a mistake.
    fn input(&mut self) -> &mut Input;

    /// The next word, which must be a count. Errors call it `what`.
    fn count(&mut self, question: &str, what: &str, range: RangeInclusive<u64>) -> Result<u64> {
        match self.ask(question)? {
            Some(word) => count::parse(&word, range).map_err(|expected| {
                self.input().mistake_in_line(format_args!("{what} is \"{word}\"; {expected}"))
            }),
            None => Err(self
                .input()
                .mistake(format_args!("found the end of the input; expected {what}"))),
        }
    }
}

pub fn separates_words(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

pub struct Input {
    /// What error messages call it.
    name: String,
    is_typed: bool,
    lines: Lines,
    line: Line,
    /// How much of `line` has been read.
    column: usize,
    /// The line of the latest word or name.
    item_line: u64,
}

impl Input {
    pub fn new(name: String, stream: impl Read + 'static, is_typed: bool) -> Self {
        // The decoder waits for three bytes, which would stall a typed letter and Enter.
        let lines = Lines::new(match is_typed {
            true => Box::new(stream),
            false => Box::new(
                DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream),
            ),
        });
        Self { name, is_typed, lines, line: Line::default(), column: 0, item_line: 1 }
    }

    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// Whether [`Self::next_line`] would wait for more input.
    pub fn must_wait(&self) -> bool {
        self.lines.must_wait()
    }

    /// Moves on to the next line, and returns whether there is one.
    pub fn next_line(&mut self) -> bool {
        let Some(line) = self.lines.next() else { return false };
        self.column = if line.text.trim_start().starts_with('#') { line.text.len() } else { 0 };
        self.line = line;
        true
    }

    pub fn word_in_line(&mut self) -> Result<Option<String>> {
        self.item_in_line("word", separates_words)
    }

    pub fn word(&mut self) -> Result<Option<String>> {
        self.item("word", separates_words)
    }

    /// A word where none should be. What is typed is answered on its last line, without waiting for
    /// the end of the input.
    pub fn word_after_the_end(&mut self) -> Result<Option<String>> {
        if self.is_typed { self.word_in_line() } else { self.word() }
    }

    /// The next line that is not blank, trimmed, as a name.
    pub fn name_line(&mut self) -> Result<Option<String>> {
        let line = self.item("name", |c| c == '\n' || c == '\r')?;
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
    pub fn mistake(&self, message: impl Display) -> InputError {
        InputError::Mistake(format!("{}:{}: {message}", self.name, self.item_line))
    }

    /// Like [`Self::mistake`], and drops the rest of the line, which has lost its meaning.
    pub fn mistake_in_line(&mut self, message: impl Display) -> InputError {
        (self.line, self.column) = (Line::default(), 0);
        self.mistake(message)
    }

    fn item(&mut self, noun: &str, ends_item: fn(char) -> bool) -> Result<Option<String>> {
        loop {
            let item = self.item_in_line(noun, ends_item)?;
            if item.is_some() || !self.next_line() {
                return Ok(item);
            }
        }
    }

    fn item_in_line(&mut self, noun: &str, ends_item: fn(char) -> bool) -> Result<Option<String>> {
        let unread = &self.line.text[self.column..];
        let unread = unread.trim_start_matches(|c: char| ends_item(c) || c.is_whitespace());
        let (item, rest) = unread.split_at(unread.find(ends_item).unwrap_or(unread.len()));
        let item = item.trim_end();
        self.column = self.line.text.len() - rest.len();
        if !item.is_empty() || self.line.fault.is_some() {
            self.item_line = self.lines.number;
        }
        if item.len() > MAX_ITEM_BYTES {
            let start: String = item.chars().take(20).collect();
            return Err(self.mistake_in_line(format_args!(
                "the {noun} \"{start}...\" is over the limit of {MAX_ITEM_BYTES} bytes"
            )));
        }
        // A fault counts only once reading reaches it, since nothing after `end` is read.
        match self.line.fault.take_if(|_| rest.is_empty()) {
            None => Ok((!item.is_empty()).then(|| item.to_owned())),
            Some(Fault::NotText(found)) => {
                Err(self.mistake(format_args!("found {found}; expected text saved as UTF-8")))
            }
            Some(Fault::Unreadable(error)) => {
                Err(io::Error::other(format!("cannot read {}: {error}", self.name)).into())
            }
        }
    }
}

impl Words for Input {
    fn ask(&mut self, _: &str) -> Result<Option<String>> {
        self.word()
    }

    fn input(&mut self) -> &mut Input {
        self
    }
}
