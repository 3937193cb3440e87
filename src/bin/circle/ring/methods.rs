//! Reads from the outline of a list which of its methods can be called, and what their arguments are.

use itertools::Itertools;

use super::lab::{List, Method, Slot};
use crate::languages::class;
use crate::languages::language::Entry;
use crate::languages::outline::{self, Function, follow};
use crate::process::call::Form;
use crate::process::runner::Problem;
use crate::vocabulary;
use crate::vocabulary::promise::{self, Verb};

const NUMBERS: [&str; 4] = ["int", "long", "double", "float"];
const OTHER_TYPES: [&str; 7] =
    ["char", "boolean", "short", "byte", "Character", "Boolean", "Scanner"];
/// Each method costs some dozens of runs.
const MAX_METHODS: usize = 60;

pub fn read(list: &Entry<'_>) -> Result<List, Problem> {
    let name = list.name().unwrap_or_default();
    let all = class::methods(&list.files, name);
    let constructors = all.iter().filter(|(_, it)| it.is_constructor());
    let first_len = constructors.map(|(_, it)| it.required_parameters()).min().unwrap_or(0).min(1);
    let (mut readers, others): (Vec<_>, Vec<_>) =
        all.iter().map(|&(_, it)| it).partition(|it| waits_for_input(list, it));
    follow(&mut readers, others, |reader, other| other.code.calls(&reader.name));

    let forms = |function: &Function| {
        function.parameters.iter().map(|it| form(list, function, it)).collect_vec()
    };
    let public = all.iter().filter(|(_, it)| {
        !it.is_constructor() && class::is_public(&list.files, it) && it.name != "main"
    });
    let public = public.map(|&(_, it)| it).unique_by(|it| (&it.name, forms(it))).collect_vec();
    let mut adders =
        public.iter().filter(|it| promise::verb(&it.name) == Some(Verb::Add)).peekable();
    if adders.peek().is_some()
        && adders.all(|it| it.parameters.len() > 1 && forms(it).contains(&Some(Form::Node)))
    {
        return Err(Problem::new(
            "its methods pass the nodes around as free functions do, and circle tests only a class that holds its own",
        ));
    }
    let mut read = List {
        name: name.to_owned(),
        first_len,
        has_no_types: list.language().traits.is_script,
        ..List::default()
    };
    for (place, function) in public.into_iter().enumerate() {
        let ways = ways_to_call(function, &forms(function));
        let left_out = if place >= MAX_METHODS {
            Some("the class has too many methods")
        } else if vocabulary::DEMO.are_in(&function.name) {
            Some("it is demo code")
        } else if readers.iter().any(|&reader| std::ptr::eq(reader, function)) {
            Some("it waits for input")
        } else {
            ways.is_empty().then_some("circle cannot make its arguments")
        };
        read.methods.extend(ways.into_iter().filter(|_| left_out.is_none()));
        read.names.push((function.name.clone(), left_out));
    }
    Ok(read)
}

/// A method with optional parameters can be called in several ways. Each parameter has one of `forms`.
fn ways_to_call(function: &Function, forms: &[Option<Form>]) -> Vec<Method> {
    let slots = function
        .parameters
        .iter()
        .zip(forms)
        .map_while(|(it, form)| Some(Slot { name: it.name.clone(), form: (*form)? }));
    let required = function.required_parameters();
    let takes_node = slots.clone().take(required).any(|it| it.form == Form::Node);
    if takes_node && (required > 1 || promise::verb(&function.name) != Some(Verb::Add)) {
        return Vec::new();
    }
    let most = slots.clone().take_while(|it| takes_node || it.form != Form::Node).count().min(2);
    let method = |count| Method {
        name: function.name.clone(),
        parameters: slots.clone().take(count).collect(),
    };
    (required..=most).map(method).collect()
}

fn waits_for_input(list: &Entry<'_>, function: &Function) -> bool {
    let reads = ["nextInt", "nextLine", "nextDouble", "readLine", "question"]
        .iter()
        .any(|name| function.code.calls(name));
    let uses_scanner = list.files[0].outline.variables.iter().any(|name| {
        list.files[0].outline.code.has(&format!("Scanner {name}")) && function.uses(name)
    });
    reads || uses_scanner || function.reads_input
}

/// Gives the form of what `parameter` takes, if a number can stand for it.
fn form(list: &Entry<'_>, function: &Function, parameter: &outline::Parameter) -> Option<Form> {
    let declared = parameter.declared.name();
    if list.files[0].language.traits.is_script {
        let name = parameter.name.to_lowercase();
        let is_node =
            ["node", "head", "last", "tail", "root"].iter().any(|word| name.ends_with(word));
        // Only a node has a link.
        let is_node = is_node || function.code.has(&format!("{} . next", parameter.name));
        let is_many = vocabulary::MANY.are_in(&parameter.name);
        let has_nodes = list.files[0].language.name == "python";
        return match (is_node, is_many || name.is_empty()) {
            (true, _) => has_nodes.then_some(Form::Node),
            (_, true) => None,
            _ => Some(Form::Number),
        };
    }
    match declared {
        _ if parameter.declared.pointers > 0 => None,
        "String" => Some(Form::Text),
        _ if NUMBERS.contains(&declared) => Some(Form::Number),
        _ if declared.to_lowercase().contains("nod") => Some(Form::Node),
        _ if declared.is_empty() || OTHER_TYPES.contains(&declared) => None,
        _ if parameter.declared.argument().is_some()
            || list.files.iter().any(|file| file.defines_type(declared)) =>
        {
            None
        }
        _ => Some(Form::Boxed),
    }
}
