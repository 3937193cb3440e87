//! Tries what the words of a case cannot say: values that are equal, and two lists at once.

use anyhow::Result;
use circle::CircularList;

use super::class::CIRCULAR_LIST;
use super::output::list_in_text;
use crate::exercises::exercise::Probe;
use crate::exercises::finding::{Finding, FindingKind};
use crate::process::call::{Call, Value};

const COMPARE_NODES: &str = "Two nodes may hold equal values. To find where you are in the ring, compare the nodes and not their values.";

/// In a script, a digit adds that value, `>` moves on, `-` removes, and `/` changes to the other list.
#[rustfmt::skip]
const TESTS: [(&str, &str, &[&str], Option<&str>); 2] = [
    ("equal-values", "two values are equal", &["00>--", "010>>-0>1-->>--", "0110>>>->-0--"], Some(COMPARE_NODES)),
    ("two-lists", "two lists are used at once", &["0/1/2/3>/>-/-/4/-/--"], None),
];

pub fn find(probe: Probe<'_>) -> Result<Option<Finding>> {
    for (name, when, scripts, hint) in TESTS {
        for script in scripts {
            let (calls, texts): (Vec<_>, Vec<_>) = steps(script).into_iter().unzip();
            let run = probe(&calls.clone().into())?;
            let wrong = texts.iter().enumerate().find_map(|(place, expected)| {
                let Some(reply) = run.replies.get(place) else { return Some((place, None)) };
                let text = reply.returned.as_ref().unwrap_or(&Value::Null).to_string();
                let expected = expected.as_ref().filter(|&it| *it != list_in_text(&text))?;
                Some((place, Some(format!("expected {expected}, got {text}"))))
            });
            let Some((last, difference)) = wrong else { continue };
            let finding =
                Finding::new(FindingKind::Wrong, name, format!("the list goes wrong when {when}"));
            let finding = finding.shown_by(&calls[..=last], &run, difference);
            return Ok(Some(hint.into_iter().fold(finding, Finding::with_hint)));
        }
    }
    Ok(None)
}

/// After each change every list is asked for its text. That call comes with the right one.
fn steps(script: &str) -> Vec<(Call, Option<String>)> {
    let (mut steps, mut lists, mut object) = (Vec::new(), Vec::<CircularList<u64>>::new(), 0);
    for letter in script.chars() {
        if object == lists.len() {
            lists.push(CircularList::new());
            steps.push((Call::new(object, &CIRCULAR_LIST, &[]), None));
        }
        let value = letter.to_digit(10).map(u64::from);
        let name = match (letter, value) {
            (_, Some(value)) => {
                lists[object].add(value);
                "add"
            }
            ('>', _) => {
                lists[object].move_next();
                "next"
            }
            ('-', _) => {
                lists[object].remove();
                "remove"
            }
            _ => {
                object = 1 - object;
                continue;
            }
        };
        steps.push((Call::Method { object, name, arguments: Vec::from_iter(value) }, None));
        let text =
            |(object, list): (_, &CircularList<_>)| (Call::Text { object }, Some(list.to_string()));
        steps.extend(lists.iter().enumerate().map(text));
    }
    steps
}
