//! Runs Python and JavaScript code, without the demo around a function that is tested.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;

use super::build::{self, first_that_compiles};
use super::language::Language;
use super::outline::{Code, Function, children, descendants, field, parse};
use super::target::Call;
use super::work::{SourceFile, Work, write};
use crate::process::program::Program;
use crate::process::runner::Problem;

/// Statements of these kinds define something, and run nothing.
const DEFINITIONS: [&str; 5] = ["import", "function", "class", "decorated", "export"];

/// Prepares the whole file to run.
pub fn program(work: &Work, file: &SourceFile) -> Result<Program> {
    let folder = stage(work, file)?;
    interpreter(work, file, &folder, vec![folder.join(&file.path).into()])
}

/// Prepares a driver that calls one function.
pub fn function_driver(work: &Work, call: Call<'_>) -> Result<Program> {
    let (Call { file, function, .. }, folder) = (call, stage(work, call.file)?);
    let mut text = file.text.clone();
    // Line ends are kept, so that a crash still names the right line.
    for (_, bytes) in skipped_code(file, function).into_iter().rev() {
        let line_ends = "\n".repeat(text[bytes.clone()].matches('\n').count());
        let nothing = if file.language == Language::Python { "pass" } else { ";" };
        text.replace_range(bytes, &format!("{nothing}{line_ends}"));
    }
    let (path, name) = (folder.join(&file.path), &function.name);
    let mut arguments = vec![path.clone().into()];
    let (driver, source) = if file.language == Language::Python {
        let owners = function.owners.iter().map(|class| format!("{class}()."));
        arguments.push(format!("{}{name}", owners.format("")).into());
        ("circle-driver.py", include_str!("drivers/function.py"))
    } else {
        let function = match function.owner() {
            Some(class) => format!(
                "{{ const owner = {class}.{name} ? {class} : new {class}(); return owner.{name}.bind(owner); }}"
            ),
            None => name.clone(),
        };
        text += &format!("\n;globalThis.circleFunction = () => {function};\n");
        ("circle-driver.mjs", include_str!("drivers/function.mjs"))
    };
    write(&path, &text)?;
    write(&folder.join(driver), source)?;
    arguments.insert(0, folder.join(driver).into());
    arguments.extend(call.driver_arguments().map(OsString::from));
    interpreter(work, file, &folder, arguments)
}

/// Lists the statements at the top of a script that do not run when `function` is tested. Definitions
/// run, and so does code that only fills in a variable which the functions use, such as a table.
pub fn skipped_code(file: &SourceFile, function: &Function) -> Vec<(Code, Range<usize>)> {
    if !file.language.is_script() {
        return Vec::new();
    }
    let (functions, text) = (&file.outline.functions, &file.text);
    let is_shared = |name: &&String| {
        functions.iter().any(|user| {
            user.code.has(name) && user.parameters.iter().all(|parameter| parameter.name != **name)
        })
    };
    let shared = file.outline.variables.iter().filter(is_shared).collect_vec();
    // These functions would run the demo, or wait for input.
    let mut forbidden = functions
        .iter()
        .filter(|other| other.name == function.name || other.code.reads_input(file.language))
        .map(|other| other.name.clone())
        .collect_vec();
    while let Some(caller) = functions.iter().find(|other| {
        !forbidden.contains(&other.name) && forbidden.iter().any(|name| other.code.calls(name))
    }) {
        forbidden.push(caller.name.clone());
    }
    let (tree, mut skipped, mut undefined) = (parse(file.language, text), Vec::new(), Vec::new());
    for statement in children(tree.root_node()) {
        let (code, bytes) = (Code::of(statement, text), statement.byte_range());
        let assignments = descendants(statement)
            .filter(|node| ["assignment", "variable_declarator"].contains(&node.kind()));
        let assigned =
            assignments.map(|node| [field(node, "left", text), field(node, "name", text)].concat());
        let assigned = assigned
            .flat_map(|names| names.split(',').map(|name| name.trim().to_owned()).collect_vec())
            .collect_vec();
        let called = functions.iter().filter(|other| code.calls(&other.name)).collect_vec();
        let is_definition = DEFINITIONS.iter().any(|kind| statement.kind().contains(kind))
            || functions.iter().any(|defined| {
                bytes.contains(&defined.bytes.start) && !statement.kind().starts_with("if")
            })
            || (statement.kind() == "try_statement" && code.has("import") && called.is_empty());
        let is_plain_assignment = called.is_empty()
            && ((!assigned.is_empty() && statement.named_child_count() == 1)
                || statement.kind().ends_with("declaration"));
        let sets_up = code.has("setrecursionlimit")
            || code.has("path")
            || shared
                .iter()
                .any(|name| code.has(name) || called.iter().any(|other| other.code.has(name)));
        let is_safe = !code.reads_input(file.language)
            && !code.has("__name__")
            && !forbidden.iter().any(|name| code.calls(name))
            && !undefined.iter().any(|name: &String| code.has(name));
        let prints = code.calls("print") || code.has("console");
        if !(is_definition || (is_safe && !prints && (is_plain_assignment || sets_up))) {
            undefined.extend(assigned.into_iter().filter(|name| !name.is_empty()));
            skipped.push((code, bytes));
        }
    }
    // A library that only the demo uses, perhaps to draw a chart, need not be installed.
    let (imports, others): (Vec<_>, Vec<_>) = children(tree.root_node())
        .into_iter()
        .filter(|statement| skipped.iter().all(|(_, bytes)| *bytes != statement.byte_range()))
        .partition(|statement| {
            ["import_statement", "import_from_statement"].contains(&statement.kind())
                || (statement.kind().ends_with("al_declaration")
                    && Code::of(*statement, text).calls("require"))
        });
    let others = others.into_iter().map(|statement| Code::of(statement, text)).collect_vec();
    for import in imports {
        let mut names = descendants(import)
            .filter(|node| node.kind().contains("identifier"))
            .map(|node| &text[node.byte_range()]);
        let code = Code::of(import, text);
        if !code.has("*")
            && !code.has("=>")
            && !code.has("function")
            && !names.any(|name| others.iter().any(|other| other.has(name)))
        {
            skipped.push((code, import.byte_range()));
        }
    }
    skipped.sort_by_key(|(_, bytes)| bytes.start);
    skipped
}

/// Writes the scripts to a new folder as UTF-8, and checks the syntax of `file`.
fn stage(work: &Work, file: &SourceFile) -> Result<PathBuf> {
    let folder = work.new_folder()?;
    for script in work.files.iter().filter(|script| script.language == file.language) {
        write(&folder.join(&script.path), &script.text)?;
    }
    let (tree, code) = (parse(file.language, &file.text), &file.outline.code);
    let has = |kind| descendants(tree.root_node()).any(|node| node.kind() == kind);
    let is_removed = |name: &str| {
        code.calls(name) && !code.has(&format!("{name} =")) && !code.has(&format!("def {name}"))
    };
    let check: &[_] = if file.language == Language::Python {
        if has("print_statement") || is_removed("raw_input") || is_removed("xrange") {
            let problem = Problem::new(format!(
                "{} is written for Python 2, and circle runs Python 3",
                file.name()
            ));
            bail!(problem.with_next_step(
                "Change it to Python 3, or give the command that runs it: -- python2 FILE"
            ));
        }
        &[
            "-c",
            "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[1], 'exec')",
        ]
    } else {
        let kind =
            if has("import_statement") || has("export_statement") { "module" } else { "commonjs" };
        write(&folder.join("package.json"), &format!(r#"{{"type": "{kind}"}}"#))?;
        &["--check"]
    };
    let arguments = check.iter().map(OsString::from).chain([folder.join(&file.path).into()]);
    let failed = build::run(interpreter(work, file, &folder, arguments.collect())?)?;
    // Node adds its own stack to a syntax error.
    let failed = failed.map(|mut failed| {
        failed
            .messages
            .truncate(failed.messages.find("\n    at ").unwrap_or(failed.messages.len()));
        failed
    });
    first_that_compiles(work, file.language, &file.name(), [Ok(failed.map_or(Ok(folder), Err))])
}

fn interpreter(
    work: &Work,
    file: &SourceFile,
    folder: &Path,
    arguments: Vec<OsString>,
) -> Result<Program> {
    work.program(&[file.language.tool()?, arguments].concat(), &[folder])
}
