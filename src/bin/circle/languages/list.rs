//! Lists the languages.

use std::path::Path;

use super::language::Language;
use super::{java, javascript, native, python};
use crate::io::file::extension;

pub static LANGUAGES: &[&Language] =
    &[&java::JAVA, &native::C, &native::CPP, &python::PYTHON, &javascript::JAVASCRIPT];

/// Work in these languages needs `-- COMMAND`.
#[rustfmt::skip]
const OTHERS: [(&str, &str); 12] = [
    ("cs", "C#"), ("dart", "Dart"), ("go", "Go"), ("hs", "Haskell"), ("kt", "Kotlin"), ("lua", "Lua"),
    ("php", "PHP"), ("rb", "Ruby"), ("rs", "Rust"), ("scala", "Scala"), ("swift", "Swift"), ("ts", "TypeScript"),
];

pub fn language_of(path: &Path) -> Option<&'static Language> {
    let extension = extension(path);
    LANGUAGES.iter().copied().find(|language| language.extensions.contains(&&*extension))
}

/// Names the language of a file that `circle` cannot build.
pub fn other_language(path: &Path) -> Option<&'static str> {
    OTHERS.iter().find(|(known, _)| *known == extension(path)).map(|&(_, title)| title)
}

#[cfg(test)]
impl super::language::SourceFile {
    /// Reads the files of a folder, each from its path and its text.
    pub fn all(files: &[(&str, &str)]) -> Vec<Self> {
        let read = |&(path, text): &(&str, &str)| {
            let language = language_of(Path::new(path)).unwrap();
            let outline = super::outline::Outline::new(&language.syntax, text, || Ok(()));
            let (role, outline) = (super::language::Role::InFolder, outline.unwrap());
            Self { path: path.into(), role, language, text: text.into(), legacy: None, outline }
        };
        files.iter().map(read).collect()
    }
}
