//! Looks for two faults of a class that the results of its cases cannot show.

use anyhow::Result;
use itertools::Itertools;

use super::classes::{method, new_game};
use crate::exercises::exercise::{Finding, FindingKind, Hint, Probe};
use crate::formats::menu::{Action, Structure};
use crate::process::call::Call;
use crate::process::runner::unless_problem;
use crate::process::snapshot::{Held, Snapshot};

const PLAYERS: usize = 9;
const USE_NODES: &str = "LinkedGame needs a node for each player, with a link to the next node.";
const COPY_VERBOSE: &str =
    "The copy constructor must copy every field, and verbose is one of them.";

/// The class fails only if all of it can be read, and its players are seen to be in an array.
pub fn missing_nodes(probe: Probe<'_>) -> Result<Option<Finding>> {
    let calls = vec![new_game(0, Structure::Linked, PLAYERS as u64, 3), Call::Nodes { object: 0 }];
    let run = probe(&calls.into())?;
    let Some(snapshot) = run.replies.get(1).and_then(|reply| reply.nodes.as_ref()) else {
        return Ok(None);
    };
    let fields = || snapshot.0.iter().flat_map(|part| &part.fields).map(|(_, held)| held);
    let is_array_game = fields().any(|held| held.items().len() >= PLAYERS)
        && !fields().flat_map(Held::items).contains(&Held::UNKNOWN)
        && !has_links(snapshot)
        && !fields().any(|held| has_numbers_as_links(snapshot, held.items()));
    Ok(is_array_game.then(|| Finding {
        kind: FindingKind::Forbidden,
        name: "no-nodes",
        reason: "LinkedGame keeps its players in an array, and has no nodes that are linked to each other".to_owned(),
        hint: Some(Hint::new(USE_NODES)),
        input: Vec::new().into(),
    }))
}

fn has_links(snapshot: &Snapshot) -> bool {
    snapshot.0.iter().any(|node| {
        let targets = node.fields.iter().flat_map(|(_, held)| held.items()).filter_map(Held::link);
        targets.filter_map(|id| snapshot.get(id)).any(|other| other.class == node.class)
    })
}

/// An array in which each seat holds the number of the next seat is a linked list too.
fn has_numbers_as_links(snapshot: &Snapshot, items: &[Held]) -> bool {
    let part = |item: &Held, place: usize| match item.link() {
        Some(id) => Some(snapshot.get(id)?.fields.get(place)?.1.clone()),
        None => Some(item.clone()),
    };
    (0..4).cartesian_product([0, 1]).any(|(place, first)| {
        let links = items.iter().skip(first).take(PLAYERS).map(|item| part(item, place));
        links.eq((1..=PLAYERS).map(|next| Some(Held::Number((first + next % PLAYERS) as i64))))
    })
}

/// A copy is compared with its original, so a mistake in `toggleVerbose` costs nothing here.
pub fn lost_verbose(structure: Structure, probe: Probe<'_>) -> Result<Option<Finding>> {
    let toggle = |object| Call::method(object, method(Action::ToggleVerbose));
    let mut last_result = |calls: &[Call]| {
        let calls = [&[new_game(0, structure, 5, 3), toggle(0)], calls].concat();
        let run = unless_problem(probe(&calls.clone().into()))?;
        anyhow::Ok(run.and_then(|run| Some(run.replies.get(calls.len() - 1)?.returned.clone())))
    };
    let of_original = last_result(&[toggle(0)])?;
    let of_copy = last_result(&[Call::Copy { object: 1, original: 0 }, toggle(1)])?;
    Ok(of_original.zip(of_copy).filter(|(original, copy)| original != copy).map(|_| Finding {
        kind: FindingKind::Wrong,
        name: "copy-with-verbose-on",
        reason: format!("a copy of the {} game loses the verbose setting", structure.name()),
        hint: Some(Hint::new(COPY_VERBOSE)),
        input: Vec::new().into(),
    }))
}
