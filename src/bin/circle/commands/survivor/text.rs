//! A Survivor game as lines of text.

use std::io::{self, Write};
use std::time::Duration;

use circle::survivor::Answer;

use super::Args;
use super::seating::Seating;
use super::solve::Solving;
use super::trace::Trace;
use crate::io::{duration, numbers};

pub fn write(
    out: &mut impl Write,
    mut solving: Solving,
    seating: &Seating,
    mut trace: Option<Trace>,
    args: &Args,
) -> io::Result<()> {
    solving.write_removals(|seats| match &mut trace {
        Some(trace) => seats.iter().try_for_each(|&seat| trace.write_round(out, seating, seat)),
        None => write_removals(out, seating, seats),
    })?;
    let elapsed = solving.finish(|answer| match answer {
        Answer::Fate { round, seat } if round < seating.players() => {
            write_line(out, seating, seat, &format!(" is removed in round {round}."))
        }
        Answer::Survivor(seat) | Answer::Fate { seat, .. } => write_survivor(out, seating, seat),
        Answer::Survivors(left) => left
            .starting_from(seating.seat_at(0))
            .try_for_each(|seat| write_survivor(out, seating, seat)),
    })?;
    if args.time {
        writeln!(out, "{}", time_line(elapsed))?;
    }
    Ok(())
}

pub fn write_removals(out: &mut impl Write, seating: &Seating, seats: &[u64]) -> io::Result<()> {
    if seating.names.is_some() {
        return seats.iter().try_for_each(|&seat| write_line(out, seating, seat, " is removed."));
    }
    let players = seats.iter().map(|&seat| seating.number(seat));
    numbers::write_each(out, "Player ", players, " is removed.\n")
}

pub fn write_survivor(out: &mut impl Write, seating: &Seating, seat: u64) -> io::Result<()> {
    write_line(out, seating, seat, " has survived!")
}

pub fn time_line(elapsed: Duration) -> String {
    format!("Time: {}", duration::two_units(elapsed))
}

fn write_line(out: &mut impl Write, seating: &Seating, seat: u64, fate: &str) -> io::Result<()> {
    match seating.name(seat) {
        Some(name) => writeln!(out, "{name}{fate}"),
        None => writeln!(out, "Player {}{fate}", seating.number(seat)),
    }
}
