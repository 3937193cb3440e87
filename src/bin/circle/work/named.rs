//! Copies the paths that the user names as one piece of work, with the source files beside them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::archive::is_archive;
use super::read::{MAX_FILE_BYTES, Roles};
use super::submission::{Keep, Submission};
use crate::io::file::{file_name, paths_in};
use crate::io::text;
use crate::languages::language::{Language, Role};
use crate::languages::list::language_of;

/// Of a folder with very many source files, only this many beside a named file are copied.
const MAX_FILES_BESIDE: usize = 2000;

/// Copies the files, folders and zips that are together one piece of work.
pub fn copy_sources(paths: &[PathBuf]) -> Result<(Submission, Roles)> {
    let resolve = |path: &PathBuf| {
        path.canonicalize().with_context(|| format!("cannot read {}", path.display()))
    };
    let paths: Vec<_> = paths.iter().map(resolve).try_collect()?;
    let (mut submission, mut roles) = (Submission::new(Keep::Source)?, Roles::new());
    // Each folder is copied once, even if a file inside it is named too.
    let base = |path: &Path| {
        let folder =
            paths.iter().filter(|folder| folder.is_dir() && path.starts_with(folder)).min();
        folder.map_or_else(|| path.parent().unwrap_or(path).to_owned(), Clone::clone)
    };
    let bases = paths.iter().map(|path| base(path)).unique().collect_vec();
    for (number, folder) in (1..).zip(&bases) {
        let name = file_name(folder);
        let place =
            PathBuf::from(match bases.iter().filter(|other| file_name(other) == name).count() {
                _ if bases.len() == 1 => String::new(),
                1 => name,
                _ => format!("{name}-{number}"),
            });
        let mut named = paths.iter().filter(|path| base(path) == *folder).unique().collect_vec();
        let name = |path: &Path| place.join(path.strip_prefix(folder).unwrap_or(path));
        roles.extend(named.iter().map(|path| (name(path), Role::Named)));
        if named.contains(&folder) {
            named = vec![folder];
        }
        for path in &named {
            submission
                .add(path, &place)
                .with_context(|| format!("cannot use {}", path.display()))?;
        }
        for path in files_beside(&named, folder) {
            // A file that cannot be copied matters only if it is needed, and the compiler then says so.
            if submission.add_file(&path, &name(&path)).is_ok() {
                roles.insert(name(&path), Role::Beside);
            }
        }
    }
    submission.check_archives().with_context(|| format!("cannot use {}", paths[0].display()))?;
    ensure!(!submission.files()?.is_empty(), "there are no files in {}", paths[0].display());
    Ok((submission, roles))
}

/// Lists the other files of `folder` that the `named` files could use: source code, and any file that
/// one of them mentions.
fn files_beside(named: &[&PathBuf], folder: &Path) -> Vec<PathBuf> {
    let languages = named
        .iter()
        .filter(|path| path.is_file())
        .filter_map(|path| language_of(path))
        .collect_vec();
    let is_small = |path: &Path| {
        path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)
    };
    let texts = named.iter().filter(|path| is_small(path)).flat_map(std::fs::read);
    let text = texts.map(|bytes| text::decode(&bytes).text).join("\n");
    let is_mentioned =
        |name: String| ['"', '\''].iter().any(|quote| text.contains(&format!("{name}{quote}")));
    let is_beside = |path: &PathBuf| {
        let is_family = |other: &Language| languages.iter().any(|own| own.family == other.family);
        language_of(path)
            .map_or_else(|| !is_archive(path) && is_mentioned(file_name(path)), is_family)
            && is_small(path)
            && !named.contains(&path)
    };
    paths_in(folder).into_iter().flatten().filter(is_beside).take(MAX_FILES_BESIDE).collect()
}
