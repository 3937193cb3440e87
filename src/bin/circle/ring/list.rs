//! Says what the tests know of a list before it runs: its methods, and how its author would write each call.

use itertools::Itertools;

use crate::languages::holder::shape::{Holder, Keeper, LeftOut, Start, Usage};
use crate::languages::holder::write::Writer;
use crate::languages::language::SourceFile;
use crate::process::call::{Call, Form, MANY};

#[derive(Default)]
pub struct List {
    pub name: String,
    pub start: Start,
    /// Without declared types, its values may be numbers or strings.
    pub has_no_types: bool,
    /// Functions, and classes in C++, often leave it to their caller to check a position.
    pub trusts_positions: bool,
    pub methods: Vec<Method>,
    /// Every public method in its order, and the reason if it cannot be called.
    pub names: Vec<(String, Option<LeftOut>)>,
    /// The code that makes an empty list, and one with the value `{0}`. A class needs none.
    starts: Option<[String; 2]>,
    /// The code that makes a node with the value `{}`.
    new_node: String,
}

pub struct Method {
    pub name: String,
    pub usage: Usage,
    /// Its arguments are `{0}` and `{1}`, and the length of an array is `{n}`.
    code: String,
}

impl List {
    pub fn of(holder: &Holder<'_>, files: &[&SourceFile]) -> Self {
        let (writer, language) = (Writer::for_report(holder, files), files[0].language);
        let places = ["{0}", "{1}"].map(String::from);
        let methods = holder.methods().map(|way| Method {
            name: way.function.name.clone(),
            usage: way.usage.clone(),
            code: writer.call(way, &writer.arguments(way, &places, "{n}", "result")),
        });
        let node = holder.node.as_ref().map_or("Node", |node| &node.class.name);
        let record =
            if let Keeper::Record(record) = holder.keeper { Some(&record.name) } else { None };
        let is_made = holder.init.as_ref().is_some_and(|init| init.result_goes_to.is_some());
        let made = record.filter(|_| !is_made).map(|name| match language.family {
            "c" => format!("{name} {}", holder.roots[0].name),
            _ => format!("{} = {}{name}()", holder.roots[0].name, language.style.new),
        });
        let with_node = |value| Some(writer.first_node(node, value));
        let empty = made
            .into_iter()
            .chain(writer.start(with_node("0").filter(|_| holder.start == Start::Sentinel)));
        Self {
            name: holder.name.to_owned(),
            start: holder.start,
            has_no_types: language.traits.is_script,
            trusts_positions: holder.class().is_none() || language.family == "c",
            methods: methods.collect(),
            names: holder
                .functions
                .iter()
                .map(|(it, ways)| (it.name.clone(), ways.as_ref().err().copied()))
                .collect(),
            starts: holder.class().is_none().then(|| {
                [empty.collect_vec(), writer.start(with_node("{0}"))].map(|it| it.join("; "))
            }),
            new_node: if language.name == "c" {
                "new_node({})".to_owned()
            } else {
                format!("{}{node}({{}})", language.style.new)
            },
        }
    }

    pub fn method_of(&self, call: &Call) -> Option<&Method> {
        let Call::Exact { name, arguments, .. } = call else { return None };
        self.methods.iter().find(|it| {
            it.name == *name && it.usage.forms().iter().eq(arguments.iter().map(|(form, _)| form))
        })
    }

    /// Writes `call` as a statement without its end.
    pub fn code(&self, call: &Call) -> Option<String> {
        let arguments = match call {
            Call::New { arguments, .. } => {
                return Some(
                    self.starts.as_ref()?[arguments.len()]
                        .replace("{0}", &arguments.iter().join("")),
                );
            }
            Call::Exact { arguments, .. } => arguments,
            _ => return None,
        };
        let fill = |code: String, (place, &(form, number)): (usize, &(Form, i64))| {
            let value = match form {
                Form::Number | Form::Boxed => number.to_string(),
                Form::Text => format!("\"{number}\""),
                Form::Node => self.new_node.replace("{}", &number.to_string()),
                Form::Member => format!("node_with({number})"),
                Form::Many => format!("[{}]", MANY[..number as usize].iter().join(", ")),
            };
            code.replace(&format!("{{{place}}}"), &value).replace("{n}", &number.to_string())
        };
        Some(arguments.iter().enumerate().fold(self.method_of(call)?.code.clone(), fill))
    }
}
