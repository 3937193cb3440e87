//! Builds C and C++ code, as a whole program or with one of our drivers.

use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::build::{self, first_that_compiles};
use super::language::Language;
use super::needs::{files_for, include, included};
use super::target::Call;
use super::tools;
use super::work::{SourceFile, Work, write};
use crate::io::file::{file_name, paths_in};
use crate::process::driver::with_tag;
use crate::process::program::{Kind, Program};
use crate::process::run::ProgramInput;
use crate::process::runner::{Isolation, Runner};

/// Every file of ours has this in its path, so that messages about it can be left out.
const OURS: &str = "circle-driver";
const DRIVERS: [(&str, &str); 4] = [
    ("function.h", include_str!("drivers/function.h")),
    ("survivor.h", include_str!("drivers/survivor.h")),
    ("memory.h", include_str!("drivers/memory.h")),
    ("bits/stdc++.h", include_str!("drivers/supplied.h")),
];
/// Newer compilers refuse these habits of old C, which most courses still allow.
const OLD_C: &[&str] =
    &["-std=gnu11", "-Wno-implicit", "-Wno-int-conversion", "-Wno-incompatible-pointer-types"];
const SANITIZERS: &[&str] =
    &["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-DCIRCLE_SANITIZED"];
/// With this flag, the standard headers are always supplied, and not only after a failure.
pub const TRACKS_MALLOC: &str = "-DCIRCLE_TRACKS_MALLOC";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Check,
    Timing,
    /// A sanitizer only finds the line of a failure. Verdicts come from the plain build.
    Locating,
}

/// This replaces some bytes of a file with a text.
pub type Edit<'a> = (&'a SourceFile, Range<usize>, String);

pub struct Build<'a> {
    pub work: &'a Work,
    /// Messages say that this does not compile.
    pub what: String,
    /// Our driver includes the first of these files.
    pub files: Vec<&'a SourceFile>,
    /// This is the code that follows that file in our driver. A whole program has none.
    pub driver: Option<String>,
    pub flags: Vec<&'static str>,
    pub edits: Vec<Edit<'a>>,
}

impl<'a> Build<'a> {
    pub fn program(work: &'a Work, file: &'a SourceFile) -> Self {
        let files = files_for(work, file);
        Self { work, what: file.name(), files, driver: None, flags: Vec::new(), edits: Vec::new() }
    }

    pub fn function(work: &'a Work, call: Call<'a>) -> Self {
        let Call { file, function, takes_players, takes_k } = call;
        let mut build = Self::program(work, file);
        let defines = |class: &str| build.files.iter().any(|file| file.defines_type(class));
        let needs_list_node = file.outline.code.has("ListNode") && !defines("ListNode");
        let name = match function.owner().is_some_and(defines) {
            true => format!("(new {}())->{}", function.owners.join("::"), function.name),
            false => function.full_name("::"),
        };
        // A variable of the declared type can also be given to a reference.
        let first = if takes_players { "circle_players" } else { "circle_n" };
        let second = if takes_k { ", circle_k" } else { "" };
        let mut driver = format!("#define CIRCLE_CALL {name}({first}{second})\n");
        if takes_players {
            driver += &format!("#define CIRCLE_PLAYERS {}\n", function.parameters[0].declared_type);
        }
        let returns = &function.returns;
        if returns == "void" || returns.ends_with('*') || returns.starts_with("struct ") {
            driver += "#define CIRCLE_VOID\n";
        }
        build.driver = Some(driver + "#include \"function.h\"\n");
        build.flags.extend((file.language == Language::Cpp).then_some("-fno-access-control"));
        build.flags.push("-DCIRCLE_LEETCODE");
        build.flags.extend(needs_list_node.then_some("-DCIRCLE_LIST_NODE"));
        build
    }

    pub fn run(&self, purpose: Purpose) -> Result<Program> {
        self.run_in(&self.work.new_folder()?, purpose)
    }

    fn run_in(&self, folder: &Path, purpose: Purpose) -> Result<Program> {
        let language = self.files[0].language;
        let compiler = tools::find(language)?;
        let (ours, sources) = (folder.join(OURS), folder.join("sources"));
        let executable = folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let units = self.stage(&ours, &sources, language)?;
        let program = |kind, command: &[OsString]| {
            let mut program = self.work.program(kind, command, &compiler.needs, Some(folder))?;
            program.hide_folder(&sources);
            anyhow::Ok(program)
        };
        let attempt = |supplies: bool| {
            let standard = match (language, supplies) {
                (Language::C, _) => OLD_C,
                (_, false) => &["-std=gnu++17"],
                (_, true) => &["-std=gnu++2a"],
            };
            let for_purpose = match purpose {
                Purpose::Check => &["-O0"],
                Purpose::Timing => &["-O2"],
                Purpose::Locating => SANITIZERS,
            };
            let mut flags = [standard, for_purpose, &["-w"], &self.flags].concat();
            flags.extend(self.driver.as_ref().map(|_| "-Dmain=circle_unused_main"));
            // A library that is loaded at run time would not use our driver's `operator new`.
            flags.extend(cfg!(windows).then_some("-static"));
            let mut command = compiler.words.clone();
            command.extend(flags.iter().map(OsString::from));
            if supplies {
                command.extend(["-include".into(), ours.join(DRIVERS[3].0).into()]);
            }
            command.extend(["-idirafter".into(), ours.clone().into()]);
            command.extend(["-o".into(), executable.clone().into()]);
            command.extend(units.iter().map(OsString::from).chain(["-lm".into()]));
            let built = build::run(self.work, program(Kind::Compiler, &command)?)?;
            Ok(built.map_err(|failed| failed.with_messages(without_driver)))
        };
        let needs_headers = self.flags.contains(&TRACKS_MALLOC);
        let attempts = [false, true].into_iter().filter(|&supplies| supplies || !needs_headers);
        first_that_compiles(&self.what, &self.files, attempts.map(attempt))?;
        program(Kind::Tested, &[executable.into()])
    }

    /// Writes every file that the build reads, and returns those that are compiled.
    fn stage(&self, ours: &Path, sources: &Path, language: Language) -> Result<Vec<PathBuf>> {
        let quoted = |file: &SourceFile| {
            format!("\"{}\"", sources.join(&file.path).display()).replace('\\', "/")
        };
        for &file in &self.files {
            let includes = file.outline.imports.iter();
            let includes = includes.filter_map(|(spelled, bytes)| {
                Some((bytes.clone(), quoted(include(self.work, file, spelled)?)))
            });
            let edits = self.edits.iter().filter(|(edited, ..)| edited.is(file));
            let edits = includes.chain(edits.map(|(_, bytes, new)| (bytes.clone(), new.clone())));
            let mut text = file.text.clone();
            for (bytes, new) in edits.sorted_by_key(|(bytes, _)| bytes.start).rev() {
                text.replace_range(bytes, &new);
            }
            write(&sources.join(&file.path), &text)?;
        }
        DRIVERS.iter().try_for_each(|(name, text)| write(&ours.join(name), &with_tag(text)))?;
        let included = self.files.iter().flat_map(|file| included(self.work, file)).collect_vec();
        let is_unit = |file: &&&SourceFile| {
            file.is(self.files[0])
                || !(file.is_header() || included.iter().any(|other| other.is(file)))
        };
        let mut units =
            self.files.iter().filter(is_unit).map(|file| sources.join(&file.path)).collect_vec();
        if let Some(driver) = &self.driver {
            units[0] = ours.join(if language == Language::C { "main.c" } else { "main.cpp" });
            write(&units[0], &format!("#include {}\n{driver}", quoted(self.files[0])))?;
        }
        Ok(units)
    }

    /// Runs `input` under a sanitizer, and returns its report. There is none if no sanitizer is installed.
    pub fn sanitizer_report(&self, input: &ProgramInput, finds_leaks: bool) -> Option<String> {
        let folder = self.work.new_folder().ok()?;
        let mut program = self.run_in(&folder, Purpose::Locating).ok()?;
        // The report goes to a file, so that the program's own output cannot hide it.
        let log = format!("log_path='{}'", folder.join("report").display());
        let log = log + ":handle_abort=1:handle_sigill=1:print_stacktrace=1";
        let leaks = if finds_leaks { "" } else { ":detect_leaks=0" };
        program.variables.extend([
            ("ASAN_OPTIONS", Some(format!("{log}{leaks}:alloc_dealloc_mismatch=0").into())),
            ("UBSAN_OPTIONS", Some(log.into())),
        ]);
        let line = format!("{}{}", input.arguments.join(" "), input.stdin.replace('\n', " "));
        let input = if self.driver.is_some() { &line.into() } else { input };
        let run = program.run(input, 1 << 24, Isolation::OwnProcess).ok()?;
        // The program could have left a pipe or a huge file under such a name.
        let is_report = |path: &PathBuf| {
            file_name(path).starts_with("report")
                && path.symlink_metadata().is_ok_and(|file| file.is_file() && file.len() < 1 << 20)
        };
        let reports = paths_in(&folder).ok()?.into_iter().filter(is_report).take(2);
        let reports = reports.flat_map(fs::read_to_string);
        Some(program.renamed(&reports.chain([run.stderr_end]).join("\n")))
    }
}

/// Keeps the text of an error that is found in our driver, but not its place or its code.
fn without_driver(messages: &str) -> String {
    let mut is_in_driver = false;
    let lines = messages.lines().filter_map(|line| {
        let is_quoted_code = line.starts_with(' ') && !line.trim_start().starts_with("from ");
        is_in_driver = line.contains(OURS) || (is_in_driver && is_quoted_code);
        let error =
            line.find("undefined reference").or(line.find("error:").filter(|_| is_in_driver));
        let is_noise =
            is_in_driver || line.contains(".o: in function") || line.starts_with("collect2");
        error.map(|start| &line[start..]).or((!is_noise).then_some(line))
    });
    lines.dedup().map(|line| format!("{line}\n")).collect()
}
