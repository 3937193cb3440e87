//! `--write DIR` saves the cases as files for an autograder.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::checker::AnySuite;
use crate::commands::shared::flags::Format;
use crate::commands::shared::progress::Progress;
use crate::io::escape::Escaped;
use crate::io::file::NewFiles;
use crate::io::json;
use crate::process::signals::SignalGuard;

/// Writes each case as `NAME.in` and `NAME.out`, or nothing at all if one of the names is taken.
pub fn run(
    suite: &dyn AnySuite,
    folder: &Path,
    format: Format,
    out: &mut impl Write,
) -> Result<()> {
    suite.check_limits()?;
    let (names, texts) = (suite.case_names(), suite.texts());
    let progress = Progress::new("Writing", Some(3 * names.len() as u64));
    let digits = names.len().to_string().len().max(3);
    let mut paths = Vec::new();
    for (number, name) in (1..).zip(names) {
        for extension in ["in", "out"] {
            let path = folder.join(format!("{number:0digits$}-{name}.{extension}"));
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists, and --write never overwrites; choose another folder",
                path.display()
            );
            paths.push(path);
        }
        progress.add(1);
    }
    // Half a set would block the next try, so even Ctrl-C waits for it to be removed.
    let guard = SignalGuard::new()?;
    let mut files = NewFiles::default();
    files.add_folder(folder)?;
    for (text, path) in texts.flatten_ok().zip(paths) {
        guard.check()?;
        files.add(path, text?.as_bytes())?;
        progress.add(1);
    }
    let written = files.keep();
    drop((guard, progress));
    let mut paths = written.iter().map(|path| path.to_string_lossy());
    if format == Format::Text {
        return Ok(paths.try_for_each(|path| writeln!(out, "{}", Escaped(&path)))?);
    }
    let mut object = json::Object::begin(out, "check")?;
    object.field("game", suite.game().name())?;
    object.field("written", json::Items(paths))?;
    object.field("sandbox", false)?;
    Ok(object.end()?)
}
