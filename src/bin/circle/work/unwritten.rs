//! Recognises the methods that are still as empty as the starter's.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use crate::io::regex;
use crate::languages::class;
use crate::languages::language::{Entry, EntryKind};
use crate::languages::outline::Function;
use crate::process::call::Call;
use crate::process::runner::{Problem, ProblemKind};
use crate::vocabulary::plain;

/// The methods of one class that do nothing, or only return a constant.
#[derive(Default)]
pub struct Unwritten {
    class: &'static str,
    methods: Vec<&'static str>,
    text_method: &'static str,
}

impl Unwritten {
    /// Fails if nothing at all is written.
    pub fn in_entry(entry: &Entry<'_>) -> Result<Self, Problem> {
        let class = match entry.kind {
            EntryKind::Class(class, _) => class,
            EntryKind::Program { main: Some(main) } if is_empty(main) => {
                return Err(not_written(&format!("the main of {}", entry.file().name())));
            }
            _ => return Ok(Self::default()),
        };
        let own = class::methods(&entry.files, class.name);
        let is_unwritten = |name: &&str| {
            let mut bodies = own.iter().filter(|(_, it)| plain(&it.name) == plain(name)).peekable();
            bodies.peek().is_some() && bodies.all(|(_, method)| is_empty(method))
        };
        let (names, text_method) =
            (class.methods.iter().map(|&(name, _)| name), entry.language().style.text_method);
        if names.clone().all(|name| is_unwritten(&name)) {
            return Err(not_written(&format!("the class {}", class.name)));
        }
        let methods = names.chain([text_method]).filter(is_unwritten).collect();
        Ok(Self { class: class.name, methods, text_method })
    }

    /// Fails if one of `calls` needs such a method.
    pub fn check(&self, calls: &[Call]) -> Result<(), Problem> {
        let mut names = calls.iter().filter_map(|call| match call {
            Call::Method { name, .. } => Some(*name),
            Call::Text { .. } => Some(self.text_method),
            _ => None,
        });
        let name = names.find(|name| self.methods.contains(name));
        name.map_or(Ok(()), |name| Err(not_written(&format!("{name}() in {}", self.class))))
    }
}

/// Picks the one of `problems` to report. Code with an error matters more than code that is not begun.
pub fn worst(problems: &[&Problem]) -> Problem {
    let of_written_code = problems.iter().find(|problem| problem.kind != ProblemKind::NotWritten);
    let all = || {
        Problem::new(problems.iter().map(|it| it.cause()).unique().join(", and "))
            .of_kind(ProblemKind::NotWritten)
    };
    of_written_code.map_or_else(all, |&problem| problem.clone())
}

fn not_written(what: &str) -> Problem {
    Problem::new(format!("{what} is not written yet")).of_kind(ProblemKind::NotWritten)
}

fn is_empty(function: &Function) -> bool {
    // The text inside quotes is no token.
    static EMPTY: LazyLock<Regex> = LazyLock::new(|| {
        regex(r#"^[\s{}"';]*(pass|\.\.\.|return\s*(null|None|[fF]alse|-?\s*[01])?)?[\s{}"';]*$"#)
    });
    EMPTY.is_match(function.code.tokens())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::language::SourceFile;

    #[test]
    fn a_body_is_empty_if_it_returns_at_most_a_constant() {
        for (name, code, expected) in [
            (
                "A.java",
                "class A { void a() { /* to do */ } T b() { return null; } String c() { return \"\"; } }",
                true,
            ),
            ("a.cpp", "int A::a() { return -1; } bool A::b() { return false; }", true),
            ("a.py", "def a():\n  'Adds.'\ndef b():\n  pass\ndef c():\n  return None", true),
            (
                "A.java",
                "class A { T a() { return top; } void b() { f(); } int c() { return 0 + n; } }",
                false,
            ),
            ("a.py", "def a():\n  return f'[{b}]'", false),
        ] {
            let files = SourceFile::all(&[(name, code)]);
            assert!(files[0].functions().all(|function| is_empty(function) == expected), "{code}");
        }
    }
}
