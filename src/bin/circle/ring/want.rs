//! Says what one call should do, and judges what it did.

use itertools::Itertools;

use super::lab::{Lab, Seen};
use crate::process::call::Value;
use crate::process::snapshot::Held;

pub enum Want {
    /// No rule covers the call. It must only end, and leave a ring.
    Anything,
    /// The call may throw an error, but must leave the values alone.
    Unchanged,
    /// The list must then be one of these.
    Values(Vec<Vec<i64>>, Refusal),
    /// This value is added, at any place.
    OneMore(i64),
    OneLess,
    Size,
    /// If the flag is set, the first value may be shown again at the end.
    Shows(Vec<i64>, bool),
    /// The list may then have any values, and must count them rightly.
    AnyRing,
    Answer(String),
    /// The answer must not be of this kind, because the value is as the text says.
    AnswerUnlike(Option<String>, &'static str),
}

/// This says whether a call may leave the list as it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Never,
    IfItSaysSo,
    Always,
}

#[derive(Clone)]
pub enum Fault {
    Endless,
    Crash,
    /// Each has a phrase that says what is wrong.
    WrongNodes(String),
    WrongAnswer(String),
}

/// Takes the numbers out of an answer, so that "found at 2" is like "found at 3". Zero often means "no".
pub fn kind_of_answer(seen: &Seen) -> String {
    let words = seen
        .answer()
        .split(|c: char| !c.is_alphanumeric() && c != '-')
        .map(|word| match word.parse::<u64>() {
            Ok(1..) => "#",
            _ => word,
        })
        .join(" ");
    seen.threw.clone().unwrap_or(words)
}

fn listed(values: &[i64]) -> String {
    format!("[{}]", values.iter().join(", "))
}

/// Tells whether `longer` is `shorter` with one more value, from whichever node the two are read.
fn has_one_more(longer: &[i64], shorter: &[i64]) -> bool {
    let mut others = longer.iter().copied().filter(|value| shorter.contains(value)).collect_vec();
    let start = others.iter().position(|value| Some(value) == shorter.first()).unwrap_or(0);
    others.rotate_left(start);
    longer.len() == shorter.len() + 1 && others == shorter
}

impl Want {
    pub fn values(values: Vec<i64>) -> Self {
        Self::Values(vec![values], Refusal::Never)
    }

    /// Judges a call on a list that held `before`. Returns the values that the list holds after it.
    pub fn judge(&self, lab: &Lab<'_>, before: &[i64], seen: &Seen) -> Result<Vec<i64>, Fault> {
        let may_throw = match self {
            Self::Anything | Self::Unchanged => true,
            _ if seen.has_crashed() => false,
            // An error that is thrown on purpose is a refusal.
            Self::Values(_, refusal) => *refusal != Refusal::Never || before.len() == 1,
            _ => before.is_empty() || matches!(self, Self::AnswerUnlike(..)),
        };
        let has_thrown = seen.has_thrown();
        if seen.run.ending.was_stopped() {
            return Err(Fault::Endless);
        } else if (has_thrown && !may_throw) || seen.run.misuse.is_some() {
            return Err(Fault::Crash);
        }
        if let Self::AnyRing = self {
            return counts_its_nodes(lab, seen).map(|()| before.to_vec());
        }
        let Some(read) = lab.values(seen) else { return Ok(before.to_vec()) };
        let stays_empty = before.is_empty() && !matches!(self, Self::Values(..) | Self::Anything);
        let wants_empty =
            stays_empty || matches!(self, Self::Values(right, _) if right[0].is_empty());
        let after = if wants_empty && says_it_is_empty(lab, seen) {
            Vec::new()
        } else {
            read.map_err(Fault::WrongNodes)?
        };
        let says_no = has_thrown
            || !seen.printed.trim().is_empty()
            || seen.returned == Some(Value::Bool(false));
        let refuses = |refusal| {
            after == before
                && (has_thrown
                    || refusal == Refusal::Always
                    || (refusal == Refusal::IfItSaysSo && says_no))
        };
        let wanted = match self {
            Self::Anything => None,
            Self::Values(right, refusal) => {
                (!right.contains(&after) && !refuses(*refusal)).then(|| listed(&right[0]))
            }
            Self::OneMore(new) => (!has_one_more(&after, before) || !after.contains(new))
                .then(|| format!("a new node with {new}")),
            Self::OneLess => (!has_one_more(before, &after)).then(|| "one node less".to_owned()),
            _ => (after != before).then(|| listed(before)),
        };
        match (
            wanted,
            self.wrong_answer(before, seen).filter(|_| !has_thrown || !before.is_empty()),
        ) {
            (Some(wanted), _) => {
                Err(Fault::WrongNodes(format!("expected {wanted}, got {}", listed(&after))))
            }
            (None, Some(text)) => Err(Fault::WrongAnswer(text)),
            (None, None) => Ok(after),
        }
    }

    fn wrong_answer(&self, values: &[i64], seen: &Seen) -> Option<String> {
        let (answer, len) = (seen.answer(), values.len() as i64);
        let contrast = |right: String, found: &str| {
            format!("expected {right}, got {}", if found.is_empty() { "nothing" } else { found })
        };
        match self {
            Self::Size => {
                let numbers = seen.numbers();
                (!numbers.contains(&len) && (len > 0 || !numbers.is_empty()))
                    .then(|| contrast(len.to_string(), &answer))
            }
            Self::Shows(right, may_repeat) => {
                let shown = seen.values_shown();
                let is_right = shown.strip_prefix(&right[..]).is_some_and(|rest| {
                    rest.is_empty()
                        || (*may_repeat && rest.len() == 1 && right.first() == rest.first())
                });
                (!is_right).then(|| contrast(listed(right), &listed(&shown)))
            }
            Self::Answer(right) => {
                let returned = seen.returned.iter().join("");
                // C has numbers for these.
                let as_number = if right == "true" { "1" } else { "0" };
                (returned != *right && returned != as_number)
                    .then(|| contrast(right.clone(), &returned))
            }
            Self::AnswerUnlike(kind, truth) => (*kind == Some(kind_of_answer(seen)))
                .then(|| format!("the value {truth}, but the answer is: {answer}")),
            _ => None,
        }
    }
}

fn counts_its_nodes(lab: &Lab<'_>, seen: &Seen) -> Result<(), Fault> {
    let (Some(Ok(nodes)), Some(view)) = (lab.nodes(seen), lab.view(seen)) else { return Ok(()) };
    let right = Held::Number(nodes.len() as i64);
    let wrong =
        view.fields.iter().find(|(name, held)| Some(name) == lab.count.as_ref() && **held != right);
    wrong.map_or(Ok(()), |(name, held)| {
        Err(Fault::WrongNodes(format!(
            "{name} is {}, and must be {}",
            view.label(held),
            nodes.len()
        )))
    })
}

/// A list may keep its last node, if a count or another field says that it is empty. Later calls will show.
fn says_it_is_empty(lab: &Lab<'_>, seen: &Seen) -> bool {
    let is_sign = |name: &String, held: &Held| {
        matches!(held, Held::Null | Held::Number(0)) && lab.fields_in_use.contains(name)
    };
    lab.view(seen).is_some_and(|view| view.fields.iter().any(|(name, held)| is_sign(name, held)))
}
