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
    /// This is a library's set, map or `linked` list, with its first 64 values.
    Collection {
        collection: Vec<Held>,
        linked: bool,
    },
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

#[cfg(test)]
impl Snapshot {
    /// Reads objects such as `head=@1 size=2; value=7 next=@1`. They have the numbers 0, 1 and so on.
    /// `?` cannot be read, `[..]` is an array, `<..>` a library's linked list, and `{..}` a set.
    pub fn of(objects: &str) -> Self {
        fn held(word: &str) -> Held {
            let items = || word[1..word.len() - 1].split_terminator(',').map(held).collect();
            match &word[..1] {
                "@" => Held::Link { to: word[1..].parse().unwrap() },
                "?" => Held::UNKNOWN,
                "[" => Held::Items(items()),
                "<" | "{" => {
                    Held::Collection { collection: items(), linked: word.starts_with('<') }
                }
                _ => serde_json::from_str(word).unwrap(),
            }
        }
        let field =
            |field: &str| field.split_once('=').map(|(name, word)| (name.into(), held(word)));
        let instance = |(id, fields): (Id, &str)| Instance {
            id,
            class: if id == 0 { "Root" } else { "Part" }.into(),
            fields: fields.split_whitespace().filter_map(field).collect(),
        };
        Self(objects.split(';').enumerate().map(instance).collect())
    }
}

impl Held {
    pub const UNKNOWN: Self = Self::Unreadable { why: Unreadable::Unknown };
    pub const DELETED: Self = Self::Unreadable { why: Unreadable::Deleted };
    pub const NEVER_SET: Self = Self::Unreadable { why: Unreadable::NeverSet };

    pub fn link(&self) -> Option<Id> {
        if let Self::Link { to } = *self { Some(to) } else { None }
    }

    /// Gives the items of an array or a collection.
    pub fn contents(&self) -> Option<&[Self]> {
        match self {
            Self::Items(items) | Self::Collection { collection: items, .. } => Some(items),
            _ => None,
        }
    }

    /// Gives the contents, and otherwise just this.
    pub fn items(&self) -> &[Self] {
        self.contents().unwrap_or(std::slice::from_ref(self))
    }
}
