//! Writes the holder for a list in C or C++. It knows every type from the outline, so it needs no templates.

use itertools::Itertools;

use super::fields;
use crate::languages::class;
use crate::languages::holder::node::form;
use crate::languages::holder::shape::{Argument, Holder, Keeper, Method, Node, Start};
use crate::languages::holder::write::Writer;
use crate::languages::language::SourceFile;
use crate::languages::outline::{Declared, Type, Variable};
use crate::process::call::Form;

struct Glue<'a> {
    writer: Writer<'a>,
    node: &'a Node<'a>,
    is_c: bool,
}

/// Defines `circle_obey`. Without nodes there is nothing to call, but the compiler may still find an error.
pub fn obey(list: &Holder<'_>, files: &[&SourceFile]) -> String {
    let Some(node) = list.node.as_ref().filter(|node| node.value.is_some()) else {
        return "#include \"driver.h\"\nvoid circle_obey(const struct circle_call* circle) { (void)circle; }\n".to_owned();
    };
    let roots =
        list.roots.iter().enumerate().map(|(place, root)| match (root.is_global, root.pointers) {
            (true, _) => root.name.clone(),
            (_, 0) => format!("(*circle_root{place})"),
            _ => format!("circle_root{place}"),
        });
    let receiver = list.class().map_or("", |_| "circle_root0->").to_owned();
    let glue = Glue {
        writer: Writer { list, files, roots: roots.collect(), receiver },
        node,
        is_c: files[0].language.name == "c",
    };
    let (fields, told) = glue.fields();
    let ways = list.methods().unique_by(|way| (&way.function.name, way.usage.forms()));
    let stops_cin = files
        .iter()
        .any(|file| file.outline.code.has("cin >>"))
        .then_some("std::cin.exceptions(std::ios::failbit);");
    format!(
        "#include \"driver.h\"\n{}{}#ifdef CIRCLE_FIELDS\n{fields}#endif\n\
         void circle_obey(const struct circle_call* circle) {{\n\
         #ifdef CIRCLE_FIELDS\nif (circle_is(circle, \"nodes\")) {{\n{told}circle_add_snapshot(&circle_list_tag, &circle_list_tag);\n}}\n#endif\n\
         if (circle_is(circle, \"new\")) {{ {} {} }}\n{}}}\n",
        glue.variables(),
        glue.node_functions(),
        stops_cin.unwrap_or_default(),
        glue.start(),
        ways.map(|way| glue.call(way)).format("")
    )
}

impl Glue<'_> {
    fn type_name(&self, class: &Type) -> String {
        match (self.is_c, class.has_tag) {
            (true, true) => format!("struct {}", class.name),
            (true, false) => class.name.clone(),
            _ => fields::path(self.writer.files, class).unwrap_or(format!("{}<int>", class.name)),
        }
    }

    fn variables(&self) -> String {
        let node = self.type_name(self.node.class);
        let first = match self.writer.list.keeper {
            Keeper::Object(class) | Keeper::Record(class) => self.type_name(class),
            Keeper::Head => node.clone(),
        };
        format!(
            "typedef {node} circle_node;\ntypedef {first} circle_keeper;\n\
             static circle_keeper* circle_root0 CIRCLE_SPARE;\nstatic circle_node* circle_root1 CIRCLE_SPARE;\n"
        )
    }

    /// Lists what leads to the nodes or counts them, each with its name and its code.
    fn root_fields(&self) -> Vec<(&str, String, Declared)> {
        let Writer { list, files, roots, .. } = &self.writer;
        let pointer =
            Declared { base: self.node.class.name.clone(), pointers: 1, ..Declared::default() };
        let number = Declared { base: "int".to_owned(), ..Declared::default() };
        let heads =
            list.heads().map(|(place, root)| (&*root.name, roots[place].clone(), pointer.clone()));
        let counts = list.counts.iter().map(|&name| (name, name.to_owned(), number.clone()));
        let own = match list.keeper {
            Keeper::Object(class) | Keeper::Record(class) if class.name != self.node.class.name => {
                class::lineage(files, &class.name)
            }
            _ => Vec::new(),
        };
        let member = if list.roots[0].pointers == 0 { "." } else { "->" };
        let own = own
            .into_iter()
            .flat_map(|class| &class.fields)
            .map(|it| (&*it.name, format!("{}{member}{}", roots[0], it.name), it.declared.clone()));
        own.chain(heads).chain(counts).collect()
    }

    /// Gives a plain pointer to the node that `code` leads to, if it leads to one.
    fn link(&self, code: &str, declared: &Declared) -> Option<String> {
        let resolved = class::resolved(self.writer.files, declared);
        let aliases = self
            .writer
            .files
            .iter()
            .flat_map(|file| &file.outline.aliases)
            .filter(|it| it.name == declared.name());
        let written = aliases
            .map(|it| it.declared.name())
            .chain([declared.name()])
            .find(|name| name.ends_with("_ptr"));
        match (resolved.name() == self.node.class.name, resolved.pointers, written) {
            (true, 1, Some("weak_ptr")) => Some(format!("{code}.lock().get()")),
            (true, 1, Some(_)) => Some(format!("{code}.get()")),
            (true, 1, None) => Some(code.to_owned()),
            (true, 0, _) => Some(format!("&{code}")),
            _ => None,
        }
    }

    fn text(&self, code: &str, declared: &Declared) -> String {
        if class::resolved(self.writer.files, declared).pointers > 0 {
            code.to_owned()
        } else {
            format!("{code}.c_str()")
        }
    }

    /// Gives a function for each field that writes it, and the code that tells the driver of them.
    fn fields(&self) -> (String, String) {
        let of_node = |it: &'_ Variable| {
            (
                it.name.clone(),
                format!("((circle_node*)circle_self)->{}", it.name),
                it.declared.clone(),
            )
        };
        let in_nodes = self
            .node
            .value
            .iter()
            .map(|&(field, _)| field)
            .chain(self.node.links.iter().copied())
            .map(of_node);
        let in_list = self
            .root_fields()
            .into_iter()
            .map(|(name, code, declared)| (name.to_owned(), code, declared));
        let all = in_list.map(|field| ("list", field)).chain(in_nodes.map(|field| ("node", field)));
        let written = all.filter_map(|(owner, (name, code, declared))| {
            let statement = match (self.link(&code, &declared), form(self.writer.files, &declared))
            {
                (Some(link), _) => format!("circle_add_link({link}, &circle_node_tag)"),
                (_, Some(Form::Number)) => {
                    format!("circle_add_number(&{code}, sizeof {code}, (long long){code}, 0)")
                }
                (_, Some(Form::Text)) if owner == "node" => {
                    format!("circle_add_digits({})", self.text(&code, &declared))
                }
                _ => return None,
            };
            Some((owner, name, statement))
        });
        let (functions, told): (String, String) = written.enumerate().map(|(place, (owner, name, statement))| {
            let function = format!("static void circle_read{place}(const void* circle_self) {{ (void)circle_self; {statement}; }}\n");
            (function, format!("circle_know_field({place}, &circle_{owner}_tag, \"{owner}\", \"{name}\", circle_read{place});\n"))
        }).unzip();
        (format!("static char circle_list_tag, circle_node_tag;\n{functions}"), told)
    }

    /// Defines how a new node is made, and how the node with some value is found, if they are needed.
    fn node_functions(&self) -> String {
        let (Some((field, form)), list) = (self.node.value, self.writer.list) else {
            return String::new();
        };
        let needs = |form| list.methods().any(|way| way.usage.forms().contains(&form));
        let (own, value) = (
            format!("circle_at->{}", field.name),
            if form == Form::Text { "circle_text(circle_value)" } else { "circle_value" },
        );
        let mut functions = String::new();
        if needs(Form::Node) || (list.class().is_none() && list.start != Start::Empty) {
            let made = match self.writer.constructor_arguments(value, "nullptr") {
                None if self.is_c || self.uses_malloc() => {
                    "(circle_node*)circle_zeros(sizeof(circle_node))".to_owned()
                }
                arguments => format!("new circle_node({})", arguments.unwrap_or_default()),
            };
            let is_array = form == Form::Text
                && self
                    .writer
                    .files
                    .iter()
                    .any(|file| file.outline.code.has(&format!("char {} [", field.name)));
            let set = if is_array {
                format!("__builtin_strcpy({own}, {value})")
            } else {
                format!("{own} = {value}")
            };
            functions += &format!(
                "static circle_node* circle_new_node(int circle_value) {{ circle_node* circle_at = {made}; {set}; return circle_at; }}\n"
            );
        }
        if needs(Form::Member) {
            let starts = self
                .root_fields()
                .into_iter()
                .filter_map(|(_, code, declared)| self.link(&code, &declared))
                .join(", ");
            let step = self
                .link(
                    &format!("circle_at->{}", self.node.links[0].name),
                    &self.node.links[0].declared,
                )
                .unwrap_or_default();
            let number = if form == Form::Text {
                format!("circle_number({})", self.text(&own, &field.declared))
            } else {
                own
            };
            functions += &format!(
                "static circle_node* circle_member(int circle_value) {{ circle_node* circle_starts[] = {{{starts}}}; \
                 CIRCLE_FIND(circle_node, circle_starts, {step}, {number} == circle_value); }}\n"
            );
        }
        functions
    }

    fn uses_malloc(&self) -> bool {
        self.writer.files.iter().any(|file| file.outline.code.calls("malloc"))
    }

    fn start(&self) -> String {
        let (writer, list) = (&self.writer, self.writer.list);
        let (first, head) = ("circle_int(circle, 0)", &writer.roots[0]);
        let made = if self.is_c {
            "(circle_keeper*)circle_zeros(sizeof(circle_keeper))"
        } else {
            "new circle_keeper()"
        };
        let with_node = |value: &str| {
            writer.start(Some(vec![format!("{head} = circle_new_node({value})")])).join("; ")
        };
        let empty = writer.start(None).join("; ");
        match (list.keeper, list.start, &list.init) {
            (Keeper::Object(_), _, Some(constructor)) => {
                let values =
                    constructor.usage.forms().into_iter().map(|form| {
                        if form == Form::Many { "circle_one" } else { first }.to_owned()
                    });
                let is_array =
                    constructor.arguments.iter().any(|it| matches!(it, Argument::Length));
                let declared =
                    if is_array { "int circle_one[]" } else { "CIRCLE_SPARE int circle_one" };
                let arguments = writer.arguments(constructor, &values.collect_vec(), "1", "");
                format!("{declared} = {{{first}}}; circle_root0 = new circle_keeper({arguments});")
            }
            (Keeper::Object(_), ..) => format!("circle_root0 = {made};"),
            (Keeper::Record(_), ..) if list.roots[0].is_global && list.roots[0].pointers > 0 => {
                format!("{head} = {made}; {empty};")
            }
            (Keeper::Record(_), ..) => format!("circle_root0 = {made}; {empty};"),
            (Keeper::Head, Start::Empty, _) => format!("{empty};"),
            (Keeper::Head, Start::Sentinel, _) => format!("{};", with_node("0")),
            (Keeper::Head, ..) => {
                format!("if ({first} == 0) {{ {empty}; }} else {{ {}; }}", with_node(first))
            }
        }
    }

    fn call(&self, way: &Method<'_>) -> String {
        let (forms, mut variables) = (way.usage.forms(), String::new());
        let declared = way
            .arguments
            .iter()
            .filter_map(|it| if let Argument::Slot(declared) = it { Some(declared) } else { None });
        let mut values = Vec::new();
        for (place, (&form, declared)) in forms.iter().zip(declared).enumerate() {
            let number = format!("circle_int(circle, {place})");
            let (kind, value) = match form {
                Form::Number | Form::Boxed => (self.number_type(declared), number),
                Form::Text => (&*declared.base, format!("circle_text({number})")),
                Form::Node => ("", format!("circle_new_node({number})")),
                Form::Member => ("", format!("circle_member({number})")),
                Form::Many if declared.pointers > 0 => ("", "circle->circle_many".to_owned()),
                Form::Many => (
                    &*declared.base,
                    format!(
                        "{}(circle->circle_many, circle->circle_many + {number})",
                        declared.base
                    ),
                ),
            };
            let needs_variable = declared.is_reference && !declared.is_read_only;
            variables
                .extend(needs_variable.then(|| format!("{kind} circle_value{place} = {value}; ")));
            values.push(if needs_variable { format!("circle_value{place}") } else { value });
        }
        let spare = way
            .arguments
            .iter()
            .find_map(|it| if let Argument::Spare(declared) = it { Some(declared) } else { None });
        variables.extend(
            spare.map(|declared| format!("{} circle_spare = 0; ", self.number_type(declared))),
        );
        let length = format!(
            "circle_int(circle, {})",
            forms.iter().position(|&form| form == Form::Many).unwrap_or(0)
        );
        let call =
            self.writer.call(way, &self.writer.arguments(way, &values, &length, "circle_spare"));
        let returns = class::resolved(self.writer.files, &way.function.returns);
        // A function that has no `return` gives whatever a register holds.
        let has_result = way.result_goes_to.is_none() && way.function.code.matches(" return [^;]");
        let kind = match (returns.pointers, form(self.writer.files, &returns)) {
            _ if !has_result || (returns.pointers, returns.name()) == (0, "void") => "_VOID",
            (1.., _) => "_POINTER",
            (_, None) if self.is_c && !["bool", "_Bool"].contains(&returns.name()) => "_VOID",
            _ => "",
        };
        let letters: String = forms.iter().map(|form| form.letter()).collect();
        format!(
            "if (circle_is(circle, \"{} {letters}\")) {{ {variables}CIRCLE_CALL{kind}({call}); }}\n",
            way.function.name
        )
    }

    /// A template is used with `int`.
    fn number_type<'a>(&self, declared: &'a Declared) -> &'a str {
        let is_template = self
            .writer
            .files
            .iter()
            .flat_map(|file| file.types())
            .any(|it| it.type_parameters.contains(&declared.base));
        if is_template { "int" } else { &declared.base }
    }
}
