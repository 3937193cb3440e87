//! A Survivor game as JSON. The fields are described in `docs/json.md`.

use std::io::{self, Write};

use super::Shown;
use super::engine::Method;
use super::seating::Seating;
use super::solver::{Answer, Solver};
use crate::output::json::{Items, Object};

pub fn write(
    out: &mut impl Write,
    mut solver: Solver,
    seating: &Seating,
    shown: Shown,
    method: Method,
) -> io::Result<()> {
    let rules = solver.rules;
    let mut object = Object::begin(out, "survivor")?;
    object.field("n", rules.n())?;
    object.field("k", rules.k())?;
    object.field("impl", method)?;
    object.field("first_number", seating.first_number)?;
    object.field("start", seating.number(0))?;
    if let Some(names) = &seating.names {
        object.field("names", Items(names.iter()))?;
    }
    let answer = if shown.removals {
        object.array("removed", |removed| {
            solver.solve(Some(&mut |seats| {
                removed.push_numbers(seats.iter().map(|&seat| seating.number(seat)))
            }))
        })?
    } else {
        solver.solve(None)?
    };
    match answer {
        Answer::Survivor(seat) => object.field("survivor", seating.number(seat))?,
        Answer::Survivors => object.array("survivors", |survivors| {
            solver.for_each_survivor(seating, &mut |seat| survivors.push(seating.number(seat)))
        })?,
        Answer::Fate { round, seat } => {
            object.field("round", round)?;
            object.field("player", seating.number(seat))?;
            object.field("survived", round == rules.n())?;
        }
    }
    if shown.time {
        object.field("elapsed_seconds", solver.elapsed.as_secs_f64())?;
    }
    object.end()
}
