//! Words that are answered as they arrive, from a person or through a pipe.

use std::io::Write;

use super::terminal::{note, prompt, report};
use crate::io::input::{self, Input, InputError, Words};
use crate::io::output::Output;

pub struct Dialogue<'a> {
    pub input: Input,
    pub out: &'a mut Output,
}

impl Dialogue<'_> {
    /// Repeats `turn` for as long as it returns `true`. A mistake ends a pipe, but a person is told
    /// of it and goes on.
    pub fn run(
        &mut self,
        mut turn: impl FnMut(&mut Self) -> input::Result<bool>,
    ) -> anyhow::Result<()> {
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
}

impl Words for Dialogue<'_> {
    /// Before any wait it flushes the answers so far, and at a terminal it shows `question`.
    fn ask(&mut self, question: &str) -> input::Result<Option<String>> {
        let mut has_prompted = false;
        loop {
            if let Some(word) = self.input.word_in_line()? {
                return Ok(Some(word));
            }
            if self.input.must_wait() {
                self.out.flush()?;
                if self.input.is_typed() {
                    prompt(question);
                    has_prompted = true;
                }
            }
            if !self.input.next_line() {
                if has_prompted {
                    // Ctrl-D leaves the cursor behind the prompt.
                    note("");
                }
                return Ok(None);
            }
        }
    }

    fn input(&mut self) -> &mut Input {
        &mut self.input
    }
}
