//! Describes a failure as JSON. `docs/json.md` explains the fields.

use serde::Serialize;

use super::failure::{difference, reason};
use crate::checker::verdict::{Failure, FailureKind, Location, ShownCase};
use crate::io::json::Entries;

/// Gives the value of the JSON field `failure`.
pub fn record(failure: &Failure) -> impl Serialize {
    #[derive(Serialize)]
    struct Record<'a, Numbers> {
        kind: FailureKind,
        input: &'a str,
        line: Option<usize>,
        expected: Option<&'a str>,
        actual: Option<&'a str>,
        hint: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        stderr: Option<&'a str>,
        case: &'a str,
        group: &'a str,
        repeats: bool,
        try_flags: &'a [String],
        #[serde(flatten)]
        numbers: Numbers,
        location: Option<&'a Location>,
    }
    let (difference, is_unfinished) = (difference(failure), failure.kind.is_unfinished());
    Record {
        kind: failure.kind,
        input: &failure.input.stdin,
        line: difference.map(|difference| difference.line),
        expected: difference.and_then(|difference| difference.expected.as_deref()),
        actual: difference.and_then(|difference| difference.actual.as_deref()),
        hint: failure.hint.as_ref().map(|hint| &*hint.text),
        reason: (is_unfinished || matches!(failure.shown, ShownCase::None { .. }))
            .then(|| reason(failure)),
        stderr: is_unfinished.then_some(&failure.run.stderr_end),
        case: &failure.case_name,
        group: failure.group,
        repeats: failure.shown != ShownCase::DoesNotRepeat,
        try_flags: failure.hint.as_ref().map_or(&[], |hint| &hint.flags),
        numbers: Entries(failure.input.numbers.iter().copied()),
        location: failure.location.as_ref(),
    }
}
