//! Judges the rules of the two classes: an array that marks who has left, and nodes that are taken out.
//!
//! A rule is broken only if nothing that keeps it is seen, and everything could be seen.

use anyhow::Result;
use itertools::Itertools;

use super::classes::{SURVIVOR_CLASSES, method, new_game};
use super::steps;
use crate::exercises::exercise::Probe;
use crate::exercises::finding::{Ruling, UNREAD_FIELDS, WRONG_RESULTS};
use crate::formats::menu::{Action, Structure};
use crate::nodes::shape::{self, Path};
use crate::nodes::story::Story;
use crate::process::call::{Call, Value};
use crate::process::snapshot::{Held, Snapshot};

const PLAYERS: usize = 7;
const COUNT: u64 = 3;
/// These players leave in the first rounds.
const REMOVED: [usize; 5] = [2, 5, 1, 6, 4];
/// A ring may have this many nodes more than players: sentinels, or one that the next round takes out.
const SPARE_NODES: usize = 2;

const HINTS: [&str; 2] = [
    "ArrayGame needs an array with a place for each player. Its length stays, and each round marks the player who leaves.",
    "LinkedGame needs a node for each player who is left, with a link to the next node. Each round takes one node out.",
];

type Array = Vec<Vec<Held>>;

pub fn judge(structure: Structure, probe: Probe<'_>) -> Result<Ruling> {
    let rounds = REMOVED.map(|_| Call::method(0, method(Action::PlayRound)));
    let calls = [new_game(0, structure, PLAYERS as u64, COUNT)].into_iter().chain(rounds);
    let calls = calls.flat_map(|call| [call, Call::Nodes { object: 0 }]).collect_vec();
    let mut story = Story::of(&calls, &probe(&calls.clone().into())?).with_effects(steps::effects);
    let returned = story.steps.iter().skip(1).map(|step| step.returned.clone());
    let snapshots = story.steps.iter().filter_map(|step| step.nodes.as_ref()).collect_vec();
    let ruling = if returned.ne(REMOVED.map(|player| Some(Value::Number(player.into())))) {
        Ruling::Unchecked(WRONG_RESULTS)
    } else if snapshots.len() < story.steps.len() {
        Ruling::Unchecked(UNREAD_FIELDS)
    } else {
        // A class may build its structure only when the first round needs it.
        rule(structure, &snapshots[1..])
    };
    story.steps.truncate(4);
    Ok(ruling.explained(
        SURVIVOR_CLASSES[structure as usize].name,
        HINTS[structure as usize],
        Some(story),
    ))
}

/// There is one of `snapshots` after each round.
fn rule(structure: Structure, snapshots: &[&Snapshot]) -> Ruling<&'static str> {
    let fields =
        || snapshots.iter().flat_map(|snapshot| shape::fields(snapshot)).map(|(_, held)| held);
    let has_array = fields().any(|held| matches!(held, Held::Items(_)));
    let has_nodes = snapshots.iter().any(|snapshot| !shape::paths(snapshot).is_empty())
        || fields().any(|held| matches!(held, Held::Collection { linked: true, .. }));
    // A map may lead from each player to the next.
    let has_map = fields().any(|held| matches!(held, Held::Collection { linked: false, .. }));
    let (is_kept, is_hidden, breach) = match structure {
        Structure::Array => (
            each_field(snapshots).any(|field| marks_players(snapshots, &field)),
            false,
            if has_array {
                "has no array that keeps its length and marks who has left"
            } else {
                "has no array"
            },
        ),
        Structure::Linked => (
            unlinks_nodes(snapshots)
                || each_field(snapshots).any(|field| unlinks_numbers(snapshots, &field)),
            has_map,
            match (has_nodes, has_array) {
                (true, _) => "does not take one node out in each round",
                (false, true) => {
                    "keeps its players in an array, and has no nodes that are linked to each other"
                }
                (false, false) => "has no nodes that are linked to each other",
            },
        ),
    };
    match is_hidden || snapshots.iter().any(|snapshot| shape::is_partly_unread(snapshot)) {
        _ if is_kept => Ruling::Kept,
        true => Ruling::Unchecked(UNREAD_FIELDS),
        false => Ruling::Broken(breach),
    }
}

/// Gives for each field what it holds in all the `snapshots`.
fn each_field<'a>(snapshots: &[&'a Snapshot]) -> impl Iterator<Item = Vec<&'a Held>> {
    let in_all = |(name, place)| {
        let in_one = |snapshot| shape::fields(snapshot).filter(|&(own, _)| own == name).nth(place);
        snapshots.iter().map(|&snapshot| Some(in_one(snapshot)?.1)).collect()
    };
    let counts = shape::fields(snapshots[0]).map(|(name, _)| name).counts();
    counts
        .into_iter()
        .flat_map(|(name, count)| (0..count).map(move |place| (name, place)))
        .filter_map(in_all)
}

fn arrays(snapshots: &[&Snapshot], field: &[&Held]) -> Option<Vec<Array>> {
    let arrays: Option<Vec<_>> =
        snapshots.iter().zip(field).map(|(all, held)| shape::array(all, held)).collect();
    arrays.filter(|arrays| arrays.iter().map(Vec::len).all_equal())
}

fn marks_players(snapshots: &[&Snapshot], field: &[&Held]) -> bool {
    // The bits of one number are an array too.
    let as_bits = || field.iter().map(|&held| vec![vec![held.clone()]]).collect();
    let arrays = arrays(snapshots, field).unwrap_or_else(as_bits);
    let changed =
        |(old, new): (&Array, &Array)| old.iter().zip(new).positions(|(a, b)| a != b).collect_vec();
    let changes = arrays.iter().tuple_windows().map(changed).collect_vec();
    let is_at_its_seat = |first| {
        changes.iter().zip(&REMOVED[1..]).all(|(places, seat)| places.contains(&(first + seat)))
    };
    let flipped_bit = |((old, new), places): ((&Array, &Array), &Vec<usize>)| match places[..] {
        [place] => match (&old[place][..], &new[place][..]) {
            ([Held::Number(old)], [Held::Number(new)]) if (old ^ new).count_ones() == 1 => {
                Some((place, old ^ new))
            }
            _ => None,
        },
        _ => None,
    };
    let bits: Option<Vec<_>> =
        arrays.iter().tuple_windows().zip(&changes).map(flipped_bit).collect();
    let has_own_places =
        changes.iter().all(|places| places.len() == 1) && changes.iter().all_unique();
    is_at_its_seat(0)
        || is_at_its_seat(1)
        || has_own_places
        || bits.is_some_and(|bits| bits.iter().all_unique())
}

fn unlinks_nodes(snapshots: &[&Snapshot]) -> bool {
    let lengths = |snapshot: &&Snapshot| {
        let lists = shape::fields(snapshot).filter_map(|(_, held)| match held {
            Held::Collection { collection, linked: true } => Some(collection.len()),
            _ => None,
        });
        shape::paths(snapshot).iter().map(Path::len).chain(lists).collect_vec()
    };
    let lengths = snapshots.iter().map(lengths).collect_vec();
    (0..=SPARE_NODES).any(|spare| {
        (1..).zip(&lengths).all(|(round, all)| all.contains(&(PLAYERS - round + spare)))
    })
}

/// An array in which each seat holds the number of the next seat is a linked list too.
fn unlinks_numbers(snapshots: &[&Snapshot], field: &[&Held]) -> bool {
    let Some(arrays) = arrays(snapshots, field) else { return false };
    let parts = arrays[0].first().map_or(0, Vec::len);
    (0..parts).cartesian_product([0, 1]).any(|(part, first)| {
        (1..).zip(&arrays).all(|(round, array)| {
            let link = |&place: &usize| match array.get(place)?.get(part)? {
                Held::Number(next) => usize::try_from(*next).ok(),
                _ => None,
            };
            let left = (0..PLAYERS)
                .filter(|seat| !REMOVED[..round].contains(seat))
                .map(|seat| first + seat)
                .collect_vec();
            let leads_to = |from, to| link(from) == Some(to);
            let pairs = || left.iter().tuple_windows();
            pairs().all(|(a, b)| leads_to(a, *b)) || pairs().all(|(a, b)| leads_to(b, *a))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::Structure::{Array, Linked};
    use super::*;

    /// `objects` gets the players who are left after a round.
    fn rule_of(structure: Structure, objects: impl Fn(&[usize]) -> String) -> Ruling<&'static str> {
        let left = |round| (0..PLAYERS).filter(|it| !REMOVED[..round].contains(it)).collect_vec();
        let snapshots =
            (1..=REMOVED.len()).map(|round| Snapshot::of(&objects(&left(round)))).collect_vec();
        rule(structure, &snapshots.iter().collect_vec())
    }

    fn flags(left: &[usize]) -> String {
        format!("out=[{}]", (0..PLAYERS).map(|seat| !left.contains(&seat)).format(","))
    }

    fn ring(players: &[usize]) -> String {
        let node = |(place, id)| format!("; id={id} to=@{}", (place + 1) % players.len() + 1);
        format!("at=@1{}", players.iter().enumerate().map(node).format(""))
    }

    fn numbers_as_links(left: &[usize]) -> String {
        let next = |seat| left.iter().find(|&&other| other > seat).unwrap_or(&left[0]);
        format!("next=[{}]", (0..PLAYERS).map(next).format(","))
    }

    fn shrinking(left: &[usize]) -> String {
        format!("players=[{}]", left.iter().format(","))
    }

    #[test]
    fn an_array_must_keep_its_length_and_mark_each_player() {
        let bits =
            |left: &[usize]| format!("alive={}", left.iter().map(|seat| 1 << seat).sum::<u32>());
        assert_eq!([rule_of(Array, flags), rule_of(Array, bits)], [Ruling::Kept, Ruling::Kept]);
        let shifting = |left: &[usize]| {
            shrinking(&left.iter().copied().pad_using(PLAYERS, |_| 9).collect_vec())
        };
        let count = |left: &[usize]| format!("n=7 left={}", left.len());
        for objects in [shrinking, shifting, count, ring] {
            assert!(matches!(rule_of(Array, objects), Ruling::Broken(_)), "{}", objects(&[0, 3]));
        }
    }

    #[test]
    fn a_linked_game_must_take_a_node_out_in_each_round() {
        let library = |left: &[usize]| format!("players=<{}>", left.iter().format(","));
        let with_sentinel = |left: &[usize]| ring(&[left, &[99]].concat());
        for objects in [ring, with_sentinel, library, numbers_as_links] {
            assert_eq!(rule_of(Linked, objects), Ruling::Kept, "{}", objects(&[0, 3]));
        }
        let never_unlinked = |_: &[usize]| ring(&(0..PLAYERS).collect_vec());
        for objects in [flags, shrinking, never_unlinked] {
            assert!(matches!(rule_of(Linked, objects), Ruling::Broken(_)), "{}", objects(&[0, 3]));
        }
    }

    #[test]
    fn a_field_that_cannot_be_read_may_keep_the_rule() {
        for (structure, hidden) in
            Structure::ALL.into_iter().cartesian_product(["a=?", "a=@9", "a=@1;", "a=[?]"])
        {
            assert_eq!(rule_of(structure, |_| hidden.to_owned()), Ruling::Unchecked(UNREAD_FIELDS));
        }
    }
}
