//! Saves a student's files, unpacked, so that the teacher can read them, mend them and grade them again.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::student::{Attempt, Student};
use crate::io::file::{file_name, folder_name, paths_in};
use crate::process::runner::unless_problem;
use crate::work::submission::{EARLIER_ATTEMPTS, Keep, Submission};

/// Of work that is damaged or past a limit, as much is saved as could be copied.
pub fn save(student: &Student, keep: Keep, folder: &Path) -> Result<()> {
    let save_attempt = |attempt: &Attempt, folder: &Path| {
        let mut copy = Submission::new(keep)?;
        unless_problem(attempt.copy_to(&mut copy))?;
        anyhow::Ok(copy_folder(copy.root(), folder)?)
    };
    for (number, attempt) in (1_u32..).zip(&student.earlier) {
        save_attempt(attempt, &folder.join(EARLIER_ATTEMPTS).join(number.to_string()))?;
    }
    save_attempt(&student.work, folder)
}

fn copy_folder(original: &Path, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut paths = paths_in(original)?;
    // A name that must change gives way to one that need not.
    paths.sort_by_key(|path| !path.ends_with(folder_name(&file_name(path))));
    for path in paths {
        let copy = free_path(folder, &folder_name(&file_name(&path)));
        let copied =
            if path.is_dir() { copy_folder(&path, &copy) } else { fs::copy(&path, copy).map(drop) };
        match copied {
            // The path is too long for this folder, which must not cost the whole class.
            Err(error) if error.kind() == ErrorKind::InvalidFilename => {}
            copied => copied?,
        }
    }
    Ok(())
}

/// The mark goes before the name, so that a file keeps its ending.
fn free_path(folder: &Path, name: &Path) -> PathBuf {
    let paths = (0..).map(|marks| folder.join(format!("{}{}", "_".repeat(marks), name.display())));
    paths.into_iter().find(|path| !path.exists()).expect("a name that is too long does not exist")
}
