//! Tests a No Choice program.

mod cases;
mod mistakes;
mod order;
mod output;
mod rounds;
mod structure;
mod trail;

use anyhow::Result;
use circle::nochoice::{Ace, Player, Search};

use self::cases::Group;
use self::mistakes::Mistake;
use super::account::Account;
use super::exercise::{COLLECTIONS, Exercise, Membership, Presence, Probe, sizes};
use super::facts::{FactKind, Facts, FoundFact};
use super::finding::{Ruling, WRONG_RESULTS};
use super::game::Game;
use super::hint::Hint;
use super::random::Random;
use super::simpler::{numbers_below, with_cuts};
use crate::formats::deal::{Deal, Table, round_sentence, usual_names};
use crate::io::input::Input;
use crate::process::call::Call;
use crate::process::run::{ProgramInput, Run};

#[derive(Clone)]
pub struct NoChoice {
    pub ace: Ace,
    /// This is the only number of players to deal to, if there is one.
    pub players: Option<usize>,
}

impl NoChoice {
    /// Returns the first wrong round on its own: with one card each, and then with the whole piles.
    fn lone_round(&self, deal: &Deal, right_facts: usize) -> Option<[Deal; 2]> {
        let after = |rounds| {
            let mut game = deal.start(self.ace).ok()?;
            Search::new(rounds).play_to(&mut game, rounds).ok().map(|()| game)
        };
        // If only the final piles are wrong, the last round is the one to blame.
        let wrong_round =
            after(deal.rounds.min((right_facts as u64).saturating_add(1)))?.rounds_played();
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
    type Group = Group;
    type Mistake = Mistake;

    const GAME: Game = Game::NoChoice;
    const GROUPS: &[(&str, Group)] = &[
        ("rounds", Group::Rounds),
        ("ranks", Group::Ranks),
        ("suits", Group::Suits),
        ("out", Group::Out),
        ("players", Group::Players),
        ("mixed", Group::Mixed),
    ];

    fn presence(&self, group: Group) -> Presence {
        match (group, self.players) {
            (Group::Players, Some(_)) => Presence::RuledOutBy("--players"),
            _ => Presence::Usual,
        }
    }

    fn rule(&self, group: &str, probe: Probe<'_>) -> Result<Option<(&'static str, Ruling)>> {
        // With very many players, a list of them is as long as one of the cards.
        let players = self.players.unwrap_or(2);
        if group != COLLECTIONS || players > 13 {
            return Ok(None);
        }
        let deal = structure::deal(players);
        let run = probe(&ProgramInput { calls: vec![Call::Watch], ..self.program_input(&deal) })?;
        let names_everyone = deal.players.iter().all(|player| run.stdout.contains(player.name()));
        let ruling = match run.replies.get(1).and_then(|reply| reply.nodes.as_ref()) {
            // The assignment is not set in a language whose driver cannot watch.
            _ if run.replies.is_empty() => return Ok(None),
            _ if !names_everyone => Ruling::Unchecked(WRONG_RESULTS),
            Some(lists) => structure::judge(lists, players),
            None => Ruling::Unchecked("its main does not return"),
        };
        Ok(Some(("NoChoice", ruling)))
    }

    fn account(&self, deal: &Deal, probe: Probe<'_>) -> Result<Option<Account>> {
        let is_right = |deal: &Deal, run: &Run| {
            let found = output::find_facts(deal, &run.stdout);
            self.expected(deal)
                .is_ok_and(|right| found.iter().map(|it| &it.fact).eq(right.text().lines()))
        };
        let Some((account, cards)) = rounds::account(deal, self.ace, &is_right, &mut *probe)?
        else {
            return Ok(None);
        };
        Ok(Some(Account {
            wrong_methods: order::wrong_methods(&cards, self.ace, probe)?,
            ..account
        }))
    }

    fn stages(&self, passed: &[&str]) -> Vec<(Self, Hint)> {
        let is_likely =
            self.players.is_none() && passed.contains(&"rounds") && !passed.contains(&"players");
        let done = Hint::new("The game is right for two players.").with_flags(&["--players", "2"]);
        Vec::from_iter(is_likely.then_some((Self { players: Some(2), ..*self }, done)))
    }

    fn named_cases(&self, group: Group) -> Vec<(&'static str, Deal)> {
        group.named(self.players)
    }

    fn random_cases(
        &self,
        group: Group,
        mut random: Random,
        count: usize,
    ) -> impl Iterator<Item = Deal> + Send {
        sizes(count).map(move |size| group.random(&mut random, size, self.players, self.ace))
    }

    fn membership(&self, group: Group, deal: &Deal) -> Membership {
        group.membership(deal, self.players, self.ace)
    }

    fn read_case(&self, input: &mut Input) -> Result<Deal> {
        let Table { rounds, players, .. } = Table::read(input)?;
        let rounds = rounds.ok_or_else(|| {
            input.mistake("found no \"round_limit\"; expected a deal with rounds to play")
        })?;
        Ok(Deal { rounds, players })
    }

    fn program_input(&self, deal: &Deal) -> ProgramInput {
        deal.to_string().into()
    }

    fn find_facts<'a>(&self, deal: &Deal, run: &'a Run, _: usize) -> Vec<FoundFact<'a>> {
        output::find_facts(deal, &run.stdout)
    }

    fn add_output(&self, deal: &Deal, mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
        if !mistakes.is_empty() {
            return mistakes::play(deal, self.ace, mistakes, facts);
        }
        let mut game = deal.start(self.ace)?;
        let name = |seat: usize| deal.players[seat].name();
        for round in (0..deal.rounds).map_while(|_| game.play_round()) {
            let sentence = round_sentence(name(round.loser), round.card, name(round.winner));
            facts.add(FactKind::Step, sentence)?;
        }
        let kind = |player: &Player| {
            if player.pile().is_empty() { FactKind::EmptyPile } else { FactKind::State }
        };
        game.players().try_for_each(|player| facts.add(kind(player), player))
    }

    fn simpler(&self, deal: &Deal, right_facts: usize) -> impl Iterator<Item = Deal> {
        let lone_round = self.lone_round(deal, right_facts).into_iter().flatten();
        let fewer_rounds = numbers_below(deal.rounds).map(|rounds| Deal { rounds, ..deal.clone() });
        let fewer_players = with_cuts(deal.players.clone()).filter(|_| self.players.is_none());
        let fewer_cards = deal.players.iter().enumerate().flat_map(move |(seat, player)| {
            with_cuts(player.pile().iter().copied().collect()).map(move |pile| {
                let mut players = deal.players.clone();
                players[seat] = Player::new(player.name(), pile);
                players
            })
        });
        let names = usual_names(deal.players.len()).into_iter().zip(&deal.players);
        let renamed =
            names.map(|(name, player)| Player::new(name, player.pile().clone())).collect();
        let tables = fewer_players.chain(fewer_cards).chain([renamed]);
        let deals =
            lone_round.chain(fewer_rounds).chain(tables.map(|players| Deal { players, ..*deal }));
        // Right programs need not know what to do with a player who is dealt no cards.
        deals.filter(move |simpler| {
            simpler != deal && simpler.players.iter().all(|player| !player.pile().is_empty())
        })
    }

    fn mistakes(&self) -> Vec<(Mistake, Hint)> {
        mistakes::all(self.ace)
    }
}
