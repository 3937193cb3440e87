//! Judges the groups `array-memory` and `linked-memory`. `drivers/memory.h` has the tests themselves.

use anyhow::Result;

use super::classes::{Classes, Level};
use super::language::Language;
use crate::checker::verdict::{Failure, FailureKind};
use crate::exercises::exercise::Hint;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::exercises::survivor::memory_group;
use crate::formats::menu::Structure;
use crate::process::run::{Ending, ProgramInput};
use crate::process::runner::Runner;
use crate::process::sandbox::limits::Limit;

const DESTRUCTOR: &str =
    "The destructor must delete, just once, everything that the game made with new and still has.";
const COPY_CONSTRUCTOR: &str = "Without a copy constructor, a copy gets the same pointers as the original. Write one that makes a new array or new nodes.";
const ASSIGNMENT: &str =
    "operator= must free what the game held before, and then make a new array or new nodes.";
const SELF_ASSIGNMENT: &str = "operator= must change nothing when this == &other.";

/// Each test has a name for the driver, a description, and a hint.
#[rustfmt::skip]
const TESTS: [(&str, &str, &str); 6] = [
    ("unplayed", "a new game is destroyed", DESTRUCTOR),
    ("half-played", "a half-played game is destroyed", "Each player who is removed must be deleted once: in playRound, or in the destructor."),
    ("finished", "a finished game is destroyed", "completeGame and the destructor must together delete each node once, the survivor's too."),
    ("copied", "a game is made by the copy constructor", COPY_CONSTRUCTOR),
    ("assigned", "one game is assigned to another", ASSIGNMENT),
    ("self-assigned", "a game is assigned to itself", SELF_ASSIGNMENT),
];

pub fn judge(classes: &Classes<'_>, structure: Structure) -> Result<Option<Failure>> {
    let driver = classes.driver(structure, Level::Memory)?;
    for (test, when, hint) in TESTS {
        for game in ["7 3", "12 5"] {
            let input = ProgramInput::from(format!("{test} {game}"));
            let run = driver.probe(&input, true)?;
            let fault = match run.stdout.lines().next().unwrap_or_default() {
                _ if run.ending.is_success() => continue,
                "empty" => {
                    let reason = format!(
                        "{} does not play the game yet",
                        SURVIVOR_CLASSES[structure as usize]
                    );
                    return Ok(Some(Failure::without_case(
                        memory_group(structure),
                        FailureKind::WrongOutput,
                        reason,
                    )));
                }
                "leaks" => "leaks memory",
                "frees-twice" => "frees the same memory twice",
                "differs" if test == "self-assigned" => "changes",
                "differs" => "makes a copy that does not play as the original does",
                "shares" => "makes a copy that is not independent of the original",
                _ if matches!(run.ending, Ending::OverLimit(Limit::Memory { .. })) => {
                    "takes memory without end"
                }
                _ if run.ending.was_stopped() => "does not finish",
                _ => "crashes",
            };
            let build = classes.build(structure, Level::Memory)?;
            let report = build.sanitizer_report(&input, fault == "leaks memory");
            let reason = format!("{} {fault} when {when}", SURVIVOR_CLASSES[structure as usize]);
            return Ok(Some(Failure {
                case_name: test.to_owned(),
                hint: Some(Hint::new(hint)),
                location: report.and_then(|report| build.work.locate(Language::Cpp, &report)),
                ..Failure::without_case(memory_group(structure), FailureKind::Memory, reason)
            }));
        }
    }
    Ok(None)
}
