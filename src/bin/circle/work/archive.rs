//! Reads zip and tar files, which may be damaged, or made to fill the memory.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, ensure};
use encoding_rs::IBM866;
use flate2::read::MultiGzDecoder;
use zip::CompressionMethod::Stored;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::io::file::{extension, file_name};
use crate::io::text::{self, legacy_encoding};

/// Archives with these extensions cannot be unpacked.
const OTHER_ARCHIVES: [&str; 5] = ["rar", "7z", "gz", "bz2", "xz"];
const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
/// A tar file must be unpacked before its entries are known, so its limit is on the whole.
const MAX_TAR_MIB: u64 = 200;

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

/// An archive, or a part of one, cannot be read. That matters only if the work is inside it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Damaged(pub String);

/// Returns the name of an archive that we can unpack, without its ending.
pub fn stem(path: &Path) -> Option<String> {
    let mut name = file_name(path);
    let ending = ENDINGS.iter().find(|&ending| name.to_ascii_lowercase().ends_with(ending))?;
    name.truncate(name.len() - ending.len());
    Some(name)
}

pub fn is_archive(path: &Path) -> bool {
    stem(path).is_some()
}

pub fn is_other_archive(path: &Path) -> bool {
    OTHER_ARCHIVES.contains(&&*extension(path)) && !is_archive(path)
}

/// Tells whether `name` stays inside the folder that it is added to.
pub fn stays_inside(name: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    Path::new(name).components().all(is_plain)
}

impl Archive {
    /// Errors call the file `name`. Its list of entries may take up to `max_bytes`.
    pub fn read(path: &Path, name: &Path, max_bytes: u64) -> Result<Self> {
        let mut file =
            File::open(path).with_context(|| format!("cannot read {}", name.display()))?;
        // People give a packed file any of the endings, so its first bytes decide.
        let mut start = Vec::new();
        (&file).take(2).read_to_end(&mut start).and_then(|_| file.rewind())?;
        file = match &start[..] {
            [0x1f, 0x8b] => zip_of_tar(MultiGzDecoder::new(file), name)?,
            _ if start == b"PK" || extension(name) == "zip" => file,
            _ => zip_of_tar(BufReader::new(file), name)?,
        };
        let bytes_left = Arc::new(AtomicU64::new(max_bytes));
        let zip =
            ZipArchive::new(Limited { file: BufReader::new(file), bytes_left: bytes_left.clone() });
        let fault = match bytes_left.swap(u64::MAX, Relaxed) {
            0 => "is damaged, or has too many files",
            _ => "is damaged, or is not a zip",
        };
        Ok(Self(zip.map_err(|_| Damaged(format!("{} {fault}", name.display())))?))
    }

    /// Lists the entries that are not folders.
    pub fn entries(&self) -> Vec<Entry> {
        // Windows writes names in the encoding of its language. The zip library reads the Western one,
        // in which accented letters stand between plain ones.
        let entries = (0..self.0.len()).flat_map(|index| self.0.by_index_data(index));
        let names = entries
            .map(|entry| entry.name_raw().to_vec())
            .filter(|name| str::from_utf8(name).is_err())
            .filter(|name| name.split(u8::is_ascii).any(|letters| letters.len() > 2));
        let legacy = legacy_encoding(&names.collect::<Vec<_>>().join(&b'\n'));
        let legacy = legacy.filter(|&legacy| !legacy.is_single_byte() || legacy == IBM866);
        let entry = |index| {
            let entry = self.0.by_index_data(index).ok()?;
            // macOS writes names in UTF-8 without saying so.
            let name = String::from_utf8(entry.name_raw().to_vec()).ok();
            let name = name.or_else(|| Some(legacy?.decode(entry.name_raw()).0.into_owned()));
            let name = name.or_else(|| Some(entry.name().ok()?.into_owned()))?;
            let with_slashes = name.replace('\\', "/");
            let inside = stays_inside(&with_slashes) && !entry.is_symlink();
            let start = name.len() - with_slashes.trim_start_matches("./").len();
            let (literal_name, name) =
                (name[start..].replace('\\', "_"), with_slashes[start..].to_owned());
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

/// Copies the entries of a tar file to a temporary zip, whose entries can be read in any order.
fn zip_of_tar(stream: impl Read, name: &Path) -> Result<File> {
    const CANNOT_WRITE: &str = "cannot unpack an archive in the temporary folder";
    let mut tar = tar::Archive::new(stream.take(MAX_TAR_MIB << 20));
    let mut zip = ZipWriter::new(tempfile::tempfile().context(CANNOT_WRITE)?);
    let damaged = |_| {
        Damaged(format!("{} is damaged, or is over the limit of {MAX_TAR_MIB} MiB", name.display()))
    };
    let (mut names, mut buffer) = (HashSet::new(), vec![0; 1 << 16]);
    for entry in tar.entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        let (kind, name) = (entry.header().entry_type(), text::decode(&entry.path_bytes()).text);
        let mode = entry.header().mode().unwrap_or(0);
        let options =
            SimpleFileOptions::default().compression_method(Stored).unix_permissions(mode);
        if kind.is_dir()
            || kind.is_pax_global_extensions()
            || name.len() > 4096
            || !names.insert(name.clone())
        {
            continue;
        } else if !kind.is_file() {
            // Whoever reads the zip leaves a link out, with a remark.
            zip.add_symlink(name, "", options).context(CANNOT_WRITE)?;
            continue;
        }
        zip.start_file(name, options).context(CANNOT_WRITE)?;
        while let len @ 1.. = entry.read(&mut buffer).map_err(damaged)? {
            zip.write_all(&buffer[..len]).context(CANNOT_WRITE)?;
        }
    }
    // A stream that the limit has cut between two entries looks whole.
    ensure!(tar.into_inner().limit() > 0, damaged(io::ErrorKind::FileTooLarge.into()));
    zip.finish().context(CANNOT_WRITE)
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
