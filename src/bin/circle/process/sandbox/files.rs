//! Measures the files of confined code, and removes those that it made if they are too many.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::{Metadata, WalkDir};

use super::limits::FILES;
use crate::io::file::remove_tree;

/// Folders that are nested deeper than this count as too many.
const MAX_DEPTH: usize = 200;

/// Returns the bytes in `folder`, or `None` if it has too many files, or folders that hide theirs.
pub fn size(folder: &Path) -> io::Result<Option<u64>> {
    let mut bytes = 0;
    for (count, entry) in (0..).zip(WalkDir::new(folder)) {
        if count > FILES || entry.as_ref().is_ok_and(|entry| entry.depth() > MAX_DEPTH) {
            return Ok(None);
        }
        match entry.and_then(|entry| entry.metadata()).map_err(io::Error::from) {
            Ok(metadata) => bytes += metadata.len(),
            Err(error) => match error.kind() {
                // The program is still running, and has just changed this.
                ErrorKind::NotFound | ErrorKind::NotADirectory => {}
                ErrorKind::PermissionDenied | ErrorKind::InvalidFilename => return Ok(None),
                _ => return Err(error),
            },
        }
    }
    Ok(Some(bytes))
}

/// What some folders held before a program first ran.
pub struct Snapshot {
    folders: Vec<PathBuf>,
    lengths: HashMap<PathBuf, u64>,
}

impl Snapshot {
    pub fn of(folders: &[PathBuf]) -> io::Result<Self> {
        let mut lengths = HashMap::new();
        for entry in folders.iter().flat_map(WalkDir::new) {
            let found = entry.and_then(|entry| Ok((entry.metadata()?.len(), entry.into_path())));
            match found.map_err(io::Error::from) {
                Ok((length, path)) => _ = lengths.insert(path, length),
                Err(error) if is_own_doing(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Self { folders: folders.to_vec(), lengths })
    }

    /// Removes what was added since, so that the next case does not start over the limit.
    pub fn restore(&self) {
        for folder in &self.folders {
            let mut walk = WalkDir::new(folder).into_iter();
            while let Some(entry) = walk.next() {
                let Ok((metadata, entry)) = entry.and_then(|entry| Ok((entry.metadata()?, entry)))
                else {
                    continue;
                };
                if metadata.is_dir() && !self.lengths.contains_key(entry.path()) {
                    walk.skip_current_dir();
                }
                // What stays behind only keeps this work over its limit.
                let _ = self.restore_one(entry.path(), &metadata);
            }
        }
    }

    fn restore_one(&self, path: &Path, now: &Metadata) -> io::Result<()> {
        match self.lengths.get(path) {
            None if now.is_dir() => remove_tree(path),
            None => fs::remove_file(path),
            Some(&length) if now.is_file() && now.len() > length => {
                File::options().write(true).open(path)?.set_len(length)
            }
            Some(_) => Ok(()),
        }
    }
}

fn is_own_doing(error: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(error.kind(), NotFound | NotADirectory | PermissionDenied | InvalidFilename)
}
