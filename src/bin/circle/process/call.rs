//! What a driver can be asked to do with someone's class or function, and what it replies.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::snapshot::Snapshot;

/// An assignment fixes the names of its classes and methods. Any other list has its own.
pub type Name = Cow<'static, str>;

/// No position or size is one of these values.
pub const MANY: [i64; 5] = [20, 30, 50, 70, 80];
pub const MISREAD: &str = "Input";

/// A driver holds up to four objects, each under one of these numbers.
pub type Object = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    New {
        object: Object,
        class: Name,
        arguments: Vec<u64>,
    },
    Method {
        object: Object,
        name: &'static str,
        arguments: Vec<u64>,
    },
    /// Calls the method of exactly this name on the first object. If it `catches`, an error is only replied.
    Exact {
        name: Name,
        arguments: Vec<(Form, i64)>,
        /// The method must read just these words. If it reads more or fewer, the error is [`MISREAD`].
        input: Vec<String>,
        catches: bool,
    },
    /// Asks the object for its text, in the language's usual way.
    Text {
        object: Object,
    },
    Copy {
        object: Object,
        original: Object,
    },
    Assign {
        object: Object,
        original: Object,
    },
    Destroy {
        object: Object,
    },
    /// Asks how many blocks of memory the code holds.
    CountBlocks,
    /// Asks for a snapshot of the object.
    Nodes {
        object: Object,
    },
    /// Asks for a snapshot of all the lists that a whole program makes, in the reply to its run.
    Watch,
    /// Asks for a reply before each call that a whole program makes on one of its lists, and after its end.
    /// If it `asks`, each method that gives a number or a truth is then called on the short values in those lists.
    Follow {
        asks: bool,
    },
    /// Makes the driver stop a moment later, and say where the code is then.
    Alarm,
    Function {
        arguments: Vec<Argument>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    Number(u64),
    /// A list of `count` numbers in a row, in the type that the function takes.
    Numbers {
        first: u64,
        count: u64,
    },
}

/// The form in which a number is given to a method. It also tells two methods of one name apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Number,
    /// The parameter takes any object.
    Boxed,
    Text,
    /// The number is put into a new node.
    Node,
    /// The node of the list that holds the number.
    Member,
    /// The first so many of [`MANY`], in an array or a list.
    Many,
}

/// How much of a class some calls use. Each includes the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ability {
    Methods,
    /// Objects are also copied and destroyed.
    Copies,
    /// Objects are also assigned, and their memory is counted.
    Memory,
}

/// What an exercise will call on one class.
pub struct Class {
    pub name: &'static str,
    /// If this is set, the class takes the type of its values as a parameter.
    pub is_generic: bool,
    /// The course's own driver calls the methods through this base class, if the class has it.
    pub base: Option<&'static str>,
    pub constructor_arguments: usize,
    /// Each has a name and a number of arguments.
    pub methods: &'static [(&'static str, usize)],
    /// These methods change the object, and the cases cannot test another method that calls one apart from it.
    pub changers: &'static [&'static str],
}

#[derive(Clone)]
pub struct Reply {
    /// This is `None` if the call has no result at all, which is not the same as `null`.
    pub returned: Option<Value>,
    /// The call printed these bytes of the run's standard output.
    pub printed: Range<usize>,
    pub nodes: Option<Snapshot>,
    /// This is the name of the error that was caught.
    pub threw: Option<String>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Value {
    Null,
    Bool(bool),
    Number(serde_json::Number),
    Text(String),
    List(Vec<Value>),
    /// An object that has no text of its own.
    Object {
        #[serde(rename = "type")]
        class: String,
    },
}

/// Something that code did to its memory, and that made the driver stop.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Misuse {
    FreedTwice,
    WrongDelete,
    WrotePastTheEnd,
    UsedAfterFree,
}

impl Reply {
    /// Reads what was returned as a `T`, if it has that form.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_value(serde_json::to_value(self.returned.as_ref()?).ok()?).ok()
    }
}

impl Form {
    /// A driver reads this before the number.
    pub fn letter(self) -> char {
        ['i', 'b', 't', 'n', 'm', 'a'][self as usize]
    }
}

impl Misuse {
    /// Completes a sentence that starts with the code's name.
    pub fn text(self) -> &'static str {
        match self {
            Self::FreedTwice => "frees the same memory twice",
            Self::UsedAfterFree => "uses a node after it was freed",
            Self::WrongDelete => "mixes up delete and delete[]",
            Self::WrotePastTheEnd => "writes past the end of an array",
        }
    }
}

impl Call {
    pub fn method(object: Object, name: &'static str) -> Self {
        Self::Method { object, name, arguments: Vec::new() }
    }

    pub fn new(object: Object, class: &Class, arguments: &[u64]) -> Self {
        Self::New { object, class: class.name.into(), arguments: arguments.into() }
    }

    /// Names the class, if the call makes an object.
    pub fn class(&self) -> Option<&str> {
        if let Self::New { class, .. } = self { Some(class) } else { None }
    }

    pub fn ability(&self) -> Ability {
        match self {
            Self::Copy { .. } | Self::Destroy { .. } => Ability::Copies,
            Self::Assign { .. } | Self::CountBlocks => Ability::Memory,
            _ => Ability::Methods,
        }
    }
}

/// Gives the words that a driver reads.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn spaced(arguments: &[impl fmt::Display]) -> impl fmt::Display {
            arguments.iter().format_with("", |argument, f| f(&format_args!(" {argument}")))
        }
        match self {
            Self::New { object, arguments, .. } => write!(f, "new {object}{}", spaced(arguments)),
            Self::Method { object, name, arguments } => {
                write!(f, "call {object} {name}{}", spaced(arguments))
            }
            Self::Exact { name, arguments, input, catches } => {
                let words = arguments.iter().map(|&(form, number)| match form {
                    Form::Many => format!("a{}", MANY[..number as usize].iter().join(",")),
                    _ => format!("{}{number}", form.letter()),
                });
                let words =
                    words.chain((!input.is_empty()).then(|| format!("<{}", input.join(","))));
                write!(
                    f,
                    "{} {name}{}",
                    if *catches { "try" } else { "do" },
                    spaced(&words.collect_vec())
                )
            }
            Self::Text { object } => write!(f, "text {object}"),
            Self::Copy { object, original } => write!(f, "copy {object} {original}"),
            Self::Assign { object, original } => write!(f, "assign {object} {original}"),
            Self::Destroy { object } => write!(f, "destroy {object}"),
            Self::CountBlocks => write!(f, "count"),
            Self::Nodes { object } => write!(f, "nodes {object}"),
            Self::Watch => write!(f, "watch"),
            Self::Follow { asks } => write!(f, "follow {asks}"),
            Self::Alarm => write!(f, "alarm"),
            Self::Function { arguments } => write!(f, "function{}", spaced(arguments)),
        }
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Numbers { first, count } => write!(f, "{first}:{count}"),
        }
    }
}

/// Colour codes in a text are left out, because a person would not see them.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => write!(f, "null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{}", anstream::adapter::strip_str(text)),
            Self::List(items) => write!(f, "[{}]", items.iter().format(", ")),
            Self::Object { class } => write!(f, "an object of the class {class}"),
        }
    }
}
