//! Works out how a class keeps its nodes, from what its snapshots hold and from the names of its fields.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::process::snapshot::{Held, Id, Instance, Snapshot};
use crate::vocabulary;

#[derive(Clone, Default)]
pub struct Layout {
    /// An object with this field is a node. It is `None` if the class has no nodes that can be read.
    pub next: Option<String>,
    pub back: Option<String>,
    pub value: Option<String>,
    /// These nodes only mark a place, for as long as they hold what they held at first.
    pub sentinels: Vec<(Id, Option<i64>)>,
}

impl Layout {
    pub fn of<'a>(snapshots: impl Iterator<Item = &'a Snapshot> + Clone) -> Self {
        let parts = snapshots.flat_map(|all| all.0.iter().skip(1).map(move |part| (all, part)));
        let links = parts.clone().flat_map(|(all, part)| {
            let links =
                part.fields.iter().filter(move |(name, held)| is_link(all, part, name, held));
            links.map(|(name, _)| name)
        });
        let links = links.unique().sorted_by_key(|name| {
            (vocabulary::BACK_LINK.are_in(name), !vocabulary::NEXT_LINK.are_in(name))
        });
        let links = links.collect_vec();
        let Some(&next) = links.first() else { return Self::default() };
        let nodes = parts.filter(|(all, part)| all.field(part.id, next).is_some());
        let others =
            nodes.flat_map(|(_, node)| &node.fields).filter(|(name, _)| !links.contains(&name));
        let variety = others
            .clone()
            .unique_by(|(name, held)| (name, format!("{held:?}")))
            .counts_by(|(name, _)| name);
        let rank = |name: &&String| (Reverse(variety[name]), !vocabulary::VALUE.are_in(name));
        let value = others.map(|(name, _)| name).min_by_key(rank);
        let back = links.get(1).map(|&name| name.clone());
        Self { next: Some(next.clone()), back, value: value.cloned(), sentinels: Vec::new() }
    }
}

/// A link leads to another object of its own kind. Until it does, only its name shows what it is.
fn is_link(all: &Snapshot, part: &Instance, name: &str, held: &Held) -> bool {
    match held {
        Held::Link { to } => all.field(*to, name).is_some(),
        Held::Null | Held::Unreadable { .. } => {
            let is_pointer = *held != Held::UNKNOWN && part.fields.len() > 1;
            is_pointer
                && (vocabulary::NEXT_LINK.are_in(name) || vocabulary::PREVIOUS_LINK.are_in(name))
        }
        _ => false,
    }
}
