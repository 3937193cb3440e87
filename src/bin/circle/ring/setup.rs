//! Finds the calls that fill a list, and the field that leads to its front.

use std::cmp::Reverse;

use anyhow::{Result, bail};
use itertools::{Itertools, iproduct};

use super::lab::Given::{self, Position, Value};
use super::lab::{Lab, Method, Seen};
use super::learn::Learnt;
use super::meaning::NEW;
use super::want::Fault;
use crate::io::escape::quoted;
use crate::nodes::draw::drawings;
use crate::nodes::layout::Layout;
use crate::process::call::{Call, Form};
use crate::process::runner::Problem;
use crate::process::snapshot::Held;
use crate::vocabulary;
use crate::vocabulary::promise::{self, End, Verb};

/// A healthy list holds the first few of these, in rising order if it can. So it also suits a sorted list.
const HEALTHY: [i64; 5] = [20, 30, 50, 70, 80];
/// Each way that hangs costs a wait.
const MAX_WAYS: usize = 12;
const NO_WAY: &str = "circle found no method that it can call to add a value to the list";

/// A method, and where its value goes among its arguments.
#[derive(Clone, Copy)]
struct Way<'a> {
    method: &'a Method,
    /// This is the place of a position among the arguments, and that position.
    position: Option<(usize, i64)>,
}

impl Way<'_> {
    fn call(self, lab: &Lab<'_>, value: i64) -> Call {
        let mut arguments: Vec<Given> = vec![Value(value)];
        self.position
            .iter()
            .for_each(|&(place, position)| arguments.insert(place, Position(position)));
        lab.call(self.method, &arguments)
    }
}

/// Sets `lab` up. If the method that should fill the list cannot, this returns a result for every method.
pub fn fill(lab: &mut Lab<'_>, methods: &[Method]) -> Result<Option<Vec<Learnt>>> {
    let ways = ways(methods);
    let mut starters = Vec::new();
    for &way in &ways {
        let seen = lab.try_out(&script(lab, way, way, &HEALTHY[..1]))?;
        let has_changed = seen.nodes.as_ref().is_some_and(|[new, then]| new != then);
        starters
            .extend((lab.shortest() > 0 || (has_changed && seen.threw.is_none())).then_some(way));
    }
    let mut found = Vec::new();
    for &way in &ways {
        let is_own = |first: &Way<'_>| {
            std::ptr::eq(first.method, way.method) && first.position == way.position
        };
        for &first in starters.iter().sorted_by_key(|first| !is_own(first)).take(3) {
            let seen = lab.try_out(&script(lab, first, way, &HEALTHY))?;
            if is_full_ring(lab, &seen) {
                found.push((loose_ends(lab, &seen), first, way));
                break;
            }
        }
        if found.last().is_some_and(|&(loose_ends, ..)| loose_ends == 0) {
            break;
        }
    }
    let Some((_, first, way)) = found.into_iter().min_by_key(|&(loose_ends, ..)| loose_ends) else {
        return hopeless(lab, methods, &ways).map(Some);
    };
    lab.filling = script(lab, first, way, &HEALTHY);
    let full = lab.try_out(&lab.filling.clone())?;
    lab.layout = Layout::of(full.nodes.iter().flatten());
    let fields = lab.view(&full).map(|view| view.fields).unwrap_or_default().into_iter();
    lab.fields_in_use = fields
        .filter(|(_, held)| !matches!(held, Held::Null | Held::Number(0)))
        .map(|it| it.0)
        .collect();
    choose_front(lab, methods)?;
    if lab.values(&full).and_then(Result::ok).is_some_and(|values| values.iter().rev().is_sorted())
    {
        lab.filling = script(lab, first, way, &HEALTHY.into_iter().rev().collect_vec());
    }
    Ok(None)
}

/// Lists the ways to add a value, the likeliest first.
fn ways(methods: &[Method]) -> Vec<Way<'_>> {
    let adds = |method: &Method| promise::verb(&method.name) == Some(Verb::Add);
    let ways = methods.iter().flat_map(|method| match &method.parameters[..] {
        [_] if adds(method) || promise::verb(&method.name).is_none() => {
            vec![Way { method, position: None }]
        }
        both @ [_, _] if adds(method) && !promise::is_beside(&method.name) => {
            let places = (0..2).filter(|&place| both[place].form == Form::Number);
            iproduct!(places, [0, 1])
                .map(|position| Way { method, position: Some(position) })
                .collect()
        }
        _ => Vec::new(),
    });
    let rank = |Way { method, position }: &Way<'_>| {
        let may_add =
            [vocabulary::ADD, vocabulary::MAKE].iter().any(|words| words.are_in(&method.name));
        (!may_add, position.is_some(), !adds(method), promise::end(&method.name) != Some(End::Back))
    };
    ways.sorted_by_key(rank).take(MAX_WAYS).collect()
}

fn script(lab: &Lab<'_>, first: Way<'_>, others: Way<'_>, values: &[i64]) -> Vec<Call> {
    let adds = values.iter().enumerate().skip(lab.shortest());
    let adds = adds.map(|(place, &value)| if place == 0 { first } else { others }.call(lab, value));
    [lab.new_list(values[0])].into_iter().chain(adds).collect()
}

/// Leaves `lab` with a layout and a front by which the ring can be read.
fn is_full_ring(lab: &mut Lab<'_>, seen: &Seen) -> bool {
    lab.layout = Layout::of(seen.nodes.iter().flatten());
    fronts(lab, seen).into_iter().any(|front| {
        lab.front = front;
        holds_all(lab, seen) && seen.run.replies.iter().all(|reply| reply.threw.is_none())
    })
}

fn holds_all(lab: &Lab<'_>, seen: &Seen) -> bool {
    lab.values(seen)
        .and_then(Result::ok)
        .is_some_and(|values| values.into_iter().sorted().eq(HEALTHY))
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
    let (full, mut witnesses) = (lab.try_out(&lab.filling.clone())?, Vec::new());
    for method in methods {
        let (end, arguments) = match (promise::verb(&method.name), &method.parameters[..]) {
            (Some(Verb::Show), []) => (None, &[][..]),
            (Some(Verb::Add), [_]) if promise::end(&method.name).is_some() => {
                (promise::end(&method.name), &[Value(NEW[0])][..])
            }
            _ => continue,
        };
        witnesses.push((
            end,
            lab.try_out(&[lab.filling.clone(), vec![lab.call(method, arguments)]].concat())?,
        ));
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
                (Some(End::Front), Some(values)) if values.first() == Some(&NEW[0]) => 2,
                (Some(End::Back), Some(values)) if values.last() == Some(&NEW[0]) => 2,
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
    let is_plain = |way: &&Way<'_>| {
        way.position.is_none() && promise::verb(&way.method.name) == Some(Verb::Add)
    };
    let Some(&way) = ways.iter().find(is_plain) else { bail!(Problem::new(NO_WAY)) };
    let mut last = None;
    for len in 1..=HEALTHY.len() {
        let seen = last.insert(lab.make_sure(&script(lab, way, way, &HEALTHY[..len]))?);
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
        let run = &lab.try_out(&[lab.new_list(HEALTHY[0])])?.run;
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
