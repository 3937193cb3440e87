//! A Survivor game as JSON. The fields are described in `docs/json.md`.

use std::io::{self, Write};

use circle::survivor::Answer;

use super::Shown;
use super::seating::Seating;
use super::solve::Solving;
use crate::commands::shared::flags::Implementation;
use crate::io::json::{Items, Object};

pub fn write(
    out: &mut impl Write,
    mut solving: Solving,
    seating: &Seating,
    shown: Shown,
    implementation: Implementation,
) -> io::Result<()> {
    let rules = solving.plan.rules();
    let mut object = Object::begin(out, "survivor")?;
    object.field("n", rules.n())?;
    object.field("k", rules.k())?;
    object.field("impl", implementation)?;
    object.field("first_number", seating.first_number)?;
    object.field("start", seating.number(0))?;
    if let Some(names) = &seating.names {
        object.field("names", Items(names.iter()))?;
    }
    if shown.removals {
        object.array("removed", |removed| {
            while let Some(seats) = solving.next_removals() {
                removed.push_numbers(seats.iter().map(|&seat| seating.number(seat)))?;
            }
            Ok(())
        })?;
    }
    let elapsed = solving.finish(|answer| match answer {
        Answer::Survivor(seat) => object.field("survivor", seating.number(seat)),
        Answer::Survivors(left) => object.array("survivors", |survivors| {
            let mut seats = left.starting_from(seating.seat_at(0));
            seats.try_for_each(|seat| survivors.push(seating.number(seat)))
        }),
        Answer::Fate { round, seat } => {
            object.field("round", round)?;
            object.field("player", seating.number(seat))?;
            object.field("survived", round == rules.n())
        }
    })?;
    if shown.time {
        object.field("elapsed_seconds", elapsed.as_secs_f64())?;
    }
    object.end()
}
