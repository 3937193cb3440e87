//! Runs what the user typed, as a `--build` or a COMMAND. It may start any tool on the PATH.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::build::{self, first_lines};
use super::language::Language;
use super::list::LANGUAGES;
use super::site::{Needs, Site};
use super::tools;
use crate::io::escape::quoted;
use crate::process::program::{Kind, Program};
use crate::process::run::Ending;
use crate::process::runner::Problem;
use crate::process::sandbox::readable::{around, home};

/// A shell exits with this status if it cannot find a command.
const NOT_FOUND_STATUS: i32 = if cfg!(windows) { 9009 } else { 127 };
/// Tools of other languages need these folders.
const OTHER_FOLDERS: [&str; 4] = ["JAVA_HOME", "GOROOT", "DOTNET_ROOT", "RUSTUP_HOME"];

pub fn program(site: &Site, command: &[OsString]) -> Result<Program> {
    site.program(Kind::Tested, command, &needs(site, command), None)
}

/// Lists the installed languages whose tools some word of `line` starts.
pub fn languages_in(line: &str) -> Vec<&'static Language> {
    let is_started = |language: &&Language| {
        line.split([' ', ';', '&', '|']).any(|word| language.is_started_by(word))
            && tools::typed_words(language).is_ok()
    };
    LANGUAGES.iter().copied().filter(is_started).collect()
}

/// Runs `line` in the system's shell, inside the copy.
pub fn in_shell(line: &str, site: &Site) -> Result<()> {
    let shell = match cfg!(windows) {
        // `/S` drops just the outer quotes, whatever others the line has.
        true => ["cmd", "/S /C", &format!("\"{line}\"")].map(OsString::from),
        false => ["sh", "-c", line].map(OsString::from),
    };
    let mut shell = site.program(Kind::Build, &shell, &needs(site, &shell[..1]), None)?;
    // Without a locale, `javac` refuses a letter such as ö even in a comment.
    let is_unset = |name| env::var_os(name).is_none_or(|value| value.is_empty());
    if ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().all(is_unset) {
        shell.variables.push(("LC_CTYPE", Some("C.UTF-8".into())));
    }
    let Err(failed) = build::run(site, shell)? else { return Ok(()) };
    let lacks_command =
        matches!(failed.ending, Ending::Exited(status) if status.code() == Some(NOT_FOUND_STATUS));
    let is_missing = |word: &&str| {
        word.chars().all(|c| c.is_alphanumeric() || "+-_".contains(c))
            && failed.messages.contains(word)
            && which::which(word).is_err()
    };
    let mut commands =
        line.split([';', '&', '|', '(']).filter_map(|it| it.split_whitespace().next());
    if let Some(tool) = commands.find(is_missing).filter(|_| lacks_command) {
        bail!("the build needs {tool}, which is not on the PATH");
    }
    let printed = quoted("It printed", first_lines(&failed.messages));
    let problem = Problem::new(format!("the build failed ({})\n{printed}", failed.how()));
    // A command that is not found may not be the work's fault.
    bail!(if lacks_command { problem } else { problem.of_kind(failed.kind()) })
}

fn needs(site: &Site, command: &[OsString]) -> Needs {
    let mut needs = Needs::default();
    if site.conditions.sandbox.is_none() {
        return needs;
    }
    let mut path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    for language in LANGUAGES {
        needs.pass_on_folders(&language.toolchain);
        needs.variables.extend(language.toolchain.variable.map(|name| (name, env::var_os(name))));
        let (Ok(typed), Ok(tool)) = (tools::typed_words(language), tools::find(language)) else {
            continue;
        };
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
    // rustup has a usual folder, which it would look for in the wrong home.
    needs.set_folders("RUSTUP_HOME", Vec::from_iter(home().map(|home| home.join(".rustup"))));
    OTHER_FOLDERS.iter().for_each(|name| needs.pass_on(name));
    needs.add_files_named_by(command);
    needs
}
