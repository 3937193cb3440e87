//! A temporary copy of a submission, which its program may do with as it likes.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;

const MAX_MIB: u64 = 100;
const MAX_ENTRIES: usize = 10_000;

/// Why nothing of a submission can be run. Any other error is the machine's, and must not cost a mark.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Problem(pub String);

pub struct Copy {
    folder: TempDir,
    /// Links that lead outside, nowhere or in a loop, and whatever is neither a file nor a folder.
    pub left_out: Vec<PathBuf>,
}

impl Copy {
    pub fn new(submission: &Path) -> Result<Self> {
        let root = submission.canonicalize().ok().filter(|root| root.is_dir());
        let root = root.ok_or_else(|| Problem("it is not a folder".into()))?;
        let (entries, left_out) = list(&root)?;
        let folder = TempDir::with_prefix("circle-").context("cannot make a temporary folder")?;
        let copy = Self { folder, left_out };
        for entry in entries {
            match copy_entry(&root.join(&entry), &copy.path().join(&entry)) {
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::StorageFull | ErrorKind::QuotaExceeded
                    ) =>
                {
                    return Err(error).context("cannot copy a submission to a temporary folder");
                }
                result => result
                    .map_err(|it| Problem(format!("cannot copy {}: {it}", entry.display())))?,
            }
        }
        Ok(copy)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Copy {
    fn drop(&mut self) {
        // The program may have locked folders. `TempDir` then removes what it can.
        let mut folders = vec![self.path().to_owned()];
        while let Some(folder) = folders.pop() {
            if folder.symlink_metadata().is_ok_and(|it| it.is_dir())
                && make_writable(&folder).is_ok()
            {
                folders.extend(
                    fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()),
                );
            }
        }
    }
}

/// What to copy and what to leave out, from `root`. A link inside it stands for what it leads to.
fn list(root: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Problem> {
    let (mut entries, mut left_out, mut bytes) = (Vec::new(), Vec::new(), 0_u64);
    let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let mut walk =
        WalkDir::new(root).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        match entry {
            Err(error) => match error.path().filter(|path| path.is_symlink()) {
                Some(link) => left_out.push(relative(link)),
                None => {
                    return Err(Problem(format!(
                        "cannot read it: {}",
                        io::Error::from(error).kind()
                    )));
                }
            },
            Ok(entry) => {
                let (path, kind) = (entry.path(), entry.file_type());
                let is_inside = !entry.path_is_symlink()
                    || path.canonicalize().is_ok_and(|it| it.starts_with(root));
                if is_inside && (kind.is_dir() || kind.is_file()) {
                    let size =
                        entry.metadata().ok().filter(|it| it.is_file()).map_or(0, |it| it.len());
                    bytes = bytes.saturating_add(size);
                    entries.push(relative(path));
                } else {
                    left_out.push(relative(path));
                    if kind.is_dir() {
                        walk.skip_current_dir();
                    }
                }
            }
        }
        if bytes > MAX_MIB << 20 || entries.len() + left_out.len() > MAX_ENTRIES {
            return Err(Problem(format!(
                "it is over the limit of {MAX_MIB} MiB or {MAX_ENTRIES} files"
            )));
        }
    }
    left_out.sort();
    Ok((entries, left_out))
}

fn copy_entry(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        return fs::create_dir(to);
    }
    fs::copy(from, to)?;
    make_writable(to)?;
    // `make` goes by these, and would otherwise take an old binary for a new one.
    fs::File::options().write(true).open(to)?.set_modified(from.metadata()?.modified()?)
}

fn make_writable(path: &Path) -> io::Result<()> {
    let metadata = path.metadata()?;
    let mut permissions = metadata.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | if metadata.is_dir() { 0o700 } else { 0o600 });
    }
    #[cfg(not(unix))]
    #[expect(clippy::permissions_set_readonly_false, reason = "that is a fault only on Unix")]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}
