//! Makes a private copy of someone's files, within limits. Their own files are never changed.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::archive::{Archive, Damaged, Entry, is_archive};
use crate::io::file::{paths_in, remove_tree, writable};
use crate::languages::list::language_of;
use crate::process::runner::Problem;
use crate::process::signals::SignalGuard;

const MAX_MIB: u64 = 100;
const MAX_ENTRIES: usize = 10_000;
const MAX_FOLDER_DEPTH: usize = 40;
const MAX_ZIP_DEPTH: usize = 3;
const CANNOT_COPY: &str = "cannot copy a submission to a temporary folder";

/// Tools fill these folders with code of their own.
const TOOL_FOLDERS: [&str; 5] = ["__MACOSX", "CMakeFiles", "node_modules", "__pycache__", "venv"];
/// Builds write to these folders, so their code is not tested. But a student may have chosen such a
/// name too, so a few source files in them are kept for the teacher to see.
const BUILD_OUTPUT: [&str; 8] =
    ["out", "bin", "build", "target", "dist", "obj", "Debug", "Release"];
const MAX_SOURCES_IN_OUTPUT: usize = 20;

/// `grade` keeps a student's earlier attempts in this folder, beside the last one.
pub const EARLIER_ATTEMPTS: &str = "earlier-attempts";

/// This says which files of a folder or a zip are copied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// The user's own command may need any file.
    Everything,
    /// Hidden files and the output of tools are left out.
    Source,
}

pub struct Submission {
    temporary: TempDir,
    /// The work is in this folder. Files of ours go beside it.
    root: PathBuf,
    pub keep: Keep,
    bytes: u64,
    entries: usize,
    sources_in_output: usize,
    /// These are links that lead outside, nowhere or in a loop, and other things that are not files.
    pub left_out: Vec<PathBuf>,
    /// This says why an archive was left out.
    damage: Option<Damaged>,
    /// This is dropped last, so that Ctrl-C waits until the copy is removed.
    guard: SignalGuard,
}

impl Submission {
    pub fn new(keep: Keep) -> Result<Self> {
        let (guard, mut builder) = (SignalGuard::new()?, tempfile::Builder::new());
        // Other users of the machine must not read a student's work.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let temporary =
            builder.prefix("circle-").tempdir().context("cannot make a temporary folder")?;
        let root = temporary.path().join("work");
        fs::create_dir(&root).context(CANNOT_COPY)?;
        Ok(Self {
            temporary,
            root,
            keep,
            bytes: 0,
            entries: 0,
            sources_in_output: 0,
            left_out: Vec::new(),
            damage: None,
            guard,
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Returns the folder that holds the copy, in which a build may put its own files.
    pub fn scratch(&self) -> &Path {
        self.temporary.path()
    }

    /// Fails once `circle` has been told to stop.
    pub fn check_signals(&self) -> io::Result<()> {
        self.guard.check()
    }

    /// Lists the files of the copy, as paths from its root.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let entries = WalkDir::new(&self.root).sort_by_file_name().into_iter();
        let files = entries.filter_ok(|entry| entry.file_type().is_file());
        files.map(|file| Ok(file?.path().strip_prefix(&self.root)?.to_owned())).collect()
    }

    /// Says what was left out of the copy, if anything was.
    pub fn remark(&self) -> Option<String> {
        if let Some(damage) = &self.damage {
            return Some(format!("left out an archive: {damage}"));
        }
        let first = self.left_out.iter().min()?.display();
        let more = if self.left_out.len() > 1 { " and more" } else { "" };
        Some(format!("left out {first}{more}: not a file or folder inside the submission"))
    }

    /// Fails if an archive is damaged, and the work may have been in it.
    pub fn check_archives(&mut self) -> Result<()> {
        let is_work = |file: &PathBuf| match self.keep {
            Keep::Everything => !is_archive(file),
            Keep::Source => is_source(file),
        };
        let has_work = self.files()?.iter().any(is_work);
        self.damage.take_if(|_| !has_work).map_or(Ok(()), |damage| bail!(Problem::new(damage.0)))
    }

    pub fn leave_out(&mut self, name: &Path) -> Result<()> {
        self.left_out.push(name.to_owned());
        self.count(0, 1)
    }

    /// Copies a folder, a zip or a source file. A folder's files go to `place`, and so does a file.
    pub fn add(&mut self, path: &Path, place: &Path) -> Result<()> {
        if path.is_dir() {
            self.add_folder(path, place)?;
            // A zip beside source files is most likely a copy of them. See also `unpack_the_rest`.
            let files = if self.keep == Keep::Source { self.files()? } else { Vec::new() };
            let has_source = files.iter().any(|file| is_source(file));
            let mut zips = files.iter().filter(|file| !has_source && is_archive(file));
            return zips.try_for_each(|zip| self.unpack(zip, 1));
        }
        let is_known = is_archive(path) || language_of(path).is_some() || self.keep == Keep::Source;
        let name = path.file_name().filter(|_| is_known && path.is_file());
        let name = place.join(name.ok_or_else(|| Problem::new("it is not a folder"))?);
        self.add_upload(path, &name)
    }

    /// Unpacks the archives that lie beside source files. One that is past a limit costs only itself.
    pub fn unpack_the_rest(&mut self) -> Result<()> {
        let files = if self.keep == Keep::Source { self.files()? } else { Vec::new() };
        let counted = (self.bytes, self.entries);
        files.iter().try_for_each(|file| self.unpack(file, 1)).or_else(|error| {
            self.damage.get_or_insert(Damaged(error.downcast::<Problem>()?.text));
            (self.bytes, self.entries) = counted;
            Ok(())
        })
    }

    /// Copies a student's file or folder from a platform, which leaves the student's own zips packed.
    pub fn add_upload(&mut self, path: &Path, name: &Path) -> Result<()> {
        if !path.is_dir() {
            return self.add_file(path, name).and_then(|()| self.unpack(name, 1));
        }
        self.add_folder(path, name)?;
        self.files()?.iter().try_for_each(|file| self.unpack(file, 1))
    }

    /// Copies one file to the path `name`, if it fits.
    pub fn add_file(&mut self, path: &Path, name: &Path) -> Result<()> {
        self.count(size(path), 1)?;
        self.copy(path, name)
    }

    fn add_folder(&mut self, folder: &Path, place: &Path) -> Result<()> {
        let folder = folder.canonicalize().map_err(|error| unreadable(folder, error))?;
        let name = |path: &Path| place.join(path.strip_prefix(&folder).unwrap_or(path));
        // A temporary folder may be inside the folder that is copied.
        let own = self.scratch().canonicalize()?;
        let walk = WalkDir::new(&folder).follow_links(true).min_depth(1).sort_by_file_name();
        let (mut walk, mut entries) = (walk.into_iter(), Vec::new());
        // Everything is counted first, so that a folder past the limits is refused at once.
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => match error.path().filter(|path| path.is_symlink()).map(name) {
                    Some(link) if self.skips(&link, false) => continue,
                    None if error.path().is_some_and(|path| self.is_output(&name(path))) => {
                        continue;
                    }
                    Some(link) => {
                        self.leave_out(&link)?;
                        continue;
                    }
                    None => return Err(unreadable(Path::new("it"), error.into())),
                },
            };
            let (path, kind) = (entry.path(), entry.file_type());
            let leads_inside =
                || path.canonicalize().is_ok_and(|target| target.starts_with(&folder));
            let is_plain =
                (kind.is_dir() || kind.is_file()) && (!entry.path_is_symlink() || leads_inside());
            let is_skipped = path == own || self.skips(path.strip_prefix(&folder)?, kind.is_dir());
            if is_plain && !is_skipped && kind.is_dir() && self.is_output(&name(path)) {
                continue;
            } else if is_plain && !is_skipped {
                check_depth(entry.depth())?;
                self.count(size(path), 1)?;
                entries.push(path.to_owned());
                continue;
            } else if !is_skipped {
                self.leave_out(&name(path))?;
            }
            kind.is_dir().then(|| walk.skip_current_dir());
        }
        entries.iter().try_for_each(|path| self.copy(path, &name(path)))
    }

    fn copy(&mut self, path: &Path, name: &Path) -> Result<()> {
        self.guard.check()?;
        if path.is_dir() {
            return fs::create_dir_all(self.root.join(name)).context(CANNOT_COPY);
        }
        let mut original = File::open(path).map_err(|error| unreadable(name, error))?;
        let Some(mut copy) = self.create(name)? else { return Ok(()) };
        let mut write = || {
            io::copy(&mut original, &mut copy)?;
            // `make` compares these times, and would otherwise take an old program for a new one.
            copy.set_modified(original.metadata()?.modified()?)?;
            copy.set_permissions(writable(&original.metadata()?))
        };
        write().context(CANNOT_COPY)
    }

    /// Copies an archive's entry to the path `name`, and unpacks it if it is a zip too.
    pub fn add_entry(
        &mut self,
        archive: &mut Archive,
        index: usize,
        name: &Path,
        depth: usize,
    ) -> Result<()> {
        if self.skips(name, false) || name.iter().any(|part| part == "__MACOSX") {
            return Ok(());
        }
        let damaged = |error| Damaged(format!("{} cannot be unpacked: {error}", name.display()));
        let (mut entry, mode) = archive.open(index).map_err(damaged)?;
        check_depth(name.iter().count())?;
        // A zip need not list its folders, so they are counted with the first file in each.
        let is_new = |folder: &&Path| !self.root.join(folder).exists();
        self.count(0, 1 + name.ancestors().skip(1).take_while(is_new).count())?;
        let Some(mut file) = self.create(name)? else { return Ok(()) };
        // The size that an archive states may be false, so the bytes are counted as they come.
        let mut buffer = vec![0; 1 << 16];
        while let len @ 1.. = entry.read(&mut buffer).map_err(damaged)? {
            self.guard.check()?;
            self.count(len as u64, 0)?;
            file.write_all(&buffer[..len]).context(CANNOT_COPY)?;
        }
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600 | mode & 0o100))?;
        drop((file, mode));
        self.unpack(name, depth + 1)
    }

    /// Replaces the copy's file `name` with a folder of the same name, if the file is an archive. One
    /// that cannot be unpacked stays as it is.
    fn unpack(&mut self, name: &Path, depth: usize) -> Result<()> {
        let path = self.root.join(name);
        if !is_archive(name) || !path.is_file() {
            return Ok(());
        } else if depth > MAX_ZIP_DEPTH {
            bail!(Problem::new(format!("it has zips more than {MAX_ZIP_DEPTH} deep")));
        }
        let packed = self.scratch().join(format!("{depth}.zip"));
        fs::rename(&path, &packed).and_then(|()| fs::create_dir(&path)).context(CANNOT_COPY)?;
        let Err(error) = self.add_entries(&packed, name, depth) else {
            return fs::remove_file(packed).context(CANNOT_COPY);
        };
        remove_tree(&path).and_then(|()| fs::rename(packed, path)).context(CANNOT_COPY)?;
        self.damage.get_or_insert(error.downcast()?);
        Ok(())
    }

    fn add_entries(&mut self, packed: &Path, name: &Path, depth: usize) -> Result<()> {
        let mut archive = Archive::read(packed, name, 8 << 20)?;
        for Entry { index, name: inner, inside, .. } in archive.entries() {
            match inside {
                true => self.add_entry(&mut archive, index, &name.join(inner), depth)?,
                false => self.leave_out(Path::new(&inner))?,
            }
        }
        Ok(())
    }

    /// A zip usually wraps its files in a folder. The folder inside then becomes the root.
    pub fn unwrap_zip(&mut self) -> Result<()> {
        let mut is_in_zip = false;
        while let Ok([only]) = <[_; 1]>::try_from(paths_in(&self.root)?)
            && only.is_dir()
            && (is_archive(&only) || (is_in_zip && !only.ends_with("src")))
        {
            (is_in_zip, self.root) = (is_archive(&only), only);
        }
        Ok(())
    }

    /// Adds the teacher's files whose names the work does not have, and returns their paths.
    pub fn provide(&mut self, provided: &Self) -> Result<Vec<PathBuf>> {
        let key = |file: &PathBuf| file.file_name().unwrap_or_default().to_ascii_lowercase();
        let is_read = |file: &PathBuf| self.keep == Keep::Everything || !is_in_build_output(file);
        let own: HashSet<_> =
            self.files()?.into_iter().filter(is_read).map(|it| key(&it)).collect();
        let mut files = provided.files()?;
        files.retain(|file| is_read(file) && !own.contains(&key(file)));
        files.iter().try_for_each(|file| self.copy(&provided.root.join(file), file))?;
        Ok(files)
    }

    fn skips(&mut self, name: &Path, is_folder: bool) -> bool {
        let parts = name.iter().map(|part| part.to_string_lossy()).collect_vec();
        let is_of_a_tool = |part: &str| {
            TOOL_FOLDERS.contains(&part)
                || part == EARLIER_ATTEMPTS
                || part.starts_with("cmake-build-")
        };
        let folders = &parts[..parts.len().saturating_sub(usize::from(!is_folder))];
        if self.keep == Keep::Everything {
            return false;
        } else if parts.iter().any(|part| part.starts_with('.'))
            || folders.iter().any(|folder| is_of_a_tool(folder))
        {
            return true;
        } else if is_folder || !is_in_build_output(name) {
            return false;
        }
        let is_kept = language_of(name).is_some() && self.sources_in_output < MAX_SOURCES_IN_OUTPUT;
        self.sources_in_output += usize::from(is_kept);
        !is_kept
    }

    fn is_output(&self, folder: &Path) -> bool {
        self.keep == Keep::Source && is_in_build_output(&folder.join("_"))
    }

    /// Returns `None`, with a remark, for a name that is taken or that this system does not allow.
    fn create(&mut self, name: &Path) -> Result<Option<File>> {
        use ErrorKind::*;
        let path = self.root.join(name);
        let created = fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| File::create_new(&path));
        match created.as_ref().map_err(io::Error::kind) {
            Err(AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory) => {
                self.leave_out(name).map(|()| None)
            }
            _ => created.map(Some).context(CANNOT_COPY),
        }
    }

    fn count(&mut self, bytes: u64, entries: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.entries += entries;
        if self.bytes > MAX_MIB << 20 || self.entries > MAX_ENTRIES {
            bail!(Problem::new(format!(
                "it is over the limit of {MAX_MIB} MiB or {MAX_ENTRIES} files and folders"
            )));
        }
        Ok(())
    }
}

impl Drop for Submission {
    fn drop(&mut self) {
        // Removing needs file handles too, and other jobs may hold them all for a moment.
        for _ in 0..100 {
            match remove_tree(self.scratch()).map_err(|error| error.kind()) {
                Ok(()) | Err(ErrorKind::NotFound | ErrorKind::PermissionDenied) => return,
                Err(_) => std::thread::sleep(std::time::Duration::from_millis(20)),
            }
        }
    }
}

pub fn is_in_build_output(file: &Path) -> bool {
    file.iter().rev().skip(1).any(|folder| BUILD_OUTPUT.iter().any(|&name| folder == name))
}

fn is_source(file: &Path) -> bool {
    language_of(file).is_some() && !is_in_build_output(file)
}

fn check_depth(parts: usize) -> Result<(), Problem> {
    if parts > MAX_FOLDER_DEPTH + 1 {
        return Err(Problem::new(format!("it has folders more than {MAX_FOLDER_DEPTH} deep")));
    }
    Ok(())
}

/// A folder has no size of its own.
fn size(path: &Path) -> u64 {
    path.metadata().ok().filter(fs::Metadata::is_file).map_or(0, |file| file.len())
}

/// Only a missing or forbidden file is the work's own problem. Too few file handles, say, are not.
fn unreadable(name: &Path, error: io::Error) -> anyhow::Error {
    let text = format!("cannot read {}: {}", name.display(), error.kind());
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::PermissionDenied => Problem::new(text).into(),
        _ => anyhow::Error::new(error).context(CANNOT_COPY),
    }
}
