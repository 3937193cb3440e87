//! Parses a file, and finds the way in its syntax tree.

use std::iter;
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use tree_sitter::{Language, Node, ParseOptions, Parser, Tree};

/// Broken code can keep the parser busy for minutes, so it stops when `may_go_on` fails.
pub fn parse(grammar: &Language, text: &str, may_go_on: impl Fn() -> Result<()>) -> Result<Tree> {
    let mut parser = Parser::new();
    parser.set_language(grammar).expect("the grammars fit this version of tree-sitter");
    let mut ask = |_: &_| {
        if may_go_on().is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut read = |start, _| text.as_bytes().get(start..).unwrap_or_default();
    let options = ParseOptions::new().progress_callback(&mut ask);
    let tree = parser.parse_with_options(&mut read, None, Some(options));
    may_go_on()?;
    tree.context("the parser stopped")
}

/// Visits `root` and every node inside it, without recursion, because code can be nested very deeply.
pub fn descendants(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = root.walk();
    iter::successors(Some(root), move |_| {
        let mut has_moved = cursor.goto_first_child();
        while !has_moved {
            has_moved = cursor.goto_next_sibling();
            (has_moved || cursor.goto_parent()).then_some(())?;
        }
        Some(cursor.node())
    })
}

/// Gives the line, from 1, on which `node` starts.
pub fn line_of(node: Node<'_>) -> u64 {
    node.start_position().row as u64 + 1
}

pub fn is_loop(node: Node<'_>) -> bool {
    ["while_", "do_", "for_", "enhanced_for_"].iter().any(|start| node.kind().starts_with(start))
}

pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    let is_code = |child: &Node<'_>| !child.kind().contains("comment");
    node.named_children(&mut node.walk()).filter(is_code).collect()
}

/// Returns the text of the child in `field`, or nothing.
pub fn field<'a>(node: Node<'_>, field: &str, text: &'a str) -> &'a str {
    node.child_by_field_name(field).map_or("", |child| &text[child.byte_range()])
}

/// Returns the child in the first of `fields` that `node` has.
pub fn child<'a>(node: Node<'a>, fields: &[&str]) -> Option<Node<'a>> {
    fields.iter().find_map(|field| node.child_by_field_name(field))
}

pub fn is_deeper_than(limit: usize, tree: &Tree) -> bool {
    let mut waiting = vec![(tree.root_node(), 0)];
    while let Some((node, depth)) = waiting.pop() {
        if depth > limit {
            return true;
        }
        waiting.extend(children(node).into_iter().map(|child| (child, depth + 1)));
    }
    false
}

pub fn is_text(node: Node<'_>) -> bool {
    ["comment", "string_content", "string_fragment"].iter().any(|kind| node.kind().contains(kind))
}

/// Returns what a declaration or an assignment in a script gives a value to.
pub fn assigned_name(node: Node<'_>, text: &str) -> String {
    [field(node, "name", text), field(node, "left", text)].concat()
}

/// C wraps a name in one declarator for each `*`, `[]` and `()`. This unwraps them from the outside.
pub fn declarators(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    iter::successors(Some(node), |node| match node.kind() {
        "reference_declarator" | "parenthesized_declarator" => node.named_child(0),
        "variable_declarator" => node.child_by_field_name("name"),
        _ => node.child_by_field_name("declarator"),
    })
}

pub fn function_declarator(node: Node<'_>) -> Option<Node<'_>> {
    declarators(node).find(|part| part.kind() == "function_declarator")
}

pub fn declared_name<'a>(node: Node<'_>, text: &'a str) -> &'a str {
    &text[declarators(node).last().unwrap_or(node).byte_range()]
}
