//! Reads a class, a struct or an interface.

use itertools::Itertools;
use tree_sitter::Node;

use super::tree::{child, children, declared_name, descendants, field, function_declarator};
use super::variable::{Variable, bare_name, modifiers};

#[derive(Default)]
pub struct Type {
    pub name: String,
    /// The classes and namespaces around it, from the outside in.
    pub owners: Vec<String>,
    pub is_public: bool,
    /// C names such a type as `struct name`.
    pub has_tag: bool,
    /// The names of the parameters of a C++ template.
    pub type_parameters: Vec<String>,
    /// Each is as the code writes it.
    pub bases: Vec<String>,
    /// In a script, these are the names that its methods assign to.
    pub fields: Vec<Variable>,
    /// Tells whether `fields` may lack some, as it does if `#if` chooses them.
    pub has_unread_fields: bool,
    /// The methods that C++ declares in a private or protected part.
    pub closed_methods: Vec<String>,
}

impl Type {
    /// A struct that has no name of its own may get one from the `typedef` around it.
    pub fn read(node: Node<'_>, owners: &[String], text: &str) -> Option<Self> {
        let (body, parts, tag) =
            (child(node, &["body"])?, children(node), field(node, "name", text));
        let outer = |kind| node.parent().filter(|it| it.kind() == kind);
        let alias = outer("type_definition")
            .and_then(|it| child(it, &["declarator"]))
            .filter(|it| it.child_count() == 0);
        let written = if tag.is_empty() { &text[alias?.byte_range()] } else { tag };
        let mut path = owners
            .iter()
            .map(String::as_str)
            .chain(written.split("::").map(bare_name))
            .map(str::to_owned)
            .collect_vec();
        let lists = ["superclass", "argument_list", "class_heritage", "base_class_clause"];
        let bases = parts
            .iter()
            .filter(|part| lists.contains(&part.kind()))
            .flat_map(|part| children(*part));
        let parameters = outer("template_declaration")
            .and_then(|it| child(it, &["parameters"]))
            .into_iter()
            .flat_map(children);
        let parameter_name = |it: Node<'_>| {
            descendants(it)
                .find(|it| it.kind().ends_with("identifier"))
                .map_or("", |it| &text[it.byte_range()])
        };
        let declarations =
            children(body).into_iter().filter(|part| part.kind() == "field_declaration");
        Some(Self {
            name: path.pop()?,
            owners: path,
            is_public: modifiers(node, text).contains(&"public"),
            has_tag: !tag.is_empty(),
            type_parameters: parameters.map(|it| parameter_name(it).to_owned()).collect(),
            bases: bases
                .filter(|it| it.kind() != "access_specifier")
                .map(|it| text[it.byte_range()].to_owned())
                .collect(),
            fields: declarations.flat_map(|part| Variable::all_in(part, text)).collect(),
            has_unread_fields: body.has_error() || children(body).into_iter().any(hides_fields),
            closed_methods: closed_methods(node, body, text),
        })
    }
}

fn hides_fields(part: Node<'_>) -> bool {
    let unnamed = child(part, &["type"])
        .filter(|it| child(*it, &["name"]).is_none() && child(*it, &["body"]).is_some());
    part.kind().starts_with("preproc_if")
        || (child(part, &["declarator"]).is_none()
            && unnamed.is_some_and(|it| it.kind() != "enum_specifier"))
}

/// A name that also has a public method is not closed.
fn closed_methods(class: Node<'_>, body: Node<'_>, text: &str) -> Vec<String> {
    let (mut is_closed, mut closed, mut open) =
        (class.kind() == "class_specifier", Vec::new(), Vec::new());
    for part in children(body) {
        if part.kind() == "access_specifier" {
            is_closed = &text[part.byte_range()] != "public";
        } else if let Some(head) = function_declarator(part) {
            if is_closed { &mut closed } else { &mut open }
                .push(declared_name(head, text).to_owned());
        }
    }
    closed.retain(|name| !open.contains(name));
    closed
}
