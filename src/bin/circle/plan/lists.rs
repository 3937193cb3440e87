//! Finds a circular list that is not the assignment's.

use std::sync::Arc;

use itertools::Itertools;

use super::pick::nothing_found;
use crate::languages::class;
use crate::languages::holder::shape::Holder;
use crate::languages::holder::{node, read};
use crate::languages::language::{Entry, EntryKind, Role, SourceFile};
use crate::languages::needs::files_for;
use crate::languages::outline::Function;
use crate::process::runner::Problem;
use crate::vocabulary::promise::{self, Verb};
use crate::vocabulary::{ADD, LIST, NEXT_LINK, NOT_A_LIST, RING};
use crate::work::sources::Sources;

/// Only this many files are searched, because each may need all the others.
const MAX_FILES: usize = 50;
const WRITE_FUNCTIONS: &str =
    "Put each operation into a function of its own, such as append(head, value).";

fn is_ring_name(name: &str) -> bool {
    RING.are_in(name) && !NOT_A_LIST.are_in(name)
}

fn has_links(files: &[&SourceFile]) -> bool {
    files.iter().any(|file| file.outline.code.words().unique().any(|word| NEXT_LINK.are_in(word)))
}

/// Lists the likeliest lists of the work. A named file may only use one that lies beside it.
pub fn all(sources: &Sources) -> Vec<Entry<'_>> {
    let own = sources.own_files().take(MAX_FILES);
    let files = own.flat_map(|file| {
        if file.role == Role::Named { files_for(&sources.files, file) } else { vec![file] }
    });
    let files = files
        .filter(|file| file.role != Role::Provided)
        .unique_by(|file| &file.path)
        .take(MAX_FILES);
    let mut found = Vec::new();
    for file in files {
        let files = files_for(&sources.files, file);
        let nodes = node::all(&files);
        let makes_a_node = |it: &Function| {
            it.name != "main"
                && !it.is_constructor()
                && nodes.iter().any(|node| read::makes_a_node(it, node))
        };
        let mut add = |rank, list| {
            found
                .push((rank, Entry { kind: EntryKind::List(Arc::new(list)), files: files.clone() }))
        };
        let has_links = !nodes.is_empty() || has_links(&files);
        for class in
            file.types().filter(|class| has_links && !class.name.to_lowercase().ends_with("node"))
        {
            let methods = class::methods(&files, &class.name);
            let makes_nodes =
                methods.iter().any(|(_, it)| it.parameters.len() <= 1 && makes_a_node(it));
            let is_ring = is_ring_name(&class.name);
            if (makes_nodes
                || methods.iter().any(|(_, it)| ADD.are_in(&it.name))
                || (is_ring && methods.len() > 1))
                && let Some(list) = read::class(&files, &nodes, class)
            {
                add((file.role, false, !is_ring, !makes_nodes), list);
            }
        }
        let has_work = |list: &Holder<'_>| {
            list.functions.iter().any(|(it, _)| makes_a_node(it) || ADD.are_in(&it.name))
        };
        if let Some(list) = read::functions(&files, &nodes).filter(has_work) {
            add((file.role, true, false, false), list);
        }
    }
    found
        .into_iter()
        .min_set_by_key(|&(rank, _)| rank)
        .into_iter()
        .map(|(_, entry)| entry)
        .collect()
}

/// Tells whether `files` are about the list itself. Code that gives it two numbers, or that reads without a
/// menu, more likely plays a game on it.
pub fn is_the_subject(list: &Entry<'_>, files: &[&SourceFile]) -> bool {
    let may_play = |file: &&SourceFile| {
        let (outline, is_other) = (&file.outline, |it: &&Function| {
            it.owner() != list.name()
                && !list.called().contains(&&*it.name)
                && !it.is_constructor()
                && it.name != "main"
        });
        let has_menu = outline.code.has_any(&["case", "elif", "else if"]);
        (outline.reads_input() && !has_menu)
            || file.functions().filter(is_other).any(|it| it.parameters.len() == 2)
    };
    list.name().is_some_and(is_ring_name) || !files.iter().any(may_play)
}

/// Picks the one of `lists` to test as a ring.
pub fn only<'a>(sources: &Sources, lists: &[Entry<'a>]) -> Result<Entry<'a>, Problem> {
    let Some(list) = lists.first() else { return Err(why_none(sources)) };
    if !lists.iter().map(|it| &it.file().text).all_equal() {
        let files = lists
            .iter()
            .map(|it| it.file().path.display().to_string())
            .unique()
            .take(10)
            .join(", ");
        return Err(Problem::new(format!("several files have a list: {files}"))
            .with_next_step("Name the file that you want to test."));
    }
    // A syntax error can hide the fields, and the compiler explains it best.
    let is_read = list.language().family == "c"
        && list.files.iter().all(|file| !file.outline.tree.root_node().has_error());
    match &list.kind {
        EntryKind::List(holder) if is_read && holder.node.is_none() => {
            Err(Problem::new("circle found no type of nodes in it")
                .with_next_step("Give each node a value, and a pointer to the next node."))
        }
        EntryKind::List(holder)
            if is_read && holder.node.as_ref().is_some_and(|node| node.value.is_none()) =>
        {
            let problem = Problem::new(
                "circle tests only a list whose nodes each hold one number or one text, beside their links",
            );
            Err(problem.with_next_step(
                "To test the links, make a copy of the list that holds one int in each node.",
            ))
        }
        _ => Ok(list.clone()),
    }
}

fn why_none(sources: &Sources) -> Problem {
    let is_broken = |file: &&SourceFile| {
        file.outline.tree.root_node().has_error() && file.language.family != "c"
    };
    let has_nodes = |file: &SourceFile| !node::all(&files_for(&sources.files, file)).is_empty();
    match sources.own_files().find(is_broken) {
        Some(file) => Problem::new(format!(
            "{} has a syntax error, so no list could be found in it",
            file.name()
        )),
        None if sources.own_files().take(MAX_FILES).any(has_nodes) => Problem::new(
            "it has nodes, but circle found no function or method that adds one to a list",
        )
        .with_next_step(WRITE_FUNCTIONS),
        None => {
            let mut problem =
                nothing_found(sources, "no class or struct for nodes that circle can find");
            problem.next_step.get_or_insert(
                "Write a class for the nodes, with a value and a link to the next node.".to_owned(),
            );
            problem
        }
    }
}

pub fn is_named_as_a_list(file: &SourceFile) -> bool {
    LIST.are_in(&file.stem()) && is_ring_name(&file.stem())
}

/// Tells whether `file` has a list, in any language or shape.
pub fn has_list(file: &SourceFile) -> bool {
    let is_about_lists = file.functions().any(|it| promise::verb(&it.name) == Some(Verb::Add));
    is_named_as_a_list(file) || (is_about_lists && has_links(&[file]))
}
