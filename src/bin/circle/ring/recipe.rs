//! Lists the ways in which one call can be given the values of a whole list.

use itertools::Itertools;

use super::list::Method;
use crate::process::call::{Form, MANY};
use crate::vocabulary::MAKE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recipe {
    Array,
    /// The count is an argument, or is read before the values.
    Counted,
    /// This word follows the last value.
    EndedBy(&'static str),
    /// After each value it asks whether there is another. These are the answers yes and no.
    Asked(&'static str, &'static str),
    /// It takes no values, because it has its own.
    OwnValues,
}

impl Recipe {
    pub fn all_for(method: &Method) -> Vec<Self> {
        use Recipe::*;
        match (&method.usage.forms()[..], method.usage.reads_many) {
            ([Form::Many], false) => vec![Array],
            ([Form::Number], true) => vec![Counted],
            ([], true) => vec![
                Counted,
                EndedBy("-1"),
                Asked("1", "0"),
                Asked("y", "n"),
                Asked("Y", "N"),
                EndedBy("0"),
            ],
            ([], false) if method.usage.slots.is_empty() && MAKE.are_in(&method.name) => {
                vec![OwnValues]
            }
            _ => Vec::new(),
        }
    }

    /// Gives the arguments and the input for the first `len` of [`MANY`].
    pub fn parts(self, method: &Method, len: usize) -> (Vec<(Form, i64)>, Vec<String>) {
        let arguments =
            method.usage.forms().into_iter().map(|form| (form, len as i64)).collect_vec();
        let values = MANY[..len].iter().map(i64::to_string);
        let input = match self {
            Self::Array | Self::OwnValues => Vec::new(),
            Self::Counted => {
                arguments.is_empty().then(|| len.to_string()).into_iter().chain(values).collect()
            }
            Self::EndedBy(end) => values.chain([end.to_owned()]).collect(),
            Self::Asked(yes, no) => (1..)
                .zip(values)
                .flat_map(|(count, value)| [value, if count < len { yes } else { no }.to_owned()])
                .collect(),
        };
        (arguments, input)
    }
}
