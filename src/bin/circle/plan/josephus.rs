//! Tells Josephus code from a list that could only play the game.

use itertools::Itertools;
use tree_sitter::Node;

use super::lists::is_named_as_a_list;
use crate::languages::language::SourceFile;
use crate::languages::outline::Function;
use crate::languages::outline::tree::descendants;
use crate::vocabulary::{JOSEPHUS, REMOVE, promise};

pub fn is_played_in(file: &SourceFile) -> bool {
    let text = &file.text;
    let is_token = |node: &Node<'_>| node.child_count() == 0 && !node.kind().contains("comment");
    let is_n_and_k = |has: &dyn Fn(&str) -> bool| {
        ["n", "N"].into_iter().any(has) && ["k", "m", "K", "M"].into_iter().any(has)
    };
    // A game removes its players, and a list may call its size n and a value k.
    let may_play = !is_named_as_a_list(file) || file.functions().any(|it| REMOVE.are_in(&it.name));
    let plays = |function: &Function| {
        let takes = |name: &str| function.parameters.iter().any(|it| it.name == name);
        let reads = function.reads_input && is_n_and_k(&|name| function.code.has(name));
        promise::verb(&function.name).is_none() && (is_n_and_k(&takes) || reads)
    };
    // A list class may have a method for the game among many others.
    let is_extra = |function: &&Function| {
        function.owner().is_some()
            && function.parameters.len() < 2
            && JOSEPHUS.are_in(&function.name)
    };
    let extras =
        file.functions().filter(is_extra).filter(|_| !file.outline.reads_input()).collect_vec();
    let counts = |node: &Node<'_>| {
        extras.iter().all(|extra| {
            !extra.bytes.contains(&node.start_byte()) && extra.name != text[node.byte_range()]
        })
    };
    let mut tokens = descendants(file.outline.tree.root_node()).filter(is_token).filter(counts);
    let is_script_of_it = file.language.traits.is_script
        && file.outline.reads_input()
        && is_n_and_k(&|name| file.outline.code.has(name));
    JOSEPHUS.are_in(&file.stem())
        || tokens.any(|token| JOSEPHUS.are_in(&text[token.byte_range()]))
        || (may_play && (file.functions().any(plays) || is_script_of_it))
}
