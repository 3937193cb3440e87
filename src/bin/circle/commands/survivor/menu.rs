//! `circle survivor --interactive`: the menu, typed or piped.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;

use super::seating::Seating;
use super::session::{Event, MenuGame, Session};
use super::{solve, text};
use crate::commands::shared::dialogue::Dialogue;
use crate::commands::shared::terminal::note;
use crate::exercises::survivor::menu::{Command, HELP};
use crate::io::count::plural;
use crate::io::output::Output;

pub fn run(out: &mut Output) -> Result<()> {
    let mut dialogue = Dialogue::open(None, HELP, out)?;
    if dialogue.input.is_typed() {
        note(HELP);
    }
    let mut session = Session::default();
    dialogue.run(|dialogue| {
        let Some(command) = Command::read(dialogue)? else { return Ok(false) };
        let event = session.run(command).map_err(|why| dialogue.input.mistake_in_line(why))?;
        show(event, dialogue.out, dialogue.input.is_typed())?;
        Ok(true)
    })
}

fn show(event: Event<'_>, out: &mut Output, is_typed: bool) -> io::Result<()> {
    match event {
        Event::Removed(seat) => text::write_removals(out, &Seating::PLAIN, &[seat]),
        Event::Survived(seat) => text::write_survivor(out, &Seating::PLAIN, seat),
        Event::PlayersLeft(players) => writeln!(out, "Players left: {players}"),
        Event::Complete(game) => complete(game, out),
        Event::Help => remark(out, HELP),
        // The rest is only worth saying to a person.
        _ if !is_typed => Ok(()),
        Event::Started(structure, rules) => {
            let (name, players, k) = (structure.name(), plural(rules.n(), "player"), rules.k());
            remark(out, format_args!("New {name} game: {players}, K = {k}, verbose off."))
        }
        Event::Verbose(true) => remark(out, "Verbose is on."),
        Event::Verbose(false) => remark(out, "Verbose is off."),
        Event::Copied => remark(out, "Going on with a copy of the game."),
    }
}

fn complete(game: &mut MenuGame, out: &mut Output) -> io::Result<()> {
    // Earlier results must not wait behind a long game.
    out.flush()?;
    let progress = solve::progress(game.plan, game.verbose);
    let started = Instant::now();
    while let Some(seats) = game.solver.next_removals() {
        if game.verbose {
            text::write_removals(out, &Seating::PLAIN, seats)?;
        }
        progress.set(game.solver.steps_taken() as u64);
    }
    let elapsed = started.elapsed();
    drop(progress);
    text::write_survivor(out, &Seating::PLAIN, game.survivor())?;
    remark(out, text::time_line(elapsed))
}

/// Says `line` on standard error, after the results so far.
fn remark(out: &mut Output, line: impl Display) -> io::Result<()> {
    out.flush()?;
    note(line);
    Ok(())
}
