//! Saves the marks, the reports and the students' files in the folder of `--out`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use tempfile::TempDir;

use super::feedback::Feedback;
use super::ledger::{Attention, Ledger, Standing};
use super::students::IDENTITY_FILE;
use super::upload;
use crate::io::escape::Escaped;
use crate::io::file::{NewFiles, folder_name};
use crate::io::json::Text;
use crate::io::regex;
use crate::source::submission::Submission;

/// Excel reads UTF-8 rightly only after this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Folder<'a> {
    path: &'a Path,
    /// These folders are removed again if nothing is ever saved in them.
    _folders: NewFiles,
}

/// A student's files, in a hidden folder that is removed unless the student is graded.
pub struct Sources(TempDir);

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

    pub fn new_sources(&self) -> Result<Sources> {
        let held = tempfile::Builder::new().prefix(".circle").tempdir_in(self.path.join("sources"));
        held.map(Sources).with_context(|| format!("cannot write to {}", self.path.display()))
    }

    pub fn keep_sources(&self, label: &str, Sources(held): Sources) -> Result<()> {
        // Work that could not be copied has no files.
        if held.path().read_dir()?.next().is_none() {
            return Ok(());
        }
        let folder = self.path.join("sources").join(folder_name(label));
        fs::rename(&held, &folder).with_context(|| format!("cannot write {}", folder.display()))
    }

    /// `gradebook` is the teacher's own gradebook, filled in, if there is one.
    pub fn save(&self, games: &str, ledger: &Ledger<'_>, gradebook: Option<Vec<u8>>) -> Result<()> {
        // A gradebook must never be there without the list of its doubts.
        let mut tables = NewFiles::default();
        tables.add(self.path.join("attention.csv"), &attention(ledger)?)?;
        tables.add(self.path.join("grades.csv"), &grades(ledger)?)?;
        let gradebook = gradebook.map_or_else(|| plain_gradebook(ledger), Ok)?;
        tables.add(self.path.join("gradebook.csv"), &gradebook)?;
        tables.keep();
        for (entry, mark) in ledger.graded() {
            let folder = self.path.join("reports").join(folder_name(&entry.student.label));
            let (feedback, mut files) = (Feedback { ledger, entry, mark }, NewFiles::default());
            files.add_folder(&folder)?;
            for (name, text) in [
                ("feedback.txt", feedback.text()?),
                ("results.json", feedback.gradescope()?),
                ("junit.xml", feedback.junit(games)?),
                (IDENTITY_FILE, serde_json::to_string(entry.student)? + "\n"),
            ] {
                files.add(folder.join(name), text.as_bytes())?;
            }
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

impl Sources {
    /// Copies the files of `submission` to the folder `place`.
    pub fn add(&self, submission: &Submission, place: &Path) -> Result<()> {
        for file in submission.files()? {
            let name: PathBuf =
                file.iter().map(|part| folder_name(&part.to_string_lossy())).collect();
            let path = self.0.path().join(place).join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))
                .and_then(|()| fs::copy(submission.root().join(file), path))
                .context("cannot save a student's files in the folder of --out")?;
        }
        Ok(())
    }
}

/// A spreadsheet runs a cell that starts as a formula does, unless a quote comes first.
fn as_text(cell: &str) -> String {
    // Some spreadsheets split cells at `;`.
    static FORMULA: LazyLock<Regex> = LazyLock::new(|| regex(r#"(^|;)([\s"]*[-=+@])"#));
    FORMULA.replace_all(&Escaped(cell).to_string(), "$1'$2").into_owned()
}

fn grades(ledger: &Ledger<'_>) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(
        ["submission"].into_iter().chain(ledger.scheme.names()).chain(["score", "max_score"]),
    )?;
    for (entry, mark) in ledger.graded() {
        let earned = mark.groups.iter().map(|group| group.earned);
        let points =
            earned.chain([mark.score(), ledger.scheme.max_score()]).map(|it| it.to_string());
        table.write_record([as_text(&entry.student.label)].into_iter().chain(points))?;
    }
    Ok(table.into_inner()?)
}

fn plain_gradebook(ledger: &Ledger<'_>) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    table.write_record(["name", "id", "late", "score", "max_score", "problem"])?;
    for (entry, mark) in ledger.graded() {
        let student = entry.student;
        let [name, id, problem] =
            [&*student.label, student.id().unwrap_or_default(), &mark.causes()].map(as_text);
        let score = (entry.standing == Standing::Final).then(|| Text(mark.score()));
        table.serialize((
            name,
            id,
            student.is_late(),
            score,
            Text(ledger.scheme.max_score()),
            problem,
        ))?;
    }
    Ok(table.into_inner()?)
}

fn attention(ledger: &Ledger<'_>) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    table.write_record(["name", "id", "score", "entered", "reason", "details"])?;
    for Attention { name, id, score, is_entered, reason, details } in ledger.attention() {
        let [name, id, details] =
            [&**name, id.as_deref().unwrap_or_default(), details].map(as_text);
        table.serialize((
            name,
            id,
            score.map(Text),
            if *is_entered { "yes" } else { "no" },
            reason,
            details,
        ))?;
    }
    Ok(table.into_inner()?)
}
