//! `--out DIR` saves each student's files as soon as that student is graded, and then the tables.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::mark::{GroupMark, Mark};
use super::points::Scheme;
use crate::io::escape::Escaped;
use crate::io::file::NewFiles;
use crate::io::json::Text;
use crate::io::regex;
use crate::source::submission::Submission;

/// Most systems allow 255 bytes in a name, and a character takes up to 4.
const MAX_NAME_CHARS: usize = 60;

pub struct Folder<'a> {
    path: &'a Path,
    /// These folders are removed again if nothing is ever saved in them.
    _folders: NewFiles,
}

impl<'a> Folder<'a> {
    /// This is done before the grading, so that a bad folder does not waste that work.
    pub fn claim(path: &'a Path) -> Result<Self> {
        let is_used = path.read_dir().is_ok_and(|mut entries| entries.next().is_some());
        let shown = path.display();
        ensure!(
            !is_used,
            "{shown} is not empty, and --out never overwrites; choose another folder"
        );
        let mut folders = NewFiles::default();
        ["reports", "sources"].iter().try_for_each(|name| folders.add_folder(&path.join(name)))?;
        Ok(Self { path, _folders: folders })
    }

    /// Copies a student's files to a hidden folder, which is removed unless the student gets a mark.
    pub fn hold_sources(&self, submission: &Submission) -> Result<TempDir> {
        let copy = || {
            let held =
                tempfile::Builder::new().prefix(".circle").tempdir_in(self.path.join("sources"))?;
            for file in submission.files()? {
                let path = held.path().join(
                    file.iter()
                        .map(|part| folder_name(&part.to_string_lossy()))
                        .collect::<PathBuf>(),
                );
                fs::create_dir_all(path.parent().unwrap_or(&path))?;
                fs::copy(submission.root().join(file), path)?;
            }
            anyhow::Ok(held)
        };
        copy().with_context(|| format!("cannot write to {}", self.path.display()))
    }

    pub fn save_student(
        &self,
        name: &str,
        reports: &[(&str, String)],
        sources: Option<TempDir>,
    ) -> Result<()> {
        let [folder, sources_folder] =
            ["reports", "sources"].map(|kind| self.path.join(kind).join(folder_name(name)));
        let mut files = NewFiles::default();
        files.add_folder(&folder)?;
        for (name, text) in reports {
            files.add(folder.join(name), text.as_bytes())?;
        }
        if let Some(held) = sources {
            fs::rename(&held, &sources_folder)
                .with_context(|| format!("cannot write {}", sources_folder.display()))?;
        }
        files.keep();
        Ok(())
    }

    /// `gradebook` is the teacher's own gradebook, filled in, if there is one.
    pub fn save_tables(
        &self,
        scheme: &Scheme,
        marks: &[&Mark],
        gradebook: Option<Vec<u8>>,
    ) -> Result<()> {
        // A spreadsheet runs a cell that starts so, unless a quote comes first. Some split cells at `;`.
        let formula = regex(r#"(^|;)([\s"]*[-=+@])"#);
        let text =
            |cell: &str| formula.replace_all(&Escaped(cell).to_string(), "$1'$2").into_owned();
        // Excel reads UTF-8 rightly only after a byte order mark.
        let [mut grades, mut plain] =
            [Vec::new(), Vec::from("\u{feff}")].map(csv::Writer::from_writer);
        let headings = ["submission"].into_iter().chain(scheme.names());
        grades.write_record(headings.chain(["score", "max_score"]))?;
        plain.write_record(["name", "id", "late", "score", "max_score", "problem"])?;
        let max_score = scheme.max_score();
        for mark @ Mark { name, id, late, score, groups, .. } in marks {
            let points = groups.iter().map(GroupMark::earned).chain([*score, max_score]);
            grades.write_record(
                [text(name)].into_iter().chain(points.map(|points| points.to_string())),
            )?;
            let id = text(id.as_deref().unwrap_or_default());
            plain.serialize((
                text(name),
                id,
                late,
                Text(score),
                Text(max_score),
                text(&mark.causes()),
            ))?;
        }
        let mut files = NewFiles::default();
        files.add(self.path.join("grades.csv"), &grades.into_inner()?)?;
        files.add(self.path.join("gradebook.csv"), &gradebook.unwrap_or(plain.into_inner()?))?;
        files.keep();
        Ok(())
    }
}

/// A name from a platform may hold anything, so it is made safe as the name of one folder.
pub fn folder_name(name: &str) -> PathBuf {
    let is_forbidden =
        |c: char| c == '/' || c.is_control() || (cfg!(windows) && r#"\:*?"<>|"#.contains(c));
    let name = match name {
        "" | "." | ".." => format!("_{name}"),
        _ if name.len() > 255 => name.chars().take(MAX_NAME_CHARS).collect(),
        _ => name.to_owned(),
    };
    name.replace(is_forbidden, "-").into()
}
