//! Reads a function or a method.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use tree_sitter::Node;

use super::code::Code;
use super::tree::{assigned_name, child, children, field, function_declarator, line_of};
use super::variable::{Declared, Parameter, bare_name, modifiers};

/// A method with one of these cannot be called from outside as an ordinary one.
const CLOSED: [&str; 6] = ["private", "protected", "abstract", "set", "setter", "async"];

pub struct Function {
    pub name: String,
    /// The classes and namespaces around it, from the outside in.
    pub owners: Vec<String>,
    /// Python's `self` is not among them, whatever it is called.
    pub parameters: Vec<Parameter>,
    pub returns: Declared,
    /// C++ says this in the class, which may be in another file. `class::is_public` looks there too.
    pub is_closed: bool,
    pub is_static: bool,
    pub reads_input: bool,
    pub bytes: Range<usize>,
    /// They count from 1, and start at the function's name.
    pub lines: RangeInclusive<u64>,
    pub code: Code,
}

impl Function {
    /// Nodes of these `kinds` define a function. Code with one of the phrases in `input` reads input.
    pub fn read(
        node: Node<'_>,
        owners: &[String],
        text: &str,
        kinds: &[&str],
        input: &[String],
    ) -> Option<Self> {
        // JavaScript also defines a function by giving it to a variable, or to `exports.name`.
        let is_function =
            |value: &Node<'_>| ["arrow_function", "function_expression"].contains(&value.kind());
        let value = child(node, &["value", "right"]).filter(is_function);
        let (head, name) = match (value, function_declarator(node)) {
            (Some(value), _) => (value, assigned_name(node, text).replace(".prototype.", "::")),
            _ if !kinds.contains(&node.kind()) => return None,
            (_, Some(head)) => (head, field(head, "declarator", text).split_whitespace().join("")),
            (_, None) => (node, field(node, "name", text).to_owned()),
        };
        // A method may be defined outside its class, as `Class<T>::name`.
        let mut path = name.split("::").collect_vec();
        let name = path.pop().filter(|name| !name.is_empty())?;
        let owners = owners
            .iter()
            .cloned()
            .chain(path.into_iter().map(|it| bare_name(it).to_owned()))
            .collect_vec();
        let modifiers = modifiers(node, text);
        let is_static = modifiers.iter().any(|it| it.starts_with("static"));
        let list = child(head, &["parameters"]);
        let has_self =
            list.is_some_and(|it| it.kind() == "parameters") && !owners.is_empty() && !is_static;
        let list = list.map_or_else(|| Vec::from_iter(child(head, &["parameter"])), children);
        let parameters =
            list.into_iter().skip(usize::from(has_self)).map(|it| Parameter::read(it, text));
        let code =
            Code::of(child(head, &["body"]).or(child(node, &["body"])).unwrap_or(node), text);
        Some(Self {
            name: name.to_owned(),
            owners,
            parameters: parameters.filter(|it| it.name != "void").collect(),
            returns: Declared::read(node, child(node, &["declarator"]), text),
            is_closed: modifiers.iter().any(|it| CLOSED.contains(it)),
            is_static,
            reads_input: code.has_any(input),
            bytes: node.byte_range(),
            lines: line_of(child(head, &["name"]).unwrap_or(head))
                ..=node.end_position().row as u64 + 1,
            code,
        })
    }

    pub fn full_name(&self, separator: &str) -> String {
        self.owners.iter().chain([&self.name]).join(separator)
    }

    /// Tells whether the function uses `variable` from outside itself.
    pub fn uses(&self, variable: &str) -> bool {
        self.code.has(variable)
            && self.parameters.iter().all(|parameter| parameter.name != variable)
    }

    pub fn is_constructor(&self) -> bool {
        self.owner() == Some(&self.name) || ["__init__", "constructor"].contains(&&*self.name)
    }

    pub fn required_parameters(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.is_optional).count()
    }

    pub fn owner(&self) -> Option<&str> {
        self.owners.last().map(String::as_str)
    }
}

/// Moves from `others` to `found` each function that `is_linked` to one that is found, and so on.
/// Returns the others that are left.
pub fn follow<'a>(
    found: &mut Vec<&'a Function>,
    mut others: Vec<&'a Function>,
    is_linked: impl Fn(&Function, &Function) -> bool,
) -> Vec<&'a Function> {
    let mut done = 0;
    while let Some(&known) = found.get(done) {
        found.extend(others.extract_if(.., |other| is_linked(known, other)));
        done += 1;
    }
    others
}
