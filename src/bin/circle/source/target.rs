//! Describes the part of the work that is tested.

use itertools::Itertools;

use crate::languages::language::{Entry, Language, SourceFile};

#[derive(Clone)]
pub enum Target<'a> {
    /// The user's own command runs the work.
    Command,
    /// These are the entries of one program, of one function, or of a game's classes.
    Code(Vec<Entry<'a>>),
}

impl<'a> Target<'a> {
    pub fn entries(&self) -> &[Entry<'a>] {
        if let Self::Code(entries) = self { entries } else { &[] }
    }

    pub fn files(&self) -> impl Iterator<Item = &'a SourceFile> {
        self.entries().iter().flat_map(|entry| entry.files.clone()).unique_by(|file| &file.path)
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.entries().first().map(Entry::language)
    }

    /// Names the classes or the function that are called. A whole program has none.
    pub fn called(&self) -> Vec<&'a str> {
        self.entries().iter().filter_map(Entry::name).dedup().collect()
    }

    pub fn has_classes(&self) -> bool {
        self.entries().iter().any(Entry::is_class)
    }

    /// A command needs no description, because the user has typed it.
    pub fn describe(&self) -> Option<String> {
        let what = match &self.called()[..] {
            [] => "the program".to_owned(),
            [name] if self.entries()[0].list_of_functions().is_some() => {
                format!("the functions on the type {name}")
            }
            [name] if self.has_classes() => format!("the class {name}"),
            [name] => format!("the function {name}"),
            names => format!("the classes {}", names.join(" and ")),
        };
        let paths = self.entries().iter().map(|entry| entry.file().path.display().to_string());
        Some(format!("{what} in {} ({})", paths.unique().join(" and "), self.language()?.title))
    }
}
