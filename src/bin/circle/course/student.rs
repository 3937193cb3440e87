//! Holds one student: who they are, and where their files lie.

use std::cmp::Reverse;
use std::path::{self, Path, PathBuf};
use std::sync::PoisonError;

use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::download::Origin;
use super::platform::{Platform, Upload};
use crate::languages::list::language_of;
use crate::process::runner::Problem;
use crate::work::archive::{self, Damaged, stays_inside};
use crate::work::submission::Submission;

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
    /// If the work comes from `sources` in the `--out` of an earlier run, this is that run's folder.
    #[serde(skip)]
    pub earlier_run: Option<PathBuf>,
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

impl Student {
    /// Names one student's work after its folder, or after its file without the extension.
    pub fn named(path: &Path) -> Self {
        let resolved = path.canonicalize().unwrap_or_default();
        let work = Attempt(vec![(Origin::Named(path.to_owned()), PathBuf::new())]);
        let own_name = match language_of(path).filter(|_| path.is_file()) {
            Some(_) => path.file_stem(),
            None => path.file_name().or(resolved.file_name()),
        };
        let name = archive::stem(path).filter(|_| path.is_file());
        let name = name.or(own_name.map(|name| name.to_string_lossy().into_owned()));
        Self::new(name.unwrap_or("submission".into()), None, work)
    }

    fn new(name: String, account: Option<Account>, work: Attempt) -> Self {
        Self { label: name.clone(), name, account, work, earlier: Vec::new(), earlier_run: None }
    }

    pub fn path_parts(&self) -> Option<Vec<String>> {
        let [(Origin::Named(path), _)] = &self.work.0[..] else { return None };
        let path = path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default();
        Some(path.iter().map(|part| part.to_string_lossy().into_owned()).collect())
    }

    /// The last attempt counts. Within it, the last file of each name counts.
    pub fn of(platform: &'static Platform, mut uploads: Vec<(Upload, Origin)>) -> Self {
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

    pub fn has_unseen_attempt(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.has_unseen_attempt)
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
        if let [(Origin::Named(_), _)] = self.0[..] {
            submission.unpack_the_rest()?;
        }
        submission.unwrap_zip()
    }
}
