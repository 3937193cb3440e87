//! Names the slips that beginners make in Java itself.

use std::iter;

use itertools::Itertools;
use tree_sitter::Node;

use crate::languages::language::{Entry, EntryKind, Role, SourceFile};
use crate::languages::outline::Code;
use crate::languages::outline::tree::{descendants, field, is_loop, line_of};
use crate::process::run::Run;

/// These methods give a text that is made while the program runs.
const MAKES_TEXT: [&str; 6] = ["next", "nextLine", "readLine", "substring", "trim", "toUpperCase"];

pub fn find(entry: &Entry<'_>, run: &Run) -> Option<String> {
    let files = entry.files.iter().filter(|file| file.role != Role::Provided);
    let nodes = files
        .flat_map(|&file| descendants(file.outline.tree.root_node()).map(move |node| (file, node)));
    let nodes = nodes.collect_vec();
    match entry.kind {
        EntryKind::Program { .. } if run.stderr_start.contains("NoSuchElementException") => {
            second_scanner(&nodes)
        }
        EntryKind::Program { .. } => {
            nodes.iter().find_map(|&(file, node)| compared_texts(entry, file, node))
        }
        EntryKind::Class(..) | EntryKind::List(_) | EntryKind::Function(..) => None,
    }
}

fn second_scanner(nodes: &[(&SourceFile, Node<'_>)]) -> Option<String> {
    let is_scanner = |(file, node): &&(&SourceFile, Node<'_>)| {
        node.kind() == "object_creation_expression"
            && Code::of(*node, &file.text).has("Scanner ( System . in")
    };
    let scanners = nodes.iter().filter(is_scanner).collect_vec();
    let &(file, last) = *scanners.last()?;
    let method = file.location(line_of(last)).method;
    let is_call = |(file, node): &&(&SourceFile, Node<'_>)| {
        node.kind() == "method_invocation"
            && Some(field(*node, "name", &file.text)) == method.as_deref()
    };
    let calls = nodes.iter().filter(is_call).collect_vec();
    let runs_twice =
        is_in_loop(last) || calls.len() > 1 || calls.iter().any(|(_, call)| is_in_loop(*call));
    (scanners.len() > 1 || runs_twice).then(|| {
        format!(
            "The program makes more than one Scanner on System.in, as in {}, line {}. The first one takes all the input. Use one Scanner, and pass it on.",
            file.name(),
            line_of(last)
        )
    })
}

fn is_in_loop(node: Node<'_>) -> bool {
    iter::successors(node.parent(), Node::parent).any(is_loop)
}

fn compared_texts(entry: &Entry<'_>, file: &SourceFile, node: Node<'_>) -> Option<String> {
    let text = &file.text;
    let is_comparison =
        node.kind() == "binary_expression" && ["==", "!="].contains(&field(node, "operator", text));
    let is_text = |side: &str| {
        node.child_by_field_name(side).is_some_and(|side| {
            let name =
                [field(side, "name", text), field(side, "field", text), &text[side.byte_range()]];
            let name = name.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
            let is_declared = |file: &&SourceFile| file.outline.code.has(&format!("String {name}"));
            side.kind() == "string_literal"
                || (side.kind() == "method_invocation" && MAKES_TEXT.contains(&name))
                || (side.kind() == "array_access"
                    && entry.files.iter().any(|file| {
                        file.outline.code.has(&format!("String [ ] {}", field(side, "array", text)))
                    }))
                || entry.files.iter().any(is_declared)
        })
    };
    (is_comparison && is_text("left") && is_text("right")).then(|| {
        format!(
            "{}, line {}, compares two strings with {}. That asks whether they are the same object. Use equals() to compare their letters.",
            file.name(),
            line_of(node),
            field(node, "operator", text)
        )
    })
}
