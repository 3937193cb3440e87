//! Lists the languages that `circle` can build, and finds their tools.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Error, Result, anyhow};

use crate::io::file::extension;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Language {
    Java,
    C,
    Cpp,
    Python,
    JavaScript,
}

struct Row {
    language: Language,
    /// The JSON uses `name`, and the text uses `title`.
    name: &'static str,
    title: &'static str,
    extensions: &'static [&'static str],
    /// If this variable is set, it names the tool. Otherwise the first of `tools` on the PATH is used.
    variable: Option<&'static str>,
    tools: &'static [&'static str],
    install: &'static str,
}

#[rustfmt::skip]
const ROWS: [Row; 5] = [
    Row { language: Language::Java, name: "java", title: "Java", extensions: &["java"],
          variable: None, tools: &["javac"], install: "a JDK, such as Temurin or OpenJDK" },
    Row { language: Language::C, name: "c", title: "C", extensions: &["c"],
          variable: Some("CC"), tools: &["cc", "gcc", "clang"], install: "GCC or Clang" },
    Row { language: Language::Cpp, name: "cpp", title: "C++", extensions: &["cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "tpp"],
          variable: Some("CXX"), tools: &["c++", "g++", "clang++"], install: "GCC (g++) or Clang" },
    // On Windows, `python3` is often only a link to the Microsoft Store.
    Row { language: Language::Python, name: "python", title: "Python", extensions: &["py"],
          variable: None, tools: if cfg!(windows) { &["py", "python"] } else { &["python3"] }, install: "Python 3" },
    Row { language: Language::JavaScript, name: "javascript", title: "JavaScript", extensions: &["js", "mjs", "cjs"],
          variable: None, tools: &["node", "nodejs"], install: "Node.js" },
];

/// Work in these languages needs `-- COMMAND`.
#[rustfmt::skip]
const OTHERS: [(&str, &str); 12] = [
    ("cs", "C#"), ("dart", "Dart"), ("go", "Go"), ("hs", "Haskell"), ("kt", "Kotlin"), ("lua", "Lua"),
    ("php", "PHP"), ("rb", "Ruby"), ("rs", "Rust"), ("scala", "Scala"), ("swift", "Swift"), ("ts", "TypeScript"),
];

/// Names the language of a file that `circle` cannot build.
pub fn other_language(path: &Path) -> Option<&'static str> {
    OTHERS.iter().find(|(known, _)| *known == extension(path)).map(|&(_, title)| title)
}

impl Language {
    pub const ALL: [Self; 5] = [Self::Java, Self::C, Self::Cpp, Self::Python, Self::JavaScript];

    pub fn of(path: &Path) -> Option<Self> {
        let extension = extension(path);
        ROWS.iter().find(|row| row.extensions.contains(&&*extension)).map(|row| row.language)
    }

    pub fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    pub fn title(self) -> &'static str {
        ROWS[self as usize].title
    }

    /// C and C++ share their headers, so their files can be parts of one program.
    pub fn goes_with(self, other: Self) -> bool {
        self == other || (self.is_native() && other.is_native())
    }

    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// A script has no `main` and no declared types.
    pub fn is_script(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript)
    }

    pub fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::Java => tree_sitter_java::LANGUAGE.into(),
            Self::C | Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::Python => tree_sitter_python::LANGUAGE.into(),
            Self::JavaScript => tree_sitter_javascript::LANGUAGE.into(),
        }
    }

    /// Tells whether a word of a command starts one of this language's tools.
    pub fn is_started_by(self, word: &str) -> bool {
        let name = Path::new(word).file_stem().unwrap_or_default();
        ROWS[self as usize].tools.iter().chain([&self.name()]).any(|&tool| name == tool)
    }

    /// Returns the words that the user would type to start the compiler or the interpreter.
    pub fn command(self) -> Result<Vec<OsString>> {
        let Row { variable, tools, .. } = ROWS[self as usize];
        let given = variable.and_then(|name| env::var(name).ok()).unwrap_or_default();
        // As in `make`, the variable may have flags after the name.
        let words = match given.trim() {
            "" => Vec::from_iter(tools.iter().copied().find(|tool| which::which(tool).is_ok())),
            path if Path::new(path).is_file() => vec![path],
            words => words.split_whitespace().collect(),
        };
        let found = words.first().and_then(|name| which::which(name).ok());
        let name = words.first().unwrap_or(&tools[0]);
        let found = found.ok_or_else(|| self.missing(&format!("{name} is not on the PATH")))?;
        Ok([found.into()].into_iter().chain(words[1..].iter().map(OsString::from)).collect())
    }

    pub fn missing(self, cause: &str) -> Error {
        let Row { title, install, .. } = ROWS[self as usize];
        anyhow!("cannot run {title} code, because {cause}; install {install}")
    }
}
