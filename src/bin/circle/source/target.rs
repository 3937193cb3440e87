//! Describes the part of the work that is tested, before it is built.

use itertools::Itertools;

use super::language::Language;
use super::outline::Function;
use super::work::SourceFile;
use crate::exercises::exercise::Interface;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;

#[derive(Clone)]
pub enum Target<'a> {
    /// In Java, `class` is the class with the `main`.
    Program {
        file: &'a SourceFile,
        class: Vec<String>,
    },
    /// This is the Java class `CircularList`, after any classes around it.
    List {
        file: &'a SourceFile,
        class: Vec<String>,
    },
    /// These are the files that define `ArrayGame` and `LinkedGame`.
    Classes([Option<&'a SourceFile>; 2]),
    Function(Call<'a>, Interface),
}

/// This is one way to call a function.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub file: &'a SourceFile,
    pub function: &'a Function,
    /// If this is set, the first argument is the list of players and not N.
    pub takes_players: bool,
    pub takes_k: bool,
}

pub const LIST_CLASS: &str = "CircularList";

impl<'a> Target<'a> {
    pub fn files(&self) -> Vec<&'a SourceFile> {
        match self {
            Self::Program { file, .. } | Self::List { file, .. } => vec![file],
            Self::Classes(files) => files.iter().flatten().copied().collect(),
            Self::Function(call, _) => vec![call.file],
        }
    }

    pub fn language(&self) -> Language {
        self.files()[0].language
    }

    pub fn interface(&self) -> Interface {
        match self {
            Self::Program { .. } => Interface::Program,
            Self::List { .. } | Self::Classes(_) => Interface::Class,
            Self::Function(_, interface) => *interface,
        }
    }

    /// Names the classes or the function that are called. A whole program has none.
    pub fn called(&self) -> Vec<&'a str> {
        match self {
            Self::Program { .. } => Vec::new(),
            Self::List { .. } => vec![LIST_CLASS],
            Self::Classes(files) => files
                .iter()
                .positions(Option::is_some)
                .map(|class| SURVIVOR_CLASSES[class])
                .collect(),
            Self::Function(call, _) => vec![&call.function.name],
        }
    }

    pub fn describe(&self) -> String {
        let what = match (self, &self.called()[..]) {
            (Self::Function(..), [name]) => format!("the function {name}"),
            (_, []) => "the program".to_owned(),
            (_, [name]) => format!("the class {name}"),
            (_, names) => format!("the classes {}", names.join(" and ")),
        };
        let paths = self.files().into_iter().map(|file| file.path.display().to_string());
        format!("{what} in {} ({})", paths.unique().join(" and "), self.language().title())
    }
}

impl Call<'_> {
    /// Tells a driver how many arguments there are, and what the first is.
    pub fn driver_arguments(self) -> [&'static str; 2] {
        [if self.takes_k { "2" } else { "1" }, if self.takes_players { "players" } else { "n" }]
    }
}
