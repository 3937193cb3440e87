//! JavaScript, under Node.

use std::iter;
use std::sync::OnceLock;

use tree_sitter::Node;

use super::holder::write::HOLDER;
use super::language::{Entry, EntryKind, Language, Place, SourceFile, Style, Toolchain, Trace};
use super::outline::Syntax;
use super::outline::tree::descendants;
use super::script::{Interpreter, TRAITS, has_node};
use super::tools::path_in;

pub static JAVASCRIPT: Language = Language {
    name: "javascript",
    title: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    family: "javascript",
    assignment: None,
    syntax: Syntax {
        grammar: || tree_sitter_javascript::LANGUAGE.into(),
        is_untyped: true,
        free_words: &[],
        newer_forms: &[],
        types: &["class_declaration"],
        functions: &["function_declaration", "generator_function_declaration", "method_definition"],
        variables: &["variable_declarator"],
        input: &["stdin", "argv", "readFileSync (", "prompt ("],
    },
    traits: TRAITS,
    toolchain: Toolchain {
        variable: None,
        names: &["node", "nodejs"],
        other_folders: Vec::new,
        install: "Node.js",
        version_flag: "--version",
        oldest: ([12, 17], "Node.js 12.17"),
        folder_variables: &["NODE_PATH"],
        fixed_variables: &[],
        question: |place| (place != Place::System).then_some(&["-p", "process.execPath"]),
        use_answer: |answer, tool| tool.move_to(path_in(answer, r"(.+)\s*$")),
        found: OnceLock::new(),
    },
    includes: |_, _| Vec::new(),
    uses: |user, module, _| {
        let (stem, ends) = (module.stem(), ["'", "\"", ".js", ".mjs", ".cjs"]);
        ends.iter().any(|end| user.text.contains(&format!("/{stem}{end}")))
    },
    build: |job| INTERPRETER.build(job),
    can_share: |_| false,
    trace: Trace::InnermostFirst,
    forbidden: |_| None,
    slip: |_, _| None,
    style: Style { new: "new ", null: "null", member: ".", end: ";", text_method: "toString" },
    control: || "function sum(n, k) { return n + k; }\n",
};

const INTERPRETER: Interpreter = Interpreter {
    syntax_check: &["--check"],
    driver: ("circle-driver.mjs", include_str!("drivers/driver.mjs")),
    nothing: ";",
    settings,
    address,
    tidy: |messages| messages.split("\n    at ").take(1).collect(),
};

fn settings(file: &SourceFile) -> Option<(&'static str, String)> {
    // Only a module may wait outside a function.
    let is_outside = |node: &Node<'_>| {
        !iter::successors(node.parent(), Node::parent)
            .any(|outer| outer.kind().contains("function") || outer.kind() == "method_definition")
    };
    let mut waits =
        descendants(file.outline.tree.root_node()).filter(|node| node.kind() == "await");
    let is_module = has_node(file, &["import_statement", "export_statement"])
        || file.outline.code.has("import . meta")
        || waits.any(|node| is_outside(&node));
    Some((
        "package.json",
        format!(r#"{{"type": "{}"}}"#, if is_module { "module" } else { "commonjs" }),
    ))
}

/// What a file does not export can be reached only from inside it.
fn address(entry: &Entry<'_>) -> (String, String) {
    let name = entry.list_of_functions().map_or(entry.name().unwrap_or_default(), |_| HOLDER);
    let method = if let EntryKind::Function(function, _) = entry.kind {
        function.owner().zip(Some(function))
    } else {
        None
    };
    let value = match method {
        None => name.to_owned(),
        Some((class, function)) if function.parameters.is_empty() => {
            format!("(...numbers) => new {class}(...numbers).{name}()")
        }
        Some((class, _)) => format!(
            "{{ const owner = {class}.{name} ? {class} : new {class}(); return owner.{name}.bind(owner); }}"
        ),
    };
    (String::new(), format!("\n;globalThis.circleEntry = () => {value};\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sign_of_a_module_is_seen() {
        let is_module =
            |code| settings(&SourceFile::all(&[("a.js", code)])[0]).unwrap().1.contains("module");
        for code in [
            "import fs from 'fs';",
            "export const a = 1;",
            "await f();",
            "console.log(import.meta.url);",
        ] {
            assert!(is_module(code), "{code}");
        }
        assert!(!is_module("async function f() { await import('fs'); }"));
    }
}
