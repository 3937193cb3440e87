//! Says in which ways one function of a list can be called, or why it is left out.

use itertools::Itertools;

use super::input::{self, Reading};
use super::node;
use super::shape::{Argument, Keeper, LeftOut, Method, Node, Root, Slot, Usage};
use super::usage::{Main, NULL};
use crate::languages::class;
use crate::languages::language::SourceFile;
use crate::languages::outline::{Declared, Function, Parameter, Type};
use crate::process::call::Form;
use crate::vocabulary::promise::{self, Verb};
use crate::vocabulary::words::Words;
use crate::vocabulary::{
    ADD, ALL, CLEAR, DEMO, FIRST_NODE, FREE, LIST, LOOK_FOR, MAKE, MANY, NEXT_LINK, REMOVE, TAIL,
};

const MAX_SLOTS: usize = 2;
const COLLECTIONS: [&str; 4] = ["vector", "List", "ArrayList", "list"];

/// What a parameter takes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Takes {
    Node,
    Record,
    Number(Form),
    /// The function gives a number through it.
    Result,
    Other,
}

/// Knows the types of one list.
pub struct Types<'a, 'b> {
    pub files: &'b [&'a SourceFile],
    pub node: Option<&'b Node<'a>>,
    /// The type that stands for the whole list.
    pub record: Option<&'a Type>,
}

pub struct Reader<'a, 'b> {
    pub types: Types<'a, 'b>,
    pub keeper: Keeper<'a>,
    pub roots: &'b [Root],
    pub main: &'b Main,
}

impl<'a> Types<'a, '_> {
    pub fn functions(&self) -> impl Iterator<Item = &'a Function> {
        self.files.iter().flat_map(|file| file.functions())
    }

    pub fn is_native(&self) -> bool {
        self.files[0].language.family == "c"
    }

    pub fn resolved(&self, declared: &Declared) -> Declared {
        class::resolved(self.files, declared)
    }

    pub fn of(&self, declared: &Declared) -> Takes {
        let declared = self.resolved(declared);
        let is_node = self.node.map_or(declared.name().to_lowercase().contains("nod"), |it| {
            it.class.name == declared.name()
        });
        match node::form(self.files, &declared) {
            _ if is_node => Takes::Node,
            _ if self.record.is_some_and(|it| it.name == declared.name()) => Takes::Record,
            form => form.map_or(Takes::Other, Takes::Number),
        }
    }

    pub fn takes(&self, function: &Function, parameter: &Parameter) -> Takes {
        let (name, code, declared) =
            (&parameter.name, &function.code, self.resolved(&parameter.declared));
        let makes_a_list = MAKE.are_in(&function.name) || function.is_constructor();
        if self.files[0].language.traits.is_script {
            let has = |field: &str| code.has(&format!("{name} . {field}"));
            let has_link = has("next")
                || self.node.is_some_and(|it| it.links.iter().any(|link| has(&link.name)));
            let is_node = has_link
                || ["node", "head", "last", "tail", "root"]
                    .iter()
                    .any(|end| name.to_lowercase().ends_with(end));
            let is_record =
                self.record.is_some_and(|it| it.fields.iter().any(|field| has(&field.name)));
            return match (is_node, is_record, MANY.are_in(name) || name.is_empty()) {
                (true, ..) => Takes::Node,
                (_, true, _) => Takes::Record,
                (.., true) if makes_a_list => Takes::Number(Form::Many),
                (.., true) => Takes::Other,
                _ => Takes::Number(Form::Number),
            };
        }
        let is_set = code.has(&format!("{name} =")) && !declared.is_read_only;
        let has_numbers = (declared.pointers, declared.name()) == (1, "int")
            || (declared.pointers == 0
                && COLLECTIONS.contains(&declared.name())
                && matches!(declared.argument(), Some("int" | "Integer")));
        match self.of(&declared) {
            Takes::Number(Form::Number) if declared.is_reference && is_set => Takes::Result,
            Takes::Other if has_numbers && is_set && self.is_native() => Takes::Result,
            Takes::Other if has_numbers && makes_a_list => Takes::Number(Form::Many),
            other => other,
        }
    }

    /// Gives the place of the first parameter that takes a node or the list.
    pub fn list_parameter(&self, function: &Function) -> Option<usize> {
        function
            .parameters
            .iter()
            .position(|it| matches!(self.takes(function, it), Takes::Node | Takes::Record))
    }
}

impl<'a> Reader<'a, '_> {
    pub fn ways(
        &self,
        file: &SourceFile,
        function: &'a Function,
    ) -> Result<Vec<Method<'a>>, LeftOut> {
        if let Some(why) = self.reason_to_leave_out(function) {
            return Err(why);
        }
        let others =
            self.types.functions().filter(|it| it.name != function.name && it.name != "main");
        let reading = input::of(file, function, others.collect())?;
        // Only a class is called by reflection, which can leave out an optional argument.
        let (required, all) = (function.required_parameters(), function.parameters.len());
        let counts =
            required..=if matches!(self.keeper, Keeper::Object(_)) { all } else { required };
        let (ways, reasons): (Vec<_>, Vec<_>) =
            counts.map(|count| self.way(function, count)).partition_result();
        let ways = ways.into_iter().flat_map(|way| self.with_input(way, &reading));
        let ways = ways.filter(|way| way.usage.slots.len() <= MAX_SLOTS).collect_vec();
        if ways.is_empty() {
            Err(reasons.first().copied().unwrap_or(LeftOut::Arguments))
        } else {
            Ok(ways)
        }
    }

    /// Calls `function` with its first `count` parameters.
    pub fn way(&self, function: &'a Function, count: usize) -> Result<Method<'a>, LeftOut> {
        let (mut arguments, mut slots) = (Vec::new(), Vec::<Slot>::new());
        for (place, parameter) in function.parameters.iter().enumerate().take(count) {
            let declared = self.types.resolved(&parameter.declared);
            let is_new = |root| {
                !arguments
                    .iter()
                    .any(|it| matches!(it, Argument::Root { place, .. } if *place == root))
            };
            let follows_array = self.types.is_native()
                && matches!(arguments.last(), Some(Argument::Slot(it)) if it.pointers > 0)
                && slots.last().is_some_and(|it| it.form == Some(Form::Many));
            let form = match (
                self.types.takes(function, parameter),
                self.root_for(function, place).filter(|&root| is_new(root)),
            ) {
                (_, Some(place)) => Err(Argument::Root { place, pointers: declared.pointers }),
                (Takes::Number(Form::Number), _) if follows_array => Err(Argument::Length),
                (Takes::Number(form), _) => Ok(form),
                (Takes::Result, _) => Err(Argument::Spare(declared.clone())),
                (Takes::Node, _)
                    if !parameter.is_optional
                        && declared.pointers <= 1
                        && !declared.is_reference =>
                {
                    Ok(self.form_of_node(function, parameter, !arguments.is_empty())?)
                }
                (Takes::Node | Takes::Record | Takes::Other, _) => return Err(LeftOut::Arguments),
            };
            slots.extend(
                form.as_ref().ok().map(|&form| self.slot(function, &parameter.name, Some(form))),
            );
            arguments.push(form.err().unwrap_or(Argument::Slot(declared)));
        }
        let result_goes_to = self.result_goes_to(function, &arguments);
        let usage = Usage {
            slots,
            reads_many: false,
            needs_nodes: self.needs_nodes(function),
            expects_open_ring: self.expects_open_ring(function),
        };
        Ok(Method { function, arguments, result_goes_to, usage })
    }

    /// A branch may skip a read, so each number of reads is a way. A run shows which is right.
    fn with_input(&self, way: Method<'a>, reading: &Reading) -> Vec<Method<'a>> {
        let with = |names: &[String], count: usize| {
            let mut way = way.clone();
            let name = |place: usize| if names.len() == count { &names[place] } else { "" };
            way.usage
                .slots
                .extend((0..count).map(|place| self.slot(way.function, name(place), None)));
            way
        };
        match reading {
            Reading::Nothing => vec![way],
            Reading::InALoop => {
                vec![Method { usage: Usage { reads_many: true, ..way.usage }, ..way }]
            }
            Reading::Numbers(names) => (1..=MAX_SLOTS).map(|count| with(names, count)).collect(),
        }
    }

    fn slot(&self, function: &Function, name: &str, form: Option<Form>) -> Slot {
        let value = self
            .types
            .node
            .and_then(|node| node.value)
            .map(|(field, _)| &field.name)
            .filter(|_| !name.is_empty());
        let is_compared = |value| {
            function
                .code
                .matches(&format!(r" {value} [=!]==? {name} | {name} [=!]==? \w+ (\.|->) {value} "))
        };
        Slot {
            name: name.to_owned(),
            form,
            is_key: form == Some(Form::Member) || value.is_some_and(is_compared),
        }
    }

    /// Finds the root that the parameter at `place` takes.
    fn root_for(&self, function: &Function, place: usize) -> Option<usize> {
        let parameter = &function.parameters[place];
        match (self.types.takes(function, parameter), self.keeper) {
            (Takes::Record, Keeper::Record(_)) => Some(0),
            (Takes::Node, Keeper::Head) => {
                let given = self.main.variable(function, place);
                let name = given.unwrap_or(&parameter.name);
                let is_head = FIRST_NODE.are_in(name) || TAIL.are_in(name);
                let is_copy = self
                    .roots
                    .iter()
                    .any(|root| self.main.code.has(&format!("{name} = {}", root.name)));
                // Where the head is global, a function that changes the list may take some other node.
                let may_take_other = self.roots[0].is_global
                    && (ADD.are_in(&function.name) || REMOVE.are_in(&function.name));
                let is_first =
                    self.types.list_parameter(function) == Some(place) && !may_take_other;
                let is_other_code = self
                    .main
                    .argument(function, place)
                    .is_some_and(|tokens| given.is_none() && tokens.len() > 1);
                let alike = self
                    .roots
                    .iter()
                    .position(|root| TAIL.are_in(&root.name) == TAIL.are_in(name))
                    .unwrap_or(0);
                let same = self.roots.iter().position(|root| root.name == name);
                same.or(((is_head || is_first) && !is_copy).then_some(alike))
                    .filter(|_| !is_other_code)
            }
            _ => None,
        }
    }

    /// A function that adds takes a new node, or the node beside which it adds. One that removes takes that node.
    fn form_of_node(
        &self,
        function: &Function,
        parameter: &Parameter,
        follows_list: bool,
    ) -> Result<Form, LeftOut> {
        let knows_list =
            follows_list || matches!(self.keeper, Keeper::Object(_)) || self.roots[0].is_global;
        let given = function
            .parameters
            .iter()
            .enumerate()
            .filter(|&(place, it)| !it.is_optional && self.root_for(function, place).is_none());
        let is_new = given.count() == 1 || Words("new").are_in(&parameter.name);
        let language = self.types.files[0].language;
        match promise::verb(&function.name) {
            _ if !knows_list => Err(LeftOut::Helper),
            _ if self.types.is_native() && parameter.declared.name().ends_with("_ptr") => {
                Err(LeftOut::Arguments)
            }
            Some(Verb::Add) if is_new && language.name == "javascript" => Err(LeftOut::Arguments),
            Some(Verb::Add) if is_new => Ok(Form::Node),
            Some(Verb::Add | Verb::Remove) => Ok(Form::Member),
            _ => Err(LeftOut::Arguments),
        }
    }

    fn result_goes_to(&self, function: &Function, arguments: &[Argument]) -> Option<usize> {
        let wanted = match self.keeper {
            Keeper::Object(_) => return None,
            Keeper::Record(_) => Takes::Record,
            Keeper::Head => Takes::Node,
        };
        let is_script = self.types.files[0].language.traits.is_script;
        if !function.code.has("return")
            || !(is_script || self.types.of(&function.returns) == wanted)
        {
            return None;
        }
        let given = arguments.iter().zip(&function.parameters).find_map(|(argument, parameter)| {
            match *argument {
                Argument::Root { place, .. } => Some((place, &parameter.name)),
                _ => None,
            }
        });
        let kept = self
            .main
            .keeper_of(function)
            .and_then(|name| self.roots.iter().position(|root| root.name == name));
        let makes = MAKE.are_in(&function.name) && given.is_none();
        let returns_its_list = given.is_some_and(|(_, name)| {
            function.code.matches(&format!(r" return {name} [^.(\[-]| return {name} $"))
        });
        let changes = !self.main.calls(function)
            && !is_script
            && promise::verb(&function.name) == Some(Verb::Add);
        let is_new_list = (makes || returns_its_list || (changes && given.is_some()))
            && !LOOK_FOR.are_in(&function.name);
        kept.or(is_new_list.then(|| given.map_or(0, |(place, _)| place)))
    }

    fn reason_to_leave_out(&self, function: &Function) -> Option<LeftOut> {
        let (name, code) = (&function.name, &function.code);
        let is_called = self.types.functions().any(|it| it.name != *name && it.code.calls(name));
        let has_main = self
            .types
            .functions()
            .any(|it| it.name != *name && self.main.calls(it) && !it.is_constructor());
        let is_of_functions = !matches!(self.keeper, Keeper::Object(_));
        // Such a function does not promise to leave a list that can be used again.
        let removes_all =
            CLEAR.are_in(name) || (REMOVE.are_in(name) && (LIST.are_in(name) || ALL.are_in(name)));
        let forgets = removes_all
            && function.parameters.len() <= 1
            && !code.matches(&format!(" (=|return) {NULL} "));
        let frees_record = function.parameters.iter().any(|it| {
            self.types.takes(function, it) == Takes::Record
                && code.matches(&format!(r" (free \(|delete)( \*)? {} [);]", it.name))
        });
        let ends = self.types.is_native()
            && (FREE.are_in(name) || frees_record || (forgets && is_of_functions));
        let reasons = [
            (LeftOut::Demo, DEMO.are_in(name)),
            (LeftOut::CallsMain, code.calls("main")),
            (LeftOut::EndsTheList, ends),
            (
                LeftOut::Helper,
                is_of_functions && is_called && has_main && !self.main.calls(function),
            ),
            (LeftOut::NeedsMain, self.needs_main(function)),
        ];
        reasons.into_iter().find(|&(_, applies)| applies).map(|(reason, _)| reason)
    }

    fn needs_main(&self, function: &Function) -> bool {
        let is_scripts = self.types.files[0].language.traits.is_script
            && !matches!(self.keeper, Keeper::Object(_));
        let typed = self.types.files.iter().flat_map(|file| {
            let statics = file.types().flat_map(|it| &it.fields).filter(|it| it.is_static);
            file.outline
                .globals
                .iter()
                .chain(statics)
                .map(|it| &it.name)
                .chain(file.outline.variables.iter().filter(|_| is_scripts))
        });
        let is_used = |name: &&String| {
            function.uses(name)
                && self.main.code.has(name)
                && self.roots.iter().all(|root| root.name != **name)
        };
        typed.filter(is_used).any(|name| {
            let sets = format!(r" {name} (=|\+\+|--|\+=|-=) |(&|>>|\+\+|--) {name} ");
            let main_sets =
                if is_scripts { format!(r" {name} (= int \( input|\+=|-=)") } else { sets.clone() };
            // `main` may count the nodes for the functions.
            self.main.code.matches(&main_sets)
                && self.types.functions().all(|it| DEMO.are_in(&it.name) || !it.code.matches(&sets))
        })
    }

    /// A class in Java or in a script must always work when it is empty.
    fn needs_nodes(&self, function: &Function) -> bool {
        let fields = match self.keeper {
            Keeper::Object(class)
                if !self.types.is_native() || !self.main.code.has(&class.name) =>
            {
                return false;
            }
            Keeper::Object(class) | Keeper::Record(class) => &class.fields[..],
            Keeper::Head => &[],
        };
        let names = function
            .parameters
            .iter()
            .filter(|it| self.types.takes(function, it) == Takes::Node)
            .map(|it| &it.name);
        let names = names
            .chain(fields.iter().map(|it| &it.name))
            .chain(self.roots.iter().map(|it| &it.name))
            .join("|");
        let tests = format!(
            r" ({names})( \))? (===?|!==?|is|is not) {NULL} |( !| not| if \(| if)( \()?( \*)?( \w+ (\.|->))? ({names}) [):&|]|(?i:empty) \("
        );
        !self.main.is_open_menu() && !function.code.matches(&tests)
    }

    fn expects_open_ring(&self, function: &Function) -> bool {
        let mut links = function.code.words().unique().filter(|word| NEXT_LINK.are_in(word));
        links.any(|link| {
            function.code.matches(&format!(r" {link}( \( \))? (===?|!==?|is|is not) {NULL} "))
        })
    }
}
