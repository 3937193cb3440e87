//! Lists the entries of a platform's download, and tells which platform made it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::platform::{PLATFORMS, Platform, Upload};
use crate::io::file::{file_name, paths_in};
use crate::source::archive::{self, Archive, Damaged};

/// A download's list of entries may be this long.
const MAX_LIST_BYTES: u64 = 32 << 20;
/// Windows and macOS leave these behind, as they do names that start with a dot.
const SYSTEM_FILES: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

#[derive(Clone)]
pub enum Origin {
    /// This was given as one student's whole work.
    Named(PathBuf),
    OnDisk(PathBuf),
    InZip(Arc<Mutex<Archive>>, usize),
    /// This is a link, or its name leads out of the student's folder.
    LeftOut,
}

/// This is a name in a download, and where its bytes are. The name of a folder ends in `/`.
pub type Listed = (String, Origin);

/// Finds the platform whose pattern all entries follow. If there is none but most entries follow one,
/// the error names that platform and an entry that does not follow it.
pub fn platform_of(entries: &[Listed]) -> Result<&'static Platform, Option<(&'static str, &str)>> {
    let mut near_miss = None;
    // Canvas has the loosest pattern, so it is tried last.
    for platform in PLATFORMS.iter().rev() {
        let names = entries.iter().map(|(name, _)| name.as_str());
        let names = names.filter(|name| !is_system_file(name) && !platform.owns(name));
        let (known, odd): (Vec<_>, Vec<_>) = names.partition(|name| platform.read(name).is_some());
        match odd.first() {
            None if !known.is_empty() => return Ok(platform),
            Some(&first) if known.len() > odd.len() => near_miss = Some((platform.name, first)),
            _ => {}
        }
    }
    Err(near_miss)
}

/// Lists a folder or a zip. One that cannot be read has no entries, and is reported as one student's.
pub fn entries_in(path: &Path) -> Result<Vec<Listed>> {
    if path.is_dir() {
        let paths = match paths_in(path) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => Vec::new(),
            paths => paths.with_context(|| format!("cannot read {}", path.display()))?,
        };
        return Ok(paths.iter().map(|path| on_disk(path)).collect());
    }
    let archive = match Archive::read(path, path, MAX_LIST_BYTES) {
        Err(error) if error.is::<Damaged>() => return Ok(Vec::new()),
        archive => archive?,
    };
    let mut entries = archive.entries();
    entries.retain(|entry| !is_system_file(&entry.name));
    // A platform never separates folders with `\`, so in its download that is a part of a name.
    let is_upload = |name: &str| PLATFORMS.iter().any(|platform| platform.read(name).is_some());
    if entries.iter().any(|entry| entry.name == entry.literal_name && is_upload(&entry.name)) {
        for entry in entries.iter_mut().filter(|entry| !is_upload(&entry.name)) {
            entry.name.clone_from(&entry.literal_name);
        }
    }
    // A download that was unpacked and packed again has a folder around it.
    let mut starts = entries.iter().filter_map(|entry| entry.name.split_inclusive('/').next());
    let is_wrapper = |name: &&str| name.ends_with('/') && !is_upload(name);
    let skipped = starts.all_equal_value().ok().filter(is_wrapper).map_or(0, str::len);
    let archive = Arc::new(Mutex::new(archive));
    let entry = |&archive::Entry { ref name, inside, index, .. }| {
        let origin = if inside { Origin::InZip(archive.clone(), index) } else { Origin::LeftOut };
        (name[skipped..].to_owned(), origin)
    };
    Ok(entries.iter().map(entry).collect())
}

/// Both a title and a user name may have `_` in them, but all entries have the same title.
pub fn take_off_title(uploads: &mut [(Upload, Origin)]) {
    let first = uploads[0].0.name.clone();
    let mut titles = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    let title =
        titles.find(|title| uploads.iter().all(|(upload, _)| upload.name.starts_with(title)));
    for (upload, _) in uploads {
        upload.name.drain(..title.map_or(0, str::len));
        upload.id = upload.name.clone();
    }
}

pub fn is_system_file(name: &str) -> bool {
    name.starts_with('.') || SYSTEM_FILES.contains(&name.split('/').next().unwrap_or_default())
}

pub fn on_disk(path: &Path) -> Listed {
    (file_name(path) + if path.is_dir() { "/" } else { "" }, Origin::OnDisk(path.to_owned()))
}
