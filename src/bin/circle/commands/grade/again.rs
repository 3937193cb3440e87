//! Gives a student who is graded again the same task as the first time.

use anyhow::{Context, Result};
use clap::{Args as _, Command, FromArgMatches};
use itertools::Itertools;

use super::args::Args;
use crate::commands::shared::terminal::note;
use crate::course::record::Task;
use crate::course::student::Student;
use crate::io::escape::{Escaped, shell_words};
use crate::io::usage::bad_usage;

/// Takes the flags of the first run, unless `args` has some of its own.
pub fn recall(args: &mut Args, students: &[Student]) -> Result<()> {
    let (own, runs) = (args.task(), students.iter().filter_map(|it| it.earlier_run.as_deref()));
    let tasks: Vec<_> = runs.unique().map(Task::of_run).flatten_ok().try_collect()?;
    let Some(first) = tasks.iter().find(|task| !task.flags.is_empty()) else { return Ok(()) };
    let flags = Escaped(&shell_words(&first.flags)).to_string();
    if !own.flags.is_empty() || !first.has_games(&own.game) {
        if own.flags != first.flags {
            let game = Escaped(&first.game);
            note(format_args!(
                "The first run graded {game} with {flags}. Only the flags of this run count now."
            ));
        }
        return Ok(());
    } else if tasks.iter().any(|task| task.flags != first.flags) {
        bad_usage!(
            "these students were first graded with different flags; grade them one folder at a time"
        );
    }
    let words = ["grade", &own.game, "."].into_iter().chain(first.flags.iter().map(String::as_str));
    let parsed = Args::augment_args(Command::new("circle")).try_get_matches_from(words);
    let recorded = parsed.and_then(|matches| Args::from_arg_matches(&matches)).ok();
    let recorded =
        recorded.with_context(|| format!("cannot use the first run's flags: {flags}"))?;
    (args.points, args.cases, args.source.call) =
        (recorded.points, recorded.cases, recorded.source.call);
    note(match first.has_only_points {
        true => format!(
            "Using the points in the first run's reports: {flags}. That run did not record its flags, so if it had others, give them all again."
        ),
        false => format!("Using the flags of the first run: {flags}"),
    });
    Ok(())
}
