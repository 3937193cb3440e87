//! Finds the headers that a file includes, and the files that must be linked with it.

use crate::io::file::extension;
use crate::languages::language::{Role, SourceFile};
use crate::languages::needs::nearest;
use crate::languages::outline::Function;

pub fn is_header(file: &SourceFile) -> bool {
    extension(&file.path).starts_with('h') || extension(&file.path) == "tpp"
}

/// Lists the work's own files that `file` includes.
pub fn included<'a>(all: &'a [SourceFile], file: &SourceFile) -> Vec<&'a SourceFile> {
    file.outline.imports.iter().filter_map(|(spelled, _)| include(all, file, spelled)).collect()
}

/// Windows and macOS ignore letter case, and an IDE knows the folders, so only the name has to match.
pub fn include<'a>(
    all: &'a [SourceFile],
    file: &SourceFile,
    spelled: &str,
) -> Option<&'a SourceFile> {
    let name = spelled.trim_matches(['"', '<', '>']).rsplit(['/', '\\']).next()?;
    let fits = |other: &SourceFile| match spelled.starts_with('"') {
        true => other.name().replace(' ', "").eq_ignore_ascii_case(name),
        false => other.name() == name && name.starts_with(char::is_uppercase),
    };
    nearest(all, file, |other| !other.is(file) && fits(other))
}

/// Works as a linker does: a file is needed if it defines something that is used and not yet defined.
pub fn has_definition_for(user: &SourceFile, other: &SourceFile, chosen: &[&SourceFile]) -> bool {
    // All files are looked at together, so only the latest has to ask.
    if !chosen.last().is_some_and(|last| last.is(user)) {
        return false;
    }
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
    // The teacher's empty methods must not be linked beside the student's own.
    if other.role == Role::Provided && !other.functions().all(|it| it.name == "main" || is_new(it))
    {
        return false;
    }
    // The partner of a header may define only variables.
    let is_partner = |file: &&SourceFile| is_header(file) && file.stem() == other.stem();
    let has_only_variables = other.outline.functions.is_empty() && chosen.iter().any(is_partner);
    !is_header(other) && (has_only_variables || other.functions().filter(is_used).any(is_new))
}
