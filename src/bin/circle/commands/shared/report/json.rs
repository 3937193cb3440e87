//! Describes a failure as JSON. `docs/json.md` explains the fields.

use super::failure::reason;
use crate::checker::verdict::{Failure, ShownCase};
use crate::io::json::Record;

/// Gives the value of the JSON field `failure`.
pub fn record(group: &str, failure: &Failure) -> Record {
    let (difference, hint) = (failure.difference.as_ref(), failure.hint.as_ref());
    let in_calls =
        failure.story.as_ref().and_then(|story| story.wrong.as_ref()?.difference.clone());
    let in_calls = in_calls.filter(|_| failure.shown == ShownCase::Calls);
    let is_unfinished = failure.kind.is_unfinished();
    let has_reason = is_unfinished || matches!(failure.shown, ShownCase::None { .. });
    let record = Record::of("kind", failure.kind)
        .with("input", &failure.input.stdin)
        .with("line", difference.map(|difference| difference.line))
        .with("expected", difference.map(|difference| &difference.expected))
        .with("actual", difference.map(|difference| &difference.actual))
        .with("hint", hint.map(|hint| &hint.text))
        .with_some("reason", in_calls.or(has_reason.then(|| reason(failure))))
        .with_some("stderr", is_unfinished.then_some(&failure.run.stderr_end))
        .with("case", failure.case_name.as_deref().unwrap_or(group))
        .with("group", group)
        .with("repeats", failure.shown != ShownCase::DoesNotRepeat)
        .with("try_flags", hint.map_or(&[][..], |hint| &hint.flags));
    let numbers = failure.input.numbers.iter();
    let record = numbers.fold(record, |record, &(name, number)| record.with(name, number));
    record.with(
        "location",
        failure.culprit.as_ref().map(|(_, start)| start).or(failure.location.as_ref()),
    )
}
