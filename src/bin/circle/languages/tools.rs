//! Finds the real compiler or interpreter, and what it needs inside the sandbox.
//!
//! pyenv, SDKMAN, nvm and conda keep tools in the home folder, often behind a script that reads the
//! user's settings. Confined code cannot read those, so the tool is first asked where it really is.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::language::{Language, Place, Toolchain};
use super::site::{Needs, Tool};
use crate::io::file::file_name;
use crate::io::regex;
use crate::process::program::{Kind, Program};
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::Runner;
use crate::process::sandbox::readable::{home, installation};

const ANSWER_TIME: Duration = Duration::from_secs(30);

/// The tool is asked only once. A failure is not remembered, because the machine may only have been busy.
pub fn find(language: &'static Language) -> Result<&'static Tool> {
    let toolchain = &language.toolchain;
    if let Some(tool) = toolchain.found.get() {
        return Ok(tool);
    }
    let mut tool = Tool { words: typed_words(language)?, needs: Needs::default() };
    tool.needs.pass_on_folders(toolchain);
    // Without a locale, a tool may refuse letters outside ASCII.
    let fixed = toolchain.fixed_variables.iter().chain(&[("LC_ALL", Some("C.UTF-8"))]);
    tool.needs.variables.extend(fixed.map(|&(name, value)| (name, value.map(OsString::from))));
    if let Some(answer) = ask(language, &tool)? {
        (toolchain.use_answer)(&answer, &mut tool);
    }
    tool.needs.add_files_named_by(&tool.words);
    Ok(toolchain.found.get_or_init(|| tool))
}

/// Returns the words that the user would type to start the compiler or the interpreter.
pub fn typed_words(language: &Language) -> Result<Vec<OsString>> {
    let Toolchain { variable, names, other_folders, .. } = language.toolchain;
    let given = variable.and_then(|name| env::var(name).ok()).unwrap_or_default();
    // As in `make`, the variable may have flags after the name.
    let words = match given.trim() {
        "" => Vec::from_iter(names.iter().copied().find(|name| which::which(name).is_ok())),
        path if Path::new(path).is_file() => vec![path],
        words => words.split_whitespace().collect(),
    };
    let found = words.first().and_then(|name| which::which(name).ok());
    let elsewhere =
        || other_folders().into_iter().find_map(|folder| which::which(folder.join(names[0])).ok());
    let found = found.or_else(elsewhere);
    let name = words.first().unwrap_or(&names[0]);
    let found = found.ok_or_else(|| language.missing(&format!("{name} is not on the PATH")))?;
    Ok([found.into()].into_iter().chain(words.iter().skip(1).map(OsString::from)).collect())
}

/// Returns what the tool says about itself, if the file on the PATH may not be the real one.
fn ask(language: &Language, tool: &Tool) -> Result<Option<String>> {
    let place = match Path::new(&tool.words[0]).canonicalize()? {
        file if home().is_some_and(|home| file.starts_with(home)) => Place::Home,
        file if file.starts_with("/usr") && !cfg!(target_os = "macos") => Place::System,
        _ => Place::Elsewhere,
    };
    // Windows has no sandbox, so any way of starting the tool works.
    let Some(question) = (language.toolchain.question)(place).filter(|_| !cfg!(windows)) else {
        return Ok(None);
    };
    let run = run_with(tool, question)?;
    // macOS has commands named javac and python3 that only say that they are not installed.
    if !run.ending.is_success() {
        let said = run.stdout.lines().next().unwrap_or("it said nothing");
        return Err(
            language.missing(&format!("{} does not start ({said})", tool.words[0].display()))
        );
    }
    Ok(Some(run.stdout))
}

fn run_with(tool: &Tool, arguments: &[&str]) -> Result<Run> {
    let command: Vec<_> =
        tool.words.iter().cloned().chain(arguments.iter().map(OsString::from)).collect();
    // This runs with the user's rights, so no file of the work may be near.
    let mut program = Program::new(&command, Path::new("/"), ANSWER_TIME)?;
    (program.kind, program.variables) = (Kind::Build, tool.needs.variables.clone());
    program.probe(&ProgramInput::default())
}

/// Gives the first two numbers of the tool's version, if it tells them.
pub fn version(language: &'static Language) -> Result<Option<[u32; 2]>> {
    let run = run_with(find(language)?, &[language.toolchain.version_flag])?;
    // A warning of Java starts with "OpenJDK 64-Bit", so not every word may stand before the number.
    let found = regex(r"(?m)^(?:javac |Python |v)?(\d+)(?:\.(\d+))?")
        .captures(&run.stdout)
        .filter(|_| run.ending.is_success());
    Ok(found.map(|found| {
        [1, 2].map(|place| found.get(place).and_then(|it| it.as_str().parse().ok()).unwrap_or(0))
    }))
}

/// Asking takes as long as starting the tool, so it is done only when some work could not run.
pub fn check_version(language: &'static Language) -> Result<()> {
    let (oldest, name) = language.toolchain.oldest;
    match version(language)?.filter(|found| *found < oldest) {
        Some([major, minor]) => {
            let tool = file_name(Path::new(&find(language)?.words[0]));
            bail!(
                "{tool} has the version {major}.{minor}, which is too old; install {name} or a newer version"
            )
        }
        None => Ok(()),
    }
}

/// Finds the path that the first group of `pattern` matches in a tool's answer.
pub fn path_in(answer: &str, pattern: &str) -> Option<PathBuf> {
    Some(regex(pattern).captures(answer)?[1].trim().into())
}

impl Tool {
    /// Starts the tool by the file `real`, if that exists.
    pub fn move_to(&mut self, real: Option<PathBuf>) {
        if let Some(real) = real.filter(|real| real.is_absolute() && real.is_file()) {
            self.words[0] = real.into();
        }
    }
}

impl Needs {
    pub fn pass_on_folders(&mut self, toolchain: &Toolchain) {
        toolchain
            .folder_variables
            .iter()
            .chain(&["LD_LIBRARY_PATH"])
            .for_each(|name| self.pass_on(name));
    }

    pub fn pass_on(&mut self, name: &'static str) {
        if let Some(value) = env::var_os(name) {
            self.add_paths_in(&value, |_| true);
            self.variables.push((name, Some(value)));
        }
    }

    pub fn set_folders(&mut self, name: &'static str, mut folders: Vec<PathBuf>) {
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
    pub fn add_files_named_by(&mut self, command: &[OsString]) {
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
