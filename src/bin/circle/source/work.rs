//! Holds one piece of work: its copy, its source files, and which files each of them needs.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use itertools::Itertools;

use super::archive::is_archive;
use super::language::Language;
use super::outline::{Function, Outline, OverLimit, Type};
use super::submission::{Keep, Submission};
use super::tools::Needs;
use crate::checker::verdict::Location;
use crate::io::file::{extension, file_name};
use crate::io::text::{self, Decoded};
use crate::process::program::{Kind, Program};
use crate::process::runner::{OutOfTime, Problem};
use crate::process::sandbox::confine::{Folders, Sandbox};

/// A larger file was made by a tool, and is not read.
pub const MAX_FILE_BYTES: u64 = 1 << 20;
/// The assignments need a hundredth of this.
const MAX_SOURCE_BYTES: u64 = 2 << 20;
const MAX_SOURCE_FILES: usize = 500;
/// Code within those limits can still be made slow to read. Ordinary work takes milliseconds.
const READING_TIME: Duration = Duration::from_secs(10);

/// This folder beside the copy holds what confined code keeps in its home, or as temporary files.
const HOME: &str = "home";

/// This says why a file is part of the work. The code to test is looked for in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Named,
    InFolder,
    /// The file is in the same folder as a named one, which may use it.
    Beside,
    /// The file is the teacher's.
    Provided,
}

pub struct SourceFile {
    /// The path starts at the root of the copy.
    pub path: PathBuf,
    pub role: Role,
    pub language: Language,
    pub text: String,
    /// This is the file's encoding, if that had to be guessed.
    pub legacy: Option<&'static Encoding>,
    pub outline: Outline,
}

pub struct Work {
    pub files: Vec<SourceFile>,
    /// This says why a source file is not among `files`.
    pub unread: Option<String>,
    pub conditions: Conditions,
    builds: AtomicUsize,
    pub submission: Submission,
}

/// How the work is built and run.
#[derive(Clone)]
pub struct Conditions {
    /// Each case may take this long.
    pub timeout: Duration,
    pub deadline: Option<Instant>,
    /// Without this, the code has the user's own rights.
    pub sandbox: Option<Arc<Sandbox>>,
    pub stakes: Stakes,
}

impl Conditions {
    /// Running as another user does not count, where the kernel has no sandbox.
    pub fn is_confined(&self) -> bool {
        self.sandbox.as_ref().is_some_and(|sandbox| sandbox.has_walls())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stakes {
    /// The user sees the result, and can try again.
    Report,
    /// A build that fails counts only if it fails again.
    Marks,
    /// The work is our own, and shows whether right code can run here.
    Control,
}

/// This gives the role of each file that was not simply found in a folder.
pub type Roles = HashMap<PathBuf, Role>;

impl Work {
    pub fn new(
        mut submission: Submission,
        mut roles: Roles,
        provided: Option<&Submission>,
        conditions: Conditions,
    ) -> Result<Self> {
        if let Some(provided) = provided {
            let paths = submission.provide(provided)?;
            roles.extend(paths.into_iter().map(|path| (path, Role::Provided)));
        }
        fs::create_dir(submission.scratch().join(HOME)).context("cannot make a home folder")?;
        let mut work =
            Self { files: Vec::new(), unread: None, conditions, builds: 0.into(), submission };
        // The user's own command runs such a copy, so its files need not be read.
        if work.submission.keep == Keep::Source {
            work.read_files(&roles)?;
        }
        Ok(work)
    }

    fn read_files(&mut self, roles: &Roles) -> Result<()> {
        let mut files = Vec::new();
        for path in self.submission.files()? {
            let Some(language) = Language::of(&path) else { continue };
            let role = roles.get(&path).copied().unwrap_or(Role::InFolder);
            match self.submission.root().join(&path).metadata()?.len() {
                bytes @ ..=MAX_FILE_BYTES => files.push((path, language, role, bytes)),
                _ => self.leave_unread(&path, role, "1 MiB"),
            }
        }
        // The files beside a named one may not belong to the work at all.
        let sizes = files.iter().filter(|file| file.2 != Role::Beside).map(|file| file.3);
        if sizes.clone().count() > MAX_SOURCE_FILES || sizes.sum::<u64>() > MAX_SOURCE_BYTES {
            let limit = format!(
                "{} MiB of source code or {MAX_SOURCE_FILES} source files",
                MAX_SOURCE_BYTES >> 20
            );
            bail!(Problem::new(format!("it is over the limit of {limit}")));
        }
        let started = Instant::now();
        for (path, language, role, _) in files {
            let bytes = fs::read(self.submission.root().join(&path))?;
            let Decoded { text, legacy, .. } = text::decode(&bytes);
            // Compilers count a lone CR as a line end, and our parser does not.
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            let outline = Outline::new(language, &text, || self.check_reading(started))?;
            match outline {
                Ok(outline) => self.files.push(SourceFile {
                    path: harmless(&path),
                    role,
                    language,
                    text,
                    legacy,
                    outline,
                }),
                Err(OverLimit(limit)) => self.leave_unread(&path, role, &limit),
            }
        }
        Ok(())
    }

    /// Such a file is usually a library that the work carries along, and matters only if it is needed.
    fn leave_unread(&mut self, path: &Path, role: Role, limit: &str) {
        if role != Role::Beside {
            self.unread.get_or_insert(format!("{} is over the limit of {limit}", file_name(path)));
        }
    }

    /// Fails if reading the code must stop: for a signal, the work's deadline, or its own limit.
    pub fn check_reading(&self, started: Instant) -> Result<()> {
        self.submission.check_signals()?;
        ensure!(self.conditions.deadline.is_none_or(|end| Instant::now() < end), OutOfTime);
        if started.elapsed() > READING_TIME {
            let seconds = READING_TIME.as_secs();
            bail!(Problem::new(format!("reading its code passed the limit of {seconds} seconds")));
        }
        Ok(())
    }

    /// Makes an empty folder for one build.
    pub fn new_folder(&self) -> Result<PathBuf> {
        let folder = self.submission.scratch().join(self.builds.fetch_add(1, Relaxed).to_string());
        fs::create_dir(&folder).context("cannot make a folder for a build")?;
        Ok(folder)
    }

    /// Prepares `command` to run inside the copy. It may also write in `build_folder`.
    ///
    /// `circle` must write nothing there afterwards, because the code could have put a link in the way.
    pub fn program(
        &self,
        kind: Kind,
        command: &[OsString],
        needs: &Needs,
        build_folder: Option<&Path>,
    ) -> Result<Program> {
        let Conditions { timeout, deadline, sandbox, stakes } = &self.conditions;
        let (all, root) = (self.submission.scratch(), self.submission.root());
        let mut program = Program::new(command, root, *timeout)?;
        (program.kind, program.deadline) = (kind, *deadline);
        program.has_margin = *stakes == Stakes::Control;
        program.variables = needs.variables.clone();
        program.hide_folder(root);
        if let Some(sandbox) = sandbox {
            let others = build_folder.into_iter().chain([root]).map(Path::to_owned).collect();
            let folders = Folders { all, home: &all.join(HOME), others };
            program.cell = Some(sandbox.cell(folders, &needs.paths, kind.builds())?.into());
        }
        Ok(program)
    }

    /// Finds the file that `near` most likely means, among those that `fits` accepts.
    pub fn nearest(
        &self,
        near: &SourceFile,
        fits: impl Fn(&SourceFile) -> bool,
    ) -> Option<&SourceFile> {
        let files =
            self.files.iter().filter(|file| file.language.goes_with(near.language) && fits(file));
        files.min_by_key(|file| {
            let shared = file.path.iter().zip(&near.path).take_while(|(a, b)| a == b).count();
            let likeness = strsim::levenshtein(&file.stem(), &near.stem());
            (file.role == Role::Provided, Reverse(shared), file.path.iter().count(), likeness)
        })
    }

    /// Finds the innermost line of the user's own code that a stack trace names.
    pub fn locate(&self, language: Language, trace: &str) -> Option<Location> {
        let is_own =
            |file: &&SourceFile| file.role != Role::Provided && file.language.goes_with(language);
        let places = self.files.iter().filter(is_own).flat_map(|file| {
            let name = file.name();
            let starts = trace.match_indices(&name).map(|(start, _)| start).collect_vec();
            starts.into_iter().filter_map(move |start| {
                let after = &trace[start + name.len()..];
                let after = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
                let line = after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
                // The line is in a library if the name is only the end of a longer name or path.
                let before = trace[..start].rsplit([' ', '\n', '(', '"']).next()?;
                let is_own = file.path.to_string_lossy().ends_with(&format!("{before}{name}"));
                is_own.then(|| (start, file.location(line)))
            })
        });
        let mut places = places.sorted_by_key(|&(start, _)| start).map(|(_, location)| location);
        // Python prints the innermost call last, and the others print it first.
        if language == Language::Python { places.next_back() } else { places.next() }
    }
}

impl SourceFile {
    pub fn name(&self) -> String {
        file_name(&self.path)
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// `line` counts from 1.
    pub fn location(&self, line: u64) -> Location {
        let code = self.text.lines().nth(line.saturating_sub(1) as usize).unwrap_or_default();
        Location { file: self.name(), line, code: code.trim().to_owned() }
    }

    pub fn is_header(&self) -> bool {
        self.language == Language::Cpp
            && (extension(&self.path).starts_with('h') || extension(&self.path) == "tpp")
    }

    /// Counts the zips around the file. A zip inside a zip is often an older copy.
    pub fn zip_depth(&self) -> usize {
        self.path.ancestors().filter(|folder| is_archive(folder)).count()
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> + Clone {
        self.outline.functions.iter()
    }

    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.outline.types.iter()
    }

    pub fn defines_type(&self, name: &str) -> bool {
        self.types().any(|defined| defined.name == name)
    }

    /// Lists the classes and namespaces around the outermost `class` of that name, and then its own name.
    pub fn full_name_of(&self, class: &str) -> Vec<String> {
        let owners =
            self.types().filter(|defined| defined.name == class).map(|defined| &defined.owners);
        let owners = owners.min_by_key(|owners| owners.len()).into_iter().flatten();
        owners.cloned().chain([class.to_owned()]).collect()
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Replaces the characters of a path that an `#include` cannot hold, or that would drive a terminal.
fn harmless(path: &Path) -> PathBuf {
    let is_harmful = |c: char| c.is_control() || c == '"' || c == '\\';
    path.iter().map(|part| part.to_string_lossy().replace(is_harmful, "_")).collect()
}

/// Writes one of a build's own files.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let written =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, text));
    written.context("cannot write a file for a build")
}
