//! Finds the files that one file needs, so that each part of the work can be built alone.

use std::collections::{HashSet, VecDeque};
use std::ptr;

use super::language::Language;
use super::outline::{Function, Type};
use super::work::{SourceFile, Work};

/// Lists `first`, and every file that it needs directly or through another.
pub fn files_for<'a>(work: &'a Work, first: &'a SourceFile) -> Vec<&'a SourceFile> {
    files_without(work, first, |_| false)
}

/// Works like [`files_for`], but takes a file that `is_excluded` only where another asks for it by name.
pub fn files_without<'a>(
    work: &'a Work,
    first: &'a SourceFile,
    is_excluded: impl Fn(&SourceFile) -> bool,
) -> Vec<&'a SourceFile> {
    let (mut files, mut chosen) = (Vec::new(), HashSet::new());
    // The last of `users` is asked first. One that needs nothing more is dropped.
    let (mut named, mut users) = (VecDeque::from([first]), Vec::new());
    loop {
        while let Some(file) = named.pop_front() {
            if chosen.insert(ptr::from_ref(file)) {
                named.extend(included(work, file));
                files.push(file);
                users.push(file);
            }
        }
        let Some(&user) = users.last() else { return files };
        let is_needed = |other: &SourceFile| {
            !chosen.contains(&ptr::from_ref(other))
                && !is_excluded(other)
                && match other.language {
                    Language::Java => has_java_type_for(user, other, &files),
                    Language::C | Language::Cpp => has_definition_for(other, &files),
                    Language::Python | Language::JavaScript => is_imported_by(user, other),
                }
        };
        match work.nearest(user, is_needed) {
            Some(next) => named.push_back(next),
            // A linker looks at all files together, so the other users would give the same answer.
            None if user.language.is_native() => return files,
            None => _ = users.pop(),
        }
    }
}

/// Lists the work's own files that a C or C++ file includes.
pub fn included<'a>(work: &'a Work, file: &SourceFile) -> Vec<&'a SourceFile> {
    file.outline.imports.iter().filter_map(|(spelled, _)| include(work, file, spelled)).collect()
}

/// Windows and macOS ignore letter case, and an IDE knows the folders, so only the name has to match.
pub fn include<'a>(work: &'a Work, file: &SourceFile, spelled: &str) -> Option<&'a SourceFile> {
    let name = spelled.trim_matches(['"', '<', '>']).rsplit(['/', '\\']).next()?;
    let fits = |other: &SourceFile| match spelled.starts_with('"') {
        true => other.name().replace(' ', "").eq_ignore_ascii_case(name),
        false => other.name() == name && name.starts_with(char::is_uppercase),
    };
    work.nearest(file, |other| file.language.is_native() && !other.is(file) && fits(other))
}

pub fn is_imported_by(user: &SourceFile, module: &SourceFile) -> bool {
    let (stem, code) = (module.stem(), &user.outline.code);
    let in_python = code.has(&format!("import {stem}")) || code.has(&format!("{stem} import"));
    let ends = ["'", "\"", ".js", ".mjs", ".cjs"];
    let in_javascript = || {
        user.language == Language::JavaScript
            && ends.iter().any(|end| user.text.contains(&format!("/{stem}{end}")))
    };
    !user.is(module) && user.language == module.language && (in_python || in_javascript())
}

fn has_java_type_for(user: &SourceFile, other: &SourceFile, chosen: &[&SourceFile]) -> bool {
    let package = other.outline.package.as_deref();
    let is_used =
        |defined: &&Type| defined.owners.is_empty() && user.outline.code.has(&defined.name);
    let is_needed = |Type { name, .. }: &Type| {
        // After `import java.util.List`, a class of the work that is also named `List` is not meant.
        let mut imports = user.outline.imports.iter();
        let imported = imports.find_map(|(path, _)| path.strip_suffix(&format!(".{name}")));
        let is_known = |file: &&SourceFile| {
            file.types()
                .any(|known| known.name == *name && (known.owners.is_empty() || file.is(user)))
        };
        imported.is_none_or(|from| Some(from) == package) && !chosen.iter().any(is_known)
    };
    package.is_none_or(|package| user.text.contains(package))
        && other.types().filter(is_used).any(is_needed)
}

/// Works as a linker does: a file is needed if it defines something that is used and not yet defined.
fn has_definition_for(other: &SourceFile, chosen: &[&SourceFile]) -> bool {
    let is_new = |function: &Function| {
        let mut known = chosen.iter().flat_map(|file| file.functions());
        !known.any(|known| known.name == function.name && known.owner() == function.owner())
    };
    let is_used = |function: &&Function| match function.owner() {
        Some(class) if chosen.iter().any(|file| file.defines_type(class)) => {
            !other.defines_type(class)
        }
        // A function in another file can be called only where it is declared.
        _ => {
            function.name != "main"
                && chosen.iter().any(|file| file.outline.declared.contains(&function.name))
        }
    };
    // The partner of a header may define only variables.
    let is_partner = |file: &&SourceFile| file.is_header() && file.stem() == other.stem();
    let has_only_variables = other.outline.functions.is_empty() && chosen.iter().any(is_partner);
    !other.is_header() && (has_only_variables || other.functions().filter(is_used).any(is_new))
}
