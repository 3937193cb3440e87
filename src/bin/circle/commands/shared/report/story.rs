//! Writes the calls of a case as code in the student's own language, each with its nodes and its prints.

use std::fmt::{self, Write};

use itertools::Itertools;

use crate::io::escape::{Escaped, excerpt};
use crate::languages::language::Style;
use crate::nodes::blame::Culprit;
use crate::nodes::draw::{drawings, legend};
use crate::nodes::story::{Step, Story};
use crate::process::call::Call;

const MAX_PRINTED_LINES: usize = 4;

/// `stop` says what happened to a last call that never ended, and `noun` is what an object is called.
pub fn write(
    f: &mut String,
    story: &Story,
    culprit: Option<&Culprit>,
    stop: &str,
    (style, noun): (&Style, &str),
) -> fmt::Result {
    let (layout, last) = (story.layout(), story.steps.len().saturating_sub(1));
    let (codes, drawings) = (as_code(&story.steps, style, noun), drawings(&story.views(&layout)));
    let width = codes.iter().map(|code| code.chars().count()).max().unwrap_or(0);
    let mut drawn = None;
    for (place, (step, (code, drawing))) in
        story.steps.iter().zip(codes.iter().zip(&drawings)).enumerate()
    {
        let wrong = story.wrong.as_ref().filter(|_| place == last);
        let blamed = culprit.filter(|culprit| culprit.step == place);
        let is_text = matches!(step.call, Call::Text { .. });
        let is_drawn = drawing.as_ref() != drawn
            || blamed.is_some_and(|it| it.flaw.is_some())
            || (story.wrong.is_none() && !is_text);
        let mut remarks = Vec::from_iter(drawing.clone().filter(|_| is_drawn));
        drawn = drawing.as_ref().or(drawn);
        remarks.extend(blamed.and_then(|culprit| culprit.flaw.clone()));
        if let Call::Exact { input, .. } = &step.call {
            remarks.splice(..0, (!input.is_empty()).then(|| format!("reads: {}", input.join(" "))));
        }
        remarks.extend(printed(&step.printed));
        match wrong {
            Some(wrong) => remarks.push(wrong.difference.clone().unwrap_or(stop.to_owned())),
            None if story.wrong.is_none() && !is_text => {
                remarks.extend(step.returned.iter().map(|value| format!("returns {value}")));
            }
            None => {}
        }
        if wrong.is_some() && culprit.is_some_and(|culprit| culprit.step < last) {
            writeln!(f, "\nIt shows here:")?;
        }
        // The list is asked for its text after every call, which is worth a line only if something happens.
        if !(is_text && remarks.is_empty()) {
            let lines = remarks
                .iter()
                .map(|remark| excerpt(remark, 0))
                .join(&format!("\n  {:width$}  ", ""));
            writeln!(
                f,
                "{}",
                format!("  {:width$}  {lines}", Escaped(code).to_string()).trim_end()
            )?;
        }
    }
    let legend = legend(&layout).filter(|_| drawn.is_some());
    let mut remarks = legend.as_deref().into_iter().chain(story.remark).peekable();
    if remarks.peek().is_some() {
        writeln!(f)?;
    }
    remarks.try_for_each(|remark| writeln!(f, "{}", Escaped(remark)))
}

fn printed(text: &str) -> impl Iterator<Item = String> {
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let more = lines.clone().nth(MAX_PRINTED_LINES).map(|_| "prints more".to_owned());
    lines.take(MAX_PRINTED_LINES).map(|line| format!("prints: {line}")).chain(more)
}

/// `word` is the name of the first object.
fn as_code(
    steps: &[Step],
    Style { new, member, end, text_method, .. }: &Style,
    word: &str,
) -> Vec<String> {
    let mut class = String::new();
    let code = |Step { call, code, .. }: &Step| {
        call.class().iter().for_each(|&latest| latest.clone_into(&mut class));
        let name = |&object: &usize| if object == 0 { word } else { "other" };
        let line = match call {
            Call::New { object, arguments, .. } => {
                format!("{} = {new}{class}({})", name(object), arguments.iter().join(", "))
            }
            Call::Method { object, name: method, arguments } => {
                format!("{}{member}{method}({})", name(object), arguments.iter().join(", "))
            }
            Call::Text { object } => format!("{}{member}{text_method}()", name(object)),
            Call::Copy { object, original } => {
                format!("{} = {new}{class}(*{})", name(object), name(original))
            }
            Call::Assign { object, original } => format!("*{} = *{}", name(object), name(original)),
            Call::Destroy { object } => format!("delete {}", name(object)),
            other => other.to_string(),
        };
        code.clone().unwrap_or(line) + end
    };
    steps.iter().map(code).collect()
}
