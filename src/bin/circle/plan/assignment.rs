//! Finds the classes that the assignments name.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use super::pick::only;
use crate::exercises::game::Game;
use crate::exercises::list::class::CIRCULAR_LIST;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::io::file::file_name;
use crate::languages::language::{Entry, EntryKind, Role, SourceFile};
use crate::languages::list::other_language;
use crate::languages::needs::{files_for, files_without, nearest};
use crate::process::call::{Ability, Class};
use crate::vocabulary::plain;
use crate::work::archive::{is_archive, is_other_archive};
use crate::work::sources::Sources;

/// A file that defines one of a game's classes, or some of its methods.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub game: Game,
    pub class: &'static Class,
    pub file: &'a SourceFile,
}

pub fn classes_of(game: Game) -> &'static [Class] {
    match game {
        Game::List => std::slice::from_ref(&CIRCULAR_LIST),
        Game::Survivor => &SURVIVOR_CLASSES,
        Game::NoChoice | Game::Josephus | Game::Ring => &[],
    }
}

pub fn parts(sources: &Sources) -> Vec<Part<'_>> {
    let classes = Game::ALL
        .into_iter()
        .flat_map(|game| classes_of(game).iter().map(move |class| (game, class)));
    let parts = classes
        .flat_map(|(game, class)| sources.own_files().map(move |file| Part { game, class, file }));
    parts
        .filter(|it| {
            it.file.is_part_of(it.class.name) && (it.file.language.traits.can_call)(it.class)
        })
        .collect()
}

/// Finds among `parts` the file that defines each of the game's classes, if the work has it.
pub fn definitions<'a>(
    sources: &'a Sources,
    parts: &[Part<'a>],
    game: Game,
    may_go_on: &dyn Fn() -> Result<()>,
) -> Result<Vec<Part<'a>>> {
    // A version in another language, beside the assignment itself, is not what is handed in.
    let has_assignment = parts.iter().any(|part| part.game == game && part.is_as_set());
    let mut found = Vec::new();
    for class in classes_of(game) {
        let own = parts
            .iter()
            .filter(|part| part.class.name == class.name && (part.is_as_set() || !has_assignment));
        let mut files = Vec::new();
        for part in own.min_set_by_key(|part| part.file.role) {
            may_go_on()?;
            files.extend(part.definition(sources));
        }
        let file = only(files, |file| file, &format!("the class {}", class.name))?;
        found.extend(file.map(|file| Part { game, class, file }));
    }
    Ok(found)
}

impl<'a> Part<'a> {
    /// Tells whether the file is in the language in which a course sets the game.
    fn is_as_set(self) -> bool {
        self.file.language.assignment == Some(self.game)
    }

    /// Outside the assignment's language, a class of this name may be anyone's own, with other methods.
    pub fn is_sure(self, sources: &Sources) -> bool {
        let has_methods = || {
            let files = files_for(&sources.files, self.file);
            let names: Vec<_> =
                files.iter().flat_map(|file| file.functions()).map(|it| plain(&it.name)).collect();
            self.class.methods.iter().all(|(name, _)| names.contains(&plain(name)))
        };
        self.is_as_set() || has_methods()
    }

    /// That may be a provided header, if this file has only methods.
    fn definition(self, sources: &'a Sources) -> Option<&'a SourceFile> {
        let included = files_without(&sources.files, self.file, |_| true);
        let is_included = |file: &SourceFile| included.iter().any(|other| other.is(file));
        let defines = |file: &SourceFile| file.defines_type(self.class.name);
        let own = nearest(&sources.files, self.file, |file| defines(file) && is_included(file));
        own.or(nearest(&sources.files, self.file, defines))
    }

    /// Makes an entry for each ability up to the `most` that is needed.
    pub fn entries(self, sources: &'a Sources, most: Ability) -> Vec<Entry<'a>> {
        // An unfinished class must not keep the game's other class from being built.
        let is_of_another = |other: &SourceFile| {
            !other.is_part_of(self.class.name)
                && classes_of(self.game).iter().any(|it| other.is_part_of(it.name))
        };
        let files = files_without(&sources.files, self.file, is_of_another);
        let abilities = [Ability::Methods, Ability::Copies, Ability::Memory].into_iter();
        let abilities =
            abilities.filter(|&ability| ability <= most.min(self.file.language.traits.ability));
        abilities
            .map(|ability| Entry {
                kind: EntryKind::Class(self.class, ability),
                files: files.clone(),
            })
            .collect()
    }
}

/// Tells whether the work has anything that could be `game` in a form that we miss.
pub fn may_be_hidden(sources: &Sources, game: Game) -> bool {
    // A wrong yes only asks a person to look, so a part of a name is enough. The phrases are in the code's own text.
    let (parts, phrases): (&[_], &[_]) = match game {
        Game::List => (&["list", "circular"], &[]),
        Game::NoChoice => (&["choice"], &["gives \"", "gives %"]),
        Game::Survivor | Game::Josephus | Game::Ring => (&["game", "surviv", "joseph"], &[]),
    };
    let is_telling = |name: &str| parts.iter().any(|part| plain(name).contains(part));
    let has_trace = |file: &SourceFile| {
        file.types().any(|defined| is_telling(&defined.name))
            || phrases.iter().any(|phrase| file.text.contains(phrase))
    };
    let could_hide_it = |path: &PathBuf| {
        let is_provided =
            sources.files.iter().any(|file| file.path == *path && file.role == Role::Provided);
        let is_closed =
            is_other_archive(path) || is_archive(path) || other_language(path).is_some();
        is_closed || (is_telling(&file_name(path)) && !is_provided)
    };
    sources.unread.is_some()
        || sources.has_left_out
        || sources.own_files().any(has_trace)
        || sources.paths.iter().any(could_hide_it)
}
