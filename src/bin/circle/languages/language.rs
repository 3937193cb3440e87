//! Says what each language must provide, and what it is given: source files, and a job to build.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Error, Result, anyhow};
use encoding_rs::Encoding;
use itertools::Itertools;

use super::holder::shape::Holder;
use super::outline::{Function, Outline, Syntax, Type};
use super::site::{Site, Tool};
use crate::checker::verdict::{Failure, Location};
use crate::exercises::exercise::Signature;
use crate::exercises::game::Game;
use crate::io::file::file_name;
use crate::process::call::{Ability, Class};
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::Runner;

pub struct Language {
    /// The JSON uses `name`, and the text uses `title`.
    pub name: &'static str,
    pub title: &'static str,
    pub extensions: &'static [&'static str],
    /// Files of one family can be parts of one program.
    pub family: &'static str,
    /// A course sets this game in this language, so a class with its name is surely meant for it.
    pub assignment: Option<Game>,
    pub syntax: Syntax,
    pub traits: Traits,
    pub toolchain: Toolchain,
    /// Finds the files that `file` names, and that are built with it in any case.
    pub includes: for<'a> fn(&'a [SourceFile], &SourceFile) -> Vec<&'a SourceFile>,
    /// Tells whether the first file uses the second, beside the files that are chosen already.
    pub uses: fn(&SourceFile, &SourceFile, &[&SourceFile]) -> bool,
    pub build: fn(&Job<'_>) -> Result<Built>,
    /// Tells whether an entry can share a build with others.
    pub can_share: fn(&Entry<'_>) -> bool,
    pub trace: Trace,
    /// Finds the first thing in an entry's source code that the group `collections` forbids.
    pub forbidden: fn(&Entry<'_>) -> Option<Failure>,
    /// Names a slip that is usual in the language, if the code shows it and it fits the run that failed.
    pub slip: fn(&Entry<'_>, &Run) -> Option<String>,
    pub style: Style,
    /// Gives a right function of two numbers that returns their sum.
    pub control: fn() -> &'static str,
}

pub struct Built {
    /// Each entry of the job has one, in the same order.
    pub runners: Vec<Arc<dyn Runner>>,
    /// The compiler has printed this, which may have warnings.
    pub messages: String,
}

pub struct Traits {
    /// A script has no `main` and no declared types.
    pub is_script: bool,
    /// Tells whether our driver can call `class`.
    pub can_call: fn(&Class) -> bool,
    /// This is the most that a driver can do with a class.
    pub ability: Ability,
    pub arrays_have_length: bool,
}

pub struct Toolchain {
    /// If this variable is set, it names the tool. Otherwise the first of `names` on the PATH is used.
    pub variable: Option<&'static str>,
    pub names: &'static [&'static str],
    /// Lists the folders in which an IDE keeps the tool. They are searched after the PATH.
    pub other_folders: fn() -> Vec<PathBuf>,
    /// This completes the advice "install".
    pub install: &'static str,
    /// This makes the tool print its version.
    pub version_flag: &'static str,
    /// These are the first two numbers of the oldest version that our driver works with, and its name.
    pub oldest: ([u32; 2], &'static str),
    /// These variables list folders in which the tools look for their parts.
    pub folder_variables: &'static [&'static str],
    /// These variables are set, or taken away, for every run.
    pub fixed_variables: &'static [(&'static str, Option<&'static str>)],
    /// Gives the arguments that make the tool say where it is, if the one at this place may be a stand-in.
    pub question: fn(Place) -> Option<&'static [&'static str]>,
    /// Mends a tool by its answer to that question.
    pub use_answer: fn(&str, &mut Tool),
    pub found: OnceLock<Tool>,
}

/// Where a tool is installed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    System,
    Home,
    Elsewhere,
}

/// Where the lines of a crash can be read.
pub enum Trace {
    /// Standard error has the calls, with the innermost first.
    InnermostFirst,
    InnermostLast,
    /// A second build, with a sanitizer, must run the input. Its last argument asks for leaks too.
    Sanitizer(fn(&Job<'_>, &ProgramInput, bool) -> Option<String>),
}

/// How a report writes calls in the language.
pub struct Style {
    pub new: &'static str,
    pub null: &'static str,
    /// This stands between an object and its method.
    pub member: &'static str,
    pub end: &'static str,
    /// This method gives an object's text.
    pub text_method: &'static str,
}

impl Language {
    pub fn is(&self, other: &Self) -> bool {
        self.name == other.name
    }

    pub fn missing(&self, cause: &str) -> Error {
        anyhow!(
            "cannot run {} code, because {cause}; install {}",
            self.title,
            self.toolchain.install
        )
    }

    /// Tells whether a word of a command starts one of this language's tools.
    pub fn is_started_by(&self, word: &str) -> bool {
        let name = Path::new(word).file_stem().unwrap_or_default();
        self.toolchain.names.iter().chain([&self.name]).any(|&tool| name == tool)
    }
}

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
    pub language: &'static Language,
    pub text: String,
    /// This is the file's encoding, if that had to be guessed.
    pub legacy: Option<&'static Encoding>,
    pub outline: Outline,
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
        let function = self.functions().find(|function| function.lines.contains(&line));
        let copies = |it: &Function| {
            it.is_constructor()
                && matches!(&it.parameters[..], [only] if only.declared.name() == it.name)
        };
        Location {
            file: self.name(),
            line,
            method: function.map(|it| it.name.clone()),
            code: code.trim().to_owned(),
            is_in_copy_constructor: function.is_some_and(copies),
        }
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

    /// Tells whether the file defines `class`, or one of its methods.
    pub fn is_part_of(&self, class: &str) -> bool {
        self.defines_type(class) || self.functions().any(|method| method.owner() == Some(class))
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    /// Editors change line ends and indentation by themselves, so spacing does not count.
    pub fn reads_as(&self, text: &str) -> bool {
        self.text.split_whitespace().eq(text.split_whitespace())
    }
}

/// One place at which the work's code is started or called.
#[derive(Clone)]
pub struct Entry<'a> {
    pub kind: EntryKind<'a>,
    /// The entry is in the first of these files, and needs the others.
    pub files: Vec<&'a SourceFile>,
}

#[derive(Clone)]
pub enum EntryKind<'a> {
    /// A script has no `main`.
    Program {
        main: Option<&'a Function>,
    },
    /// Each ability has an entry, so that an error in extra credit can be kept from the other groups.
    Class(&'static Class, Ability),
    /// A list that sets its own task.
    List(Arc<Holder<'a>>),
    Function(&'a Function, Signature),
}

impl<'a> Entry<'a> {
    pub fn file(&self) -> &'a SourceFile {
        self.files[0]
    }

    pub fn language(&self) -> &'static Language {
        self.file().language
    }

    /// Names the class or the function. A whole program has no name.
    pub fn name(&self) -> Option<&'a str> {
        match self.kind {
            EntryKind::Program { .. } => None,
            EntryKind::Class(class, _) => Some(class.name),
            EntryKind::List(ref list) => Some(list.name),
            EntryKind::Function(function, _) => Some(&function.name),
        }
    }

    /// Gives the list, if it is made of functions and not of a class's methods.
    pub fn list_of_functions(&self) -> Option<&Holder<'a>> {
        match &self.kind {
            EntryKind::List(list) if list.class().is_none() => Some(list),
            _ => None,
        }
    }

    /// Names what is called from outside the file.
    pub fn called(&self) -> Vec<&'a str> {
        match self.list_of_functions() {
            Some(list) => list.functions.iter().map(|(function, _)| &*function.name).collect(),
            None => Vec::from_iter(self.name()),
        }
    }

    pub fn is_class(&self) -> bool {
        matches!(self.kind, EntryKind::Class(..) | EntryKind::List(_))
    }

    pub fn is(&self, other: &Self) -> bool {
        let key = |entry: &Self| match entry.kind {
            EntryKind::Program { main } => (main.map(std::ptr::from_ref), None, None),
            EntryKind::Class(class, ability) => (None, Some((class.name, ability)), None),
            EntryKind::List(ref list) => (None, Some((list.name, Ability::Methods)), None),
            EntryKind::Function(function, signature) => {
                (Some(std::ptr::from_ref(function)), None, Some(signature))
            }
        };
        self.file().is(other.file()) && key(self) == key(other)
    }
}

/// Some entries in one language, to be built together.
pub struct Job<'a> {
    pub site: &'a Site,
    /// These are all the files of the work.
    pub all_files: &'a [SourceFile],
    pub entries: &'a [Entry<'a>],
    pub purpose: Purpose,
    /// This many compilers may run at once.
    pub jobs: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Check,
    Timing,
    /// A sanitizer only finds the line of a failure. Verdicts come from the plain build.
    Locating,
}

impl<'a> Job<'a> {
    pub fn language(&self) -> &'static Language {
        self.entries[0].language()
    }

    /// Lists the files of all the entries, each once.
    pub fn files(&self) -> Vec<&'a SourceFile> {
        let files = self.entries.iter().flat_map(|entry| entry.files.iter().copied());
        files.unique_by(|&file| std::ptr::from_ref(file)).collect()
    }

    /// A bare function may use what LeetCode supplies.
    pub fn has_function(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.kind, EntryKind::Function(..)))
    }
}
