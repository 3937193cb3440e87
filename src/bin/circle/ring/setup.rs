//! Finds the calls that fill a list, and the field that leads to its front.

use std::cmp::Reverse;

use anyhow::{Result, bail};
use itertools::{Itertools, iproduct};

use super::lab::Given::{self, Position, Value};
use super::lab::{Lab, OTHERS, Seen};
use super::learn::Learnt;
use super::list::Method;
use super::recipe::Recipe;
use super::want::Fault;
use crate::io::escape::quoted;
use crate::languages::holder::shape::Start;
use crate::nodes::draw::drawings;
use crate::nodes::layout::Layout;
use crate::nodes::view::View;
use crate::process::call::{Call, Form, MANY};
use crate::process::runner::Problem;
use crate::process::snapshot::Held;
use crate::vocabulary;
use crate::vocabulary::promise::{self, End, Verb};

/// Each way that hangs costs a wait.
const MAX_WAYS: usize = 12;
const NO_WAY: &str = "circle found no method that it can call to add a value to the list";

/// A method that adds, and what it takes beside its value.
#[derive(Clone, Copy)]
struct Way<'a> {
    method: &'a Method,
    /// The place of that other argument, and what it is.
    other: Option<(usize, Other)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Other {
    Position(i64),
    /// The value that was added last.
    Latest,
}

#[derive(Clone, Copy)]
enum Filler<'a> {
    /// The first way adds to an empty list.
    Adding(Way<'a>, Way<'a>),
    Making(&'a Method, Recipe),
}

impl Filler<'_> {
    fn script(self, lab: &Lab<'_>, values: &[i64]) -> Vec<Call> {
        let add = |Way { method, other }: Way<'_>, place: usize| {
            let mut arguments: Vec<Given> = vec![Value(values[place])];
            match other {
                Some((at, Other::Position(position))) => arguments.insert(at, Position(position)),
                Some((at, Other::Latest)) => {
                    arguments.insert(at, Value(values[place.saturating_sub(1)]))
                }
                None => {}
            }
            lab.call(method, &arguments)
        };
        let calls = match self {
            Self::Adding(first, others) => (lab.shortest..values.len())
                .map(|place| add(if place == 0 { first } else { others }, place))
                .collect(),
            Self::Making(method, recipe) => Vec::from_iter(
                (!values.is_empty())
                    .then(|| lab.call(method, &[Given::Whole(recipe, values.len())])),
            ),
        };
        [vec![lab.new_list(*values.first().unwrap_or(&MANY[0]))], calls].concat()
    }

    fn fill(self, lab: &mut Lab<'_>, values: &[i64]) {
        lab.fillings = (0..=values.len())
            .map(|len| self.script(lab, &values[..len.max(lab.shortest)]))
            .collect();
    }
}

/// Sets `lab` up. If the method that should fill the list cannot, this returns a result for every method.
/// A healthy list holds its values in rising order if it can, so that it also suits a sorted list.
pub fn fill(lab: &mut Lab<'_>, methods: &[Method]) -> Result<Option<Vec<Learnt>>> {
    let ways = ways(methods);
    let Some(filler) = filler(lab, methods, &ways)? else {
        return hopeless(lab, methods, &ways).map(Some);
    };
    filler.fill(lab, &MANY);
    let full = lab.try_out(&lab.full())?;
    lab.layout = Layout::of(full.nodes.iter().flatten());
    let fields = lab.view(&full).map(|view| view.fields).unwrap_or_default();
    let count = fields
        .iter()
        .find(|(name, held)| {
            **held == Held::Number(MANY.len() as i64) && vocabulary::SIZE.are_in(name)
        })
        .map(|it| it.0.clone());
    let in_use = fields
        .into_iter()
        .filter(|(_, held)| !matches!(held, Held::Null | Held::Number(0)))
        .map(|it| it.0)
        .collect();
    (lab.count, lab.fields_in_use) = (count, in_use);
    choose_front(lab, methods)?;
    if lab.values(&full).and_then(Result::ok).is_some_and(|values| values.iter().rev().is_sorted())
    {
        filler.fill(lab, &MANY.into_iter().rev().collect_vec());
    }
    Ok(None)
}

/// The list's own methods are the best way, because a node of ours may not be as they expect it.
fn filler<'a>(
    lab: &mut Lab<'_>,
    methods: &'a [Method],
    ways: &[Way<'a>],
) -> Result<Option<Filler<'a>>> {
    if let Some(filler) = by_adding(lab, ways)? {
        return Ok(Some(filler));
    }
    let recipes = methods.iter().flat_map(|method| {
        Recipe::all_for(method).into_iter().map(move |it| Filler::Making(method, it))
    });
    for filler in recipes.take(if lab.shortest == 0 { MAX_WAYS } else { 0 }) {
        let seen = lab.try_out(&filler.script(lab, &MANY))?;
        if is_full_ring(lab, &seen) {
            return Ok(Some(filler));
        }
    }
    let adders = ways.iter().filter(|way| vocabulary::ADD.are_in(&way.method.name));
    if lab.list.start != Start::EmptyOrOneNode
        || !adders.into_iter().all(|way| way.method.usage.needs_nodes)
    {
        return Ok(None);
    }
    lab.shortest = 1;
    by_adding(lab, ways)
}

fn by_adding<'a>(lab: &mut Lab<'_>, ways: &[Way<'a>]) -> Result<Option<Filler<'a>>> {
    let mut starters = Vec::new();
    for &way in ways {
        let seen = lab.try_out(&Filler::Adding(way, way).script(lab, &MANY[..1]))?;
        let has_changed = seen.nodes.as_ref().is_some_and(|[new, then]| new != then);
        starters.extend((lab.shortest > 0 || (has_changed && seen.threw.is_none())).then_some(way));
    }
    let mut found = Vec::new();
    for &way in ways {
        let is_own =
            |first: &Way<'_>| std::ptr::eq(first.method, way.method) && first.other == way.other;
        for &first in starters.iter().sorted_by_key(|first| !is_own(first)).take(3) {
            let filler = Filler::Adding(first, way);
            let seen = lab.try_out(&filler.script(lab, &MANY))?;
            if is_full_ring(lab, &seen) {
                found.push((loose_ends(lab, &seen), filler));
                break;
            }
        }
        if found.last().is_some_and(|&(loose_ends, _)| loose_ends == 0) {
            break;
        }
    }
    Ok(found.into_iter().min_by_key(|&(loose_ends, _)| loose_ends).map(|(_, filler)| filler))
}

/// Lists the ways to add a value, the likeliest first.
fn ways(methods: &[Method]) -> Vec<Way<'_>> {
    let adds = |method: &Method| promise::verb(&method.name) == Some(Verb::Add);
    let others = |method: &Method| match &method.usage.slots[..] {
        _ if method.usage.reads_many || method.usage.forms().contains(&Form::Many) => Vec::new(),
        [only]
            if only.form != Some(Form::Member)
                && (adds(method) || promise::verb(&method.name).is_none()) =>
        {
            vec![None]
        }
        both @ [_, _] if vocabulary::ADD.are_in(&method.name) => {
            match both.iter().position(|slot| slot.is_key) {
                Some(place) => vec![Some((place, Other::Latest))],
                None if promise::is_beside(&method.name) => Vec::new(),
                None => {
                    let places = (0..2)
                        .filter(|&place| matches!(both[place].form, None | Some(Form::Number)));
                    let places = places
                        .sorted_by_key(|&place| !vocabulary::POSITION.are_in(&both[place].name));
                    iproduct!(places, [0, 1].map(Other::Position)).map(Some).collect()
                }
            }
        }
        _ => Vec::new(),
    };
    let ways = methods
        .iter()
        .flat_map(|method| others(method).into_iter().map(move |other| Way { method, other }));
    let rank = |Way { method, other }: &Way<'_>| {
        let may_add =
            [vocabulary::ADD, vocabulary::MAKE].iter().any(|words| words.are_in(&method.name));
        (!may_add, other.is_some(), !adds(method), promise::end(&method.name) != Some(End::Back))
    };
    ways.sorted_by_key(rank).take(MAX_WAYS).collect()
}

/// Leaves `lab` with a layout and a front by which the ring can be read.
fn is_full_ring(lab: &mut Lab<'_>, seen: &Seen) -> bool {
    lab.layout = Layout::of(seen.nodes.iter().flatten());
    // A list that starts with values of its own would be taken for one with many sentinels.
    let is_new = seen.nodes.as_ref().is_some_and(|[new, _]| {
        new.0.iter().filter(|it| View::new(new, &lab.layout).is_node(it.id)).count() <= 2
    });
    is_new
        && fronts(lab, seen).into_iter().any(|front| {
            lab.front = front;
            holds_all(lab, seen) && seen.run.replies.iter().all(|reply| reply.threw.is_none())
        })
}

fn holds_all(lab: &Lab<'_>, seen: &Seen) -> bool {
    lab.values(seen).and_then(Result::ok).is_some_and(|values| values.into_iter().sorted().eq(MANY))
}

fn fronts(lab: &Lab<'_>, seen: &Seen) -> Vec<(String, usize)> {
    let view = lab.view(seen);
    let names = view.iter().flat_map(|view| view.pointers()).map(|(name, _)| name.to_owned());
    names.cartesian_product([0, 1]).collect()
}

/// A method that forgets a field would make other methods look wrong, so it is a poor way to fill the list.
fn loose_ends(lab: &Lab<'_>, seen: &Seen) -> usize {
    let Some(view) = lab.view(seen) else { return 0 };
    let leads_to_a_field =
        |node| view.pointers().any(|(_, other)| view.chain(node).nodes.get(1) == Some(&other));
    let tails = view
        .pointers()
        .filter(|&(name, node)| vocabulary::LAST_NODE.are_in(name) && !leads_to_a_field(node));
    let stale_tails = if view.pointers().count() > 1 { tails.count() } else { 0 };
    stale_tails
        + lab
            .shape(seen)
            .unwrap_or_default()
            .iter()
            .filter(|&field| field == "null" || field == "0")
            .count()
}

/// The front is where most witnesses put it: the field's name, the way the list is shown, and `addFirst`.
fn choose_front(lab: &mut Lab<'_>, methods: &[Method]) -> Result<()> {
    let (full, mut witnesses) = (lab.try_out(&lab.full())?, Vec::new());
    for method in methods {
        let (end, arguments) = match (promise::verb(&method.name), &method.usage.slots[..]) {
            (Some(Verb::Show), []) if !method.usage.reads_many => (None, &[][..]),
            (Some(Verb::Add), [_])
                if !method.usage.reads_many && promise::end(&method.name).is_some() =>
            {
                (promise::end(&method.name), &[Value(OTHERS[0])][..])
            }
            _ => continue,
        };
        witnesses
            .push((end, lab.try_out(&[lab.full(), vec![lab.call(method, arguments)]].concat())?));
    }
    let candidates = fronts(lab, &full);
    let score = |front: &(String, usize)| {
        lab.front = front.clone();
        let by_name = match (vocabulary::LAST_NODE.are_in(&front.0), front.1) {
            (false, 0) if vocabulary::FIRST_NODE.are_in(&front.0) => 3,
            (true, 1) => 2,
            (false, 0) => 1,
            _ => 0,
        };
        let agreement = witnesses.iter().map(|(end, seen)| {
            match (end, lab.values(seen).and_then(Result::ok)) {
                (None, Some(values)) if seen.values_shown().starts_with(&values) => 4,
                (Some(End::Front), Some(values)) if values.first() == Some(&OTHERS[0]) => 2,
                (Some(End::Back), Some(values)) if values.last() == Some(&OTHERS[0]) => 2,
                _ => 0,
            }
        });
        Reverse((holds_all(lab, &full), by_name + agreement.sum::<u32>()))
    };
    let best = candidates.into_iter().min_by_key(score);
    lab.front = best.unwrap_or_default();
    Ok(())
}

/// No way fills the list. That is a failure only if a method that promises to add crashes or hangs.
fn hopeless(lab: &mut Lab<'_>, methods: &[Method], ways: &[Way<'_>]) -> Result<Vec<Learnt>> {
    let is_plain =
        |way: &&Way<'_>| way.other.is_none() && promise::verb(&way.method.name) == Some(Verb::Add);
    // A method that reads has several ways, of which only one reads what it is given.
    let mut plain = Vec::new();
    for &way in ways.iter().filter(is_plain) {
        let seen = lab.try_out(&Filler::Adding(way, way).script(lab, &MANY[..1]))?;
        let is_excused = seen.has_crashed() && way.method.usage.needs_nodes && lab.shortest == 0;
        plain.extend((!seen.has_misread() && !is_excused).then_some(way));
    }
    let Some(&way) = plain.first() else { bail!(Problem::new(NO_WAY)) };
    let mut last = None;
    for len in 1..=MANY.len() {
        let seen = last.insert(lab.make_sure(&Filler::Adding(way, way).script(lab, &MANY[..len]))?);
        let fault = match seen.script.len() {
            1 if seen.nodes.is_none() => break,
            _ if seen.run.ending.was_stopped() && !seen.run.replies.is_empty() => Fault::Endless,
            _ if seen.has_crashed() => Fault::Crash,
            _ => continue,
        };
        let learnt = |method: &Method| match std::ptr::eq(method, way.method) {
            true => Learnt::Broken("should add a value", fault.clone(), seen.clone()),
            false => Learnt::Unknown("the list cannot be filled"),
        };
        return Ok(methods.iter().map(learnt).collect());
    }
    let Some(seen) = last.filter(|seen| !seen.run.replies.is_empty()) else {
        let run = &lab.try_out(&[lab.new_list(MANY[0])])?.run;
        let cause = if run.ending.was_stopped() { ", because the code does not end" } else { "" };
        bail!(Problem::new(format!(
            "no list can be made{cause}\n{}",
            quoted("Its standard error", run.error_lines())
        )))
    };
    lab.layout = Layout::of(seen.nodes.iter().flatten());
    let drawing = drawings(&[lab.view(&seen)]).remove(0).filter(|_| lab.layout.next.is_some());
    let (name, drawing) =
        (&way.method.name, quoted("The nodes are", drawing.iter().map(String::as_str)));
    bail!(Problem::new(format!(
        "five calls of {name}() make no ring of five nodes that circle can read\n{drawing}"
    )))
}
