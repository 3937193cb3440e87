//! Lists the meanings that a method's name and parameters allow.

use itertools::iproduct;

use super::list::Method;
use super::meaning::Meaning::{self, *};
use super::recipe::Recipe;
use crate::process::call::Form;
use crate::vocabulary::promise::{self, End, Verb};
use crate::vocabulary::words::Words;
use crate::vocabulary::{AFTER, BEFORE, EMPTY, MAKE, MIDDLE, PICKS, POSITION, ROTATE};

/// The likeliest comes first, because a wrong guess can send a right method round its ring for ever.
pub fn meanings(method: &Method) -> Vec<Meaning> {
    let recipes = Recipe::all_for(method);
    if method.usage.reads_many || !recipes.is_empty() {
        return recipes.into_iter().map(Make).collect();
    }
    let (mut all, is_beside) = (by_parameters(method), promise::is_beside(&method.name));
    all.sort_by_key(|meaning| match *meaning {
        AddAt { place, .. } => {
            u8::from(!is_position(method, 1 - place)) * (1 + u8::from(is_beside))
        }
        RemoveAt { .. } | GetAt { .. } => {
            u8::from(!is_position(method, 0) && !POSITION.are_in(&method.name))
        }
        Search { .. } => 0,
        _ => 1,
    });
    all.retain(|meaning| match promise::verb(&method.name) {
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

/// Tells whether `meaning` takes each parameter for what its name says. Harm from any other call is our own doing.
pub fn suits(method: &Method, meaning: &Meaning) -> bool {
    let position = (0..method.usage.slots.len()).find(|&place| is_position(method, place));
    match (meaning, position) {
        (AddAt { place, .. }, Some(position)) => *place != position,
        (RemoveAt { .. } | GetAt { .. } | Rotate { .. }, Some(_)) | (_, None) => true,
        _ => false,
    }
}

fn is_position(method: &Method, place: usize) -> bool {
    POSITION.are_in(&method.usage.slots[place].name)
}

fn by_parameters(method: &Method) -> Vec<Meaning> {
    let (name, slots, verb) = (&method.name, &method.usage.slots, promise::verb(&method.name));
    let has = |words: Words| words.are_in(name);
    let may_be_position = |place: usize| matches!(slots[place].form, None | Some(Form::Number));
    let ends = [End::Front, End::Back];
    let rotations =
        [true, false].map(|is_forwards| Rotate { is_forwards, takes_count: !slots.is_empty() });
    match (slots.len(), promise::end(name), verb) {
        (1, Some(end), Some(Verb::Add)) => vec![Add(end)],
        (0, Some(end), Some(Verb::Remove)) => vec![Remove(end)],
        _ if (verb.is_none() && has(PICKS)) || method.usage.forms().contains(&Form::Many) => {
            Vec::new()
        }
        (0 | 1, ..) if has(ROTATE) => rotations.into(),
        (0, ..) => {
            let shows = iproduct!([false, true], [false, true])
                .map(|(is_backwards, repeats_first)| Show { is_backwards, repeats_first });
            let changes =
                ends.map(Remove).into_iter().chain([RemoveSome, Clear, Reverse]).chain(rotations);
            let all = shows
                .chain([Size])
                .chain(ends.map(Peek))
                .chain(changes)
                .chain(has(EMPTY).then_some(IsEmpty));
            all.filter(|it| !has(MIDDLE) || *it == RemoveSome).collect()
        }
        (1, ..) if has(EMPTY) || has(MAKE) => vec![Add(End::Back), Add(End::Front), AddToEmpty],
        (1, ..) => {
            let firsts = [0, 1].into_iter().filter(|_| may_be_position(0));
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
            let key = slots.iter().position(|slot| slot.is_key);
            let at = iproduct!([0, 1], [0, 1, -1])
                .filter(|&(place, _)| may_be_position(1 - place) && key != Some(1 - place));
            let beside = iproduct!([0, 1], [true, false]).filter(|&(place, _)| key != Some(place));
            at.map(|(place, first)| AddAt { first, place })
                .chain(beside.map(|(place, is_after)| AddBeside { is_after, place }))
                .collect()
        }
    }
}
