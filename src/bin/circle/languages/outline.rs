//! Reads from a file's syntax tree what it defines and what it uses. Comments and strings do not count.

use std::collections::HashSet;
use std::iter;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use tree_sitter::{Node, ParseOptions, Parser, Tree};

/// Each `else if`, and each operator in a long expression, is a level too.
const MAX_DEPTH: usize = 1000;
/// This counts functions, types, variables, imports, and the statements at the top of a file.
const MAX_PARTS: usize = 2000;

/// What an outline must know of one language.
pub struct Syntax {
    pub grammar: fn() -> tree_sitter::Language,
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
    /// These are Java's imports and the includes of C, each with its place in the text.
    pub imports: Vec<(String, Range<usize>)>,
    pub types: Vec<Type>,
    pub functions: Vec<Function>,
    /// These are the global variables and the fields.
    pub variables: HashSet<String>,
    /// These free functions of C and C++ are declared without a body.
    pub declared: HashSet<String>,
    pub code: Code,
    pub reads_input: bool,
}

pub struct Type {
    pub name: String,
    /// These are the classes and namespaces around it, from the outside in.
    pub owners: Vec<String>,
    pub is_public: bool,
    /// These are the names in the type's head, among which are those of its bases.
    pub bases: Vec<String>,
}

pub struct Function {
    pub name: String,
    pub owners: Vec<String>,
    pub parameters: Vec<Parameter>,
    /// This is the declared type with any `*`, or empty in a script.
    pub returns: String,
    pub bytes: Range<usize>,
    /// These count from 1, and start at the function's name.
    pub lines: RangeInclusive<u64>,
    pub code: Code,
}

pub struct Parameter {
    pub name: String,
    pub declared_type: String,
    pub is_optional: bool,
}

/// The tokens of some code.
pub struct Code {
    /// Each token has a space on each side.
    text: String,
    /// Each token, and each two in a row. With these, most searches need not read the text.
    phrases: HashSet<String>,
}

/// A file has no outline, because it is over the limit that this names.
#[derive(Debug, thiserror::Error)]
#[error("it is over the limit of {0}")]
pub struct OverLimit(pub String);

impl Code {
    pub fn of(node: Node<'_>, text: &str) -> Self {
        let is_token = |node: &Node<'_>| node.child_count() == 0 && !is_text(*node);
        let tokens = descendants(node).filter(is_token).map(|token| &text[token.byte_range()]);
        let text = format!(" {} ", tokens.format(" "));
        let pairs = text.split(' ').tuple_windows().map(|(a, b)| format!("{a} {b}"));
        Self { phrases: text.split(' ').map(str::to_owned).chain(pairs).collect(), text }
    }

    /// Tells whether the code has these `tokens`, which are joined by spaces.
    pub fn has(&self, tokens: &str) -> bool {
        let tokens = tokens.trim();
        match tokens.match_indices(' ').nth(1) {
            None => self.phrases.contains(tokens),
            Some((end, _)) => {
                self.phrases.contains(&tokens[..end]) && self.text.contains(&format!(" {tokens} "))
            }
        }
    }

    /// Tells whether some token has one of `parts` in it, in any letter case. They have `|` between them.
    pub fn has_word_with(&self, parts: &str) -> bool {
        let text = self.text.to_lowercase();
        parts.split('|').any(|part| text.contains(part))
    }

    pub fn tokens(&self) -> &str {
        &self.text
    }

    pub fn calls(&self, name: &str) -> bool {
        self.has(&format!("{name} ("))
    }

    /// Tells for each statement that has the variable `name` whether it reads it, and does not only set it.
    pub fn reads(&self, name: &str) -> impl Iterator<Item = bool> {
        let is_read = move |(word, next): (&str, &str)| {
            word == name && !["=", "(", "++", "--", "+=", "-="].contains(&next)
        };
        let statements = self
            .text
            .split(';')
            .filter(move |statement| statement.split(' ').any(|word| word == name));
        statements.map(move |statement| statement.split(' ').tuple_windows().any(is_read))
    }

    pub fn reads_input(&self, syntax: &Syntax) -> bool {
        syntax.input.iter().any(|sign| self.has(sign))
    }
}

/// Broken code can keep the parser busy for minutes, so it stops when `may_go_on` fails.
fn parse(syntax: &Syntax, text: &str, may_go_on: impl Fn() -> Result<()>) -> Result<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&(syntax.grammar)()).expect("the grammars fit this version of tree-sitter");
    let mut ask = |_: &_| {
        if may_go_on().is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut read = |start, _| text.as_bytes().get(start..).unwrap_or_default();
    let options = ParseOptions::new().progress_callback(&mut ask);
    let tree = parser.parse_with_options(&mut read, None, Some(options));
    may_go_on()?;
    tree.context("the parser stopped")
}

/// Visits `root` and every node inside it, without recursion, because code can be nested very deeply.
pub fn descendants(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = root.walk();
    iter::successors(Some(root), move |_| {
        let mut has_moved = cursor.goto_first_child();
        while !has_moved {
            has_moved = cursor.goto_next_sibling();
            (has_moved || cursor.goto_parent()).then_some(())?;
        }
        Some(cursor.node())
    })
}

/// Gives the line, from 1, on which `node` starts.
pub fn line_of(node: Node<'_>) -> u64 {
    node.start_position().row as u64 + 1
}

pub fn is_loop(node: Node<'_>) -> bool {
    ["while_", "do_", "for_", "enhanced_for_"].iter().any(|start| node.kind().starts_with(start))
}

pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    let is_code = |child: &Node<'_>| !child.kind().contains("comment");
    node.named_children(&mut node.walk()).filter(is_code).collect()
}

/// Returns the text of the child in `field`, or nothing.
pub fn field<'a>(node: Node<'_>, field: &str, text: &'a str) -> &'a str {
    node.child_by_field_name(field).map_or("", |child| &text[child.byte_range()])
}

/// Returns the child in the first of `fields` that `node` has.
fn child<'a>(node: Node<'a>, fields: &[&str]) -> Option<Node<'a>> {
    fields.iter().find_map(|field| node.child_by_field_name(field))
}

fn is_too_deep(tree: &Tree) -> bool {
    let mut waiting = vec![(tree.root_node(), 0)];
    while let Some((node, depth)) = waiting.pop() {
        if depth > MAX_DEPTH {
            return true;
        }
        waiting.extend(children(node).into_iter().map(|child| (child, depth + 1)));
    }
    false
}

fn is_text(node: Node<'_>) -> bool {
    ["comment", "string_content", "string_fragment"].iter().any(|kind| node.kind().contains(kind))
}

impl Outline {
    pub fn new(syntax: &Syntax, text: &str, may_go_on: impl Fn() -> Result<()>) -> Result<Self> {
        let tree = parse(syntax, text, may_go_on)?;
        if is_too_deep(&tree) {
            bail!(OverLimit(format!("{MAX_DEPTH} levels of nested code")));
        }
        let code = Code::of(tree.root_node(), text);
        let mut outline = Self {
            tree: tree.clone(),
            package: None,
            imports: Vec::new(),
            types: Vec::new(),
            functions: Vec::new(),
            variables: HashSet::new(),
            declared: HashSet::new(),
            reads_input: code.reads_input(syntax),
            code,
        };
        let mut waiting = vec![(tree.root_node(), Rc::<[String]>::default())];
        while let Some((node, owners)) = waiting.pop() {
            if let Some(function) = Function::read(syntax, node, &owners, text) {
                outline.functions.push(function);
            } else {
                let inner = outline.note(syntax, node, &owners, text);
                let owners =
                    inner.map_or(owners.clone(), |name| [&owners[..], &[name]].concat().into());
                waiting
                    .extend(children(node).into_iter().rev().map(|child| (child, owners.clone())));
            }
            if outline.parts() > MAX_PARTS {
                bail!(OverLimit(format!("{MAX_PARTS} definitions and statements")));
            }
        }
        Ok(outline)
    }

    fn parts(&self) -> usize {
        let Self { imports, types, functions, variables, .. } = self;
        let defined = imports.len() + types.len() + functions.len() + variables.len();
        defined.max(self.tree.root_node().named_child_count())
    }

    /// Records what `node` defines. Returns its name if it is a type, which owns the nodes inside it.
    fn note(
        &mut self,
        syntax: &Syntax,
        node: Node<'_>,
        owners: &[String],
        text: &str,
    ) -> Option<String> {
        let name = field(node, "name", text).to_owned();
        let words = |node: Node<'_>| text[node.byte_range()].split_whitespace().collect::<String>();
        match (node.kind(), children(node).as_slice()) {
            ("package_declaration", [.., path]) => self.package = Some(words(*path)),
            ("import_declaration" | "preproc_include", [path, ..]) => {
                self.imports.push((words(*path), path.byte_range()));
            }
            (kind, parts) if syntax.types.contains(&kind) && child(node, &["body"]).is_some() => {
                let is_public =
                    parts[0].kind() == "modifiers" && Code::of(parts[0], text).has("public");
                let lists = ["superclass", "argument_list", "class_heritage", "base_class_clause"];
                let bases = parts
                    .iter()
                    .filter(|part| lists.contains(&part.kind()))
                    .flat_map(|part| descendants(*part));
                let bases = bases.filter(|name| name.kind().ends_with("identifier"));
                if kind != "namespace_definition" {
                    self.types.push(Type {
                        name: name.clone(),
                        owners: owners.to_vec(),
                        is_public,
                        bases: bases.map(|name| text[name.byte_range()].to_owned()).collect(),
                    });
                }
                return Some(name).filter(|name| !name.is_empty());
            }
            (kind, _) if syntax.variables.contains(&kind) => {
                let mut names = vec![&*name, field(node, "left", text)];
                for part in node.children_by_field_name("declarator", &mut node.walk()) {
                    match function_declarator(part) {
                        // A method is no reason to link a free function of the same name.
                        Some(_) if kind == "field_declaration" => {}
                        Some(_) => _ = self.declared.insert(declared_name(part, text).to_owned()),
                        None => names.push(declared_name(part, text)),
                    }
                }
                self.variables
                    .extend(names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned));
            }
            _ => {}
        }
        None
    }
}

impl Function {
    fn read(syntax: &Syntax, node: Node<'_>, owners: &[String], text: &str) -> Option<Self> {
        // JavaScript also defines a function by giving it to a variable, or to `exports.name`.
        let is_function =
            |value: &Node<'_>| ["arrow_function", "function_expression"].contains(&value.kind());
        let value = child(node, &["value", "right"]).filter(is_function);
        let (head, name) = match (value, function_declarator(node)) {
            (Some(value), _) => (value, assigned_name(node, text)),
            _ if !syntax.functions.contains(&node.kind()) => return None,
            (_, Some(head)) => (head, field(head, "declarator", text).split_whitespace().join("")),
            (_, None) => (node, field(node, "name", text).to_owned()),
        };
        // C++ may define a method outside its class, as `Class::name`.
        let mut owners =
            owners.iter().cloned().chain(name.split("::").map(str::to_owned)).collect_vec();
        let list = child(head, &["parameters"]).map(children);
        let list = list.unwrap_or_else(|| Vec::from_iter(child(head, &["parameter"])));
        let parameters = list.into_iter().map(|parameter| Parameter::read(parameter, text));
        let parameters =
            parameters.filter(|Parameter { name, .. }| !["self", "cls", "void"].contains(&&**name));
        let is_pointer =
            child(node, &["declarator"]).is_some_and(|part| part.kind() == "pointer_declarator");
        Some(Self {
            name: owners.pop().filter(|name| !name.is_empty())?,
            owners,
            parameters: parameters.collect(),
            returns: format!("{}{}", field(node, "type", text), if is_pointer { "*" } else { "" }),
            bytes: node.byte_range(),
            lines: line_of(child(head, &["name"]).unwrap_or(head))
                ..=node.end_position().row as u64 + 1,
            code: Code::of(child(head, &["body"]).or(child(node, &["body"])).unwrap_or(node), text),
        })
    }

    pub fn full_name(&self, separator: &str) -> String {
        self.owners.iter().chain([&self.name]).join(separator)
    }

    /// Tells whether the function uses `variable` from outside itself.
    pub fn uses(&self, variable: &str) -> bool {
        self.code.has(variable)
            && self.parameters.iter().all(|parameter| parameter.name != variable)
    }

    pub fn is_constructor(&self) -> bool {
        self.owner() == Some(&self.name) || ["__init__", "constructor"].contains(&&*self.name)
    }

    pub fn required_parameters(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.is_optional).count()
    }

    pub fn owner(&self) -> Option<&str> {
        self.owners.last().map(String::as_str)
    }
}

/// Moves from `others` to `found` each function that `is_linked` to one that is found, and so on.
/// Returns the others that are left.
pub fn follow<'a>(
    found: &mut Vec<&'a Function>,
    mut others: Vec<&'a Function>,
    is_linked: impl Fn(&Function, &Function) -> bool,
) -> Vec<&'a Function> {
    let mut done = 0;
    while let Some(&known) = found.get(done) {
        found.extend(others.extract_if(.., |other| is_linked(known, other)));
        done += 1;
    }
    others
}

impl Parameter {
    fn read(node: Node<'_>, text: &str) -> Self {
        let whole = &text[node.byte_range()];
        let first_word = whole.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        let name = child(node, &["name", "declarator"]).map(|name| declared_name(name, text));
        let is_array = field(node, "declarator", text).contains(['*', '['])
            || child(node, &["dimensions"]).is_some();
        Self {
            name: name.or(first_word).unwrap_or_default().to_owned(),
            declared_type: field(node, "type", text).to_owned() + if is_array { "[]" } else { "" },
            is_optional: whole.contains('=') || whole.starts_with('*'),
        }
    }
}

/// Returns what a declaration or an assignment in a script gives a value to.
pub fn assigned_name(node: Node<'_>, text: &str) -> String {
    [field(node, "name", text), field(node, "left", text)].concat()
}

/// C wraps a name in one declarator for each `*`, `[]` and `()`. This unwraps them from the outside.
fn declarators(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    iter::successors(Some(node), |node| match node.kind() {
        "reference_declarator" => node.named_child(0),
        "variable_declarator" => node.child_by_field_name("name"),
        _ => node.child_by_field_name("declarator"),
    })
}

pub fn function_declarator(node: Node<'_>) -> Option<Node<'_>> {
    declarators(node).find(|part| part.kind() == "function_declarator")
}

pub fn declared_name<'a>(node: Node<'_>, text: &'a str) -> &'a str {
    &text[declarators(node).last().unwrap_or(node).byte_range()]
}
