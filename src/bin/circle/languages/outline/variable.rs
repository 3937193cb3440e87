//! Reads the variables, fields and parameters that code declares, and their types.

use itertools::Itertools;
use tree_sitter::Node;

use super::tree::{child, children, declarators, declared_name, field, function_declarator};

/// A type, as a declaration writes it. In a script it is usually empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Declared {
    /// Such as `std::vector<int>`. It has no `struct`, `*`, `[]` or `&`.
    pub base: String,
    /// Each `*` and each `[]` counts.
    pub pointers: usize,
    pub is_reference: bool,
    /// It has `const` or `&&`, so a function cannot give a result through it.
    pub is_read_only: bool,
}

pub struct Variable {
    pub name: String,
    pub declared: Declared,
    pub is_static: bool,
}

pub struct Parameter {
    pub name: String,
    pub declared: Declared,
    pub is_optional: bool,
}

impl Declared {
    /// C writes a part of the type into each `declarator`.
    pub fn read(declaration: Node<'_>, declarator: Option<Node<'_>>, text: &str) -> Self {
        let written = child(declaration, &["type"]);
        let base = match written {
            Some(named)
                if named.kind().ends_with("_specifier") && child(named, &["name"]).is_some() =>
            {
                field(named, "name", text)
            }
            _ => field(declaration, "type", text),
        };
        let has =
            |node: &Node<'_>, kinds: &[&str]| kinds.iter().any(|kind| node.kind().ends_with(kind));
        let parts = declarator
            .into_iter()
            .flat_map(declarators)
            .take_while(|part| !has(part, &["function_declarator"]))
            .collect_vec();
        let pointers = parts
            .iter()
            .filter(|part| has(part, &["pointer_declarator", "array_declarator"]))
            .count();
        let has_brackets =
            base.ends_with(']') && written.is_some_and(|it| it.kind() == "array_type");
        Self {
            base: if has_brackets { base.trim_end_matches(['[', ']', ' ']) } else { base }
                .to_owned(),
            pointers: pointers
                + usize::from(has_brackets || child(declaration, &["dimensions"]).is_some()),
            is_reference: parts.iter().any(|part| has(part, &["reference_declarator"])),
            is_read_only: children(declaration).iter().any(|it| &text[it.byte_range()] == "const")
                || declarator.is_some_and(|it| text[it.byte_range()].starts_with("&&")),
        }
    }

    /// Gives the name of the type alone, such as `vector`.
    pub fn name(&self) -> &str {
        bare_name(&self.base)
    }

    /// Gives what stands between `<` and `>`.
    pub fn argument(&self) -> Option<&str> {
        self.base.split_once('<')?.1.strip_suffix('>').map(str::trim)
    }
}

/// Takes the namespaces and the type arguments off the name of a type.
pub fn bare_name(written: &str) -> &str {
    let last = written.rsplit_once(">::").map_or(written, |(_, last)| last);
    let name = last.split(['<', '[']).next().unwrap_or_default();
    name.rsplit([':', '.']).next().unwrap_or_default().trim()
}

impl Variable {
    /// Lists what a declaration in a typed language declares, apart from functions.
    pub fn all_in(declaration: Node<'_>, text: &str) -> Vec<Self> {
        let is_static = modifiers(declaration, text).contains(&"static");
        let parts =
            declaration.children_by_field_name("declarator", &mut declaration.walk()).collect_vec();
        let variable = |part: Node<'_>| Self {
            name: declared_name(part, text).to_owned(),
            declared: Declared::read(declaration, Some(part), text),
            is_static,
        };
        // A pointer to a function is a variable.
        let is_function = |part: &Node<'_>| {
            function_declarator(*part)
                .is_some_and(|head| !field(head, "declarator", text).starts_with('('))
        };
        parts.into_iter().filter(|part| !is_function(part)).map(variable).collect()
    }

    pub fn untyped(name: &str) -> Self {
        Self { name: name.to_owned(), declared: Declared::default(), is_static: false }
    }
}

impl Parameter {
    pub fn read(node: Node<'_>, text: &str) -> Self {
        let whole = &text[node.byte_range()];
        let first_word = whole.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        let declarator = child(node, &["name", "declarator"]);
        Self {
            name: declarator
                .map(|it| declared_name(it, text))
                .or(first_word)
                .unwrap_or_default()
                .to_owned(),
            declared: Declared::read(node, declarator, text),
            is_optional: whole.contains('=') || whole.starts_with('*'),
        }
    }
}

/// Lists the keywords of a definition, such as `private` and `static`, and the names of Python's decorators.
pub fn modifiers<'a>(definition: Node<'_>, text: &'a str) -> Vec<&'a str> {
    let parts = |node: Node<'_>| {
        node.children(&mut node.walk())
            .map(|it| (it.is_named(), it.kind(), it.byte_range()))
            .collect_vec()
    };
    let lists = children(definition)
        .into_iter()
        .filter(|it| ["modifiers", "storage_class_specifier"].contains(&it.kind()));
    let keywords = lists.chain([definition]).flat_map(parts).filter(|(is_named, ..)| !is_named);
    let outer = definition.parent().filter(|it| it.kind() == "decorated_definition");
    let decorators = outer.into_iter().flat_map(parts).filter(|&(_, kind, _)| kind == "decorator");
    keywords
        .chain(decorators)
        .filter_map(|(.., bytes)| text[bytes].trim().rsplit(['@', '.']).next())
        .collect()
}
