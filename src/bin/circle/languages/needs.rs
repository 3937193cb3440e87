//! Finds the files that one file needs, so that each part of the work can be built alone.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};
use std::ptr;

use super::language::{Role, SourceFile};

/// Lists `first`, and every one of `all` that it needs directly or through another.
pub fn files_for<'a>(all: &'a [SourceFile], first: &'a SourceFile) -> Vec<&'a SourceFile> {
    files_without(all, first, |_| false)
}

/// Works like [`files_for`], but takes a file that `is_excluded` only where another asks for it by name.
pub fn files_without<'a>(
    all: &'a [SourceFile],
    first: &'a SourceFile,
    is_excluded: impl Fn(&SourceFile) -> bool,
) -> Vec<&'a SourceFile> {
    let (mut files, mut chosen) = (Vec::new(), HashSet::new());
    // The last of `users` is asked first. One that needs nothing more is dropped.
    let (mut named, mut users) = (VecDeque::from([first]), Vec::new());
    loop {
        while let Some(file) = named.pop_front() {
            if chosen.insert(ptr::from_ref(file)) {
                named.extend((file.language.includes)(all, file));
                files.push(file);
                users.push(file);
            }
        }
        let Some(&user) = users.last() else { return files };
        let is_needed = |other: &SourceFile| {
            !chosen.contains(&ptr::from_ref(other))
                && !is_excluded(other)
                && (user.language.uses)(user, other, &files)
        };
        match nearest(all, user, is_needed) {
            Some(next) => named.push_back(next),
            None => _ = users.pop(),
        }
    }
}

/// Finds the file that `near` most likely means, among those that `fits` accepts.
pub fn nearest<'a>(
    all: &'a [SourceFile],
    near: &SourceFile,
    fits: impl Fn(&SourceFile) -> bool,
) -> Option<&'a SourceFile> {
    let files =
        all.iter().filter(|file| file.language.family == near.language.family && fits(file));
    files.min_by_key(|file| {
        let shared = file.path.iter().zip(&near.path).take_while(|(a, b)| a == b).count();
        let likeness = strsim::levenshtein(&file.stem(), &near.stem());
        (file.role == Role::Provided, Reverse(shared), file.path.iter().count(), likeness)
    })
}
