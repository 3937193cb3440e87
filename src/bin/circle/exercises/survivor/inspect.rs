//! Looks for the faults of a class that one game at a time cannot show.
//!
//! An object is compared with another game of its own class, so a mistake in the rules costs nothing here.

use anyhow::Result;
use itertools::Itertools;

use super::classes::{SURVIVOR_CLASSES, method, new_game};
use crate::exercises::exercise::Probe;
use crate::exercises::facts::NO_PRINT;
use crate::exercises::finding::{Finding, FindingKind};
use crate::formats::menu::Action::{self, Complete, PlayRound, ShowSize, ToggleVerbose};
use crate::formats::menu::Structure;
use crate::process::call::{Call, Object, Value};
use crate::process::run::Run;
use crate::process::runner::unless_problem;
use crate::process::snapshot::{Held, Snapshot};

const GAME: Object = 0;
const OTHER: Object = 1;
const OWN_STRUCTURE: &str = "A copy needs a new array or new nodes. Without your own code for it, it gets the same pointers as the original.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Copier {
    Constructor,
    Assignment,
}

/// This is a call that goes wrong, and how. Without a difference, it never ended.
type Mismatch = (usize, Option<String>);

fn calls_of(object: Object, actions: &[Action]) -> Vec<Call> {
    actions.iter().map(|&action| Call::method(object, method(action))).collect()
}

/// Gives the results of the last `count` of `calls`, if they all end.
fn results(calls: Vec<Call>, count: usize, probe: Probe<'_>) -> Result<Option<Vec<Option<Value>>>> {
    let first = calls.len() - count;
    let run =
        unless_problem(probe(&calls.into()))?.filter(|run| run.replies.len() == first + count);
    Ok(run.map(|run| run.replies[first..].iter().map(|reply| reply.returned.clone()).collect()))
}

/// Finds the first call from the place `start` on that does not return what the `model` has.
fn mismatch(run: &Run, start: usize, model: &[Option<Value>]) -> Option<Mismatch> {
    let shown =
        |value: &Option<Value>| value.as_ref().map_or("nothing".to_owned(), Value::to_string);
    (start..).zip(model).find_map(|(place, expected)| match run.replies.get(place) {
        None => Some((run.replies.len(), None)),
        Some(reply) if reply.returned == *expected => None,
        Some(reply) => Some((
            place,
            Some(format!("expected {}, got {}", shown(expected), shown(&reply.returned))),
        )),
    })
}

/// Plays `actions` on two games that exist at the same time.
pub fn two_games(
    structure: Structure,
    actions: &[Action],
    probe: Probe<'_>,
) -> Result<Option<Finding>> {
    let games = [(GAME, 10, 4), (OTHER, 6, 3)];
    let starts = games.map(|(object, n, k)| new_game(object, structure, n, k));
    let mut alone = Vec::new();
    for (start, object) in starts.iter().zip([GAME, OTHER]) {
        let calls = [vec![start.clone()], calls_of(object, actions)].concat();
        let Some(results) = results(calls, actions.len(), probe)? else { return Ok(None) };
        alone.push(results);
    }
    let in_turn = calls_of(GAME, actions).into_iter().interleave(calls_of(OTHER, actions));
    let calls = starts.into_iter().chain(in_turn).collect_vec();
    let model = alone[0].iter().interleave(&alone[1]).cloned().collect_vec();
    let run = probe(&calls.clone().into())?;
    Ok(mismatch(&run, games.len(), &model).map(|(last, difference)| {
        let class = SURVIVOR_CLASSES[structure as usize].name;
        let reason = format!("{class} goes wrong when two games exist at once");
        Finding::new(FindingKind::Wrong, "two-games", reason).shown_by(
            &calls[..=last],
            &run,
            difference,
        )
    }))
}

/// Copies a game in which every field has changed. Then the copy is played, and then the original.
pub fn copy(structure: Structure, copier: Copier, probe: Probe<'_>) -> Result<Option<Finding>> {
    let class = SURVIVOR_CLASSES[structure as usize].name;
    let (what, copying) = match copier {
        Copier::Constructor => {
            ("the copy constructor", vec![Call::Copy { object: OTHER, original: GAME }])
        }
        Copier::Assignment => (
            "operator=",
            vec![new_game(OTHER, structure, 12, 5), Call::Assign { object: OTHER, original: GAME }],
        ),
    };
    let tests: [(&[Action], &[Action]); 3] = [
        (&[PlayRound, PlayRound], &[PlayRound, PlayRound, Complete]),
        (&[PlayRound], &[ShowSize]),
        (&[ToggleVerbose], &[ToggleVerbose]),
    ];
    for (before, after) in tests {
        let start = [vec![new_game(GAME, structure, 9, 4)], calls_of(GAME, before)].concat();
        let alone = [start.clone(), calls_of(GAME, after)].concat();
        let Some(model) = results(alone, after.len(), probe)? else { continue };
        let looks = [GAME, OTHER].map(|object| Call::Nodes { object });
        let mut calls = [&start[..], &copying, &looks].concat();
        let first = calls.len();
        calls.extend([OTHER, GAME].into_iter().flat_map(|object| calls_of(object, after)));
        let run = probe(&calls.clone().into())?;
        let Some((last, difference)) = mismatch(&run, first, &[&model[..], &model].concat()) else {
            continue;
        };
        let finding = |reason| Finding::new(FindingKind::Wrong, "copy", reason);
        let snapshot = |place: usize| run.replies.get(place)?.nodes.as_ref();
        let fields =
            snapshot(first - 2).zip(snapshot(first - 1)).map(|(a, b)| fields_that_differ(a, b));
        let finding = match fields.filter(|fields| !fields.is_empty()) {
            _ if last < first => finding(format!("{what} of {class} does not finish")),
            _ if last >= first + after.len() => finding(format!(
                "{what} of {class} makes a copy that is not independent of the original"
            ))
            .with_hint(OWN_STRUCTURE),
            Some(fields) => finding(format!("{what} of {class} does not copy {fields}")).with_hint(
                "A copy must get every field of the original, also those of the base class.",
            ),
            None if after == [ToggleVerbose] => {
                finding(format!("{what} of {class} loses the verbose setting"))
            }
            None => finding(format!(
                "{what} of {class} makes a copy that does not play as the original does"
            )),
        };
        let mut finding = finding.shown_by(&calls[..=last], &run, difference);
        // One drawing could not say which of the two games it shows.
        finding
            .story
            .iter_mut()
            .flat_map(|story| &mut story.steps)
            .for_each(|step| step.nodes = None);
        return Ok(Some(finding));
    }
    Ok(None)
}

/// Names the plain fields in which a `copy` differs from its `original`.
fn fields_that_differ(original: &Snapshot, copy: &Snapshot) -> String {
    let pairs = original.0[0].fields.iter().zip(&copy.0[0].fields);
    let different = pairs.filter(|((_, own), (_, other))| {
        matches!(own, Held::Bool(_) | Held::Number(_)) && own != other
    });
    match &different.map(|((name, _), _)| &**name).collect_vec()[..] {
        [] => String::new(),
        [name] => format!("the field {name}"),
        names => format!("the fields {}", names.join(", ")),
    }
}

/// Finds the first print in calls that never turn verbose on.
pub fn stray_print(calls: &[Call], run: &Run) -> Option<Finding> {
    let toggles =
        |call: &Call| matches!(call, Call::Method { name, .. } if *name == method(ToggleVerbose));
    let first_copy =
        calls.iter().position(|call| matches!(call, Call::Copy { .. } | Call::Assign { .. }));
    let place = run.replies.iter().enumerate().position(|(place, reply)| {
        // A copy with a wrong setting is a fault of the copying, which is only extra credit.
        let may_be_on = first_copy.is_some_and(|copy| place > copy)
            && matches!(calls[place], Call::Method { .. });
        !may_be_on && !run.stdout[reply.printed.clone()].trim().is_empty()
    })?;
    let finding =
        Finding::new(FindingKind::Wrong, "print", "the class prints with verbose off".to_owned());
    let difference = format!("it {NO_PRINT} on standard output");
    (!calls.iter().any(toggles)).then(|| {
        finding.with_hint("Print your own messages on standard error.").shown_by(
            &calls[..=place],
            run,
            Some(difference),
        )
    })
}
