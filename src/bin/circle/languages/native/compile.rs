//! Compiles the files of a job side by side, and links them.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::files::{include, included, is_header};
use super::{fields, glue};
use crate::io::file::{file_name, paths_in};
use crate::io::regex;
use crate::languages::build::{self, Failed, first_that_compiles};
use crate::languages::language::{Built, EntryKind, Job, Purpose, SourceFile};
use crate::languages::needs::files_without;
use crate::languages::site::{Stakes, Tool, write};
use crate::languages::tools;
use crate::process::call::Ability;
use crate::process::driver::{Driver, with_tag};
use crate::process::parallel;
use crate::process::program::{Kind, Program};
use crate::process::run::ProgramInput;
use crate::process::runner::{Runner, Terms};

/// Every file of ours has this in its path, so that messages about it can be left out.
const OURS: &str = "circle-driver";
/// The files of the work are written into this folder.
const THEIRS: &str = "circle-sources";
const SUPPLIED: &str = "bits/stdc++.h";
const COUNTED: &str = "counted.h";
const HEADERS: [(&str, &str); 9] = [
    ("first/conio.h", include_str!("../drivers/conio.h")),
    ("malloc.h", "#include <stdlib.h>\n"),
    ("pages.h", include_str!("../drivers/pages.h")),
    (COUNTED, include_str!("../drivers/counted.h")),
    ("driver.h", include_str!("../drivers/driver.h")),
    ("blocks.h", include_str!("../drivers/blocks.h")),
    ("fields.h", include_str!("../drivers/fields.h")),
    ("snapshot.h", include_str!("../drivers/snapshot.h")),
    (SUPPLIED, include_str!("../drivers/supplied.h")),
];
/// Newer compilers refuse these habits of old C, which most courses still allow.
const OLD_C: &[&str] = &[
    "-Wno-implicit",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-Wno-error=return-type",
];
/// Some compilers only warn about these, and others refuse them.
const LOOSE_CPP: &[&str] = &["-Wno-narrowing", "-Wno-register", "-Wno-reorder"];
const WARNINGS: &[&str] =
    &["-Wall", "-Wempty-body", "-Wno-sign-compare", "-Wno-unknown-warning-option"];
/// The usual standard comes first. Code may also need a newer one, or use a name that it has taken.
const C_STANDARDS: &[&str] = &["gnu11", "gnu11", "gnu2x"];
const CPP_STANDARDS: &[&str] = &["gnu++17", "gnu++2b", "gnu++2a", "gnu++14"];
const UNKNOWN_STANDARD: &str = "error: (unrecognized|invalid value).*-std=";
const SANITIZERS: &[&str] = &["-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// One way to compile the code.
#[derive(Clone, Copy)]
struct Attempt {
    standard: &'static str,
    /// If this is set, code that is no assignment's class gets the standard headers, and may bend the rules.
    is_lenient: bool,
    lists_fields: bool,
}

struct Build<'a> {
    job: &'a Job<'a>,
    files: Vec<&'a SourceFile>,
    compiler: &'static Tool,
    folder: PathBuf,
    is_c: bool,
    /// A whole program needs none.
    has_driver: bool,
    /// This is `None` if no class is built.
    ability: Option<Ability>,
    /// A list that sets its own task is built alone.
    is_list: bool,
}

pub fn build(job: &Job<'_>) -> Result<Built> {
    let (program, messages) = Build::new(job)?.run()?;
    Ok(Built { runners: runners(job, program), messages })
}

/// Runs `input` under a sanitizer, and returns its report. There is none if no sanitizer is installed.
pub fn sanitizer_report(job: &Job<'_>, input: &ProgramInput, finds_leaks: bool) -> Option<String> {
    let build = Build::new(job).ok()?;
    let (mut program, _) = build.run().ok()?;
    // The report goes to a file, so that the program's own output cannot hide it.
    let log = format!("log_path='{}'", build.folder.join("report").display());
    let log = log + ":handle_abort=1:handle_sigill=1:print_stacktrace=1:allow_addr2line=1";
    let leaks = if finds_leaks { "" } else { ":detect_leaks=0" };
    program.variables.extend([
        ("ASAN_OPTIONS", Some(format!("{log}{leaks}:alloc_dealloc_mismatch=0").into())),
        ("UBSAN_OPTIONS", Some(log.into())),
    ]);
    let run = runners(job, program)[0]
        .run(input, Terms { max_output: 1 << 24, ..Terms::PROBE }.hasty())
        .ok()?;
    // The program could have left a pipe or a huge file under such a name.
    let is_report = |path: &PathBuf| {
        file_name(path).starts_with("report")
            && path.symlink_metadata().is_ok_and(|file| file.is_file() && file.len() < 1 << 20)
    };
    let reports = paths_in(&build.folder).ok()?.into_iter().filter(is_report).take(2);
    let report = reports.flat_map(fs::read_to_string).chain([run.stderr_end]).join("\n");
    Some(build.program(Kind::Tested, &build.compiler.words).ok()?.renamed(&report))
}

fn runners(job: &Job<'_>, program: Program) -> Vec<Arc<dyn Runner>> {
    if job.entries[0].name().is_none() {
        return vec![Arc::new(program)];
    }
    let (driver, names) =
        (Driver::new(program), job.entries.iter().filter_map(|entry| entry.name()));
    let callees = names.enumerate().map(|(address, name)| driver.callee(address.to_string(), name));
    callees.map(|callee| Arc::new(callee) as _).collect()
}

impl<'a> Build<'a> {
    fn new(job: &'a Job<'a>) -> Result<Self> {
        let abilities = job.entries.iter().filter_map(|entry| match entry.kind {
            EntryKind::Class(_, ability) => Some(ability),
            _ => None,
        });
        Ok(Self {
            job,
            files: job.files(),
            compiler: tools::find(job.language())?,
            folder: job.site.new_folder()?,
            is_c: job.language().name == "c",
            has_driver: job.entries[0].name().is_some(),
            ability: abilities.max(),
            is_list: matches!(job.entries[0].kind, EntryKind::List(_)),
        })
    }

    /// Returns the program and the compiler's warnings.
    fn run(&self) -> Result<(Program, String)> {
        let units = self.stage()?;
        let executable =
            self.folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let standards = if self.is_c { C_STANDARDS } else { CPP_STANDARDS };
        // The control is right in every standard, so no other can mend its build.
        let is_control = self.job.site.conditions.stakes == Stakes::Control;
        let standards = if is_control { &standards[..1] } else { standards };
        let (mut knows_newest, mut has_compiled) = (false, false);
        let attempts = standards.iter().enumerate().filter_map(|(place, &standard)| {
            // C++20 is only for a compiler that is too old for C++23. In C++, no other standard mends an
            // error of the linker.
            if (standard == "gnu++2a" && knows_newest) || (has_compiled && !self.is_c) {
                return None;
            }
            let lists_fields = self.watches_memory() && (self.is_list || standard != "gnu++14");
            let is_lenient = place > 0 && self.ability.is_none();
            let mut attempt = Attempt { standard, is_lenient, lists_fields };
            let mut built = self.compile(&units, attempt);
            if lists_fields && says(&built, |messages| messages.contains(fields::FILE)) {
                attempt.lists_fields = false;
                built = self.compile(&units, attempt);
            }
            let is_unknown = place > 0 && says(&built, |it| regex(UNKNOWN_STANDARD).is_match(it));
            knows_newest |= standard == "gnu++2b" && !is_unknown;
            if let Ok(Ok(warnings)) = built {
                has_compiled = true;
                built = self.link(units.len(), &executable, attempt).map(|it| it.map(|_| warnings));
            }
            (!is_unknown).then(|| Ok(built?.map_err(|failed| failed.with_messages(only_errors))))
        });
        let messages = first_that_compiles(self.job, attempts)?;
        Ok((self.program(Kind::Tested, &[executable.into()])?, messages))
    }

    /// Returns the warnings.
    fn compile(&self, units: &[PathBuf], attempt: Attempt) -> Result<Result<String, Failed>> {
        let compile = |(number, unit): (usize, &PathBuf)| {
            let flags = if *unit == self.ours("driver") {
                self.driver_flags()
            } else {
                self.code_flags(attempt.is_lenient)
            };
            let arguments = flags.into_iter().chain(["-c".into(), self.argument(unit)]);
            self.compiler(attempt, arguments, &self.object(number))
        };
        let has_failed = |result: &Result<_>| !matches!(result, Ok(Ok(_)));
        let compiled =
            parallel::map_until(units.iter().enumerate(), self.job.jobs, compile, has_failed);
        let warnings = compiled.iter().flatten().flatten().join("");
        compiled.into_iter().find(has_failed).unwrap_or(Ok(Ok(warnings)))
    }

    fn link(
        &self,
        units: usize,
        output: &Path,
        attempt: Attempt,
    ) -> Result<Result<String, Failed>> {
        let objects = (0..units).map(|number| self.argument(&self.object(number)));
        // A library that is loaded at run time would not use our driver's `operator new`.
        let libraries = ["-lm"].into_iter().chain(cfg!(windows).then_some("-static"));
        self.compiler(attempt, objects.chain(libraries.map(OsString::from)), output)
    }

    fn object(&self, number: usize) -> PathBuf {
        self.folder.join(format!("{number}.o"))
    }

    fn compiler(
        &self,
        Attempt { standard, is_lenient, lists_fields }: Attempt,
        arguments: impl Iterator<Item = OsString>,
        output: &Path,
    ) -> Result<Result<String, Failed>> {
        let habits = if self.is_c { OLD_C } else { LOOSE_CPP };
        let for_purpose = match self.job.purpose {
            Purpose::Check => &["-O0"],
            Purpose::Timing => &["-O2"],
            Purpose::Locating => SANITIZERS,
        };
        let mut command = self.compiler.words.clone();
        command.push(format!("-std={standard}").into());
        command.extend([WARNINGS, habits, for_purpose].concat().into_iter().map(OsString::from));
        command.extend(flags_where([
            ("-DCIRCLE_FIELDS", lists_fields),
            ("-fpermissive", is_lenient && !self.is_c),
            ("-Wno-return-mismatch", is_lenient),
            ("-Wno-return-type", is_lenient),
        ]));
        command.extend([
            "-iquote".into(),
            self.argument(&self.folder),
            // MinGW has a conio.h of its own, which waits for a key and lacks clrscr().
            "-isystem".into(),
            self.argument(&self.folder.join(OURS).join("first")),
            "-idirafter".into(),
            self.argument(&self.folder.join(OURS)),
            "-o".into(),
            self.argument(output),
        ]);
        command.extend(arguments);
        build::run(self.job.site, self.program(Kind::Compiler, &command)?)
    }

    fn code_flags(&self, is_lenient: bool) -> Vec<OsString> {
        let is_function = self.job.has_function();
        let lacks_list_node =
            self.uses("ListNode") && !self.files.iter().any(|file| file.defines_type("ListNode"));
        let mut flags = flags_where([
            ("-Dmain=circle_unused_main", self.has_driver),
            ("-fno-access-control", (is_function || self.is_list) && !self.is_c),
            ("-DCIRCLE_LIST", self.is_list),
            ("-DCIRCLE_LEETCODE", is_function),
            ("-DCIRCLE_LIST_NODE", is_function && lacks_list_node),
        ]);
        let headers = [(SUPPLIED, is_lenient), (COUNTED, self.watches_malloc())];
        for (header, _) in headers.into_iter().filter(|&(_, is_wanted)| is_wanted) {
            flags.extend(["-include".into(), self.argument(&self.folder.join(OURS).join(header))]);
        }
        flags
    }

    fn driver_flags(&self) -> Vec<OsString> {
        flags_where([
            ("-DCIRCLE_WATCHES", self.watches_memory()),
            ("-DCIRCLE_LIST", self.is_list),
            ("-DCIRCLE_UNSYNCED", self.uses("sync_with_stdio") && !self.is_c),
        ])
    }

    fn watches_memory(&self) -> bool {
        (self.ability.is_some() || self.is_list) && self.job.purpose == Purpose::Check
    }

    /// A block that `realloc` moves could not be followed.
    fn watches_malloc(&self) -> bool {
        let is_counted = self.ability == Some(Ability::Memory)
            && (self.uses("malloc (") || self.uses("calloc ("));
        self.watches_memory() && (is_counted || self.is_list) && !self.uses("realloc (")
    }

    fn uses(&self, tokens: &str) -> bool {
        self.files.iter().any(|file| file.outline.code.has(tokens))
    }

    fn program(&self, kind: Kind, command: &[OsString]) -> Result<Program> {
        let mut program =
            self.job.site.program(kind, command, &self.compiler.needs, Some(&self.folder))?;
        let way = self.argument(&self.folder).display().to_string();
        program.hide_folder(&self.folder.join(THEIRS));
        let folders =
            [format!("{way}/{THEIRS}/"), format!("{way}\\{THEIRS}/"), format!("{THEIRS}/")];
        program.renames.extend(folders.map(|folder| (folder, String::new())));
        let names =
            self.files.iter().flat_map(|file| &file.path).map(|name| name.to_string_lossy());
        let names = names.filter(|name| !name.is_ascii()).sorted_by_key(|name| Reverse(name.len()));
        program.renames.extend(names.map(|name| (in_ascii(&name), name.into())));
        Ok(program)
    }

    /// A compiler names a file as it was told of it, so each system gets the same slashes.
    fn argument(&self, file: &Path) -> OsString {
        with_slashes(&self.job.site.way_to(file)).into()
    }

    /// Writes every file that the build reads, and returns those that are compiled.
    fn stage(&self) -> Result<Vec<PathBuf>> {
        let (job, all) = (self.job, self.job.all_files);
        let quoted = |file: &SourceFile| format!("\"{}\"", staged_name(file));
        for &file in &self.files {
            let includes = file.outline.imports.iter();
            let includes = includes.filter_map(|(spelled, bytes)| {
                Some((bytes.clone(), quoted(include(all, file, spelled)?)))
            });
            let edits = includes.chain(glue::missing_bodies(job, file, &self.files));
            let mut text = file.text.clone();
            for (bytes, new) in edits.sorted_by_key(|(bytes, _)| bytes.start).rev() {
                text.replace_range(bytes, &new);
            }
            write(&self.staged(file), &text)?;
        }
        HEADERS
            .iter()
            .try_for_each(|(name, text)| write(&self.folder.join(OURS).join(name), text))?;

        let firsts = self.files_in_glue();
        let taken = self
            .files
            .iter()
            .flat_map(|file| included(all, file))
            .chain(firsts.clone())
            .collect_vec();
        let others = self
            .files
            .iter()
            .filter(|file| !is_header(file) && !taken.iter().any(|other| other.is(file)));
        let mut others = others.map(|file| self.staged(file)).collect_vec();
        let is_own = |file: &&SourceFile| file.functions().any(|it| it.name == "tmpfile");
        if job.site.private_home().is_some()
            && self.uses("tmpfile (")
            && !self.files.iter().any(is_own)
        {
            write(&self.ours("tmpfile"), include_str!("../drivers/tmpfile.c"))?;
            others.push(self.ours("tmpfile"));
        }
        if !self.has_driver {
            return Ok([self.staged(firsts[0])].into_iter().chain(others).collect());
        }
        let includes = firsts.iter().map(|file| format!("#include {}\n", quoted(file))).join("");
        let seen = firsts.iter().flat_map(|first| files_without(all, first, |_| true));
        let seen = seen.unique_by(|file| &file.path).collect_vec();
        write(&self.folder.join(OURS).join(fields::FILE), &fields::list(&seen))?;
        write(&self.ours("main"), &(includes + &glue::obey(job)))?;
        write(&self.ours("driver"), &with_tag(include_str!("../drivers/driver.c")))?;
        Ok([self.ours("main")].into_iter().chain(others).chain([self.ours("driver")]).collect())
    }

    /// Lists the files that the generated code includes. It must see every body of a list, which may be a
    /// template or static.
    fn files_in_glue(&self) -> Vec<&'a SourceFile> {
        let firsts = self.job.entries.iter().map(|entry| entry.file());
        let EntryKind::List(list) = &self.job.entries[0].kind else {
            return firsts.unique_by(|file| &file.path).collect();
        };
        let has_body =
            |file: &&SourceFile| list.class().is_some_and(|class| file.is_part_of(&class.name));
        let wanted = firsts
            .chain(self.files.iter().copied().filter(has_body))
            .unique_by(|file| &file.path)
            .collect_vec();
        let is_included = |file: &SourceFile, by: &SourceFile| {
            files_without(self.job.all_files, by, |_| true)[1..].iter().any(|it| it.is(file))
        };
        // Two files may include each other, and then the first is taken.
        let is_inside = |place: usize| {
            wanted.iter().enumerate().any(|(other, by)| {
                is_included(wanted[place], by) && (other < place || !is_included(by, wanted[place]))
            })
        };
        (0..wanted.len()).filter(|&place| !is_inside(place)).map(|place| wanted[place]).collect()
    }

    fn staged(&self, file: &SourceFile) -> PathBuf {
        self.folder.join(staged_name(file))
    }

    fn ours(&self, unit: &str) -> PathBuf {
        self.folder.join(OURS).join(unit).with_extension(if self.is_c { "c" } else { "cpp" })
    }
}

/// Tells whether a build has failed with such messages.
fn says(built: &Result<Result<String, Failed>>, are_such: impl Fn(&str) -> bool) -> bool {
    matches!(built, Ok(Err(failed)) if are_such(&failed.messages))
}

fn staged_name(file: &SourceFile) -> String {
    format!("{THEIRS}/{}", in_ascii(&with_slashes(&file.path)))
}

fn with_slashes(path: &Path) -> String {
    path.iter().map(|name| name.display()).join("/")
}

/// MinGW cannot open a file whose name has other letters.
fn in_ascii(name: &str) -> String {
    let letter = |c: char| if c.is_ascii() { c.to_string() } else { format!("~{:x}~", c as u32) };
    name.chars().map(letter).collect()
}

fn flags_where<const COUNT: usize>(flags: [(&str, bool); COUNT]) -> Vec<OsString> {
    flags.into_iter().filter(|&(_, is_wanted)| is_wanted).map(|(flag, _)| flag.into()).collect()
}

/// Keeps the text of an error that is found in our driver, but not its place or its code. Warnings
/// are left out, because they would hide the errors.
fn only_errors(messages: &str) -> String {
    let mut is_hidden = false;
    let lines = messages.lines().filter_map(|line| {
        let is_quoted_code = line.starts_with(' ') && !line.trim_start().starts_with("from ");
        is_hidden =
            line.contains(OURS) || line.contains(": warning: ") || (is_hidden && is_quoted_code);
        let error = line.find("undefined reference").or(line.find("error:").filter(|_| is_hidden));
        let is_noise = is_hidden
            || line.contains(".o: in function")
            || line.contains("may have been intended to silence")
            || line.starts_with("collect2");
        error.map(|start| &line[start..]).or((!is_noise).then_some(line))
    });
    lines.dedup().map(|line| format!("{line}\n")).collect()
}
