//! Tests the C++ classes `ArrayGame` and `LinkedGame`. A case is still a menu script, and each word is
//! one call. The driver prints what each call returns, after whatever the call itself prints.

use std::sync::LazyLock;

use anyhow::Result;
use itertools::Itertools;
use regex_lite::Regex;

use super::cases::{Group, game, games, within_the_assignment};
use super::replies::Mistake::{self, *};
use super::replies::{self, REMOVED, SURVIVED};
use crate::exercises::counting;
use crate::exercises::exercise::Hint;
use crate::exercises::facts::{FactKind, Facts, FoundFact};
use crate::formats::menu::Action::{Complete, Copy, PlayRound, ShowSize, ToggleVerbose};
use crate::formats::menu::{Action, Command, Structure};
use crate::io::regex;

pub const SURVIVOR_CLASSES: [&str; 2] = ["ArrayGame", "LinkedGame"];

/// These are in the order of the menu's actions.
pub const METHODS: [&str; 4] = ["toggleVerbose", "playRound", "completeGame", "size"];

static RETURNED: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^\w+\(\) returned \S+"));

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
        Group::Verbose => vec![("verbose-on", game(structure, 5, 3, "VC"))],
        Group::Rounds => vec![("rounds-down-to-one-player", game(structure, 4, 3, "PPPC"))],
        _ => Vec::new(),
    }
}

/// Turns a menu's case into one that calls only the methods that `group` tests.
pub fn calls(group: Group, script: Vec<Command>) -> Vec<Command> {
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

pub fn as_code(script: &[Command]) -> String {
    let line = |command| match command {
        Command::Start(class, rules) => {
            let class = SURVIVOR_CLASSES[class as usize];
            format!("game = new {class}({}, {});\n", rules.n(), rules.k())
        }
        Command::Act(Copy) => {
            "// The game is copied, the original is deleted, and the copy plays on.\n".to_owned()
        }
        Command::Act(action) => format!("game->{}();\n", METHODS[action as usize]),
        Command::Help => String::new(),
    };
    within_the_assignment(script, true).into_iter().map(line).collect()
}

/// What a class prints is judged only in a case that calls `toggleVerbose`.
fn has(script: &[Command], action: Action) -> bool {
    script.contains(&Command::Act(action))
}

/// Merges the driver's lines with the class's own `sentences`, in the order of the output.
pub fn find_facts<'a>(
    script: &[Command],
    output: &'a str,
    sentences: Vec<FoundFact<'a>>,
) -> Vec<FoundFact<'a>> {
    let returned =
        RETURNED.find_iter(output).map(|line| FoundFact::exactly(line.as_str(), line.start()));
    let sentences = sentences.into_iter().filter(|_| has(script, ToggleVerbose));
    returned.merge_by(sentences, |a, b| a.start < b.start).collect()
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
            let method = METHODS[action as usize];
            facts.add(FactKind::State, format_args!("{method}() returned {value}"))?;
        }
    }
    Ok(())
}
