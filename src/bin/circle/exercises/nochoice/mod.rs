//! Checking a No Choice program.

mod cases;
pub mod deal_file;
mod mistakes;

use std::io::{self, Write};

use anyhow::Result;
use circle::nochoice::{Ace, Card, Player, Search};

use self::deal_file::Deal;
use self::mistakes::Mistake;
use super::exercise::{Exercise, Layout};
use super::random::Random;
use super::simpler::{numbers_below, with_cuts};
use crate::io::input::Input;

pub struct NoChoice {
    pub ace: Ace,
    /// The only number of players to deal to, if there is one.
    pub players: Option<usize>,
}

impl NoChoice {
    /// The first wrong round on its own: with one card each, and then with the whole piles.
    fn lone_round(&self, deal: &Deal, right_lines: usize) -> Option<[Deal; 2]> {
        let after = |rounds| {
            let mut game = deal.start(self.ace).ok()?;
            Search::new(rounds).play_to(&mut game, rounds).ok().map(|()| game)
        };
        // If only the final piles are wrong, the last round is the one to blame.
        let wrong_round =
            after(deal.rounds.min((right_lines as u64).saturating_add(1)))?.rounds_played();
        let before = after(wrong_round.checked_sub(1)?)?;
        Some([1, usize::MAX].map(|cards| {
            let top = |player: &Player| {
                Player::new(player.name(), player.pile().iter().copied().take(cards))
            };
            Deal { rounds: 1, players: before.players().map(top).collect() }
        }))
    }
}

impl Exercise for NoChoice {
    type Case = Deal;
    type Mistake = Mistake;

    const MISTAKES: &[Mistake] = mistakes::ALL;

    fn edge_cases(&self) -> Vec<(String, Deal)> {
        cases::edge_cases(self.ace, self.players)
    }

    fn random_case(&self, random: &mut Random, size: usize) -> Deal {
        cases::random_case(random, size, self.players)
    }

    fn read_case(&self, input: &mut Input) -> Result<Deal> {
        Ok(Deal::read(input)?)
    }

    fn simpler(&self, deal: &Deal, right_lines: usize) -> impl Iterator<Item = Deal> {
        let lone_round =
            self.lone_round(deal, right_lines).into_iter().flatten().filter(move |it| it != deal);
        let fewer_rounds = numbers_below(deal.rounds).map(|rounds| Deal { rounds, ..deal.clone() });
        let fewer_players = with_cuts(deal.players.clone()).filter(|_| self.players.is_none());
        let fewer_cards = deal.players.iter().enumerate().flat_map(move |(seat, player)| {
            let piles =
                with_cuts(player.pile().iter().copied().collect()).filter(|pile| !pile.is_empty());
            piles.map(move |pile| {
                let mut players = deal.players.clone();
                players[seat] = Player::new(player.name(), pile);
                players
            })
        });
        let smaller_tables =
            fewer_players.chain(fewer_cards).map(|players| Deal { rounds: deal.rounds, players });
        lone_round.chain(fewer_rounds).chain(smaller_tables)
    }

    fn write_right(&self, deal: &Deal, out: &mut impl Write) -> Result<()> {
        let mut game = deal.start(self.ace)?;
        let name = |seat: usize| deal.players[seat].name();
        for round in (0..deal.rounds).map_while(|_| game.play_round()) {
            write_gift(out, name(round.loser), round.card, name(round.winner))?;
        }
        Ok(game.players().try_for_each(|player| writeln!(out, "{player}"))?)
    }

    fn write_mistaken(
        &self,
        deal: &Deal,
        mistakes: &[Mistake],
        out: &mut impl Write,
    ) -> Result<()> {
        Ok(mistakes::play(deal, self.ace, mistakes, out)?)
    }

    fn hint(&self, mistake: Mistake) -> &'static str {
        mistake.hint(self.ace)
    }
}

pub fn write_gift(out: &mut impl Write, loser: &str, card: Card, winner: &str) -> io::Result<()> {
    writeln!(out, "{loser} gives {card} to {winner}")
}

impl Layout<Deal> for NoChoice {
    fn input(&self, deal: &Deal) -> String {
        deal.to_string()
    }
}
