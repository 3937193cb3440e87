//! Finds the file behind a command's name, and explains why one does not start.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Error, anyhow};

use super::runner::Problem;

/// The system gives this error for a file that is not a program for this machine.
const NOT_A_PROGRAM: i32 = if cfg!(windows) { 193 } else { 8 };

/// Finds the file that `name` means in `folder`. Systems look in different places, so this is not left to them.
pub fn locate(name: &OsStr, folder: &Path) -> io::Result<PathBuf> {
    let folder = path::absolute(folder)?;
    let found = which::which_in(name, std::env::var_os("PATH"), &folder);
    Ok(found.unwrap_or_else(|_| if is_bare(name) { name.into() } else { folder.join(name) }))
}

/// Returns the cause behind the system's `error`, and what to type.
pub fn explain(name: &OsStr, folder: &Path, error: io::Error) -> Error {
    let shown = name.to_string_lossy();
    // On Windows the name may leave out its extension.
    let file = which::which(folder.join(name)).unwrap_or_else(|_| folder.join(name));
    let mut start = Vec::new();
    let is_file = file.is_file()
        && File::open(&file).and_then(|file| file.take(200).read_to_end(&mut start)).is_ok();
    let start = String::from_utf8_lossy(&start);
    let first_line = start.split('\n').next().unwrap_or_default();
    let is_missing = error.kind() == ErrorKind::NotFound;

    let cause = match (is_file, first_line.strip_prefix("#!").filter(|_| cfg!(unix))) {
        (false, _) if shown.contains(['&', '|', ';', '<', '>']) => {
            let shell = if cfg!(windows) { "cmd /C" } else { "sh -c" };
            format!("no shell runs it, so put `{shell}` before it")
        }
        (false, _) if shown.contains(' ') => "no shell splits it, so leave out the quotes".into(),
        (false, _) if file.is_dir() => "it is a folder; name the program in it".into(),
        (false, _) if is_missing && is_bare(name) => {
            "no program of that name is on the PATH".into()
        }
        (false, _) if is_missing => "there is no such file".into(),
        (true, None) if is_source(&file) => {
            "it is source code; compile it, or put its interpreter first, as in `python3 mine.py`"
                .into()
        }
        (true, _) if is_bare(name) => {
            format!(
                "it is not on the PATH; for the file in this folder, type .{MAIN_SEPARATOR}{shown}"
            )
        }
        (true, _) if cfg!(unix) && error.kind() == ErrorKind::PermissionDenied => {
            format!("it may not be run; allow that with `chmod +x {shown}`")
        }
        (true, Some(interpreter)) if interpreter.ends_with('\r') => {
            "its #! line has a Windows line end; save it with LF, or put its interpreter first"
                .into()
        }
        (true, Some(interpreter)) if is_missing => {
            format!("its #! line names {interpreter}, which is not there")
        }
        _ => error.to_string(),
    };
    let text = format!("cannot start \"{shown}\": {cause}");
    match error.kind() {
        // A tool that is not installed is no fault of the work.
        ErrorKind::NotFound if !is_file && is_bare(name) => anyhow!(text),
        ErrorKind::NotFound | ErrorKind::PermissionDenied => Problem::new(text).into(),
        _ if error.raw_os_error() == Some(NOT_A_PROGRAM) => Problem::new(text).into(),
        // The machine has run out of something, such as memory or file handles.
        _ => anyhow!(text),
    }
}

fn is_bare(name: &OsStr) -> bool {
    Path::new(name).components().count() == 1
}

fn is_source(file: &Path) -> bool {
    let sources = ["py", "java", "class", "jar", "c", "cc", "cpp", "js", "rb", "sh", "rs", "go"];
    file.extension().is_some_and(|extension| sources.iter().any(|source| extension == *source))
}
