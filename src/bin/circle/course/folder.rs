//! Saves the marks, the reports and the students' files in the folder of `--out`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::feedback::Feedback;
use super::ledger::Ledger;
use super::record::{IDENTITY_FILE, TASK_FILE, Task};
use super::student::Student;
use super::{sources, tables, upload};
use crate::io::file::{NewFiles, folder_name};
use crate::work::submission::Keep;

pub struct Folder<'a> {
    path: &'a Path,
    /// The students' files wait in this hidden folder, so that a run with no mark leaves nothing.
    sources: TempDir,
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
        folders.add_folder(&path.join("reports"))?;
        let sources = tempfile::Builder::new().prefix(".circle").tempdir_in(path);
        let sources = sources.with_context(|| format!("cannot write to {shown}"))?;
        Ok(Self { path, sources, _folders: folders })
    }

    pub fn add_sources(&self, student: &Student, keep: Keep) -> Result<()> {
        let folder = self.sources.path().join(folder_name(&student.label));
        sources::save(student, keep, &folder).with_context(|| {
            format!("cannot save the files of {} in {}", student.label, self.path.display())
        })
    }

    /// `gradebook` is the teacher's own gradebook, filled in, if there is one.
    pub fn save(&self, task: &Task, ledger: &Ledger<'_>, gradebook: Option<Vec<u8>>) -> Result<()> {
        // A gradebook must never be there without the list of its doubts.
        let mut files = NewFiles::default();
        files.add(self.path.join("attention.csv"), &tables::attention(ledger)?)?;
        files.add(self.path.join("grades.csv"), &tables::grades(ledger)?)?;
        let gradebook = gradebook.map_or_else(|| tables::plain_gradebook(ledger), Ok)?;
        files.add(self.path.join("gradebook.csv"), &gradebook)?;
        files.add(self.path.join(TASK_FILE), (serde_json::to_string(task)? + "\n").as_bytes())?;
        files.keep();
        let sources = self.path.join("sources");
        fs::rename(&self.sources, &sources)
            .with_context(|| format!("cannot write {}", sources.display()))?;
        for entry in &ledger.entries {
            let mut texts = vec![(IDENTITY_FILE, serde_json::to_string(entry.student)? + "\n")];
            if let Some(mark) = &entry.mark {
                let feedback = Feedback { ledger, entry, mark };
                texts.extend([
                    ("feedback.txt", feedback.text()?),
                    ("results.json", feedback.gradescope()?),
                    ("junit.xml", feedback.junit(&task.game)?),
                ]);
            }
            let folder = self.path.join("reports").join(folder_name(&entry.student.label));
            let mut files = NewFiles::default();
            files.add_folder(&folder)?;
            texts
                .iter()
                .try_for_each(|(name, text)| files.add(folder.join(name), text.as_bytes()))?;
            files.keep();
        }
        let mut files = NewFiles::default();
        if let Some(zip) = upload::feedback_zip(ledger)? {
            files.add(self.path.join("feedback.zip"), &zip)?;
        }
        files.keep();
        Ok(())
    }
}
