//! The binary's imports go only down its layers, only the top layer touches the terminal, and no two
//! files import each other.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// The layers are listed from the top down. Any other file is above them all.
const LAYERS: [&[&str]; 13] = [
    &["commands"],
    &["course"],
    &["source"],
    &["plan"],
    &["ring"],
    &["work"],
    &["languages"],
    &["checker"],
    &["exercises"],
    &["nodes"],
    &["formats", "vocabulary"],
    &["process"],
    &["io", "plot"],
];

/// This maps each module's path to its source code.
type Files = BTreeMap<Vec<String>, String>;

fn depth(module: &[String]) -> usize {
    LAYERS.iter().position(|layer| layer.contains(&module[0].as_str())).map_or(0, |at| at + 1)
}

/// Lists the paths that the code of `module` names, each from the root.
fn imports(module: &[String], source: &str) -> Vec<Vec<String>> {
    let children = Regex::new(r"(?m)^(?:pub )?mod (\w+);").unwrap();
    let children = children.captures_iter(source).map(|found| format!("|{}::", &found[1]));
    let starts = format!("crate::|self::|(?:super::)+{}", children.collect::<String>());
    let path =
        Regex::new(&format!(r"(?:^|[^:\w])({starts})((?:\w+::)*)(\w+|\*|\{{[^;]*\}})")).unwrap();
    let mut imports = Vec::new();
    for found in path.captures_iter(source) {
        let kept = match &found[1] {
            "crate::" => 0,
            start => module.len().saturating_sub(start.matches("super").count()),
        };
        let start = found[1].split_terminator("::");
        let child = start.filter(|word| !["crate", "self", "super"].contains(word));
        for last in found[3].split(['{', '}', ',']).map(str::trim).filter(|last| !last.is_empty()) {
            let rest = child.clone().chain(found[2].split_terminator("::")).chain(last.split("::"));
            imports.push(module[..kept].iter().cloned().chain(rest.map(str::to_owned)).collect());
        }
    }
    imports
}

/// A file's own tests are a module inside it, so `super` means something else there.
fn imports_with_tests(module: &[String], source: &str) -> Vec<Vec<String>> {
    let (code, tests) = source.split_once("mod tests {").unwrap_or((source, ""));
    [imports(module, code), imports(&[module, &["tests".into()]].concat(), tests)].concat()
}

fn module(path: &str) -> Vec<String> {
    path.split('/').filter(|&name| name != "mod").map(Into::into).collect()
}

/// Lists the wrong imports of one module.
fn faults(module: &[String], source: &str) -> Vec<String> {
    let is_another_command = |import: &[String]| match (module, import) {
        ([layer, ours, ..], [other_layer, theirs, ..]) => {
            layer == "commands" && other_layer == layer && theirs != ours && theirs != "shared"
        }
        _ => false,
    };
    let (path, imports) = (module.join("/"), imports_with_tests(module, source).into_iter());
    let wrong =
        imports.filter(|import| depth(import) < depth(module) || is_another_command(import));
    let mut faults: Vec<_> = wrong.map(|to| format!("{path} imports {}", to.join("::"))).collect();
    if depth(module) > 1 {
        let top_only = Regex::new(r"clap::|indicatif::|IsTerminal|io::std(in|err)\b").unwrap();
        let used = top_only.find_iter(source);
        faults.extend(used.map(|found| format!("{path} uses {}", found.as_str())));
    }
    faults
}

/// Lists the pairs of files that import each other.
fn pairs(files: &Files) -> Vec<String> {
    let imported_files = |(module, source): (&Vec<String>, &String)| {
        let file = |import: Vec<String>| files.keys().rfind(|file| import.starts_with(file));
        imports_with_tests(module, source).into_iter().filter_map(file).collect::<Vec<_>>()
    };
    let imported: BTreeMap<_, _> =
        files.iter().map(|file| (file.0, imported_files(file))).collect();
    let pairs = imported.iter().flat_map(|(&from, all)| all.iter().map(move |&to| (from, to)));
    let pairs = pairs.filter(|&(from, to)| from < to && imported[to].contains(&from));
    pairs.map(|(from, to)| format!("{} and {}", from.join("/"), to.join("/"))).collect()
}

fn files_below(folder: &Path, prefix: &str) -> Files {
    let mut files = Files::new();
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let path = format!("{prefix}{}", entry.file_stem().unwrap().display());
        if entry.is_dir() {
            files.extend(files_below(&entry, &format!("{path}/")));
        } else if entry.extension().is_some_and(|extension| extension == "rs") {
            files.insert(module(&path), fs::read_to_string(entry).unwrap());
        }
    }
    files
}

#[test]
fn no_import_goes_up_a_layer_or_across_to_another_command() {
    let files = files_below(Path::new("src/bin/circle"), "");
    let faults: Vec<_> = files.iter().flat_map(|(module, source)| faults(module, source)).collect();
    assert_eq!(faults, [""; 0]);
}

#[test]
fn no_two_files_import_each_other() {
    assert_eq!(pairs(&files_below(Path::new("src/bin/circle"), "")), [""; 0]);
}

/// Lists the lines of the files below `folder` that match `pattern`.
fn lines_with(folder: &str, pattern: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let files = walkdir::WalkDir::new(Path::new("src/bin/circle").join(folder));
    let is_code = |path: &Path| path.is_file() && !path.ends_with("tests.rs");
    let files = files.into_iter().map(Result::unwrap).filter(|entry| is_code(entry.path()));
    let texts: Vec<_> = files.map(|file| fs::read_to_string(file.path()).unwrap()).collect();
    texts
        .iter()
        .flat_map(|text| text.lines().take_while(|line| *line != "mod tests {"))
        .filter(|line| pattern.is_match(line))
        .map(Into::into)
        .collect()
}

#[test]
fn no_driver_names_a_class_or_a_method_of_a_game() {
    let names = r"CircularList|ArrayGame|LinkedGame|playRound|completeGame|toggleVerbose";
    assert_ne!(lines_with("exercises", names), [""; 0]);
    assert_eq!(lines_with("languages/drivers", names), [""; 0]);
}

#[test]
fn only_the_top_layers_know_a_language() {
    let names = r"(?i)^\s*[^/\s].*(java|python|c\+\+|cpp)";
    assert_ne!(lines_with("languages", names), [""; 0]);
    for layer in ["checker", "exercises", "nodes", "vocabulary", "formats"] {
        assert_eq!(lines_with(layer, names), [""; 0], "{layer}");
    }
}

#[test]
fn the_checker_and_the_layers_below_the_exercises_know_no_game() {
    let names = r"Game::[A-Z]|exercises::(list|nochoice|survivor|josephus)\b";
    assert_ne!(lines_with("plan", names), [""; 0]);
    for layer in ["checker", "nodes", "vocabulary", "process", "work"] {
        assert_eq!(lines_with(layer, names), [""; 0], "{layer}");
    }
}

#[test]
fn a_plan_runs_nothing() {
    let names = r"process::(program|driver|start)|work::builds|\.run\(";
    assert_ne!(lines_with("source", names), [""; 0]);
    assert_eq!(lines_with("plan", names), [""; 0]);
}

#[test]
fn each_way_for_two_files_to_import_each_other_is_noticed() {
    for files in [
        [("io/a", "use super::b::B;"), ("io/b", "use crate::io::{a, c};")],
        [("io/mod", "mod a;\nfn f() { a::g() }"), ("io/a", "use super::f;")],
    ] {
        assert_eq!(pairs(&files.map(|(path, code)| (module(path), code.into())).into()).len(), 1);
    }
}

#[test]
fn each_kind_of_wrong_import_is_noticed() {
    for (path, source) in [
        ("io/count", "use crate::exercises::list;"),
        ("exercises/list/mod", "use crate::{io::json, checker::Checker};"),
        ("checker/hint", "let bar = super::super::commands::shared::progress::Progress::new();"),
        ("formats/deal", "use crate::exercises::facts::Facts;"),
        ("checker/session", "use crate::source::submission::Submission;"),
        ("languages/python", "use crate::source::target::Target;"),
        ("source/work", "use crate::course::students::Student;"),
        ("commands/bench/mod", "use super::survivor::Args;"),
        ("commands/deal", "use crate::commands::{shared, nochoice};"),
        ("commands/shared/flags", "use crate::commands::check::Args;"),
        ("commands/completions", "use crate::cli::Cli;"),
        ("plot/mod", "#[derive(clap::ValueEnum)]"),
    ] {
        assert_eq!(faults(&module(path), source).len(), 1, "{path}: {source}");
    }
}
