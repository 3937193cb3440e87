//! Reads the input of every command as words, without comments or quotes, and counts its lines.

use std::fmt::Display;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::count;
use super::lines::{Fault, Line, Lines};

/// This is what spreadsheets put between cells.
pub const CELL_SEPARATORS: [char; 3] = ['\t', ';', ','];
/// This is the longest word or name.
const MAX_ITEM_BYTES: usize = 256;

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// This is something wrong in the input itself, which a person at a terminal can type again.
    #[error("{0}")]
    Mistake(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub type Result<T> = std::result::Result<T, InputError>;

/// This is where a script's words come from: an [`Input`], or a person who is asked for each.
pub trait Words {
    /// Returns the next word, or `None` at the end. `question` says what is wanted.
    fn ask(&mut self, question: &str) -> Result<Option<String>>;

    /// Returns the input in which to point out a mistake.
    fn input(&mut self) -> &mut Input;

    /// Returns the next word, which must be a count. Errors call it `what`.
    fn count(&mut self, question: &str, what: &str, range: RangeInclusive<u64>) -> Result<u64> {
        match self.ask(question)? {
            Some(word) => count::parse(&word, range).map_err(|expected| {
                self.input().mistake_in_line(format_args!("{what} is \"{word}\"; {expected}"))
            }),
            None => Err(self.input().ended_before(what)),
        }
    }
}

pub fn separates_words(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// These are white space, and the invisible marks that come with pasted or joined text.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start_matches(is_blank).starts_with('#')
}

/// Tells why `name` cannot be a name. They are printed as they are, so they must not drive a terminal.
pub fn name_fault(name: &str) -> Option<String> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let control =
        || format!("the name \"{name}\" has a control character; expected printable text");
    length_fault("name", name).or_else(|| name.contains(steers).then(control))
}

fn length_fault(noun: &str, item: &str) -> Option<String> {
    (item.len() > MAX_ITEM_BYTES).then(|| {
        let start: String = item.chars().take(20).collect();
        format!("the {noun} \"{start}...\" is over the limit of {MAX_ITEM_BYTES} bytes")
    })
}

pub struct Input {
    /// This is what error messages call it.
    name: String,
    is_typed: bool,
    lines: Lines,
    line: Line,
    /// This is how much of `line` has been read.
    column: usize,
    /// This is the line of the latest word.
    word_line: u64,
    has_quotes: bool,
}

impl Input {
    pub fn new(name: String, stream: impl Read + 'static, is_typed: bool) -> Self {
        let (lines, line) = (Lines::new(Box::new(stream)), Line::default());
        Self { name, is_typed, lines, line, column: 0, word_line: 1, has_quotes: false }
    }

    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// Tells whether a word so far has lost a quote, as a spreadsheet's cells do.
    pub fn has_quotes(&self) -> bool {
        self.has_quotes
    }

    /// Tells whether [`Self::next_line`] would wait for more input.
    pub fn must_wait(&self) -> bool {
        self.lines.must_wait()
    }

    /// Adds a line from a line editor.
    pub fn supply(&mut self, line: &str) {
        self.lines.supply(line);
    }

    /// Moves on to the next line, and returns whether there is one.
    pub fn next_line(&mut self) -> bool {
        let Some(line) = self.lines.next() else { return false };
        self.column = if is_comment(&line.text) { line.text.len() } else { 0 };
        self.line = line;
        true
    }

    pub fn word(&mut self) -> Result<Option<String>> {
        loop {
            let word = self.word_in_line()?;
            if word.is_some() || !self.next_line() {
                return Ok(word);
            }
        }
    }

    pub fn word_in_line(&mut self) -> Result<Option<String>> {
        loop {
            let (raw_word, _) = self.upcoming();
            let bare = raw_word.trim_matches('"');
            let (is_quoted, starts_comment) = (bare.len() < raw_word.len(), bare.starts_with('#'));
            self.has_quotes |= is_quoted;
            if starts_comment {
                self.column = self.line.text.len();
            }
            match self.raw_word_in_line()? {
                Some(word) if !is_quoted => return Ok(Some(word)),
                Some(word) if word.trim_matches('"').is_empty() => {}
                word => return Ok(word.map(|word| word.trim_matches('"').to_owned())),
            }
        }
    }

    /// Looks for a word where none should be. What is typed is answered on its last line, without waiting for
    /// the end of the input.
    pub fn word_after_the_end(&mut self) -> Result<Option<String>> {
        if self.is_typed { self.word_in_line() } else { self.word() }
    }

    /// Returns the next word as it is spelled, quotes and `#` and all, without taking it.
    pub fn peek(&mut self) -> &str {
        while self.upcoming().0.is_empty() && self.line.fault.is_none() && self.next_line() {}
        self.upcoming().0
    }

    /// Takes what [`Self::peek`] shows.
    pub fn raw_word(&mut self) -> Result<Option<String>> {
        self.peek();
        self.raw_word_in_line()
    }

    /// Drops what is left of the latest word's line.
    pub fn skip_comment(&mut self) {
        if self.word_line == self.lines.number {
            self.column = self.line.text.len();
        }
    }

    /// Works like [`Self::rest`] on an input that is still unread. It may be in a legacy encoding.
    pub fn whole_file(&mut self) -> Result<String> {
        let cannot_read = |error| io::Error::other(format!("cannot read {}: {error}", self.name));
        self.lines.find_encoding().map_err(cannot_read)?;
        self.rest()
    }

    /// Returns all that is left, comments too. Each line keeps its number, and ends in `\n`.
    pub fn rest(&mut self) -> Result<String> {
        let (mut text, mut lines) = (String::new(), 1);
        loop {
            let (unread, ends) =
                (&self.line.text[self.column..], self.lines.number.saturating_sub(lines));
            text.try_reserve(unread.len() + ends as usize + 1).map_err(io::Error::from)?;
            text.extend((0..ends).map(|_| "\n").chain([unread]));
            (lines, self.word_line) = (lines + ends, self.lines.number.max(1));
            self.check_fault()?;
            let Some(line) = self.lines.next() else { return Ok(text + "\n") };
            (self.line, self.column) = (line, 0);
        }
    }

    /// Returns an error that points at the line of the latest word.
    pub fn mistake(&self, message: impl Display) -> InputError {
        self.mistake_at(self.word_line, message)
    }

    pub fn ended_before(&self, what: impl Display) -> InputError {
        self.mistake(format_args!("found the end of the input; expected {what}"))
    }

    pub fn mistake_at(&self, line: u64, message: impl Display) -> InputError {
        InputError::Mistake(format!("{}:{line}: {message}", self.name))
    }

    /// Works like [`Self::mistake`], and also drops the rest of the line, which has lost its meaning.
    pub fn mistake_in_line(&mut self, message: impl Display) -> InputError {
        (self.line, self.column) = (Line::default(), 0);
        self.mistake(message)
    }

    /// Returns the next word in this line, and all that follows it.
    fn upcoming(&self) -> (&str, &str) {
        let unread =
            self.line.text[self.column..].trim_start_matches(|c| separates_words(c) || is_blank(c));
        let until =
            |ends: fn(char) -> bool| unread.split_at(unread.find(ends).unwrap_or(unread.len()));
        // A person who types `1,500` means one number, where a file has two cells.
        let typed = self
            .is_typed
            .then(|| until(char::is_whitespace))
            .filter(|split| count::has_commas(split.0));
        let (word, rest) = typed.unwrap_or_else(|| until(separates_words));
        (word.trim_end_matches(is_blank), rest)
    }

    fn raw_word_in_line(&mut self) -> Result<Option<String>> {
        let (word, rest) = self.upcoming();
        let word = length_fault("word", word).map_or_else(|| Ok(word.to_owned()), Err);
        self.column = self.line.text.len() - rest.len();
        if self.line.fault.is_some() || !word.as_ref().is_ok_and(String::is_empty) {
            self.word_line = self.lines.number;
        }
        let word = word.map_err(|fault| self.mistake_in_line(fault))?;
        // A fault counts only once reading reaches it, since nothing after `end` is read.
        if self.column == self.line.text.len() {
            self.check_fault()?;
        }
        Ok(Some(word).filter(|word| !word.is_empty()))
    }

    fn check_fault(&mut self) -> Result<()> {
        match self.line.fault.take() {
            None => Ok(()),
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
