//! C and C++. They have no reflection, so `glue` writes the code that joins each entry to our driver.

mod compile;
mod fields;
mod files;
mod glue;
mod list;
mod slips;

use std::path::Path;
use std::sync::OnceLock;

use super::language::{Entry, Language, Place, Style, Toolchain, Trace, Traits};
use super::outline::Syntax;
use super::site::Tool;
use super::tools::path_in;
use crate::exercises::game::Game;
use crate::process::call::Ability;
use crate::process::sandbox::room::has_low_limits;

pub static C: Language = Language {
    name: "c",
    title: "C",
    extensions: &["c"],
    family: "c",
    assignment: None,
    syntax: Syntax {
        free_words: &[
            "new", "delete", "class", "this", "template", "operator", "public", "private", "try",
            "throw",
        ],
        ..SYNTAX
    },
    traits: Traits {
        is_script: false,
        can_call: |_| false,
        ability: Ability::Methods,
        arrays_have_length: false,
    },
    toolchain: toolchain("CC", &["cc", "gcc", "clang"], "GCC or Clang"),
    includes: files::included,
    uses: files::has_definition_for,
    build: compile::build,
    can_share: has_name,
    trace: Trace::Sanitizer(compile::sanitizer_report),
    forbidden: |_| None,
    slip: slips::find,
    style: STYLE,
    control: || "int sum(int n, int k) { return n + k; }",
};

pub static CPP: Language = Language {
    name: "cpp",
    title: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "tpp"],
    family: "c",
    assignment: Some(Game::Survivor),
    syntax: SYNTAX,
    traits: Traits {
        is_script: false,
        can_call: |class| !class.is_generic,
        ability: Ability::Memory,
        arrays_have_length: false,
    },
    toolchain: toolchain("CXX", &["c++", "g++", "clang++"], "GCC (g++) or Clang"),
    includes: files::included,
    uses: files::has_definition_for,
    build: compile::build,
    can_share: has_name,
    trace: Trace::Sanitizer(compile::sanitizer_report),
    forbidden: |_| None,
    slip: slips::find,
    style: STYLE,
    control: cpp_control,
};

const SYNTAX: Syntax = Syntax {
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    is_untyped: false,
    free_words: &[],
    newer_forms: &[],
    types: &["class_specifier", "struct_specifier"],
    functions: &["function_definition"],
    variables: &["declaration", "field_declaration"],
    input: &[
        "cin >>",
        "( cin",
        ":: cin ,",
        "scanf (",
        "scanf_s (",
        "stdin",
        "gets (",
        "getchar (",
        "argv [ 1",
    ],
};

const STYLE: Style = Style { new: "new ", null: "NULL", member: "->", end: ";", text_method: "" };

const fn toolchain(
    variable: &'static str,
    names: &'static [&'static str],
    install: &'static str,
) -> Toolchain {
    Toolchain {
        variable: Some(variable),
        names,
        other_folders: Vec::new,
        install,
        version_flag: "-dumpversion",
        oldest: ([9, 0], "GCC 9 or Clang 9"),
        folder_variables: &[
            "LIBRARY_PATH",
            "CPATH",
            "C_INCLUDE_PATH",
            "CPLUS_INCLUDE_PATH",
            "SDKROOT",
            "DEVELOPER_DIR",
        ],
        fixed_variables: &[],
        // Outside the home folder, a script around a compiler usually adds flags that it needs.
        // On macOS it only looks for the real one, with files that the sandbox closes.
        question: |place| {
            (place == Place::Home || cfg!(target_os = "macos")).then_some(&[
                "-###",
                "-E",
                "-x",
                "c",
                "/dev/null",
            ])
        },
        use_answer,
        found: OnceLock::new(),
    }
}

fn use_answer(answer: &str, tool: &mut Tool) {
    let name = Path::new(&tool.words[0]).file_name().unwrap_or_default();
    let clang = path_in(answer, r"InstalledDir: (.+)").map(|folder| folder.join(name));
    tool.move_to(path_in(answer, r"COLLECT_GCC=(.+)").or(clang));
    tool.needs.set_folders("SDKROOT", Vec::from_iter(path_in(answer, r#""-isysroot" "([^"]+)""#)));
}

/// A whole program has a `main` of its own, so it shares no build.
fn has_name(entry: &Entry<'_>) -> bool {
    entry.name().is_some()
}

/// Most of what a C++ compiler needs depends on the headers, and students often take them all.
fn cpp_control() -> &'static str {
    match has_low_limits() {
        true => "#include <bits/stdc++.h>\nint sum(int n, int k) { return n + k; }",
        false => "#include <iostream>\nint sum(int n, int k) { return n + k; }",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_real_compiler_and_its_sdk_are_found_behind_the_one_of_macos() {
        let folder = tempfile::tempdir().unwrap();
        let [bin, sdk] =
            ["Xcode 16.app/bin", "Xcode 16.app/MacOSX.sdk"].map(|it| folder.path().join(it));
        crate::languages::site::write(&bin.join("c++"), "").unwrap();
        std::fs::create_dir(&sdk).unwrap();
        let answer = format!(
            "Apple clang version 16.0.0\nInstalledDir: {}\n \"clang\" \"-cc1\" \"-isysroot\" \"{}\" \"-x\"",
            bin.display(),
            sdk.display()
        );
        let mut tool = Tool { words: vec!["/usr/bin/c++".into()], needs: Default::default() };
        use_answer(&answer, &mut tool);
        assert_eq!(tool.words, [bin.join("c++")]);
        assert_eq!(tool.needs.variables, [("SDKROOT", Some(sdk.clone().into()))]);
        assert_eq!(tool.needs.paths, [sdk]);
    }
}
