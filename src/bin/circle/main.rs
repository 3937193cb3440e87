//! The `circle` command, in layers. Each imports only those below it:
//!
//! 1. [`commands`]: flags, the terminal, and each command's text, JSON and picture.
//! 2. [`checker`]: runs someone's program, judges it, and shrinks what fails.
//! 3. [`exercises`]: each game's input, facts, cases and known mistakes.
//! 4. [`io`] and [`plot`]: words in; text, JSON and SVG out.

mod checker;
mod cli;
mod commands;
mod exercises;
mod exit;
mod io;
#[cfg(test)]
mod man_page;
mod plot;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::cli::{Cli, Command};
use crate::commands::{bench, census, check, completions, deal, grade, list, nochoice, survivor};
use crate::exit::Status;
use crate::io::output::{self, Output};

fn main() -> ExitCode {
    let mut status = Status::Success;
    let result = match Cli::try_parse() {
        Ok(cli) => {
            let mut out = output::stdout();
            let result = run(cli, &mut out, &mut status);
            // Results that came before an error are still due, and come first.
            result.and(out.flush().map_err(Into::into))
        }
        Err(message) => cli::print_message(&message, &mut status),
    };
    exit::conclude(result, status)
}

fn run(Cli { format, command }: Cli, out: &mut Output, status: &mut Status) -> Result<()> {
    match command {
        Command::List(args) => list::run(&args, format, out),
        Command::Nochoice(args) => nochoice::run(&args, format, out),
        Command::Survivor(args) => survivor::run(&args, format, out),
        Command::Deal(args) => deal::run(&args, format, out),
        Command::Census(args) => census::run(&args, format, out),
        Command::Bench(args) => bench::run(&args, format, out),
        Command::Check(args) => {
            let report = check::run(&args)?;
            if report.has_failure() {
                *status = Status::CheckFailed;
            }
            Ok(report.write(&args, format, out)?)
        }
        Command::Grade(args) => grade::run(&args, format, out),
        Command::Completions(args) => completions::run(&args, Cli::command(), format, out),
    }
}
