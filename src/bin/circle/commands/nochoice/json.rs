//! Writes a No Choice game as JSON. `docs/json.md` describes the fields.

use std::io::{self, Write};

use circle::nochoice::{Ace, Card, Verdict};
use serde::Serialize;

use super::play::{Detail, Event, Play};
use crate::formats::deal::{ace_name, pile_record, player_record};
use crate::io::json::{Items, Object, Text};

#[derive(Serialize)]
struct RoundRecord<'a, F, P> {
    round: u64,
    loser: &'a str,
    card: Text<Card>,
    winner: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    flipped: Option<F>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piles: Option<P>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Outcome<'a> {
    RoundLimit,
    PlayerOut { player: &'a str },
    Endless { lead_in: u64, period: u64 },
}

pub fn write(out: &mut impl Write, mut play: Play, ace: Ace) -> io::Result<()> {
    let mut object = Object::begin(out, "nochoice")?;
    object.field("ace", ace_name(ace))?;
    if play.detail != Detail::Quiet {
        object.array("rounds", |rounds| play.for_each_round(|event| rounds.push(round(event))))?;
    }
    let outcome = match (play.game.player_out(), play.verdict) {
        (Some(seat), _) => Outcome::PlayerOut { player: &play.names[seat] },
        (None, Some(Verdict::Endless { lead_in, period })) => Outcome::Endless { lead_in, period },
        (None, _) => Outcome::RoundLimit,
    };
    object.field("rounds_played", play.game.rounds_played())?;
    object.field("outcome", outcome)?;
    object.field("players", Items(play.game.players().map(player_record)))?;
    object.end()
}

fn round(Event { round, names, trace }: Event<'_>) -> impl Serialize {
    RoundRecord {
        round: round.number,
        loser: &names[round.loser],
        card: Text(round.card),
        winner: &names[round.winner],
        flipped: trace.map(|(flipped, _)| Items(flipped.iter().map(Text))),
        piles: trace.map(|(_, game)| Items(game.players().map(pile_record))),
    }
}
