//! What a driver finds inside an object, without running any of the object's code.

use serde::Deserialize;

/// An object keeps its number for the whole case.
pub type Id = usize;

/// The first object is the one that was asked for. It leads to the others, of which there are at most 64.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Snapshot(pub Vec<Instance>);

#[derive(Clone, PartialEq, Deserialize)]
pub struct Instance {
    pub id: Id,
    pub class: String,
    pub fields: Vec<(String, Held)>,
}

/// What a field holds.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Held {
    Null,
    Bool(bool),
    Number(i64),
    Text(String),
    /// These are the first 64 items of an array.
    Items(Vec<Held>),
    Link {
        to: Id,
    },
    Unreadable {
        why: Unreadable,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unreadable {
    Deleted,
    NeverSet,
    /// The driver cannot look into it.
    Unknown,
}

impl Snapshot {
    pub fn get(&self, id: Id) -> Option<&Instance> {
        self.0.iter().find(|instance| instance.id == id)
    }

    pub fn field(&self, id: Id, name: &str) -> Option<&Held> {
        self.get(id)?.fields.iter().find(|(own, _)| own == name).map(|(_, held)| held)
    }
}

impl Held {
    pub const UNKNOWN: Self = Self::Unreadable { why: Unreadable::Unknown };
    pub const DELETED: Self = Self::Unreadable { why: Unreadable::Deleted };
    pub const NEVER_SET: Self = Self::Unreadable { why: Unreadable::NeverSet };

    pub fn link(&self) -> Option<Id> {
        if let Self::Link { to } = *self { Some(to) } else { None }
    }

    /// Gives the items of an array, and otherwise just this.
    pub fn items(&self) -> &[Self] {
        if let Self::Items(items) = self { items } else { std::slice::from_ref(self) }
    }
}
