//! Holds all that is known of a piece of work before anything runs. It needs no disk, so tests can make one.

use std::path::PathBuf;

use itertools::Itertools;

use super::starter::Starter;
use crate::languages::language::{Role, SourceFile};

#[derive(Default)]
pub struct Sources {
    pub files: Vec<SourceFile>,
    /// Every file of the copy, whether or not it is source code.
    pub paths: Vec<PathBuf>,
    /// Says why a source file is not among `files`.
    pub unread: Option<String>,
    /// Tells whether something, such as a link, could not be copied.
    pub has_left_out: bool,
    pub starter: Starter,
}

impl Sources {
    /// Gives the files in which the code to test is looked for: first those that are named.
    pub fn own_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().filter(|file| file.role <= Role::InFolder).sorted_by_key(|file| file.role)
    }

    /// Gives the named files, or all of a folder's if none is named.
    pub fn foremost_files(&self) -> Vec<&SourceFile> {
        self.own_files().min_set_by_key(|file| file.role)
    }
}

#[cfg(test)]
impl Sources {
    /// Each of `files` is a path and its text. If a path starts with `*`, that file is named, and the others
    /// lie beside it.
    pub fn of(files: &[(&str, &str)]) -> Self {
        let others = if files.iter().any(|(path, _)| path.starts_with('*')) {
            Role::Beside
        } else {
            Role::InFolder
        };
        let mut sources = Self::default();
        for &(marked, text) in files {
            let path = marked.trim_start_matches('*');
            sources.paths.push(path.into());
            if crate::languages::list::language_of(path.as_ref()).is_some() {
                let role = if path == marked { others } else { Role::Named };
                sources
                    .files
                    .push(SourceFile { role, ..SourceFile::all(&[(path, text)]).remove(0) });
            }
        }
        sources
    }
}
