//! `circle census` plays many No Choice deals, and sums them up.

mod deals;
mod plot;
mod report;
mod tally;

use std::path::PathBuf;

use anyhow::Result;
use circle::nochoice::{Ace, Search};
use clap::ValueHint;
use rayon::prelude::*;

use self::deals::Deals;
use self::tally::{MAX_ROUNDS, Tally};
use super::shared::flags::{CountOrAll, DeckFlags, Format, cores, jobs, svg_path, threads};
use super::shared::progress::Progress;
use crate::io::count::{self, FROM_0};
use crate::io::output::Output;
use crate::io::usage::bad_usage;

const MAX_CARDS_IN_EVERY_ORDER: usize = 14;
/// This is a little more than the number of orders of that many cards.
const MAX_DEALS: u64 = 100_000_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Each deal is played to its end or its first repeat. The record deals can be given to circle nochoice.

Examples:
  circle census
  circle census --cards 9 --deals all --plot lengths.svg")]
pub struct Args {
    #[command(flatten)]
    deck: DeckFlags,

    /// Number of deals, or `all` for every order of the lowest cards, up to 14
    #[arg(long, value_name = "D|all", default_value = "100000", value_parser = CountOrAll::within(1..=MAX_DEALS))]
    deals: CountOrAll,

    /// The deals are those of circle deal, from this seed up [default: 0]
    #[arg(long, value_name = "S", value_parser = count::within(FROM_0))]
    first_seed: Option<u64>,

    /// Play on J threads; the result stays the same [default: the number of cores]
    #[arg(long, value_name = "J", value_parser = jobs())]
    jobs: Option<usize>,

    /// Also draw how the games' lengths are spread
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path(), value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,
}

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    let deals = args.deals()?;
    let tally = threads(args.jobs.unwrap_or_else(cores))?.install(|| take(deals));
    // Neither a bad file name nor a closed pipe may cost the other result.
    let drawn = args.plot.as_ref().map_or(Ok(()), |path| plot::draw(deals, &tally, path));
    drawn.and(match format {
        Format::Text => report::write_text(out, deals, &tally),
        Format::Json => report::write_json(out, deals, &tally),
    })
}

impl Args {
    fn deals(&self) -> Result<Deals> {
        let (cards, players) = self.deck.cards_and_players()?;
        let (count, first_seed) = match (self.deals, self.first_seed.unwrap_or(0)) {
            (CountOrAll::Count(count), first) if first.checked_add(count - 1).is_some() => {
                (count, Some(first))
            }
            (CountOrAll::Count(_), _) => {
                bad_usage!("the last seed would be over 2^64 - 1")
            }
            (CountOrAll::All, _) if self.first_seed.is_some() => {
                bad_usage!("--deals all has no seeds, so it cannot be used with --first-seed")
            }
            (CountOrAll::All, _) if cards <= MAX_CARDS_IN_EVERY_ORDER => {
                (deals::orders(cards), None)
            }
            (CountOrAll::All, _) => bad_usage!(
                "--deals all takes up to {MAX_CARDS_IN_EVERY_ORDER} cards, not {cards}; lower --cards, or give a number of deals"
            ),
        };
        Ok(Deals { cards, players, count, first_seed })
    }
}

fn take(deals: Deals) -> Tally {
    let progress = Progress::new("Playing", Some(deals.count));
    // Small enough to share out a few slow deals, and large enough that the threads seldom meet.
    let share = (deals.count / 4096).clamp(1, 4096);
    let add_share = |mut tally: Tally, place: u64| {
        let (search, numbers) =
            (Search::new(MAX_ROUNDS), place * share..deals.count.min((place + 1) * share));
        deals.visit(numbers.clone(), |number, cards| {
            let course = search.course_of(cards, deals.players, Ace::Low);
            tally.add(
                number,
                course.expect("the players are checked, and a deck has no card twice"),
            );
        });
        progress.add(numbers.end - numbers.start);
        tally
    };
    let empty = || Tally::new(deals.players);
    (0..deals.count.div_ceil(share))
        .into_par_iter()
        .fold(empty, add_share)
        .reduce(empty, Tally::merge)
}
