//! Writes a No Choice game as lines of text.

use std::io::{self, Write};

use circle::nochoice::Verdict;

use super::play::{Event, Play};
use crate::formats::deal::round_sentence;

pub fn write(out: &mut impl Write, mut play: Play) -> io::Result<()> {
    play.for_each_round(|event| write_round(out, &event))?;
    for player in play.game.players() {
        writeln!(out, "{player}")?;
    }
    match play.verdict {
        Some(verdict) => writeln!(out, "{}", verdict_sentence(verdict, &play.names)),
        None => Ok(()),
    }
}

fn write_round(out: &mut impl Write, &Event { round, names, trace }: &Event<'_>) -> io::Result<()> {
    if let Some((flipped, _)) = trace {
        write!(out, "Round {}:", round.number)?;
        for (seat, (name, card)) in names.iter().zip(flipped).enumerate() {
            write!(out, "{} {name} flips {card}", if seat == 0 { "" } else { "," })?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", round_sentence(&names[round.loser], round.card, &names[round.winner]))?;
    if let Some((_, game)) = trace {
        for player in game.players() {
            writeln!(out, "  {player}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub fn verdict_sentence(verdict: Verdict, names: &[String]) -> String {
    match verdict {
        Verdict::PlayerOut { seat, round } => {
            format!("{} is out of cards after round {round}.", names[seat])
        }
        Verdict::Endless { lead_in, period } => {
            format!("The game never ends: after round {lead_in} it repeats every {period} rounds.")
        }
    }
}
