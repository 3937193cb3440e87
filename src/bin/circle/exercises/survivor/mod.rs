//! Checking a Survivor menu.

pub mod limits;
pub mod menu;
pub mod names;
pub mod session;

use std::io::Write;

use anyhow::Result;
use circle::survivor::Rules;

use self::menu::{Action, Command, Structure};
use self::session::{Event, Session};
use super::exercise::{Exercise, Layout};
use super::random::Random;
use super::simpler::{numbers_below, with_cuts};
use crate::io::input::Input;

const STRUCTURES: [Structure; 2] = [Structure::Linked, Structure::Array];

pub struct Survivor {
    /// The only kind of game to start, if there is one.
    pub structure: Option<Structure>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    NumberedFromOne,
    CountsOneTooMany,
}

fn whole_game(structure: Structure, n: u64, k: u64) -> Vec<Command> {
    let rules = Rules::new(n, k).expect("cases count from 1");
    vec![
        Command::Start(structure, rules),
        Command::Act(Action::ToggleVerbose),
        Command::Act(Action::Complete),
    ]
}

fn play(
    first_number: u64,
    script: impl Iterator<Item = Command>,
    out: &mut impl Write,
) -> Result<()> {
    let mut say = |seat: u64, fate| writeln!(out, "Player {} {fate}", seat + first_number);
    let mut session = Session::default();
    for command in script {
        match session.run(command)? {
            Event::Removed(seat) => say(seat, "is removed.")?,
            Event::Survived(seat) => say(seat, "has survived!")?,
            Event::Complete(game) => {
                while game.verbose
                    && let Some(seats) = game.solver.next_removals()
                {
                    seats.iter().try_for_each(|&seat| say(seat, "is removed."))?;
                }
                say(game.survivor(), "has survived!")?;
            }
            _ => {}
        }
    }
    Ok(())
}

impl Exercise for Survivor {
    type Case = Vec<Command>;
    type Mistake = Mistake;

    const MISTAKES: &[Mistake] = &[Mistake::NumberedFromOne, Mistake::CountsOneTooMany];

    fn edge_cases(&self) -> Vec<(String, Vec<Command>)> {
        let games = [
            ("one-player", 1, 1),
            ("k-is-1", 2, 1),
            ("two-players", 2, 2),
            ("k-equals-n", 3, 3),
            ("k-above-the-players-left", 4, 4),
            ("k-above-n", 3, 7),
            ("k-a-multiple-of-n", 4, 8),
            ("one-player-and-a-large-k", 1, 5),
            ("k-is-1-all-the-way", 6, 1),
            ("worked-example", 5, 3),
            ("josephus", 41, 3),
            ("deeper-than-a-small-stack", 2000, 2),
        ];
        let structures =
            STRUCTURES.into_iter().filter(|&it| self.structure.is_none_or(|only| it == only));
        let named =
            |structure| games.map(|(name, n, k)| (name.to_owned(), whole_game(structure, n, k)));
        structures.flat_map(named).collect()
    }

    fn random_case(&self, random: &mut Random, size: usize) -> Vec<Command> {
        let n = 2 + random.below(3 * size);
        let k_bound = random.pick(&[5, n, 3 * n]);
        let k = 1 + random.below(k_bound);
        whole_game(self.structure.unwrap_or(random.pick(&STRUCTURES)), n as u64, k as u64)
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

    fn simpler(&self, script: &Vec<Command>, _: usize) -> impl Iterator<Item = Vec<Command>> {
        let smaller_games = script.iter().enumerate().flat_map(move |(place, &command)| {
            smaller_starts(command)
                .map(move |start| [&script[..place], &[start], &script[place + 1..]].concat())
        });
        // The plain script keeps its shape: a program need not know any other.
        let is_plain = matches!(script[..], [Command::Start(structure, rules), ..] if *script == whole_game(structure, rules.n(), rules.k()));
        let shorter = (!is_plain).then(|| with_cuts(script.clone()));
        shorter.into_iter().flatten().chain(smaller_games)
    }

    fn write_right(&self, script: &Vec<Command>, out: &mut impl Write) -> Result<()> {
        play(0, script.iter().copied(), out)
    }

    fn write_mistaken(
        &self,
        script: &Vec<Command>,
        mistakes: &[Mistake],
        out: &mut impl Write,
    ) -> Result<()> {
        let extra = u64::from(mistakes.contains(&Mistake::CountsOneTooMany));
        let miscounted = script.iter().map(|&command| match command {
            Command::Start(structure, rules) => Command::Start(
                structure,
                Rules::new(rules.n(), rules.k().saturating_add(extra)).unwrap_or(rules),
            ),
            other => other,
        });
        play(mistakes.contains(&Mistake::NumberedFromOne).into(), miscounted, out)
    }

    fn hint(&self, mistake: Mistake) -> &'static str {
        match mistake {
            Mistake::NumberedFromOne => {
                "The program numbers the players from 1. They are numbered from 0 to N-1."
            }
            Mistake::CountsOneTooMany => {
                "The program counts K+1 players. The first player counted is count 1, so move on only K-1 times."
            }
        }
    }
}

/// The same start with fewer players or a smaller count. Other commands have none.
fn smaller_starts(command: Command) -> impl Iterator<Item = Command> {
    let start = if let Command::Start(structure, rules) = command {
        Some((structure, rules))
    } else {
        None
    };
    start.into_iter().flat_map(|(structure, rules)| {
        let (n, k) = (rules.n(), rules.k());
        let fewer = numbers_below(n).map(move |n| (n, k));
        let shorter = numbers_below(k).map(move |k| (n, k));
        // Bugs that need K to equal N, or to exceed it, only survive if both shrink together.
        let both =
            numbers_below(n.min(k)).map(move |least| (n - n.min(k) + least, k - n.min(k) + least));
        let smaller = fewer.chain(shorter).chain(both).flat_map(|(n, k)| Rules::new(n, k));
        smaller.map(move |rules| Command::Start(structure, rules))
    })
}

impl Layout<Vec<Command>> for Survivor {
    const COMPARED: &str = "\"Player ...\" sentence";

    /// Finds the sentences wherever they stand, so that prompts and times do no harm.
    fn read<'a>(&self, output: &'a str) -> impl Iterator<Item = &'a str> {
        output.match_indices("Player ").filter_map(|(start, opening)| {
            let rest = &output[start + opening.len()..];
            let (player, fate) = rest.split_at(rest.find(char::is_whitespace)?);
            let fate =
                [" is removed.", " has survived!"].into_iter().find(|it| fate.starts_with(it))?;
            Some(&output[start..][..opening.len() + player.len() + fate.len()])
        })
    }

    fn input(&self, script: &Vec<Command>) -> String {
        script.iter().map(|command| format!("{command}\n")).chain(["Q\n".to_owned()]).collect()
    }
}
