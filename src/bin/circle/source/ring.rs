//! Checks any circular list: reads which methods can be called, builds the class, and has it examined.

use std::sync::Arc;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::builds::Builds;
use super::find::{nothing_found, own_files};
use super::lists::{self, ListClass};
use super::work::Work;
use crate::checker::any_class;
use crate::checker::verdict::{Obstacle, Verdict};
use crate::exercises::ring::examine;
use crate::exercises::ring::lab::{Method, Parameter};
use crate::exercises::ring::names::{self, Verb};
use crate::io::name::mentions;
use crate::languages::build::missing_library;
use crate::languages::language::{Entry, EntryKind, SourceFile};
use crate::languages::outline::{self, Function, follow};
use crate::process::call::{Ability, Class, Form};
use crate::process::patience::Patience;
use crate::process::runner::Problem;

const FREE_FUNCTIONS: &str =
    "its list is made of free functions, and circle tests only a list that is a class";
const DEMO_NAMES: [&str; 6] = ["main", "menu", "demo", "test", "run", "example"];
const NUMBERS: [&str; 4] = ["int", "long", "double", "float"];
const OTHER_TYPES: [&str; 7] =
    ["char", "boolean", "short", "byte", "Character", "Boolean", "Scanner"];
/// Each method costs some dozens of runs.
const MAX_METHODS: usize = 60;

pub struct Ring<'a> {
    pub entry: Entry<'a>,
    class: &'static Class,
    methods: Vec<Method>,
    /// These methods cannot be called. Each has its name, and the reason.
    left_out: Vec<(&'static str, &'static str)>,
    /// These are the names of all the methods, in their order.
    order: Vec<&'a str>,
}

/// A check reads one class, and its names are needed until the program ends.
fn keep(name: &str) -> &'static str {
    name.to_owned().leak()
}

impl<'a> Ring<'a> {
    pub fn find(work: &'a Work) -> Result<Self> {
        let classes = lists::classes(work, own_files(work));
        let Some(list) = classes.first() else {
            let has_list = own_files(work)
                .any(|file| lists::has_list(file) && file.functions().next().is_some());
            if let Some(file) = own_files(work).find(|file| {
                file.outline.tree.root_node().has_error() && file.language.family != "c"
            }) {
                bail!(Problem::new(format!(
                    "{} has a syntax error, so no list could be found in it",
                    file.name()
                )));
            }
            bail!(if has_list {
                Problem::new(FREE_FUNCTIONS)
            } else {
                nothing_found(work, "no class with linked nodes and a method that adds to them")
            })
        };
        let language = list.files[0].language;
        if language.family == "c" {
            bail!(Problem::new(format!(
                "it is a list in {}, and circle tests such a list only in Java, Python and JavaScript",
                language.title
            )));
        } else if !classes.iter().map(|it| &it.files[0].text).all_equal() {
            let files = classes
                .iter()
                .map(|it| it.files[0].path.display().to_string())
                .unique()
                .take(10)
                .join(", ");
            bail!(
                Problem::new(format!("several files have a list: {files}"))
                    .with_next_step("Name the file that you want to test.")
            );
        }
        Self::read(list)
    }

    fn read(list: &ListClass<'a>) -> Result<Self> {
        let all = list.methods();
        let constructors = all
            .iter()
            .filter(|(_, it)| it.is_constructor())
            .map(|(_, it)| it.required_parameters());
        let constructor_arguments = constructors.min().unwrap_or(0).min(1);
        let (mut readers, others): (Vec<_>, Vec<_>) =
            all.iter().map(|&(_, it)| it).partition(|it| waits_for_input(list, it));
        follow(&mut readers, others, |reader, other| other.code.calls(&reader.name));

        let callable = all
            .iter()
            .filter(|(file, it)| !it.is_constructor() && is_public(file, it) && it.name != "main");
        let callable = callable
            .unique_by(|(_, it)| {
                (
                    &it.name,
                    it.parameters.iter().map(|parameter| form(list, it, parameter)).collect_vec(),
                )
            })
            .collect_vec();
        let (mut methods, mut left_out) = (Vec::new(), Vec::new());
        for (place, &&(_, function)) in callable.iter().enumerate() {
            let name = keep(&function.name);
            let forms = function.parameters.iter().map_while(|it| {
                Some(Parameter { name: it.name.clone(), form: form(list, function, it)? })
            });
            let takes_node =
                forms.clone().take(function.required_parameters()).any(|it| it.form == Form::Node);
            let counts = function.required_parameters()
                ..=forms
                    .clone()
                    .take_while(|it| takes_node || it.form != Form::Node)
                    .count()
                    .min(2);
            if place >= MAX_METHODS {
                left_out.push((name, "the class has too many methods"));
            } else if DEMO_NAMES.iter().any(|demo| name.to_lowercase().starts_with(demo)) {
                left_out.push((name, "it is demo code"));
            } else if readers.iter().any(|reader| std::ptr::eq(*reader, function)) {
                left_out.push((name, "it waits for input"));
            } else if counts.is_empty()
                || (takes_node
                    && (function.required_parameters() > 1 || names::verb(name) != Some(Verb::Add)))
            {
                left_out.push((name, "circle cannot make its arguments"));
            } else {
                methods.extend(
                    counts.map(|count| Method {
                        name,
                        parameters: forms.clone().take(count).collect(),
                    }),
                );
            }
        }
        let takes_nodes = |it: &Function| {
            it.parameters.len() > 1
                && it
                    .parameters
                    .iter()
                    .any(|parameter| form(list, it, parameter) == Some(Form::Node))
        };
        let mut adders =
            callable.iter().filter(|(_, it)| names::verb(&it.name) == Some(Verb::Add)).peekable();
        if adders.peek().is_some() && adders.all(|(_, it)| takes_nodes(it)) {
            bail!(Problem::new(
                "its methods pass the nodes around as free functions do, and circle tests only a class that holds its own"
            ));
        }
        let class = Class {
            name: keep(list.name),
            is_generic: false,
            base: None,
            constructor_arguments,
            methods: &[],
            changers: &[],
        };
        let class = Box::leak(class.into());
        let entry =
            Entry { kind: EntryKind::Class(class, Ability::Methods), files: list.files.clone() };
        Ok(Self {
            entry,
            class,
            methods,
            left_out,
            order: callable.iter().map(|(_, it)| &*it.name).collect(),
        })
    }

    pub fn check(&self, builds: &mut Builds<'a>, patience: &Arc<Patience>) -> Result<Verdict> {
        let runner = patience.around(builds.runner(std::slice::from_ref(&self.entry))?);
        let is_script = self.entry.language().traits.is_script;
        let examination = examine(self.class, &self.methods, is_script, &*runner)
            .map_err(|error| self.explained(error))?;
        let mut verdict = any_class::verdict(&self.methods, examination, &*runner)?;
        let (has_failed, tested) =
            (!verdict.passed(), verdict.outcomes.iter().map(|&(name, _)| name).collect_vec());
        let methods = verdict.methods.get_or_insert_default();
        methods.untested.extend(self.left_out.iter().filter(|(name, _)| !tested.contains(name)));
        let untested = methods.untested.drain(..).unique_by(|&(name, _)| name);
        methods.untested = untested
            .sorted_by_key(|(name, _)| self.order.iter().position(|other| other == name))
            .collect();
        let changes =
            |name| matches!(names::verb(name), Some(Verb::Add | Verb::Remove | Verb::Clear));
        if let Some((name, why)) =
            methods.untested.iter().find(|(name, _)| changes(name) && !has_failed)
        {
            methods.doubt = Some(Obstacle::Problem(Problem::new(format!(
                "{name}() should change the list, but {why}"
            ))));
        }
        Ok(verdict)
    }

    /// What a class of its own kind lacks does not show that it is wrong.
    fn explained(&self, error: anyhow::Error) -> anyhow::Error {
        let Some(problem) = error.downcast_ref::<Problem>() else { return error };
        let adder = self.left_out.iter().find(|(name, _)| names::verb(name) == Some(Verb::Add));
        let details =
            adder.map(|(name, why)| format!("\n\nIt has {name}(), but {why}.")).unwrap_or_default();
        missing_library(&problem.text)
            .unwrap_or(Problem::new(problem.text.clone() + &details))
            .into()
    }
}

/// Of Python's special methods, only those that look at the list are called.
fn is_public(file: &SourceFile, function: &Function) -> bool {
    let head = file.text[function.bytes.clone()].split('(').next().unwrap_or_default();
    let is_hidden = head.split_whitespace().any(|word| {
        ["private", "protected", "abstract", "set", "async"].contains(&word)
            && word != function.name
    });
    let looks = ["__str__", "__repr__", "__len__", "__contains__"].contains(&&*function.name);
    !is_hidden && (looks || function.name.starts_with(char::is_alphabetic))
}

fn waits_for_input(list: &ListClass<'_>, function: &Function) -> bool {
    let reads = ["nextInt", "nextLine", "nextDouble", "readLine", "question"]
        .iter()
        .any(|name| function.code.calls(name));
    let uses_scanner = list.files[0].outline.variables.iter().any(|name| {
        list.files[0].outline.code.has(&format!("Scanner {name}")) && function.uses(name)
    });
    reads || uses_scanner || function.code.reads_input(&list.files[0].language.syntax)
}

/// Gives the form of what `parameter` takes, if a number can stand for it.
fn form(list: &ListClass<'_>, function: &Function, parameter: &outline::Parameter) -> Option<Form> {
    let declared = parameter.declared_type.split('<').next().unwrap_or_default();
    if list.files[0].language.traits.is_script {
        let name = parameter.name.to_lowercase();
        let is_node =
            ["node", "head", "last", "tail", "root"].iter().any(|word| name.ends_with(word));
        // Only a node has a link.
        let is_node = is_node || function.code.has(&format!("{} . next", parameter.name));
        let is_many = mentions(&name, "list|arr|iter|values|items|elements|other|callback|func");
        let has_nodes = list.files[0].language.name == "python";
        return match (is_node, is_many || name.is_empty()) {
            (true, _) => has_nodes.then_some(Form::Node),
            (_, true) => None,
            _ => Some(Form::Number),
        };
    }
    match declared {
        "String" => Some(Form::Text),
        _ if NUMBERS.contains(&declared) => Some(Form::Number),
        _ if declared.to_lowercase().contains("nod") => Some(Form::Node),
        _ if declared.is_empty() || declared.contains('[') || OTHER_TYPES.contains(&declared) => {
            None
        }
        _ if parameter.declared_type.contains('<')
            || list.files.iter().any(|file| file.defines_type(declared)) =>
        {
            None
        }
        _ => Some(Form::Boxed),
    }
}
