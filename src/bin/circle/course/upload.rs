//! Packs everyone's feedback in one zip, with the names by which Canvas or Moodle hands it out.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::feedback::Feedback;
use super::ledger::Ledger;
use super::platform::{CANVAS, MOODLE};
use super::student::Student;

/// Canvas shows the feedback under the name of a file that the student handed in.
const FIRST_LINE: &str =
    "This is the feedback on your work. It is not your own file, even if it has that name.\n\n";

/// Returns `None` if nobody's platform takes feedback in this way.
pub fn feedback_zip(ledger: &Ledger<'_>) -> Result<Option<Vec<u8>>> {
    let (mut zip, mut is_empty) = (ZipWriter::new(Cursor::new(Vec::new())), true);
    for (entry, mark) in ledger.graded() {
        let Some((name, opening)) = entry_name(entry.student) else { continue };
        zip.start_file(name, SimpleFileOptions::default())?;
        write!(zip, "{opening}{}", Feedback { ledger, entry, mark }.text()?)?;
        is_empty = false;
    }
    Ok(Some(zip.finish()?.into_inner()).filter(|_| !is_empty))
}

/// Also returns the text that must come before the feedback.
fn entry_name(student: &Student) -> Option<(String, &'static str)> {
    // Both platforms cut a name at each `_`, and look for the id among the first parts.
    let name = student.name.replace(|c: char| c.is_control() || "_/\\".contains(c), " ");
    let id = student.id()?;
    if let Some(account) = student.account_on(CANVAS) {
        let name = match name.contains(char::is_alphabetic) {
            _ if account.is_anonymous => "anon".to_owned(),
            true => name.replace(' ', ""),
            false => "student".to_owned(),
        };
        return Some((format!("{name}_{id}_{}_feedback.txt", account.upload?), FIRST_LINE));
    }
    // For a team this is the group's id. A Moodle that puts it in its download also takes it back.
    student
        .account_on(MOODLE)
        .map(|_| (format!("{name}_{id}_assignsubmission_file/feedback.txt"), ""))
}
