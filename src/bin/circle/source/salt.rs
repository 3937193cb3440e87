//! Turns the text of a work into the number that chooses half of its random cases.
//!
//! The same files must give the same number on every system, whatever their names and line ends are.

use std::fs;
use std::path::Path;

use crate::io::file::paths_in;
use crate::io::text;
use crate::languages::list::{language_of, other_language};
use crate::work::read::MAX_FILE_BYTES;

/// These are the constants of the hash FNV-1a. The standard library's hash may change between releases.
const START: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x100_0000_01b3;

pub fn of_texts(texts: impl Iterator<Item = impl AsRef<str>>) -> u64 {
    let hash = |text: &str| {
        let bytes = text.split_whitespace().flat_map(str::bytes);
        bytes.fold(START, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
    };
    texts.map(|text| hash(text.as_ref())).fold(0, u64::wrapping_add)
}

/// Nobody knows which files a command uses, so this takes the source files in its `folder` and in `src`.
pub fn of_folder(folder: &Path) -> u64 {
    let paths = [folder, &folder.join("src")].map(paths_in).into_iter().flatten().flatten();
    let sources = paths.filter(|path| {
        (language_of(path).is_some() || other_language(path).is_some())
            && path
                .symlink_metadata()
                .is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)
    });
    of_texts(sources.flat_map(fs::read).map(|bytes| text::decode(&bytes).text))
}
