//! `circle survivor`: from flags to a question, a plan, an answer, and text or JSON.

mod args;
mod bare;
mod batch;
mod json;
mod menu;
mod plot;
mod save;
mod seating;
mod session;
mod solve;
mod text;
mod trace;

use anyhow::{Context, Result, bail};
use circle::survivor::{Plan, Question, Rules};

pub use self::args::Args;
use self::seating::Seating;
use self::solve::Solving;
use self::trace::Trace;
use super::shared::flags::{Format, UsageError};
use super::shared::terminal::{self, END_KEY, note};
use crate::exercises::survivor::limits::{self, Refusal};
use crate::exercises::survivor::names::Names;
use crate::io::json::Object;
use crate::io::output::Output;

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    let text_only =
        [("--interactive", args.interactive), ("--trace", args.trace), ("--bare", args.bare)];
    if let Some((flag, _)) =
        text_only.iter().find(|(_, is_given)| *is_given && format == Format::Json)
    {
        bail!(UsageError(format!(
            "{flag} prints text only, so it cannot be used with --format json"
        )));
    }
    if args.interactive {
        return menu::run(out);
    } else if let Some(path) = &args.batch {
        return batch::run(args, path, format, out);
    }
    let seating = seating(args)?;
    if !args.save.is_empty() {
        return save::run(args, &seating, format, out);
    }
    let rules = Rules::new(seating.players(), args.count().context("-k is missing")?)?;
    let question = question(args, &seating)?;
    let trace = args.trace.then(|| Trace::new(rules)).transpose()?;
    // Before the results, so that a closed pipe does not cost the picture.
    if let Some(path) = &args.plot {
        plot::draw(rules, &seating, args.survivors.unwrap_or(1), path)?;
    }
    let solving = Solving::start(plan(args, rules, question)?, args)?;
    match format {
        Format::Text if args.bare => bare::write(out, solving, &seating, question)?,
        Format::Text => text::write(out, solving, &seating, trace, args)?,
        Format::Json => {
            let mut object = Object::begin(out, "survivor")?;
            json::write(&mut object, solving, &seating, args)?;
            object.end()?;
        }
    }
    Ok(())
}

fn plan(args: &Args, rules: Rules, question: Question) -> Result<Plan, Refusal> {
    let shows_removals = args.shows_removals();
    limits::plan(rules, question, args.implementation.method(shows_removals), shows_removals)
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
    Ok(seating.starting_on(args.start.as_deref())?)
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
