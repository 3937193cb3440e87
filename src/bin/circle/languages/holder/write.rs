//! Writes the calls of a list as code: for a report, and for the holder in Java, Python and JavaScript.

use itertools::Itertools;

use super::shape::{Argument, Holder, Keeper, Method, Node, Start};
use crate::languages::class;
use crate::languages::language::{SourceFile, Style};
use crate::process::call::Form;

/// The name of the class that we write. Our drivers leave it out of a stack trace.
pub const HOLDER: &str = "CircleHolder";

/// Writes statements without their ends.
pub struct Writer<'a> {
    pub list: &'a Holder<'a>,
    pub files: &'a [&'a SourceFile],
    /// There is one for each root of the list.
    pub roots: Vec<String>,
    /// This stands before the name of a function.
    pub receiver: String,
}

impl<'a> Writer<'a> {
    /// Uses the author's own names.
    pub fn for_report(list: &'a Holder<'a>, files: &'a [&'a SourceFile]) -> Self {
        let receiver = list
            .class()
            .map(|_| format!("list{}", files[0].language.style.member))
            .unwrap_or_default();
        Self {
            list,
            files,
            roots: list.roots.iter().map(|root| root.name.clone()).collect(),
            receiver,
        }
    }

    fn style(&self) -> &'static Style {
        &self.files[0].language.style
    }

    /// There is one of `values` for each slot that is a parameter.
    pub fn arguments(
        &self,
        method: &Method<'_>,
        values: &[String],
        length: &str,
        spare: &str,
    ) -> String {
        let mut values = values.iter().cloned();
        let argument = |argument: &Argument| match argument {
            &Argument::Root { place, pointers } => {
                with_pointers(&self.roots[place], self.list.roots[place].pointers, pointers)
            }
            Argument::Slot(_) => values.next().unwrap_or_default(),
            Argument::Length => length.to_owned(),
            Argument::Spare(declared) => with_pointers(spare, 0, declared.pointers),
        };
        method.arguments.iter().map(argument).join(", ")
    }

    pub fn call(&self, method: &Method<'_>, arguments: &str) -> String {
        let call = format!("{}{}({arguments})", self.receiver, method.function.name);
        let Some(place) = method.result_goes_to else { return call };
        let returned = class::resolved(self.files, &method.function.returns).pointers;
        format!(
            "{} = {}",
            self.roots[place],
            with_pointers(&call, returned, self.list.roots[place].pointers)
        )
    }

    /// Makes a list of functions ready, once its record exists. `first` makes its first node, if it gets one.
    pub fn start(&self, first: Option<Vec<String>>) -> Vec<String> {
        let (Style { null, member, .. }, head) = (self.style(), &self.roots[0]);
        let heads = self.list.heads().map(|(place, _)| &self.roots[place]);
        let Some((mut statements, node)) = first.zip(self.list.node.as_ref()) else {
            let init = self
                .list
                .init
                .iter()
                .map(|init| self.call(init, &self.arguments(init, &[], "", "")));
            let is_set = self.list.init.as_ref().is_some_and(|init| init.result_goes_to.is_some());
            return heads
                .skip(usize::from(is_set))
                .map(|root| format!("{root} = {null}"))
                .chain(init)
                .collect();
        };
        statements
            .extend(node.links.iter().map(|link| format!("{head}{member}{} = {head}", link.name)));
        statements.extend(heads.skip(1).map(|root| format!("{root} = {head}")));
        statements.extend(
            self.list
                .counts
                .iter()
                .filter(|_| self.list.start != Start::Sentinel)
                .map(|count| format!("{count} = 1")),
        );
        statements
    }

    /// Makes a node with `value` in the first root. `class` names the type of the nodes.
    pub fn first_node(&self, class: &str, value: &str) -> Vec<String> {
        let (Style { new, member, null, .. }, head) = (self.style(), &self.roots[0]);
        let Some(Node { value: Some((field, _)), .. }) = &self.list.node else { return Vec::new() };
        match self.constructor_arguments(value, null) {
            Some(arguments) if !arguments.is_empty() => {
                vec![format!("{head} = {new}{class}({arguments})")]
            }
            _ if self.files[0].language.name == "c" => vec![
                format!("{head} = malloc(sizeof *{head})"),
                format!("{head}->{} = {value}", field.name),
            ],
            _ => vec![
                format!("{head} = {new}{class}()"),
                format!("{head}{member}{} = {value}", field.name),
            ],
        }
    }

    /// Gives the arguments of the nodes' simplest constructor. There is none if they have no constructor.
    pub fn constructor_arguments(&self, value: &str, null: &str) -> Option<String> {
        let node = self.list.node.as_ref()?;
        let constructors = class::methods(self.files, &node.class.name)
            .into_iter()
            .map(|(_, it)| it)
            .filter(|it| it.is_constructor());
        let constructor = constructors.min_by_key(|it| it.required_parameters())?;
        let is_link = |place: usize| match &constructor.parameters[place].declared {
            declared if declared.base.is_empty() => place > 0,
            declared => class::resolved(self.files, declared).name() == node.class.name,
        };
        Some(
            (0..constructor.required_parameters())
                .map(|place| if is_link(place) { null } else { value })
                .join(", "),
        )
    }
}

fn with_pointers(code: &str, has: usize, needs: usize) -> String {
    format!(
        "{}{}{code}",
        "&".repeat(needs.saturating_sub(has)),
        "*".repeat(has.saturating_sub(needs))
    )
}

/// A method of the holder.
struct Wrapper<'a> {
    name: &'a str,
    /// Each has its type in Java.
    parameters: Vec<(String, String)>,
    body: String,
    returns: bool,
}

/// Writes the holder for a list of functions. Each method ends by copying the global roots into fields.
pub fn holder(list: &Holder<'_>, files: &[&SourceFile]) -> String {
    let (language, first) =
        (files[0].language, list.functions.first().map(|&(function, _)| function));
    let (this, new) = (if language.name == "python" { "self" } else { "this" }, language.style.new);
    let owner = first.and_then(|it| it.owner()).unwrap_or_default();
    let is_java = language.name == "java";
    let global = |name: &str| if is_java { format!("{owner}.{name}") } else { name.to_owned() };
    let roots = list.roots.iter().map(|root| {
        if root.is_global { global(&root.name) } else { format!("{this}.{}", root.name) }
    });
    let receiver = match list.functions.iter().all(|(it, _)| it.is_static) {
        _ if owner.is_empty() => String::new(),
        true => format!("{owner}."),
        false => format!("{new}{owner}()."),
    };
    let writer = Writer { list, files, roots: roots.collect(), receiver };
    let node = list
        .node
        .iter()
        .flat_map(|node| node.class.owners.iter().chain([&node.class.name]))
        .join(".");
    let is_text =
        list.node.as_ref().is_some_and(|node| matches!(node.value, Some((_, Form::Text))));
    let with_node = |value: &str| {
        Some(writer.first_node(&node, &format!("{}{value}", if is_text { "\"\" + " } else { "" })))
    };
    let record = if let Keeper::Record(record) = list.keeper { Some(&record.name) } else { None };
    let made = record.map(|name| format!("{} = {new}{name}()", writer.roots[0]));
    let empty = made
        .into_iter()
        .chain(writer.start(with_node("0").filter(|_| list.start == Start::Sentinel)))
        .join("; ");
    let one = match list.start {
        Start::OneNode | Start::EmptyOrOneNode => writer.start(with_node("first")).join("; "),
        Start::Empty | Start::Sentinel => empty.clone(),
    };
    let globals = list
        .roots
        .iter()
        .filter(|root| root.is_global)
        .map(|root| &*root.name)
        .chain(list.counts.iter().copied())
        .collect_vec();
    let look: String =
        globals.iter().map(|name| format!("{this}.{name} = {}; ", global(name))).collect();
    let ways = list.methods().unique_by(|way| (&way.function.name, way.usage.forms()));
    let wrappers = ways.map(|way| wrapper(&writer, way, &node)).collect_vec();
    match language.name {
        "python" => in_python(&wrappers, [&empty, &one], &look, &globals),
        "javascript" => in_javascript(&wrappers, [&empty, &one], &look),
        _ => {
            let fields = list.roots.iter().enumerate().map(|(place, root)| {
                format!("{} {}; ", record.filter(|_| place == 0).unwrap_or(&node), root.name)
            });
            let fields: String =
                fields.chain(list.counts.iter().map(|name| format!("int {name}; "))).collect();
            in_java(&wrappers, [&empty, &one], &look, &fields)
        }
    }
}

fn wrapper<'a>(writer: &Writer<'_>, way: &Method<'a>, node: &str) -> Wrapper<'a> {
    let declared = way
        .arguments
        .iter()
        .filter_map(|it| if let Argument::Slot(declared) = it { Some(declared) } else { None });
    let parameters =
        declared.zip(way.usage.forms()).enumerate().map(|(place, (declared, form))| {
            let in_java = match form {
                Form::Node | Form::Member => node.to_owned(),
                Form::Boxed if declared.base.len() == 1 => "Integer".to_owned(),
                _ => declared.base.clone() + &"[]".repeat(declared.pointers),
            };
            (in_java, format!("circle{place}"))
        });
    let parameters = parameters.collect_vec();
    let names = parameters.iter().map(|(_, name)| name.clone()).collect_vec();
    let (call, returns) = (
        writer.call(way, &writer.arguments(way, &names, "", "")),
        way.result_goes_to.is_none() && way.function.returns.base != "void",
    );
    Wrapper {
        name: &way.function.name,
        parameters,
        body: format!("{}{call}", if returns { "return " } else { "" }),
        returns,
    }
}

impl Wrapper<'_> {
    fn names(&self) -> String {
        self.parameters.iter().map(|(_, name)| name).join(", ")
    }
}

fn in_python(
    wrappers: &[Wrapper<'_>],
    [empty, one]: [&str; 2],
    look: &str,
    globals: &[&str],
) -> String {
    let globals = if globals.is_empty() {
        "pass".to_owned()
    } else {
        format!("global {}", globals.join(", "))
    };
    let methods = wrappers.iter().map(|it| {
        format!(
            " def {}(self, {}):\n  {globals}\n  try: {}\n  finally: {look}pass\n",
            it.name,
            it.names(),
            it.body
        )
    });
    let start = format!(
        " def __init__(self, first=None):\n  {globals}\n  if first is None: {empty}\n  else: {one}\n  {look}pass\n"
    );
    format!("\n\nclass {HOLDER}:\n{start}{}", methods.format(""))
}

fn in_javascript(wrappers: &[Wrapper<'_>], [empty, one]: [&str; 2], look: &str) -> String {
    let methods = wrappers.iter().map(|it| {
        format!("{}({}) {{ try {{ {}; }} finally {{ {look}}} }} ", it.name, it.names(), it.body)
    });
    let start = format!(
        "constructor(first) {{ if (first === undefined) {{ {empty}; }} else {{ {one}; }} {look}}}"
    );
    format!("\n;class {HOLDER} {{ {start} {}}}", methods.format(""))
}

/// It has only one line, so that the lines after it keep their numbers.
fn in_java(wrappers: &[Wrapper<'_>], [empty, one]: [&str; 2], look: &str, fields: &str) -> String {
    let methods = wrappers.iter().map(|it| {
        let parameters =
            it.parameters.iter().map(|(declared, name)| format!("{declared} {name}")).join(", ");
        let result = if it.returns { "Object" } else { "void" };
        format!(
            "{result} {}({parameters}) throws Exception {{ try {{ {}; }} finally {{ {look}}} }} ",
            it.name, it.body
        )
    });
    let starts = format!(
        "{HOLDER}() throws Exception {{ {empty}; {look}}} {HOLDER}(int first) throws Exception {{ {one}; {look}}}"
    );
    format!(" static class {HOLDER} {{ {fields}{starts} {}}} ", methods.format(""))
}
