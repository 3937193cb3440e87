//! Works out what the assignment wants a menu to print, and what it leaves open.

use anyhow::Result;

use self::Mistake::*;
use super::cases::games;
use crate::exercises::counting::{self, MISCOUNTS, Miscount, Order};
use crate::exercises::facts::{FactKind, Facts};
use crate::exercises::hint::Hint;
use crate::formats::menu::{Action, Command, NoGame, Structure};

pub const REMOVED: &str = "is removed.";
pub const SURVIVED: &str = "has survived!";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    Miscounts(Miscount),
    NumberedFromOne,
    CompleteRestarts,
    AlwaysVerbose,
    VerboseOutlivesTheGame,
    KnowsOnly(Structure),
    RoundReturnsZero,
    ToggleReturnsOld,
}

#[rustfmt::skip]
const HINTS: [(Mistake, &str); 4] = [
    (NumberedFromOne, "The program numbers the players from 1. They are numbered from 0 to N-1."),
    (CompleteRestarts, "The program starts the game again on C. It goes on from the rounds that P played."),
    (AlwaysVerbose, "The program prints the removals with verbose off. Then C prints none."),
    (VerboseOutlivesTheGame, "The program keeps verbose from one game to the next. Each game starts with it off."),
];

pub fn mistakes() -> Vec<(Mistake, Hint)> {
    let knows_only = |structure: Structure| {
        let text = format!("The program plays only {} games.", structure.name());
        (KnowsOnly(structure), Hint::new(text).with_flags(&["--impl", structure.name()]))
    };
    [with_miscounts(&HINTS), Structure::ALL.map(knows_only).into()].concat()
}

pub fn with_miscounts(hints: &[(Mistake, &str)]) -> Vec<(Mistake, Hint)> {
    let miscounts = MISCOUNTS.map(|(miscount, text)| (Miscounts(miscount), text));
    miscounts.iter().chain(hints).map(|&(mistake, text)| (mistake, Hint::new(text))).collect()
}

pub fn miscounts(mistakes: &[Mistake]) -> Vec<Miscount> {
    let miscount = |&mistake| if let Miscounts(miscount) = mistake { Some(miscount) } else { None };
    mistakes.iter().filter_map(miscount).collect()
}

pub fn add_output(script: &[Command], mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
    let miscounts = miscounts(mistakes);
    let mut menu = Menu { mistakes, facts, verbose: false };
    for game in games(script) {
        let mut actions = game.iter().filter_map(|command| command.action());
        let Command::Start(structure, rules) = game[0] else {
            actions.next().map_or(Ok(()), |action| Err(NoGame(action)))?;
            continue;
        };
        if mistakes.iter().any(|mistake| matches!(*mistake, KnowsOnly(known) if known != structure))
        {
            continue;
        }
        menu.verbose &= menu.makes(VerboseOutlivesTheGame);
        let removals = menu.removals_printed(actions.clone()).min(rules.n() - 1);
        menu.facts.check_room(removals.saturating_mul(REMOVED.len() as u64))?;
        let order = counting::order(rules, removals, &miscounts)?;
        let players = if miscounts.contains(&Miscount::Swapped) { rules.k() } else { rules.n() };
        menu.play(actions, players, &order)?;
        if menu.facts.may_crash {
            break;
        }
    }
    Ok(())
}

struct Menu<'a> {
    mistakes: &'a [Mistake],
    facts: &'a mut Facts,
    verbose: bool,
}

impl Menu<'_> {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistakes.contains(&mistake)
    }

    /// Gives an upper bound. A game whose removals are not printed is not played.
    fn removals_printed(&self, actions: impl Iterator<Item = Action>) -> u64 {
        let (mut verbose, mut rounds) = (self.verbose, 0);
        for action in actions {
            match action {
                Action::ToggleVerbose => verbose = !verbose,
                Action::PlayRound => rounds += 1,
                Action::Complete if verbose || self.makes(AlwaysVerbose) => return u64::MAX,
                _ => {}
            }
        }
        rounds
    }

    fn play(&mut self, actions: impl Iterator<Item = Action>, n: u64, order: &Order) -> Result<()> {
        let mut played = 0;
        for action in actions {
            let kind = if self.verbose { FactKind::Step } else { FactKind::Optional };
            match action {
                Action::ToggleVerbose => self.verbose = !self.verbose,
                // The assignment does not say what `P` does at the end of a game.
                Action::PlayRound if played + 1 == n => {
                    self.print(FactKind::Optional, order.survivor, SURVIVED)?
                }
                Action::PlayRound => {
                    self.print(kind, order.removed.get(played as usize).copied(), REMOVED)?;
                    played += 1;
                    if played + 1 == n {
                        self.print(FactKind::AllowedExtra, order.survivor, SURVIVED)?;
                    }
                }
                Action::Complete => {
                    let first = if self.makes(CompleteRestarts) { 0 } else { played };
                    if self.verbose || self.makes(AlwaysVerbose) {
                        for &seat in order.removed.iter().skip(first as usize) {
                            self.print(FactKind::Step, Some(seat), REMOVED)?;
                        }
                    }
                    self.print(kind, order.survivor, SURVIVED)?;
                    played = n - 1;
                }
                Action::ShowSize => self
                    .facts
                    .add(FactKind::Ignored, format_args!("Players left: {}", n - played))?,
                Action::Copy => {}
            }
        }
        Ok(())
    }

    /// A seat is `None` if the program would crash before it finds that seat.
    fn print(&mut self, kind: FactKind, seat: Option<u64>, fate: &str) -> Result<()> {
        self.facts.may_crash |= seat.is_none();
        let first_number = u64::from(self.makes(NumberedFromOne));
        let Some(seat) = seat.filter(|_| !self.facts.may_crash) else { return Ok(()) };
        self.facts.add(kind, format_args!("Player {} {fate}", seat + first_number))
    }
}
