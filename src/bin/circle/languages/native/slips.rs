//! Names a slip that is usual in C and C++.

use tree_sitter::Node;

use crate::languages::language::{Entry, SourceFile};
use crate::languages::outline::Code;
use crate::languages::outline::tree::{declarators, declared_name, descendants, field, line_of};
use crate::process::run::Run;

/// A program usually gets this many bytes of stack.
const STACK_BYTES: f64 = if cfg!(windows) { 2e6 } else { 8.3e6 };

pub fn find(entry: &Entry<'_>, run: &Run) -> Option<String> {
    let has_crashed = !run.ending.exited_normally() && !run.ending.was_stopped();
    entry.files.iter().filter(|_| has_crashed).find_map(|file| large_array(file))
}

fn large_array(file: &SourceFile) -> Option<String> {
    let is_local =
        |node: &Node<'_>| file.functions().any(|it| it.bytes.contains(&node.start_byte()));
    let declarations =
        descendants(file.outline.tree.root_node()).filter(|node| node.kind() == "declaration");
    declarations.filter(|node| is_local(node) && !Code::of(*node, &file.text).has("static")).find_map(|declaration| {
        let bytes = match field(declaration, "type", &file.text) {
            "char" | "bool" | "short" => 1.0,
            "long long" | "double" | "ll" => 8.0,
            _ => 4.0,
        };
        let length = |part: Node<'_>| declarators(part).filter(|it| it.kind() == "array_declarator").map(|it| value(field(it, "size", &file.text), file)).product::<f64>();
        let array = declaration.children_by_field_name("declarator", &mut declaration.walk()).find(|&part| bytes * length(part) > STACK_BYTES)?;
        let (name, line) = (declared_name(array, &file.text), line_of(array));
        Some(format!(
            "The array {name} in {}, line {line}, is too large for the stack, where a function keeps its variables. Declare it outside the function, or make it static.",
            file.name()
        ))
    })
}

/// Reads the first number of a length such as `MAX + 5`. It is 0 if that is not known.
fn value(length: &str, file: &SourceFile) -> f64 {
    let number = |word: &str| word.replace('\'', "").parse().ok();
    let word = length.split([' ', '+', '*']).next().unwrap_or_default();
    let defined = || {
        let pattern = regex_lite::Regex::new(&format!(
            r"(?:#define|const\w* [\w ]+)\s+{}[\s=(]+(\d[\d'.e]*)",
            regex_lite::escape(word)
        ))
        .ok()?;
        number(&pattern.captures(&file.text)?[1])
    };
    number(word).or_else(defined).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_local_array_that_is_surely_too_large_is_named() {
        let named = |code| large_array(&SourceFile::all(&[("a.cpp", code)])[0]).is_some();
        for code in [
            "int main() { int n, a[10000000]; }",
            "#define N 5000\nvoid f() { int a[N][N]; }",
            "const int N = 1e7; int main() { int a[N + 5]; }",
        ] {
            assert!(named(code), "{code}");
        }
        for code in
            ["int a[10000000];", "int main() { static int a[10000000]; int b[1000], c[n]; }"]
        {
            assert!(!named(code), "{code}");
        }
    }
}
