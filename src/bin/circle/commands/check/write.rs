//! `--write DIR`: the cases as files for an autograder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::checker::suite::AnySuite;
use crate::commands::shared::cases::GameName;
use crate::commands::shared::flags::Format;
use crate::commands::shared::progress::Progress;
use crate::io::escape::Escaped;
use crate::io::json;

/// Writes each case as `NAME.in` and `NAME.out`, or nothing at all if one of the names is taken.
pub fn cases(suite: &dyn AnySuite, folder: &Path) -> Result<Vec<PathBuf>> {
    let (names, texts) = (suite.case_names(), suite.texts()?);
    let progress = Progress::new("Writing", Some(2 * names.len() as u64));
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
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for (texts, pair) in texts.zip(paths.chunks(2)) {
        for (path, text) in pair.iter().zip(texts?) {
            create(path, &text).with_context(|| format!("cannot write {}", path.display()))?;
        }
        progress.add(1);
    }
    Ok(paths)
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    // A cut file would fail programs that are right.
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}

pub fn list(
    out: &mut impl Write,
    game: GameName,
    written: &[PathBuf],
    format: Format,
) -> io::Result<()> {
    let mut paths = written.iter().map(|path| path.to_string_lossy());
    match format {
        Format::Text => paths.try_for_each(|path| writeln!(out, "{}", Escaped(&path))),
        Format::Json => {
            let mut object = json::Object::begin(out, "check")?;
            object.field("game", game)?;
            object.field("written", json::Items(paths))?;
            object.end()
        }
    }
}
