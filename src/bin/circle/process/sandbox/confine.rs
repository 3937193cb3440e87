//! Decides what confined code may do: a `Sandbox` for a whole command, and a `Cell` for each program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result};

use super::files::{self, Snapshot};
use super::limits::{self, Limit};
use super::order::{Order, Rights, Task, User};
use super::processes::Group;
use super::readable;

/// Confined code gets these of the user's variables, and those that start with `LC_`.
const VARIABLES: [&str; 3] = ["PATH", "LANG", "LANGUAGE"];

#[derive(Clone)]
pub struct Sandbox {
    /// What every program may do. It has no folder of its own yet.
    rights: Rights,
    /// No tool opens these, even if they lie inside its own folders.
    closed: Vec<PathBuf>,
    memory_bytes: u64,
}

/// What the user asks of a sandbox.
pub struct Wishes {
    pub allowed: Vec<PathBuf>,
    /// These stay closed, even inside an allowed folder. They need not exist yet.
    pub private: Vec<PathBuf>,
    pub user: Option<User>,
    pub memory_bytes: u64,
}

/// Says why code cannot be confined on this machine.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NoSandbox(pub String);

/// The folders of one program.
pub struct Folders<'a> {
    /// This holds the others. All of it may be read, and counts for the limit on the disk.
    pub all: &'a Path,
    pub home: &'a Path,
    pub others: Vec<PathBuf>,
}

pub struct Cell {
    pub rights: Rights,
    all: PathBuf,
    home: PathBuf,
    memory_bytes: u64,
    snapshot: Snapshot,
}

impl Sandbox {
    /// Fails with [`NoSandbox`] if confined code can read a decoy, unless it is to run as another user.
    pub fn open(Wishes { allowed, private, user, memory_bytes }: Wishes) -> Result<Self> {
        // Every other copy is in the temporary folder.
        let mut closed: Vec<_> =
            private.into_iter().chain([env::temp_dir()]).map(resolved).collect();
        let allowed = readable::without(allowed, &closed);
        closed.extend(readable::home());
        let mut rights = Rights {
            readable: [readable::without(readable::system(), &closed), allowed].concat(),
            writable: Vec::new(),
            is_build: false,
            user: None,
            has_walls: true,
            landlock_level: env::var("CIRCLE_TEST_LANDLOCK").ok().and_then(|it| it.parse().ok()),
        };
        match try_decoy(&rights)? {
            Ok(()) => {}
            Err(_) if user.is_some() => rights.has_walls = false,
            Err(cause) => return Err(NoSandbox(cause).into()),
        }
        Ok(Self { rights: Rights { user, ..rights }, closed, memory_bytes })
    }

    pub fn has_walls(&self) -> bool {
        self.rights.has_walls
    }

    /// The program may also read what its tools `need`.
    pub fn cell(&self, folders: Folders<'_>, needed: &[PathBuf], is_build: bool) -> Result<Cell> {
        let mut rights = Rights { is_build, ..self.rights.clone() };
        let all = folders.all.canonicalize()?;
        rights.readable.extend(readable::without(needed.to_vec(), &self.closed));
        rights.readable.push(all.clone());
        for folder in folders.others.iter().map(|folder| &**folder).chain([folders.home]) {
            rights.writable.push(folder.canonicalize()?);
        }
        #[cfg(unix)]
        if let Some(user) = rights.user {
            hand_over(&all, &rights.writable, user).context("cannot give the copy to the user")?;
        }
        let snapshot = Snapshot::of(&rights.writable).context("cannot read the copy")?;
        Ok(Cell {
            rights,
            all,
            home: folders.home.into(),
            memory_bytes: self.memory_bytes,
            snapshot,
        })
    }
}

/// The inner error says why the sandbox does not work.
fn try_decoy(rights: &Rights) -> Result<Result<(), String>> {
    if !cfg!(any(target_os = "linux", target_os = "macos")) {
        return Ok(Err(format!("circle has none for {}", env::consts::OS)));
    }
    let decoy = tempfile::NamedTempFile::new().map_err(|error| anyhow::anyhow!(error.kind()));
    let decoy = decoy.context("cannot write to the temporary folder")?;
    Order::new(Task::ReadDecoy, Some(rights.clone())).carry_out(&[decoy.path().to_owned()])
}

/// Resolves the links in as much of `path` as exists.
fn resolved(path: PathBuf) -> PathBuf {
    let path = std::path::absolute(&path).unwrap_or(path);
    let whole =
        |start: &Path| Some(fs::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(whole).unwrap_or(path.clone())
}

/// Gives `folders` to `user`, and lets the user reach them inside `all`.
#[cfg(unix)]
fn hand_over(all: &Path, folders: &[PathBuf], user: User) -> Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, lchown};
    chown(all, None, Some(user.group))?;
    fs::set_permissions(all, fs::Permissions::from_mode(0o750))?;
    for folder in folders {
        // The user's code may have changed a folder that it has already, so that is not walked again.
        if folder.metadata()?.uid() != user.id {
            for entry in walkdir::WalkDir::new(folder).contents_first(true) {
                lchown(entry?.path(), Some(user.id), Some(user.group))?;
            }
        }
    }
    Ok(())
}

impl Cell {
    /// Takes away the user's variables, which may hold passwords.
    pub fn set_variables(&self, command: &mut Command) {
        let is_kept = |(name, _): &(OsString, _)| {
            name.to_str().is_some_and(|name| VARIABLES.contains(&name) || name.starts_with("LC_"))
        };
        command.env_clear().envs(env::vars_os().filter(is_kept));
        command
            .env("HOME", &self.home)
            .env("TMPDIR", &self.home)
            .envs([("USER", "student"), ("LOGNAME", "student")]);
    }

    /// Without a `group`, the program has ended, and only its files are measured.
    pub fn passed_limit(&self, group: Option<&mut Group>) -> io::Result<Option<Limit>> {
        let usage = group.map(Group::usage).transpose()?.unwrap_or_default();
        let is_too_much = |bytes| bytes + usage.removed_file_bytes > limits::DISK_BYTES;
        Ok(if usage.tasks > limits::TASKS {
            Some(Limit::Tasks)
        } else if usage.memory_bytes > self.memory_bytes {
            Some(Limit::Memory { bytes: self.memory_bytes })
        } else {
            files::size(&self.all)?.is_none_or(is_too_much).then_some(Limit::Disk)
        })
    }

    pub fn remove_new_files(&self) {
        self.snapshot.restore();
    }
}
