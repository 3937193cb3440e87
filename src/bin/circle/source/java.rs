//! Builds Java code together with our driver.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::{self, first_that_compiles};
use super::language::Language;
use super::needs::files_for;
use super::target::Call;
use super::tools;
use super::work::{SourceFile, Work, write};
use crate::io::file::file_name;
use crate::process::driver::with_tag;
use crate::process::program::{Kind, Program};

/// LeetCode supplies these imports and this class.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";
const LIST_NODE: &str = "
class ListNode {
    int val;
    ListNode next;
    ListNode() {}
    ListNode(int val) { this.val = val; }
    ListNode(int val, ListNode next) { this.val = val; this.next = next; }
}";

/// These make Java start sooner and smaller, and make it read and print UTF-8.
const JAVA_FLAGS: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-Xms32m",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];
const JAVAC_FLAGS: [&str; 7] = [
    "-J-XX:TieredStopAtLevel=1",
    "-J-Duser.language=en",
    "-encoding",
    "UTF-8",
    "-proc:none",
    "-nowarn",
    "-Xlint:none",
];

pub struct Classes<'a> {
    work: &'a Work,
    package: Option<&'a String>,
    class_path: OsString,
    renames: Vec<(String, String)>,
}

pub fn function_driver(work: &Work, call: Call<'_>) -> Result<Program> {
    let [count, takes] = call.driver_arguments();
    let classes = build(work, call.file, true)?;
    classes.driver("function", &call.function.owners, &[&call.function.name, count, takes])
}

/// Compiles `first` and the files that it needs. A function may also use what LeetCode supplies.
pub fn build<'a>(work: &'a Work, first: &'a SourceFile, is_function: bool) -> Result<Classes<'a>> {
    let (javac, files) = (tools::find(Language::Java)?, files_for(work, first));
    let attempt = |supplies: bool| {
        let folder = work.new_folder()?;
        // A course's library may be on the user's own class path.
        let libraries = env::var_os("CLASSPATH").unwrap_or_default();
        let libraries = env::split_paths(&libraries).filter(|path| path.is_absolute());
        let class_path = env::join_paths([folder.clone()].into_iter().chain(libraries))?;
        let mut command = javac.words.clone();
        command.extend(JAVA_FLAGS.map(|flag| format!("-J{flag}").into()));
        command.extend(JAVAC_FLAGS.map(OsString::from));
        command.extend(["-d".into(), folder.clone().into(), "-cp".into(), class_path.clone()]);
        let (mut paths, mut names) = (Vec::new(), Vec::new());
        for (number, file) in files.iter().enumerate() {
            let path = stage(&folder.join(number.to_string()), file, first, supplies)?;
            paths.push((path.display().to_string(), file.path.display().to_string()));
            names.push((format!("({}:", file_name(&path)), format!("({}:", file.name())));
            command.push(path.into());
        }
        let driver = folder.join("Driver.java");
        write(&driver, &with_tag(include_str!("drivers/Driver.java")))?;
        command.push(driver.into());
        let mut compiler = work.program(Kind::Compiler, &command, &javac.needs, Some(&folder))?;
        compiler.renames.extend(paths.into_iter().chain([(IMPORTS.to_owned(), String::new())]));
        let classes =
            Classes { work, package: first.outline.package.as_ref(), class_path, renames: names };
        Ok(build::run(work, compiler)?.map(|()| classes))
    };
    let attempts = [false].into_iter().chain(is_function.then_some(true));
    first_that_compiles(&first.name(), &files, attempts.map(attempt))
}

/// Writes `file` under the name that `javac` wants, which is that of its public class.
fn stage(folder: &Path, file: &SourceFile, first: &SourceFile, supplies: bool) -> Result<PathBuf> {
    let (outline, mut text) = (&file.outline, file.text.clone());
    if supplies {
        let package =
            outline.package.as_ref().and_then(|name| text.find(&format!("package {name}")));
        let start = package.and_then(|start| Some(start + text[start..].find(';')? + 1));
        text.insert_str(start.unwrap_or(0), IMPORTS);
        if file.is(first) && outline.code.has("ListNode") && !file.defines_type("ListNode") {
            text += LIST_NODE;
        }
    }
    // A class in a package cannot use one that has none, such as one that the teacher provides.
    if let (None, Some(package)) = (&outline.package, &first.outline.package) {
        text.insert_str(0, &format!("package {package}; "));
    }
    let public =
        outline.types.iter().find(|defined| defined.is_public && defined.owners.is_empty());
    let name = public.or(outline.types.first()).map_or("Main", |defined| &defined.name);
    let path = folder.join(format!("{name}.java"));
    write(&path, &text).map(|()| path)
}

impl Classes<'_> {
    /// Prepares the `main` of `class` to run.
    pub fn program(&self, class: &[String]) -> Result<Program> {
        self.java(&[&self.full_name(class)])
    }

    /// Prepares our driver to run. `drivers/Driver.java` explains the arguments.
    pub fn driver(&self, mode: &str, class: &[String], more: &[&str]) -> Result<Program> {
        self.java(&[&["circle_driver.Driver", mode, &self.full_name(class)], more].concat())
    }

    fn full_name(&self, class: &[String]) -> String {
        self.package.iter().map(|package| format!("{package}.")).chain([class.join("$")]).collect()
    }

    fn java(&self, arguments: &[&str]) -> Result<Program> {
        // Another `java` on the PATH may be too old for the classes of this `javac`.
        let tool = tools::find(Language::Java)?;
        let javac = PathBuf::from(&tool.words[0]);
        let beside = javac.canonicalize().unwrap_or(javac).with_file_name("java");
        let java = which::which(beside).or_else(|_| which::which("java"));
        let mut command =
            vec![java.map_err(|_| Language::Java.missing("java is not on the PATH"))?.into()];
        command.extend(JAVA_FLAGS.map(OsString::from));
        command.extend(["-cp".into(), self.class_path.clone()]);
        command.extend(arguments.iter().map(OsString::from));
        let mut program = self.work.program(Kind::Tested, &command, &tool.needs, None)?;
        program.renames.extend(self.renames.clone());
        Ok(program)
    }
}
