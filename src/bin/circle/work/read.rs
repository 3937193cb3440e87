//! Reads the source files of a private copy, within limits.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::sources::Sources;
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
    pub sources: Sources,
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
        let (paths, has_left_out) = (submission.files()?, submission.remark().is_some());
        let sources = Sources { paths, has_left_out, starter, ..Sources::default() };
        let mut work = Self { sources, site, submission };
        // The user's own command runs such a copy, so its files need not be read.
        if work.submission.keep == Keep::Source {
            (work.sources.files, work.sources.unread) = work.read_files(&roles)?;
            work.sources.starter.set_aside(&mut work.sources.files);
        }
        Ok(work)
    }

    /// Also says why the first file that is left unread is. Such a file is usually a library that the work
    /// carries along, and matters only if it is needed.
    fn read_files(&self, roles: &Roles) -> Result<(Vec<SourceFile>, Option<String>)> {
        let (mut found, mut files, mut unread) = (Vec::new(), Vec::new(), None);
        let mut leave_unread = |path: &Path, role, limit: &str| {
            if role != Role::Beside {
                unread.get_or_insert(format!("{} is over the limit of {limit}", file_name(path)));
            }
        };
        for path in &self.sources.paths {
            let Some(language) = language_of(path) else { continue };
            let role = match roles.get(path) {
                None if is_in_build_output(path) => continue,
                role => role.copied().unwrap_or(Role::InFolder),
            };
            match self.submission.root().join(path).metadata()?.len() {
                bytes @ ..=MAX_FILE_BYTES => found.push((path, language, role, bytes)),
                _ => leave_unread(path, role, "1 MiB"),
            }
        }
        // The files beside a named one may not belong to the work at all.
        let sizes = found.iter().filter(|file| file.2 != Role::Beside).map(|file| file.3);
        if sizes.clone().count() > MAX_SOURCE_FILES || sizes.sum::<u64>() > MAX_SOURCE_BYTES {
            let limit = format!(
                "{} MiB of source code or {MAX_SOURCE_FILES} source files",
                MAX_SOURCE_BYTES >> 20
            );
            bail!(Problem::new(format!("it is over the limit of {limit}")));
        }
        let may_go_on = self.reading_guard();
        for (path, language, role, _) in found {
            let Decoded { text, legacy, .. } =
                text::decode(&fs::read(self.submission.root().join(path))?);
            // Compilers count a lone CR as a line end, and our parser does not.
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            match Outline::new(&language.syntax, &text, &may_go_on) {
                Ok(outline) => files.push(SourceFile {
                    path: harmless(path),
                    role,
                    language,
                    text,
                    legacy,
                    outline,
                }),
                Err(error) => leave_unread(path, role, &error.downcast::<OverLimit>()?.0),
            }
        }
        Ok((files, unread))
    }

    /// Gives a test that fails once reading or searching the code must stop: for a signal, for the work's
    /// deadline, or for its own limit.
    pub fn reading_guard(&self) -> impl Fn() -> Result<()> {
        let started = Instant::now();
        move || {
            self.submission.check_signals()?;
            ensure!(
                self.site.conditions.deadline.is_none_or(|end| Instant::now() < end),
                OutOfTime
            );
            let seconds = READING_TIME.as_secs();
            ensure!(
                started.elapsed() <= READING_TIME,
                Problem::new(format!("reading its code passed the limit of {seconds} seconds"))
            );
            Ok(())
        }
    }
}

/// Replaces the characters of a path that an `#include` cannot hold, or that would drive a terminal.
pub fn harmless(path: &Path) -> PathBuf {
    let is_harmful = |c: char| c.is_control() || c == '"' || c == '\\';
    path.iter().map(|part| part.to_string_lossy().replace(is_harmful, "_")).collect()
}
