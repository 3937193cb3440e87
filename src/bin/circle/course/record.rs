//! Records in the folder of `--out` what a second run needs: whose work each folder is, and the flags.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::student::Student;
use crate::io::file::{file_name, paths_in};
use crate::io::regex;

/// This file among a student's reports says whose they are. It is not among the student's own files,
/// so no student can write it.
pub const IDENTITY_FILE: &str = "student.json";
pub const TASK_FILE: &str = "scheme.json";

/// What a run has asked of every student.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Task {
    /// The games have commas between them.
    pub game: String,
    /// These choose the cases, judge them or give points. Each value is a word of its own.
    pub flags: Vec<String>,
    /// If this is set, the flags were not recorded, and only the points are known.
    #[serde(skip)]
    pub has_only_points: bool,
}

/// Finds `OUT`, if `work` is `OUT/sources/NAME`.
pub fn run_of(work: &Path) -> Option<PathBuf> {
    let work = work.canonicalize().ok()?;
    let out = work.parent().filter(|parent| parent.ends_with("sources"))?.parent()?;
    (out.join("reports").is_dir() || out.join("grades.csv").is_file()).then(|| out.to_owned())
}

/// Gives `student` the name and the account that an earlier run has recorded for `work`, if it has.
pub fn recognise(student: Student, work: &Path) -> Result<Student> {
    let Some(out) = run_of(work) else { return Ok(student) };
    let file = out.join("reports").join(file_name(&work.canonicalize()?)).join(IDENTITY_FILE);
    let student = match read(&file)? {
        Some(known) => Student { work: student.work, ..known },
        None => student,
    };
    Ok(Student { earlier_run: Some(out), ..student })
}

impl Task {
    pub fn of_run(out: &Path) -> Result<Option<Self>> {
        Ok(read(&out.join(TASK_FILE))?.or_else(|| Self::in_reports(out)))
    }

    /// Version 0.3 has no record. But its reports have each group's worth, except that of a penalty,
    /// which shows in `grades.csv` if someone got it.
    fn in_reports(out: &Path) -> Option<Self> {
        #[derive(Deserialize)]
        struct Results {
            tests: Vec<Group>,
        }
        #[derive(Deserialize)]
        struct Group {
            name: String,
            max_score: f64,
        }
        let with_marks =
            |folder: PathBuf| Some((read::<Results>(&folder.join("results.json")).ok()??, folder));
        let (results, folder) =
            paths_in(&out.join("reports")).ok()?.into_iter().find_map(with_marks)?;
        let xml = fs::read_to_string(folder.join("junit.xml")).ok()?;
        let game = regex(r#"<testsuites name="([^"]*)""#).captures(&xml)?[1].to_owned();
        let table = csv::Reader::from_path(out.join("grades.csv")).ok();
        let rows = table.into_iter().flat_map(csv::Reader::into_records).flatten().collect_vec();
        let points = (1..).zip(results.tests).map(|(column, Group { name, max_score })| {
            let earned = rows.iter().filter_map(|row| row.get(column)?.parse::<f64>().ok());
            format!("{name}={}", earned.filter(|&it| it < 0.0).fold(max_score, f64::min))
        });
        let flags = vec!["--points".to_owned(), points.format(",").to_string()];
        Some(Self { game, flags, has_only_points: true })
    }

    pub fn has_games(&self, games: &str) -> bool {
        self.game.split(',').sorted().eq(games.split(',').sorted())
    }
}

fn read<T: DeserializeOwned>(file: &Path) -> Result<Option<T>> {
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(file)?)?);
    file.exists().then(read).transpose().with_context(|| format!("cannot read {}", file.display()))
}
