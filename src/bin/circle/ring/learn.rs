//! Learns what a method means from what it does in the middle of a healthy list.
//!
//! A method that is always wrong fits no meaning, and would hide. So its name is heard first.

use std::rc::Rc;

use anyhow::Result;
use itertools::Itertools;

use super::guess;
use super::lab::{Given, Lab, Seen};
use super::list::Method;
use super::meaning::Meaning::{self, *};
use super::meaning::{ABSENT, Test};
use super::recipe::Recipe;
use super::want::{Fault, Want, kind_of_answer};
use crate::process::call::{MANY, Value};
use crate::vocabulary::promise::{self, Verb};
use crate::vocabulary::{AFTER, BEFORE, LOOK_FOR};

/// On one length alone, a size could be taken for a constant.
const LENGTHS: [usize; 2] = [4, 3];
const MAX_HANGS: usize = 2;
const NOT_KNOWN: &str = "its meaning is not known";
const MISREADS: &str = "circle could not work out what it reads";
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

/// One call on a healthy list.
struct Try {
    before: Vec<i64>,
    seen: Rc<Seen>,
    /// See [`guess::suits`].
    suits: bool,
}

/// Which tests a meaning is learnt from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Inside,
    /// A method that takes a position may go wrong one place from each end.
    Centre,
}

pub fn meaning(lab: &mut Lab<'_>, method: &Method) -> Result<Learnt> {
    let (guesses, mut tried) = (guess::meanings(method), Vec::<Try>::new());
    let takes_position = |it: &&Meaning| {
        matches!(
            (it, promise::verb(&method.name)),
            (AddAt { first: 0.., .. }, _) | (RemoveAt { .. }, Some(_))
        )
    };
    let again = guesses.iter().filter(takes_position).map(|it| (it, Part::Centre));
    for (meaning, part) in guesses.iter().map(|it| (it, Part::Inside)).chain(again) {
        let hangs = tried
            .iter()
            .filter(|it| it.seen.run.ending.was_stopped())
            .unique_by(|it| &it.seen.script);
        if hangs.count() >= MAX_HANGS {
            break;
        }
        let meaning =
            if let Search { .. } = meaning { search(lab, method)? } else { Some(meaning.clone()) };
        if let Some(meaning) = meaning
            && fits(lab, method, &meaning, part, &mut tried)?
        {
            return Ok(Learnt::Means(meaning));
        }
    }
    Ok(without_meaning(lab, method, tried))
}

fn fits(
    lab: &mut Lab<'_>,
    method: &Method,
    meaning: &Meaning,
    part: Part,
    tried: &mut Vec<Try>,
) -> Result<bool> {
    let lengths = match (meaning, part) {
        (AddToEmpty | Make(_), _) => vec![0],
        (_, Part::Centre) => vec![MANY.len()],
        (_, Part::Inside) => LENGTHS.to_vec(),
    };
    let mut has_evidence = false;
    for len in lengths {
        let Some(values) = healthy_values(lab, len.max(lab.shortest))? else { continue };
        let counts = |(place, test): &(usize, Test)| match part {
            Part::Centre => *place == len / 2,
            Part::Inside => !test.is_edge || *meaning == AddToEmpty,
        };
        for (_, Test { arguments, want, .. }) in
            meaning.tests(&values).into_iter().enumerate().filter(counts)
        {
            let seen = try_on(lab, values.len(), method, &arguments)?;
            tried.push(Try {
                before: values.clone(),
                seen: seen.clone(),
                suits: guess::suits(method, meaning),
            });
            let fits = match want {
                Want::AnyRing => {
                    lab.nodes(&seen).is_some_and(|nodes| nodes.is_ok_and(|it| !it.is_empty()))
                }
                // A refusal fits too many meanings.
                _ => want
                    .judge(lab, &values, &seen)
                    .is_ok_and(|after| meaning.only_looks() || after != values),
            };
            if !fits || seen.has_thrown() {
                return Ok(false);
            }
            has_evidence = true;
        }
    }
    Ok(has_evidence)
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
    let (first, absent) = (first?, absent?);
    if first.has_thrown() {
        return Ok(None);
    }
    let found = kind_of_answer(&first);
    let absent = (absent.nodes.is_some() && !absent.has_crashed()).then(|| kind_of_answer(&absent));
    let is_steady = kind_of_answer(&*second?) == found;
    if absent.as_ref() != Some(&found) {
        return Ok(is_steady.then_some(Search { found, absent }));
    }
    // A method that compares the values may say that it finds every one.
    let says_yes = first.returned == Some(Value::Bool(true))
        || (first.printed.contains("found") && !first.printed.to_lowercase().contains("not"));
    Ok((is_steady && says_yes && method.usage.slots[0].is_key)
        .then_some(Search { found, absent: None }))
}

/// Holds a method that fits no meaning to what its name promises.
fn without_meaning(lab: &Lab<'_>, method: &Method, mut tried: Vec<Try>) -> Learnt {
    let has_misread = tried.iter().any(|it| it.seen.has_misread());
    tried.retain(|it| it.suits && !it.seen.has_misread());
    let Some(Try { before, seen: first, .. }) = tried.first().filter(|_| !method.usage.reads_many)
    else {
        return Learnt::Unknown(if has_misread { MISREADS } else { NOT_KNOWN });
    };
    let (verb, slots) = (promise::verb(&method.name), &method.usage.slots);
    let reads = slots.iter().any(|slot| slot.form.is_none());
    let always_crashes = tried.iter().all(|it| it.seen.has_crashed());
    let changes = matches!(verb, Some(Verb::Add | Verb::Remove | Verb::Clear));
    let is_unchanged =
        |it: &Try| it.seen.threw.is_none() && lab.values(&it.seen) == Some(Ok(it.before.clone()));
    let promise = match (verb, slots.len()) {
        (Some(Verb::Add), 1..) => "should add a value",
        (Some(Verb::Remove), _) => "should remove a node",
        (Some(Verb::Clear), 0) => "should empty the list",
        (Some(Verb::Show), 0) => "should print the list",
        (Some(Verb::Count), 0) => "should give the size",
        (Some(Verb::Reverse), 0) => "should reverse the list",
        (Some(Verb::Rotate), 0) => "should move the front",
        (_, 0) if always_crashes && !before.is_empty() => "takes no arguments",
        _ if Recipe::all_for(method) == [Recipe::Array]
            && is_unchanged(&tried[0])
            && first.returned.is_none() =>
        {
            return Learnt::Means(Make(Recipe::Array));
        }
        _ => return Learnt::Unknown(if always_crashes { ALWAYS_CRASHES } else { NOT_KNOWN }),
    };
    let by_name = match (verb, promise::end(&method.name), slots.len()) {
        (Some(Verb::Add), Some(end), 1) => Some(Add(end)),
        (Some(Verb::Remove), Some(end), 0) => Some(Remove(end)),
        (Some(Verb::Count), None, 0) if matches!(first.returned, Some(Value::Number(_))) => {
            Some(Size)
        }
        (Some(Verb::Show), None, 0) if lacks_values(before, first) => {
            Some(Show { is_backwards: false, repeats_first: true })
        }
        // Such a method may also leave the list alone, and give a new one.
        (Some(Verb::Reverse), ..) if !is_unchanged(&tried[0]) => Some(Reverse),
        (Some(Verb::Rotate), ..) if !is_unchanged(&tried[0]) => {
            Some(Rotate { is_forwards: true, takes_count: false })
        }
        _ => None,
    };
    let harm =
        |it: &Try| Some((Want::Anything.judge(lab, &it.before, &it.seen).err()?, it.seen.clone()));
    if always_crashes {
        Learnt::Broken(promise, Fault::Crash, first.clone())
    } else if let Some(meaning) = by_name.filter(|_| !first.has_thrown()) {
        Learnt::Means(meaning)
    } else if changes && !reads && tried.iter().all(is_unchanged) {
        Learnt::Broken(
            promise,
            Fault::WrongNodes("the list stays as it was".to_owned()),
            first.clone(),
        )
    } else if let Some((fault, seen)) = tried.iter().find_map(harm) {
        Learnt::Broken(promise, fault, seen)
    } else {
        Learnt::Unknown(NOT_KNOWN)
    }
}

/// A console that is given a node shows only a few of the nodes inside it, in braces.
fn lacks_values(values: &[i64], seen: &Seen) -> bool {
    let lacks_an_end = values.windows(values.len() - 1).contains(&&seen.values_shown()[..]);
    seen.answer().is_empty() || (lacks_an_end && !seen.answer().contains('{'))
}
