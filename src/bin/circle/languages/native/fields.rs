//! Lists the fields of the work's C++ classes for our driver, which has no other way to learn their names.
//! `drivers/fields.h` has the macro.

use itertools::Itertools;

use crate::languages::class;
use crate::languages::language::SourceFile;
use crate::languages::outline::{Type, bare_name};

/// A compiler's message that has this is about the list, and not about the work.
pub const FILE: &str = "field-list.h";

/// `files` are those whose classes the generated code can see.
pub fn list(files: &[&SourceFile]) -> String {
    let classes = files.iter().flat_map(|file| file.types());
    let classes = classes
        .filter_map(|class| Some((&class.name, path(files, class)?, all_fields(files, class)?)));
    let fields = classes.flat_map(|(class, path, names)| {
        names.into_iter().map(move |name| format!("{class}, {name}, {path}"))
    });
    let lines =
        fields.enumerate().map(|(place, field)| format!("CIRCLE_FIELD({place}, {field});\n"));
    format!("#include \"fields.h\"\n{}", lines.format(""))
}

/// A class is read whole or not at all, so that nobody takes a part of it for the whole.
fn all_fields<'a>(files: &[&'a SourceFile], class: &'a Type) -> Option<Vec<&'a str>> {
    // Another class may have the same name, so the first of its lineage is not used.
    let inherited = class.bases.iter().flat_map(|base| class::lineage(files, bare_name(base)));
    let lineage = [class].into_iter().chain(inherited).collect_vec();
    let fields = lineage.iter().flat_map(|it| &it.fields).filter(|field| !field.is_static);
    let is_known = |base: &String| lineage.iter().any(|it| it.name == *base);
    let is_whole = lineage.iter().all(|it| !it.has_unread_fields && it.bases.iter().all(is_known));
    (is_whole && !fields.clone().any(|it| it.declared.is_reference))
        .then(|| fields.map(|it| &*it.name).unique().collect())
}

/// Names the class from outside everything, such as `::List<int>::Node`. A template can be named only with
/// its arguments. That of a node or a list is the type of its values.
pub fn path(files: &[&SourceFile], class: &Type) -> Option<String> {
    let names = class.owners.iter().chain([&class.name]).collect_vec();
    let part = |(depth, name): (usize, &&String)| {
        let is_it = |it: &&Type| it.name == **name && it.owners.len() == depth;
        match files
            .iter()
            .flat_map(|file| file.types())
            .find(is_it)
            .filter(|it| !it.type_parameters.is_empty())
        {
            None => Some(format!("::{name}")),
            Some(template) => {
                let has_links = template
                    .fields
                    .iter()
                    .any(|it| class::resolved(files, &it.declared).pointers > 0);
                (template.type_parameters.len() == 1 && has_links).then(|| format!("::{name}<int>"))
            }
        }
    };
    names.iter().enumerate().map(part).collect()
}
