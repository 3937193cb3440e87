//! Finds the type of a list's nodes, and says which types a number can stand for.

use itertools::Itertools;

use super::shape::Node;
use crate::languages::class;
use crate::languages::language::SourceFile;
use crate::languages::outline::{Declared, Type, Variable};
use crate::process::call::Form;
use crate::vocabulary::{NEXT_LINK, PREVIOUS_LINK};

#[rustfmt::skip]
const NUMBERS: [&str; 11] = ["int", "long", "double", "float", "unsigned", "signed", "size_t", "int32_t", "int64_t", "uint32_t", "uint64_t"];
const NO_NUMBERS_IN_JAVA: [&str; 7] =
    ["char", "boolean", "short", "byte", "Character", "Boolean", "Scanner"];

/// Lists the types that have a field which leads to another of their kind.
pub fn all<'a>(files: &[&'a SourceFile]) -> Vec<Node<'a>> {
    let node = |class: &'a Type| {
        let fields = class.fields.iter().filter(|field| !field.is_static);
        let (links, others): (Vec<_>, Vec<_>) =
            fields.partition(|field| is_link(files, class, field));
        let value = others
            .into_iter()
            .exactly_one()
            .ok()
            .and_then(|field| Some((field, form(files, &field.declared)?)));
        (!links.is_empty()).then_some(Node { class, links, value })
    };
    files.iter().flat_map(|file| file.types()).filter_map(node).collect()
}

/// A script shows a link by its name, or by `a = a.field`.
fn is_link(files: &[&SourceFile], class: &Type, field: &Variable) -> bool {
    if !field.declared.base.is_empty() {
        return class::resolved(files, &field.declared).name() == class.name;
    }
    let mut steps = files.iter().flat_map(|file| file.outline.code.words().tuple_windows());
    NEXT_LINK.are_in(&field.name)
        || PREVIOUS_LINK.are_in(&field.name)
        || steps.any(|(a, sign, b, dot, name)| {
            a == b && (sign, dot) == ("=", ".") && name == field.name
        })
}

/// Gives the form in which a variable of this type takes a number.
pub fn form(files: &[&SourceFile], declared: &Declared) -> Option<Form> {
    let (language, declared) = (files[0].language, class::resolved(files, declared));
    let (name, is_native) = (declared.name(), language.family == "c");
    let is_number = name
        .split_whitespace()
        .all(|word| NUMBERS.contains(&word) || (is_native && word == "short"));
    let is_template = || {
        files
            .iter()
            .flat_map(|file| file.types())
            .any(|it| it.type_parameters.iter().any(|it| it == name))
    };
    match (name, declared.pointers) {
        _ if language.traits.is_script => Some(Form::Number),
        ("String" | "string", 0) => Some(Form::Text),
        ("char", 1) if is_native => Some(Form::Text),
        ("", _) | (_, 1..) => None,
        _ if is_number || is_template() => Some(Form::Number),
        _ if is_native || NO_NUMBERS_IN_JAVA.contains(&name) || declared.argument().is_some() => {
            None
        }
        _ => (!files.iter().any(|file| file.defines_type(name))).then_some(Form::Boxed),
    }
}
