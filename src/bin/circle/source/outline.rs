//! Reads from a file's syntax tree what it defines and what it uses. Comments and strings do not count.

use std::collections::HashSet;
use std::iter;
use std::ops::Range;

use itertools::Itertools;
use tree_sitter::{Node, Parser, Tree};

use super::language::Language;

// The grammars of all five languages give their nodes these names.
#[rustfmt::skip]
const TYPES: [&str; 8] = [
    "class_declaration", "interface_declaration", "enum_declaration", "record_declaration",
    "class_specifier", "struct_specifier", "class_definition", "namespace_definition",
];
#[rustfmt::skip]
const FUNCTIONS: [&str; 6] = [
    "method_declaration", "constructor_declaration", "function_definition", "function_declaration",
    "generator_function_declaration", "method_definition",
];
const VARIABLES: [&str; 4] =
    ["variable_declarator", "declaration", "field_declaration", "assignment"];

/// Code with one of these reads input or arguments. Its tokens are joined by spaces.
#[rustfmt::skip]
const INPUT: [(Language, &[&str]); 4] = [
    (Language::Java, &[" System . in ", " System . console ", " StdIn ", " IO . readln ", " args [ 0 ", " argv [ 0 "]),
    (Language::Cpp, &[" cin >> ", " ( cin ", " :: cin , ", " scanf ( ", " scanf_s ( ", " stdin ", " gets ( ", " getchar ( ", " argv [ 1 "]),
    (Language::Python, &[" input ( ", " raw_input ( ", " stdin ", " argv ", " argparse ", " fileinput ", " open ( 0 "]),
    (Language::JavaScript, &[" stdin ", " argv ", " readFileSync ( ", " prompt ( "]),
];

#[derive(Default)]
pub struct Outline {
    pub package: Option<String>,
    /// These are Java's imports and the includes of C, each with its place in the text.
    pub imports: Vec<(String, Range<usize>)>,
    pub types: Vec<Type>,
    pub functions: Vec<Function>,
    /// These are the global variables and the fields.
    pub variables: HashSet<String>,
    /// These functions of C and C++ are declared without a body.
    pub declared: HashSet<String>,
    pub code: Code,
    pub reads_input: bool,
}

pub struct Type {
    pub name: String,
    /// These are the classes and namespaces around it, from the outside in.
    pub owners: Vec<String>,
    pub is_public: bool,
}

pub struct Function {
    pub name: String,
    pub owners: Vec<String>,
    pub parameters: Vec<Parameter>,
    /// This is the declared type with any `*`, or empty in a script.
    pub returns: String,
    pub bytes: Range<usize>,
    pub code: Code,
}

pub struct Parameter {
    pub name: String,
    pub declared_type: String,
    pub is_optional: bool,
}

/// This is the tokens of some code, with a space on each side of each.
#[derive(Default)]
pub struct Code(String);

impl Code {
    pub fn of(node: Node<'_>, text: &str) -> Self {
        let is_token = |node: &Node<'_>| node.child_count() == 0 && !is_text(*node);
        let tokens = descendants(node).filter(is_token).map(|token| &text[token.byte_range()]);
        Self(format!(" {} ", tokens.format(" ")))
    }

    /// Tells whether the code has these `tokens`, which are joined by spaces.
    pub fn has(&self, tokens: &str) -> bool {
        self.0.contains(&format!(" {} ", tokens.trim()))
    }

    pub fn calls(&self, name: &str) -> bool {
        self.has(&format!("{name} ("))
    }

    pub fn reads_input(&self, language: Language) -> bool {
        let rows = INPUT.iter().filter(|(known, _)| known.goes_with(language));
        rows.flat_map(|&(_, signs)| signs).any(|sign| self.has(sign))
    }
}

pub fn parse(language: Language, text: &str) -> Tree {
    let mut parser = Parser::new();
    parser.set_language(&language.grammar()).expect("the grammars fit this version of tree-sitter");
    parser.parse(text, None).expect("the parser has a language and no time limit")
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

fn is_text(node: Node<'_>) -> bool {
    ["comment", "string_content", "string_fragment"].iter().any(|kind| node.kind().contains(kind))
}

impl Outline {
    pub fn new(language: Language, text: &str) -> Self {
        let tree = parse(language, text);
        let code = Code::of(tree.root_node(), text);
        let mut outline = Self { reads_input: code.reads_input(language), code, ..Self::default() };
        let mut waiting = vec![(tree.root_node(), Vec::new())];
        while let Some((node, mut owners)) = waiting.pop() {
            if let Some(function) = Function::read(node, &owners, text) {
                outline.functions.push(function);
                continue;
            }
            outline.note(node, &mut owners, text);
            waiting.extend(children(node).into_iter().rev().map(|child| (child, owners.clone())));
        }
        outline
    }

    /// Records what `node` defines. A type becomes one of the `owners` of the nodes inside it.
    fn note(&mut self, node: Node<'_>, owners: &mut Vec<String>, text: &str) {
        let name = field(node, "name", text).to_owned();
        let words = |node: Node<'_>| text[node.byte_range()].split_whitespace().collect::<String>();
        match (node.kind(), children(node).as_slice()) {
            ("package_declaration", [.., path]) => self.package = Some(words(*path)),
            ("import_declaration" | "preproc_include", [path, ..]) => {
                self.imports.push((words(*path), path.byte_range()));
            }
            (kind, parts) if TYPES.contains(&kind) && child(node, &["body"]).is_some() => {
                let is_public =
                    parts[0].kind() == "modifiers" && Code::of(parts[0], text).has("public");
                if kind != "namespace_definition" {
                    self.types.push(Type { name: name.clone(), owners: owners.clone(), is_public });
                }
                owners.extend(Some(name).filter(|name| !name.is_empty()));
            }
            (kind, _) if VARIABLES.contains(&kind) => {
                let mut names = vec![&*name, field(node, "left", text)];
                for part in node.children_by_field_name("declarator", &mut node.walk()) {
                    match function_declarator(part) {
                        Some(_) => _ = self.declared.insert(declared_name(part, text).to_owned()),
                        None => names.push(declared_name(part, text)),
                    }
                }
                self.variables
                    .extend(names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned));
            }
            _ => {}
        }
    }
}

impl Function {
    fn read(node: Node<'_>, owners: &[String], text: &str) -> Option<Self> {
        // JavaScript also defines a function by giving it to a variable, or to `exports.name`.
        let is_function =
            |value: &Node<'_>| ["arrow_function", "function_expression"].contains(&value.kind());
        let value = child(node, &["value", "right"]).filter(is_function);
        let (head, name) = match (value, function_declarator(node)) {
            (Some(value), _) => (value, assigned_name(node, text)),
            _ if !FUNCTIONS.contains(&node.kind()) => return None,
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

    pub fn owner(&self) -> Option<&str> {
        self.owners.last().map(String::as_str)
    }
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

fn declared_name<'a>(node: Node<'_>, text: &'a str) -> &'a str {
    &text[declarators(node).last().unwrap_or(node).byte_range()]
}
