//! Survivor's limits, name lists and menu, and checking someone else's menu.

mod cases;
mod layout;
pub mod limits;
pub mod menu;
mod name_list;
pub mod names;
pub mod questions;
mod replies;
pub mod saving;

use anyhow::Result;

use self::cases::Group;
use self::menu::{Command, Structure};
use self::replies::Mistake;
use super::counting::Miscount;
use super::exercise::{Exercise, Hint, Membership, Presence, sizes};
use super::facts::Facts;
use super::random::Random;
use super::simpler::{smaller_games, with_cuts};
use crate::io::input::Input;

#[derive(Clone)]
pub struct Survivor {
    /// The only kind of game to start, if there is one.
    pub structure: Option<Structure>,
}

impl Exercise for Survivor {
    type Case = Vec<Command>;
    type Group = Group;
    type Mistake = Mistake;

    const GROUPS: &[(&str, Group)] = &[
        ("array", Group::Whole(Structure::Array)),
        ("linked", Group::Whole(Structure::Linked)),
        ("rounds", Group::Rounds),
        ("verbose", Group::Verbose),
        ("clone", Group::Clone),
    ];

    fn presence(&self, group: Group) -> Presence {
        match group {
            Group::Whole(structure) if self.structure.is_some_and(|only| only != structure) => {
                Presence::RuledOutBy("--impl")
            }
            Group::Whole(_) | Group::Rounds => Presence::Usual,
            Group::Verbose => Presence::Lenient,
            Group::Clone => Presence::ExtraCredit,
        }
    }

    fn named_cases(&self, group: Group) -> Vec<(&'static str, Vec<Command>)> {
        group.named(self.structure)
    }

    fn random_cases(
        &self,
        group: Group,
        mut random: Random,
        count: usize,
    ) -> impl Iterator<Item = Vec<Command>> + Send {
        sizes(count).map(move |size| group.random(&mut random, size, self.structure))
    }

    fn membership(&self, group: Group, script: &Vec<Command>) -> Membership {
        group.holds(script).into()
    }

    fn read_case(&self, input: &mut Input) -> Result<Vec<Command>> {
        let mut script = Vec::new();
        while let Some(command) = Command::read(input)? {
            script.try_reserve(1)?;
            script.push(match command {
                Command::Start(structure, rules) => {
                    Command::Start(self.structure.unwrap_or(structure), rules)
                }
                other => other,
            });
        }
        Ok(script)
    }

    fn state(&self, script: &Vec<Command>, mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
        replies::state(script, mistakes, facts)
    }

    fn simpler(&self, script: &Vec<Command>, _: usize) -> impl Iterator<Item = Vec<Command>> {
        let starts = script.iter().enumerate().filter_map(|(place, &command)| match command {
            Command::Start(structure, rules) => Some((place, structure, rules)),
            _ => None,
        });
        let smaller = starts.flat_map(move |(place, structure, rules)| {
            smaller_games(rules).map(move |rules| {
                [&script[..place], &[Command::Start(structure, rules)], &script[place + 1..]]
                    .concat()
            })
        });
        let one_game = cases::games(script).map(<[_]>::to_vec);
        let scripts = one_game.chain(with_cuts(script.clone())).chain(smaller);
        scripts.map(|it| cases::within_the_assignment(&it)).filter(move |it| it != script)
    }

    fn mistakes(&self) -> Vec<Mistake> {
        Miscount::ALL.map(Mistake::Miscounts).into_iter().chain(replies::MISTAKES).collect()
    }

    fn hint(&self, mistake: Mistake) -> Hint {
        mistake.hint()
    }
}
