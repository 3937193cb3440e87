//! Reads zip files, which may be damaged, or made to fill the memory.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Component, Path};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use zip::ZipArchive;

use crate::io::file::extension;
use crate::process::runner::Problem;

/// Archives with these extensions cannot be unpacked.
const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];

pub struct Archive(ZipArchive<Limited>);

pub struct Entry {
    pub index: usize,
    /// The parts of this path are separated by `/`, even if Windows wrote it.
    pub name: String,
    /// Here a `\` is kept as `_`, in case it is only a character of someone's name.
    pub literal_name: String,
    /// This is false for a link, and for a name that leads out of the archive's folder.
    pub inside: bool,
}

/// The list of entries is held in memory, so only so many bytes may be read for it.
struct Limited {
    file: BufReader<File>,
    bytes_left: Arc<AtomicU64>,
}

pub fn is_zip(path: &Path) -> bool {
    extension(path) == "zip"
}

pub fn is_other_archive(path: &Path) -> bool {
    OTHER_ARCHIVES.contains(&&*extension(path))
}

/// Tells whether `name` stays inside the folder that it is added to.
pub fn stays_inside(name: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    Path::new(name).components().all(is_plain)
}

impl Archive {
    /// Errors call the file `name`. Its list of entries may take up to `max_bytes`.
    pub fn read(path: &Path, name: &Path, max_bytes: u64) -> Result<Self> {
        let file = File::open(path).with_context(|| format!("cannot read {}", name.display()))?;
        let bytes_left = Arc::new(AtomicU64::new(max_bytes));
        let zip =
            ZipArchive::new(Limited { file: BufReader::new(file), bytes_left: bytes_left.clone() });
        let fault = match bytes_left.swap(u64::MAX, Relaxed) {
            0 => "is damaged, or has too many files",
            _ => "is damaged, or is not a zip",
        };
        Ok(Self(zip.map_err(|_| Problem::new(format!("{} {fault}", name.display())))?))
    }

    /// Lists the entries that are not folders.
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |index| {
            let entry = self.0.by_index_data(index).ok()?;
            // macOS writes names in UTF-8 without saying so.
            let name = String::from_utf8(entry.name_raw().to_vec()).ok();
            let name = name.or_else(|| Some(entry.name().ok()?.into_owned()))?;
            let (literal_name, name) = (name.replace('\\', "_"), name.replace('\\', "/"));
            let inside = stays_inside(&name) && !entry.is_symlink();
            let name = name.trim_start_matches("./").to_owned();
            (!name.ends_with('/') && !name.is_empty()).then_some(Entry {
                index,
                name,
                literal_name,
                inside,
            })
        };
        (0..self.0.len()).filter_map(entry).collect()
    }

    /// Returns the entry's bytes, and its permissions on Unix.
    pub fn open(&mut self, index: usize) -> io::Result<(impl Read, u32)> {
        let entry = self.0.by_index(index)?;
        let mode = entry.unix_mode().unwrap_or(0);
        Ok((entry, mode))
    }
}

impl Read for Limited {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.by_ref().take(self.bytes_left.load(Relaxed)).read(buffer)?;
        self.bytes_left.fetch_sub(len as u64, Relaxed);
        Ok(len)
    }
}

impl Seek for Limited {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
