//! Finds the students in what a teacher gives to `grade`: folders, files, and a platform's download.

use std::cmp::Reverse;
use std::path::{self, Path, PathBuf};
use std::sync::PoisonError;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::archive::{is_zip, stays_inside};
use super::download::{
    Entry, Origin, entries_in, is_system_file, on_disk, platform_of, take_off_title,
};
use super::language::Language;
use super::platform::{Naming, PLATFORMS, Platform, Upload};
use super::submission::{Keep, Submission};
use crate::io::count::plural;

const MAX_STUDENTS: usize = 5000;

#[derive(Default)]
pub struct Class {
    pub students: Vec<Student>,
    /// These sentences say which platforms were seen.
    pub notes: Vec<String>,
}

pub struct Student {
    /// No two students have the same label, unless the same work was given twice.
    pub label: String,
    pub name: String,
    pub account: Option<Account>,
    /// Each of these goes to the place beside it in the student's copy.
    files: Vec<(Origin, PathBuf)>,
}

pub struct Account {
    pub platform: &'static Platform,
    pub id: String,
    pub is_late: bool,
}

impl Class {
    /// With `Keep::Everything`, a folder is always the work of one student.
    pub fn find(paths: &[PathBuf], keep: Keep) -> Result<Self> {
        let mut class = Self::default();
        let is_loose = |path: &PathBuf| {
            let (name, _) = on_disk(path);
            let is_known =
                |platform: &Platform| platform.owns(&name) || platform.read(&name).is_some();
            // A download's own name may look like an entry's, so what it holds comes first.
            let holds_class = || {
                is_zip(path) && entries_in(path).is_ok_and(|entries| platform_of(&entries).is_ok())
            };
            (keep == Keep::Source || !path.is_dir())
                && (is_system_file(&name) && !path.is_dir() || PLATFORMS.iter().any(is_known))
                && !holds_class()
        };
        for (are_loose, run) in &paths.iter().chunk_by(|path| is_loose(path)) {
            let run = run.collect_vec();
            if are_loose
                && class.add_download("the files", run.iter().map(|path| on_disk(path)).collect())
            {
                continue;
            }
            for path in run {
                let may_be_download =
                    (path.is_dir() && keep == Keep::Source) || (path.is_file() && is_zip(path));
                let entries = if may_be_download { entries_in(path)? } else { Vec::new() };
                if !class.add_download(&path.display().to_string(), entries) {
                    class.students.push(Student::named(path));
                }
            }
        }
        let count = class.students.len();
        ensure!(count <= MAX_STUDENTS, "the class is over the limit of {MAX_STUDENTS} students");
        class.tell_apart();
        Ok(class)
    }

    /// Returns whether `entries` are a platform's download. Notes call them `what`.
    fn add_download(&mut self, what: &str, entries: Vec<Entry>) -> bool {
        let platform = match platform_of(&entries) {
            Ok(platform) => platform,
            Err(near_miss) => {
                self.notes.extend(near_miss.map(|(platform, odd)| {
                    format!("Did not read {what} as a {platform} download, because of {odd}. If it is one, take that out.")
                }));
                return false;
            }
        };
        let mut uploads = entries
            .into_iter()
            .filter(|(name, _)| !is_system_file(name))
            .filter_map(|(name, origin)| Some((platform.read(&name)?, origin)))
            .collect_vec();
        if platform.naming == Naming::TitleAndUser {
            take_off_title(&mut uploads);
        }
        let by_id = uploads.into_iter().into_group_map_by(|(upload, _)| upload.id.clone());
        let by_id = by_id.into_iter().sorted_by_key(|(id, _)| id.clone());
        let mut students = by_id.map(|(_, uploads)| Student::of(platform, uploads)).collect_vec();
        students.sort_by_cached_key(|student| student.name.to_lowercase());
        let count = plural(students.len() as u64, "student");
        self.notes.push(format!("Read {what} as a {} download, with {count}.", platform.name));
        self.students.extend(students);
        true
    }

    /// Adds the id to names that several students have, or else uses the part of their paths that differs.
    fn tell_apart(&mut self) {
        let same_names =
            self.students.iter_mut().into_group_map_by(|student| student.name.to_lowercase());
        for students in same_names.into_values().filter(|students| students.len() > 1) {
            let paths = students.iter().filter_map(|student| student.path_parts()).collect_vec();
            let start = shared_parts(&paths, |path, place| path.get(place));
            let end = shared_parts(&paths, |path, place| path[start..].iter().nth_back(place));
            for student in students {
                if let Some(account) = &student.account {
                    student.label = format!("{} ({})", student.name, account.id);
                } else if let Some(path) =
                    student.path_parts().filter(|path| start + end < path.len())
                {
                    // For `class/*/lab3`, the part that differs is the student's real name.
                    student.name = path[start..path.len() - end].join("/");
                    student.label = student.name.clone();
                }
            }
        }
    }
}

/// Counts the places, from 0 on, at which all `paths` have the same `part`.
fn shared_parts(
    paths: &[Vec<String>],
    part: impl Fn(&[String], usize) -> Option<&String>,
) -> usize {
    let shared = |place| paths.iter().map(|path| part(path, place)).all_equal_value().ok()?;
    (0..).map_while(shared).count()
}

impl Student {
    /// Names one student's work after its folder, or after its file without the extension.
    fn named(path: &Path) -> Self {
        let resolved = path.canonicalize().unwrap_or_default();
        let has_extension = path.is_file() && (is_zip(path) || Language::of(path).is_some());
        let name = if has_extension {
            path.file_stem()
        } else {
            path.file_name().or(resolved.file_name())
        };
        let name = name.map_or("submission".into(), |name| name.to_string_lossy().into_owned());
        let files = vec![(Origin::Named(path.to_owned()), PathBuf::new())];
        Self { label: name.clone(), name, account: None, files }
    }

    fn path_parts(&self) -> Option<Vec<String>> {
        let [(Origin::Named(path), _)] = &self.files[..] else { return None };
        let path = path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default();
        Some(path.iter().map(|part| part.to_string_lossy().into_owned()).collect())
    }

    /// Only the last attempt counts. Within it, the last file of each name counts.
    fn of(platform: &'static Platform, uploads: Vec<(Upload, Origin)>) -> Self {
        let mut uploads = uploads.into_iter().max_set_by_key(|(upload, _)| upload.time);
        uploads.sort_by_key(|(upload, _)| Reverse(upload.number));
        let (last, _) = &uploads[0];
        let name = if last.name.is_empty() { last.id.clone() } else { last.name.clone() };
        let account = Some(Account { platform, id: last.id.clone(), is_late: last.is_late });
        let file = |(upload, origin): (Upload, _)| {
            (if stays_inside(&upload.file) { origin } else { Origin::LeftOut }, upload.file.into())
        };
        Self { label: name.clone(), name, account, files: uploads.into_iter().map(file).collect() }
    }

    /// Copies the student's files, and unpacks their zips.
    pub fn copy_to(&self, submission: &mut Submission) -> Result<()> {
        for (origin, place) in &self.files {
            match origin {
                Origin::Named(path) => submission.add(path, place)?,
                Origin::OnDisk(path) if path.is_symlink() => submission.leave_out(place)?,
                Origin::OnDisk(path) => submission.add_upload(path, place)?,
                Origin::InZip(archive, index) => {
                    let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                    submission.add_entry(&mut archive, *index, place, 0)?;
                }
                Origin::LeftOut => submission.leave_out(place)?,
            }
        }
        submission.unwrap_zip()
    }
}
