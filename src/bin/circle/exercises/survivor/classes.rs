//! Tests the classes `ArrayGame` and `LinkedGame`. A case is still a menu script, and each word is one call.

use anyhow::Result;
use circle::survivor::Rules;
use itertools::Itertools;

use super::cases::{Group, game, games, within_the_assignment};
use super::replies::Mistake::{self, *};
use super::replies::{self, REMOVED, SURVIVED};
use crate::exercises::counting;
use crate::exercises::facts::{FactKind, Facts, FoundFact};
use crate::exercises::hint::Hint;
use crate::formats::menu::Action::{Complete, Copy, PlayRound, ShowSize, ToggleVerbose};
use crate::formats::menu::{Action, Command, Structure};
use crate::process::call::{Call, Class, Value};
use crate::process::run::Run;

/// These are in the order of [`Structure`].
pub static SURVIVOR_CLASSES: [Class; 2] = [class("ArrayGame"), class("LinkedGame")];

/// These are in the order of the menu's actions.
const METHODS: &[(&str, usize)] =
    &[("toggleVerbose", 0), ("playRound", 0), ("completeGame", 0), ("size", 0)];

pub const RETURNED: &str = "() returned ";

const fn class(name: &'static str) -> Class {
    Class {
        name,
        is_generic: false,
        base: Some("Game"),
        constructor_arguments: 2,
        methods: METHODS,
        changers: &[],
    }
}

pub fn method(action: Action) -> &'static str {
    METHODS[action as usize].0
}

pub fn new_game(object: usize, structure: Structure, n: u64, k: u64) -> Call {
    Call::new(object, &SURVIVOR_CLASSES[structure as usize], &[n, k])
}

#[rustfmt::skip]
const HINTS: [(Mistake, &str); 5] = [
    (NumberedFromOne, "The class numbers the players from 1. They are numbered from 0 to N-1."),
    (CompleteRestarts, "completeGame starts the game again. It must go on from the rounds that playRound played."),
    (AlwaysVerbose, "The class prints with verbose off. A new game has verbose off, and then it prints nothing."),
    (RoundReturnsZero, "playRound always returns 0. It must return the player who was removed."),
    (ToggleReturnsOld, "toggleVerbose returns the old setting. It must return the new one."),
];

pub fn mistakes() -> Vec<(Mistake, Hint)> {
    replies::with_miscounts(&HINTS)
}

/// A menu shows these cases in other groups, but a class prints only in the group `verbose`.
pub fn extra_cases(group: Group, structure: Structure) -> Vec<(&'static str, Vec<Command>)> {
    match group {
        Group::Verbose => vec![
            ("verbose-on", game(structure, 5, 3, "VC")),
            ("round-with-verbose-on", game(structure, 5, 3, "VPC")),
            ("rounds-with-verbose-on", game(structure, 6, 2, "VPPC")),
        ],
        Group::Rounds => vec![
            ("rounds-down-to-one-player", game(structure, 4, 3, "PPPC")),
            (
                "second-game-after-half-a-game",
                [game(structure, 7, 3, "PP"), game(structure, 6, 2, "PC")].concat(),
            ),
        ],
        _ => Vec::new(),
    }
}

/// Turns a menu's case into one that calls only the methods that `group` tests.
pub fn for_group(group: Group, script: Vec<Command>) -> Vec<Command> {
    let call = |command| match (command, group) {
        (Command::Act(ToggleVerbose), _) if group != Group::Verbose => vec![],
        (Command::Start(..) | Command::Act(PlayRound), Group::Rounds) => {
            vec![command, Command::Act(ShowSize)]
        }
        _ => vec![command],
    };
    let mut script = script.into_iter().flat_map(call).collect_vec();
    if group == Group::Verbose && !has(&script, ToggleVerbose) {
        script.push(Command::Act(ToggleVerbose));
    }
    script
}

pub fn holds(group: Group, script: &[Command]) -> bool {
    match group {
        Group::Whole(only) => {
            matches!(script, [Command::Start(first, _), Command::Act(Complete)] if *first == only)
        }
        Group::Rounds => {
            has(script, PlayRound) || has(script, ShowSize) || games(script).count() > 1
        }
        Group::Verbose => has(script, ToggleVerbose),
        Group::Clone => has(script, Copy),
    }
}

/// `X` copies the game, destroys the original, and goes on with the copy.
pub fn calls(script: &[Command]) -> Vec<Call> {
    let (mut calls, mut game) = (Vec::new(), 0);
    for command in within_the_assignment(script, true) {
        match command {
            Command::Start(structure, rules) => {
                calls.push(new_game(game, structure, rules.n(), rules.k()))
            }
            Command::Act(Copy) => {
                calls.extend([
                    Call::Copy { object: 1 - game, original: game },
                    Call::Destroy { object: game },
                ]);
                game = 1 - game;
            }
            Command::Act(action) => calls.push(Call::method(game, method(action))),
            Command::Help => {}
        }
    }
    calls
}

/// What a class prints is judged only in a case that calls `toggleVerbose`.
fn has(script: &[Command], action: Action) -> bool {
    script.contains(&Command::Act(action))
}

/// Lists for each call the `sentences` in what it printed, and then what it returned. They are also given
/// the players whose removal the call should print.
pub fn find_facts<'a>(
    script: &[Command],
    run: &'a Run,
    sentences: fn(&'a str, &[u64]) -> Vec<FoundFact<'a>>,
) -> Vec<FoundFact<'a>> {
    let (mut facts, may_print) = (Vec::new(), has(script, ToggleVerbose));
    let (mut verbose, mut to_remove) = (false, Vec::new());
    for (place, (call, reply)) in calls(script).into_iter().zip(&run.replies).enumerate() {
        // Each earlier call moves a position on by one, to make room for its result.
        let (start, end) = (reply.printed.start + place, reply.printed.end + place);
        let (text, was_verbose) = (&run.stdout[reply.printed.clone()], verbose);
        let name = match call {
            Call::Method { name, .. } => {
                verbose ^= name == method(ToggleVerbose);
                name
            }
            Call::New { ref class, ref arguments, .. } => {
                let rules = Rules::new(arguments[0], arguments[1]).ok().filter(|_| may_print);
                let order = rules.and_then(|rules| counting::order(rules, rules.n() - 1, &[]).ok());
                (verbose, to_remove) = (false, order.map_or(Vec::new(), |order| order.removed));
                class
            }
            _ => continue,
        };
        let rounds = if name == method(Complete) {
            usize::MAX
        } else {
            usize::from(name == method(PlayRound))
        };
        let removed =
            to_remove.drain(..rounds.min(to_remove.len())).filter(|_| verbose).collect_vec();
        let mut printed = if may_print { sentences(text, &removed) } else { Vec::new() };
        // `toggleVerbose` may say that verbose is now on, or off.
        let is_quiet = !(verbose || (was_verbose && name == method(ToggleVerbose)));
        if may_print && is_quiet && printed.is_empty() {
            printed.extend(FoundFact::stray_print(name, text, 0));
        }
        facts.extend(
            printed
                .into_iter()
                .map(|found| FoundFact { start: start + found.start, ..found.of_call(place) }),
        );
        if matches!(call, Call::New { .. }) {
            continue;
        }
        let value = match &reply.returned {
            Some(Value::Number(number)) if name == method(ToggleVerbose) => {
                (number.as_i64() != Some(0)).to_string()
            }
            Some(value) => value.to_string(),
            None => "nothing".to_owned(),
        };
        facts.push(FoundFact::exactly(result(name, &value), end).of_call(place));
    }
    // A call that never ended may have printed something too.
    let start = run.replies.last().map_or(0, |reply| reply.printed.end);
    let rest = if may_print { sentences(&run.stdout[start..], &[]) } else { Vec::new() };
    let offset = start + run.replies.len();
    facts.extend(rest.into_iter().map(|found| FoundFact { start: offset + found.start, ..found }));
    facts
}

fn result(method: &str, value: &str) -> String {
    format!("{method}{RETURNED}{value}")
}

pub fn add_output(script: &[Command], mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
    let makes = |mistake| mistakes.contains(&mistake);
    let first_number = u64::from(makes(NumberedFromOne));
    let miscounts = replies::miscounts(mistakes);
    for game in games(&within_the_assignment(script, true)) {
        let Command::Start(_, rules) = game[0] else { continue };
        let rounds = game.iter().filter(|&&command| command == Command::Act(PlayRound)).count();
        let removals = if has(script, ToggleVerbose) { rules.n() - 1 } else { rounds as u64 };
        facts.check_room(removals.saturating_mul(REMOVED.len() as u64))?;
        let order = counting::order(rules, removals, &miscounts)?;
        let Some(survivor) = order.survivor.filter(|_| order.removed.len() >= rounds) else {
            facts.may_crash = true;
            return Ok(());
        };
        let (survivor, mut played, mut verbose) = (survivor + first_number, 0, false);
        for action in game.iter().filter_map(|command| command.action()) {
            let (rounds, value) = match action {
                Copy => continue,
                ShowSize => (0..0, (rules.n() - played as u64).to_string()),
                ToggleVerbose => {
                    verbose = !verbose;
                    (0..0, (verbose != makes(ToggleReturnsOld)).to_string())
                }
                PlayRound => {
                    let player = order.removed[played] + first_number;
                    played += 1;
                    (
                        played - 1..played,
                        if makes(RoundReturnsZero) { 0 } else { player }.to_string(),
                    )
                }
                Complete => {
                    let first = if makes(CompleteRestarts) { 0 } else { played };
                    (first..order.removed.len(), survivor.to_string())
                }
            };
            if has(script, ToggleVerbose) && (verbose || makes(AlwaysVerbose)) {
                for player in order.removed[rounds].iter().map(|seat| seat + first_number) {
                    facts.add(FactKind::Step, format_args!("Player {player} {REMOVED}"))?;
                }
                // The last round may name the survivor, and then `completeGame` may do so again.
                let is_last_round = action == PlayRound && played as u64 + 1 == rules.n();
                for _ in 0..if action == Complete { 2 } else { usize::from(is_last_round) } {
                    facts.add(
                        FactKind::AllowedExtra,
                        format_args!("Player {survivor} {SURVIVED}"),
                    )?;
                }
            }
            facts.add(FactKind::State, result(method(action), &value))?;
        }
    }
    Ok(())
}
