//! Writes the times as Markdown tables that also line up as plain text.

use std::io::{self, Write};
use std::iter;
use std::time::Duration;

use super::growth::Growth;
use super::measure::{Measurement, Outcome};
use crate::io::count::grouped;
use crate::io::duration;
use crate::io::table::align;

/// Writes a table for each method. `results` are ordered by method, then N, then K.
pub fn write(
    out: &mut impl Write,
    results: &[Measurement],
    growth: &[Growth],
    limit: Duration,
) -> io::Result<()> {
    for (number, table) in results.chunk_by(|a, b| a.method == b.method).enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        writeln!(out, "### {}\n", table[0].method)?;
        let rows: Vec<_> = table.chunk_by(|a, b| a.rules.n() == b.rules.n()).collect();
        let counts = rows[0].iter().map(|result| format!("K = {}", grouped(result.rules.k())));
        let mut cells = vec![iter::once("N".to_owned()).chain(counts).collect()];
        for row in rows {
            let times = row.iter().map(|result| match &result.outcome {
                Outcome::Finished(finish) => duration::three_digits(finish.elapsed),
                Outcome::Stopped => format!("> {}", humantime::format_duration(limit)),
                Outcome::NotPlayed => "not played".to_owned(),
                Outcome::Problem(text) => text.to_string(),
            });
            cells.push(iter::once(grouped(row[0].rules.n())).chain(times).collect());
        }
        if !growth.is_empty() {
            let own = growth.iter().filter(|growth| growth.method == table[0].method);
            let powers = own.map(|growth| {
                growth.exponent.map_or("not known".into(), |power| format!("N^{power:.1}"))
            });
            cells.push(iter::once("growth".to_owned()).chain(powers).collect());
        }
        write_markdown(out, cells)?;
    }
    Ok(())
}

fn write_markdown(out: &mut impl Write, mut rows: Vec<Vec<String>>) -> io::Result<()> {
    rows.insert(1, vec!["--:".to_owned(); rows[0].len()]);
    align(&mut rows, 0);
    rows[1].iter_mut().for_each(|rule| *rule = rule.replace(' ', "-"));
    rows.iter().try_for_each(|row| writeln!(out, "| {} |", row.join(" | ")))
}
