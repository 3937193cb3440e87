//! What languages share whose files run from top to bottom. The demo around the tested code must not run.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use tree_sitter::Node;

use super::build::{self, first_that_compiles};
use super::holder::write::holder;
use super::language::{Built, Entry, Job, SourceFile, Traits};
use super::outline::tree::{assigned_name, children, descendants};
use super::outline::{Code, Function, follow};
use super::site::write;
use super::tools;
use crate::process::call::Ability;
use crate::process::driver::{Driver, with_tag};
use crate::process::program::{Kind, Program};

/// Statements of these kinds define something, and run nothing.
const DEFINITIONS: [&str; 5] = ["import", "function", "class", "decorated", "export"];

pub const TRAITS: Traits = Traits {
    is_script: true,
    can_call: |_| true,
    ability: Ability::Methods,
    arrays_have_length: true,
};

/// How one language runs a script.
pub struct Interpreter {
    /// With these arguments and a file, the interpreter only checks the syntax.
    pub syntax_check: &'static [&'static str],
    /// This is the name and the source of our driver.
    pub driver: (&'static str, &'static str),
    /// This statement does nothing.
    pub nothing: &'static str,
    /// Gives the name and the text of a file that the interpreter must find beside the script.
    pub settings: fn(&SourceFile) -> Option<(&'static str, String)>,
    /// Gives an entry's address, and the code to add to its file so that the driver finds it.
    pub address: fn(&Entry<'_>) -> (String, String),
    /// Takes the interpreter's own stack off a syntax error.
    pub tidy: fn(&str) -> String,
}

impl Interpreter {
    /// Scripts share no build, so the job has one entry.
    pub fn build(&self, job: &Job<'_>) -> Result<Built> {
        let (entry, folder) = (&job.entries[0], self.stage(job)?);
        let (file, path) = (entry.file(), folder.join(&entry.file().path));
        let arguments = self.syntax_check.iter().map(OsString::from).chain([path.clone().into()]);
        let built = build::run(job.site, program(Kind::Compiler, job, &folder, arguments)?)?;
        let messages = first_that_compiles(
            job,
            [Ok(built.map_err(|failed| failed.with_messages(self.tidy)))],
        )?;
        let Some(name) = entry.name() else {
            let whole = program(Kind::Tested, job, &folder, [path.into()])?;
            return Ok(Built { runners: vec![Arc::new(whole)], messages });
        };

        // The syntax check has run none of the work's code, so the folder is still as we wrote it.
        let holder =
            entry.list_of_functions().map(|list| holder(list, &entry.files)).unwrap_or_default();
        let (address, added) = (self.address)(entry);
        write(&path, &(self.without_demo(file, &entry.called()) + &holder + &added))?;
        // In a folder of its own, the driver cannot take a file of the work for a standard library.
        let driver = folder.join(self.driver.0).join(self.driver.0);
        write(&driver, &with_tag(self.driver.1))?;
        let arguments = [driver.into(), path.into()]
            .into_iter()
            .chain(job.has_function().then(|| "function".into()));
        let driver = Driver::new(program(Kind::Tested, job, &folder, arguments)?);
        Ok(Built { runners: vec![Arc::new(driver.callee(address, name))], messages })
    }

    /// Writes the scripts to a new folder as UTF-8.
    fn stage(&self, job: &Job<'_>) -> Result<PathBuf> {
        let folder = job.site.new_folder()?;
        for script in job.all_files.iter().filter(|script| script.language.is(job.language())) {
            write(&folder.join(&script.path), &script.text)?;
        }
        let settings = (self.settings)(job.entries[0].file());
        settings.iter().try_for_each(|(name, text)| write(&folder.join(name), text))?;
        Ok(folder)
    }

    fn without_demo(&self, file: &SourceFile, tested: &[&str]) -> String {
        let mut text = file.text.clone();
        // Line ends are kept, so that a crash still names the right line.
        for (_, bytes) in skipped_code(file, tested).into_iter().rev() {
            let line_ends = "\n".repeat(text[bytes.clone()].matches('\n').count());
            text.replace_range(bytes, &format!("{}{line_ends}", self.nothing));
        }
        text
    }
}

fn program(
    kind: Kind,
    job: &Job<'_>,
    folder: &Path,
    arguments: impl IntoIterator<Item = OsString>,
) -> Result<Program> {
    let tool = tools::find(job.language())?;
    let command = tool.words.iter().cloned().chain(arguments).collect_vec();
    let mut program = job.site.program(kind, &command, &tool.needs, Some(folder))?;
    program.hide_folder(folder);
    Ok(program)
}

pub fn has_node(file: &SourceFile, kinds: &[&str]) -> bool {
    descendants(file.outline.tree.root_node()).any(|node| kinds.contains(&node.kind()))
}

/// Lists the statements at the top of a script that do not run when the `tested` class or functions are
/// called. Definitions run, and so does code that only fills in a variable which the functions use, such as a table.
pub fn skipped_code(file: &SourceFile, tested: &[&str]) -> Vec<(Code, Range<usize>)> {
    if !file.language.traits.is_script {
        return Vec::new();
    }
    let (functions, text) = (&file.outline.functions, &file.text);
    let is_shared = |name: &&String| functions.iter().any(|user| user.uses(name));
    let shared = file.outline.variables.iter().filter(is_shared).collect_vec();
    let sharing = file.functions().filter(|user| shared.iter().any(|name| user.code.has(name)));
    let sharing = sharing.collect_vec();
    // These functions would run the demo, or wait for input.
    let (mut forbidden, others): (Vec<_>, Vec<_>) =
        file.functions().partition(|other| tested.contains(&&*other.name) || other.reads_input);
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
            || code.has("sys . path")
            || shared.iter().any(|name| code.has(name))
            || sharing.iter().any(|other| code.calls(&other.name));
        let is_safe = !file.outline.is_reader(&code)
            && !code.has("__name__")
            && !tested.iter().any(|name| code.calls(name))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_demo_is_skipped_and_what_sets_up_the_functions_is_not() {
        let kept = "import sys\nsys.path.append('..')\ntable = [1]\npath = 'a.txt'\ndef josephus(n, k): return table[n]\n";
        let demos =
            ["with open(path) as file: file.write('x')", "print(josephus(7, 3))", "n = input()"];
        let file = SourceFile::all(&[("a.py", &(kept.to_owned() + &demos.join("\n")))]).remove(0);
        let skipped =
            skipped_code(&file, &["josephus"]).into_iter().map(|(_, bytes)| &file.text[bytes]);
        assert_eq!(skipped.collect_vec(), demos);
    }

    #[test]
    fn a_lazy_import_is_one_statement() {
        let code = "lazy import math\nlazy from os import path\ndef f(n): return math.floor(n)\n";
        let file = SourceFile::all(&[("a.py", code)]).remove(0);
        let skipped = skipped_code(&file, &["f"]).into_iter().map(|(_, bytes)| &file.text[bytes]);
        assert_eq!(skipped.collect_vec(), ["lazy from os import path"]);
    }
}
