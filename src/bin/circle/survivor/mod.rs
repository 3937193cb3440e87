//! `circle survivor`: from flags to a question, a plan, an answer, and text or JSON.

mod args;
pub mod engine;
mod json;
pub mod menu;
mod names;
pub mod plan;
mod plot;
mod seating;
mod solver;
pub mod text;
mod work;

use anyhow::{Context, Result, bail};
use circle::survivor::Rules;

pub use self::args::Args;
use self::names::Names;
use self::plan::Question;
use self::seating::Seating;
use self::solver::Solver;
use crate::error::UsageError;
use crate::output::{Format, Output};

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
    // Before the results, so that a closed pipe does not cost the picture.
    if let Some(path) = &args.plot {
        plot::draw(rules, &seating, question.answers(), path)?;
    }
    let solver = Solver::new(args.method, rules, question, args.verbose)?;
    let shown = Shown { removals: args.verbose, time: args.time };
    match format {
        Format::Text => text::write(out, solver, &seating, shown)?,
        Format::Json => json::write(out, solver, &seating, shown, args.method)?,
    }
    Ok(())
}

fn seating(args: &Args) -> Result<Seating> {
    let seating = match &args.names {
        Some(path) => Seating::named(Names::read(path)?, args.one_based),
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
        (_, _, Some(player)) => seating.seat("--player", player).map(Question::Player),
        (None, None, None) => Ok(Question::Survivor),
    }
}
