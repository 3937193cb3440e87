//! An answer as bare numbers on one line, as judges want it.

use std::io::{self, Write};

use circle::survivor::{Answer, Question};

use super::seating::Seating;
use super::solve::Solving;
use crate::io::numbers;

pub fn write(
    out: &mut impl Write,
    mut solving: Solving,
    seating: &Seating,
    question: Question,
) -> io::Result<()> {
    let number = |seat| seating.number(seat);
    solving.write_removals(|seats| {
        numbers::write_each(out, "", seats.iter().copied().map(number), " ")
    })?;
    solving.finish(|answer| match answer {
        Answer::Fate { round, .. } if matches!(question, Question::Seat(_)) => {
            write!(out, "{round}")
        }
        Answer::Survivor(seat) | Answer::Fate { seat, .. } => write!(out, "{}", number(seat)),
        Answer::Survivors(left) => {
            let mut players = left.starting_from(seating.seat_at(0)).map(number);
            players.next().map_or(Ok(()), |first| write!(out, "{first}"))?;
            numbers::write_each(out, " ", players, "")
        }
    })?;
    writeln!(out)
}
