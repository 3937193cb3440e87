//! A Survivor game as lines of text.

use std::io::{self, Write};
use std::time::Duration;

use super::Shown;
use super::seating::Seating;
use super::solver::{Answer, Solver};
use crate::duration;
use crate::output::numbers;

pub fn write(
    out: &mut impl Write,
    mut solver: Solver,
    seating: &Seating,
    shown: Shown,
) -> io::Result<()> {
    let mut on_removed = |seats: &[u64]| write_removals(out, seating, seats);
    match solver.solve(shown.removals.then_some(&mut on_removed))? {
        Answer::Survivor(seat) => write_survivor(out, seating, seat)?,
        Answer::Survivors => {
            solver.for_each_survivor(seating, &mut |seat| write_survivor(out, seating, seat))?
        }
        Answer::Fate { round, seat } if round == solver.rules.n() => {
            write_survivor(out, seating, seat)?
        }
        Answer::Fate { round, seat } => {
            write_line(out, seating, seat, &format!(" is removed in round {round}."))?
        }
    }
    if shown.time {
        writeln!(out, "{}", time_line(solver.elapsed))?;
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
