//! Holds one piece of work: its copy, its source files, and which files each of them needs.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::archive::is_zip;
use super::language::Language;
use super::outline::{Function, Outline, Type};
use super::submission::{Keep, Submission};
use crate::checker::verdict::Location;
use crate::io::file::{extension, file_name, paths_in};
use crate::process::program::Program;

/// A larger file was made by a tool, and is not read.
const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// Of a folder with very many source files, only this many beside a named file are copied.
const MAX_FILES_BESIDE: usize = 2000;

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
    pub outline: Outline,
}

pub struct Work {
    pub files: Vec<SourceFile>,
    /// Each case may take this long.
    pub timeout: Duration,
    pub deadline: Option<Instant>,
    builds: AtomicUsize,
    pub submission: Submission,
}

/// This gives the role of each file that was not simply found in a folder.
pub type Roles = HashMap<PathBuf, Role>;

/// Copies the files, folders and zips that are together one piece of work.
pub fn copy_sources(paths: &[PathBuf]) -> Result<(Submission, Roles)> {
    let resolve = |path: &PathBuf| {
        path.canonicalize().with_context(|| format!("cannot read {}", path.display()))
    };
    let paths: Vec<_> = paths.iter().map(resolve).try_collect()?;
    let (mut submission, mut roles) = (Submission::new(Keep::Source)?, Roles::new());
    // Each folder is copied once, even if a file inside it is named too.
    let base = |path: &Path| {
        let folder =
            paths.iter().filter(|folder| folder.is_dir() && path.starts_with(folder)).min();
        folder.map_or_else(|| path.parent().unwrap_or(path).to_owned(), Clone::clone)
    };
    let bases = paths.iter().map(|path| base(path)).unique().collect_vec();
    for (number, folder) in (1..).zip(&bases) {
        let name = file_name(folder);
        let place =
            PathBuf::from(match bases.iter().filter(|other| file_name(other) == name).count() {
                _ if bases.len() == 1 => String::new(),
                1 => name,
                _ => format!("{name}-{number}"),
            });
        let mut named = paths.iter().filter(|path| base(path) == *folder).unique().collect_vec();
        let name = |path: &Path| place.join(path.strip_prefix(folder).unwrap_or(path));
        roles.extend(named.iter().map(|path| (name(path), Role::Named)));
        if named.contains(&folder) {
            named = vec![folder];
        }
        for path in &named {
            submission
                .add(path, &place)
                .with_context(|| format!("cannot use {}", path.display()))?;
        }
        for path in files_beside(&named, folder) {
            // A file that cannot be copied matters only if it is needed, and the compiler then says so.
            if submission.add_file(&path, &name(&path)).is_ok() {
                roles.insert(name(&path), Role::Beside);
            }
        }
    }
    ensure!(!submission.files()?.is_empty(), "there are no files in {}", paths[0].display());
    Ok((submission, roles))
}

/// Lists the other files of `folder` that the `named` files could use.
fn files_beside(named: &[&PathBuf], folder: &Path) -> Vec<PathBuf> {
    let languages = named
        .iter()
        .filter(|path| path.is_file())
        .filter_map(|path| Language::of(path))
        .collect_vec();
    let is_beside = |path: &PathBuf| {
        Language::of(path).is_some_and(|other| languages.iter().any(|own| own.goes_with(other)))
            && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_SOURCE_BYTES)
            && !named.contains(&path)
    };
    paths_in(folder).into_iter().flatten().filter(is_beside).take(MAX_FILES_BESIDE).collect()
}

impl Work {
    pub fn new(
        mut submission: Submission,
        mut roles: Roles,
        provided: Option<&Submission>,
        timeout: Duration,
    ) -> Result<Self> {
        if let Some(provided) = provided {
            let paths = submission.provide(provided)?;
            roles.extend(paths.into_iter().map(|path| (path, Role::Provided)));
        }
        let mut work =
            Self { files: Vec::new(), timeout, deadline: None, builds: 0.into(), submission };
        // The user's own command runs such a copy, so its files need not be read.
        if work.submission.keep == Keep::Everything {
            return Ok(work);
        }
        for path in work.submission.files()? {
            let Some(language) = Language::of(&path) else { continue };
            let full_path = work.submission.root().join(&path);
            if full_path.metadata()?.len() > MAX_SOURCE_BYTES {
                continue;
            }
            // A letter in an old encoding becomes `_`, which is valid in a name, a string and a comment.
            let text = encoding_rs::UTF_8.decode(&fs::read(full_path)?).0.replace('\u{fffd}', "_");
            let role = roles.get(&path).copied().unwrap_or(Role::InFolder);
            let outline = Outline::new(language, &text);
            work.files.push(SourceFile { path, role, language, text, outline });
        }
        Ok(work)
    }

    /// Makes an empty folder for one build.
    pub fn new_folder(&self) -> Result<PathBuf> {
        let folder = self.submission.scratch().join(self.builds.fetch_add(1, Relaxed).to_string());
        fs::create_dir(&folder).context("cannot make a folder for a build")?;
        Ok(folder)
    }

    /// Prepares `command` to run inside the copy. Its messages leave out the names of `folders`.
    pub fn program(&self, command: &[OsString], folders: &[&Path]) -> Result<Program> {
        let mut program = Program::new(command, self.submission.root(), self.timeout)?;
        program.deadline = self.deadline;
        // A temporary folder's name would mean nothing to a student, and differ from run to run.
        for &folder in folders.iter().chain([&self.submission.root()]) {
            for name in folder.canonicalize().into_iter().chain([folder.to_owned()]) {
                let name = format!("{}{MAIN_SEPARATOR}", name.display());
                let names = [format!("file://{name}"), name.replace('\\', "/"), name];
                program.renames.extend(names.map(|name| (name, String::new())));
            }
        }
        // Without a locale, Java and Python may refuse letters outside ASCII.
        if !self.files.is_empty() {
            program.variables.extend([("LC_ALL", "C.UTF-8".into()), ("PYTHONUTF8", "1".into())]);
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
        self.path.ancestors().filter(|folder| is_zip(folder)).count()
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

/// Writes one of a build's own files.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let written =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, text));
    written.context("cannot write a file for a build")
}
