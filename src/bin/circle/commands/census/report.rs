//! Writes a census as text and as JSON. `docs/json.md` describes the fields.

use std::io::Write;

use anyhow::Result;
use circle::nochoice::{Ace, Game, Search, deal};

use super::deals::Deals;
use super::tally::{MAX_ROUNDS, Record, Tally};
use crate::formats::deal::{Deal, usual_names};
use crate::io::count::{plural, with_commas};
use crate::io::json::{self, Items};

pub fn heading(Deals { cards, players, count, first_seed }: Deals) -> String {
    let which = match first_seed {
        None => format!("all {} orders of {cards} cards", with_commas(count)),
        Some(seed) if count == 1 => format!("the deal of {cards} cards with the seed {seed}"),
        Some(seed) => {
            format!("{} deals of {cards} cards, from the seed {seed}", with_commas(count))
        }
    };
    format!("{players} players, {which}")
}

/// Rounding never makes it look like all or none.
pub fn share(part: u64, whole: u64) -> String {
    match format!("{:.1}%", 100.0 * part as f64 / whole as f64) {
        rounded if rounded == "0.0%" && part > 0 => "<0.1%".to_owned(),
        rounded if rounded == "100.0%" && part < whole => ">99.9%".to_owned(),
        rounded => rounded,
    }
}

pub fn write_text(out: &mut impl Write, deals: Deals, tally: &Tally) -> Result<()> {
    let width = with_commas(deals.count).len();
    let row = |label: &str, games| {
        format!("{label:20}{:>width$}  {:>6}", with_commas(games), share(games, deals.count))
    };
    writeln!(out, "{}\n\n{}", heading(deals), row("End", tally.ended()))?;
    for (name, &games) in usual_names(deals.players).iter().zip(&tally.out) {
        writeln!(out, "{}", row(&format!("  {name} is out"), games))?;
    }
    writeln!(out, "{}", row("Never end", tally.endless))?;
    if tally.undecided > 0 {
        writeln!(out, "{}  after {MAX_ROUNDS:e} rounds", row("Undecided", tally.undecided))?;
    }
    if let Some((mean, median)) = tally.mean().zip(tally.median()) {
        writeln!(
            out,
            "\nA game that ends has a mean length of {mean:.1} rounds, and a median of {median}."
        )?;
    }
    for (what, record) in [("game that ends", tally.longest), ("period", tally.longest_period)] {
        let Some(record) = record else { continue };
        let seed = deals.seed(record.deal.0).map(|seed| format!(", with the seed {seed}"));
        let (rounds, seed) = (plural(record.rounds, "round"), seed.unwrap_or_default());
        write!(out, "\nThe longest {what} has {rounds}{seed}:\n{}", replay(deals, record)?)?;
    }
    Ok(())
}

pub fn write_json(out: &mut impl Write, deals: Deals, tally: &Tally) -> Result<()> {
    let with_deal = |length, record: Record| {
        let (seed, deal) = (deals.seed(record.deal.0), replay(deals, record)?.to_string());
        anyhow::Ok(json::Record::of(length, record.rounds).with("seed", seed).with("deal", deal))
    };
    let longest = tally.longest.map(|record| with_deal("rounds", record)).transpose()?;
    let period = tally.longest_period.map(|record| with_deal("period", record)).transpose()?;
    let mut object = json::Object::begin(out, "census")?;
    object.field("cards", deals.cards)?;
    object.field("players", deals.players)?;
    object.field("deals", deals.count)?;
    object.field("ended", tally.ended())?;
    object.field("endless", tally.endless)?;
    object.field("undecided", tally.undecided)?;
    object.field("out", &tally.out)?;
    object.field("lengths", Items(tally.lengths()))?;
    object.field("mean_rounds", tally.mean())?;
    object.field("longest", longest)?;
    object.field("longest_period", period)?;
    Ok(object.end()?)
}

/// Returns a record's deal, with the rounds that take it to its end or its first repeat.
fn replay(deals: Deals, record: Record) -> Result<Deal> {
    let players = deal(&deals.get(record.deal.0), deals.players)?;
    let mut game = Game::new(players.clone(), Ace::Low)?;
    Search::new(u64::MAX).play_to_end(&mut game)?;
    Ok(Deal { rounds: game.rounds_played(), players })
}
