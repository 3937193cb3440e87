//! Judges the groups `array-memory` and `linked-memory`: how a class copies and frees its memory.
//!
//! A copy is compared with another game of the same class, so a mistake in the rules costs nothing here.

use anyhow::Result;
use itertools::Itertools;

use self::Test::*;
use super::classes::{SURVIVOR_CLASSES, method, new_game};
use super::inspect::{self, Copier};
use crate::exercises::exercise::Probe;
use crate::exercises::finding::{Finding, FindingKind};
use crate::formats::menu::{Action, Structure};
use crate::process::call::{Call, Misuse, Object, Value};
use crate::process::run::{Ending, ProgramInput, Run};
use crate::process::sandbox::limits::Limit;

/// Each is N and K.
const GAMES: [(u64, u64); 2] = [(7, 3), (12, 5)];
/// A first game may fill a cache, so only memory that grows this many times in a row is a leak.
const REPEATS: usize = 4;
const GAME: Object = 0;
const COPY: Object = 1;

const DESTRUCTOR: &str =
    "The destructor must delete, just once, everything that the game made with new and still has.";
const COPY_CONSTRUCTOR: &str = "Without a copy constructor, a copy gets the same pointers as the original. Write one that makes a new array or new nodes.";
const ASSIGNMENT: &str =
    "operator= must free what the game held before, and then make a new array or new nodes.";
const SELF_ASSIGNMENT: &str = "operator= must change nothing when this == &other.";

const RIGHT_DELETE: &str =
    "Free an array from new[] with delete[], and a single object from new with delete.";

const DIFFERS: &str = "makes a copy that does not play as the original does";
const SHARES: &str = "makes a copy that is not independent of the original";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    Unplayed,
    HalfPlayed,
    Finished,
    Copied,
    Assigned,
    SelfAssigned,
}

/// Each test has a name, a description, and a hint.
#[rustfmt::skip]
const TESTS: [(Test, &str, &str, &str); 6] = [
    (Unplayed, "unplayed", "a new game is destroyed", DESTRUCTOR),
    (HalfPlayed, "half-played", "a half-played game is destroyed", "Each player who is removed must be deleted once: in playRound, or in the destructor."),
    (Finished, "finished", "a finished game is destroyed", "completeGame and the destructor must together delete each node once, the survivor's too."),
    (Copied, "copied", "a game is made by the copy constructor", COPY_CONSTRUCTOR),
    (Assigned, "assigned", "one game is assigned to another", ASSIGNMENT),
    (SelfAssigned, "self-assigned", "a game is assigned to itself", SELF_ASSIGNMENT),
];

pub fn judge(structure: Structure, probe: Probe<'_>) -> Result<Option<Finding>> {
    let class = SURVIVOR_CLASSES[structure as usize].name;
    for ((test, name, when, hint), (n, k)) in TESTS.into_iter().cartesian_product(GAMES) {
        let mut script = Script { structure, n, k, steps: Vec::new() };
        for _ in 0..REPEATS {
            script.add(Call::CountBlocks);
            script.add_test(test);
        }
        script.add(Call::CountBlocks);
        let calls = script.steps.iter().map(|(call, _)| call.clone()).collect();
        let input = ProgramInput { calls, ..ProgramInput::default() };
        let run = probe(&input)?;
        if let Some((kind, fault)) = script.fault_in(&run) {
            // A smaller test can say which field is lost.
            if fault == DIFFERS
                && let Some(finding) = lost_field(structure, probe)?
            {
                return Ok(Some(finding));
            }
            // Until a game is copied or destroyed, only its own methods can have stopped it.
            let (before, stopped_in) =
                input.calls.split_at(run.replies.len().min(input.calls.len()));
            if let Some(Call::Method { name: method, .. }) = stopped_in.first()
                && before.iter().all(|call| {
                    matches!(call, Call::New { .. } | Call::Method { .. } | Call::CountBlocks)
                })
            {
                let finding = Finding::new(
                    FindingKind::Wrong,
                    name,
                    format!("{method}() of {class} {fault}"),
                );
                return Ok(Some(finding.shown_by(&input.calls[..=before.len()], &run, None)));
            }
            let hint = if run.misuse == Some(Misuse::WrongDelete) { RIGHT_DELETE } else { hint };
            let reason = format!("{class} {fault} when {when}");
            return Ok(Some(Finding { input, ..Finding::new(kind, name, reason).with_hint(hint) }));
        }
    }
    lost_field(structure, probe)
}

fn lost_field(structure: Structure, probe: Probe<'_>) -> Result<Option<Finding>> {
    let copiers = [Copier::Constructor, Copier::Assignment].into_iter();
    let mut findings =
        copiers.filter_map(|copier| inspect::copy(structure, copier, probe).transpose());
    Ok(findings.next().transpose()?.map(|finding| Finding { kind: FindingKind::Misuse, ..finding }))
}

fn blocks(count: &Option<Value>) -> i64 {
    if let Some(Value::Number(count)) = count { count.as_i64().unwrap_or(0) } else { 0 }
}

/// What is asked of a call.
#[derive(Clone, Copy)]
enum Wanted {
    Anything,
    /// It must return what the call at this place did. If not, the class has this fault.
    Like {
        place: usize,
        fault: &'static str,
        even_if_it_crashes: bool,
    },
}

struct Script {
    structure: Structure,
    n: u64,
    k: u64,
    steps: Vec<(Call, Wanted)>,
}

impl Script {
    fn add(&mut self, call: Call) {
        self.steps.push((call, Wanted::Anything));
    }

    fn add_test(&mut self, test: Test) {
        let left = if test == Unplayed { self.n } else { self.n / 2 + 1 };
        self.start(left);
        match test {
            Unplayed | HalfPlayed => {}
            Finished => self.add(Call::method(GAME, method(Action::Complete))),
            Copied | Assigned | SelfAssigned => return self.add_copies(test, left),
        }
        self.add(Call::Destroy { object: GAME });
    }

    /// The first original is played after its copy, and the second is destroyed before it.
    fn add_copies(&mut self, test: Test, left: u64) {
        let model = self.steps.len();
        self.finish(GAME, left, |_| Wanted::Anything);
        self.add(Call::Destroy { object: GAME });
        let like = |fault, even_if_it_crashes| {
            move |call| Wanted::Like { place: model + call, fault, even_if_it_crashes }
        };
        for (other_players, keeps_original) in [(2, true), (2 * self.n, false)] {
            self.start(left);
            if test == SelfAssigned {
                self.add(Call::Assign { object: GAME, original: GAME });
                self.finish(GAME, left, like("changes", false));
                self.add(Call::Destroy { object: GAME });
                continue;
            } else if test == Copied {
                self.add(Call::Copy { object: COPY, original: GAME });
            } else {
                self.add(new_game(COPY, self.structure, other_players, self.k + 1));
                self.add(Call::Assign { object: COPY, original: GAME });
            }
            if keeps_original {
                self.finish(COPY, left, like(DIFFERS, false));
                self.finish(GAME, left, like(SHARES, true));
                self.add(Call::Destroy { object: GAME });
            } else {
                self.add(Call::Destroy { object: GAME });
                self.finish(COPY, left, like(SHARES, false));
            }
            self.add(Call::Destroy { object: COPY });
        }
    }

    /// Starts a game, and plays it until this many players are `left`.
    fn start(&mut self, left: u64) {
        self.add(new_game(GAME, self.structure, self.n, self.k));
        (left..self.n).for_each(|_| self.add(Call::method(GAME, method(Action::PlayRound))));
    }

    /// Plays a game to its end. `wanted` gets the number of each call.
    fn finish(&mut self, game: Object, left: u64, wanted: impl Fn(usize) -> Wanted) {
        let rounds = (2..left).flat_map(|_| [Action::ShowSize, Action::PlayRound]);
        let calls =
            rounds.chain([Action::Complete]).map(|action| Call::method(game, method(action)));
        self.steps.extend(calls.enumerate().map(|(number, call)| (call, wanted(number))));
    }

    fn fault_in(&self, run: &Run) -> Option<(FindingKind, &'static str)> {
        let replies = || self.steps.iter().zip(&run.replies);
        let different = replies().find_map(|((_, wanted), reply)| match *wanted {
            Wanted::Like { place, fault, .. } if run.replies[place].returned != reply.returned => {
                Some(fault)
            }
            _ => None,
        });
        let stopped_in = self.steps.get(run.replies.len()).map(|&(_, wanted)| wanted);
        let fault = match (different.or(run.misuse.map(Misuse::text)), stopped_in, run.ending) {
            (Some(fault), ..) => fault,
            (_, Some(Wanted::Like { fault, even_if_it_crashes: true, .. }), _) => fault,
            (.., Ending::OverLimit(Limit::Memory { .. })) => "takes memory without end",
            (.., ending) if ending.was_stopped() => "does not finish",
            (_, None, ending) if ending.is_success() => {
                let counts = replies().filter(|((call, _), _)| *call == Call::CountBlocks);
                let mut counts = counts.map(|(_, reply)| blocks(&reply.returned)).tuple_windows();
                return counts
                    .all(|(before, after)| after > before)
                    .then_some((FindingKind::Leak, "leaks memory"));
            }
            _ => "crashes",
        };
        Some((FindingKind::Misuse, fault))
    }
}
