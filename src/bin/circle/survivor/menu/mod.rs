//! `circle survivor --interactive`: the menu, typed or piped.

pub mod command;
pub mod session;

use std::io::Write;

use anyhow::Result;

use self::command::{Command, HELP};
use self::session::{Remark, Session};
use super::text;
use crate::input::{Input, Mistake};
use crate::output::{Output, note};

pub fn run(out: &mut Output) -> Result<()> {
    let mut input = Input::open(None)?;
    if input.is_terminal() {
        note(HELP);
    }
    let mut session = Session::default();
    loop {
        match run_next(&mut input, &mut session, out) {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(error) => {
                // Results of the words before a mistake come before its message.
                let flushed = out.flush();
                input.forgive(error)?;
                flushed?;
            }
        }
    }
}

/// Reads and runs one command. Returns whether there was one.
fn run_next(input: &mut Input, session: &mut Session, out: &mut Output) -> Result<bool> {
    let Some(command) = Command::read(input, out)? else { return Ok(false) };
    let remark = session.run(command, out).map_err(|error| match error.downcast::<Mistake>() {
        Ok(mistake) => input.mistake_in_line(mistake),
        Err(failed_write) => failed_write,
    })?;
    let line = match remark {
        Remark::Acknowledgement(line) if input.is_terminal() => line,
        Remark::Acknowledgement(_) | Remark::None => return Ok(true),
        Remark::Help => HELP.to_owned(),
        Remark::Time(elapsed) => text::time_line(elapsed),
    };
    out.flush()?;
    note(line);
    Ok(true)
}
