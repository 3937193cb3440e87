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
use super::work::{SourceFile, Work, write};
use crate::process::program::Program;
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
const OLD_C: [&str; 4] =
    ["-std=gnu11", "-Wno-implicit", "-Wno-int-conversion", "-Wno-incompatible-pointer-types"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Check,
    Timing,
    /// A sanitizer only finds the line of a failure. Verdicts come from the plain build.
    Locating,
}

#[derive(Clone)]
pub struct Build<'a> {
    pub work: &'a Work,
    /// Messages say that this does not compile.
    pub what: String,
    /// Our driver includes the first of these files.
    pub files: Vec<&'a SourceFile>,
    /// This is the code that follows that file in our driver. A whole program has none.
    pub driver: Option<String>,
    pub flags: Vec<&'static str>,
    /// Each of these replaces some bytes of a file.
    pub edits: Vec<(&'a SourceFile, Range<usize>, String)>,
    /// If this is set, the standard headers are always supplied, and not only after a failure.
    pub needs_headers: bool,
}

impl<'a> Build<'a> {
    pub fn program(work: &'a Work, file: &'a SourceFile) -> Self {
        let files = files_for(work, file, |_| false);
        Self {
            work,
            what: file.name(),
            files,
            driver: None,
            flags: Vec::new(),
            edits: Vec::new(),
            needs_headers: false,
        }
    }

    pub fn function(
        work: &'a Work,
        Call { file, function, takes_players, takes_k }: Call<'a>,
    ) -> Self {
        let mut build = Self::program(work, file);
        let is_method = function
            .owner()
            .is_some_and(|class| build.files.iter().any(|file| file.defines_type(class)));
        let owner = function.owners.join("::");
        let owner = if is_method {
            format!("(new {owner}())->")
        } else if owner.is_empty() {
            owner
        } else {
            owner + "::"
        };
        // A variable of the declared type can also be given to a reference.
        let first = if takes_players { "circle_players" } else { "circle_n" };
        let mut driver = format!(
            "#define CIRCLE_CALL {owner}{}({first}{})\n",
            function.name,
            if takes_k { ", circle_k" } else { "" }
        );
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
        if file.outline.code.has("ListNode")
            && build.files.iter().all(|file| !file.defines_type("ListNode"))
        {
            build.flags.push("-DCIRCLE_LIST_NODE");
        }
        build
    }

    pub fn run(&self, purpose: Purpose) -> Result<Program> {
        let language = self.files[0].language;
        let (compiler, folder) = (language.tool()?, self.work.new_folder()?);
        let (ours, sources) = (folder.join(OURS), folder.join("sources"));
        let executable = folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let units = self.stage(&ours, &sources, language)?;
        let attempt = |supplies: bool| {
            let mut flags = match (language, supplies) {
                (Language::C, _) => OLD_C.to_vec(),
                (_, false) => vec!["-std=gnu++17"],
                (_, true) => vec!["-std=gnu++2a"],
            };
            flags.extend(match purpose {
                Purpose::Check => &["-O0"][..],
                Purpose::Timing => &["-O2"],
                Purpose::Locating => &[
                    "-g",
                    "-fsanitize=address,undefined",
                    "-fno-sanitize-recover=all",
                    "-DCIRCLE_SANITIZED",
                ],
            });
            flags.extend(["-w", "-pipe"].iter().chain(&self.flags));
            flags.extend(self.driver.as_ref().map(|_| "-Dmain=circle_unused_main"));
            // A library that is loaded at run time would not use our driver's `operator new`.
            flags.extend(cfg!(windows).then_some("-static"));
            let mut command =
                [compiler.clone(), flags.into_iter().map(OsString::from).collect()].concat();
            if supplies {
                command.extend(["-include".into(), ours.join(DRIVERS[3].0).into()]);
            }
            command.extend([
                "-idirafter".into(),
                ours.clone().into(),
                "-o".into(),
                executable.clone().into(),
            ]);
            command.extend(units.iter().map(OsString::from).chain(["-lm".into()]));
            let failed = build::run(self.work.program(&command, &[&sources])?)?;
            Ok(failed.map_or(Ok(()), |mut failed| {
                failed.messages = without_driver(&failed.messages);
                Err(failed)
            }))
        };
        let attempts =
            [false, true].into_iter().filter(|&supplies| supplies || !self.needs_headers);
        first_that_compiles(self.work, language, &self.what, attempts.map(attempt))?;
        self.work.program(&[executable.into()], &[&sources])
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
        DRIVERS.iter().try_for_each(|(name, text)| write(&ours.join(name), text))?;
        let included = self.files.iter().flat_map(|file| included(self.work, file)).collect_vec();
        let others = self.files[1..]
            .iter()
            .filter(|file| !file.is_header() && !included.iter().any(|other| other.is(file)));
        let mut units =
            self.files[..1].iter().chain(others).map(|file| sources.join(&file.path)).collect_vec();
        if let Some(driver) = &self.driver {
            units[0] = ours.join(if language == Language::C { "main.c" } else { "main.cpp" });
            write(&units[0], &format!("#include {}\n{driver}", quoted(self.files[0])))?;
        }
        Ok(units)
    }

    /// Runs `input` under a sanitizer, and returns its report. There is none if no sanitizer is installed.
    pub fn sanitizer_report(&self, input: &ProgramInput, finds_leaks: bool) -> Option<String> {
        let (mut program, folder) =
            (self.run(Purpose::Locating).ok()?, self.work.new_folder().ok()?);
        // The report goes to a file, so that the program's own output cannot hide it.
        let log = format!(
            "log_path='{}':handle_abort=1:handle_sigill=1:print_stacktrace=1",
            folder.join("report").display()
        );
        let leaks = if finds_leaks { "" } else { ":detect_leaks=0" };
        program.variables.extend([
            ("ASAN_OPTIONS", format!("{log}{leaks}:alloc_dealloc_mismatch=0").into()),
            ("UBSAN_OPTIONS", log.into()),
        ]);
        let line = format!("{}{}", input.arguments.join(" "), input.stdin.replace('\n', " "));
        let input = if self.driver.is_some() { &line.into() } else { input };
        let run = program.run(input, 1 << 24, Isolation::OwnProcess).ok()?;
        let reports = fs::read_dir(folder)
            .ok()?
            .flatten()
            .filter_map(|file| fs::read_to_string(file.path()).ok());
        let report = reports.chain([run.stderr_end]).join("\n");
        Some(program.renames.iter().fold(report, |report, (from, to)| report.replace(from, to)))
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
