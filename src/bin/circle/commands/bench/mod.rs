//! `circle bench` times Survivor on an array and on a linked list.

mod measure;
mod plot;
mod table;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use circle::survivor::{Method, Rules};
use clap::ValueHint;
use itertools::{Itertools, iproduct};
use serde::Serialize;

use self::measure::Measurement;
use super::shared::flags::{Format, method, method_name, svg_path};
use crate::io::count::{self, FROM_1};
use crate::io::output::Output;
use crate::io::{duration, json};

#[derive(clap::Args)]
#[command(after_help = "\
Prints a Markdown table for each implementation, N down and K across. Every round is played, by
auto too. A time leaves out the set-up, and a short game shows its best of several runs.

Examples:
  circle bench
  circle bench -n 1e3 1e4 1e5 -k 7 100 --impl array linked")]
pub struct Args {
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
}

fn listed_count(text: &str) -> Result<u64> {
    ensure!(text != "000", "a comma separates the values here, so write 1,000 as 1000 or 1e3");
    Ok(count::parse(text, FROM_1)?)
}

#[derive(Serialize)]
struct Record {
    #[serde(rename = "impl")]
    method: &'static str,
    n: u64,
    k: u64,
    survivor: Option<u64>,
    elapsed_seconds: Option<f64>,
}

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    let games = iproduct!(&args.methods, &args.n, &args.k).unique();
    let games: Vec<_> = games
        .map(|(&method, &n, &k)| Rules::new(n, k).map(|rules| (method, rules)))
        .try_collect()?;
    let results = measure::all(&games, args.limit)?;
    // A picture that cannot be saved must not cost the timings, nor a closed pipe the picture.
    let drawn = args.plot.as_ref().map_or(Ok(()), |path| plot::draw(&results, args.limit, path));
    let printed = print(out, &results, args.limit, format);
    drawn.and(printed)
}

fn print(out: &mut Output, results: &[Measurement], limit: Duration, format: Format) -> Result<()> {
    match format {
        Format::Text => table::write(out, results, limit)?,
        Format::Json => {
            let mut object = json::Object::begin(out, "bench")?;
            object.field("results", json::Items(results.iter().map(record)))?;
            object.end()?;
        }
    }
    Ok(())
}

fn record(&Measurement { method, rules, finish }: &Measurement) -> Record {
    Record {
        method: method_name(method),
        n: rules.n(),
        k: rules.k(),
        survivor: finish.map(|finish| finish.survivor),
        elapsed_seconds: finish.map(|finish| finish.elapsed.as_secs_f64()),
    }
}
