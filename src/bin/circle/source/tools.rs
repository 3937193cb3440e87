//! Finds the real compiler or interpreter, and what it needs inside the sandbox.
//!
//! pyenv, SDKMAN, nvm and conda keep tools in the home folder, often behind a script that reads the
//! user's settings. Confined code cannot read those, so the tool is first asked where it really is.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;

use super::language::Language;
use crate::io::regex;
use crate::process::program::{Kind, Program};
use crate::process::run::ProgramInput;
use crate::process::runner::Runner;
use crate::process::sandbox::readable::{around, home, installation};

const ANSWER_TIME: Duration = Duration::from_secs(30);

/// These add flags to every Java program, which may be in conflict with ours.
const JAVA_OPTIONS: [&str; 4] =
    ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"];
/// A command of the user's may start tools of other languages too, which need these folders.
const OTHER_FOLDERS: [&str; 4] = ["JAVA_HOME", "GOROOT", "DOTNET_ROOT", "RUSTUP_HOME"];

const PYTHON_QUESTION: &str = r#"import sys; print("tool=" + sys.executable); [print("library=" + path) for path in sys.path[1:]]"#;

#[derive(Clone)]
pub struct Tool {
    /// These words start the tool.
    pub words: Vec<OsString>,
    pub needs: Needs,
}

/// What a program needs beside its own folders.
#[derive(Clone, Default)]
pub struct Needs {
    pub paths: Vec<PathBuf>,
    /// A variable without a value is taken away.
    pub variables: Vec<(&'static str, Option<OsString>)>,
}

/// The tool is asked only once. A failure is not remembered, because the machine may only have been busy.
pub fn find(language: Language) -> Result<&'static Tool> {
    static TOOLS: [OnceLock<Tool>; 5] = [const { OnceLock::new() }; 5];
    let known = &TOOLS[language as usize];
    if let Some(tool) = known.get() {
        return Ok(tool);
    }
    let (mut words, mut needs) = (language.command()?, Needs::default());
    folder_variables(language).iter().for_each(|name| needs.pass_on(name));
    if let Some(answer) = ask(language, &words)? {
        let value = |pattern| Some(regex(pattern).captures(&answer)?[1].trim().to_owned());
        let name = Path::new(&words[0]).file_name().unwrap_or_default().to_owned();
        let real = match language {
            Language::Python => value(r"(?m)^tool=(.+)").map(PathBuf::from),
            Language::JavaScript => value(r"(.+)\s*$").map(PathBuf::from),
            // Java 8 names a folder inside the JDK.
            Language::Java => value(r"java\.home = (.+)")
                .map(|folder| Path::new(folder.trim_end_matches("jre")).join("bin/javac")),
            Language::C | Language::Cpp => value(r"COLLECT_GCC=(.+)")
                .map(PathBuf::from)
                .or_else(|| Some(Path::new(&value(r"InstalledDir: (.+)")?).join(name))),
        };
        if let Some(real) = real.filter(|real| real.is_absolute() && real.is_file()) {
            words[0] = real.into();
        }
        // Python finds the user's own libraries through the home folder, which is another in the sandbox.
        let libraries = answer.lines().filter_map(|line| line.strip_prefix("library="));
        needs.set_folders("PYTHONPATH", libraries.map(PathBuf::from).collect());
    }
    needs.add_files_named_by(&words);
    // Without a locale, Java and Python may refuse letters outside ASCII.
    needs.variables.extend([("LC_ALL", Some("C.UTF-8".into())), ("PYTHONUTF8", Some("1".into()))]);
    needs.variables.extend(JAVA_OPTIONS.map(|name| (name, None)));
    Ok(known.get_or_init(|| Tool { words, needs }))
}

/// These variables list folders in which the language's tools look for their parts.
fn folder_variables(language: Language) -> &'static [&'static str] {
    match language {
        Language::Java => &["LD_LIBRARY_PATH", "CLASSPATH"],
        Language::Python => &["LD_LIBRARY_PATH", "PYTHONPATH"],
        Language::JavaScript => &["LD_LIBRARY_PATH", "NODE_PATH"],
        Language::C | Language::Cpp => &[
            "LD_LIBRARY_PATH",
            "LIBRARY_PATH",
            "CPATH",
            "C_INCLUDE_PATH",
            "CPLUS_INCLUDE_PATH",
            "SDKROOT",
            "DEVELOPER_DIR",
        ],
    }
}

/// Returns what the tool says about itself, if the file on the PATH may not be the real one.
fn ask(language: Language, words: &[OsString]) -> Result<Option<String>> {
    let file = Path::new(&words[0]).canonicalize()?;
    let is_in_home = home().is_some_and(|home| file.starts_with(home));
    let is_in_system = file.starts_with("/usr") && !cfg!(target_os = "macos");
    let question: &[_] = match language {
        // Windows has no sandbox, so any way of starting the tool works.
        _ if cfg!(windows) => return Ok(None),
        Language::Python => &["-c", PYTHON_QUESTION],
        Language::Java if !is_in_system => &["-J-XshowSettings:properties", "-version"],
        Language::JavaScript if !is_in_system => &["-p", "process.execPath"],
        // Outside the home folder, a script around a compiler usually adds flags that it needs.
        Language::C | Language::Cpp if is_in_home => &["-v"],
        _ => return Ok(None),
    };
    let command = [words, &question.iter().map(OsString::from).collect::<Vec<_>>()].concat();
    // This runs with the user's rights, so no file of the work may be near.
    let mut program = Program::new(&command, Path::new("/"), ANSWER_TIME)?;
    program.kind = Kind::Build;
    program.variables.extend(JAVA_OPTIONS.map(|name| (name, None)));
    let run = program.probe(&ProgramInput::default(), true)?;
    // macOS has commands named javac and python3 that only say that they are not installed.
    if !run.ending.is_success() {
        let said = run.stdout.lines().next().unwrap_or("it said nothing");
        return Err(language.missing(&format!("{} does not start ({said})", words[0].display())));
    }
    Ok(Some(run.stdout))
}

/// Lists what a command of the user's may need. It may start any tool on the PATH.
pub fn for_command(command: &[OsString], is_confined: bool) -> Needs {
    let mut needs = Needs::default();
    if !is_confined {
        return needs;
    }
    let mut path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    for language in Language::ALL {
        folder_variables(language).iter().for_each(|name| needs.pass_on(name));
        let (Ok(typed), Ok(tool)) = (language.command(), find(language)) else { continue };
        needs.paths.extend(tool.needs.paths.clone());
        // The real tool goes just before the script that stood for it.
        let [typed, real] = [&typed[0], &tool.words[0]].map(|file| Path::new(file).parent());
        let is_typed = |folder: &PathBuf| Some(&**folder) == typed && typed != real;
        if let Some((place, real)) = path.iter().position(is_typed).zip(real) {
            path.insert(place, real.to_owned());
        }
    }
    needs.paths.extend(path.iter().flat_map(|folder| around(folder)));
    needs.variables.push(("PATH", env::join_paths(path).ok()));
    needs.variables.extend(["CC", "CXX"].map(|name| (name, env::var_os(name))));
    // rustup has a usual folder, which it would look for in the wrong home.
    needs.set_folders("RUSTUP_HOME", Vec::from_iter(home().map(|home| home.join(".rustup"))));
    OTHER_FOLDERS.iter().for_each(|name| needs.pass_on(name));
    needs.add_files_named_by(command);
    needs
}

impl Needs {
    fn pass_on(&mut self, name: &'static str) {
        if let Some(value) = env::var_os(name) {
            self.add_paths_in(&value, |_| true);
            self.variables.push((name, Some(value)));
        }
    }

    fn set_folders(&mut self, name: &'static str, mut folders: Vec<PathBuf>) {
        folders.retain(|folder| folder.is_absolute() && folder.exists());
        if !folders.is_empty() {
            self.variables.push((name, env::join_paths(&folders).ok()));
            self.paths.extend(folders);
        }
    }

    /// A path that is not absolute means a file of the work. It is not followed, because a build could
    /// have made it a link to any file.
    fn add_paths_in(&mut self, list: &OsStr, is_wanted: impl Fn(&Path) -> bool) {
        for mut path in env::split_paths(list).filter(|path| path.is_absolute()) {
            // In Java, `lib/*` means every library in that folder.
            if path.ends_with("*") {
                path.pop();
            }
            self.paths.extend(is_wanted(&path).then_some(path));
        }
    }

    /// Adds the program with its installation, and the files in its arguments, as in `--lib=/a.jar:/b.jar`.
    fn add_files_named_by(&mut self, command: &[OsString]) {
        let Some((name, arguments)) = command.split_first() else { return };
        let is_outside = Path::new(name).is_absolute() || Path::new(name).iter().count() == 1;
        let program = which::which(name).ok().filter(|_| is_outside);
        self.paths.extend(program.iter().flat_map(|program| installation(program)));
        for word in arguments {
            let value = word.to_str().and_then(|word| word.split_once('='));
            self.add_paths_in(word, Path::is_file);
            value.iter().for_each(|(_, value)| self.add_paths_in(value.as_ref(), Path::is_file));
        }
    }
}
