//! Python 3.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, bail};

use super::holder::write::HOLDER;
use super::language::{
    Built, Entry, EntryKind, Job, Language, SourceFile, Style, Toolchain, Trace,
};
use super::outline::Syntax;
use super::script::{Interpreter, TRAITS, has_node};
use super::site::Tool;
use super::tools::path_in;
use crate::process::runner::Problem;

pub static PYTHON: Language = Language {
    name: "python",
    title: "Python",
    extensions: &["py"],
    family: "python",
    assignment: None,
    syntax: Syntax {
        grammar: || tree_sitter_python::LANGUAGE.into(),
        is_untyped: true,
        free_words: &[],
        newer_forms: &[("lazy import ", "import      "), ("lazy from ", "from      ")],
        types: &["class_definition"],
        functions: &["function_definition"],
        variables: &["assignment"],
        input: &["input (", "raw_input (", "stdin", "argv", "argparse", "fileinput", "open ( 0"],
    },
    traits: TRAITS,
    toolchain: Toolchain {
        variable: None,
        // On Windows, `python3` is often only a link to the Microsoft Store.
        names: if cfg!(windows) { &["py", "python"] } else { &["python3"] },
        other_folders: Vec::new,
        install: "Python 3",
        version_flag: "--version",
        oldest: ([3, 7], "Python 3.7"),
        folder_variables: &["PYTHONPATH"],
        fixed_variables: &[("PYTHONUTF8", Some("1"))],
        question: |_| Some(&["-c", QUESTION]),
        use_answer,
        found: OnceLock::new(),
    },
    includes: |_, _| Vec::new(),
    uses: |user, module, _| {
        let (stem, code) = (module.stem(), &user.outline.code);
        code.has(&format!("import {stem}")) || code.has(&format!("{stem} import"))
    },
    build,
    can_share: |_| false,
    trace: Trace::InnermostLast,
    forbidden: |_| None,
    slip: |_, _| None,
    style: Style { new: "", null: "None", member: ".", end: "", text_method: "__str__" },
    control: || "def add(n, k):\n    return n + k\n",
};

const QUESTION: &str = r#"import sys; print("tool=" + sys.executable); [print("library=" + path) for path in sys.path[1:]]"#;
const SYNTAX_CHECK: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[1], 'exec')";

const INTERPRETER: Interpreter = Interpreter {
    syntax_check: &["-I", "-S", "-X", "utf8", "-c", SYNTAX_CHECK],
    driver: ("circle-driver.py", include_str!("drivers/driver.py")),
    nothing: "pass",
    settings: |_| None,
    address,
    tidy: str::to_owned,
};

fn use_answer(answer: &str, tool: &mut Tool) {
    tool.move_to(path_in(answer, r"(?m)^tool=(.+)"));
    // Python finds the user's own libraries through the home folder, which is another in the sandbox.
    let libraries = answer.lines().filter_map(|line| line.strip_prefix("library="));
    tool.needs.set_folders("PYTHONPATH", libraries.map(PathBuf::from).collect());
}

fn build(job: &Job<'_>) -> Result<Built> {
    let file = job.entries[0].file();
    if is_python_2(file, &job.entries[0].called()) {
        let text = format!("{} is written for Python 2, and circle runs Python 3", file.name());
        let step = "Change it to Python 3, or give the command that runs it: -- python2 FILE";
        bail!(Problem::new(text).with_next_step(step));
    }
    INTERPRETER.build(job)
}

/// A name that only Python 2 has does no harm in a function that never runs.
fn is_python_2(file: &SourceFile, tested: &[&str]) -> bool {
    let outline = &file.outline;
    let top = outline.top(&file.text);
    let reached = outline.reached(&top, |function| tested.contains(&&*function.name));
    let is_removed = |name: &str| {
        let is_called = top.calls(name) || reached.iter().any(|it| it.code.calls(name));
        is_called && !outline.code.has_any(&[format!("{name} ="), format!("def {name}")])
    };
    has_node(file, &["print_statement"]) || is_removed("raw_input") || is_removed("xrange")
}

fn address(entry: &Entry<'_>) -> (String, String) {
    let address = match entry.kind {
        EntryKind::Function(function, _) if function.parameters.is_empty() => {
            let (class, name) = (function.owners.join("."), &function.name);
            return (
                "circle_game".to_owned(),
                format!("\n\ndef circle_game(*numbers): return {class}(*numbers).{name}()\n"),
            );
        }
        EntryKind::Function(function, _) => function.full_name("."),
        _ if entry.list_of_functions().is_some() => HOLDER.to_owned(),
        _ => entry.file().full_name_of(entry.name().unwrap_or_default()).join("."),
    };
    (address, String::new())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_runs_makes_a_file_python_2() {
        let is_old = |code| is_python_2(&SourceFile::all(&[("a.py", code)])[0], &["f"]);
        assert!(!is_old("def f(n): pass\ndef main(): raw_input()"));
        assert!(is_old("def f(n): pass\ndef main(): raw_input()\nmain()"));
        assert!(is_old("def f(n): g()\ndef g(): xrange(1)"));
    }
}
