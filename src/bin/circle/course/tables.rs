//! Writes the tables in the folder of `--out`. Each student has a row, and no mark is an empty cell.

use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::Regex;

use super::ledger::{Attention, Ledger};
use crate::io::escape::Escaped;
use crate::io::json::Text;
use crate::io::regex;

/// Excel reads UTF-8 rightly only after this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A spreadsheet runs a cell that starts as a formula does, unless a quote comes first.
fn as_text(cell: &str) -> String {
    // Some spreadsheets split cells at `;`.
    static FORMULA: LazyLock<Regex> = LazyLock::new(|| regex(r#"(^|;)([\s"]*[-=+@])"#));
    FORMULA.replace_all(&Escaped(cell).to_string(), "$1'$2").into_owned()
}

pub fn grades(ledger: &Ledger<'_>) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(
        ["submission"].into_iter().chain(ledger.scheme.names()).chain(["score", "max_score"]),
    )?;
    for entry in &ledger.entries {
        let mut cells = vec![as_text(&entry.student.label)];
        if let Some(mark) = entry.final_mark() {
            let earned = mark.groups.iter().map(|group| group.earned);
            cells.extend(earned.chain([mark.score()]).map(|points| points.to_string()));
        }
        cells.resize(ledger.scheme.0.len() + 2, String::new());
        cells.push(ledger.scheme.max_score().to_string());
        table.write_record(cells)?;
    }
    Ok(table.into_inner()?)
}

pub fn plain_gradebook(ledger: &Ledger<'_>) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    table.write_record(["name", "id", "late", "score", "max_score", "problem"])?;
    for entry in &ledger.entries {
        let student = entry.student;
        let [name, id, problem] =
            [&*student.label, student.id().unwrap_or_default(), &entry.causes()].map(as_text);
        let score = entry.final_mark().map(|mark| Text(mark.score()));
        table.serialize((
            name,
            id,
            student.is_late(),
            score,
            Text(ledger.scheme.max_score()),
            problem,
        ))?;
    }
    Ok(table.into_inner()?)
}

pub fn attention(ledger: &Ledger<'_>) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    table.write_record(["name", "id", "score", "entered", "reason", "details"])?;
    for Attention { name, id, score, is_entered, reason, details } in ledger.attention() {
        let [name, id, details] =
            [&**name, id.as_deref().unwrap_or_default(), details].map(as_text);
        table.serialize((
            name,
            id,
            score.map(Text),
            if *is_entered { "yes" } else { "no" },
            reason,
            details,
        ))?;
    }
    Ok(table.into_inner()?)
}
