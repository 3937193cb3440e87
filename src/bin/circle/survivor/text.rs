//! A Survivor game as lines of text.

use std::io::{self, Write};
use std::time::Duration;

use super::Shown;
use super::seating::Seating;
use super::solver::{Answer, Solver};
use crate::duration;

pub const REMOVED: &str = " is removed.";
pub const SURVIVED: &str = " has survived!";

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
    seats.iter().try_for_each(|&seat| write_line(out, seating, seat, REMOVED))
}

pub fn write_survivor(out: &mut impl Write, seating: &Seating, seat: u64) -> io::Result<()> {
    write_line(out, seating, seat, SURVIVED)
}

pub fn time_line(elapsed: Duration) -> String {
    format!("Time: {}", duration::two_units(elapsed))
}

/// Avoids `fmt`, which would cost more than the game.
#[inline]
fn write_line(out: &mut impl Write, seating: &Seating, seat: u64, fate: &str) -> io::Result<()> {
    match seating.name(seat) {
        Some(name) => out.write_all(name.as_bytes())?,
        None => {
            out.write_all(b"Player ")?;
            out.write_all(itoa::Buffer::new().format(seating.number(seat)).as_bytes())?;
        }
    }
    out.write_all(fate.as_bytes())?;
    out.write_all(b"\n")
}
