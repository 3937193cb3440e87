//! Describes a failure as JSON. `docs/json.md` explains the fields.

use serde_json::{Value, json};

use super::failure::{difference, reason};
use crate::checker::verdict::{Failure, ShownCase};

/// Gives the value of the JSON field `failure`.
pub fn record(failure: &Failure) -> Value {
    let (difference, hint) = (difference(failure), failure.hint.as_ref());
    let mut record = json!({
        "kind": failure.kind,
        "input": failure.input.stdin,
        "line": difference.map(|difference| difference.line),
        "expected": difference.map(|difference| &difference.expected),
        "actual": difference.map(|difference| &difference.actual),
        "hint": hint.map(|hint| &hint.text),
    });
    if failure.kind.is_unfinished() || matches!(failure.shown, ShownCase::None { .. }) {
        record["reason"] = json!(reason(failure));
    }
    if failure.kind.is_unfinished() {
        record["stderr"] = json!(failure.run.stderr_end);
    }
    record["case"] = json!(failure.case_name);
    record["group"] = json!(failure.group);
    record["repeats"] = json!(failure.shown != ShownCase::DoesNotRepeat);
    record["try_flags"] = json!(hint.map_or(&[][..], |hint| &hint.flags));
    for &(name, number) in &failure.input.numbers {
        record[name] = json!(number);
    }
    record["location"] = json!(failure.location);
    record
}
