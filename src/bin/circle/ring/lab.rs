//! Makes calls on a new list, and reads its values from its links.

use std::collections::HashMap;
use std::iter;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::list::{List, Method};
use super::recipe::Recipe;
use crate::languages::holder::shape::Start;
use crate::nodes::layout::Layout;
use crate::nodes::view::View;
use crate::process::call::{Call, Form, MANY, MISREAD, Value};
use crate::process::run::Run;
use crate::process::runner::{Runner, Terms};
use crate::process::snapshot::{Held, Id, Snapshot};

/// No position or size is one of these. All are below 128, where some languages compare boxed numbers by value.
pub const VALUES: std::ops::Range<i64> = 10..100;
/// These are added to a healthy list. The first two come first, and the others test a sorted list.
pub const OTHERS: [i64; 6] = [45, 55, 26, 64, 11, 97];
/// The code meets these errors by accident. It throws any other on purpose.
#[rustfmt::skip]
const ACCIDENTS: [&str; 11] = [
    "NullPointer", "Attribute", "Type", "Name", "UnboundLocal", "Reference", "StackOverflow", "Recursion", "ClassCast",
    "OutOfMemory", "ZeroDivision",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Given {
    Value(i64),
    Position(i64),
    /// The values of a whole list of this length.
    Whole(Recipe, usize),
}

pub struct Lab<'a> {
    pub list: &'a List,
    runner: &'a dyn Runner,
    uses_text: bool,
    pub layout: Layout,
    /// The first node is this many links after this field.
    pub front: (String, usize),
    /// A new list has this many nodes.
    pub shortest: usize,
    /// For each length, the calls that make a healthy list.
    pub fillings: Vec<Vec<Call>>,
    /// This field counts the nodes.
    pub count: Option<String>,
    /// In a healthy list these fields are neither null nor 0.
    pub fields_in_use: Vec<String>,
    seen: HashMap<Vec<Call>, Rc<Seen>>,
}

/// What the last call of a script did.
pub struct Seen {
    pub script: Vec<Call>,
    pub run: Run,
    pub returned: Option<Value>,
    pub printed: String,
    /// This is the name of the error.
    pub threw: Option<String>,
    /// These are the nodes of the new list, and those at the end. There are none if the code did not get there.
    pub nodes: Option<[Snapshot; 2]>,
}

impl Seen {
    pub fn has_crashed(&self) -> bool {
        let is_accident = |error: &str| ACCIDENTS.iter().any(|start| error.starts_with(start));
        // Code in C has no errors to throw, and is stopped by the system.
        let was_ended = !self.run.ending.exited_normally() && !self.run.ending.was_stopped();
        self.threw.as_deref().is_some_and(is_accident) || was_ended || self.run.misuse.is_some()
    }

    /// If the method read more or less than it was given, the call shows nothing.
    pub fn has_misread(&self) -> bool {
        self.run.replies.iter().any(|reply| reply.threw.as_deref() == Some(MISREAD))
    }

    /// Code in C refuses by ending the program.
    pub fn has_thrown(&self) -> bool {
        self.threw.is_some() || self.nodes.is_none()
    }

    /// Joins what the call printed and what it returned.
    pub fn answer(&self) -> String {
        format!("{} {}", self.printed, self.returned.iter().join("")).trim().to_owned()
    }

    pub fn numbers(&self) -> Vec<i64> {
        self.answer().split(|c: char| !c.is_alphanumeric()).flat_map(str::parse).collect()
    }

    pub fn values_shown(&self) -> Vec<i64> {
        // Some lists print their values with nothing between them.
        let cut = |number: i64| {
            let pairs =
                iter::successors(Some(number), |rest| Some(rest / 100).filter(|&it| it > 0))
                    .map(|rest| rest % 100)
                    .collect_vec();
            if pairs.iter().all(|it| MANY.contains(it) || OTHERS.contains(it)) {
                pairs.into_iter().rev().collect()
            } else {
                vec![number]
            }
        };
        self.numbers().into_iter().flat_map(cut).filter(|number| VALUES.contains(number)).collect()
    }
}

impl<'a> Lab<'a> {
    pub fn new(list: &'a List, runner: &'a dyn Runner, uses_text: bool) -> Self {
        let (layout, front, fillings, count, fields_in_use, seen) = Default::default();
        let shortest = usize::from(list.start == Start::OneNode);
        Self {
            list,
            runner,
            uses_text,
            layout,
            front,
            shortest,
            fillings,
            count,
            fields_in_use,
            seen,
        }
    }

    pub fn new_list(&self, first: i64) -> Call {
        Call::New {
            object: 0,
            class: self.list.name.clone().into(),
            arguments: vec![first as u64; self.shortest],
        }
    }

    pub fn call(&self, method: &Method, arguments: &[Given]) -> Call {
        let (mut given, mut input) = (Vec::new(), Vec::new());
        for (place, &argument) in arguments.iter().enumerate() {
            match (argument, method.usage.slots.get(place).and_then(|slot| slot.form)) {
                (Given::Whole(recipe, len), _) => (given, input) = recipe.parts(method, len),
                (Given::Value(value), Some(Form::Number)) if self.uses_text => {
                    given.push((Form::Text, value))
                }
                (Given::Value(number) | Given::Position(number), Some(form)) => {
                    given.push((form, number))
                }
                (Given::Value(number) | Given::Position(number), None) => {
                    input.push(number.to_string())
                }
            }
        }
        Call::Exact { name: method.name.clone().into(), arguments: given, input, catches: true }
    }

    /// Gives the calls that make a healthy list of `len` nodes.
    pub fn healthy(&self, len: usize) -> Vec<Call> {
        self.fillings[len].clone()
    }

    pub fn full(&self) -> Vec<Call> {
        self.healthy(MANY.len())
    }

    /// A time-out here proves nothing, because the run is cut early.
    pub fn try_out(&mut self, script: &[Call]) -> Result<Rc<Seen>> {
        if !self.seen.contains_key(script) {
            self.seen.insert(script.to_vec(), self.run(script, Terms::SHARED.hasty())?.into());
        }
        Ok(self.seen[script].clone())
    }

    pub fn make_sure(&mut self, script: &[Call]) -> Result<Rc<Seen>> {
        if self.seen.get(script).is_none_or(|seen| seen.run.was_cut_early) {
            self.seen.insert(script.to_vec(), self.run(script, Terms::SHARED)?.into());
        }
        Ok(self.seen[script].clone())
    }

    fn run(&self, script: &[Call], terms: Terms) -> Result<Seen> {
        let nodes = [Call::Nodes { object: 0 }];
        let mut run = self
            .runner
            .run(&[&script[..1], &nodes, &script[1..], &nodes].concat().into(), terms)?;
        let mut snapshot = |place: usize| run.replies.get_mut(place)?.nodes.take();
        let nodes = snapshot(1).zip(snapshot(script.len() + 1)).map(Into::into);
        let last = run.replies.get(script.len());
        Ok(Seen {
            script: script.to_vec(),
            returned: last.and_then(|reply| reply.returned.clone()),
            printed: last.map_or("", |reply| &run.stdout[reply.printed.clone()]).to_owned(),
            threw: last.and_then(|reply| reply.threw.clone()),
            nodes,
            run,
        })
    }

    pub fn scripts_run(&self) -> u64 {
        self.seen.len() as u64
    }

    pub fn slowest(&self) -> Duration {
        let ended = self.seen.values().filter(|seen| seen.run.ending.is_success());
        ended.map(|seen| seen.run.elapsed).max().unwrap_or_default()
    }

    pub fn view<'b>(&'b self, seen: &'b Seen) -> Option<View<'b>> {
        Some(View::new(&seen.nodes.as_ref()?[1], &self.layout))
    }

    /// Reads the values from the front on. The error says how the ring is broken.
    pub fn values(&self, seen: &Seen) -> Option<Result<Vec<i64>, String>> {
        let view = self.view(seen)?;
        Some(self.nodes(seen)?.and_then(|nodes| {
            let value = |&node: &Id| view.value(node).filter(|value| VALUES.contains(value));
            nodes
                .iter()
                .map(value)
                .collect::<Option<_>>()
                .ok_or("a node has none of the values that were added".to_owned())
        }))
    }

    /// Tells whether the list has values, and its links lead into no ring.
    pub fn is_open(&self, seen: &Seen) -> bool {
        let first = self.nodes(seen).and_then(|nodes| nodes.ok()?.first().copied());
        self.view(seen).zip(first).is_some_and(|(view, first)| view.chain(first).ring().is_empty())
    }

    pub fn nodes(&self, seen: &Seen) -> Option<Result<Vec<Id>, String>> {
        let (view, at_first) = (self.view(seen)?, &seen.nodes.as_ref()?[0]);
        let Some((_, start)) = view.pointers().find(|&(name, _)| name == self.front.0) else {
            let is_freed = view
                .fields
                .iter()
                .any(|(name, held)| *name == self.front.0 && **held == Held::DELETED);
            return Some(if is_freed {
                Err(format!("{} leads to a node that was freed", self.front.0))
            } else {
                Ok(Vec::new())
            });
        };
        let is_real = |node: &Id| {
            // A function that makes a whole list may make a new sentinel.
            let is_new_sentinel =
                at_first.0.iter().any(|it| View::new(at_first, &self.layout).is_node(it.id))
                    && view.value(*node).is_none();
            (at_first.get(*node).is_none() && !is_new_sentinel)
                || view.value(*node).is_some_and(|it| VALUES.contains(&it))
        };
        let chain = view.chain(start);
        let real = chain
            .nodes
            .iter()
            .copied()
            .cycle()
            .skip(self.front.1)
            .take(chain.nodes.len())
            .filter(is_real)
            .collect_vec();
        let end = format!(
            "{} is {}",
            view.field_of(*chain.nodes.last()?, &self.layout.next),
            view.label(&chain.end)
        );
        // Some right lists link their only node to nothing.
        Some(match real.iter().find(|node| !chain.ring().contains(node)) {
            _ if chain.end == Held::DELETED => {
                Err(format!("{end}, so a node that was freed is still in the ring"))
            }
            Some(_) if chain.ring().is_empty() && real.len() > 1 => {
                Err(format!("{end}, so the ring is open"))
            }
            Some(&to) if !chain.ring().is_empty() => Err(format!(
                "{end}, so the ring does not come back to {}",
                view.label(&Held::Link { to })
            )),
            _ => Ok(real),
        })
    }

    /// Describes every field and link by places in the ring. Healthy lists of one length all have the same.
    pub fn shape(&self, seen: &Seen) -> Option<Vec<String>> {
        let (view, nodes) = (self.view(seen)?, self.nodes(seen)?.ok()?);
        let place = |held: &Held| match held.link() {
            Some(node) => format!("{:?}", nodes.iter().position(|&other| other == node)),
            None => view.label(held),
        };
        let links = nodes.iter().cartesian_product([&self.layout.next, &self.layout.back]);
        let links = links.filter_map(|(&node, name)| view.link(node, name));
        Some(view.fields.iter().map(|&(_, held)| held).chain(links).map(place).collect())
    }
}
