//! Names the variables that all objects share, and that can change. This only explains a failure.

use itertools::Itertools;
use tree_sitter::Node;

use super::code::Code;
use super::tree::{children, declared_name, descendants, field, function_declarator};
use crate::languages::language::SourceFile;

pub fn shared_variables(file: &SourceFile) -> Vec<&str> {
    let names = descendants(file.outline.tree.root_node()).flat_map(|node| defined_by(node, file));
    let names = names.filter_map(|name| name.rsplit(['.', ':']).next());
    names
        .filter(|name| {
            file.functions().any(|it| it.code.has(name)) || file.functions().next().is_none()
        })
        .unique()
        .collect()
}

fn defined_by<'a>(node: Node<'_>, file: &'a SourceFile) -> Vec<&'a str> {
    let text = &*file.text;
    let has = |token| Code::of(node, text).has(token);
    let is_at_top = || node.parent().is_some_and(|parent| parent.parent().is_none());
    let declared = || {
        let parts = children(node).into_iter().filter(|part| {
            part.kind().ends_with("declarator")
                || ["identifier", "field_identifier", "property_identifier"].contains(&part.kind())
        });
        parts
            .filter(|part| function_declarator(*part).is_none())
            .map(|part| declared_name(part, text))
            .collect()
    };
    match node.kind() {
        "field_declaration" | "field_definition" | "declaration"
            if has("static") || is_at_top() =>
        {
            // An object that a final field leads to can still change.
            let is_constant = has("const") || has("constexpr") || (has("final") && !has("new"));
            if is_constant { Vec::new() } else { declared() }
        }
        "lexical_declaration" | "variable_declaration" if is_at_top() && !has("const") => {
            declared()
        }
        "global_statement" => declared(),
        kind if kind.contains("assignment") => {
            let name = field(node, "left", text);
            let is_of_class = name
                .split_once('.')
                .is_some_and(|(owner, _)| owner == "cls" || file.defines_type(owner));
            let owner = std::iter::successors(Some(node), Node::parent).nth(3);
            let is_list_in_class = owner.is_some_and(|it| it.kind() == "class_definition")
                && ["[]", "{}"].contains(&field(node, "right", text));
            Vec::from_iter((is_of_class || is_list_in_class).then_some(name))
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_names_its_shared_variables_and_no_constant() {
        for (name, code) in [
            (
                "A.java",
                "class A { static int a; static final Node b = new Node(); static final int C = 1; int d; void f() { g(a, b, C, d); } }",
            ),
            (
                "a.cpp",
                "int a; const int c = 1; struct A { static Node* b; static int h(); int d; void f() { g(a, b, c, d); } };",
            ),
            (
                "a.py",
                "class A:\n  b = []\n  d = None\n  def f(self):\n    global a\n    self.d = self.b",
            ),
            ("a.py", "class A:\n  def f(self):\n    A.a += 1\n    A.b = self.d = 1"),
            (
                "a.js",
                "let a; const c = 1; class A { static b = 0; d = 0; f() { g(a, A.b, c, this.d); } }",
            ),
        ] {
            let files = SourceFile::all(&[(name, code)]);
            assert_eq!(shared_variables(&files[0]).iter().sorted().join(" "), "a b", "{code}");
        }
    }
}
