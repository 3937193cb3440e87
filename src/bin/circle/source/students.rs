//! Finds the students in what a teacher gives to `grade`: folders, files, and a platform's download.

use std::cmp::Reverse;
use std::path::{self, Path, PathBuf};
use std::sync::PoisonError;

use anyhow::Result;
use itertools::Itertools;

use super::archive::{is_zip, stays_inside};
use super::download::{
    Entry, Origin, entries_in, entry_name, is_system_file, platform_of, take_off_title,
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
            let name = entry_name(path);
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
            let entries = run.iter().map(|&path| (entry_name(path), Origin::OnDisk(path.clone())));
            if are_loose && class.add_download("the files", entries.collect()) {
                continue;
            }
            for path in run {
                let may_be_download = if path.is_dir() {
                    keep == Keep::Source
                } else {
                    is_zip(path) && path.is_file()
                };
                let entries = if may_be_download { entries_in(path)? } else { Vec::new() };
                if !class.add_download(&path.display().to_string(), entries) {
                    let (name, files) =
                        (own_name(path), vec![(Origin::Named(path.clone()), PathBuf::new())]);
                    class.students.push(Student {
                        label: name.clone(),
                        name,
                        account: None,
                        files,
                    });
                }
            }
        }
        anyhow::ensure!(
            class.students.len() <= MAX_STUDENTS,
            "the class is over the limit of {MAX_STUDENTS} students"
        );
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
        let by_student = uploads.into_iter().into_group_map_by(|(upload, _)| upload.id.clone());
        let students = by_student.into_values().map(|uploads| Student::of(platform, uploads));
        let key = |student: &Student| {
            (
                student.name.to_lowercase(),
                student.account.as_ref().map(|account| account.id.clone()),
            )
        };
        let students = students.sorted_by_cached_key(key).collect_vec();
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
            let parts = |student: &Student| match &student.files[..] {
                [(Origin::Named(path), _)] => {
                    let path =
                        path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default();
                    Some(path.iter().map(|part| part.to_string_lossy().into_owned()).collect_vec())
                }
                _ => None,
            };
            let paths = students.iter().filter_map(|student| parts(student)).collect_vec();
            let start = (0..)
                .take_while(|&place| {
                    paths
                        .iter()
                        .map(|path| path.get(place))
                        .all_equal_value()
                        .is_ok_and(|part| part.is_some())
                })
                .count();
            let end = (0..)
                .take_while(|&place| {
                    paths
                        .iter()
                        .map(|path| path[start..].iter().nth_back(place))
                        .all_equal_value()
                        .is_ok_and(|part| part.is_some())
                })
                .count();
            for student in students {
                match (&student.account, parts(student)) {
                    (Some(account), _) => {
                        student.label = format!("{} ({})", student.name, account.id)
                    }
                    (_, Some(path)) if start + end < path.len() => {
                        student.label = path[start..path.len() - end].join("/")
                    }
                    _ => {}
                }
            }
        }
        // For `class/*/lab3`, the part that differs is the student's real name.
        self.students
            .iter_mut()
            .filter(|student| student.account.is_none())
            .for_each(|student| student.name = student.label.clone());
    }
}

impl Student {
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
                Origin::OnDisk(path) if path.is_dir() => {
                    submission.add_upload_folder(path, place)?
                }
                Origin::OnDisk(path) => {
                    submission.add_file(path, place).and_then(|()| submission.unpack(place, 1))?
                }
                Origin::InZip(archive, index) => {
                    submission.add_entry(
                        &mut archive.lock().unwrap_or_else(PoisonError::into_inner),
                        *index,
                        place,
                        0,
                    )?;
                }
                Origin::LeftOut => submission.leave_out(place)?,
            }
        }
        submission.unwrap_zip()
    }
}

/// Names one student's work after its folder, or after its file without the extension.
fn own_name(path: &Path) -> String {
    let resolved = path.canonicalize().unwrap_or_default();
    let has_extension = path.is_file() && (is_zip(path) || Language::of(path).is_some());
    let name =
        if has_extension { path.file_stem() } else { path.file_name().or(resolved.file_name()) };
    name.map_or("submission".into(), |name| name.to_string_lossy().into_owned())
}
