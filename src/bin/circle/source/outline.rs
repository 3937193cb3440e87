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
    node.named_children(&mut node.walk())
        .filter(|child| !child.kind().contains("comment"))
        .collect()
}

/// Returns the text of the child in `field`, or nothing.
pub fn field<'a>(node: Node<'_>, field: &str, text: &'a str) -> &'a str {
    node.child_by_field_name(field).map_or("", |child| &text[child.byte_range()])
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
            (kind, parts)
                if TYPES.contains(&kind) && node.child_by_field_name("body").is_some() =>
            {
                let is_public =
                    parts[0].kind() == "modifiers" && Code::of(parts[0], text).has("public");
                if kind != "namespace_definition" {
                    self.types.push(Type { name: name.clone(), owners: owners.clone(), is_public });
                }
                owners.extend(Some(name).filter(|name| !name.is_empty()));
            }
            (kind, _) if VARIABLES.contains(&kind) => {
                let mut cursor = node.walk();
                let declarators =
                    node.children_by_field_name("declarator", &mut cursor).collect_vec();
                let (functions, variables): (Vec<_>, Vec<_>) =
                    declarators.into_iter().partition(|&part| function_declarator(part).is_some());
                self.declared
                    .extend(functions.into_iter().map(|part| declared_name(part, text).to_owned()));
                let names = variables.into_iter().map(|part| declared_name(part, text));
                let names = names.chain([&*name, field(node, "left", text)]);
                self.variables.extend(names.filter(|name| !name.is_empty()).map(str::to_owned));
            }
            _ => {}
        }
    }
}

impl Function {
    fn read(node: Node<'_>, owners: &[String], text: &str) -> Option<Self> {
        // JavaScript also defines a function by giving it to a variable, or to `exports.name`.
        let value = node.child_by_field_name("value").or(node.child_by_field_name("right"));
        let value =
            value.filter(|value| ["arrow_function", "function_expression"].contains(&value.kind()));
        let (head, name) = match (value, function_declarator(node)) {
            (Some(value), _) => {
                (value, [field(node, "name", text), field(node, "left", text)].concat())
            }
            _ if !FUNCTIONS.contains(&node.kind()) => return None,
            (_, Some(head)) => (head, field(head, "declarator", text).split_whitespace().join("")),
            (_, None) => (node, field(node, "name", text).to_owned()),
        };
        // C++ may define a method outside its class, as `Class::name`.
        let mut owners =
            owners.iter().cloned().chain(name.split("::").map(str::to_owned)).collect_vec();
        let list = head.child_by_field_name("parameters").map(children);
        let list = list.unwrap_or_else(|| Vec::from_iter(head.child_by_field_name("parameter")));
        let parameters = list.into_iter().map(|parameter| Parameter::read(parameter, text));
        let parameters =
            parameters.filter(|Parameter { name, .. }| !["self", "cls", "void"].contains(&&**name));
        let is_pointer = node
            .child_by_field_name("declarator")
            .is_some_and(|part| part.kind() == "pointer_declarator");
        Some(Self {
            name: owners.pop().filter(|name| !name.is_empty())?,
            owners,
            parameters: parameters.collect(),
            returns: format!("{}{}", field(node, "type", text), if is_pointer { "*" } else { "" }),
            bytes: node.byte_range(),
            code: Code::of(
                head.child_by_field_name("body")
                    .or(node.child_by_field_name("body"))
                    .unwrap_or(node),
                text,
            ),
        })
    }

    pub fn owner(&self) -> Option<&str> {
        self.owners.last().map(String::as_str)
    }
}

impl Parameter {
    fn read(node: Node<'_>, text: &str) -> Self {
        let whole = &text[node.byte_range()];
        let declarator = field(node, "declarator", text);
        let name = match node.child_by_field_name("name").or(node.child_by_field_name("declarator"))
        {
            Some(name) => declared_name(name, text),
            None => {
                whole.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
            }
        };
        let is_array =
            declarator.contains(['*', '[']) || !field(node, "dimensions", text).is_empty();
        let declared_type =
            format!("{}{}", field(node, "type", text), if is_array { "[]" } else { "" });
        Self {
            name: name.to_owned(),
            declared_type,
            is_optional: whole.contains('=') || whole.starts_with('*'),
        }
    }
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
