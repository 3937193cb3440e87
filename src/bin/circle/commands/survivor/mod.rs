//! `circle survivor` turns its flags into a question, a plan and an answer, and prints that.

mod args;
mod batch;
mod counts;
mod menu;
mod plot;
mod print;
mod save;
mod seating;
mod settings;
mod solve;
mod trace;

use std::path::Path;

use anyhow::{Context, Result};

pub use self::args::Args;
use self::print::Printer;
use self::settings::Settings;
use self::solve::Solving;
use self::trace::Trace;
use super::shared::flags::Format;
use super::shared::terminal::{self, END_KEY, note};
use crate::formats::names::Names;
use crate::io::output::Output;

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    let settings = &Settings::new(args, format)?;
    if args.interactive {
        return menu::run(out);
    } else if let Some(path) = &args.batch {
        return batch::run(settings, path, [args.n, args.count()], out);
    }
    let names =
        args.names.as_deref().map(|path| read_names(path, args.column.as_deref())).transpose()?;
    let players = names.as_ref().map(Names::count).or(args.n);
    let players = players
        .or(settings.listed.as_ref().map(|counts| counts.len() as u64))
        .context("-n is missing")?;
    let seating = settings.seating(players, names)?;
    if !args.save.is_empty() {
        return save::run(settings, &seating, &args.save, out);
    }
    let counts = counts::for_game(args, settings.listed.as_deref(), &seating)?;
    let question = settings.question(&seating)?;
    let trace =
        args.trace.then(|| Trace::new(players, counts.clone(), settings.method)).transpose()?;
    // The picture comes first, so that it is saved even if the reader closes the pipe.
    if let Some(path) = &args.plot {
        plot::draw(&counts, &seating, args.survivors.unwrap_or(1), path)?;
    }
    let solving = Solving::start(players, &counts, question, settings)?;
    Ok(Printer { seating: &seating, settings }.write(out, solving, trace)?)
}

fn read_names(path: &Path, column: Option<&str>) -> Result<Names> {
    let mut input = terminal::open(Some(path))?;
    if input.is_typed() {
        note(format_args!("Type one name a line, and {END_KEY} to finish."));
    }
    let names = Names::read(&mut input, column)?;
    let (first, last) = (names.get(0), names.get(names.count() - 1));
    match names.count() {
        1 => note(format_args!("Read 1 name, \"{first}\".")),
        count => note(format_args!("Read {count} names, from \"{first}\" to \"{last}\".")),
    }
    Ok(names)
}
