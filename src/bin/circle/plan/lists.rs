//! Finds a circular list that is not the assignment's.

use itertools::Itertools;

use super::pick::nothing_found;
use crate::languages::class;
use crate::languages::language::{Entry, EntryKind, Role, SourceFile};
use crate::languages::needs::files_for;
use crate::languages::outline::{Function, Type};
use crate::process::runner::Problem;
use crate::vocabulary::promise::{self, Verb};
use crate::vocabulary::{ADD, LIST, NEXT_LINK, NOT_A_LIST, RING};
use crate::work::sources::Sources;

/// Only this many files are searched, because each may need all the others.
const MAX_FILES: usize = 50;
const FREE_FUNCTIONS: &str =
    "its list is made of free functions, and circle tests only a list that is a class";

fn is_ring_name(name: &str) -> bool {
    RING.are_in(name) && !NOT_A_LIST.are_in(name)
}

fn has_links(files: &[&SourceFile]) -> bool {
    files.iter().any(|file| file.outline.code.words().unique().any(|word| NEXT_LINK.are_in(word)))
}

/// A node has a field that leads to another node. A script shows that by the field's name, or by `a = a.field`.
fn is_node(files: &[&SourceFile], class: &Type) -> bool {
    class.fields.iter().filter(|field| !field.is_static).any(|field| {
        match field.declared.base.is_empty() {
            false => class::resolved(files, &field.declared).name() == class.name,
            true => {
                let mut steps =
                    files.iter().flat_map(|file| file.outline.code.words().tuple_windows());
                NEXT_LINK.are_in(&field.name)
                    || steps.any(|(a, sign, b, dot, name)| {
                        a == b && (sign, dot) == ("=", ".") && name == field.name
                    })
            }
        }
    })
}

/// Lists the classes that are most likely a linked list. A named file may only use one that lies beside it.
pub fn classes(sources: &Sources) -> Vec<Entry<'_>> {
    let own = sources.own_files().take(MAX_FILES);
    let files = own.flat_map(|file| {
        if file.role == Role::Named { files_for(&sources.files, file) } else { vec![file] }
    });
    let files = files
        .filter(|file| file.role != Role::Provided)
        .unique_by(|file| &file.path)
        .take(MAX_FILES);
    let mut found = Vec::new();
    for file in files.filter(|file| file.types().next().is_some()) {
        let files = files_for(&sources.files, file);
        let nodes = files
            .iter()
            .flat_map(|file| file.types())
            .filter(|it| is_node(&files, it))
            .collect_vec();
        let (makes_a_node, has_links) = (
            |it: &Function| nodes.iter().any(|node| makes(it, node)),
            !nodes.is_empty() || has_links(&files),
        );
        for class in
            file.types().filter(|class| has_links && !class.name.to_lowercase().ends_with("node"))
        {
            let methods = class::methods(&files, &class.name);
            let makes_nodes = methods.iter().any(|(_, it)| {
                it.name != "main"
                    && !it.is_constructor()
                    && it.parameters.len() == 1
                    && makes_a_node(it)
            });
            let is_ring = is_ring_name(&class.name);
            if makes_nodes
                || methods.iter().any(|(_, it)| ADD.are_in(&it.name))
                || (is_ring && methods.len() > 1)
            {
                found.push((
                    (file.role, !is_ring, !makes_nodes),
                    Entry { kind: EntryKind::OwnClass(class), files: files.clone() },
                ));
            }
        }
    }
    found
        .into_iter()
        .min_set_by_key(|&(rank, _)| rank)
        .into_iter()
        .map(|(_, entry)| entry)
        .collect()
}

fn makes(function: &Function, node: &Type) -> bool {
    function.code.calls(&node.name) || function.code.has(&format!("new {}", node.name))
}

/// Tells whether `files` are about the list itself. Code that gives it two numbers, or that reads without a
/// menu, more likely plays a game on it.
pub fn is_the_subject(list: &Entry<'_>, files: &[&SourceFile]) -> bool {
    let may_play = |file: &&SourceFile| {
        let (outline, is_other) = (&file.outline, |it: &&Function| {
            it.owner() != list.name() && !it.is_constructor() && it.name != "main"
        });
        let has_menu = outline.code.has_any(&["case", "elif", "else if"]);
        (outline.reads_input() && !has_menu)
            || file.functions().filter(is_other).any(|it| it.parameters.len() == 2)
    };
    list.name().is_some_and(is_ring_name) || !files.iter().any(may_play)
}

/// Picks the one of `classes` to test as a ring.
pub fn only<'a>(sources: &Sources, classes: &[Entry<'a>]) -> Result<Entry<'a>, Problem> {
    let Some(list) = classes.first() else {
        let is_broken = |file: &&SourceFile| {
            file.outline.tree.root_node().has_error() && file.language.family != "c"
        };
        let has_functions = |file: &SourceFile| has_list(file) && file.functions().next().is_some();
        return Err(match sources.own_files().find(is_broken) {
            Some(file) => Problem::new(format!(
                "{} has a syntax error, so no list could be found in it",
                file.name()
            )),
            None if sources.own_files().any(has_functions) => Problem::new(FREE_FUNCTIONS),
            None => {
                nothing_found(sources, "no class with linked nodes and a method that adds to them")
            }
        });
    };
    if list.language().family == "c" {
        let title = list.language().title;
        return Err(Problem::new(format!(
            "it is a list in {title}, and circle tests such a list only in Java, Python and JavaScript"
        )));
    } else if !classes.iter().map(|it| &it.file().text).all_equal() {
        let files = classes
            .iter()
            .map(|it| it.file().path.display().to_string())
            .unique()
            .take(10)
            .join(", ");
        return Err(Problem::new(format!("several files have a list: {files}"))
            .with_next_step("Name the file that you want to test."));
    }
    Ok(list.clone())
}

pub fn is_named_as_a_list(file: &SourceFile) -> bool {
    LIST.are_in(&file.stem()) && is_ring_name(&file.stem())
}

/// Tells whether `file` has a list, in any language or shape.
pub fn has_list(file: &SourceFile) -> bool {
    let is_about_lists = file.functions().any(|it| promise::verb(&it.name) == Some(Verb::Add));
    is_named_as_a_list(file) || (is_about_lists && has_links(&[file]))
}
