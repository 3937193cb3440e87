//! The binary's imports go only down its layers, and only the top touches the terminal.

use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// From the top down. Anything else is a top file.
const LAYERS: [&[&str]; 4] = [&["commands"], &["checker"], &["exercises"], &["io", "plot"]];

fn depth(module: &[String]) -> usize {
    LAYERS.iter().position(|layer| layer.contains(&module[0].as_str())).map_or(0, |at| at + 1)
}

/// The modules that `source` names through `crate::` or `super::`, as paths from the root.
fn imports(module: &[String], source: &str) -> Vec<Vec<String>> {
    let path = Regex::new(r"\b(crate::|(?:super::)+)((?:\w+::)*)(\w+|\*|\{[^;]*\})").unwrap();
    let mut imports = Vec::new();
    for found in path.captures_iter(source) {
        let kept = match &found[1] {
            "crate::" => 0,
            supers => module.len().saturating_sub(supers.matches("super").count()),
        };
        for last in found[3].split(['{', '}', ',']).map(str::trim).filter(|it| !it.is_empty()) {
            let rest = found[2].split_terminator("::").chain(last.split("::")).map(str::to_owned);
            imports.push(module[..kept].iter().cloned().chain(rest).collect());
        }
    }
    imports
}

/// What is wrong with the file at `path`, which is given from the binary's root and without `.rs`.
fn faults(path: &str, source: &str) -> Vec<String> {
    let module: Vec<String> = path.split('/').filter(|&it| it != "mod").map(Into::into).collect();
    let (code, tests) = source.split_once("mod tests {").unwrap_or((source, ""));
    let test_module = [&module[..], &["tests".into()]].concat();
    let is_another_command = |import: &[String]| match (&module[..], import) {
        ([layer, ours, ..], [other_layer, theirs, ..]) => {
            layer == "commands" && other_layer == layer && theirs != ours && theirs != "shared"
        }
        _ => false,
    };
    let wrong = [imports(&module, code), imports(&test_module, tests)]
        .into_iter()
        .flatten()
        .filter(|import| depth(import) < depth(&module) || is_another_command(import));
    let mut faults: Vec<_> = wrong.map(|it| format!("{path} imports {}", it.join("::"))).collect();
    if depth(&module) > 1 {
        let top_only = Regex::new(r"clap::|indicatif::|IsTerminal|io::std(in|err)\b").unwrap();
        faults.extend(top_only.find_iter(source).map(|it| format!("{path} uses {}", it.as_str())));
    }
    faults
}

fn faults_below(folder: &Path, prefix: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let of_entry = |entry: std::path::PathBuf| {
        let path = format!("{prefix}{}", entry.file_stem().unwrap().display());
        match entry.is_dir() {
            true => faults_below(&entry, &format!("{path}/")),
            false => faults(&path, &fs::read_to_string(entry).unwrap()),
        }
    };
    entries.flat_map(of_entry).collect()
}

#[test]
fn no_import_goes_up_a_layer_or_across_to_another_command() {
    assert_eq!(faults_below(Path::new("src/bin/circle"), ""), [""; 0]);
}

#[test]
fn each_kind_of_wrong_import_is_noticed() {
    for (path, source) in [
        ("io/count", "use crate::exercises::list;"),
        ("exercises/list/mod", "use crate::{io::json, checker::Checker};"),
        ("checker/hint", "let bar = super::super::commands::shared::progress::Progress::new();"),
        ("commands/bench/mod", "use super::survivor::Args;"),
        ("commands/deal", "use crate::commands::{shared, nochoice};"),
        ("commands/shared/flags", "use crate::commands::check::Args;"),
        ("commands/completions", "use crate::cli::Cli;"),
        ("plot/mod", "#[derive(clap::ValueEnum)]"),
    ] {
        assert_eq!(faults(path, source).len(), 1, "{path}: {source}");
    }
}
