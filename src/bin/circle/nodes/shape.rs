//! Finds the arrays and the rings in a snapshot. A mark depends on this, so it trusts no field's name.

use itertools::Itertools;

use crate::process::snapshot::{Held, Id, Snapshot};

/// Where a link leads, if it is followed again and again.
pub enum Path {
    /// It goes round this many nodes for ever.
    Ring(usize),
    /// It ends after this many nodes.
    Open(usize),
}

impl Path {
    pub fn len(&self) -> usize {
        let (Self::Ring(len) | Self::Open(len)) = *self;
        len
    }
}

/// Gives every field of every object, each with its object's class and its own name.
pub fn fields(snapshot: &Snapshot) -> impl Iterator<Item = ((&str, &str), &Held)> + Clone {
    snapshot
        .0
        .iter()
        .flat_map(|part| part.fields.iter().map(|(name, held)| ((&*part.class, &**name), held)))
}

/// Tells whether something could be hidden from us.
pub fn is_partly_unread(snapshot: &Snapshot) -> bool {
    let is_unread = |held: &Held| {
        *held == Held::UNKNOWN || held.link().is_some_and(|id| snapshot.get(id).is_none())
    };
    snapshot.0.iter().any(|part| part.fields.is_empty())
        || fields(snapshot).flat_map(|(_, held)| held.items()).any(is_unread)
}

/// Follows each kind of link, from each place at which nodes begin. A link is a field that leads to an
/// object with the same field.
pub fn paths(snapshot: &Snapshot) -> Vec<Path> {
    let has = |id, name| snapshot.field(id, name).is_some();
    let links =
        fields(snapshot).filter(|((_, name), held)| target(held).is_some_and(|id| has(id, name)));
    let paths_of = |link| {
        let holders = snapshot
            .0
            .iter()
            .enumerate()
            .filter(move |&(place, it)| place == 0 || !has(it.id, link));
        let starts =
            holders.flat_map(|(_, holder)| &holder.fields).filter_map(|(_, held)| target(held));
        starts.filter(move |&id| has(id, link)).map(move |start| follow(snapshot, start, link))
    };
    links.map(|((_, name), _)| name).unique().flat_map(paths_of).collect()
}

/// In C++, a link to the first node of an array looks like that whole array.
fn target(held: &Held) -> Option<Id> {
    held.items().first()?.link()
}

fn follow(snapshot: &Snapshot, start: Id, link: &str) -> Path {
    let mut nodes = vec![start];
    while let Some(next) = snapshot.field(nodes[nodes.len() - 1], link).and_then(target) {
        if let Some(place) = nodes.iter().position(|&node| node == next) {
            return Path::Ring(nodes.len() - place);
        }
        nodes.push(next);
    }
    Path::Open(nodes.len())
}

/// Reads a field as an array. An item is its own value, and then the fields of the object that it leads to.
pub fn array(snapshot: &Snapshot, held: &Held) -> Option<Vec<Vec<Held>>> {
    let with_fields = |item: &Held| {
        let fields =
            item.link().and_then(|id| snapshot.get(id)).into_iter().flat_map(|it| &it.fields);
        [item].into_iter().chain(fields.map(|(_, held)| held)).cloned().collect()
    };
    match held {
        Held::Items(items) => Some(items.iter().map(with_fields).collect()),
        Held::Text(text) => Some(text.chars().map(|it| vec![Held::Text(it.into())]).collect()),
        _ => None,
    }
}
