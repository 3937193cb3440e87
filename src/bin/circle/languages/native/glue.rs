//! Writes the code that joins a job's classes and functions to our driver. `drivers/driver.h` has its macros.

use std::ops::Range;

use itertools::Itertools;

use super::{fields, list};
use crate::exercises::exercise::Signature;
use crate::languages::class;
use crate::languages::language::{Entry, EntryKind, Job, SourceFile};
use crate::languages::outline::Function;
use crate::languages::outline::tree::{descendants, field, function_declarator};
use crate::process::call::{Ability, Class};

/// This replaces some bytes of a file with a text.
pub type Edit = (Range<usize>, String);

/// Defines `circle_obey`. An entry's address is its place in the job.
pub fn obey(job: &Job<'_>) -> String {
    if let [Entry { kind: EntryKind::List(holder), files }] = job.entries {
        return list::obey(holder, files);
    }
    let cases = job.entries.iter().enumerate().map(|(address, entry)| {
        let lines = match entry.kind {
            EntryKind::Class(class, ability) => class_lines(entry, class, ability),
            EntryKind::Function(function, signature) => function_lines(entry, function, signature),
            EntryKind::Program { .. } | EntryKind::List(_) => Vec::new(),
        };
        format!("if (circle->circle_entry == {address}) {{\n{};\n}}\n", lines.join(";\n"))
    });
    format!(
        "#include \"driver.h\"\n#ifdef CIRCLE_FIELDS\n#include \"{}\"\n#endif\nvoid circle_obey(const struct circle_call* circle) {{\n{}}}\n",
        fields::FILE,
        cases.format("")
    )
}

fn class_lines(entry: &Entry<'_>, class: &Class, ability: Ability) -> Vec<String> {
    let arguments =
        |count| (0..count).map(|place| format!("circle_int(circle, {place})")).join(", ");
    let is_derived = |base: &&str| {
        entry.file().types().any(|it| it.name == class.name && it.bases.contains(&base.to_string()))
    };
    let base = class.base.filter(is_derived).map(|base| format!("::{base}")).unwrap_or_default();
    let mut lines = vec![
        format!("typedef ::{} circle_class", entry.file().full_name_of(class.name).join("::")),
        format!("typedef circle_class{base} circle_base"),
        format!("CIRCLE_NEW({})", arguments(class.constructor_arguments)),
    ];
    lines.extend(
        class
            .methods
            .iter()
            .map(|&(name, count)| format!("CIRCLE_METHOD({name}, {})", arguments(count))),
    );
    lines.push("CIRCLE_NODES()".to_owned());
    lines.extend((ability >= Ability::Copies).then(|| "CIRCLE_COPY()".to_owned()));
    lines.extend((ability >= Ability::Memory).then(|| "CIRCLE_ASSIGN()".to_owned()));
    lines
}

fn function_lines(entry: &Entry<'_>, function: &Function, signature: Signature) -> Vec<String> {
    let is_class = |name: &str| entry.files.iter().any(|file| file.defines_type(name));
    let mut lines = vec![
        "long long circle_n = circle->circle_numbers[0], circle_k = circle->circle_numbers[1]"
            .to_owned(),
    ];
    // A variable of the declared type can also be given to a reference.
    if signature.takes_players {
        lines.push(format!(
            "{} circle_all",
            function.parameters.first().map_or("std::vector<int>", |it| &it.declared.base)
        ));
        lines.push("for (long long circle_i = 0; circle_i < circle_n; circle_i++) circle_all.push_back(circle->circle_first + circle_i)".to_owned());
    }
    let given = [
        (if signature.takes_players { "circle_all" } else { "circle_n" }, true),
        ("circle_k", signature.takes_k),
        ("circle->circle_numbers[2]", signature.start.is_some()),
    ];
    let given =
        given.into_iter().filter(|&(_, is_taken)| is_taken).map(|(code, _)| code).join(", ");
    let (class, name) = (function.owners.join("::"), &function.name);
    let call = match function.owner().is_some_and(is_class) {
        true if function.parameters.is_empty() => format!("(new {class}({given}))->{name}()"),
        true => format!("(new {class}())->{name}({given})"),
        false => format!("{}({given})", function.full_name("::")),
    };
    let returns = class::resolved(&entry.files, &function.returns);
    let has_no_answer = returns.base == "void"
        || returns.pointers > 0
        || (entry.language().name == "c" && is_class(returns.name()));
    lines.push(format!("CIRCLE_CALL{}({call})", if has_no_answer { "_VOID" } else { "" }));
    lines
}

/// A virtual method without a body keeps the whole class from being built. So each such method gets
/// a body that says that it is missing, and then it costs only the groups that call it.
pub fn missing_bodies(job: &Job<'_>, file: &SourceFile, files: &[&SourceFile]) -> Vec<Edit> {
    let classes = job.entries.iter().filter_map(|entry| match entry.kind {
        EntryKind::Class(class, _) => Some(class),
        _ => None,
    });
    let methods = classes.flat_map(|class| class.methods).map(|&(name, _)| name).collect_vec();
    let (tree, text) = (&file.outline.tree, &file.text);
    let declarations = descendants(tree.root_node())
        .filter(|node| ["field_declaration", "declaration"].contains(&node.kind()));
    let bodies = declarations.filter_map(|declaration| {
        let head = function_declarator(declaration)?;
        let class = field(declaration.parent()?.parent()?, "name", text);
        let name = field(head, "declarator", text).replace(' ', "");
        let tokens = format!("{class} :: {}", name.replace('~', "~ "));
        let is_defined = files.iter().any(|file| file.outline.code.has(&tokens));
        let what = if name.starts_with('~') { "its destructor" } else { &format!("{name}()") };
        let body = format!(" {{ ::circle_missing(\"body for {what}\"); }}");
        let is_known = methods.contains(&&*name) || (name.starts_with('~') && !methods.is_empty());
        let rest = head.end_byte()..declaration.end_byte();
        let is_plain = text[rest.clone()].trim() == ";";
        (is_known && is_plain && !is_defined && !class.is_empty()).then_some((rest, body))
    });
    let mut edits = bodies.collect_vec();
    let declaration = "void circle_missing(const char*) __attribute__((noreturn));\n#line 1\n";
    edits.extend((!edits.is_empty()).then(|| (0..0, declaration.to_owned())));
    edits
}
