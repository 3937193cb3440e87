//! Reads from a file's syntax tree what it defines and what it uses. Comments and strings do not count.

mod code;
mod function;
pub mod statics;
#[cfg(test)]
mod tests;
pub mod tree;
mod types;
mod variable;

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use anyhow::{Result, bail};
use itertools::Itertools;
use tree_sitter::{Node, Tree};

pub use self::code::Code;
pub use self::function::{Function, follow};
use self::tree::{
    children, declared_name, descendants, field, function_declarator, is_deeper_than, parse,
};
pub use self::types::Type;
pub use self::variable::{Declared, Parameter, Variable, bare_name};
use crate::io::regex;

/// Each `else if`, and each operator in a long expression, is a level too.
const MAX_DEPTH: usize = 1000;
/// This counts functions, types, variables, imports, and the statements at the top of a file.
const MAX_PARTS: usize = 2000;

/// What an outline must know of one language.
pub struct Syntax {
    pub grammar: fn() -> tree_sitter::Language,
    pub is_untyped: bool,
    /// The grammar has these keywords, but in the language they are ordinary names.
    pub free_words: &'static [&'static str],
    /// The grammar is too old for the first text of each pair. It reads the second, which has the same length.
    pub newer_forms: &'static [(&'static str, &'static str)],
    /// The grammar gives these names to the nodes that define something.
    pub types: &'static [&'static str],
    pub functions: &'static [&'static str],
    pub variables: &'static [&'static str],
    /// Code with one of these reads input or arguments. Its tokens are joined by spaces.
    pub input: &'static [&'static str],
}

pub struct Outline {
    pub tree: Tree,
    pub package: Option<String>,
    /// Java's imports and the includes of C, each with its place in the text.
    pub imports: Vec<(String, Range<usize>)>,
    pub types: Vec<Type>,
    /// Each is a name that `typedef` or `using` gives to a type.
    pub aliases: Vec<Variable>,
    pub functions: Vec<Function>,
    /// The global variables of C and C++.
    pub globals: Vec<Variable>,
    /// The names of the global variables and of the fields.
    pub variables: HashSet<String>,
    /// The free functions of C and C++ that are declared without a body.
    pub declared: HashSet<String>,
    pub code: Code,
    /// Code with one of these phrases reads input. The file's own macros are among them.
    input: Vec<String>,
}

/// A file has no outline, because it is over the limit that this names.
#[derive(Debug, thiserror::Error)]
#[error("it is over the limit of {0}")]
pub struct OverLimit(pub String);

impl Outline {
    pub fn new(syntax: &Syntax, text: &str, may_go_on: impl Fn() -> Result<()>) -> Result<Self> {
        // Capitals keep every byte in its place, so the tree fits the real text.
        let words = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
        let is_free = |word: &str| {
            syntax
                .free_words
                .contains(&word.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_'))
        };
        let parsed: String = words
            .map(|word| if is_free(word) { word.to_ascii_uppercase() } else { word.to_owned() })
            .collect();
        let parsed =
            syntax.newer_forms.iter().fold(parsed, |text, (new, old)| text.replace(new, old));
        let tree = parse(&(syntax.grammar)(), &parsed, may_go_on)?;
        if is_deeper_than(MAX_DEPTH, &tree) {
            bail!(OverLimit(format!("{MAX_DEPTH} levels of nested code")));
        }
        let mut outline = Self {
            tree: tree.clone(),
            package: None,
            imports: Vec::new(),
            types: Vec::new(),
            aliases: Vec::new(),
            functions: Vec::new(),
            globals: Vec::new(),
            variables: HashSet::new(),
            declared: HashSet::new(),
            code: Code::of(tree.root_node(), text),
            input: syntax.input.iter().map(|&phrase| phrase.to_owned()).collect(),
        };
        let mut waiting = vec![(tree.root_node(), Rc::<[String]>::default())];
        while let Some((node, owners)) = waiting.pop() {
            if let Some(function) =
                Function::read(node, &owners, text, syntax.functions, &outline.input)
            {
                outline.functions.push(function);
            } else {
                let inner = outline.note(syntax, node, &owners, text);
                let owners = inner.map_or(owners.clone(), Rc::from);
                waiting
                    .extend(children(node).into_iter().rev().map(|child| (child, owners.clone())));
            }
            if outline.parts() > MAX_PARTS {
                bail!(OverLimit(format!("{MAX_PARTS} definitions and statements")));
            }
        }
        if syntax.is_untyped {
            outline.note_script_classes();
        }
        Ok(outline)
    }

    /// Tells whether any code of the file reads input, even if it never runs.
    pub fn reads_input(&self) -> bool {
        self.is_reader(&self.code)
    }

    pub fn is_reader(&self, code: &Code) -> bool {
        code.has_any(&self.input)
    }

    /// Gives the code outside all functions. In a script, it runs first.
    pub fn top(&self, text: &str) -> Code {
        let is_inside = |node: &Node<'_>| {
            let next = self.functions.partition_point(|it| it.bytes.start <= node.start_byte());
            self.functions[..next].last().is_some_and(|it| it.bytes.contains(&node.start_byte()))
        };
        Code::of_nodes(descendants(self.tree.root_node()).filter(|node| !is_inside(node)), text)
    }

    /// Lists the functions that may run after `top`, or after those that are `wanted`. Any method may.
    pub fn reached(&self, top: &Code, is_wanted: impl Fn(&Function) -> bool) -> Vec<&Function> {
        let is_start = |it: &&Function| is_wanted(it) || top.has(&it.name) || it.owner().is_some();
        let (mut reached, others) = self.functions.iter().partition(is_start);
        follow(&mut reached, others, |known, other| known.code.has(&other.name));
        reached
    }

    fn parts(&self) -> usize {
        let Self { imports, types, aliases, functions, variables, input, .. } = self;
        let defined = imports.len()
            + types.len()
            + aliases.len()
            + functions.len()
            + variables.len()
            + input.len();
        defined.max(self.tree.root_node().named_child_count())
    }

    /// Records what `node` defines. If it owns the nodes inside it, this returns their owners.
    fn note(
        &mut self,
        syntax: &Syntax,
        node: Node<'_>,
        owners: &[String],
        text: &str,
    ) -> Option<Vec<String>> {
        let name = field(node, "name", text);
        let words = |node: Node<'_>| text[node.byte_range()].split_whitespace().collect::<String>();
        match (node.kind(), children(node).as_slice()) {
            ("package_declaration", [.., path]) => self.package = Some(words(*path)),
            ("import_declaration" | "preproc_include", [path, ..]) => {
                self.imports.push((words(*path), path.byte_range()))
            }
            ("namespace_definition", _) if !name.is_empty() => {
                return Some([owners, &[name.to_owned()]].concat());
            }
            ("type_definition", _) => self.aliases.extend(Variable::all_in(node, text)),
            ("alias_declaration", [.., written]) => {
                let declared =
                    Declared::read(*written, written.child_by_field_name("declarator"), text);
                self.aliases.push(Variable { declared, ..Variable::untyped(name) });
            }
            ("preproc_def" | "preproc_function_def", _) => {
                self.note_macro(name, field(node, "value", text))
            }
            (kind, _) if syntax.types.contains(&kind) => {
                let defined = Type::read(node, owners, text)?;
                let path = defined.owners.iter().chain([&defined.name]).cloned().collect();
                self.types.push(defined);
                return Some(path);
            }
            (kind, _) if syntax.variables.contains(&kind) => self.note_variables(node, text),
            _ => {}
        }
        None
    }

    /// The grammar does not cut the body of a macro into tokens.
    fn note_macro(&mut self, name: &str, body: &str) {
        let tokens =
            regex(r#""[^"]*"|\w+|>>|::|\S"#).find_iter(body).map(|it| it.as_str()).collect_vec();
        if self.is_reader(&Code::of_tokens(tokens.into_iter()))
            && self.code.words().filter(|&it| it == name).count() > 1
        {
            self.input.push(name.to_owned());
        } else if regex(r"^[a-z][a-z ]*$").is_match(body.trim()) {
            let declared = Declared { base: body.trim().to_owned(), ..Declared::default() };
            self.aliases.push(Variable { declared, ..Variable::untyped(name) });
        }
    }

    /// A script declares no fields, and old JavaScript makes a class from a function and its prototype.
    fn note_script_classes(&mut self) {
        let owners =
            self.functions.iter().filter_map(Function::owner).map(str::to_owned).collect_vec();
        for function in self.functions.iter_mut().filter(|it| it.owners.is_empty()) {
            let is_capital = function.name.starts_with(char::is_uppercase);
            if owners.contains(&function.name) || (is_capital && function.code.has("this .")) {
                function.owners.push(function.name.clone());
                self.types.push(Type { name: function.name.clone(), ..Type::default() });
            }
        }
        for constructor in self.functions.iter().filter(|it| it.is_constructor()) {
            let class = self
                .types
                .iter_mut()
                .find(|it| Some(&*it.name) == constructor.owner() && it.fields.is_empty());
            let names = constructor
                .code
                .words()
                .tuple_windows()
                .filter(|&(dot, _, sign)| dot == "." && ["=", ",", ":"].contains(&sign));
            if let Some(class) = class {
                class.fields =
                    names.map(|(_, name, _)| name).unique().map(Variable::untyped).collect();
            }
        }
    }

    fn note_variables(&mut self, node: Node<'_>, text: &str) {
        if node.kind() == "declaration" {
            self.globals.extend(Variable::all_in(node, text));
        }
        let mut names = vec![field(node, "name", text), field(node, "left", text)];
        for part in node.children_by_field_name("declarator", &mut node.walk()) {
            match function_declarator(part) {
                // A method is no reason to link a free function of the same name.
                Some(_) if node.kind() == "field_declaration" => {}
                Some(_) => _ = self.declared.insert(declared_name(part, text).to_owned()),
                None => names.push(declared_name(part, text)),
            }
        }
        self.variables.extend(names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned));
    }
}
