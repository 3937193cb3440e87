//! A Survivor game as JSON. The fields are described in `docs/json.md`.

use std::io::{self, Write};

use circle::survivor::Answer;

use super::Args;
use super::seating::Seating;
use super::solve::Solving;
use crate::io::json::{Items, Object};

pub fn write(
    object: &mut Object<impl Write>,
    mut solving: Solving,
    seating: &Seating,
    args: &Args,
) -> io::Result<()> {
    write_game(object, Some(solving.plan.rules().k()), seating, args)?;
    if solving.shows_removals {
        object.array("removed", |removed| {
            solving.write_removals(|seats| {
                removed.push_numbers(seats.iter().map(|&seat| seating.number(seat)))
            })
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
            object.field("survived", round == seating.players())
        }
    })?;
    if args.time {
        object.field("elapsed_seconds", elapsed.as_secs_f64())?;
    }
    Ok(())
}

/// The fields that every answer has.
pub fn write_game(
    object: &mut Object<impl Write>,
    k: Option<u64>,
    seating: &Seating,
    args: &Args,
) -> io::Result<()> {
    object.field("n", seating.players())?;
    object.field("k", k)?;
    object.field("impl", args.implementation)?;
    object.field("first_number", seating.first_number)?;
    object.field("start", seating.number(0))?;
    seating.names.iter().try_for_each(|names| object.field("names", Items(names.iter())))
}
