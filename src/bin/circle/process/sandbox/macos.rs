//! Starts the launcher under `sandbox-exec`, which every macOS has.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Everything is denied, and then what any program needs in order to start is allowed. The default does
/// not cover facts about other processes, which include their variables. A later rule wins.
const BASE: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork file-read-metadata)
(deny process-info*)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.proc") (sysctl-name "kern.procargs2"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/") (subpath "/dev/fd"))
(allow file-read* file-write-data (literal "/dev/null") (regex #"^/dev/fd/[0-2]$"))
"#;

pub fn command(
    launcher: &Path,
    readable: &[PathBuf],
    writable: &[PathBuf],
    is_build: bool,
) -> Command {
    let launcher = launcher.canonicalize().unwrap_or_else(|_| launcher.to_owned());
    let readable = readable.iter().chain([&launcher]).map(|path| ("file-read*", path));
    let writable = writable.iter().map(|path| ("file-read* file-write*", path));
    let (mut command, mut profile) = (Command::new("/usr/bin/sandbox-exec"), BASE.to_owned());
    // Paths are given as parameters, so that no name can change the profile.
    for (number, (rights, path)) in readable.chain(writable).enumerate() {
        let mut parameter = OsString::from(format!("PATH{number}="));
        parameter.push(path);
        command.arg("-D").arg(parameter);
        profile += &format!("(allow {rights} (subpath (param \"PATH{number}\")))\n");
    }
    if !is_build {
        profile += "(deny file-write-mode)\n(deny file-write-create (vnode-type SYMLINK))\n";
    }
    command.arg("-p").arg(profile).arg(launcher);
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_processes_are_closed_after_every_rule_that_could_open_them() {
        let place = |rule| BASE.find(rule).unwrap();
        assert!(place("(deny process-info*)") < place("process-info* (target same-sandbox)"));
        assert!(place("(allow sysctl-read)") < place("(sysctl-name \"kern.procargs2\")"));
    }

    #[test]
    fn a_path_never_becomes_a_part_of_the_profile() {
        let odd = "/work/\")) (allow default) ((\"";
        let command = command("/circle".as_ref(), &["/usr".into()], &[odd.into()], false);
        let words: Vec<_> = command.get_args().map(|word| word.to_str().unwrap()).collect();
        let [.., parameter, "-p", profile, "/circle"] = words[..] else { panic!("{words:?}") };
        assert_eq!(parameter, format!("PATH2={odd}"));
        assert!(profile.contains("(allow file-read* file-write* (subpath (param \"PATH2\")))"));
        assert!(!profile.contains("allow default"));
    }
}
