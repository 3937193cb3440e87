//! Finds a circular list that is not the assignment's, and tells it from Josephus code.

use itertools::Itertools;
use tree_sitter::Node;

use super::work::Work;
use crate::exercises::ring::names::{self, Verb};
use crate::io::name::mentions;
use crate::io::regex;
use crate::languages::language::SourceFile;
use crate::languages::needs::files_for;
use crate::languages::outline::{Function, descendants};

const LINK_WORDS: &str = "next|nxt|link|siguiente|prox|suivant";
const ADD_WORDS: &str = "add|insert|append|prepend|push|enqueue";
const RING_WORDS: &str = "circ|ring|cll|csll|cdll|cyc";
const JOSEPHUS_WORDS: &str = r"(?i)jose(ph|f)|surviv|winner|eliminated|elimination|kill|soldier|suicid|potato|last.?(man|person|remain|stand)|safe.?pos|约瑟夫|요세푸스";
/// Only this many files are searched, because each may need all the others.
const MAX_FILES: usize = 50;
const MAX_BASES: usize = 5;

/// A class, with the files that it needs.
pub struct ListClass<'a> {
    pub name: &'a str,
    /// The class is in the first.
    pub files: Vec<&'a SourceFile>,
}

impl<'a> ListClass<'a> {
    /// Lists the class's own methods, and then those that it inherits.
    pub fn methods(&self) -> Vec<(&'a SourceFile, &'a Function)> {
        let types = self.files.iter().flat_map(|file| file.types()).collect_vec();
        let base_of = |name: &&'a str| {
            let bases = &types.iter().find(|it| it.name == *name)?.bases;
            types
                .iter()
                .map(|it| &*it.name)
                .find(|other| other != name && bases.iter().any(|base| base == other))
        };
        let owners = std::iter::successors(Some(self.name), base_of).take(MAX_BASES);
        let functions = self
            .files
            .iter()
            .flat_map(|&file| file.functions().map(move |function| (file, function)));
        owners
            .flat_map(|owner| functions.clone().filter(move |(_, it)| it.owner() == Some(owner)))
            .collect()
    }

    pub fn has_method(&self, name: &str) -> bool {
        self.methods().iter().any(|(_, method)| method.name == name)
    }
}

pub fn is_ring_name(name: &str) -> bool {
    mentions(name, RING_WORDS) && !mentions(name, "node|iter|test|string")
}

fn adds(function: &Function) -> bool {
    mentions(&function.name, ADD_WORDS)
}

fn has_links(files: &[&SourceFile]) -> bool {
    files.iter().any(|file| file.outline.code.has_word_with(LINK_WORDS))
}

/// Lists the classes among `files` that may be a linked list, the likeliest first.
pub fn classes<'a>(
    work: &'a Work,
    files: impl Iterator<Item = &'a SourceFile>,
) -> Vec<ListClass<'a>> {
    let classes =
        files.filter(|file| file.functions().next().is_some()).take(MAX_FILES).flat_map(|file| {
            let files = files_for(&work.files, file);
            file.types().map(move |defined| ListClass { name: &defined.name, files: files.clone() })
        });
    let is_list = |class: &ListClass<'_>| {
        let methods = class.methods();
        let has_work = methods.iter().any(|(_, it)| adds(it))
            || (is_ring_name(class.name) && methods.len() > 1);
        has_work && has_links(&class.files) && !class.name.to_lowercase().ends_with("node")
    };
    classes.filter(is_list).min_set_by_key(|class| (class.files[0].role, !is_ring_name(class.name)))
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
