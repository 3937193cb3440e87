//! Runs the C++ classes `ArrayGame` and `LinkedGame`. Each is built alone, and only when it is needed.

use std::sync::OnceLock;

use anyhow::Result;
use itertools::{Itertools, iproduct};

use super::find::is_part_of;
use super::native::{Build, Edit, Purpose, TRACKS_MALLOC};
use super::needs::files_without;
use super::outline::{descendants, field, function_declarator};
use super::work::{SourceFile, Work};
use crate::checker::suite::Groups;
use crate::exercises::survivor::classes::{METHODS, SURVIVOR_CLASSES};
use crate::exercises::survivor::memory_group;
use crate::formats::menu::Structure;
use crate::process::driver::{Driver, Output};
use crate::process::parallel;
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::{Isolation, Problem, Runner, copy_of};

/// Extra credit has builds of its own, so that an error in it costs no other marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Play,
    Copy,
    Memory,
}

pub struct Classes<'a> {
    work: &'a Work,
    files: [Option<&'a SourceFile>; 2],
    purpose: Purpose,
    /// There is one for each class and level.
    drivers: [[OnceLock<Result<Driver>>; 3]; 2],
}

impl<'a> Classes<'a> {
    pub fn new(work: &'a Work, files: [Option<&'a SourceFile>; 2], purpose: Purpose) -> Self {
        Self { work, files, purpose, drivers: Default::default() }
    }

    /// Runs the builds that `groups` will need side by side. Their errors come up again with the cases.
    pub fn build_early(&self, groups: &Groups, jobs: usize) {
        if jobs == 1 {
            return;
        }
        let is_needed = |&(level, class): &(Level, Structure)| match level {
            Level::Play => !groups.with_cases.is_empty(),
            Level::Copy => groups.names().contains(&"clone"),
            Level::Memory => groups.others.contains(&memory_group(class)),
        };
        let builds =
            iproduct!([Level::Play, Level::Copy, Level::Memory], Structure::ALL).filter(is_needed);
        parallel::map_until(
            builds,
            jobs,
            |(level, class)| drop(self.driver(class, level)),
            |()| false,
        );
    }

    pub fn driver(&self, structure: Structure, level: Level) -> Result<&Driver> {
        let driver = self.drivers[structure as usize][level as usize].get_or_init(|| {
            let output = if level == Level::Memory { Output::Returned } else { Output::Printed };
            Ok(Driver::new(self.build(structure, level)?.run(self.purpose)?, output, None))
        });
        driver.as_ref().map_err(copy_of)
    }

    pub fn build(&self, structure: Structure, level: Level) -> Result<Build<'a>, Problem> {
        let [class, other] =
            [structure as usize, 1 - structure as usize].map(|place| SURVIVOR_CLASSES[place]);
        let missing = || Problem::compiler_error(format!("the class {class} is missing"));
        let file = self.files[structure as usize].ok_or_else(missing)?;
        let files = files_without(self.work, file, |file| {
            is_part_of(file, other) && !is_part_of(file, class)
        });
        let name = file.full_name_of(class).join("::");
        let driver = format!(
            "#define CIRCLE_CLASS ::{name}\n#define CIRCLE_NAME \"{class}\"\n#include \"survivor.h\"\n"
        );
        let uses = |name| files.iter().any(|file| file.outline.code.calls(name));
        // A block that `realloc` moves could not be followed, and a sanitizer follows them all itself.
        let tracks_malloc =
            level == Level::Memory && (uses("malloc") || uses("calloc")) && !uses("realloc");
        let mut flags = Vec::from_iter((level != Level::Play).then_some("-DCIRCLE_COPIES"));
        flags.extend((level == Level::Memory).then_some("-DCIRCLE_MEMORY"));
        flags.extend(tracks_malloc.then_some(TRACKS_MALLOC));
        let edits = files.iter().flat_map(|file| missing_bodies(file, &files)).collect();
        let what = format!("the class {class}");
        Ok(Build { work: self.work, what, files, driver: Some(driver), flags, edits })
    }
}

/// Cuts a menu script where it goes from one class to the other.
pub fn parts(input: &ProgramInput) -> Vec<(Structure, Level, ProgramInput)> {
    let level = if input.stdin.contains('X') { Level::Copy } else { Level::Play };
    let mut parts: Vec<(_, _, ProgramInput)> = Vec::new();
    for line in input.stdin.split_inclusive('\n') {
        let structure = if line == "A\n" { Structure::Array } else { Structure::Linked };
        if ["A\n", "L\n"].contains(&line) && parts.last().is_none_or(|last| last.0 != structure) {
            parts.push((structure, level, ProgramInput::default()));
        }
        parts.last_mut().into_iter().for_each(|(.., part)| part.stdin += line);
    }
    parts
}

impl Runner for Classes<'_> {
    fn run(&self, input: &ProgramInput, max_output: usize, isolation: Isolation) -> Result<Run> {
        let mut whole = Run::default();
        for (structure, level, part) in parts(input) {
            let run = self.driver(structure, level)?.run(&part, max_output, isolation)?;
            whole = Run {
                stdout: whole.stdout + &run.stdout,
                elapsed: whole.elapsed + run.elapsed,
                ..run
            };
            if !whole.ending.is_success() {
                break;
            }
        }
        Ok(whole)
    }

    fn stop_sharing(&self) {
        let drivers = self.drivers.iter().flatten().filter_map(OnceLock::get).flatten();
        drivers.for_each(Driver::stop_sharing);
    }
}

/// A virtual method without a body keeps the whole class from being built. So each such method gets
/// a body that says that it is missing, and then it costs only the groups that call it.
fn missing_bodies<'a>(file: &'a SourceFile, files: &[&SourceFile]) -> Vec<Edit<'a>> {
    let (tree, text) = (&file.outline.tree, &file.text);
    let declarations = descendants(tree.root_node())
        .filter(|node| ["field_declaration", "declaration"].contains(&node.kind()));
    let bodies = declarations.filter_map(|declaration| {
        let head = function_declarator(declaration)?;
        let class = field(declaration.parent()?.parent()?, "name", text);
        let name = field(head, "declarator", text).replace(' ', "");
        let tokens = format!("{class} :: {}", name.replace('~', "~ "));
        let is_defined = files.iter().any(|file| file.outline.code.has(&tokens));
        let what = if name.starts_with('~') { "its destructor" } else { &format!("{name}()") };
        let body = format!(" {{ ::circle_missing(\"body for {what}\"); }}");
        let is_known = METHODS.contains(&&*name) || name.starts_with('~');
        let rest = head.end_byte()..declaration.end_byte();
        let is_plain =
            text[rest.clone()].split_whitespace().join("").trim_start_matches("=0") == ";";
        (is_known && is_plain && !is_defined && !class.is_empty()).then_some((file, rest, body))
    });
    let mut edits = bodies.collect_vec();
    let declaration = "[[noreturn]] void circle_missing(const char*);\n#line 1\n";
    edits.extend((!edits.is_empty()).then(|| (file, 0..0, declaration.to_owned())));
    edits
}
