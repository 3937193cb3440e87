//! Names the exercises that can be checked.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Game {
    List,
    NoChoice,
    Survivor,
    Josephus,
    Ring,
}

impl Game {
    pub const ALL: [Self; 5] =
        [Self::List, Self::NoChoice, Self::Survivor, Self::Josephus, Self::Ring];

    pub fn name(self) -> &'static str {
        ["list", "nochoice", "survivor", "josephus", "ring"][self as usize]
    }

    /// Gives the name that a report uses for an object of the game's class.
    pub fn noun(self) -> &'static str {
        if self == Self::Survivor { "game" } else { "list" }
    }

    pub fn forbids_collections(self) -> bool {
        matches!(self, Self::List | Self::NoChoice)
    }

    /// Takes the game's name off a group such as `list.add`.
    pub fn group_in(self, group: &str) -> &str {
        group.strip_prefix(&format!("{}.", self.name())).unwrap_or(group)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name() == name)
    }
}
