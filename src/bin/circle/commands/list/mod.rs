//! `circle list` drives a circular list of numbers with words.

mod plot;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueHint;
use serde::Serialize;

use crate::commands::shared::dialogue::Dialogue;
use crate::commands::shared::flags::{Format, svg_path};
use crate::commands::shared::progress::Progress;
use crate::commands::shared::terminal::note;
use crate::formats::script::{NumberList, Op};
use crate::io::json;
use crate::io::output::Output;

const WORDS: &str = "\
Words (the list prints after each, from the cursor onward):
  add         Insert the next number, from 0, just before the cursor
  next, prev  Move the cursor one node
  current     Print the number at the cursor
  remove      Remove it; the cursor moves to the node after it
  end         Stop reading";

#[derive(clap::Args)]
#[command(after_help = format!("{WORDS}\n\nExample:\n  echo add add add next remove | circle list"))]
pub struct Args {
    /// The words to run [default: standard input]
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Also draw the ring after each word, for up to 60 words and 20 nodes
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path(), value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,
}

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    let mut dialogue = Dialogue::open(args.file.as_deref(), WORDS, out)?;
    if dialogue.input.is_typed() {
        note("Type add, next, prev, current, remove or help, and end to stop.");
    }
    if format == Format::Text && args.plot.is_none() {
        return answer_each_word(&mut dialogue);
    }
    // Reading everything first means that bad input leaves no half-written object, and no picture.
    let ops = read_all(&mut dialogue)?;
    args.plot.iter().try_for_each(|path| plot::draw(&ops, path))?;
    let mut numbers = NumberList::default();
    match format {
        Format::Text => Ok(ops.into_iter().try_for_each(|op| answer(op, &mut numbers, out))?),
        Format::Json => write_json(&ops, out),
    }
}

fn answer(op: Op, numbers: &mut NumberList, out: &mut Output) -> io::Result<()> {
    if let Some(reply) = op.reply(numbers.apply(op)) {
        writeln!(out, "{reply}")?;
    }
    writeln!(out, "{}", numbers.list)
}

fn answer_each_word(dialogue: &mut Dialogue<'_>) -> Result<()> {
    let is_watched = dialogue.input.is_typed() || io::stdout().is_terminal();
    let progress = Progress::unless(is_watched, "Words run:", None);
    let mut numbers = NumberList::default();
    dialogue.run(|dialogue| {
        let Some(op) = Op::read(dialogue, "list> ")? else { return Ok(false) };
        answer(op, &mut numbers, dialogue.out)?;
        progress.add(1);
        Ok(true)
    })
}

fn read_all(dialogue: &mut Dialogue<'_>) -> Result<Vec<Op>> {
    let mut ops = Vec::new();
    dialogue.run(|dialogue| Op::read_all(dialogue, &mut ops).map(|()| false))?;
    Ok(ops)
}

#[derive(Serialize)]
struct Step<L> {
    op: &'static str,
    /// This is absent for a move, and `null` if there was nothing to read or remove.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Option<u32>>,
    list: L,
}

fn write_json(ops: &[Op], out: &mut Output) -> Result<()> {
    let progress = Progress::unless_scrolling(true, "Running", Some(ops.len() as u64));
    let mut numbers = NumberList::default();
    let mut object = json::Object::begin(out, "list")?;
    object.array("steps", |steps| {
        (0..).zip(ops).try_for_each(|(done, &op)| {
            progress.set(done);
            let value = Some(numbers.apply(op)).filter(|_| !matches!(op, Op::Next | Op::Prev));
            steps.push(Step { op: op.word(), value, list: json::Items(&numbers.list) })
        })
    })?;
    object.field("list", json::Items(&numbers.list))?;
    Ok(object.end()?)
}
