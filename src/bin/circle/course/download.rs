//! Lists the entries of a platform's download, and tells which platform made it.
//!
//! The end of each name is a student's own choice, so it must never decide how the others are read.

use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::platform::{Naming, PLATFORMS, Platform, Upload};
use crate::io::file::{file_name, paths_in};
use crate::work::archive::{self, Archive, Damaged};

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

/// An entry of a folder or a zip.
pub struct Listed {
    /// The name of a folder ends in `/`.
    name: String,
    /// A `\` separates folders in a zip that Windows made. In a platform's own, it is part of a name.
    literal_name: String,
    origin: Origin,
}

pub struct Download {
    pub platform: &'static Platform,
    pub uploads: Vec<(Upload, Origin)>,
}

/// Most entries follow the pattern of this platform, but this one does not.
pub struct NearMiss {
    pub platform: &'static str,
    pub odd_entry: String,
}

impl Download {
    /// Finds the platform whose pattern all `entries` follow.
    pub fn read(entries: &[Listed]) -> Result<Self, Option<NearMiss>> {
        let (mut fitting, mut near_miss) = (Vec::new(), None);
        for platform in PLATFORMS.iter() {
            let (mut uploads, mut odd) = (Vec::new(), Vec::new());
            for Listed { name, literal_name, origin } in entries {
                match platform.read(name).or_else(|| platform.read(literal_name)) {
                    // macOS puts this before the name of a file that it keeps notes on.
                    _ if name.starts_with("._") => {}
                    Some(upload) => uploads.push((upload, origin.clone())),
                    None if is_system_file(name) || platform.owns(name) => {}
                    None => odd.push(name),
                }
            }
            match odd.first() {
                None if !uploads.is_empty() => fitting.push(Self { platform, uploads }),
                Some(&first) if uploads.len() > odd.len() => {
                    near_miss.get_or_insert(NearMiss {
                        platform: platform.name,
                        odd_entry: first.clone(),
                    });
                }
                _ => {}
            }
        }
        fitting.iter_mut().for_each(Self::take_off_title);
        // In a tie the last wins. Canvas has the loosest pattern, and is the first.
        fitting.into_iter().max_by_key(Self::likelihood).ok_or(near_miss)
    }

    /// What a platform writes tells the students apart, and comes before what they have written.
    fn likelihood(&self) -> Option<Reverse<usize>> {
        let written = self.uploads.iter().map(|(upload, _)| upload.prefix_len).sum();
        (self.ids().count() > 1).then_some(Reverse(written))
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.uploads.iter().map(|(upload, _)| &*upload.id).unique()
    }

    /// Both a title and a user name may have `_` in them, but all entries have the same title.
    fn take_off_title(&mut self) {
        if self.platform.naming != Naming::TitleAndUser {
            return;
        }
        let first = self.uploads[0].0.name.clone();
        let mut titles = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
        let title =
            titles.find(|title| self.uploads.iter().all(|(it, _)| it.name.starts_with(title)));
        for (upload, _) in &mut self.uploads {
            upload.name.drain(..title.map_or(0, str::len));
            upload.id = upload.name.clone();
        }
    }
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
    let is_upload = |name: &str| PLATFORMS.iter().any(|platform| platform.read(name).is_some());
    entries.retain(|it| {
        !is_system_file(&it.name) || is_upload(&it.name) || is_upload(&it.literal_name)
    });
    // A download that was unpacked and packed again has a folder around it.
    let mut starts = entries.iter().filter_map(|entry| entry.name.split_inclusive('/').next());
    let is_wrapper = |name: &&str| {
        name.ends_with('/') && !is_upload(name) && !is_upload(&name[..name.len() - 1])
    };
    let skipped = starts.all_equal_value().ok().filter(is_wrapper).map_or(0, str::len);
    let archive = Arc::new(Mutex::new(archive));
    let listed = |&archive::Entry { ref name, ref literal_name, inside, index }| Listed {
        name: name[skipped..].to_owned(),
        literal_name: literal_name[skipped..].to_owned(),
        origin: if inside { Origin::InZip(archive.clone(), index) } else { Origin::LeftOut },
    };
    Ok(entries.iter().map(listed).collect())
}

pub fn is_system_file(name: &str) -> bool {
    name.starts_with('.') || SYSTEM_FILES.contains(&name.split('/').next().unwrap_or_default())
}

pub fn on_disk(path: &Path) -> Listed {
    let name = file_name(path) + if path.is_dir() { "/" } else { "" };
    Listed { literal_name: name.clone(), name, origin: Origin::OnDisk(path.to_owned()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the platform, and each upload as `NAME=FILE`.
    fn read(names: &[&str]) -> String {
        let listed = |name: &&str| Listed {
            name: name.replace('\\', "/"),
            literal_name: name.replace('\\', "_"),
            origin: Origin::LeftOut,
        };
        let Download { platform, uploads } =
            Download::read(&names.iter().map(listed).collect_vec()).ok().unwrap();
        let uploads = uploads.iter().map(|(upload, _)| format!("{}={}", upload.name, upload.file));
        format!("{}: {}", platform.name, uploads.format(" "))
    }

    #[test]
    fn a_file_may_have_the_name_of_an_earlier_download() {
        let old = "HW 0_zed_attempt_2026-09-01-10-00-00_A.java";
        let entries =
            ["al", "bo"].map(|user| format!("HW 1_{user}_attempt_2026-10-05-23-59-01_{old}"));
        assert_eq!(read(&[&entries[0], &entries[1]]), format!("Blackboard: al={old} bo={old}"));
    }

    #[test]
    fn the_students_own_names_never_choose_the_platform() {
        let file = "x_9_assignsubmission_file_A.java";
        let entries = [format!("al_1_7_{file}"), format!("bo_2_8_{file}")];
        assert_eq!(read(&[&entries[0], &entries[1]]), format!("Canvas: al={file} bo={file}"));
        assert_eq!(
            read(&["al_1_7_A.java", r"bo_2_8_x_assignsubmission_file\A.java"]),
            "Canvas: al=A.java bo=x_assignsubmission_file_A.java"
        );
        let numbered =
            ["11", "12"].map(|user| format!("hw_1_{user}_attempt_2026-10-05-23-59-01_A"));
        assert_eq!(read(&[&numbered[0], &numbered[1]]), "Blackboard: 11=A 12=A");
    }

    #[test]
    fn a_student_with_one_name_is_no_hidden_file() {
        let entries = [
            ". Sukarno_5_assignsubmission_file/_a.py",
            "._. Sukarno_5_assignsubmission_file",
            "Cher ._6_assignsubmission_file__b.py",
            ".DS_Store",
        ];
        assert_eq!(read(&entries), "Moodle: Sukarno=_a.py Cher=_b.py");
    }
}
