//! Runs Python and JavaScript code, without the demo around a function that is tested.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;
use tree_sitter::Node;

use super::build::{self, first_that_compiles};
use super::language::Language;
use super::outline::{Code, Function, assigned_name, children, descendants, follow};
use super::target::Call;
use super::tools;
use super::work::{SourceFile, Work, write};
use crate::process::driver::with_tag;
use crate::process::program::{Kind, Program};
use crate::process::runner::Problem;

/// Statements of these kinds define something, and run nothing.
const DEFINITIONS: [&str; 5] = ["import", "function", "class", "decorated", "export"];

const PYTHON_SYNTAX_CHECK: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[1], 'exec')";

/// Prepares the whole file to run.
pub fn program(work: &Work, file: &SourceFile) -> Result<Program> {
    let folder = stage(work, file)?;
    check_syntax(work, file, &folder)?;
    interpreter(Kind::Tested, work, file, &folder, vec![folder.join(&file.path).into()])
}

/// Prepares a driver that calls one function.
pub fn function_driver(work: &Work, call: Call<'_>) -> Result<Program> {
    let Call { file, function, .. } = call;
    check_syntax(work, file, &stage(work, file)?)?;
    let folder = stage(work, file)?;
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
    write(&folder.join(driver), &with_tag(source))?;
    arguments.insert(0, folder.join(driver).into());
    arguments.extend(call.driver_arguments().map(OsString::from));
    interpreter(Kind::Tested, work, file, &folder, arguments)
}

/// Lists the statements at the top of a script that do not run when `function` is tested. Definitions
/// run, and so does code that only fills in a variable which the functions use, such as a table.
pub fn skipped_code(file: &SourceFile, function: &Function) -> Vec<(Code, Range<usize>)> {
    if !file.language.is_script() {
        return Vec::new();
    }
    let (functions, text) = (&file.outline.functions, &file.text);
    let is_shared = |name: &&String| functions.iter().any(|user| user.uses(name));
    let shared = file.outline.variables.iter().filter(is_shared).collect_vec();
    let sharing = file.functions().filter(|user| shared.iter().any(|name| user.code.has(name)));
    let sharing = sharing.collect_vec();
    // These functions would run the demo, or wait for input.
    let (mut forbidden, others): (Vec<_>, Vec<_>) = file
        .functions()
        .partition(|other| other.name == function.name || other.code.reads_input(file.language));
    follow(&mut forbidden, others, |known, other| other.code.calls(&known.name));
    let (mut kept, mut skipped, mut undefined) = (Vec::new(), Vec::new(), Vec::new());
    for statement in children(file.outline.tree.root_node()) {
        let (code, bytes) = (Code::of(statement, text), statement.byte_range());
        let is_assignment =
            |node: &Node<'_>| ["assignment", "variable_declarator"].contains(&node.kind());
        let assigned = descendants(statement)
            .filter(is_assignment)
            .map(|node| assigned_name(node, text))
            .collect_vec();
        let calls_nothing = !functions.iter().any(|other| code.calls(&other.name));
        let is_definition = DEFINITIONS.iter().any(|kind| statement.kind().contains(kind))
            || functions.iter().any(|defined| {
                bytes.contains(&defined.bytes.start) && !statement.kind().starts_with("if")
            })
            || (statement.kind() == "try_statement" && code.has("import") && calls_nothing);
        let is_plain_assignment = calls_nothing
            && ((!assigned.is_empty() && statement.named_child_count() == 1)
                || statement.kind().ends_with("declaration"));
        let sets_up = code.has("setrecursionlimit")
            || code.has("path")
            || shared.iter().any(|name| code.has(name))
            || sharing.iter().any(|other| code.calls(&other.name));
        let is_safe = !code.reads_input(file.language)
            && !code.has("__name__")
            && !calls_any(&code, &forbidden)
            && !undefined.iter().any(|name: &String| code.has(name));
        let prints = code.calls("print") || code.has("console");
        if !(is_definition || (is_safe && !prints && (is_plain_assignment || sets_up))) {
            let names = assigned.iter().flat_map(|names| names.split(',')).map(str::trim);
            undefined.extend(names.filter(|name| !name.is_empty()).map(str::to_owned));
            skipped.push((code, bytes));
        } else {
            kept.push((code, statement));
        }
    }
    skipped.extend(unused_imports(kept, text));
    skipped.sort_by_key(|(_, bytes)| bytes.start);
    skipped
}

fn calls_any(code: &Code, functions: &[&Function]) -> bool {
    functions.iter().any(|function| code.calls(&function.name))
}

/// A library that only the demo uses, perhaps to draw a chart, need not be installed.
fn unused_imports(statements: Vec<(Code, Node<'_>)>, text: &str) -> Vec<(Code, Range<usize>)> {
    let (imports, others): (Vec<_>, Vec<_>) = statements.into_iter().partition(|(code, node)| {
        ["import_statement", "import_from_statement"].contains(&node.kind())
            || (node.kind().ends_with("al_declaration") && code.calls("require"))
    });
    let is_used = |name: Node<'_>| {
        name.kind().contains("identifier")
            && others.iter().any(|(code, _)| code.has(&text[name.byte_range()]))
    };
    let is_unused = |(code, import): &(Code, Node<'_>)| {
        !["*", "=>", "function"].iter().any(|token| code.has(token))
            && !descendants(*import).any(is_used)
    };
    imports
        .into_iter()
        .filter(is_unused)
        .map(|(code, import)| (code, import.byte_range()))
        .collect()
}

/// Writes the scripts to a new folder as UTF-8.
fn stage(work: &Work, file: &SourceFile) -> Result<PathBuf> {
    let folder = work.new_folder()?;
    for script in work.files.iter().filter(|script| script.language == file.language) {
        write(&folder.join(&script.path), &script.text)?;
    }
    if file.language == Language::JavaScript {
        let is_module = has_node(file, &["import_statement", "export_statement"]);
        let kind = if is_module { "module" } else { "commonjs" };
        write(&folder.join("package.json"), &format!(r#"{{"type": "{kind}"}}"#))?;
    }
    Ok(folder)
}

fn has_node(file: &SourceFile, kinds: &[&str]) -> bool {
    descendants(file.outline.tree.root_node()).any(|node| kinds.contains(&node.kind()))
}

fn check_syntax(work: &Work, file: &SourceFile, folder: &Path) -> Result<()> {
    let code = &file.outline.code;
    let is_removed = |name: &str| {
        code.calls(name) && !code.has(&format!("{name} =")) && !code.has(&format!("def {name}"))
    };
    let check: &[_] = if file.language == Language::Python {
        if has_node(file, &["print_statement"]) || is_removed("raw_input") || is_removed("xrange") {
            let text = format!("{} is written for Python 2, and circle runs Python 3", file.name());
            let step = "Change it to Python 3, or give the command that runs it: -- python2 FILE";
            bail!(Problem::new(text).with_next_step(step));
        }
        &["-c", PYTHON_SYNTAX_CHECK]
    } else {
        &["--check"]
    };
    let arguments = check.iter().map(OsString::from).chain([folder.join(&file.path).into()]);
    let built =
        build::run(work, interpreter(Kind::Compiler, work, file, folder, arguments.collect())?)?;
    // Node adds its own stack to a syntax error.
    let without_stack = |messages: &str| messages.split("\n    at ").take(1).collect();
    first_that_compiles(
        &file.name(),
        &[file],
        [Ok(built.map_err(|failed| failed.with_messages(without_stack)))],
    )
}

fn interpreter(
    kind: Kind,
    work: &Work,
    file: &SourceFile,
    folder: &Path,
    arguments: Vec<OsString>,
) -> Result<Program> {
    let tool = tools::find(file.language)?;
    let command = [tool.words.clone(), arguments].concat();
    let mut program = work.program(kind, &command, &tool.needs, Some(folder))?;
    program.hide_folder(folder);
    Ok(program)
}
