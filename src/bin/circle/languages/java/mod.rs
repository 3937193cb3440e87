//! Java. One `javac` builds every entry together with our driver, which calls them by reflection.

mod collections;
mod slips;

use std::cmp::Reverse;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use itertools::Itertools;
use tree_sitter::Node;

use super::build::{self, first_that_compiles};
use super::holder::write::{HOLDER, holder};
use super::language::{
    Built, Entry, EntryKind, Job, Language, Place, Purpose, SourceFile, Style, Toolchain, Trace,
    Traits,
};
use super::outline::tree::{children, descendants, field};
use super::outline::{Function, Syntax, Type};
use super::site::{Tool, write};
use super::tools::{self, path_in};
use crate::exercises::game::Game;
use crate::exercises::list::class::CIRCULAR_LIST;
use crate::io::file::{file_name, paths_in};
use crate::process::call::Ability;
use crate::process::driver::{Driver, with_tag};
use crate::process::program::{Kind, Program};
use crate::process::runner::{Problem, Runner};
use crate::process::sandbox::readable::home;

pub static JAVA: Language = Language {
    name: "java",
    title: "Java",
    extensions: &["java"],
    family: "java",
    assignment: Some(Game::List),
    syntax: Syntax {
        grammar: || tree_sitter_java::LANGUAGE.into(),
        is_untyped: false,
        free_words: &[],
        newer_forms: &[],
        types: &[
            "class_declaration",
            "interface_declaration",
            "enum_declaration",
            "record_declaration",
        ],
        functions: &["method_declaration", "constructor_declaration"],
        variables: &["variable_declarator", "field_declaration"],
        input: &[
            "System . in",
            "System . console",
            "FileDescriptor . in",
            "new FileInputStream",
            "StdIn",
            "IO . readln",
            "args [ 0",
            "argv [ 0",
        ],
    },
    traits: Traits {
        is_script: false,
        can_call: |_| true,
        ability: Ability::Methods,
        arrays_have_length: true,
    },
    toolchain: Toolchain {
        variable: None,
        names: &["javac"],
        other_folders: jdks_of_intellij,
        install: "a JDK, such as Temurin or OpenJDK",
        version_flag: "-version",
        oldest: ([1, 8], "Java 8"),
        folder_variables: &["CLASSPATH"],
        // These add flags to every Java program, which may be in conflict with ours.
        fixed_variables: &[
            ("JAVA_TOOL_OPTIONS", None),
            ("_JAVA_OPTIONS", None),
            ("JDK_JAVA_OPTIONS", None),
            ("JDK_JAVAC_OPTIONS", None),
        ],
        question: |place| {
            (place != Place::System).then_some(&["-J-XshowSettings:properties", "-version"])
        },
        // Java 8 names a folder inside the JDK.
        use_answer: |answer, tool| {
            tool.move_to(
                path_in(answer, r"(?m)java\.home = (.+?)(?:/jre)?$")
                    .map(|home| home.join("bin/javac")),
            );
        },
        found: OnceLock::new(),
    },
    includes: |_, _| Vec::new(),
    uses: has_type_for,
    build,
    can_share: |_| true,
    trace: Trace::InnermostFirst,
    forbidden: collections::judge,
    slip: slips::find,
    style: Style { new: "new ", null: "null", member: ".", end: ";", text_method: "toString" },
    control: || "class Sum { static int sum(int n, int k) { return n + k; } }",
};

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

/// With this at the start of its body, our driver can find every object of a class.
const WATCH: &str = r#" { if (java.lang.Boolean.getBoolean("circle.watch")) circle_driver.Watcher.WATCHED.add(this); }"#;

/// With this at the start of a method, our driver can follow the calls on a watched object.
const FOLLOW: &str =
    r#" if (java.lang.Boolean.getBoolean("circle.follow")) circle_driver.Watcher.follow(this"#;

/// These make Java start sooner and smaller, and make it read and print UTF-8.
const JAVA_FLAGS: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-Xms32m",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];
/// A short run is over before Java's slower compiler can help.
const QUICK_COMPILER: &str = "-XX:TieredStopAtLevel=1";
const JAVAC_FLAGS: [&str; 11] = [
    // Java need not verify its own compiler. Newer versions warn about that option, and may drop it.
    "-J-XX:+IgnoreUnrecognizedVMOptions",
    "-J-XX:+UnlockDiagnosticVMOptions",
    "-J-XX:-PrintWarnings",
    "-J-XX:-BytecodeVerificationRemote",
    // Java spends less time on making its own compiler fast.
    "-J-XX:C1MaxInlineSize=6",
    // Otherwise Java makes new code for each `+` on strings, in every case.
    "-XDstringConcat=inline",
    "-J-Duser.language=en",
    "-encoding",
    "UTF-8",
    "-proc:none",
    "-Xlint:empty,divzero,fallthrough",
];

const COMPACT_FILES_SINCE: u32 = 25;
const DRIVER: &str = "circle_driver.Driver";

/// The classes that one `javac` has made.
struct Classes<'a> {
    job: &'a Job<'a>,
    javac: &'static Tool,
    class_path: OsString,
    /// A class in a package cannot use one that has none, such as one that the teacher provides. So
    /// those go into this package.
    package: Option<&'a String>,
    renames: Vec<(String, String)>,
    messages: String,
}

/// IntelliJ downloads a JDK without putting it on the PATH. The newest download comes first.
fn jdks_of_intellij() -> Vec<PathBuf> {
    let mut jdks = home().and_then(|home| paths_in(&home.join(".jdks")).ok()).unwrap_or_default();
    jdks.sort_by_key(|jdk| Reverse(jdk.metadata().and_then(|folder| folder.modified()).ok()));
    jdks.into_iter().map(|jdk| jdk.join("bin")).collect()
}

fn build(job: &Job<'_>) -> Result<Built> {
    let attempts = [false].into_iter().chain(job.has_function().then_some(true));
    let classes = first_that_compiles(job, attempts.map(|supplies| compile(job, supplies)));
    if let Some(file) = job.files().into_iter().find(|file| classes.is_err() && is_compact(file))
        && tools::version(&JAVA)?.is_some_and(|[major, _]| major < COMPACT_FILES_SINCE)
    {
        let text = format!(
            "{} has methods outside any class, which needs Java {COMPACT_FILES_SINCE}",
            file.name()
        );
        bail!(
            Problem::new(text)
                .with_next_step("Install a newer JDK, or put the methods into a class.")
        );
    }
    let classes = classes?;
    let driver = Driver::new(classes.java(&[DRIVER])?);
    let runners = job.entries.iter().map(|entry| classes.runner(entry, &driver));
    Ok(Built { runners: runners.collect::<Result<_>>()?, messages: classes.messages })
}

fn compile<'a>(job: &'a Job<'a>, supplies: bool) -> Result<Result<Classes<'a>, build::Failed>> {
    let (javac, folder) = (tools::find(job.language())?, job.site.new_folder()?);
    // A course's library may be on the user's own class path.
    let libraries = env::var_os("CLASSPATH").unwrap_or_default();
    let libraries = env::split_paths(&libraries).filter(|path| path.is_absolute());
    let class_path = env::join_paths([job.site.way_to(&folder)].into_iter().chain(libraries))?;
    let package = job.entries.iter().find_map(|entry| entry.file().outline.package.as_ref());
    let mut classes =
        Classes { job, javac, class_path, package, renames: Vec::new(), messages: String::new() };

    let mut command = javac.words.clone();
    command
        .extend(JAVA_FLAGS.iter().chain([&QUICK_COMPILER]).map(|flag| format!("-J{flag}").into()));
    command.extend(JAVAC_FLAGS.map(OsString::from));
    command.extend([
        "-d".into(),
        job.site.way_to(&folder).into(),
        "-cp".into(),
        classes.class_path.clone(),
    ]);
    let hooks = job.files().into_iter().flat_map(|file| classes.hooks(file)).map(|(_, hook)| hook);
    let mut paths = hooks
        .chain([IMPORTS.to_owned()])
        .unique()
        .map(|added| (added, String::new()))
        .collect_vec();
    for (number, file) in job.files().into_iter().enumerate() {
        let path = classes.stage(&folder.join(number.to_string()), file, supplies)?;
        let path = job.site.way_to(&path);
        paths.push((path.display().to_string(), file.path.display().to_string()));
        classes.renames.push((format!("({}:", file_name(&path)), format!("({}:", file.name())));
        command.push(path.into());
    }
    for (name, text) in driver_files(job) {
        write(&folder.join(name), &with_tag(text))?;
        command.push(job.site.way_to(&folder.join(name)).into());
    }
    let mut compiler = job.site.program(Kind::Compiler, &command, &javac.needs, Some(&folder))?;
    compiler.renames.extend(paths);
    Ok(build::run(job.site, compiler)?.map(|messages| Classes { messages, ..classes }))
}

/// Lists the name and the text of each part of the driver that `job` needs.
fn driver_files(job: &Job<'_>) -> Vec<(&'static str, &'static str)> {
    let own_part = |entry: &Entry<'_>| match entry.kind {
        EntryKind::List(_) => Some(("AnyList.java", include_str!("../drivers/AnyList.java"))),
        EntryKind::Program { .. } => {
            Some(("Watcher.java", include_str!("../drivers/Watcher.java")))
        }
        EntryKind::Class(..) | EntryKind::Function(..) => None,
    };
    let always = [
        ("Driver.java", include_str!("../drivers/Driver.java")),
        ("Nodes.java", include_str!("../drivers/Nodes.java")),
    ];
    always.into_iter().chain(job.entries.iter().filter_map(own_part)).unique().collect()
}

impl Classes<'_> {
    /// Writes `file` under the name that `javac` wants, which is that of its public class.
    fn stage(&self, folder: &Path, file: &SourceFile, supplies: bool) -> Result<PathBuf> {
        let (outline, mut text) = (&file.outline, file.text.clone());
        for (place, hook) in self.hooks(file).into_iter().sorted().rev() {
            text.insert_str(place, &hook);
        }
        let entry = &self.job.entries[0];
        if let Some(list) = entry.list_of_functions().filter(|_| entry.file().is(file)) {
            // Inside the class, the holder may use what is private.
            let end = list.functions.first().map_or(text.len(), |(function, _)| function.bytes.end);
            text.insert_str(end, &holder(list, &entry.files));
        }
        if supplies {
            let package =
                outline.package.as_ref().and_then(|name| text.find(&format!("package {name}")));
            let start = package.and_then(|start| Some(start + text[start..].find(';')? + 1));
            text.insert_str(start.unwrap_or(0), IMPORTS);
            let is_first = file.is(self.job.entries[0].file());
            if is_first && outline.code.has("ListNode") && !file.defines_type("ListNode") {
                text += LIST_NODE;
            }
        }
        if let (None, Some(package)) = (&outline.package, self.package) {
            text.insert_str(0, &format!("package {package}; "));
        }
        let public = file.types().find(|defined| defined.is_public && defined.owners.is_empty());
        let name = public.or(outline.types.first()).map_or("Main", |defined| &defined.name);
        let path =
            folder.join(compact_class(file).as_deref().unwrap_or(name)).with_extension("java");
        write(&path, &text).map(|()| path)
    }

    /// Lists the code that lets our driver watch a program's lists, each piece with its place in `file`.
    fn hooks(&self, file: &SourceFile) -> Vec<(usize, String)> {
        let has_program = self.job.entries.iter().any(|entry| entry.name().is_none());
        let is_list = |node: &Node<'_>| {
            has_program
                && node.kind() == "class_declaration"
                && is_watched(field(*node, "name", &file.text))
        };
        let mut hooks = Vec::new();
        for body in descendants(file.outline.tree.root_node())
            .filter(is_list)
            .filter_map(|list| list.child_by_field_name("body"))
        {
            hooks.push((body.start_byte() + 1, WATCH.to_owned()));
            for method in children(body).into_iter().filter(|it| it.kind() == "method_declaration")
            {
                let function = file
                    .functions()
                    .find(|it| it.bytes == method.byte_range())
                    .filter(|it| !it.is_static);
                let Some((function, body)) = function.zip(method.child_by_field_name("body"))
                else {
                    continue;
                };
                let value = function
                    .parameters
                    .first()
                    .filter(|it| !it.declared.base.is_empty())
                    .map_or("null", |it| &it.name);
                hooks.push((body.start_byte() + 1, format!("{FOLLOW}, {value});")));
            }
        }
        hooks
    }

    fn runner(&self, entry: &Entry<'_>, driver: &Arc<Driver>) -> Result<Arc<dyn Runner>> {
        let class = match entry.kind {
            EntryKind::Program { main } => main.map(|main| main.owners.clone()).unwrap_or_default(),
            EntryKind::Class(class, _) => entry.file().full_name_of(class.name),
            EntryKind::List(ref list) if list.class().is_some() => {
                entry.file().full_name_of(list.name)
            }
            EntryKind::List(ref list) => list
                .functions
                .iter()
                .take(1)
                .flat_map(|(it, _)| it.owners.clone())
                .chain([HOLDER.to_owned()])
                .collect(),
            EntryKind::Function(function, _) => function.owners.clone(),
        };
        let class: Vec<_> = compact_class(entry.file()).into_iter().chain(class).collect();
        let package = entry.file().outline.package.as_ref().or(self.package);
        let mut address =
            package.map_or(String::new(), |name| format!("{name}.")) + &class.join("$");
        let mut whole_program = None;
        match entry.kind {
            // Before Java 25, only our driver can start the newer forms of `main`.
            EntryKind::Program { main }
                if !main.is_some_and(|main| is_classic(entry.file(), main)) =>
            {
                whole_program = Some(self.java(&[DRIVER, &address])?);
            }
            EntryKind::Program { .. } => whole_program = Some(self.java(&[&address])?),
            EntryKind::Class(..) | EntryKind::List(_) => {}
            EntryKind::Function(function, _) => {
                address += &format!(
                    " {}{}",
                    function.name,
                    if function.parameters.is_empty() { " ()" } else { "" }
                )
            }
        }
        let mut callee = driver.callee(address, class.last().map_or("", |name| name));
        callee.whole_program = whole_program;
        // A course may hand out its own list in a library.
        callee.can_watch =
            entry.files.iter().any(|file| file.types().any(|it| is_watched(&it.name)))
                || !entry.files.iter().any(|file| file.outline.code.has(CIRCULAR_LIST.name));
        Ok(Arc::new(callee))
    }

    /// The `words` are a class with a `main`, and its first arguments.
    fn java(&self, words: &[&str]) -> Result<Program> {
        // Another `java` on the PATH may be too old for the classes of this `javac`.
        let javac = PathBuf::from(&self.javac.words[0]);
        let beside = dunce::canonicalize(&javac).unwrap_or(javac).with_file_name("java");
        let java = which::which(beside).or_else(|_| which::which("java"));
        let mut command = vec![java.map_err(|_| JAVA.missing("java is not on the PATH"))?.into()];
        command.extend(JAVA_FLAGS.map(OsString::from));
        command.extend((self.job.purpose == Purpose::Check).then(|| QUICK_COMPILER.into()));
        // Java reads neither HOME nor TMPDIR.
        for home in self.job.site.private_home().iter().map(|home| self.job.site.way_to(home)) {
            command.extend(
                ["java.io.tmpdir", "user.home"]
                    .map(|name| format!("-D{name}={}", home.display()).into()),
            );
        }
        command.extend(["-cp".into(), self.class_path.clone()]);
        command.extend(words.iter().map(OsString::from));
        let mut program = self.job.site.program(Kind::Tested, &command, &self.javac.needs, None)?;
        program.renames.extend(self.renames.clone());
        Ok(program)
    }
}

/// The assignment's list may have a name such as `MyCircularList`.
fn is_watched(class: &str) -> bool {
    class.contains("Circular") && class.contains("List") && !class.contains("Test")
}

/// Java puts such a file into a class of its own.
fn is_compact(file: &SourceFile) -> bool {
    let root = file.outline.tree.root_node();
    // A brace too many in an ordinary class also leaves methods outside it.
    let closes_too_often = file.text.matches('}').count() > file.text.matches('{').count();
    file.functions().any(|it| it.owners.is_empty() && it.name == "main")
        && !(root.has_error() && closes_too_often)
}

fn compact_class(file: &SourceFile) -> Option<String> {
    is_compact(file).then(|| "CompactFile".to_owned())
}

/// Every version of Java can start such a `main`.
fn is_classic(file: &SourceFile, main: &Function) -> bool {
    main.parameters.len() == 1
        && main.is_static
        && file.outline.code.has_any(&["public static void main", "static public void main"])
}

fn has_type_for(user: &SourceFile, other: &SourceFile, chosen: &[&SourceFile]) -> bool {
    let package = other.outline.package.as_deref();
    let is_used =
        |defined: &&Type| defined.owners.is_empty() && user.outline.code.has(&defined.name);
    let is_needed = |Type { name, .. }: &Type| {
        // After `import java.util.List`, a class of the work that is also named `List` is not meant.
        let mut imports = user.outline.imports.iter();
        let imported = imports.find_map(|(path, _)| path.strip_suffix(&format!(".{name}")));
        let is_known = |file: &&SourceFile| {
            file.types()
                .any(|known| known.name == *name && (known.owners.is_empty() || file.is(user)))
        };
        imported.is_none_or(|from| Some(from) == package) && !chosen.iter().any(is_known)
    };
    package.is_none_or(|package| user.text.contains(package))
        && other.types().filter(is_used).any(is_needed)
}
