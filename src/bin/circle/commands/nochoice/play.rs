//! Plays a game as a stream of rounds, from which both text and JSON are written.

use std::io;

use anyhow::{Result, anyhow};
use circle::nochoice::{Card, Game, Round, Search, Undecided, Verdict};

use crate::commands::shared::flags::CountOrAll;
use crate::commands::shared::progress::Progress;

/// This many rounds are searched for an end or a repeat.
pub const SEARCH_LIMIT: u64 = 1_000_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Quiet,
    Normal,
    Verbose,
}

/// This is one round, with what it takes to show it.
pub struct Event<'a> {
    pub round: Round,
    /// The names are in seat order.
    pub names: &'a [String],
    /// With `--verbose`, this holds the flipped cards in seat order, and the game after the round.
    pub trace: Option<(&'a [Card], &'a Game)>,
}

pub struct Play {
    pub game: Game,
    pub detail: Detail,
    /// The names are kept in seat order, so that printing a line does not walk round the table.
    pub names: Vec<String>,
    /// This is how the game turns out, if `--rounds all` asked.
    pub verdict: Option<Verdict>,
    pub last_round: u64,
}

impl Play {
    /// Does any search now, so that an undecided game prints nothing.
    pub fn new(mut game: Game, rounds: CountOrAll, detail: Detail) -> Result<Self> {
        let (verdict, last_round) = match rounds {
            CountOrAll::All => {
                let mut ahead = game.clone();
                let verdict = search(SEARCH_LIMIT, |search| search.play_to_end(&mut ahead))
                    .map_err(refusal)?;
                let last_round = ahead.rounds_played();
                if detail == Detail::Quiet {
                    game = ahead;
                }
                (Some(verdict), last_round)
            }
            CountOrAll::Count(last_round) => {
                if detail == Detail::Quiet {
                    search(last_round, |search| search.play_to(&mut game, last_round))
                        .map_err(refusal)?;
                }
                (None, last_round)
            }
        };
        let names = game.players().map(|player| player.name().to_owned()).collect();
        Ok(Self { game, detail, names, verdict, last_round })
    }

    /// Plays the rounds that are left to show: none when quiet.
    pub fn for_each_round(
        &mut self,
        mut show: impl FnMut(Event<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let progress = Progress::unless_scrolling(true, "Playing", Some(self.last_round));
        let is_verbose = self.detail == Detail::Verbose;
        let mut flipped = Vec::new();
        while self.game.rounds_played() < self.last_round {
            if is_verbose {
                flipped.clear();
                flipped.extend(self.game.players().filter_map(|player| player.pile().current()));
            }
            let Some(round) = self.game.play_round() else { break };
            let trace = is_verbose.then_some((&flipped[..], &self.game));
            show(Event { round, names: &self.names, trace })?;
            progress.set(round.number);
        }
        Ok(())
    }
}

/// Runs a search of up to `rounds` rounds, within the limit and with a progress bar.
pub fn search<T>(rounds: u64, run: impl FnOnce(Search<'_>) -> T) -> T {
    let limit = rounds.min(SEARCH_LIMIT);
    let progress = Progress::new("Searching", Some(limit));
    run(Search::new(limit).on_progress(&|rounds| progress.add(rounds)))
}

pub fn refusal(undecided: Undecided) -> anyhow::Error {
    anyhow!("{undecided}; --quiet --rounds R gives the piles for any R up to that limit")
}

#[cfg(test)]
mod tests {
    use circle::nochoice::{Ace, Player};

    use super::*;

    #[test]
    fn a_search_past_its_limit_calls_the_game_undecided() {
        let pile =
            |cards: &[&str]| Player::new("P", cards.iter().map(|card| card.parse().unwrap()));
        let mut game =
            Game::new([pile(&["AC", "3C", "5C"]), pile(&["2C", "4C"])], Ace::Low).unwrap();
        let error = search(4, |search| search.play_to_end(&mut game)).map_err(refusal).unwrap_err();
        assert!(error.to_string().starts_with(
            "the game is undecided: no end and no repeat was found within the limit of 4 rounds;"
        ));
    }
}
