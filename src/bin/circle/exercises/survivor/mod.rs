//! Tests a program that has the Survivor menu.

mod cases;
mod output;
mod replies;

use anyhow::Result;

use self::cases::Group;
use self::replies::Mistake;
use super::exercise::{Exercise, Hint, Membership, Presence, sizes};
use super::facts::{Facts, FoundFact};
use super::random::Random;
use super::simpler::{smaller_games, with_cuts};
use crate::formats::menu::{Command, Structure};
use crate::io::input::Input;
use crate::process::run::ProgramInput;

#[derive(Clone)]
pub struct Survivor {
    /// This is the only kind of game to start, if there is one.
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
    const COMPARED: &str = "\"Player ...\" sentence";
    const IF_SILENT: Option<&str> = Some(
        "The program printed none of the menu's sentences. If it has no menu, and just takes N and K \
         and prints numbers, test it with `circle check josephus`.",
    );

    fn presence(&self, group: Group) -> Presence {
        match group {
            Group::Whole(structure) if self.structure.is_some_and(|only| only != structure) => {
                Presence::RuledOutBy("--impl")
            }
            Group::Whole(_) | Group::Rounds => Presence::Usual,
            Group::Verbose => Presence::NotExportedByDefault,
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

    fn program_input(&self, script: &Vec<Command>) -> ProgramInput {
        let words = script.iter().map(|command| format!("{command}\n"));
        words.chain(["Q\n".to_owned()]).collect::<String>().into()
    }

    fn find_facts<'a>(&self, _: &Vec<Command>, output: &'a str, _: usize) -> Vec<FoundFact<'a>> {
        output::find_facts(output)
    }

    fn find_exact_text<'a>(&self, _: &Vec<Command>, output: &'a str) -> Option<Vec<FoundFact<'a>>> {
        Some(output::find_exact_sentences(output))
    }

    fn add_output(
        &self,
        script: &Vec<Command>,
        mistakes: &[Mistake],
        facts: &mut Facts,
    ) -> Result<()> {
        replies::add_output(script, mistakes, facts)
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
        scripts
            .map(|simpler| cases::within_the_assignment(&simpler))
            .filter(move |simpler| simpler != script)
    }

    fn mistakes(&self) -> Vec<(Mistake, Hint)> {
        replies::mistakes()
    }
}
