//! Follows the links of one snapshot, whatever shape they have.

use itertools::Itertools;

use super::layout::Layout;
use crate::io::escape::Escaped;
use crate::process::snapshot::{Held, Id, Snapshot, Unreadable};

/// A list inside a list inside the object is still looked into.
const MAX_DEPTH: usize = 2;
const MAX_TEXT_CHARS: usize = 12;

pub struct View<'a> {
    pub snapshot: &'a Snapshot,
    pub layout: &'a Layout,
    /// These are the object's own fields. If it holds another list, they have names such as `list.head`.
    pub fields: Vec<(String, &'a Held)>,
}

/// The nodes that follow each other from some field.
pub struct Chain {
    pub nodes: Vec<Id>,
    /// This is the link of the last node. It leads to one of `nodes`, or to no node at all.
    pub end: Held,
}

impl<'a> View<'a> {
    pub fn new(snapshot: &'a Snapshot, layout: &'a Layout) -> Self {
        let mut view = Self { snapshot, layout, fields: Vec::new() };
        snapshot.0.first().iter().for_each(|root| view.add_fields(root.id, "", MAX_DEPTH));
        view
    }

    fn add_fields(&mut self, owner: Id, prefix: &str, depth: usize) {
        for (name, held) in self.snapshot.get(owner).iter().flat_map(|owner| &owner.fields) {
            let name = format!("{prefix}{name}");
            match held
                .link()
                .filter(|&part| self.snapshot.get(part).is_some() && !self.is_node(part))
            {
                Some(part) if depth > 0 && part != owner => {
                    self.add_fields(part, &format!("{name}."), depth - 1)
                }
                Some(_) => {}
                None => self.fields.push((name, held)),
            }
        }
    }

    pub fn is_node(&self, id: Id) -> bool {
        self.link(id, &self.layout.next).is_some()
    }

    pub fn is_sentinel(&self, id: Id) -> bool {
        self.layout.sentinels.contains(&(id, self.value(id)))
    }

    pub fn link(&self, node: Id, name: &Option<String>) -> Option<&'a Held> {
        self.snapshot.field(node, name.as_ref()?)
    }

    /// Gives the object's fields that lead to a node, each with that node.
    pub fn pointers(&self) -> impl Iterator<Item = (&str, Id)> {
        let links = self.fields.iter().filter_map(|(name, held)| Some((&**name, held.link()?)));
        links.filter(|&(_, node)| self.is_node(node))
    }

    pub fn chain(&self, start: Id) -> Chain {
        let mut chain = Chain { nodes: Vec::new(), end: Held::Link { to: start } };
        while let Some(node) = chain.end.link().filter(|node| !chain.nodes.contains(node)) {
            let next = self.link(node, &self.layout.next);
            chain.nodes.extend(next.map(|_| node));
            chain.end = next.map_or(Held::UNKNOWN, Clone::clone);
        }
        chain
    }

    /// Leaves out the sentinels.
    pub fn values(&self, nodes: &[Id]) -> Vec<Option<i64>> {
        nodes
            .iter()
            .filter(|&&node| !self.is_sentinel(node))
            .map(|&node| self.value(node))
            .collect()
    }

    /// A node may keep its number as text, or inside an object such as a player.
    pub fn value(&self, node: Id) -> Option<i64> {
        let number = |held: &Held| match held {
            Held::Number(number) => Some(*number),
            Held::Text(text) => text.parse().ok(),
            _ => None,
        };
        match self.link(node, &self.layout.value)? {
            Held::Link { to } => {
                self.snapshot.get(*to)?.fields.iter().find_map(|(_, held)| number(held))
            }
            held => number(held),
        }
    }

    /// Names what a field holds, in a few ASCII letters.
    pub fn label(&self, held: &Held) -> String {
        match held {
            Held::Link { to } if self.is_sentinel(*to) => "sentinel".to_owned(),
            Held::Link { to } => match (self.value(*to), self.link(*to, &self.layout.value)) {
                (Some(value), _) => value.to_string(),
                (_, Some(&Held::Link { to: content })) => self.plain_fields(content),
                (_, None) => self.plain_fields(*to),
                (_, Some(other)) => format!("<{}>", self.label(other)),
            },
            Held::Null => "null".to_owned(),
            Held::Bool(value) => value.to_string(),
            Held::Number(number) => number.to_string(),
            Held::Text(text) => {
                format!(
                    "\"{}\"",
                    text.chars().take(MAX_TEXT_CHARS).flat_map(char::escape_default).join("")
                )
            }
            Held::Items(_) | Held::Collection { .. } => "[...]".to_owned(),
            Held::Unreadable { why: Unreadable::Deleted } => "deleted".to_owned(),
            Held::Unreadable { why: Unreadable::NeverSet } => "never set".to_owned(),
            Held::Unreadable { why: Unreadable::Unknown } => "?".to_owned(),
        }
    }

    /// Shows an object that is no node, such as a player, by its first fields that are not links.
    fn plain_fields(&self, id: Id) -> String {
        let fields = self.snapshot.get(id).into_iter().flat_map(|part| &part.fields);
        let plain = fields
            .filter(|(_, held)| matches!(held, Held::Bool(_) | Held::Number(_) | Held::Text(_)));
        match plain.take(2).map(|(_, held)| self.label(held)).join(" ") {
            labels if labels.is_empty() => "?".to_owned(),
            labels => format!("<{labels}>"),
        }
    }

    /// Names a node's field, as in `1.prev`.
    pub fn field_of(&self, node: Id, name: &Option<String>) -> String {
        format!(
            "{}.{}",
            self.label(&Held::Link { to: node }),
            Escaped(name.as_deref().unwrap_or_default())
        )
    }
}

impl Chain {
    /// Gives the nodes that the chain goes round for ever. An open chain has none.
    pub fn ring(&self) -> &[Id] {
        let start = self.nodes.iter().position(|&node| Some(node) == self.end.link());
        start.map_or(&[], |start| &self.nodes[start..])
    }
}
