//! `circle bench` times Survivor on an array and on a linked list: the user's own code, or ours.

mod growth;
mod measure;
mod plot;
mod source;
mod table;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use circle::survivor::{Method, Rules};
use clap::ValueHint;
use itertools::{Itertools, iproduct};

use self::growth::{Growth, LONG_ENOUGH};
use self::measure::{Measurement, Outcome};
use self::source::{START_TIME, Timer};
use super::shared::flags::{Format, method, svg_path};
use super::shared::progress::Progress;
use super::shared::sandbox::SandboxFlags;
use super::shared::work::SourceFlags;
use crate::io::count::{self, FROM_1};
use crate::io::duration;
use crate::io::json::{Items, Object, Record};
use crate::io::output::Output;
use crate::languages::site::{Conditions, Stakes};
use crate::process::sandbox::limits::USUAL_MEMORY_BYTES;
use crate::process::sandbox::room;

#[derive(clap::Args)]
#[command(after_help = "\
Prints a Markdown table for each implementation, N down and K across. Every round is played, by
auto too. A time leaves out the set-up, and a short game shows its best of several runs.

Examples:
  circle bench .
  circle bench mine.py -n 1e3 1e4 -k 7
  circle bench -n 1e3 1e4 1e5 -k 7 100 --impl array linked")]
#[command(mut_arg("provide", |flag| flag.requires("sources")), mut_arg("call", |flag| flag.requires("sources")))]
pub struct Args {
    /// Your ArrayGame and LinkedGame, or a Josephus function or program [default: circle's own code]
    #[arg(value_name = "SOURCE", value_hint = ValueHint::AnyPath)]
    sources: Vec<PathBuf>,

    /// Numbers of players
    #[arg(short, long, num_args = 1.., value_delimiter = ',', value_parser = listed_count,
          default_values = ["1e2", "1e3", "1e4", "1e5", "1e6"])]
    n: Vec<u64>,

    /// Players counted for each removal
    #[arg(short, long, num_args = 1.., value_delimiter = ',', value_parser = listed_count,
          default_values = ["2", "7", "100", "1000"])]
    k: Vec<u64>,

    /// Implementations to time
    #[arg(long = "impl", value_name = "IMPL", num_args = 1.., value_delimiter = ',', value_parser = method(),
          default_values = ["array", "linked", "auto"])]
    methods: Vec<Method>,

    /// Stop any game that takes longer
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = duration::parse_limit)]
    limit: Duration,

    /// Also draw the times against N
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path(), value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    sandbox: SandboxFlags,
}

fn listed_count(text: &str) -> Result<u64> {
    ensure!(text != "000", "a comma separates the values here, so write 1,000 as 1000 or 1e3");
    Ok(count::parse(text, FROM_1)?)
}

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    let games: Vec<_> =
        iproduct!(&args.n, &args.k).unique().map(|(&n, &k)| Rules::new(n, k)).try_collect()?;
    let mut is_confined = false;
    let (results, shortest) = if args.sources.is_empty() {
        let games = iproduct!(args.methods.iter().copied().unique(), games).collect_vec();
        (measure::all(&games, args.limit)?, LONG_ENOUGH)
    } else {
        let memory_bytes = room::memory_bytes().map_or(USUAL_MEMORY_BYTES, |all| all / 2);
        args.sandbox.for_own_code(memory_bytes, |sandbox| {
            let timeout = args.limit.saturating_add(START_TIME);
            let conditions =
                Conditions { timeout, deadline: None, sandbox, stakes: Stakes::Report };
            is_confined = conditions.is_confined();
            let work = args.source.work(&args.sources, conditions)?;
            let progress = Progress::new("Building", None);
            let timer = Timer { games: &games, limit: args.limit, progress };
            timer.time(&work, &args.methods, args.source.call.as_deref())
        })?
    };
    // A picture that cannot be saved must not cost the timings, nor a closed pipe the picture.
    let drawn = args.plot.as_ref().map_or(Ok(()), |path| plot::draw(&results, args.limit, path));
    let growth = growth::all(&results, shortest);
    let printed = match format {
        Format::Text => table::write(out, &results, &growth, args.limit),
        Format::Json => write_json(out, &results, &growth, is_confined),
    };
    drawn.and(printed.map_err(Into::into))
}

fn write_json(
    out: &mut Output,
    results: &[Measurement],
    growth: &[Growth],
    is_confined: bool,
) -> io::Result<()> {
    let mut object = Object::begin(out, "bench")?;
    object.field("results", Items(results.iter().map(record)))?;
    object.field("growth", growth)?;
    object.field("sandbox", is_confined)?;
    object.end()
}

fn record(result: &Measurement) -> Record {
    let problem = if let Outcome::Problem(text) = result.outcome { Some(text) } else { None };
    Record::of("impl", result.method)
        .with("n", result.rules.n())
        .with("k", result.rules.k())
        .with("survivor", result.finish().map(|finish| finish.survivor))
        .with("elapsed_seconds", result.finish().map(|finish| finish.elapsed.as_secs_f64()))
        .with_some("problem", problem)
}
