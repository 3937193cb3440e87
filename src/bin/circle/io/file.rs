//! Names and lists files, and writes them so that each appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use tempfile::{Builder, NamedTempFile};

/// This much of a file's start is enough to show what kind of file it is.
const START_BYTES: u64 = 4096;
/// Most systems allow 255 bytes in a name, and a character takes up to 4.
const MAX_NAME_CHARS: usize = 60;

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns the extension of `path` in small letters.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A name from a platform may hold anything, so it is made safe as the name of one folder.
pub fn folder_name(name: &str) -> PathBuf {
    let is_forbidden =
        |c: char| c == '/' || c.is_control() || (cfg!(windows) && r#"\:*?"<>|"#.contains(c));
    let name = match name {
        "" | "." | ".." => format!("_{name}"),
        _ if name.len() > 255 => name.chars().take(MAX_NAME_CHARS).collect(),
        _ => name.to_owned(),
    };
    name.replace(is_forbidden, "-").into()
}

/// Lists what is directly in `folder`, in order.
pub fn paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?
        .process_results(|entries| entries.map(|entry| entry.path()).sorted().collect())
}

/// Removes a folder in which other people's code has run. That may have locked folders, or nested them
/// deeper than a path or the file handles reach. So each folder is unlocked and moved to the top first.
pub fn remove_tree(top: &Path) -> io::Result<()> {
    let unlock = |folder: &Path| fs::set_permissions(folder, writable(&folder.metadata()?));
    let mut free_names = (0..)
        .map(|number| top.join(format!(".{number}")))
        .filter(|name| name.symlink_metadata().is_err());
    let mut folders = vec![top.to_owned()];
    unlock(top)?;
    while let Some(folder) = folders.pop() {
        for path in paths_in(&folder)? {
            if path.symlink_metadata()?.is_dir() {
                let moved = free_names.next().expect("the numbers do not end");
                unlock(&path).and_then(|()| fs::rename(&path, &moved))?;
                folders.push(moved);
            } else {
                // On Windows, a link to a folder is removed as a folder is.
                fs::remove_file(&path).or_else(|_| fs::remove_dir(&path))?;
            }
        }
        if folder != top {
            fs::remove_dir(folder)?;
        }
    }
    fs::remove_dir(top)
}

/// Returns the permissions of a file or a folder, with the owner's right to change it.
pub fn writable(metadata: &fs::Metadata) -> fs::Permissions {
    let mut permissions = metadata.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions
            .set_mode(permissions.mode() & 0o777 | if metadata.is_dir() { 0o700 } else { 0o600 });
    }
    #[cfg(not(unix))]
    #[expect(clippy::permissions_set_readonly_false, reason = "that is a fault only on Unix")]
    permissions.set_readonly(false);
    permissions
}

/// Writes `bytes` to `path`. A file with something in it is replaced only if `check` accepts its start.
pub fn replace(path: &Path, bytes: &[u8], check: impl Fn(&[u8]) -> Result<()>) -> Result<()> {
    let write = || -> Result<()> {
        let existing = fs::metadata(path).ok();
        // `/dev/stdout` may lead to a plain file, which is open already.
        let is_stream = path.starts_with("/dev/fd") || path.parent() == Some(Path::new("/dev"));
        if existing.as_ref().map_or(path.is_symlink(), |metadata| is_stream || !metadata.is_file())
        {
            return Ok(File::options().append(true).create(true).open(path)?.write_all(bytes)?);
        }
        let Some(existing) = existing else { return Ok(write_new(path, bytes)?) };
        // Opening it to write respects a file that is read-only.
        let (old, mut start) = (File::options().read(true).write(true).open(path)?, Vec::new());
        old.take(START_BYTES).read_to_end(&mut start)?;
        if !start.is_empty() {
            check(&start)?;
        }
        let target = fs::canonicalize(path)?;
        let file = staged(&target, bytes)?;
        file.as_file().set_permissions(existing.permissions())?;
        file.as_file().sync_all()?;
        Ok(file.persist(target).map(drop).map_err(|failed| failed.error)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// These are new files that belong together. Unless they are kept, dropping this removes them all.
#[derive(Default)]
pub struct NewFiles {
    files: Vec<PathBuf>,
    /// Each folder comes after the one that holds it.
    folders: Vec<PathBuf>,
}

impl NewFiles {
    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<_> = folder.ancestors().take_while(is_missing).collect();
        self.folders.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
    }

    /// It never replaces a file.
    pub fn add(&mut self, path: PathBuf, bytes: &[u8]) -> Result<()> {
        write_new(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        self.files.push(path);
        Ok(())
    }

    pub fn keep(mut self) -> Vec<PathBuf> {
        self.folders.clear();
        std::mem::take(&mut self.files)
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        self.files.iter().for_each(|file| drop(fs::remove_file(file)));
        self.folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Ok(staged(path, bytes)?.persist_noclobber(path).map(drop)?)
}

/// Writes `bytes` to a temporary file beside `path`.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Made by hand, the file gets the usual permissions, and errors do not name it.
    let folder = path.parent().unwrap_or(path);
    let mut file =
        Builder::new().prefix(".circle").make_in(folder, |name| File::create_new(name))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}
