//! `--batch`: a question for each line of a file, answered on all cores and printed in order.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use circle::survivor::{Method, Plan, Question, Rules};
use rayon::prelude::*;

use super::seating::Seating;
use super::solve::Solving;
use super::{Args, bare, json};
use crate::commands::shared::flags::{Format, UsageError, cores, threads};
use crate::commands::shared::progress::Progress;
use crate::commands::shared::terminal;
use crate::exercises::survivor::limits::{self, MAX_STEPS};
use crate::exercises::survivor::questions::{Column, Questions, Row};
use crate::io::input::Input;
use crate::io::json::Object;
use crate::io::output::Output;

/// Answers are printed after about this many steps on each core, so that a closed pipe is soon noticed.
const STEPS_A_CORE: f64 = 1e7;
/// What a question costs beside its steps, and what each number that it prints does.
const STEPS_A_QUESTION: f64 = 100.0;
const STEPS_A_NUMBER: f64 = 100.0;

struct Batch<'a> {
    args: &'a Args,
    format: Format,
    questions: Questions,
}

/// Rows that are answered together.
struct Stretch {
    rows: Range<usize>,
    weight: f64,
}

pub fn run(args: &Args, path: &Path, format: Format, out: &mut Output) -> Result<()> {
    if args.time && format == Format::Text {
        bail!(UsageError("--batch prints bare numbers, so --time needs --format json".into()));
    }
    let mut input = terminal::open(Some(path))?;
    let given = [(Column::N, args.n), (Column::K, args.count())];
    let usual =
        given.iter().filter(|(_, flag)| flag.is_none()).map(|&(column, _)| column).collect();
    let batch = Batch { args, format, questions: Questions::read(&mut input, usual)? };
    batch
        .check_columns(given)
        .map_err(|fault| input.mistake_at(batch.questions.first_line, fault))?;
    let stretches = batch.check_rows(&input)?;
    if format == Format::Text {
        return batch.write_all(out, &stretches);
    }
    let mut object = Object::begin(out, "survivor")?;
    object.array("results", |results| Ok(batch.write_all(results.out(), &stretches)))??;
    Ok(object.end()?)
}

impl Batch<'_> {
    fn check_columns(&self, given: [(Column, Option<u64>); 2]) -> Result<()> {
        let (args, has) = (self.args, |column| self.questions.columns.contains(&column));
        for (column, flag) in given {
            let name = column.name();
            ensure!(
                has(column) || flag.is_some(),
                "the header has no {name}; add that column, or -{name}"
            );
            ensure!(
                !has(column) || flag.is_none(),
                "the header has {name}, and so has a flag; leave one out"
            );
        }
        let has_flag =
            args.verbose || args.survivors.or(args.round).is_some() || args.player.is_some();
        ensure!(
            [has(Column::Round), has(Column::Player), has_flag].iter().filter(|&&it| it).count()
                < 2,
            "a round or player column goes with no other, nor with --round, --player, --survivors or --verbose"
        );
        Ok(())
    }

    /// Finds whatever could go wrong before anything is printed.
    fn check_rows(&self, input: &Input) -> Result<Vec<Stretch>> {
        let progress = Progress::new("Checking", Some(self.questions.len() as u64));
        let (mut stretches, mut total, mut largest_played) =
            (Vec::<Stretch>::new(), 0.0, None::<Plan>);
        let most = (STEPS_A_CORE + STEPS_A_QUESTION) * cores() as f64;
        for index in 0..self.questions.len() {
            let row = self.questions.row(index);
            let (_, _, plan) = self.ask(row).map_err(|fault| input.mistake_at(row.line, fault))?;
            let steps = plan.steps();
            total += steps;
            if total > MAX_STEPS {
                bail!(input.mistake_at(
                    row.line,
                    "the questions up to here are over the limit of 10^12 steps in all"
                ));
            }
            let n = plan.rules().n();
            if plan.method() != Method::Jump && largest_played.is_none_or(|it| it.rules().n() < n) {
                largest_played = Some(plan);
            }
            // A played game takes memory, and an answer is held until its stretch is printed.
            let held =
                if plan.method() == Method::Jump { self.args.survivors.unwrap_or(0) } else { n };
            let weight = steps.min(STEPS_A_CORE) + STEPS_A_QUESTION + STEPS_A_NUMBER * held as f64;
            match stretches.last_mut().filter(|last| last.weight + weight <= most) {
                Some(last) => (last.rows.end, last.weight) = (index + 1, last.weight + weight),
                None => stretches.push(Stretch { rows: index..index + 1, weight }),
            }
            progress.add(1);
        }
        largest_played.map(limits::start).transpose()?;
        Ok(stretches)
    }

    fn ask(&self, row: Row<'_>) -> Result<(Seating, Question, Plan)> {
        let args = self.args;
        let value = |column, flag: Option<u64>| row.get(column).or(flag).unwrap_or_default();
        let rules = Rules::new(value(Column::N, args.n), value(Column::K, args.count()))?;
        let seating =
            Seating::numbered(rules.n(), args.one_based).starting_on(args.start.as_deref())?;
        let question = match (row.get(Column::Round), row.get(Column::Player)) {
            (Some(round), _) => Question::Round(round),
            (_, Some(player)) => Question::Seat(seating.seat("the player", &player.to_string())?),
            (None, None) => super::question(args, &seating)?,
        };
        Ok((seating, question, super::plan(args, rules, question)?))
    }

    fn write_all(&self, out: &mut impl Write, stretches: &[Stretch]) -> Result<()> {
        let total = stretches.iter().map(|stretch| stretch.weight).sum::<f64>();
        let progress = Progress::unless_scrolling(true, "Answering", Some(total as u64));
        let pool = threads(cores())?;
        for Stretch { rows, weight } in stretches {
            if rows.len() == 1 {
                self.write(out, rows.start)?;
            } else {
                let add = |mut text, index| self.write(&mut text, index).map(|()| text);
                let texts: Result<Vec<Vec<u8>>> =
                    pool.install(|| rows.clone().into_par_iter().try_fold(Vec::new, add).collect());
                texts?.iter().try_for_each(|text| out.write_all(text))?;
            }
            out.flush()?;
            progress.add(*weight as u64);
        }
        Ok(())
    }

    fn write(&self, out: &mut impl Write, index: usize) -> Result<()> {
        let (seating, question, plan) = self.ask(self.questions.row(index))?;
        let solving = Solving::start(plan, self.args)?;
        if self.format == Format::Text {
            return Ok(bare::write(out, solving, &seating, question)?);
        }
        out.write_all(if index > 0 { b"," } else { b"" })?;
        let mut object = Object::begin_inner(out)?;
        json::write(&mut object, solving, &seating, self.args)?;
        Ok(object.end()?)
    }
}
