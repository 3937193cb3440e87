//! Holds one piece of work: its copy, and the source files in it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::starter::Starter;
use super::submission::{Keep, Submission, is_in_build_output};
use crate::io::file::file_name;
use crate::io::text::{self, Decoded};
use crate::languages::language::{Role, SourceFile};
use crate::languages::list::language_of;
use crate::languages::outline::{Outline, OverLimit};
use crate::languages::site::{Conditions, Site};
use crate::process::runner::{OutOfTime, Problem};

/// A larger file was made by a tool, and is not read.
pub const MAX_FILE_BYTES: u64 = 1 << 20;
/// The assignments need a hundredth of this.
const MAX_SOURCE_BYTES: u64 = 2 << 20;
const MAX_SOURCE_FILES: usize = 500;
/// Code within those limits can still be made slow to read. Ordinary work takes milliseconds.
const READING_TIME: Duration = Duration::from_secs(10);

pub struct Work {
    pub files: Vec<SourceFile>,
    /// This says why a source file is not among `files`.
    pub unread: Option<String>,
    pub starter: Starter,
    pub site: Site,
    pub submission: Submission,
}

/// This gives the role of each file that was not simply found in a folder.
pub type Roles = HashMap<PathBuf, Role>;

impl Work {
    pub fn new(
        mut submission: Submission,
        mut roles: Roles,
        provided: Option<&Submission>,
        conditions: Conditions,
    ) -> Result<Self> {
        let starter = provided.map(Starter::read).transpose()?.unwrap_or_default();
        if let Some(provided) = provided {
            let paths = submission.provide(provided)?;
            roles.extend(paths.into_iter().map(|path| (path, Role::Provided)));
        }
        let site = Site::new(submission.scratch(), submission.root(), conditions)?;
        let mut work = Self { files: Vec::new(), unread: None, starter, site, submission };
        // The user's own command runs such a copy, so its files need not be read.
        if work.submission.keep == Keep::Source {
            work.read_files(&roles)?;
            work.starter.set_aside(&mut work.files);
        }
        Ok(work)
    }

    fn read_files(&mut self, roles: &Roles) -> Result<()> {
        let mut files = Vec::new();
        for path in self.submission.files()? {
            let Some(language) = language_of(&path) else { continue };
            let role = match roles.get(&path) {
                None if is_in_build_output(&path) => continue,
                role => role.copied().unwrap_or(Role::InFolder),
            };
            match self.submission.root().join(&path).metadata()?.len() {
                bytes @ ..=MAX_FILE_BYTES => files.push((path, language, role, bytes)),
                _ => self.leave_unread(&path, role, "1 MiB"),
            }
        }
        // The files beside a named one may not belong to the work at all.
        let sizes = files.iter().filter(|file| file.2 != Role::Beside).map(|file| file.3);
        if sizes.clone().count() > MAX_SOURCE_FILES || sizes.sum::<u64>() > MAX_SOURCE_BYTES {
            let limit = format!(
                "{} MiB of source code or {MAX_SOURCE_FILES} source files",
                MAX_SOURCE_BYTES >> 20
            );
            bail!(Problem::new(format!("it is over the limit of {limit}")));
        }
        let started = Instant::now();
        for (path, language, role, _) in files {
            let bytes = fs::read(self.submission.root().join(&path))?;
            let Decoded { text, legacy, .. } = text::decode(&bytes);
            // Compilers count a lone CR as a line end, and our parser does not.
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            let outline = Outline::new(&language.syntax, &text, || self.check_reading(started))?;
            match outline {
                Ok(outline) => self.files.push(SourceFile {
                    path: harmless(&path),
                    role,
                    language,
                    text,
                    legacy,
                    outline,
                }),
                Err(OverLimit(limit)) => self.leave_unread(&path, role, &limit),
            }
        }
        Ok(())
    }

    /// Such a file is usually a library that the work carries along, and matters only if it is needed.
    fn leave_unread(&mut self, path: &Path, role: Role, limit: &str) {
        if role != Role::Beside {
            self.unread.get_or_insert(format!("{} is over the limit of {limit}", file_name(path)));
        }
    }

    /// Fails if reading the code must stop: for a signal, the work's deadline, or its own limit.
    pub fn check_reading(&self, started: Instant) -> Result<()> {
        self.submission.check_signals()?;
        ensure!(self.site.conditions.deadline.is_none_or(|end| Instant::now() < end), OutOfTime);
        if started.elapsed() > READING_TIME {
            let seconds = READING_TIME.as_secs();
            bail!(Problem::new(format!("reading its code passed the limit of {seconds} seconds")));
        }
        Ok(())
    }
}

/// Replaces the characters of a path that an `#include` cannot hold, or that would drive a terminal.
pub fn harmless(path: &Path) -> PathBuf {
    let is_harmful = |c: char| c.is_control() || c == '"' || c == '\\';
    path.iter().map(|part| part.to_string_lossy().replace(is_harmful, "_")).collect()
}
