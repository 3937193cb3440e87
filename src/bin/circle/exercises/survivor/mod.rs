//! Tests a program that has the Survivor menu, or the classes behind such a menu.

mod cases;
pub mod classes;
mod inspect;
mod memory;
mod output;
mod replies;
mod steps;
mod structure;

use anyhow::{Result, bail};
use circle::survivor::Rules;

use self::cases::{Group, within_the_assignment};
use self::classes::SURVIVOR_CLASSES;
use self::inspect::Copier;
use self::replies::Mistake;
use super::counting;
use super::exercise::{
    Exercise, FORMAT, Fitted, Interface, Membership, Presence, Probe, WeakSpot, sizes,
};
use super::facts::{Facts, FoundFact};
use super::finding::{Finding, NO_CLASS, Ruling};
use super::game::Game;
use super::hint::Hint;
use super::random::Random;
use super::simpler::{smaller_games, with_cuts};
use crate::formats::menu::Action::{Complete, PlayRound, ShowSize, ToggleVerbose};
use crate::formats::menu::{Command, Structure};
use crate::io::input::Input;
use crate::nodes::story::{Effect, Step, Suspect};
use crate::process::call::{Call, Class};
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::{Problem, ProblemKind};

type Script = Vec<Command>;

/// Only one fixed case has more players than this.
const USUAL_PLAYERS: u64 = 200;

#[derive(Clone)]
pub struct Survivor {
    /// This is the only kind of game to start, if there is one.
    structure: Option<Structure>,
    is_class: bool,
}

impl Survivor {
    pub fn new(structure: Option<Structure>) -> Self {
        Self { structure, is_class: false }
    }

    fn presence_of(&self, structure: Structure, presence: Presence) -> Presence {
        let is_ruled_out = self.structure.is_some_and(|only| only != structure);
        if is_ruled_out { Presence::RuledOutBy("--impl") } else { presence }
    }

    fn adapt(&self, group: Group, script: Script) -> Script {
        if self.is_class { classes::for_group(group, script) } else { script }
    }
}

/// Names the group that tests how the class for `structure` copies and frees its memory.
pub fn memory_group(structure: Structure) -> &'static str {
    ["array-memory", "linked-memory"][structure as usize]
}

impl Exercise for Survivor {
    type Case = Script;
    type Group = Group;
    type Mistake = Mistake;

    const GAME: Game = Game::Survivor;
    const GROUPS: &[(&str, Group)] = &[
        ("array", Group::Whole(Structure::Array)),
        ("linked", Group::Whole(Structure::Linked)),
        ("rounds", Group::Rounds),
        ("verbose", Group::Verbose),
        ("clone", Group::Clone),
    ];
    const IF_SILENT: Option<&str> = Some(
        "The program printed none of the menu's sentences. If it has no menu, and just takes N and K \
         and prints numbers, test it with `circle check josephus`.",
    );

    fn presence(&self, group: Group) -> Presence {
        match group {
            Group::Whole(structure) => self.presence_of(structure, Presence::Usual),
            Group::Rounds => Presence::Usual,
            Group::Verbose => Presence::NotExportedByDefault,
            Group::Clone => Presence::ExtraCredit,
        }
    }

    fn other_groups(&self, has_source: bool) -> Vec<(&'static str, Presence)> {
        let memory = |class| (memory_group(class), self.presence_of(class, Presence::ExtraCredit));
        let memory = Structure::ALL.map(memory).into_iter().filter(|_| has_source);
        [(FORMAT, Presence::Usual)].into_iter().chain(memory).collect()
    }

    fn compared(&self) -> &'static str {
        if self.is_class { "result" } else { "\"Player ...\" sentence" }
    }

    fn format_group(&self) -> Option<&'static str> {
        self.is_class.then_some("verbose")
    }

    fn fit(&mut self, interface: Interface, _: Probe<'_>) -> Result<Option<Fitted<Script>>> {
        self.is_class = interface == Interface::Class;
        Ok(None)
    }

    fn named_cases(&self, group: Group) -> Vec<(&'static str, Script)> {
        let classes = group.structures(self.structure).into_iter().filter(|_| self.is_class);
        let cases = classes.flat_map(|class| classes::extra_cases(group, class));
        // A class plays the whole games with verbose off, so their edge cases need not cost `verbose` too.
        let is_repeated =
            |name: &str| self.is_class && name.starts_with("k-") && group == Group::Verbose;
        let cases = cases
            .chain(group.named(self.structure).into_iter().filter(|(name, _)| !is_repeated(name)));
        cases.map(|(name, script)| (name, self.adapt(group, script))).collect()
    }

    fn random_cases(
        &self,
        group: Group,
        mut random: Random,
        count: usize,
    ) -> impl Iterator<Item = Script> + Send {
        sizes(count)
            .map(move |size| self.adapt(group, group.random(&mut random, size, self.structure)))
    }

    fn membership(&self, group: Group, script: &Script) -> Membership {
        if self.is_class { classes::holds(group, script) } else { group.holds(script) }.into()
    }

    fn read_case(&self, input: &mut Input) -> Result<Script> {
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

    fn program_input(&self, script: &Script) -> ProgramInput {
        let script = if self.is_class { &within_the_assignment(script, true) } else { script };
        let words = script.iter().map(|command| format!("{command}\n"));
        let stdin = words.chain(["Q\n".to_owned()]).collect();
        let calls = if self.is_class { classes::calls(script) } else { Vec::new() };
        let is_large =
            starts(script).any(|(.., rules)| rules.n().max(rules.k() / 3) > USUAL_PLAYERS);
        ProgramInput { stdin, calls, is_large, ..ProgramInput::default() }
    }

    fn classes(&self) -> Vec<&'static Class> {
        let structures = self.structure.map_or(Structure::ALL.into(), |only| vec![only]);
        structures.into_iter().map(|structure| &SURVIVOR_CLASSES[structure as usize]).collect()
    }

    fn inspect(&self, group: &str, probe: Probe<'_>) -> Result<Option<Finding>> {
        let memory = Structure::ALL.into_iter().find(|&structure| memory_group(structure) == group);
        match (Self::group_named(group), memory, self.is_class) {
            (_, Some(structure), true) => memory::judge(structure, probe),
            (_, Some(_), false) => {
                let problem = Problem::new("it is a whole program, and this group needs the class");
                bail!(problem.of_kind(ProblemKind::NotWritten))
            }
            (Some(Group::Whole(structure)), _, true) => {
                inspect::two_games(structure, &[Complete], probe)
            }
            (Some(group), _, true) => {
                let inspect = |class| match group {
                    Group::Clone => inspect::copy(class, Copier::Constructor, probe),
                    Group::Verbose => inspect::two_games(class, &[ToggleVerbose; 2], probe),
                    _ => inspect::two_games(
                        class,
                        &[PlayRound, ShowSize, PlayRound, Complete],
                        probe,
                    ),
                };
                group
                    .structures(self.structure)
                    .into_iter()
                    .map(inspect)
                    .find_map(Result::transpose)
                    .transpose()
            }
            _ => Ok(None),
        }
    }

    fn rule(&self, group: &str, probe: Probe<'_>) -> Result<Option<(&'static str, Ruling)>> {
        let Some(Group::Whole(class)) = Self::group_named(group) else { return Ok(None) };
        let ruling = if self.is_class {
            structure::judge(class, probe)?
        } else {
            Ruling::Unchecked(NO_CLASS)
        };
        Ok(Some((SURVIVOR_CLASSES[class as usize].name, ruling)))
    }

    fn needs(&self, group: &str) -> Vec<&'static str> {
        let is_clone = Self::group_named(group) == Some(Group::Clone);
        let classes = Group::Clone.structures(self.structure).into_iter().filter(|_| self.is_class);
        classes
            .filter(|&class| is_clone || memory_group(class) == group)
            .map(Structure::name)
            .collect()
    }

    fn side_effect(&self, calls: &[Call], run: &Run) -> Option<(&'static str, Finding)> {
        Some(("verbose", inspect::stray_print(calls, run)?))
    }

    fn stages(&self, passed: &[&str]) -> Vec<(Self, Hint)> {
        let stage = |class: Structure| {
            let done = format!("{} passes all its groups.", SURVIVOR_CLASSES[class as usize].name);
            (Self::new(Some(class)), Hint::new(done).with_flags(&["--impl", class.name()]))
        };
        let classes =
            Structure::ALL.into_iter().filter(|_| self.is_class && self.structure.is_none());
        classes.filter(|class| passed.contains(&class.name())).map(stage).collect()
    }

    fn effects(&self, calls: &[Call]) -> Vec<Effect> {
        steps::effects(calls)
    }

    fn in_smaller_steps(&self, script: &Script) -> Option<(Script, &'static str)> {
        Some((steps::as_rounds(script)?, steps::AS_ROUNDS))
    }

    fn suspect(&self, steps: &[Step], probe: Probe<'_>) -> Result<Suspect> {
        steps::suspect(steps, probe)
    }

    fn value_in(fact: &str) -> Option<&str> {
        fact.split_once(classes::RETURNED).map(|(_, value)| value)
    }

    /// An empty `toggleVerbose` may be right by chance.
    fn shows_work(&self, expected: &Facts) -> bool {
        !self.is_class || expected.text().contains(|c: char| c.is_ascii_digit())
    }

    fn use_the_same_code(&self, first: &Script, second: &Script) -> bool {
        starts(second).all(|(_, kind, _)| starts(first).any(|(_, own, _)| own == kind))
    }

    fn find_facts<'a>(&self, script: &Script, run: &'a Run, _: usize) -> Vec<FoundFact<'a>> {
        match self.is_class {
            true => classes::find_facts(script, run, output::find_removals),
            false => output::find_facts(&run.stdout),
        }
    }

    fn find_exact_text<'a>(&self, script: &Script, run: &'a Run) -> Option<Vec<FoundFact<'a>>> {
        Some(match self.is_class {
            true => classes::find_facts(script, run, |text, _| output::find_exact_sentences(text)),
            false => output::find_exact_sentences(&run.stdout),
        })
    }

    fn add_output(&self, script: &Script, mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
        let add_output = if self.is_class { classes::add_output } else { replies::add_output };
        add_output(script, mistakes, facts)
    }

    fn simpler(&self, script: &Script, _: usize) -> impl Iterator<Item = Script> {
        let smaller = starts(script).flat_map(move |(place, structure, rules)| {
            smaller_games(rules).map(move |rules| {
                [&script[..place], &[Command::Start(structure, rules)], &script[place + 1..]]
                    .concat()
            })
        });
        let one_game = cases::games(script).map(<[_]>::to_vec);
        let scripts = one_game.chain(with_cuts(script.clone())).chain(smaller);
        scripts
            .map(|simpler| within_the_assignment(&simpler, self.is_class))
            .filter(move |simpler| simpler != script)
    }

    fn mistakes(&self) -> Vec<(Mistake, Hint)> {
        if self.is_class { classes::mistakes() } else { replies::mistakes() }
    }

    fn weak_spots(&self) -> Vec<WeakSpot<Script>> {
        counting::weak_spots(|script| starts(script).map(|(.., rules)| rules).collect())
    }
}

/// Gives each start of a game, with its place in `script`.
fn starts(script: &Script) -> impl Iterator<Item = (usize, Structure, Rules)> {
    script.iter().enumerate().filter_map(|(place, &command)| match command {
        Command::Start(structure, rules) => Some((place, structure, rules)),
        _ => None,
    })
}
