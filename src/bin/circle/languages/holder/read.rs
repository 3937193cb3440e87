//! Chooses the shape of a list: who keeps its first node, and how it starts.

use itertools::Itertools;

use super::method::{Reader, Takes, Types};
use super::shape::{Holder, Keeper, LeftOut, Method, Node, Root, Start};
use super::usage::Main;
use crate::languages::class;
use crate::languages::language::SourceFile;
use crate::languages::outline::{Function, Type, Variable};
use crate::vocabulary::{ADD, DEMO, FIRST_NODE, MAKE, SIZE, TAIL};

/// Each method costs some dozens of runs.
const MAX_METHODS: usize = 60;

type Defined<'a> = (&'a SourceFile, &'a Function);

pub fn makes_a_node(function: &Function, node: &Node<'_>) -> bool {
    let name = &node.class.name;
    function.code.has_any(&[format!("{name} ("), format!("new {name}"), "malloc (".to_owned()])
}

/// There is none if the class only gathers functions that pass the list around.
pub fn class<'a>(
    files: &[&'a SourceFile],
    nodes: &[Node<'a>],
    class: &'a Type,
) -> Option<Holder<'a>> {
    let methods = class::methods(files, &class.name);
    let node = likeliest(nodes, &methods);
    let types = Types { files, node, record: Some(class) };
    let adds =
        |it: &&Function| !it.is_constructor() && !DEMO.are_in(&it.name) && ADD.are_in(&it.name);
    let passes_the_list =
        |it: &Function| it.required_parameters() > 1 && types.list_parameter(it) == Some(0);
    let mut adders = methods.iter().map(|&(_, it)| it).filter(adds).peekable();
    if !types.is_native() && adders.peek().is_some() && adders.all(passes_the_list) {
        return None;
    }
    let constructors = methods.iter().filter(|(_, it)| {
        it.is_constructor() && (it.owner() == Some(&class.name) || !types.is_native())
    });
    let constructor = constructors.map(|&(_, it)| it).min_by_key(|it| it.required_parameters());
    let own = Root {
        name: "list".to_owned(),
        pointers: usize::from(types.is_native()),
        is_global: false,
    };
    let roots = [own]
        .into_iter()
        .chain(global_heads(&types, &methods).into_iter().filter(|_| types.is_native()))
        .collect_vec();
    let is_public = |(_, it): &&Defined<'_>| {
        !it.is_constructor()
            && it.name != "main"
            && !it.name.starts_with("operator")
            && class::is_public(files, it)
    };
    let public = methods.iter().filter(is_public).copied().collect_vec();
    let reader =
        Reader { types, keeper: Keeper::Object(class), roots: &roots, main: &Main::of(files) };
    let constructor = constructor.filter(|it| it.required_parameters() > 0);
    let init = constructor.and_then(|it| reader.way(it, it.required_parameters()).ok());
    let (functions, start) =
        (ways(&reader, public), if constructor.is_some() { Start::OneNode } else { Start::Empty });
    Some(Holder {
        name: &class.name,
        node: node.cloned(),
        keeper: Keeper::Object(class),
        roots,
        counts: Vec::new(),
        init,
        start,
        functions,
    })
}

/// Reads a list that the functions of the first of `files` work on, if they do.
pub fn functions<'a>(files: &[&'a SourceFile], nodes: &[Node<'a>]) -> Option<Holder<'a>> {
    let is_free = |it: &Function| match files[0].language.family {
        "c" => it.owners.is_empty(),
        _ => {
            it.owners.len() <= 1
                && !it.is_constructor()
                && !nodes.iter().any(|node| it.owner() == Some(&node.class.name) && !it.is_static)
        }
    };
    let all = files[0]
        .functions()
        .filter(|it| is_free(it) && it.name != "main")
        .map(|it| (files[0], it))
        .collect_vec();
    let node = likeliest(nodes, &all)?;
    let types = Types { files, node: Some(node), record: None };
    let (record, main) = (record(&types, &all), Main::of(files));
    let types = Types { record, ..types };
    let roots = roots(&types, &all, &main);
    let keeper = record.map_or(Keeper::Head, Keeper::Record);

    let uses_a_root =
        |it: &Function| roots.iter().any(|root| root.is_global && it.uses(&root.name));
    let returns_a_list = |it: &Function| {
        main.keeper_of(it) == Some(&roots[0].name)
            || (record.is_some() && types.of(&it.returns) == Takes::Record)
    };
    let mut own = all.clone();
    own.retain(|(_, it)| {
        types.list_parameter(it).is_some() || uses_a_root(it) || returns_a_list(it)
    });
    // Java's functions are in a class, and the holder can stand in only one.
    let owners = own.iter().map(|(_, it)| it.owner()).collect_vec();
    let owner =
        *owners.iter().max_by_key(|owner| owners.iter().filter(|it| it == owner).count())?;
    own.retain(|(_, it)| it.owner() == owner);

    let counts = globals(files).filter(|it| {
        SIZE.are_in(&it.name) && it.declared.name() == "int" && it.declared.pointers == 0
    });
    let counts = counts.map(|it| &*it.name).collect();
    let reader = Reader { types, keeper, roots: &roots, main: &main };
    let mut functions = ways(&reader, own);
    let init = functions
        .iter()
        .position(|(_, ways)| matches!(ways.as_deref(), Ok([way]) if is_init(way, node)));
    let init = init.and_then(|place| functions.remove(place).1.ok()?.pop());
    let start = if init.is_some() || record.is_some() {
        Start::Empty
    } else {
        start(files[0], &main, node, &roots)
    };
    Some(Holder {
        name: &node.class.name,
        node: Some(node.clone()),
        keeper,
        roots,
        counts,
        init,
        start,
        functions,
    })
}

fn likeliest<'a, 'b>(nodes: &'b [Node<'a>], functions: &[Defined<'_>]) -> Option<&'b Node<'a>> {
    let users = |node: &&Node<'_>| {
        functions
            .iter()
            .filter(|(file, it)| file.text[it.bytes.clone()].contains(&node.class.name))
            .count()
    };
    nodes.iter().rev().max_by_key(users)
}

fn ways<'a>(
    reader: &Reader<'a, '_>,
    functions: Vec<Defined<'a>>,
) -> Vec<(&'a Function, Result<Vec<Method<'a>>, LeftOut>)> {
    // A method that overrides another comes first, and hides it.
    let kinds = |it: &Function| {
        it.parameters.iter().map(|parameter| reader.types.takes(it, parameter)).collect_vec()
    };
    let functions = functions.into_iter().unique_by(|(_, it)| (&it.name, kinds(it))).enumerate();
    functions
        .map(|(place, (file, it))| {
            (it, if place < MAX_METHODS { reader.ways(file, it) } else { Err(LeftOut::TooMany) })
        })
        .collect()
}

/// Finds the type that stands for the whole list. It leads to a node, and the functions take it.
fn record<'a>(types: &Types<'a, '_>, functions: &[Defined<'a>]) -> Option<&'a Type> {
    let is_head = |field: &Variable| match field.declared.base.is_empty() {
        true => FIRST_NODE.are_in(&field.name) || TAIL.are_in(&field.name),
        false => types.of(&field.declared) == Takes::Node,
    };
    let mut all = types.files.iter().flat_map(|file| file.types());
    all.find(|&class| {
        let with_it = Types { record: Some(class), ..*types };
        let is_taken = functions.iter().any(|(_, it)| {
            it.parameters.iter().any(|parameter| with_it.takes(it, parameter) == Takes::Record)
        });
        let is_global = types.is_native()
            && globals(types.files).any(|it| with_it.of(&it.declared) == Takes::Record);
        types.node.is_some_and(|node| node.class.name != class.name)
            && class.fields.iter().any(is_head)
            && (is_taken || is_global)
    })
}

/// Java's static fields count as global variables.
fn globals<'a>(files: &[&'a SourceFile]) -> impl Iterator<Item = &'a Variable> {
    let statics = files
        .iter()
        .filter(|file| file.language.family != "c")
        .flat_map(|file| file.types())
        .flat_map(|it| &it.fields);
    files
        .iter()
        .flat_map(|file| &file.outline.globals)
        .chain(statics.filter(|it| it.is_static))
        .unique_by(|it| &it.name)
}

/// A global variable with another name is a spare one, and may rightly lead to a node that was freed.
fn global_heads(types: &Types<'_, '_>, functions: &[Defined<'_>]) -> Vec<Root> {
    let (is_script, pointers) =
        (types.files[0].language.traits.is_script, usize::from(types.is_native()));
    let is_pointer = |it: &&Variable| {
        types.of(&it.declared) == Takes::Node && types.resolved(&it.declared).pointers == pointers
    };
    let typed = globals(types.files).filter(is_pointer).map(|it| &it.name);
    let untyped = types.files[0]
        .outline
        .variables
        .iter()
        .filter(|name| is_script && !name.contains(['.', ',']))
        .sorted();
    let used = typed
        .chain(untyped)
        .filter(|name| functions.iter().any(|(_, it)| it.uses(name) && !is_local(it, name)))
        .collect_vec();
    let named = used
        .iter()
        .filter(|name| FIRST_NODE.are_in(name) || TAIL.are_in(name))
        .sorted_by_key(|name| TAIL.are_in(name))
        .collect_vec();
    let names = if named.is_empty() && !is_script { used.iter().take(1).collect() } else { named };
    names.into_iter().map(|&name| Root { name: name.clone(), pointers, is_global: true }).collect()
}

/// A function may declare a variable that hides a global one. In a script, only a field has a dot before it.
fn is_local(function: &Function, name: &str) -> bool {
    let is_only_a_field = function
        .code
        .words()
        .tuple_windows()
        .all(|(before, word)| word != name || [".", "->"].contains(&before));
    is_only_a_field
        || function.code.matches(&format!(r" (let|var|const|\w+ \*|[A-Z]\w*) {name} [=;,]"))
}

fn roots(types: &Types<'_, '_>, functions: &[Defined<'_>], main: &Main) -> Vec<Root> {
    let taken =
        functions.iter().filter_map(|&(_, it)| Some((it, types.list_parameter(it)?))).collect_vec();
    let given = taken.iter().filter_map(|&(it, place)| main.variable(it, place)).collect_vec();
    let own_names = taken.iter().map(|&(it, place)| &*it.parameters[place].name).collect_vec();
    let names = if given.is_empty() { &own_names } else { &given };
    let usual =
        names.iter().rev().max_by_key(|name| names.iter().filter(|it| it == name).count()).copied();
    let local = |name: &str| Root {
        name: name.to_owned(),
        pointers: usize::from(types.is_native()),
        is_global: false,
    };
    if types.record.is_some() {
        let global = globals(types.files).find(|it| {
            types.of(&it.declared) == Takes::Record && usual.is_none_or(|name| name == it.name)
        });
        let name = usual.unwrap_or("list");
        let is_struct = main.code.has(&format!("& {name}"))
            && taken
                .iter()
                .all(|&(it, place)| types.resolved(&it.parameters[place].declared).pointers < 2);
        let own = match global.filter(|_| types.is_native()) {
            Some(global) => Root {
                name: global.name.clone(),
                pointers: types.resolved(&global.declared).pointers,
                is_global: true,
            },
            None if is_struct => Root { pointers: 0, ..local(name) },
            None => local(name),
        };
        return [own].into_iter().chain(global_heads(types, functions)).collect();
    }
    let mut roots = global_heads(types, functions);
    let is_known = |roots: &[Root], name: &str| roots.iter().any(|root| root.name == name);
    let is_head = |name: &&str| roots.is_empty() || (!given.is_empty() && FIRST_NODE.are_in(name));
    if let Some(name) = usual.filter(is_head).filter(|name| !is_known(&roots, name)) {
        roots.insert(0, local(name));
    }
    // Some functions take the head and the tail.
    let pairs = taken
        .iter()
        .filter_map(|&(it, place)| Some((it, place + 1, it.parameters.get(place + 1)?)));
    let mut tails = pairs.filter(|&(it, _, next)| {
        types.takes(it, next) == Takes::Node
            && (TAIL.are_in(&next.name) || FIRST_NODE.are_in(&next.name))
    });
    if let (Some((it, place, next)), 1) = (tails.next(), roots.len()) {
        let both = [place, place - 1]
            .map(|place| main.variable(it, place).unwrap_or(&it.parameters[place].name));
        roots.push(local(
            both.into_iter().find(|name| !is_known(&roots, name)).unwrap_or(&next.name),
        ));
    }
    if roots.is_empty() {
        roots.push(local(
            functions
                .iter()
                .find_map(|(_, it)| main.keeper_of(it).filter(|_| MAKE.are_in(&it.name)))
                .unwrap_or("head"),
        ));
    }
    roots
}

/// Such a function makes at most a record and a sentinel.
fn is_init(way: &Method<'_>, node: &Node<'_>) -> bool {
    let Method { function, usage, .. } = way;
    let allocations = function.code.words().tuple_windows().filter(|&(word, next)| {
        ["malloc", "calloc"].contains(&word)
            || word == "new"
            || (word == node.class.name && next == "(")
    });
    MAKE.are_in(&function.name)
        && usage.slots.is_empty()
        && !usage.reads_many
        && allocations.count() <= 2
        && !function.code.has_any(&["for", "while"])
}

/// We link a node to itself only for code that looks for the end of a ring.
fn start(file: &SourceFile, main: &Main, node: &Node<'_>, roots: &[Root]) -> Start {
    let parameters = file.functions().flat_map(|it| &it.parameters).map(|it| &it.name);
    let names = parameters
        .chain(roots.iter().map(|root| &root.name))
        .filter(|name| !name.is_empty())
        .map(|name| regex_lite::escape(name))
        .unique()
        .join("|");
    let is_for_a_ring =
        file.outline.code.matches(&format!(r" (!==?|is not)( \()?( \*)? ({names}) "));
    match node.value.filter(|_| is_for_a_ring) {
        Some(_) => main.start(node, file.outline.code.has("do")).unwrap_or(Start::EmptyOrOneNode),
        None => Start::Empty,
    }
}
