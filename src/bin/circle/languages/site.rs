//! The folders in which one piece of work is built and run, and the conditions there.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::process::program::{Kind, Program};
use crate::process::sandbox::confine::{Folders, Sandbox};

/// This folder beside the copy holds what confined code keeps in its home, or as temporary files.
const HOME: &str = "home";

pub struct Site {
    pub conditions: Conditions,
    /// This holds the copy, and a folder for each build.
    all: PathBuf,
    copy: PathBuf,
    builds: AtomicUsize,
}

/// How the work is built and run.
#[derive(Clone)]
pub struct Conditions {
    /// Each case may take this long.
    pub timeout: Duration,
    pub deadline: Option<Instant>,
    /// Without this, the code has the user's own rights.
    pub sandbox: Option<Arc<Sandbox>>,
    pub stakes: Stakes,
}

impl Conditions {
    /// Running as another user does not count, where the kernel has no sandbox.
    pub fn is_confined(&self) -> bool {
        self.sandbox.as_ref().is_some_and(|sandbox| sandbox.has_walls())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stakes {
    /// The user sees the result, and can try again.
    Report,
    /// A build that fails counts only if it fails again.
    Marks,
    /// The work is our own, and shows whether right code can run here.
    Control,
}

/// A compiler or an interpreter.
pub struct Tool {
    /// These words start the tool.
    pub words: Vec<OsString>,
    pub needs: Needs,
}

/// What a program needs beside its own folders.
#[derive(Clone, Default)]
pub struct Needs {
    pub paths: Vec<PathBuf>,
    /// A variable without a value is taken away.
    pub variables: Vec<(&'static str, Option<OsString>)>,
}

impl Site {
    pub fn new(all: &Path, copy: &Path, conditions: Conditions) -> Result<Self> {
        fs::create_dir(all.join(HOME)).context("cannot make a home folder")?;
        Ok(Self { conditions, all: all.to_owned(), copy: copy.to_owned(), builds: 0.into() })
    }

    /// Makes an empty folder for one build.
    pub fn new_folder(&self) -> Result<PathBuf> {
        let folder = self.all.join(self.builds.fetch_add(1, Relaxed).to_string());
        fs::create_dir(&folder).context("cannot make a folder for a build")?;
        Ok(folder)
    }

    /// Gives the folder that confined code has as its home, and for its temporary files.
    pub fn private_home(&self) -> Option<PathBuf> {
        self.conditions.sandbox.as_ref().map(|_| self.all.join(HOME))
    }

    /// Gives the way from the copy to a build's `file`. The whole path has the user's name in it, and on
    /// Windows the tools of Java and C++ cannot read every letter of that.
    pub fn way_to(&self, file: &Path) -> PathBuf {
        let up = self.copy.ancestors().take_while(|&folder| folder != self.all).map(|_| "..");
        up.collect::<PathBuf>().join(file.strip_prefix(&self.all).unwrap_or(file))
    }

    /// Prepares `command` to run inside the copy. It may also write in `build_folder`.
    ///
    /// `circle` must write nothing there afterwards, because the code could have put a link in the way.
    pub fn program(
        &self,
        kind: Kind,
        command: &[OsString],
        needs: &Needs,
        build_folder: Option<&Path>,
    ) -> Result<Program> {
        let Conditions { timeout, deadline, sandbox, stakes } = &self.conditions;
        let (all, root) = (&*self.all, &*self.copy);
        let mut program = Program::new(command, root, *timeout)?;
        (program.kind, program.deadline) = (kind, *deadline);
        program.has_margin = *stakes == Stakes::Control;
        program.variables = needs.variables.clone();
        program.hide_folder(root);
        if let Some(sandbox) = sandbox {
            let others = build_folder.into_iter().chain([root]).map(Path::to_owned).collect();
            let folders = Folders { all, home: &all.join(HOME), others };
            program.cell = Some(sandbox.cell(folders, &needs.paths, kind.builds())?.into());
        }
        Ok(program)
    }
}

/// Writes one of a build's own files.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let written =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, text));
    written.context("cannot write a file for a build")
}
