//! The `circle` command has these layers. Each imports only those below it:
//!
//! 1. [`commands`] has the flags, the terminal, and each command's text, JSON and picture.
//! 2. [`course`] knows a class of students: downloads, platforms, marks and gradebooks.
//! 3. [`source`] takes a piece of work from its plans to its verdicts.
//! 4. [`plan`] decides what to test, from the outlines of the files and the flags.
//! 5. [`ring`] judges any circular list, by learning what its methods mean.
//! 6. [`work`] makes a private copy of someone's files, reads them and builds them.
//! 7. [`languages`] outlines, builds and calls code in each language.
//! 8. [`checker`] runs a program on cases, judges it, and shrinks what fails.
//! 9. [`exercises`] has each game's cases, right outputs and known mistakes.
//! 10. [`nodes`] reads, draws and judges the nodes of someone's class.
//! 11. [`formats`] reads what users write, such as deals and name lists.
//! 12. [`process`] runs other programs, and confines them.
//! 13. [`io`] and [`plot`] read words, and write text, JSON and SVG.

mod checker;
mod cli;
mod commands;
mod course;
mod exercises;
mod formats;
mod io;
mod languages;
#[cfg(test)]
mod man_page;
mod nodes;
mod plan;
mod plot;
mod process;
mod ring;
mod source;
mod vocabulary;
mod work;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Error, Result};
use clap::CommandFactory;

use crate::cli::{Cli, Command};
use crate::commands::shared::terminal;
use crate::commands::{bench, census, check, completions, deal, grade, list, nochoice, survivor};
use crate::io::output::{self, Output};
use crate::io::usage::UsageError;

/// The input is bad, a limit was reached, or a write failed.
const ERROR: u8 = 1;
const USAGE_ERROR: u8 = 2;
const CHECK_FAILED: u8 = 3;

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(result) = process::sandbox::launcher::run() {
        let Err(refusal) = result else { return ExitCode::SUCCESS };
        let _ = std::io::stderr().write_all(refusal.as_bytes());
        return ExitCode::from(ERROR);
    }
    process::signals::survive_file_size_limit();
    let mut has_failed = false;
    let result = match Cli::read() {
        Ok(cli) => {
            let mut out = output::stdout();
            let result = run(cli, &mut out, &mut has_failed);
            // Results that came before an error must still be printed, and come first.
            result.and(out.flush().map_err(Into::into))
        }
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map_err(|error| output::write_error(error).into()),
    };
    ExitCode::from(match result {
        // A closed pipe is no error, because the reader has all that it wants.
        Err(error) if !is_closed_pipe(&error) => {
            terminal::report(&error);
            if error.is::<UsageError>() { USAGE_ERROR } else { ERROR }
        }
        _ if has_failed => CHECK_FAILED,
        _ => 0,
    })
}

fn run(Cli { format, command }: Cli, out: &mut Output, has_failed: &mut bool) -> Result<()> {
    match command {
        Command::List(args) => list::run(&args, format, out),
        Command::Nochoice(args) => nochoice::run(&args, format, out),
        Command::Survivor(args) => survivor::run(&args, format, out),
        Command::Check(args) => check::run(&args, format, out, has_failed),
        Command::Grade(args) => grade::run(args, format, out),
        Command::Deal(args) => deal::run(&args, format, out),
        Command::Census(args) => census::run(&args, format, out),
        Command::Bench(args) => bench::run(&args, format, out),
        Command::Completions(args) => completions::run(&args, Cli::command(), format, out),
    }
}

fn is_closed_pipe(error: &Error) -> bool {
    // Errors of other files carry their name as context, so only standard output's are bare.
    let bare = error.chain().next().and_then(|first| first.downcast_ref::<std::io::Error>());
    bare.is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
