//! Learns what a method means from what it does in the middle of a healthy list.
//!
//! A method that is always wrong fits no meaning, and would hide. So its name is heard first.

use std::rc::Rc;

use anyhow::Result;
use itertools::{Itertools, iproduct};

use super::lab::{Given, Lab, Method, Seen};
use super::meaning::Meaning::{self, *};
use super::meaning::{ABSENT, Test};
use super::want::{Fault, Want, kind_of_answer};
use crate::process::call::{Form, Value};
use crate::vocabulary::promise::{self, End, Verb};
use crate::vocabulary::words::Words;
use crate::vocabulary::{AFTER, BEFORE, EMPTY, LOOK_FOR, MAKE, MIDDLE, PICKS, POSITION};

/// On one length alone, a size could be taken for a constant.
const LENGTHS: [usize; 2] = [4, 3];
const MAX_HANGS: usize = 2;
const NOT_KNOWN: &str = "its meaning is not known";
const ALWAYS_CRASHES: &str = "it always crashes";

pub enum Learnt {
    Means(Meaning),
    /// The name makes a promise, which the text gives, and the method never keeps it.
    Broken(&'static str, Fault, Rc<Seen>),
    /// The text says why.
    Unknown(&'static str),
}

impl Learnt {
    pub fn always_crashes(&self) -> bool {
        matches!(self, Self::Broken(_, Fault::Crash, _) | Self::Unknown(ALWAYS_CRASHES))
    }
}

/// Gives the values of a healthy list of `len` nodes.
pub fn healthy_values(lab: &mut Lab<'_>, len: usize) -> Result<Option<Vec<i64>>> {
    let seen = lab.try_out(&lab.healthy(len))?;
    Ok(lab.values(&seen).and_then(Result::ok).filter(|values| values.len() == len))
}

fn try_on(lab: &mut Lab<'_>, len: usize, method: &Method, arguments: &[Given]) -> Result<Rc<Seen>> {
    lab.try_out(&[lab.healthy(len), vec![lab.call(method, arguments)]].concat())
}

pub fn meaning(lab: &mut Lab<'_>, method: &Method) -> Result<Learnt> {
    let mut tried: Vec<(Vec<i64>, Rc<Seen>)> = Vec::new();
    let hangs = |tried: &[(_, Rc<Seen>)]| {
        tried
            .iter()
            .map(|(_, seen)| seen)
            .filter(|seen| seen.run.ending.was_stopped())
            .unique_by(|seen| &seen.script)
            .count()
    };
    'meanings: for meaning in candidates(method) {
        let meaning =
            if let Search { .. } = meaning { search(lab, method)? } else { Some(meaning) };
        let Some(meaning) = meaning.filter(|_| hangs(&tried) < MAX_HANGS) else { continue };
        let mut has_evidence = false;
        for len in if meaning == AddToEmpty { vec![0] } else { LENGTHS.to_vec() } {
            let Some(values) = healthy_values(lab, len.max(lab.shortest()))? else { continue };
            for Test { arguments, want, .. } in
                meaning.tests(&values).into_iter().filter(|it| !it.is_edge || len == 0)
            {
                let seen = try_on(lab, values.len(), method, &arguments)?;
                tried.push((values.clone(), seen.clone()));
                // A refusal fits too many meanings.
                let fits = want
                    .judge(lab, &values, &seen)
                    .is_ok_and(|after| meaning.only_looks() || after != values);
                if !fits || seen.threw.is_some() {
                    continue 'meanings;
                }
                has_evidence = true;
            }
        }
        if has_evidence {
            return Ok(Learnt::Means(meaning));
        }
    }
    without_meaning(lab, method, &tried)
}

/// Lists the meanings that the name and the parameters allow, the likeliest first.
fn candidates(method: &Method) -> Vec<Meaning> {
    let (name, verb) = (&method.name, promise::verb(&method.name));
    let has = |words: Words| words.are_in(name);
    let is_number = |place: usize| method.parameters[place].form == Form::Number;
    let is_position = |place: usize| POSITION.are_in(&method.parameters[place].name);
    let ends = [End::Front, End::Back];
    let mut all = match (method.parameters.len(), promise::end(name), verb) {
        (1, Some(end), Some(Verb::Add)) => vec![Add(end)],
        (0, Some(end), Some(Verb::Remove)) => vec![Remove(end)],
        _ if verb.is_none() && has(PICKS) => Vec::new(),
        (0, ..) => {
            let looks = [Show { is_backwards: false }, Show { is_backwards: true }, Size]
                .into_iter()
                .chain(ends.map(Peek));
            let changes = ends.map(Remove).into_iter().chain([RemoveSome, Clear, Reverse]);
            let all = looks.chain(changes).chain(has(EMPTY).then_some(IsEmpty));
            all.filter(|it| !has(MIDDLE) || *it == RemoveSome).collect()
        }
        (1, ..) if has(EMPTY) || has(MAKE) => vec![Add(End::Back), Add(End::Front), AddToEmpty],
        (1, ..) => {
            let firsts = [0, 1].into_iter().filter(|_| is_number(0));
            let beside =
                [(true, AFTER), (false, BEFORE)].into_iter().filter(|&(_, words)| has(words));
            let mut all =
                vec![Add(End::Back), Add(End::Front), AddSorted, AddSomewhere, RemoveValue];
            all.extend(beside.map(|(is_after, _)| RemoveBeside { is_after }));
            all.extend(
                firsts
                    .clone()
                    .filter(|_| !promise::is_beside(name))
                    .map(|first| RemoveAt { first }),
            );
            all.extend(firsts.map(|first| GetAt { first }));
            all.push(Search { found: String::new(), absent: None });
            all
        }
        _ => {
            let at = iproduct!([0, 1], [0, 1, -1]).filter(|&(place, _)| is_number(1 - place));
            let beside = iproduct!([0, 1], [true, false])
                .map(|(place, is_after)| AddBeside { is_after, place });
            at.map(|(place, first)| AddAt { first, place }).chain(beside).collect()
        }
    };
    // A wrong guess can send a right method round its ring for ever, so the names order the guesses.
    all.sort_by_key(|meaning| match *meaning {
        AddAt { place, .. } => {
            u8::from(!is_position(1 - place))
                + u8::from(promise::is_beside(name) && !is_position(1 - place))
        }
        RemoveAt { .. } | GetAt { .. } => u8::from(!is_position(0) && !has(POSITION)),
        Search { .. } => 0,
        _ => 1,
    });
    all.retain(|meaning| match verb {
        Some(Verb::Add) => matches!(
            meaning,
            Add(_) | AddAt { .. } | AddBeside { .. } | AddSorted | AddSomewhere | AddToEmpty
        ),
        Some(Verb::Remove | Verb::Clear) => matches!(
            meaning,
            Remove(_) | RemoveValue | RemoveAt { .. } | RemoveBeside { .. } | RemoveSome | Clear
        ),
        _ => true,
    });
    all
}

/// Any answer will do, if it is the same for values that are there, and another for one that is not.
fn search(lab: &mut Lab<'_>, method: &Method) -> Result<Option<Meaning>> {
    let Some(values) = healthy_values(lab, LENGTHS[0])? else { return Ok(None) };
    // Other methods that take a value, such as one that gives the next value, have edges of their own.
    if !LOOK_FOR.are_in(&method.name) || AFTER.are_in(&method.name) || BEFORE.are_in(&method.name) {
        return Ok(None);
    }
    let [first, second, absent] = [values[1], values[2], ABSENT]
        .map(|value| try_on(lab, values.len(), method, &[Given::Value(value)]));
    let (found, absent) = (kind_of_answer(&*first?), absent?);
    let absent = (absent.nodes.is_some() && !absent.has_crashed()).then(|| kind_of_answer(&absent));
    Ok((kind_of_answer(&*second?) == found && absent.as_ref() != Some(&found))
        .then_some(Search { found, absent }))
}

/// Holds a method that fits no meaning to what its name promises.
fn without_meaning(
    lab: &mut Lab<'_>,
    method: &Method,
    tried: &[(Vec<i64>, Rc<Seen>)],
) -> Result<Learnt> {
    let Some((values, first)) = tried.first() else { return Ok(Learnt::Unknown(NOT_KNOWN)) };
    let (verb, all) = (promise::verb(&method.name), || tried.iter().map(|(_, seen)| seen));
    let changes = matches!(verb, Some(Verb::Add | Verb::Remove | Verb::Clear));
    let takes_nothing = method.parameters.is_empty();
    let promise = match verb {
        Some(Verb::Add) if !takes_nothing => "should add a value",
        Some(Verb::Remove) => "should remove a node",
        Some(Verb::Clear) if takes_nothing => "should empty the list",
        Some(Verb::Show) if takes_nothing => "should print the list",
        Some(Verb::Count) if takes_nothing => "should give the size",
        _ if all().all(|seen| seen.has_crashed()) => return Ok(Learnt::Unknown(ALWAYS_CRASHES)),
        _ => return Ok(Learnt::Unknown(NOT_KNOWN)),
    };
    let is_unchanged = |(values, seen): &(Vec<i64>, Rc<Seen>)| {
        seen.threw.is_none() && lab.values(seen) == Some(Ok(values.clone()))
    };
    let by_name = match (verb, promise::end(&method.name), method.parameters.len()) {
        (Some(Verb::Add), Some(end), 1) => Some(Add(end)),
        (Some(Verb::Remove), Some(end), 0) => Some(Remove(end)),
        (Some(Verb::Count), None, 0) if matches!(first.returned, Some(Value::Number(_))) => {
            Some(Size)
        }
        (Some(Verb::Show), None, 0) if lacks_values(values, first) => {
            Some(Show { is_backwards: false })
        }
        _ => None,
    };
    let harm =
        |(values, seen): &(Vec<i64>, Rc<Seen>)| Want::Anything.judge(lab, values, seen).err();
    Ok(if all().all(|seen| seen.has_crashed()) {
        if changes {
            Learnt::Broken(promise, Fault::Crash, first.clone())
        } else {
            Learnt::Unknown(ALWAYS_CRASHES)
        }
    } else if let Some(meaning) = by_name.filter(|_| first.threw.is_none()) {
        Learnt::Means(meaning)
    } else if changes && tried.iter().all(is_unchanged) {
        Learnt::Broken(
            promise,
            Fault::WrongNodes("the list stays as it was".to_owned()),
            first.clone(),
        )
    } else if let Some((fault, seen)) = tried.iter().find_map(|it| Some((harm(it)?, it.1.clone())))
    {
        Learnt::Broken(promise, fault, seen)
    } else {
        Learnt::Unknown(NOT_KNOWN)
    })
}

/// A console that is given a node shows only a few of the nodes inside it, in braces.
fn lacks_values(values: &[i64], seen: &Seen) -> bool {
    let lacks_an_end = values.windows(values.len() - 1).contains(&&seen.values_shown()[..]);
    seen.answer().is_empty() || (lacks_an_end && !seen.answer().contains('{'))
}
