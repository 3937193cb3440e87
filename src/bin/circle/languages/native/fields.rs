//! Lists the fields of the work's C++ classes for our driver, which has no other way to learn their names.
//! `drivers/fields.h` has the macro.

use std::iter;

use itertools::Itertools;
use tree_sitter::Node;

use crate::languages::language::SourceFile;
use crate::languages::outline::{Code, children, descendants, field, function_declarator};

/// A compiler's message that has this is about the list, and not about the work.
pub const FILE: &str = "field-list.h";
const MAX_BASES: usize = 4;

struct Class<'a> {
    name: &'a str,
    /// This names the class from outside everything, such as `LinkedGame::Node`.
    path: String,
    bases: Vec<&'a str>,
    fields: Vec<&'a str>,
}

/// `files` are those whose classes the generated code can see.
pub fn list(files: &[&SourceFile]) -> String {
    let nodes = files
        .iter()
        .flat_map(|file| descendants(file.outline.tree.root_node()).map(|node| (node, &file.text)));
    let classes = nodes.filter_map(|(node, text)| Class::read(node, text)).collect_vec();
    let fields = classes.iter().flat_map(|class| {
        let names = class.all_fields(&classes, MAX_BASES).unwrap_or_default();
        names.into_iter().unique().map(move |name| (class, name))
    });
    let lines = fields.enumerate().map(|(place, (Class { name: class, path, .. }, name))| {
        format!("CIRCLE_FIELD({place}, {class}, {name}, {path});\n")
    });
    format!("#include \"fields.h\"\n{}", lines.format(""))
}

impl<'a> Class<'a> {
    fn read(node: Node<'_>, text: &'a str) -> Option<Self> {
        let body = node.child_by_field_name("body").filter(|_| is_class(node))?;
        let around = iter::successors(Some(node), Node::parent).collect_vec();
        let mut path = Vec::new();
        for outer in around.into_iter().rev() {
            let name = field(outer, "name", text);
            match outer.kind() {
                "function_definition" => return None,
                "namespace_definition" if !name.is_empty() => path.push(name.to_owned()),
                _ if is_class(outer) => path.push(format!(
                    "{}{}",
                    Some(name).filter(|it| !it.is_empty())?,
                    arguments(outer)?
                )),
                _ => {}
            }
        }
        let bases = children(node)
            .into_iter()
            .filter(|part| part.kind() == "base_class_clause")
            .flat_map(children);
        let bases = bases
            .filter(|base| base.kind() != "access_specifier")
            .map(|base| &text[base.byte_range()]);
        let declarations = children(body).into_iter().filter(|part| {
            part.kind() == "field_declaration" && !Code::of(*part, text).has("static")
        });
        let declarators = declarations.flat_map(|part| {
            part.children_by_field_name("declarator", &mut part.walk()).collect_vec()
        });
        let names = declarators.filter(|part| function_declarator(*part).is_none()).collect_vec();
        // A class is read whole or not at all, so that nobody takes a part of it for the whole.
        let is_hidden = |part: &Node<'_>| {
            let unnamed = part
                .child_by_field_name("type")
                .filter(|it| it.child_by_field_name("name").is_none());
            part.kind().starts_with("preproc_if")
                || (part.child_by_field_name("declarator").is_none()
                    && unnamed.is_some_and(|it| is_class(it) || it.kind() == "union_specifier"))
        };
        if body.has_error()
            || children(body).iter().any(is_hidden)
            || names.iter().any(|name| name.kind() == "reference_declarator")
        {
            return None;
        }
        let names = names
            .into_iter()
            .filter_map(|part| descendants(part).find(|name| name.kind() == "field_identifier"));
        Some(Self {
            name: field(node, "name", text).rsplit("::").next()?,
            path: format!("::{}", path.join("::")),
            bases: bases.collect(),
            fields: names.map(|name| &text[name.byte_range()]).collect(),
        })
    }

    /// A class with a base that is not known is left out too.
    fn all_fields(&self, classes: &[Self], depth: usize) -> Option<Vec<&'a str>> {
        let mut fields = self.fields.clone();
        for base in &self.bases {
            let base = classes.iter().find(|class| class.name == *base)?;
            fields.extend(base.all_fields(classes, depth.checked_sub(1)?)?);
        }
        Some(fields)
    }
}

fn is_class(node: Node<'_>) -> bool {
    ["class_specifier", "struct_specifier"].contains(&node.kind())
}

/// A template can be named only with its arguments. That of a node or a list is the type of its values.
fn arguments(class: Node<'_>) -> Option<&'static str> {
    let Some(template) = class.parent().filter(|parent| parent.kind() == "template_declaration")
    else {
        return Some("");
    };
    let has_links = descendants(class).any(|part| {
        part.kind() == "field_declaration"
            && part
                .child_by_field_name("declarator")
                .is_some_and(|it| it.kind() == "pointer_declarator")
    });
    (template.child_by_field_name("parameters")?.named_child_count() == 1 && has_links)
        .then_some("<int>")
}
