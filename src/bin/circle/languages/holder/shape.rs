//! Describes a list of any shape.

use crate::languages::outline::{Declared, Function, Type, Variable};
use crate::process::call::Form;

pub struct Holder<'a> {
    /// The name of the class, or else that of the nodes' type.
    pub name: &'a str,
    pub node: Option<Node<'a>>,
    pub keeper: Keeper<'a>,
    /// The variables that lead to the list. The first is of the keeper's type.
    pub roots: Vec<Root>,
    /// The global variables that count the nodes.
    pub counts: Vec<&'a str>,
    /// This function makes a list ready for use.
    pub init: Option<Method<'a>>,
    pub start: Start,
    /// Each can be called in some ways, or is left out.
    pub functions: Vec<(&'a Function, Result<Vec<Method<'a>>, LeftOut>)>,
}

#[derive(Clone)]
pub struct Node<'a> {
    pub class: &'a Type,
    pub links: Vec<&'a Variable>,
    /// There is none if a node holds a record, or something that no number can stand for.
    pub value: Option<(&'a Variable, Form)>,
}

#[derive(Clone, Copy)]
pub enum Keeper<'a> {
    /// The list is a class with methods.
    Object(&'a Type),
    /// A struct stands for the list, and functions take it.
    Record(&'a Type),
    /// A variable leads straight to a node.
    Head,
}

pub struct Root {
    pub name: String,
    /// In C and C++, this is 1 for a pointer.
    pub pointers: usize,
    pub is_global: bool,
}

/// What a new list holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    #[default]
    Empty,
    /// If no function can add to an empty list, we make its first node.
    EmptyOrOneNode,
    /// The constructor takes a value, or `main` makes the first node itself.
    OneNode,
    /// `main` makes a node that only marks the place.
    Sentinel,
}

/// One way to call a function.
#[derive(Clone)]
pub struct Method<'a> {
    pub function: &'a Function,
    pub arguments: Vec<Argument>,
    /// The result is the new value of the root at this place.
    pub result_goes_to: Option<usize>,
    pub usage: Usage,
}

#[derive(Clone)]
pub enum Argument {
    /// The root at this place, for a parameter with so many `*`.
    Root { place: usize, pointers: usize },
    /// The next of the slots, for a parameter of this type.
    Slot(Declared),
    /// The length of the array before it.
    Length,
    /// A variable of this type, through which the function gives a result.
    Spare(Declared),
}

/// All that a tester must know of a method.
#[derive(Clone, Default)]
pub struct Usage {
    /// The parameters that take a number of ours, and then the numbers that the method reads.
    pub slots: Vec<Slot>,
    /// It reads in a loop, as a function does that makes a whole list.
    pub reads_many: bool,
    /// The author never calls it on an empty list.
    pub needs_nodes: bool,
    /// It tests whether a link is null.
    pub expects_open_ring: bool,
}

#[derive(Clone)]
pub struct Slot {
    pub name: String,
    /// A number that is read has none.
    pub form: Option<Form>,
    /// The method compares it with the values of nodes.
    pub is_key: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    TooMany,
    Demo,
    Input,
    Menu,
    Arguments,
    CallsMain,
    NeedsMain,
    Helper,
    EndsTheList,
}

impl LeftOut {
    pub fn text(self) -> &'static str {
        match self {
            Self::TooMany => "the list has too many methods",
            Self::Demo => "it is demo code",
            Self::Input => "it waits for input",
            Self::Menu => "it has a menu of its own",
            Self::Arguments => "circle cannot make its arguments",
            Self::CallsMain => "it calls main",
            Self::NeedsMain => "it uses a variable that only main sets",
            Self::Helper => "it is a helper for other code",
            Self::EndsTheList => "no list is left after it",
        }
    }

    /// Tells whether a list can pass without this function, whatever its name promises.
    pub fn is_harmless(self) -> bool {
        matches!(self, Self::Helper | Self::EndsTheList)
    }
}

impl<'a> Holder<'a> {
    pub fn class(&self) -> Option<&'a Type> {
        if let Keeper::Object(class) = self.keeper { Some(class) } else { None }
    }

    pub fn methods(&self) -> impl Iterator<Item = &Method<'a>> {
        self.functions.iter().flat_map(|(_, ways)| ways).flatten()
    }

    /// Gives the roots that lead straight to a node, each with its place.
    pub fn heads(&self) -> impl Iterator<Item = (usize, &Root)> {
        self.roots.iter().enumerate().skip(usize::from(!matches!(self.keeper, Keeper::Head)))
    }
}

impl Usage {
    /// Gives the forms of the slots that are parameters.
    pub fn forms(&self) -> Vec<Form> {
        self.slots.iter().filter_map(|slot| slot.form).collect()
    }
}
