//! Follows a type through the files of a work: to its bases, to its methods, and through `typedef`.

use itertools::Itertools;

use super::language::SourceFile;
use super::outline::{Declared, Function, Type, bare_name};

/// Lists the class `name`, and then those of its bases that `files` define, the nearest first.
pub fn lineage<'a>(files: &[&'a SourceFile], name: &str) -> Vec<&'a Type> {
    let named = |name: &str| files.iter().flat_map(|file| file.types()).find(|it| it.name == name);
    let (mut found, mut done) = (Vec::from_iter(named(name)), 0);
    while let Some(class) = found.get(done) {
        let bases = class.bases.iter().filter_map(|base| named(bare_name(base))).collect_vec();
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

/// Of Python's special methods, only those that look at an object count.
pub fn is_public(files: &[&SourceFile], method: &Function) -> bool {
    let mut owners =
        files.iter().flat_map(|file| file.types()).filter(|it| Some(&*it.name) == method.owner());
    let looks = ["__str__", "__repr__", "__len__", "__contains__"].contains(&&*method.name);
    !method.is_closed
        && !owners.any(|it| it.closed_methods.contains(&method.name))
        && (looks || method.name.starts_with(char::is_alphabetic))
}

/// Puts in what each `typedef` stands for. A smart pointer counts as a pointer.
pub fn resolved(files: &[&SourceFile], declared: &Declared) -> Declared {
    let mut aliases = files.iter().flat_map(|file| &file.outline.aliases).collect_vec();
    let mut found = declared.clone();
    loop {
        if let ("shared_ptr" | "unique_ptr" | "weak_ptr", Some(target)) =
            (found.name(), found.argument())
        {
            found = Declared { base: target.to_owned(), pointers: found.pointers + 1, ..found };
        }
        // An alias is used only once, because `typedef struct node node` leads to itself.
        let Some(place) = aliases.iter().position(|it| it.name == found.name()) else {
            return found;
        };
        let alias = &aliases.swap_remove(place).declared;
        found.pointers += alias.pointers;
        // The name is all that a struct without a tag has.
        if !alias.base.contains('{') {
            found.base.clone_from(&alias.base);
        }
    }
}
