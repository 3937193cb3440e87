//! Finds code that was never read: archives, other languages, and source files in an odd place or form.

use std::fs;
use std::path::{Path, PathBuf};

use super::archive::{is_archive, is_other_archive};
use super::read::{MAX_FILE_BYTES, Work, harmless};
use crate::io::file::extension;
use crate::io::{regex, text};
use crate::languages::list::{language_of, other_language};

/// An editor may add one of these endings to the name of a source file.
const DOCUMENTS: [&str; 6] = ["txt", "rtf", "doc", "docx", "odt", "pdf"];

/// A copy of a file that was read does not count.
pub fn find(work: &Work) -> Vec<PathBuf> {
    let mut unread = work.sources.paths.clone();
    unread.retain(|path| work.sources.files.iter().all(|file| file.path != harmless(path)));
    unread.retain(|path| {
        let (is_text, is_named_as_code) =
            (["", "txt"].contains(&&*extension(path)), may_hold_code(path));
        let whole = work.submission.root().join(path);
        let is_small = whole.metadata().is_ok_and(|file| file.len() <= MAX_FILE_BYTES);
        if !is_small || !(is_text || language_of(path).is_some()) {
            return is_named_as_code;
        }
        let text = text::decode(&fs::read(whole).unwrap_or_default()).text;
        (is_named_as_code || looks_like_code(&text))
            && !work.sources.files.iter().any(|it| it.reads_as(&text))
    });
    unread.extend(work.submission.left_out.iter().filter(|path| may_hold_code(path)).cloned());
    unread
}

fn may_hold_code(path: &Path) -> bool {
    let is_code = |path: &Path| language_of(path).is_some() || other_language(path).is_some();
    let is_saved_as_text =
        DOCUMENTS.contains(&&*extension(path)) && is_code(&path.with_extension(""));
    is_code(path) || is_saved_as_text || is_archive(path) || is_other_archive(path)
}

/// A readme may quote a few lines of code.
fn looks_like_code(text: &str) -> bool {
    let statement = regex(r"[;{}]\s*$|^\s*(def|return) ");
    let statements = text.lines().filter(|line| statement.is_match(line)).count();
    statements > 1 && 3 * statements > text.lines().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn archives_other_languages_and_code_saved_as_a_document_may_hold_code() {
        for name in ["lab.rar", "lab.zip", "List.kt", "List.java.txt", "out/List.java"] {
            assert!(may_hold_code(Path::new(name)), "{name}");
        }
        for name in ["readme.txt", "List.class", "List.java.bak", "lib/junit.jar", "Makefile"] {
            assert!(!may_hold_code(Path::new(name)), "{name}");
        }
        assert!(looks_like_code("// My list\nclass List {\r\n  int size;\r\n}\r\n"));
        assert!(!looks_like_code(
            "To try it, write\n  list.add(1);\n  list.next();\n\nTimes:\n1 s\n"
        ));
    }
}
