//! Finds the lines of the user's own code that explain a failure: where it stopped, and the method at fault.

use itertools::Itertools;

use super::account;
use crate::checker::trial::Settings;
use crate::checker::verdict::{Failure, FailureKind, Location, ShownCase, Verdict};
use crate::languages::class;
use crate::languages::language::{Entry, EntryKind, Language, Purpose, Role, SourceFile, Trace};
use crate::languages::outline::tree::{descendants, is_loop, line_of};
use crate::languages::outline::{Function, follow};
use crate::nodes::blame::{self, Source};
use crate::process::call::Call;
use crate::process::run::ProgramInput;
use crate::vocabulary::plain;
use crate::work::builds::{Builds, by_class};
use crate::work::read::Work;

/// Each is a sign in a sanitizer's report, and what it means. The first that fits is taken.
#[rustfmt::skip]
const FINDINGS: [(&str, &str); 13] = [
    ("heap-use-after-free", "uses a node or an array after it was deleted"),
    ("double-free", "deletes the same thing twice"),
    ("attempting free on address", "deletes something that new did not make"),
    ("0xbebebebe", "follows a pointer that was never set"),
    ("not a valid value for type", "reads a variable that was never set"),
    ("null pointer", "follows a null pointer"),
    ("buffer-overflow", "goes past the end of an array"),
    ("out of bounds", "goes past the end of an array"),
    ("stack-overflow", "calls itself without end"),
    ("division by zero", "divides by zero, or takes a remainder by zero"),
    ("without returning a value", "reaches the end of a function without a return statement"),
    ("detected memory leaks", "makes something with new that is never deleted"),
    ("SEGV", "follows a pointer that leads nowhere"),
];

/// A report explains only its first failure, and feedback explains them all.
pub fn failures<'a>(
    verdict: &mut Verdict,
    entries: &[Entry<'a>],
    work: &'a Work,
    settings: Settings<'_>,
) {
    for failure in verdict.failures_mut().take(if settings.is_grading { usize::MAX } else { 1 }) {
        let Some((entry, input)) = last_part(failure, entries) else { continue };
        if !matches!(
            failure.kind,
            FailureKind::WrongOutput | FailureKind::Format | FailureKind::Forbidden
        ) {
            failure.location = stop(failure, entry, &input, work, settings.jobs);
        }
        if let Some(account) = &mut failure.account {
            failure.location = account::locate(account, entry);
        }
        let Some(story) = &failure.story else { continue };
        // An inspection has said what is wrong, and its calls may be on several objects.
        if matches!(failure.shown, ShownCase::None { .. }) {
            continue;
        }
        let class = story.steps.iter().rev().find_map(|step| step.call.class());
        let class = entries.iter().find(|entry| class.is_some() && entry.name() == class);
        let Some(methods) = class.map(ClassCode) else { continue };
        // A method that leaves its work to another public one may be right itself.
        let culprit = blame::culprit(story, &methods);
        failure.culprit = culprit
            .filter(|it| !methods.passes_work_on(&story.steps[it.step].call))
            .and_then(|culprit| {
                let start = methods.start_of(&story.steps[culprit.step].call)?;
                Some((culprit, start))
            });
        // Without a stack, the call that never ended is still known. The story may have it in smaller steps.
        if failure.location.is_none() && failure.kind.is_unfinished() {
            let never_ended = story.wrong.as_ref().is_some_and(|it| it.difference.is_none());
            let in_story = story.steps.last().filter(|_| never_ended).map(|step| &step.call);
            let call = in_story.or(failure.input.calls.get(failure.run.replies.len()));
            failure.location = call.and_then(|call| ClassCode(entry).start_of(call));
        }
    }
}

/// Finds the entry in which the case ended, and the part of the input that ran there.
fn last_part<'a, 'b>(
    failure: &Failure,
    entries: &'b [Entry<'a>],
) -> Option<(&'b Entry<'a>, ProgramInput)> {
    let mut input = match failure.run.ending.was_stopped() {
        true => failure.input.with_alarm(&failure.run),
        false => failure.input.clone(),
    };
    if input.calls_a_class() && failure.kind.is_unfinished() {
        input.calls.truncate(
            failure.run.replies.len() + 1 + usize::from(failure.run.ending.was_stopped()),
        );
    }
    if let [only] = entries {
        return Some((only, input));
    }
    let (name, needed, input) = by_class(&input).pop()?;
    let is_it = |entry: &&Entry<'_>| matches!(entry.kind, EntryKind::Class(class, ability) if (class.name, ability) == (name, needed));
    Some((entries.iter().find(is_it)?, input))
}

/// Finds the line at which the code crashed, or the loop in which it was stopped.
fn stop<'a>(
    failure: &mut Failure,
    entry: &Entry<'a>,
    input: &ProgramInput,
    work: &'a Work,
    jobs: usize,
) -> Option<Location> {
    let (language, run) = (entry.language(), &failure.run);
    let is_endless = run.ending.was_stopped();
    let trace = match language.trace {
        // Only our driver has an alarm.
        Trace::Sanitizer(_) if is_endless && entry.name().is_none() => return None,
        Trace::Sanitizer(report) => {
            let builds = Builds::new(work, Purpose::Locating, jobs);
            let job = builds.job(std::slice::from_ref(entry), jobs);
            report(&job, input, failure.kind == FailureKind::Leak)?
        }
        _ if is_endless => run.stack.clone(),
        _ => format!("{}\n{}", run.stderr_start, run.stderr_end),
    };
    let mut lines = own_lines(work, language, &trace);
    match language.trace {
        Trace::InnermostFirst => {}
        Trace::InnermostLast => lines.reverse(),
        Trace::Sanitizer(_) => {
            failure.finding = FINDINGS.iter().find(|(sign, _)| trace.contains(sign)).map(|it| it.1)
        }
    }
    // The alarm finds the code at any line of its loop, so the loop's first line is the steady answer.
    let in_a_loop = lines
        .iter()
        .filter(|_| is_endless)
        .find_map(|&(file, line)| Some((file, loop_around(file, line)?)));
    let (file, line) = in_a_loop.or(lines.first().copied())?;
    Some(file.location(line))
}

fn loop_around(file: &SourceFile, line: u64) -> Option<u64> {
    let loops =
        descendants(file.outline.tree.root_node()).filter(|node| node.is_named() && is_loop(*node));
    let around =
        loops.filter(|node| (line_of(*node)..=node.end_position().row as u64 + 1).contains(&line));
    // A loop that counts usually ends, so a `while` around it is the likelier one.
    around.max_by_key(|node| (!node.kind().contains("for_"), node.start_byte())).map(line_of)
}

/// The methods of a class, as its source code has them.
struct ClassCode<'a, 'b>(&'b Entry<'a>);

impl<'a> ClassCode<'a, '_> {
    fn all(&self) -> impl Iterator<Item = (&'a SourceFile, &'a Function)> {
        self.0.files.iter().flat_map(|&file| file.functions().map(move |function| (file, function)))
    }

    fn find(&self, call: &Call) -> Option<(&'a SourceFile, &'a Function)> {
        if let (EntryKind::List(list), Call::Exact { name, arguments, .. }) = (&self.0.kind, call) {
            let way = list.methods().find(|it| {
                it.function.name == *name && it.usage.forms().len() == arguments.len()
            })?;
            return self.all().find(|&(_, it)| std::ptr::eq(it, way.function));
        }
        let class = self.0.name()?;
        let is_constructor =
            |it: &Function| [class, "__init__", "constructor"].contains(&&*it.name);
        let is_called = |it: &Function| match call {
            Call::New { arguments, .. } => {
                is_constructor(it) && it.parameters.len() == arguments.len()
            }
            Call::Copy { .. } => is_constructor(it) && it.parameters.len() == 1,
            Call::Destroy { .. } => it.name == format!("~{class}"),
            Call::Method { name, .. } => plain(&it.name) == plain(name),
            Call::Text { .. } => {
                [self.0.language().style.text_method, "__repr__"].contains(&&*it.name)
            }
            _ => false,
        };
        let methods = class::methods(&self.0.files, class).into_iter();
        methods
            .filter(|(_, it)| is_called(it))
            .min_by_key(|(_, it)| it.name.starts_with('_') || it.name == "__repr__")
    }

    fn passes_work_on(&self, call: &Call) -> bool {
        let (EntryKind::Class(class, _), Some((_, function))) = (&self.0.kind, self.find(call))
        else {
            return false;
        };
        let own_call = |name| {
            ["self .", "this .", ";", "{", "(", "=", ")"]
                .iter()
                .any(|before| function.code.has(&format!("{before} {name} (")))
        };
        class.changers.iter().filter(|&&name| name != function.name).any(own_call)
    }

    fn start_of(&self, call: &Call) -> Option<Location> {
        let (file, function) = self.find(call)?;
        Some(Location {
            method: Some(function.name.clone()),
            ..file.location(*function.lines.start())
        })
    }
}

impl Source for ClassCode<'_, '_> {
    fn reads(&self, call: &Call, field: &str, the_objects_own: bool) -> bool {
        let Some((_, first)) = self.find(call) else { return false };
        let (mut reached, name) = (vec![first], field.rsplit('.').next().unwrap_or(field));
        follow(&mut reached, self.all().map(|(_, it)| it).collect(), |known, other| {
            known.code.calls(&other.name)
        });
        let most = if the_objects_own { 1 } else { usize::MAX };
        reached.iter().any(|function| function.code.reads(name).take(most).any(|is_read| is_read))
    }

    fn expects_null(&self, link: &str) -> bool {
        let tests = ["==", "!=", "===", "!==", "is", "is not"]
            .iter()
            .cartesian_product(["null", "nullptr", "NULL", "None"]);
        let tests = tests.map(|(sign, null)| format!("{link} {sign} {null}"));
        let mut tests = tests.chain(["?", "or", "||", "??"].map(|sign| format!("{link} {sign}")));
        tests.any(|test| self.0.files.iter().any(|file| file.outline.code.has(&test)))
    }
}

/// Lists the lines of the user's own code that a stack trace names, in its order.
fn own_lines<'a>(work: &'a Work, language: &Language, trace: &str) -> Vec<(&'a SourceFile, u64)> {
    let is_own =
        |file: &&SourceFile| file.role != Role::Provided && file.language.family == language.family;
    let places = work.sources.files.iter().filter(is_own).flat_map(|file| {
        let name = file.name();
        let starts = trace.match_indices(&name).map(|(start, _)| start).collect_vec();
        starts.into_iter().filter_map(move |start| {
            let after = &trace[start + name.len()..];
            let after = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
            let line = after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            // The line is in a library if the name is only the end of a longer name or path.
            let before = trace[..start].rsplit([' ', '\n', '(', '"']).next()?;
            let is_own = file.path.to_string_lossy().ends_with(&format!("{before}{name}"));
            is_own.then_some((start, (file, line)))
        })
    });
    places.sorted_by_key(|&(start, _)| start).map(|(_, place)| place).collect()
}
