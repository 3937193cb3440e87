//! Finds the students in what a teacher gives to `grade`: folders, files, and a platform's download.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::download::{Download, NearMiss, entries_in, is_system_file, on_disk};
use super::record;
use super::student::Student;
use crate::io::count::plural;
use crate::io::file::{file_name, folder_name};
use crate::work::archive::is_archive;
use crate::work::submission::Keep;

const MAX_STUDENTS: usize = 5000;

#[derive(Default)]
pub struct Class {
    pub students: Vec<Student>,
    /// These sentences say which platforms were seen.
    pub notes: Vec<String>,
}

impl Class {
    /// Each path is one student, unless all are downloads, or all are the entries of one. Otherwise a
    /// student could speak for others, by naming files as a platform does.
    pub fn find(paths: &[PathBuf], keep: Keep) -> Result<Self> {
        let mut class = Self::default();
        let is_graded_again = paths.iter().any(|path| record::run_of(path).is_some());
        let downloads = if is_graded_again { Vec::new() } else { class.downloads(paths, keep)? };
        if downloads.is_empty() {
            class.students = Self::each_of(paths)?.students;
        }
        downloads.into_iter().for_each(|(what, download)| class.add(&what, download));
        let count = class.students.len();
        ensure!(count <= MAX_STUDENTS, "the class is over the limit of {MAX_STUDENTS} students");
        class.tell_apart();
        Ok(class)
    }

    /// Takes each path as one student, whatever it holds.
    pub fn each_of(paths: &[PathBuf]) -> Result<Self> {
        let students = paths.iter().map(|path| record::recognise(Student::named(path), path));
        Ok(Self { students: students.try_collect()?, notes: Vec::new() })
    }

    /// Returns each download with the words that a note calls it, or none unless they are all the paths.
    fn downloads(&mut self, paths: &[PathBuf], keep: Keep) -> Result<Vec<(String, Download)>> {
        // With `Keep::Everything`, a folder is always the work of one student.
        let may_open =
            |path: &Path| if path.is_dir() { keep == Keep::Source } else { is_archive(path) };
        let (mut downloads, mut others, mut misses) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths
            .iter()
            .filter(|it| it.is_dir() || is_archive(it) || !is_system_file(&file_name(it)))
        {
            let entries =
                if path.exists() && may_open(path) { entries_in(path)? } else { Vec::new() };
            let what = path.display().to_string();
            match Download::read(&entries) {
                Ok(download) => downloads.push((what, download)),
                Err(miss) => {
                    misses.extend(miss.map(|miss| not_read(&what, &miss)));
                    others.push(what);
                }
            }
        }
        // A teacher may have told everyone to use a name such as `lab_4_2026_list.py`.
        let is_one_name =
            downloads.len() > 1 && downloads.iter().flat_map(|it| it.1.ids()).all_equal();
        if others.is_empty() && !is_one_name {
            return Ok(downloads);
        }
        if paths.iter().all(|path| keep == Keep::Source || !path.is_dir()) {
            match Download::read(&paths.iter().map(|path| on_disk(path)).collect_vec()) {
                Ok(download) => return Ok(vec![("the files".to_owned(), download)]),
                Err(miss) => misses.extend(miss.map(|miss| not_read("the files", &miss))),
            }
        }
        let classes = downloads.iter().filter(|(_, download)| download.ids().count() > 1);
        self.notes.extend(misses);
        self.notes.extend(classes.cartesian_product(others.first()).map(
            |((what, download), other)| {
                not_read(
                    what,
                    &NearMiss { platform: download.platform.name, odd_entry: other.clone() },
                )
            },
        ));
        Ok(Vec::new())
    }

    fn add(&mut self, what: &str, Download { platform, uploads }: Download) {
        let by_id = uploads.into_iter().into_group_map_by(|(upload, _)| upload.id.clone());
        let by_id = by_id.into_iter().sorted_by_key(|(id, _)| id.clone());
        let mut students = by_id.map(|(_, uploads)| Student::of(platform, uploads)).collect_vec();
        students.sort_by_cached_key(|student| student.name.to_lowercase());
        let count = plural(students.len() as u64, "student");
        self.notes.push(format!("Read {what} as a {} download, with {count}.", platform.name));
        self.students.extend(students);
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

fn not_read(what: &str, NearMiss { platform, odd_entry }: &NearMiss) -> String {
    format!(
        "Did not read {what} as a {platform} download, because of {odd_entry}. If it is one, take that out."
    )
}
