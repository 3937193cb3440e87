//! Finds the students in what a teacher gives to `grade`: folders, files, and a platform's download.

use std::cmp::Reverse;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::PoisonError;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::download::{
    Listed, Origin, entries_in, is_system_file, on_disk, platform_of, take_off_title,
};
use super::platform::{Naming, PLATFORMS, Platform, Upload};
use crate::io::count::plural;
use crate::io::file::{file_name, folder_name};
use crate::languages::list::language_of;
use crate::process::runner::Problem;
use crate::source::archive::{self, Damaged, is_archive, stays_inside};
use crate::source::submission::{Keep, Submission};

const MAX_STUDENTS: usize = 5000;
/// This file among a student's reports says whose they are. It is not among the student's own files,
/// so no student can write it.
pub const IDENTITY_FILE: &str = "student.json";

#[derive(Default)]
pub struct Class {
    pub students: Vec<Student>,
    /// These sentences say which platforms were seen.
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Student {
    /// No two students have the same label, unless the same work was given twice.
    pub label: String,
    pub name: String,
    pub account: Option<Account>,
    #[serde(skip)]
    pub work: Attempt,
    /// The first of these is the oldest.
    #[serde(skip)]
    pub earlier: Vec<Attempt>,
    /// If this is set, the work comes from `sources` in the `--out` of an earlier run.
    #[serde(skip)]
    pub is_graded_again: bool,
}

/// Each of these files goes to the place beside it in the student's copy.
#[derive(Default)]
pub struct Attempt(Vec<(Origin, PathBuf)>);

#[derive(Serialize, Deserialize)]
pub struct Account {
    #[serde(with = "super::platform::by_name")]
    pub platform: &'static Platform,
    pub id: String,
    pub is_anonymous: bool,
    pub is_late: bool,
    /// On Canvas, feedback is attached to a file that the student handed in. This is the id of one.
    pub upload: Option<u64>,
    /// If this is set, there was an earlier attempt that the download does not have.
    #[serde(skip)]
    pub has_unseen_attempt: bool,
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
                is_archive(path)
                    && entries_in(path).is_ok_and(|entries| platform_of(&entries).is_ok())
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
                    (path.is_dir() && keep == Keep::Source) || (path.is_file() && is_archive(path));
                let entries = if may_be_download { entries_in(path)? } else { Vec::new() };
                if !class.add_download(&path.display().to_string(), entries) {
                    class.students.push(Student::named(path)?);
                }
            }
        }
        let count = class.students.len();
        ensure!(count <= MAX_STUDENTS, "the class is over the limit of {MAX_STUDENTS} students");
        class.tell_apart();
        Ok(class)
    }

    /// Returns whether `entries` are a platform's download. Notes call them `what`.
    fn add_download(&mut self, what: &str, entries: Vec<Listed>) -> bool {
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
        let same_names = self
            .students
            .iter_mut()
            .into_group_map_by(|student| folder_name(&student.name.to_lowercase()));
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
    fn named(path: &Path) -> Result<Self> {
        let resolved = path.canonicalize().unwrap_or_default();
        let work = Attempt(vec![(Origin::Named(path.to_owned()), PathBuf::new())]);
        if let Some(student) = Self::graded_before(&resolved)? {
            return Ok(Self { work, is_graded_again: true, ..student });
        }
        let own_name = match language_of(path).filter(|_| path.is_file()) {
            Some(_) => path.file_stem(),
            None => path.file_name().or(resolved.file_name()),
        };
        let name = archive::stem(path).filter(|_| path.is_file());
        let name = name.or(own_name.map(|name| name.to_string_lossy().into_owned()));
        Ok(Self::new(name.unwrap_or("submission".into()), None, work))
    }

    fn new(name: String, account: Option<Account>, work: Attempt) -> Self {
        Self {
            label: name.clone(),
            name,
            account,
            work,
            earlier: Vec::new(),
            is_graded_again: false,
        }
    }

    /// Finds whose work `folder` is, if it is `OUT/sources/NAME`.
    fn graded_before(folder: &Path) -> Result<Option<Self>> {
        let Some(sources) = folder.parent().filter(|parent| parent.ends_with("sources")) else {
            return Ok(None);
        };
        let file = sources.with_file_name("reports").join(file_name(folder)).join(IDENTITY_FILE);
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(&file)?)?);
        file.exists()
            .then(read)
            .transpose()
            .with_context(|| format!("cannot read {}", file.display()))
    }

    fn path_parts(&self) -> Option<Vec<String>> {
        let [(Origin::Named(path), _)] = &self.work.0[..] else { return None };
        let path = path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default();
        Some(path.iter().map(|part| part.to_string_lossy().into_owned()).collect())
    }

    /// The last attempt counts. Within it, the last file of each name counts.
    fn of(platform: &'static Platform, mut uploads: Vec<(Upload, Origin)>) -> Self {
        uploads.sort_by_key(|(upload, _)| Reverse((upload.time, upload.number)));
        let Upload { name, id, is_anonymous, is_late, number, .. } = &uploads[0].0;
        let name = match name.is_empty() {
            true => format!("{}{id}", if *is_anonymous { "anon_" } else { "" }),
            false => name.clone(),
        };
        let account = Account {
            platform,
            id: id.clone(),
            is_anonymous: *is_anonymous,
            is_late: *is_late,
            upload: Some(*number).filter(|&number| number > 0),
            has_unseen_attempt: uploads.iter().any(|(upload, _)| upload.is_repeated),
        };
        let file = |(upload, origin): (Upload, _)| {
            (if stays_inside(&upload.file) { origin } else { Origin::LeftOut }, upload.file.into())
        };
        let by_time = uploads.into_iter().chunk_by(|(upload, _)| upload.time);
        let mut attempts =
            by_time.into_iter().map(|(_, files)| Attempt(files.map(file).collect())).collect_vec();
        attempts.reverse();
        let work = attempts.pop().unwrap_or_default();
        Self { earlier: attempts, ..Self::new(name, Some(account), work) }
    }

    pub fn id(&self) -> Option<&str> {
        self.account.as_ref().map(|account| &*account.id).filter(|id| !id.is_empty())
    }

    pub fn is_late(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.is_late)
    }

    /// Returns the student's account, if it is on the platform of this name.
    pub fn account_on(&self, platform: &str) -> Option<&Account> {
        self.account.as_ref().filter(|account| account.platform.name == platform)
    }
}

impl Attempt {
    /// Copies the student's files, and unpacks their archives.
    pub fn copy_to(&self, submission: &mut Submission) -> Result<()> {
        for (origin, place) in &self.0 {
            match origin {
                Origin::Named(path) => submission.add(path, place)?,
                Origin::OnDisk(path) if path.is_symlink() => submission.leave_out(place)?,
                Origin::OnDisk(path) => submission.add_upload(path, place)?,
                Origin::InZip(archive, index) => {
                    let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                    // The download itself is damaged here, so a part of the work is surely missing.
                    let as_problem = |error: anyhow::Error| {
                        error
                            .downcast()
                            .map_or_else(|other| other, |Damaged(text)| Problem::new(text).into())
                    };
                    submission.add_entry(&mut archive, *index, place, 0).map_err(as_problem)?;
                }
                Origin::LeftOut => submission.leave_out(place)?,
            }
        }
        submission.check_archives()?;
        submission.unwrap_zip()
    }
}
