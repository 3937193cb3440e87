//! Makes a temporary copy of a submission, which its program may change as it likes.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::process::program::Program;

const MAX_MIB: u64 = 100;
const MAX_ENTRIES: usize = 10_000;

/// This says why a submission cannot be run. Any other error is the machine's, and must not cost a mark.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Problem(pub String);

pub struct Submission {
    folder: TempDir,
    /// Links that lead outside, nowhere or in a loop, and whatever is neither a file nor a folder.
    left_out: Vec<PathBuf>,
}

impl Submission {
    pub fn copy(original: &Path) -> Result<Self> {
        let root = original.canonicalize().ok().filter(|root| root.is_dir());
        let root = root.ok_or_else(|| Problem("it is not a folder".into()))?;
        let (entries, left_out) = list(&root)?;
        let folder = TempDir::with_prefix("circle-").context("cannot make a temporary folder")?;
        let submission = Self { folder, left_out };
        for entry in entries {
            let Err(error) = copy_entry(&root.join(&entry), &submission.path().join(&entry)) else {
                continue;
            };
            if matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) {
                return Err(error).context("cannot copy a submission to a temporary folder");
            }
            bail!(Problem(format!("cannot copy {}: {error}", entry.display())));
        }
        Ok(submission)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Says what was left out of the copy, if anything was.
    pub fn remark(&self) -> Option<String> {
        let first = self.left_out.first()?.display();
        let more = if self.left_out.len() > 1 { " and more" } else { "" };
        Some(format!("left out {first}{more}: not a file or folder inside the submission"))
    }

    /// Prepares `command` to run inside the copy.
    pub fn program(&self, command: &[OsString], timeout: Duration) -> Result<Program> {
        let mut program = Program::new(command, self.path(), timeout)?;
        // The temporary folder's name would mean nothing to a student, and differ from run to run.
        for folder in self.path().canonicalize().into_iter().chain([self.path().to_owned()]) {
            program.renames.push((format!("{}{MAIN_SEPARATOR}", folder.display()), String::new()));
        }
        Ok(program)
    }
}

impl Drop for Submission {
    fn drop(&mut self) {
        // The program may have locked folders. `TempDir` then removes what it can.
        let mut folders = vec![self.path().to_owned()];
        while let Some(folder) = folders.pop() {
            if folder.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
                && make_writable(&folder).is_ok()
            {
                folders.extend(
                    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()),
                );
            }
        }
    }
}

/// Lists what to copy from `root`, and what to leave out. A link inside it stands for its target.
fn list(root: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Problem> {
    let (mut entries, mut left_out, mut bytes) = (Vec::new(), Vec::new(), 0_u64);
    let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let mut walk =
        WalkDir::new(root).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let link = error.path().filter(|path| path.is_symlink()).map(relative);
                let kind = io::Error::from(error).kind();
                left_out.push(link.ok_or_else(|| Problem(format!("cannot read it: {kind}")))?);
                continue;
            }
        };
        let (path, kind) = (entry.path(), entry.file_type());
        let leads_inside = || path.canonicalize().is_ok_and(|target| target.starts_with(root));
        if (kind.is_dir() || kind.is_file()) && (!entry.path_is_symlink() || leads_inside()) {
            let size =
                entry.metadata().ok().filter(|_| kind.is_file()).map_or(0, |file| file.len());
            bytes = bytes.saturating_add(size);
            entries.push(relative(path));
        } else {
            left_out.push(relative(path));
            kind.is_dir().then(|| walk.skip_current_dir());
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
