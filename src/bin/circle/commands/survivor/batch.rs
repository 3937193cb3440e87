//! `--batch` answers a question for each line of a file. It uses all cores, and prints in order.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use circle::survivor::{Counts, CountsPlan, Method, Question, RulesError};
use rayon::prelude::*;

use super::counts::listed_then;
use super::print::Printer;
use super::seating::Seating;
use super::settings::{Asked, Settings, Style};
use super::solve::Solving;
use crate::commands::shared::flags::{cores, threads};
use crate::commands::shared::limits::{self, MAX_STEPS};
use crate::commands::shared::progress::Progress;
use crate::commands::shared::terminal;
use crate::formats::batch::{Column, Questions, Row};
use crate::io::input::Input;
use crate::io::json::Object;
use crate::io::output::Output;

/// Answers are printed after about this many steps on each core, so that a closed pipe is soon noticed.
const STEPS_A_CORE: f64 = 1e7;
/// This is what a question costs beside its steps, and what each number that it prints does.
const STEPS_A_QUESTION: f64 = 100.0;
const STEPS_A_NUMBER: f64 = 100.0;

struct Batch<'a> {
    settings: &'a Settings<'a>,
    given: [(Column, Option<u64>); 2],
    /// These are the counts of `--counts`.
    listed: Option<Counts>,
    questions: Questions,
}

/// Rows that are answered together.
struct Chunk {
    rows: Range<usize>,
    weight: f64,
}

/// `given` holds N and K where a flag gives them.
pub fn run(
    settings: &Settings<'_>,
    path: &Path,
    given: [Option<u64>; 2],
    out: &mut Output,
) -> Result<()> {
    let mut input = terminal::open(Some(path))?;
    let given = [(Column::N, given[0]), (Column::K, given[1])];
    let usual =
        given.iter().filter(|&&(column, flag)| flag.is_none() && is_needed(column, settings));
    let usual = usual.map(|&(column, _)| column).collect();
    let listed = settings.listed.as_deref().map(Counts::listed).transpose()?;
    let questions = Questions::read(&mut input, usual, settings.one_based.into())?;
    let batch = Batch { settings, given, listed, questions };
    batch.check_columns().map_err(|fault| input.mistake_at(batch.questions.first_line, fault))?;
    let chunks = batch.check_rows(&input)?;
    batch.questions.notes.iter().for_each(terminal::note);
    if settings.style == Style::Bare {
        return batch.write_all(out, &chunks);
    }
    let mut object = Object::begin(out, "survivor")?;
    object.array("results", |results| Ok(batch.write_all(results.out(), &chunks)))??;
    Ok(object.end()?)
}

/// Listed counts repeat if there is no K.
fn is_needed(column: Column, settings: &Settings<'_>) -> bool {
    column == Column::N || settings.listed.is_none()
}

impl Batch<'_> {
    fn check_columns(&self) -> Result<()> {
        let has = |column| self.questions.columns.contains(&column);
        for (column, flag) in self.given {
            let name = column.name();
            ensure!(
                has(column) || flag.is_some() || !is_needed(column, self.settings),
                "the header has no {name}; add that column, or -{name}"
            );
            ensure!(
                !has(column) || flag.is_none(),
                "the header has {name}, and so has a flag; leave one out"
            );
        }
        ensure!(
            !has(Column::Start) || self.settings.start.is_none(),
            "the header has start, and so has a flag; leave one out"
        );
        let has_flag = self.settings.shows_removals || self.settings.asked != Asked::Survivor;
        ensure!(
            u8::from(has(Column::Round)) + u8::from(has(Column::Player)) + u8::from(has_flag) < 2,
            "a round or player column goes with no other, nor with --round, --player, --survivors or --verbose"
        );
        Ok(())
    }

    /// Finds whatever could go wrong before anything is printed.
    fn check_rows(&self, input: &Input) -> Result<Vec<Chunk>> {
        let progress = Progress::new("Checking", Some(self.questions.len() as u64));
        let (mut chunks, mut total, mut largest_played) =
            (Vec::<Chunk>::new(), 0.0, None::<CountsPlan>);
        let most = (STEPS_A_CORE + STEPS_A_QUESTION) * cores() as f64;
        for index in 0..self.questions.len() {
            let row = self.questions.row(index);
            let plan = self.ask(row).and_then(|(seating, counts, question)| {
                Ok(self.settings.plan(seating.players(), &counts, question)?)
            });
            let plan = plan.map_err(|fault| input.mistake_at(row.line, fault))?;
            let steps = plan.steps();
            total += steps;
            if total > MAX_STEPS {
                let fault = "the questions up to here are over the limit of 10^12 steps in all";
                bail!(input.mistake_at(row.line, fault));
            }
            let (n, is_played) = (plan.players(), plan.method() != Method::Jump);
            if is_played && largest_played.as_ref().is_none_or(|largest| largest.players() < n) {
                largest_played = Some(plan);
            }
            // A played game takes memory, and an answer is held until its chunk is printed.
            let held = match self.settings.asked {
                _ if is_played => n,
                Asked::Survivors(count) => count,
                _ => 0,
            };
            let weight = steps.min(STEPS_A_CORE) + STEPS_A_QUESTION + STEPS_A_NUMBER * held as f64;
            match chunks.last_mut().filter(|last| last.weight + weight <= most) {
                Some(last) => (last.rows.end, last.weight) = (index + 1, last.weight + weight),
                None => chunks.push(Chunk { rows: index..index + 1, weight }),
            }
            progress.add(1);
        }
        largest_played.as_ref().map(limits::start).transpose()?;
        Ok(chunks)
    }

    fn ask(&self, row: Row<'_>) -> Result<(Seating, Counts, Question)> {
        let [n, k] = self.given.map(|(column, flag)| row.get(column).or(flag));
        let n = n.filter(|&n| n > 0).ok_or(RulesError::NoPlayers)?;
        let counts = listed_then(self.listed.as_ref(), k)?;
        let mut seating = self.settings.seating(n, None)?;
        if let Some(start) = row.get(Column::Start) {
            seating = seating.starting_on("the start", &start.to_string())?;
        }
        let question = match (row.get(Column::Round), row.get(Column::Player)) {
            (Some(round), _) => Question::Round(round),
            (_, Some(player)) => Question::Seat(seating.seat("the player", &player.to_string())?),
            (None, None) => self.settings.question(&seating)?,
        };
        Ok((seating, counts, question))
    }

    fn write_all(&self, out: &mut impl Write, chunks: &[Chunk]) -> Result<()> {
        let total = chunks.iter().map(|chunk| chunk.weight).sum::<f64>();
        let progress = Progress::unless_scrolling(true, "Answering", Some(total as u64));
        let pool = threads(cores())?;
        for Chunk { rows, weight } in chunks {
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
        let settings = self.settings;
        let (seating, counts, question) = self.ask(self.questions.row(index))?;
        let solving = Solving::start(seating.players(), &counts, question, settings)?;
        out.write_all(if index > 0 && settings.style == Style::Json { b"," } else { b"" })?;
        Ok(Printer { seating: &seating, settings }.write(out, solving, None)?)
    }
}
