//! What a method of a list may mean, and the calls that test each meaning.

use self::Meaning::*;
use super::lab::Given::{self, Position, Value};
use super::lab::OTHERS;
use super::recipe::Recipe;
use super::want::{Refusal, Want};
use crate::process::call::MANY;
use crate::vocabulary::promise::End;

pub const ABSENT: i64 = 90;

#[derive(Clone, PartialEq)]
pub enum Meaning {
    Add(End),
    /// The front has the position `first`. The value is the argument at `place`.
    AddAt {
        first: i64,
        place: usize,
    },
    AddBeside {
        is_after: bool,
        place: usize,
    },
    AddSorted,
    AddSomewhere,
    AddToEmpty,
    Make(Recipe),
    Remove(End),
    RemoveValue,
    RemoveAt {
        first: i64,
    },
    RemoveBeside {
        is_after: bool,
    },
    RemoveSome,
    Clear,
    Reverse,
    /// It moves the front by one node, or by as many as it is told.
    Rotate {
        is_forwards: bool,
        takes_count: bool,
    },
    Size,
    IsEmpty,
    Peek(End),
    GetAt {
        first: i64,
    },
    /// These are the kinds of answer for a value that is there, and for one that is not.
    Search {
        found: String,
        absent: Option<String>,
    },
    Show {
        is_backwards: bool,
        /// Many lists show their first value again, to show that they are rings.
        repeats_first: bool,
    },
}

pub struct Test {
    pub arguments: Vec<Given>,
    pub want: Want,
    /// Bugs are at the edges, so a meaning is learnt from the other tests.
    pub is_edge: bool,
}

impl Meaning {
    pub fn phrase(&self) -> &'static str {
        match self {
            Add(End::Front) => "adds at the front",
            Add(End::Back) => "adds at the end",
            AddAt { first: 1, .. } => "adds at a position, from 1",
            AddAt { first: 0, .. } => "adds at a position, from 0",
            AddAt { .. } => "adds after a position, from 0",
            AddBeside { is_after: true, .. } => "adds after a value",
            AddBeside { is_after: false, .. } => "adds before a value",
            AddSorted => "adds in sorted order",
            AddSomewhere => "adds a value",
            AddToEmpty => "adds the first value",
            Remove(End::Front) => "removes the front",
            Remove(End::Back) => "removes the end",
            RemoveValue => "removes a value",
            RemoveAt { first: 1 } => "removes at a position, from 1",
            RemoveAt { .. } => "removes at a position, from 0",
            RemoveBeside { is_after: true } => "removes after a value",
            RemoveBeside { is_after: false } => "removes before a value",
            RemoveSome => "removes a node",
            Clear => "empties the list",
            Reverse => "reverses the list",
            Rotate { is_forwards: true, .. } => "moves the front forwards",
            Rotate { .. } => "moves the front backwards",
            Make(_) => "makes a list",
            Size => "gives the size",
            IsEmpty => "tells whether the list is empty",
            Peek(End::Front) => "gives the first value",
            Peek(End::Back) => "gives the last value",
            GetAt { .. } => "gives the value at a position",
            Search { .. } => "looks for a value",
            Show { is_backwards: false, .. } => "prints the list",
            Show { is_backwards: true, .. } => "prints the list backwards",
        }
    }

    pub fn only_looks(&self) -> bool {
        matches!(self, Size | IsEmpty | Peek(_) | GetAt { .. } | Search { .. } | Show { .. })
    }

    /// Lists the calls that test the meaning on a list with these `values`.
    pub fn tests(&self, values: &[i64]) -> Vec<Test> {
        let (len, new) = (values.len(), OTHERS[usize::from(values.contains(&OTHERS[0]))]);
        let with = |place: usize, value| [&values[..place], &[value], &values[place..]].concat();
        let without =
            |place: usize| Want::values([&values[..place], &values[place + 1..]].concat());
        let test = |arguments: &[Given], want| Test {
            arguments: arguments.to_vec(),
            want,
            is_edge: false,
        };
        let edge = |arguments: &[Given], want| Test { is_edge: true, ..test(arguments, want) };
        let each = |make: &dyn Fn(usize) -> Test| {
            (0..len)
                .map(|place| Test { is_edge: place == 0 || place + 1 == len, ..make(place) })
                .collect::<Vec<_>>()
        };
        let pair = |place: usize, other| {
            if place == 0 { [Value(new), other] } else { [other, Value(new)] }
        };
        let past_the_end = Position(len as i64 + 3);
        let at = |end| if end == End::Front { 0 } else { len - 1 };
        let (mut tests, last) = match *self {
            Add(_) | AddSomewhere | AddSorted | AddToEmpty if len == 0 => (
                vec![],
                Some(edge(&[Value(new)], Want::Values(vec![vec![new]], Refusal::IfItSaysSo))),
            ),
            Remove(_) | RemoveSome | Peek(_) if len == 0 => {
                (vec![], Some(edge(&[], Want::Anything)))
            }
            Add(end) => (
                vec![test(
                    &[Value(new)],
                    Want::values(with(if end == End::Front { 0 } else { len }, new)),
                )],
                None,
            ),
            AddSomewhere => (vec![test(&[Value(new)], Want::OneMore(new))], None),
            AddSorted if values.is_sorted() => {
                let sorted = |value| {
                    test(
                        &[Value(value)],
                        Want::values(with(values.partition_point(|&it| it < value), value)),
                    )
                };
                let all = [new]
                    .into_iter()
                    .chain(OTHERS[2..].iter().copied())
                    .filter(|value| !values.contains(value));
                (
                    all.map(|value| Test { is_edge: !(20..80).contains(&value), ..sorted(value) })
                        .collect(),
                    None,
                )
            }
            AddSorted | AddToEmpty => (vec![], None),
            AddAt { first, place } => {
                let add = |index: usize| {
                    let (mut right, mut refusal) = (vec![with(index, new)], Refusal::IfItSaysSo);
                    if index == len {
                        // In a ring, the place after the last node is also the one before the first.
                        (right, refusal) = (vec![with(len, new), with(0, new)], Refusal::Always);
                    } else if index == 0 && first == 0 {
                        // The method may add after a position that counts from 1, and then 0 is no position.
                        right.push(with(1, new));
                    }
                    let want = if len == 0 { Want::Anything } else { Want::Values(right, refusal) };
                    Test {
                        is_edge: index == 0 || index == len,
                        ..test(&pair(place, Position(index as i64 + first)), want)
                    }
                };
                (
                    (usize::from(first < 0)..=len).map(add).collect(),
                    Some(edge(&pair(place, past_the_end), Want::Anything)),
                )
            }
            AddBeside { is_after, place } => {
                let add = |index: usize| {
                    let mut right = vec![with(index + usize::from(is_after), new)];
                    right.extend((index == 0 && !is_after).then(|| with(len, new)));
                    test(&pair(place, Value(values[index])), Want::Values(right, Refusal::Never))
                };
                (each(&add), Some(edge(&pair(place, Value(ABSENT)), Want::Anything)))
            }
            Remove(end) => (vec![test(&[], without(at(end)))], None),
            RemoveSome => {
                (vec![test(&[], if len > 2 { Want::OneLess } else { Want::Anything })], None)
            }
            RemoveValue => (
                each(&|place| test(&[Value(values[place])], without(place))),
                Some(edge(&[Value(ABSENT)], Want::Unchanged)),
            ),
            RemoveAt { first } => {
                let remove = |place| test(&[Position(place as i64 + first)], without(place));
                (each(&remove), Some(edge(&[past_the_end], Want::Anything)))
            }
            RemoveBeside { is_after } => {
                let beside = |place: usize| {
                    if is_after {
                        Some(place + 1).filter(|&it| it < len)
                    } else {
                        place.checked_sub(1)
                    }
                };
                (
                    each(&|place| {
                        test(&[Value(values[place])], beside(place).map_or(Want::Anything, without))
                    }),
                    None,
                )
            }
            Clear => (
                vec![test(&[], if len == 0 { Want::Anything } else { Want::values(Vec::new()) })],
                None,
            ),
            Reverse | Rotate { .. } if len == 0 => {
                let count = matches!(self, Rotate { takes_count: true, .. }).then_some(Position(1));
                (vec![], Some(edge(count.as_slice(), Want::Anything)))
            }
            // A reversed ring may keep its front.
            Reverse => {
                let backwards: Vec<_> = values.iter().rev().copied().collect();
                (
                    vec![test(
                        &[],
                        Want::Values(
                            vec![backwards.clone(), rotated(&backwards, len - 1)],
                            Refusal::Never,
                        ),
                    )],
                    None,
                )
            }
            Rotate { is_forwards, takes_count } => {
                let by = |count: usize| {
                    Want::values(rotated(
                        values,
                        if is_forwards { count } else { len - count % len },
                    ))
                };
                match takes_count {
                    true => (
                        (1..len).map(|count| test(&[Position(count as i64)], by(count))).collect(),
                        None,
                    ),
                    false => (vec![test(&[], by(1))], None),
                }
            }
            Make(_) if len > 0 => (vec![], None),
            Make(Recipe::OwnValues) => {
                (vec![test(&[Given::Whole(Recipe::OwnValues, 0)], Want::AnyRing)], None)
            }
            Make(recipe) => {
                let make = |len: usize| {
                    let right =
                        vec![MANY[..len].to_vec(), MANY[..len].iter().rev().copied().collect()];
                    Test {
                        is_edge: len < 3,
                        ..test(&[Given::Whole(recipe, len)], Want::Values(right, Refusal::Never))
                    }
                };
                ((1..MANY.len()).map(make).collect(), None)
            }
            Size => (vec![test(&[], Want::Size)], None),
            IsEmpty => (vec![test(&[], Want::Answer((len == 0).to_string()))], None),
            Peek(end) => (vec![test(&[], Want::Shows(vec![values[at(end)]], true))], None),
            GetAt { first } => (
                each(&|place| {
                    test(&[Position(place as i64 + first)], Want::Shows(vec![values[place]], true))
                }),
                None,
            ),
            Search { ref found, ref absent } => {
                let there = |place| {
                    test(
                        &[Value(values[place])],
                        Want::AnswerUnlike(absent.clone(), "is in the list"),
                    )
                };
                (
                    each(&there),
                    Some(edge(
                        &[Value(ABSENT)],
                        Want::AnswerUnlike(Some(found.clone()), "is not in the list"),
                    )),
                )
            }
            Show { is_backwards, repeats_first } => {
                let order = if is_backwards {
                    values.iter().rev().copied().collect()
                } else {
                    values.to_vec()
                };
                (vec![test(&[], Want::Shows(order, repeats_first))], None)
            }
        };
        tests.extend(last);
        tests
    }
}

fn rotated(values: &[i64], steps: usize) -> Vec<i64> {
    values.iter().cycle().skip(steps).take(values.len()).copied().collect()
}
