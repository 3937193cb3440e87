//! Finds a circular list that is not the assignment's, and tells it from Josephus code.

use itertools::Itertools;
use tree_sitter::Node;

use super::pick::nothing_found;
use crate::io::name::mentions;
use crate::io::regex;
use crate::languages::class;
use crate::languages::language::{Entry, EntryKind, SourceFile};
use crate::languages::needs::files_for;
use crate::languages::outline::{Function, Type, descendants};
use crate::process::runner::Problem;
use crate::ring::names::{self, Verb};
use crate::work::sources::Sources;

const LINK_WORDS: &str = "next|nxt|link|siguiente|prox|suivant";
const ADD_WORDS: &str = "add|insert|append|prepend|push|enqueue";
const RING_WORDS: &str = "circ|ring|cll|csll|cdll|cyc";
const JOSEPHUS_WORDS: &str = r"(?i)jose(ph|f)|surviv|winner|eliminated|elimination|kill|soldier|suicid|potato|last.?(man|person|remain|stand)|safe.?pos|约瑟夫|요세푸스";
/// Only this many files are searched, because each may need all the others.
const MAX_FILES: usize = 50;
const FREE_FUNCTIONS: &str =
    "its list is made of free functions, and circle tests only a list that is a class";

pub fn is_ring_name(name: &str) -> bool {
    mentions(name, RING_WORDS) && !mentions(name, "node|iter|test|string")
}

fn adds(function: &Function) -> bool {
    mentions(&function.name, ADD_WORDS)
}

fn has_links(files: &[&SourceFile]) -> bool {
    files.iter().any(|file| file.outline.code.has_word_with(LINK_WORDS))
}

/// Lists the classes of the work that are most likely a linked list.
pub fn classes(sources: &Sources) -> Vec<Entry<'_>> {
    let files =
        sources.own_files().filter(|file| file.functions().next().is_some()).take(MAX_FILES);
    let classes = files.flat_map(|file| {
        let files = files_for(&sources.files, file);
        file.types().map(move |class| (class, files.clone()))
    });
    let is_list = |(class, files): &(&Type, Vec<&SourceFile>)| {
        let methods = class::methods(files, &class.name);
        let has_work = methods.iter().any(|(_, it)| adds(it))
            || (is_ring_name(&class.name) && methods.len() > 1);
        has_work && has_links(files) && !class.name.to_lowercase().ends_with("node")
    };
    let best = classes
        .filter(is_list)
        .min_set_by_key(|(class, files)| (files[0].role, !is_ring_name(&class.name)));
    best.into_iter()
        .map(|(class, files)| Entry { kind: EntryKind::OwnClass(class), files })
        .collect()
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

fn is_named_as_a_list(file: &SourceFile) -> bool {
    mentions(&file.stem(), "list|cll") && is_ring_name(&file.stem())
}

/// Tells whether `file` has a list, in any language or shape.
pub fn has_list(file: &SourceFile) -> bool {
    let is_about_lists = file.functions().any(|it| names::verb(&it.name) == Some(Verb::Add));
    is_named_as_a_list(file) || (is_about_lists && has_links(&[file]))
}

/// Tells whether `file` plays the game, and does not only have a list that could.
pub fn plays_josephus(file: &SourceFile) -> bool {
    let (words, text) = (regex(JOSEPHUS_WORDS), &file.text);
    let is_token = |node: &Node<'_>| node.child_count() == 0 && !node.kind().contains("comment");
    let is_n_and_k = |has: &dyn Fn(&str) -> bool| {
        ["n", "N"].into_iter().any(has) && ["k", "m", "K", "M"].into_iter().any(has)
    };
    // A game removes its players, and a list may call its size n and a value k.
    let may_play =
        !is_named_as_a_list(file) || file.functions().any(|it| mentions(&it.name, "remov|del"));
    let plays = |function: &Function| {
        let takes = |name: &str| function.parameters.iter().any(|it| it.name == name);
        let reads = function.code.reads_input(&file.language.syntax)
            && is_n_and_k(&|name| function.code.has(name));
        names::verb(&function.name).is_none() && (is_n_and_k(&takes) || reads)
    };
    // A list class may have a method for the game among many others.
    let is_extra = |function: &&Function| {
        function.owner().is_some()
            && function.parameters.len() < 2
            && words.is_match(&function.name)
    };
    let extras =
        file.functions().filter(is_extra).filter(|_| !file.outline.reads_input).collect_vec();
    let counts = |node: &Node<'_>| {
        extras.iter().all(|extra| {
            !extra.bytes.contains(&node.start_byte()) && extra.name != text[node.byte_range()]
        })
    };
    let mut tokens = descendants(file.outline.tree.root_node()).filter(is_token).filter(counts);
    let is_script_of_it = file.language.traits.is_script
        && file.outline.reads_input
        && is_n_and_k(&|name| file.outline.code.has(name));
    words.is_match(&file.stem())
        || tokens.any(|token| words.is_match(&text[token.byte_range()]))
        || (may_play && (file.functions().any(plays) || is_script_of_it))
}
