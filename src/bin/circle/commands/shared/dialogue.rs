//! Words that are answered as they arrive, from a person or through a pipe.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::terminal::{self, note, prompt, report};
use crate::io::input::{self, Input, InputError, Words};
use crate::io::output::Output;

pub struct Dialogue<'a> {
    pub input: Input,
    pub out: &'a mut Output,
    /// This is what a person who types `help` is told.
    help: &'static str,
    editor: Option<DefaultEditor>,
}

impl<'a> Dialogue<'a> {
    pub fn open(path: Option<&Path>, help: &'static str, out: &'a mut Output) -> Result<Self> {
        let input = terminal::open(path)?;
        // The editor draws on standard output, which otherwise holds only results.
        let edits = input.is_typed() && io::stdin().is_terminal() && io::stdout().is_terminal();
        let config = Config::builder().auto_add_history(true).build();
        let editor = edits.then(|| DefaultEditor::with_config(config)).transpose()?;
        Ok(Self { input, out, help, editor })
    }

    /// Repeats `turn` for as long as it returns `true`. A mistake ends a pipe, but a person is told
    /// of it and goes on.
    pub fn run(&mut self, mut turn: impl FnMut(&mut Self) -> input::Result<bool>) -> Result<()> {
        loop {
            match turn(self) {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(InputError::Io(error)) => return Err(error.into()),
                Err(mistake) if self.input.is_typed() => {
                    // Results of the words before a mistake come before its message.
                    self.out.flush()?;
                    report(&mistake.into());
                }
                Err(mistake) => return Err(mistake.into()),
            }
        }
    }

    /// Flushes the answers so far before any wait, and at a terminal shows `question`.
    fn next_line(&mut self, question: &str) -> input::Result<bool> {
        if !self.input.must_wait() {
            return Ok(self.input.next_line());
        }
        self.out.flush()?;
        match self.editor.as_mut().map(|editor| editor.readline(question)) {
            Some(Ok(line)) => self.input.supply(&line),
            Some(Err(ReadlineError::Eof)) => return Ok(false),
            Some(Err(ReadlineError::Interrupted)) => {
                return Err(InputError::Mistake("cancelled; Ctrl-D quits".into()));
            }
            Some(Err(ReadlineError::Io(error))) if error.kind() == ErrorKind::InvalidData => {
                return Err(self.input.mistake("found bytes that are not UTF-8"));
            }
            Some(Err(error)) => return Err(io::Error::other(error).into()),
            None if self.input.is_typed() => prompt(question),
            None => {}
        }
        let has_line = self.input.next_line();
        if !has_line && self.input.is_typed() {
            // The end of input leaves the cursor behind the prompt.
            note("");
        }
        Ok(has_line)
    }
}

impl Words for Dialogue<'_> {
    fn ask(&mut self, question: &str) -> input::Result<Option<String>> {
        loop {
            match self.input.word_in_line()? {
                Some(word)
                    if self.input.is_typed()
                        && (word.eq_ignore_ascii_case("help") || word == "?") =>
                {
                    self.out.flush()?;
                    note(self.help);
                }
                None if self.next_line(question)? => {}
                word => return Ok(word),
            }
        }
    }

    fn input(&mut self) -> &mut Input {
        &mut self.input
    }
}
