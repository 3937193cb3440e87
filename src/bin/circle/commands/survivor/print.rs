//! Prints a Survivor answer as sentences, as bare numbers or as JSON (see `docs/json.md`).

use std::io::{self, Write};
use std::time::Duration;

use circle::survivor::{Answer, Question};

use super::seating::Seating;
use super::settings::{Settings, Style};
use super::solve::Solving;
use super::trace::Trace;
use crate::commands::shared::flags::method_name;
use crate::io::json::{Items, Object};
use crate::io::{duration, numbers};

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub seating: &'a Seating,
    pub settings: &'a Settings<'a>,
}

impl Printer<'_> {
    pub fn write(
        self,
        out: &mut impl Write,
        solving: Solving,
        trace: Option<Trace>,
    ) -> io::Result<()> {
        match self.settings.style {
            Style::Sentences => self.write_sentences(out, solving, trace),
            Style::Bare => self.write_bare(out, solving),
            Style::Json if self.settings.is_batch => {
                self.write_json(Object::begin_inner(out)?, solving)
            }
            Style::Json => self.write_json(Object::begin(out, "survivor")?, solving),
        }
    }

    fn write_sentences(
        self,
        out: &mut impl Write,
        mut solving: Solving,
        mut trace: Option<Trace>,
    ) -> io::Result<()> {
        let seating = self.seating;
        solving.write_removals(|seats| match &mut trace {
            Some(trace) => seats.iter().try_for_each(|&seat| {
                writeln!(out, "{}", trace.count_to(seat, seating))?;
                write_removals(out, seating, &[seat])?;
                writeln!(out, "  {}\n", trace.lines(seating).join("\n  "))
            }),
            None => write_removals(out, seating, seats),
        })?;
        let elapsed = solving.finish(|answer| match answer {
            Answer::Fate { round, seat } if round < seating.players() => {
                write_line(out, seating, seat, &format!(" is removed in round {round}."))
            }
            Answer::Survivor(seat) | Answer::Fate { seat, .. } => {
                write_survivor(out, seating, seat)
            }
            Answer::Survivors(left) => {
                let mut seats = left.starting_from(seating.seat_at(0));
                seats.try_for_each(|seat| write_survivor(out, seating, seat))
            }
        })?;
        trace
            .and_then(|trace| trace.total())
            .iter()
            .try_for_each(|total| writeln!(out, "{total}"))?;
        if self.settings.is_timed { writeln!(out, "{}", time_line(elapsed)) } else { Ok(()) }
    }

    /// Online judges want just the numbers, on one line.
    fn write_bare(self, out: &mut impl Write, mut solving: Solving) -> io::Result<()> {
        let (number, question) = (|seat| self.seating.number(seat), solving.question);
        solving.write_removals(|seats| {
            numbers::write_each(out, "", seats.iter().copied().map(number), " ")
        })?;
        solving.finish(|answer| match answer {
            Answer::Fate { round, .. } if matches!(question, Question::Seat(_)) => {
                write!(out, "{round}")
            }
            Answer::Survivor(seat) | Answer::Fate { seat, .. } => write!(out, "{}", number(seat)),
            Answer::Survivors(left) => {
                let mut players = left.starting_from(self.seating.seat_at(0)).map(number);
                players.next().map_or(Ok(()), |first| write!(out, "{first}"))?;
                numbers::write_each(out, " ", players, "")
            }
        })?;
        writeln!(out)
    }

    fn write_json(self, mut object: Object<impl Write>, mut solving: Solving) -> io::Result<()> {
        let number = |seat| self.seating.number(seat);
        self.write_game(&mut object, solving.plan.counts().k())?;
        if self.settings.shows_removals {
            object.array("removed", |removed| {
                solving
                    .write_removals(|seats| removed.push_numbers(seats.iter().copied().map(number)))
            })?;
        }
        let elapsed = solving.finish(|answer| match answer {
            Answer::Survivor(seat) => object.field("survivor", number(seat)),
            Answer::Survivors(left) => object.array("survivors", |survivors| {
                survivors.push_numbers(left.starting_from(self.seating.seat_at(0)).map(number))
            }),
            Answer::Fate { round, seat } => {
                object.field("round", round)?;
                object.field("player", number(seat))?;
                object.field("survived", round == self.seating.players())
            }
        })?;
        if self.settings.is_timed {
            object.field("elapsed_seconds", elapsed.as_secs_f64())?;
        }
        object.end()
    }

    /// Writes the JSON fields that every answer has.
    pub fn write_game(self, object: &mut Object<impl Write>, k: Option<u64>) -> io::Result<()> {
        object.field("n", self.seating.players())?;
        object.field("k", k)?;
        object.field("impl", method_name(self.settings.method))?;
        object.field("first_number", self.seating.first_number)?;
        object.field("start", self.seating.number(0))?;
        if let Some(counts) = &self.settings.listed {
            object.field("counts", counts)?;
            object.field("carried", self.settings.is_carried)?;
        }
        self.seating.names.iter().try_for_each(|names| object.field("names", Items(names.iter())))
    }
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
