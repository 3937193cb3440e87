//! Gives an account of the first round that leaves the piles wrong.
//!
//! Right programs make their calls in many ways, so only the piles are compared. The deal is played with 0
//! rounds, then with 1, and so on. The calls that one more round adds are that round's.

use anyhow::Result;
use circle::nochoice::{Ace, Card, Player, Search};
use itertools::Itertools;

use super::output::find_facts;
use super::trail::{self, ListCall, Pile, Shown, Step, Trail, piles};
use crate::exercises::account::{Account, Made};
use crate::exercises::exercise::Probe;
use crate::formats::cards;
use crate::formats::deal::Deal;
use crate::process::run::Run;

/// Each round costs a run, and the smallest deal seldom has more than two.
const MAX_ROUNDS: u64 = 12;
const MAX_CALLS: usize = 24;
/// Each is two piles. Most wrong programs get one of these right.
const EASY_DEALS: [[&str; 2]; 4] =
    [["9C 3C 4C", "2D 5D 6D"], ["2C 5C 6C", "9D 3D 4D"], ["9C", "2D"], ["2C", "9D"]];

struct Follower<'a, 'b> {
    deal: &'a Deal,
    ace: Ace,
    is_right: &'a dyn Fn(&Deal, &Run) -> bool,
    probe: Probe<'b>,
}

/// The calls of a run between its reading and its printing.
struct Play {
    steps: Vec<Step>,
    /// For each player, the place of their list.
    lists: Vec<usize>,
    end: Vec<Shown>,
    run: Run,
}

/// Also gives the cards that may have been compared wrongly. There is no account if the driver cannot follow
/// any program in this language.
pub fn account(
    deal: &Deal,
    ace: Ace,
    is_right: &dyn Fn(&Deal, &Run) -> bool,
    probe: Probe<'_>,
) -> Result<Option<(Account, Vec<Card>)>> {
    let unplayed = probe(&trail::input(&with_rounds(deal, 0), false))?;
    if unplayed.replies.is_empty() {
        return Ok(None);
    }
    Follower { deal, ace, is_right, probe }.account(unplayed).map(Some)
}

impl Follower<'_, '_> {
    /// `unplayed` is the run of the deal with no rounds.
    fn account(&mut self, unplayed: Run) -> Result<(Account, Vec<Card>)> {
        let dealt = piles(self.deal.players.iter());
        let silence = (Account::default(), dealt.concat());
        let Some(unplayed) = Trail::of(unplayed) else { return Ok(silence) };
        let Some((read, _)) = unplayed.reading(&dealt) else {
            return Ok((self.misread(&unplayed).unwrap_or_default(), Vec::new()));
        };
        // With no rounds, whatever follows the reading is the printing.
        let printing =
            unplayed.steps[read + 1..].iter().map(|step| step.call.callers.clone()).collect_vec();
        let has_played = find_facts(self.deal, &unplayed.run.stdout)
            .iter()
            .any(|it| it.fact.contains(" gives "));
        let moves_cards = unplayed.steps[read + 1..].iter().any(|step| step.changes_a_pile());
        let is_printed_well = (self.is_right)(&with_rounds(self.deal, 0), &unplayed.run);
        if has_played || self.deal.rounds > MAX_ROUNDS {
            return Ok(silence);
        } else if moves_cards && !is_printed_well {
            return Ok(self.misread(&unplayed).map_or(silence, |account| (account, Vec::new())));
        }
        let is_proven = match self.follows_a_pass(&printing)? {
            Some(false) => return Ok(silence),
            proof => proof.is_some(),
        };
        let Some(mut before) = Play::of(unplayed, &dealt, &printing) else { return Ok(silence) };
        let mut cursor = None;
        for round in 1..=self.deal.rounds {
            let Some(play) = self.play(&with_rounds(self.deal, round), &printing)? else {
                return Ok(silence);
            };
            let goes_on = play.steps.len() >= before.steps.len()
                && before.steps.iter().zip(&play.steps).all(|(a, b)| a.call == b.call);
            if !goes_on || !(is_proven || play.is_plain(self.deal)) {
                return Ok(silence);
            } else if play.piles() != Some(self.right(self.deal, round)?) {
                let tops = self
                    .right(self.deal, round - 1)?
                    .iter()
                    .filter_map(|pile| pile.first().copied())
                    .collect();
                return Ok((self.wrong_round(round, &before, &play)?, tops));
            }
            cursor = cursor.or_else(|| self.moved_cursor(round, &before, &play));
            before = play;
        }
        let opening = "The piles are right after every round. So the mistake is in the printing, or in a value that it uses.";
        Ok((
            Account {
                opening: opening.to_owned(),
                facts: Vec::from_iter(cursor),
                ..Account::default()
            },
            Vec::new(),
        ))
    }

    fn right(&self, deal: &Deal, rounds: u64) -> Result<Vec<Pile>> {
        let mut game = deal.start(self.ace)?;
        Search::new(rounds).play_to(&mut game, rounds)?;
        Ok(piles(game.players()))
    }

    fn play(&mut self, deal: &Deal, printing: &[Vec<(String, u64)>]) -> Result<Option<Play>> {
        Ok(Trail::follow(deal, self.probe)?
            .and_then(|trail| Play::of(trail, &piles(deal.players.iter()), printing)))
    }

    /// Tells whether the lists have the right piles in the deals that pass. A program may keep a card elsewhere.
    fn follows_a_pass(&mut self, printing: &[Vec<(String, u64)>]) -> Result<Option<bool>> {
        for deal in EASY_DEALS.map(easy_deal) {
            let Some(trail) = Trail::follow(&deal, self.probe)?
                .filter(|trail| (self.is_right)(&deal, &trail.run))
            else {
                continue;
            };
            let play = Play::of(trail, &piles(deal.players.iter()), printing);
            return Ok(Some(play.and_then(|play| play.piles()) == Some(self.right(&deal, 1)?)));
        }
        Ok(None)
    }

    /// The lists do not end with the piles that were dealt. That counts only if the program prints what they hold.
    fn misread(&self, unplayed: &Trail) -> Option<Account> {
        let end = unplayed
            .steps
            .last()?
            .after
            .iter()
            .filter_map(Shown::pile)
            .map(|pile| shown(&pile))
            .collect_vec();
        let printed = find_facts(self.deal, &unplayed.run.stdout);
        let agrees = end.len() == printed.len()
            && end.iter().zip(&printed).all(|(pile, fact)| fact.fact.ends_with(pile));
        let dealt = piles(self.deal.players.iter()).iter().map(|pile| shown(pile)).join(" and ");
        let own = end.join(" and ");
        let opening =
            format!("The piles are wrong even with 0 rounds. They are {own}, and must be {dealt}.");
        (agrees && !end.is_empty() && own != dealt)
            .then(|| Account { opening, ..Account::default() })
    }

    /// A round's loops over the players should each come back to the first player.
    fn moved_cursor(&self, round: u64, before: &Play, play: &Play) -> Option<String> {
        let names = self.deal.players.iter().map(|player| player.name()).collect_vec();
        let at_cursor = |list: &Shown| {
            list.at_cursor.iter().find(|text| names.contains(&text.as_str())).cloned()
        };
        let players = play.end.iter().position(|list| at_cursor(list).is_some())?;
        let (first, last) = (at_cursor(before.end.get(players)?)?, at_cursor(&play.end[players])?);
        (first != last || first != names[0]).then(|| format!("The cursor of the list of players is on {first} before round {round}, and on {last} after it."))
    }

    fn wrong_round(&self, round: u64, before: &Play, play: &Play) -> Result<Account> {
        let names = self.deal.players.iter().map(|player| player.name()).collect_vec();
        let owner = |seat: usize| match names.iter().all_unique() {
            true => format!("{}'s pile", names[seat]),
            false => format!("Pile {}", seat + 1),
        };
        let made = |step: &Step| {
            let ListCall { list, method, argument, callers } = &step.call;
            let pile = step.after[*list].pile().filter(|_| {
                step.changes_a_pile() || ["add", "next", "remove"].contains(&&**method)
            })?;
            let owner = owner(play.lists.iter().position(|it| it == list)?);
            let (code, effect) =
                (format!("{method}({argument})"), format!("leaves {}", shown(&pile)));
            Some(Made { owner, code, effect, callers: callers.clone(), place: String::new() })
        };
        let mut calls = play.steps[before.steps.len()..].iter().filter_map(made).collect_vec();
        let wrong = play.lists.iter().zip(self.right(self.deal, round)?).enumerate().filter_map(
            |(seat, (&list, right))| {
                let own = play.end[list].pile().filter(|own| *own != right)?;
                Some(format!("{} is {}, and must be {}.", owner(seat), shown(&own), shown(&right)))
            },
        );
        let mut facts = vec![wrong.collect_vec().join(" ")];
        facts.extend(calls.is_empty().then(|| "No call changes a pile in that round.".to_owned()));
        facts.extend(self.moved_cursor(round, before, play));
        calls.truncate(if calls.len() > MAX_CALLS { 0 } else { MAX_CALLS });
        let right_until =
            if round == 1 { "reading".to_owned() } else { format!("round {}", round - 1) };
        let opening = format!(
            "The piles are right after {right_until}. Round {round} goes wrong{}",
            if calls.is_empty() { "." } else { ":" }
        );
        Ok(Account { opening, calls, facts, wrong_methods: Vec::new() })
    }
}

impl Step {
    fn changes_a_pile(&self) -> bool {
        let [before, after] = [&self.before, &self.after]
            .map(|lists| lists.get(self.call.list).and_then(Shown::pile));
        before != after && after.is_some()
    }
}

impl Play {
    fn of(trail: Trail, dealt: &[Pile], printing: &[Vec<(String, u64)>]) -> Option<Self> {
        let (read, lists) = trail.reading(dealt)?;
        let mut steps = trail.steps.into_iter().skip(read);
        let start = steps.next()?.after;
        let steps = steps.filter(|step| !printing.contains(&step.call.callers)).collect_vec();
        let end = steps.last().map_or(start, |step| step.after.clone());
        Some(Self { steps, lists, end, run: trail.run })
    }

    fn piles(&self) -> Option<Vec<Pile>> {
        self.lists.iter().map(|&list| self.end[list].pile()).collect()
    }

    /// Without a deal that passes, the lists count as the piles only if the program prints them, or they are
    /// the only lists that ever hold cards.
    fn is_plain(&self, deal: &Deal) -> bool {
        let printed = find_facts(deal, &self.run.stdout);
        let printed = printed.iter().filter(|it| it.fact.ends_with(']')).collect_vec();
        let are_printed = |piles: Vec<Pile>| {
            piles.iter().all(|pile| printed.iter().any(|it| it.fact.ends_with(&shown(pile))))
        };
        let has_other =
            |step: &Step| !self.lists.contains(&step.call.list) && step.changes_a_pile();
        let has_every_card = |piles: Vec<Pile>| {
            piles.concat().len() == deal.players.iter().map(|it| it.pile().len()).sum::<usize>()
        };
        self.piles().is_some_and(are_printed)
            || (!self.steps.iter().any(has_other) && self.piles().is_some_and(has_every_card))
    }
}

fn with_rounds(deal: &Deal, rounds: u64) -> Deal {
    Deal { rounds, ..deal.clone() }
}

fn easy_deal(piles: [&str; 2]) -> Deal {
    let player =
        |(name, pile): (_, &str)| Player::new(name, pile.split(' ').filter_map(cards::joined));
    Deal { rounds: 1, players: ["Alice", "Bob"].into_iter().zip(piles).map(player).collect() }
}

fn shown(pile: &[Card]) -> String {
    format!("[{}]", pile.iter().join(","))
}
