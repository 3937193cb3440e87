//! Follows a class through the files of a work: to its bases, and to the methods that it has from them.

use itertools::Itertools;

use super::language::SourceFile;
use super::outline::{Function, Type};

/// Lists the class `name`, and then those of its bases that `files` define, the nearest first.
pub fn lineage<'a>(files: &[&'a SourceFile], name: &str) -> Vec<&'a Type> {
    let named = |name: &str| files.iter().flat_map(|file| file.types()).find(|it| it.name == name);
    let (mut found, mut done) = (Vec::from_iter(named(name)), 0);
    while let Some(class) = found.get(done) {
        let bases = class.bases.iter().filter_map(|base| named(base)).collect_vec();
        found = found.into_iter().chain(bases).unique_by(|it| &it.name).collect();
        done += 1;
    }
    found
}

/// Lists the class's own methods, and then those that it inherits. Each comes with its file.
pub fn methods<'a>(files: &[&'a SourceFile], name: &str) -> Vec<(&'a SourceFile, &'a Function)> {
    let functions = files.iter().flat_map(|&file| file.functions().map(move |it| (file, it)));
    let of = |class: &'a Type| functions.clone().filter(|(_, it)| it.owner() == Some(&class.name));
    lineage(files, name).into_iter().flat_map(of).collect()
}
