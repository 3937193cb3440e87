//! Finds the line of the user's own code at which a crash or a fault with memory happened.

use itertools::Itertools;

use super::builds::{Builds, by_class};
use super::work::Work;
use crate::checker::trial::Settings;
use crate::checker::verdict::{Failure, FailureKind, Location, Outcome, Verdict};
use crate::exercises::exercise::Hint;
use crate::languages::language::{Entry, EntryKind, Language, Purpose, Role, SourceFile, Trace};

/// A report explains only its first failure, and feedback explains them all.
pub fn failures<'a>(
    verdict: &mut Verdict,
    entries: &[Entry<'a>],
    work: &'a Work,
    settings: Settings<'_>,
) {
    let failures = verdict.outcomes.iter_mut().filter_map(|(_, outcome)| match outcome {
        Outcome::Failed(failure) => Some(failure),
        _ => None,
    });
    for failure in failures.take(if settings.is_grading { usize::MAX } else { 1 }) {
        let has_line =
            matches!(failure.kind, FailureKind::Crash | FailureKind::Memory | FailureKind::Leak);
        if has_line && !failure.run.ending.was_stopped() {
            failure.location = locate(failure, entries, work, settings.jobs);
        }
    }
}

fn locate<'a>(
    failure: &mut Failure,
    entries: &[Entry<'a>],
    work: &'a Work,
    jobs: usize,
) -> Option<Location> {
    // A case ends with its crash, so that is in its last class.
    let (entry, input) = match by_class(&failure.input)
        .pop()
        .filter(|_| failure.input.calls_a_class())
    {
        Some((name, needed, input)) => {
            let is_it = |entry: &&Entry<'_>| matches!(entry.kind, EntryKind::Class(class, ability) if (class.name, ability) == (name, needed));
            (entries.iter().find(is_it)?, input)
        }
        None => (entries.first()?, failure.input.clone()),
    };
    let (language, run) = (entry.language(), &failure.run);
    let lines_in = |trace: &str| own_lines(work, language, trace);
    let stderr = format!("{}\n{}", run.stderr_start, run.stderr_end);
    match language.trace {
        Trace::InnermostFirst => lines_in(&stderr).into_iter().next(),
        Trace::InnermostLast => lines_in(&stderr).pop(),
        Trace::Sanitizer(report) => {
            let builds = Builds::new(work, Purpose::Locating, jobs);
            let report = report(
                &builds.job(std::slice::from_ref(entry), jobs),
                &input,
                failure.kind == FailureKind::Leak,
            )?;
            let location = lines_in(&report).into_iter().next()?;
            failure.hint = failure.hint.take().or_else(|| sanitizer_hint(&report));
            Some(location)
        }
    }
}

/// Lists the lines of the user's own code that a stack trace names, in its order.
fn own_lines(work: &Work, language: &Language, trace: &str) -> Vec<Location> {
    let is_own =
        |file: &&SourceFile| file.role != Role::Provided && file.language.family == language.family;
    let places = work.files.iter().filter(is_own).flat_map(|file| {
        let name = file.name();
        let starts = trace.match_indices(&name).map(|(start, _)| start).collect_vec();
        starts.into_iter().filter_map(move |start| {
            let after = &trace[start + name.len()..];
            let after = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
            let line = after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            // The line is in a library if the name is only the end of a longer name or path.
            let before = trace[..start].rsplit([' ', '\n', '(', '"']).next()?;
            let is_own = file.path.to_string_lossy().ends_with(&format!("{before}{name}"));
            is_own.then(|| (start, file.location(line)))
        })
    });
    places.sorted_by_key(|&(start, _)| start).map(|(_, location)| location).collect()
}

fn sanitizer_hint(report: &str) -> Option<Hint> {
    let signs = ["runtime error: ", "AddressSanitizer: "];
    let error = signs.iter().find_map(|sign| report.split(sign).nth(1))?;
    let error = error.lines().next()?.split(" on ").next()?.split(" 0x").next()?;
    Some(Hint::new(format!("A sanitizer found this there: {error}.")))
}
