//! The `circle` command: one module a subcommand, over the input and output code that they share.

mod bench;
mod check;
mod cli;
mod completions;
mod count;
mod deal;
mod duration;
mod error;
mod escape;
mod input;
mod list;
mod nochoice;
mod output;
mod plot;
mod progress;
mod random;
mod survivor;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::cli::{Cli, Command};
use crate::error::Status;
use crate::output::Output;

fn main() -> ExitCode {
    let status = match Cli::try_parse() {
        Ok(cli) => {
            let mut out = output::stdout();
            let result = run(cli, &mut out);
            // Results that came before an error are still due, and come first.
            let flushed = out.flush();
            match result {
                // `check` has judged its own write, so that a closed pipe cannot hide a failure.
                Ok(Status::Success) => flushed.map(|()| Status::Success).map_err(Into::into),
                other => other,
            }
        }
        Err(message) => cli::print_message(&message),
    };
    status.unwrap_or_else(|error| error::conclude(&error)).into()
}

fn run(Cli { format, command }: Cli, out: &mut Output) -> Result<Status> {
    match command {
        Command::List(args) => list::run(&args, format, out)?,
        Command::Nochoice(args) => nochoice::run(&args, format, out)?,
        Command::Survivor(args) => survivor::run(&args, format, out)?,
        Command::Deal(args) => deal::run(&args, format, out)?,
        Command::Bench(args) => bench::run(&args, format, out)?,
        Command::Check(args) => return check::run(&args, format, out),
        Command::Completions(args) => completions::run(&args, format, out)?,
    }
    Ok(Status::Success)
}
