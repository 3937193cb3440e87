//! Lists the files that confined code needs in order to start: the system's, and those of its tools.

use std::env;
use std::path::{Path, PathBuf};

use crate::io::file::{file_name, paths_in};

/// A name that ends in `*` stands for all that start so.
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/usr", "/bin", "/sbin", "/lib*", "/dev/random", "/dev/urandom",
    // Package managers keep their programs here.
    "/nix/store", "/gnu/store", "/snap", "/opt/homebrew", "/opt/local", "/home/linuxbrew/.linuxbrew",
    // These parts of `/etc` are the settings of tools.
    "/etc/ld.so.*", "/etc/ld-musl*", "/etc/localtime", "/etc/timezone", "/etc/java*", "/etc/python*",
    "/etc/clang*", "/etc/perl", "/etc/php*", "/etc/mono", "/etc/maven", "/etc/crypto-policies",
    "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf",
    // Runtimes look here for the size of the machine.
    "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/cgroups", "/sys/devices/system/cpu",
    "/sys/kernel/mm", "/sys/fs/cgroup",
    // On macOS, `/System` as a whole would include every user's files.
    "/System/Library", "/System/Volumes/Preboot/Cryptexes", "/Library/Apple", "/Library/Developer",
    "/Library/Frameworks", "/Library/Java", "/Applications/Xcode*", "/private/var/db/dyld",
    "/private/var/db/timezone", "/private/var/select",
];

/// A tool in `PREFIX/bin` has its other parts in these places under PREFIX. The rest of PREFIX stays
/// closed, because it may be a folder of the user's own.
#[rustfmt::skip]
const PARTS: [&str; 9] =
    ["bin", "lib", "lib64", "libexec", "include", "conf", "jre", "pyvenv.cfg", "ssl/openssl.cnf"];

pub fn system() -> Vec<PathBuf> {
    let expand = |pattern: &str| match pattern.strip_suffix('*').map(Path::new) {
        None => vec![pattern.into()],
        Some(start) => {
            let mut paths = paths_in(start.parent().unwrap_or(start)).unwrap_or_default();
            paths.retain(|path| file_name(path).starts_with(&file_name(start)));
            paths
        }
    };
    SYSTEM.iter().copied().flat_map(expand).collect()
}

/// Lists `program`, and what was installed with it. It may be a link to another installation.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let files = [program.to_owned()].into_iter().chain(program.canonicalize());
    let with_folder = |file: PathBuf| [around(file.parent().unwrap_or(&file)), vec![file]].concat();
    files.flat_map(with_folder).collect()
}

/// Lists what was installed with the programs in `folder`, which may be on the PATH.
pub fn around(folder: &Path) -> Vec<PathBuf> {
    let Some(prefix) = folder.parent().filter(|_| folder.is_absolute()) else { return Vec::new() };
    match &*file_name(folder) {
        "bin" | "shims" if is_home(prefix) => vec![folder.to_owned()],
        // A manager of versions, such as pyenv, has its own folder around its shims.
        "shims" => vec![prefix.to_owned()],
        "bin" => {
            // GCC also has a folder with a name such as `x86_64-conda-linux-gnu`.
            let others = paths_in(prefix).into_iter().flatten();
            let for_gcc = others.filter(|other| file_name(other).contains("-linux-gnu"));
            PARTS.iter().map(|part| prefix.join(part)).chain(for_gcc).collect()
        }
        _ => Vec::new(),
    }
}

pub fn home() -> Option<PathBuf> {
    // In a container, a user without a home folder is often given the root folder.
    env::home_dir()?.canonicalize().ok().filter(|home| home.parent().is_some())
}

fn is_home(folder: &Path) -> bool {
    home().is_some_and(|home| folder.canonicalize().is_ok_and(|folder| folder == home))
}

/// Resolves `paths`, and leaves out the `closed` ones. A folder with a closed path somewhere inside is
/// replaced by the other things in it.
pub fn without(paths: Vec<PathBuf>, closed: &[PathBuf]) -> Vec<PathBuf> {
    let mut waiting: Vec<_> = paths.iter().flat_map(|path| path.canonicalize()).collect();
    let mut open = Vec::new();
    while let Some(path) = waiting.pop() {
        if !closed.iter().any(|closed| closed.starts_with(&path)) {
            open.push(path);
        } else if !closed.contains(&path) {
            let inside = paths_in(&path).unwrap_or_default();
            waiting.extend(inside.into_iter().filter(|path| !path.is_symlink()));
        }
    }
    // A folder comes before the paths inside it, and makes them needless.
    open.sort();
    open.dedup_by(|later, folder| later.starts_with(folder));
    open
}
