//! `circle list`: a circular list of numbers, driven by words.

pub mod script;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueHint;
use serde::Serialize;

use self::script::{NumberList, Op};
use crate::input::Input;
use crate::output::{Format, Output, json, note};
use crate::progress::Progress;

#[derive(clap::Args)]
#[command(after_help = "\
Words (the list prints after each, from the cursor onward):
  add         Insert the next number, from 0, just before the cursor
  next, prev  Move the cursor one node
  current     Print the number at the cursor
  remove      Remove it; the cursor moves to the node after it
  end         Stop reading

Example:
  echo add add add next remove | circle list")]
pub struct Args {
    /// The words to run [default: standard input]
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
}

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    let mut input = Input::open(args.file.as_deref())?;
    if input.is_terminal() {
        note("Type add, next, prev, current or remove, and end to stop.");
    }
    match format {
        Format::Text => answer_each_word(&mut input, out),
        // Reading everything first means that bad input leaves no half-written object.
        Format::Json => write_json(&Op::read_all(&mut input)?, out),
    }
}

fn answer_each_word(input: &mut Input, out: &mut Output) -> Result<()> {
    let is_typed = input.is_terminal();
    let progress = Progress::new("Words run:", None).unless_scrolling(true).unless(is_typed);
    let mut numbers = NumberList::default();
    for done in 1.. {
        let Some(op) = Op::read(input, out, "list> ")? else { break };
        script::write_step(out, op, numbers.apply(op), &numbers.list)?;
        progress.set(done);
    }
    Ok(())
}

#[derive(Serialize)]
struct Step<L> {
    op: &'static str,
    /// Absent for a move; `null` when there was nothing to read or remove.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Option<u32>>,
    list: L,
}

fn write_json(ops: &[Op], out: &mut Output) -> Result<()> {
    let progress = Progress::new("Running", Some(ops.len() as u64)).unless_scrolling(true);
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
