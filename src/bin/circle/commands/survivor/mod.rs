//! `circle survivor`: from flags to a question, a plan, an answer, and text or JSON.

mod args;
mod json;
mod menu;
mod plot;
mod seating;
mod session;
mod solve;
mod text;

use anyhow::{Context, Result, bail};
use circle::survivor::{Question, Rules};

pub use self::args::Args;
use self::seating::Seating;
use self::solve::Solving;
use super::shared::flags::{Format, UsageError};
use super::shared::terminal::{self, END_KEY, note};
use crate::exercises::survivor::limits;
use crate::exercises::survivor::names::Names;
use crate::io::output::Output;

/// What is printed beside the answer.
#[derive(Clone, Copy)]
pub struct Shown {
    removals: bool,
    time: bool,
}

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    if args.interactive {
        if format == Format::Json {
            bail!(UsageError(
                "--interactive prints text only, so it cannot be used with --format json".into()
            ));
        }
        return menu::run(out);
    }
    let seating = seating(args)?;
    let rules = Rules::new(seating.players(), args.k.or(args.phrase).context("-k is missing")?)?;
    let question = question(args, &seating)?;
    let survivors = args.survivors.unwrap_or(1);
    // Before the results, so that a closed pipe does not cost the picture.
    if let Some(path) = &args.plot {
        plot::draw(rules, &seating, survivors, path)?;
    }
    let method = args.implementation.method(args.verbose);
    let plan = limits::plan(rules, question, method, args.verbose)?;
    let solving = Solving::start(plan, survivors, args.verbose)?;
    let shown = Shown { removals: args.verbose, time: args.time };
    match format {
        Format::Text => text::write(out, solving, &seating, shown)?,
        Format::Json => json::write(out, solving, &seating, shown, args.implementation)?,
    }
    Ok(())
}

fn seating(args: &Args) -> Result<Seating> {
    let seating = match &args.names {
        Some(path) => {
            let mut input = terminal::open(Some(path))?;
            if input.is_typed() {
                note(format_args!("Type one name a line, and {END_KEY} to finish."));
            }
            Seating::named(Names::read(&mut input)?, args.one_based)
        }
        None => Seating::numbered(args.n.context("-n is missing")?, args.one_based),
    };
    match &args.start {
        Some(player) => Ok(seating.starting_on(player)?),
        None => Ok(seating),
    }
}

fn question(args: &Args, seating: &Seating) -> Result<Question, UsageError> {
    let n = seating.players();
    let up_to_n = |flag, count| match count <= n {
        true => Ok(count),
        false => Err(UsageError(format!(
            "{flag} is {count}; expected at most {n}, the number of players"
        ))),
    };
    match (args.survivors, args.round, &args.player) {
        (Some(count), _, _) => up_to_n("--survivors", count).map(Question::Survivors),
        (_, Some(round), _) => up_to_n("--round", round).map(Question::Round),
        (_, _, Some(player)) => seating.seat("--player", player).map(Question::Seat),
        (None, None, None) => Ok(Question::Survivor),
    }
}
