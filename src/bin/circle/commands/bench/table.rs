//! Writes the times as Markdown tables that also line up as plain text.

use std::io::{self, Write};
use std::iter;
use std::time::Duration;

use super::measure::Measurement;
use crate::commands::shared::flags::method_name;
use crate::io::count::grouped;
use crate::io::duration;
use crate::io::table::align;

/// Writes a table for each method. `results` are ordered by method, then N, then K.
pub fn write(out: &mut impl Write, results: &[Measurement], limit: Duration) -> io::Result<()> {
    for (number, table) in results.chunk_by(|a, b| a.method == b.method).enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        writeln!(out, "### {}\n", method_name(table[0].method))?;
        let rows: Vec<_> = table.chunk_by(|a, b| a.rules.n() == b.rules.n()).collect();
        let counts = rows[0].iter().map(|result| format!("K = {}", grouped(result.rules.k())));
        let mut cells = vec![iter::once("N".to_owned()).chain(counts).collect()];
        for row in rows {
            let times = row.iter().map(|result| match result.finish {
                Some(finish) => duration::two_units(finish.elapsed).to_string(),
                None => format!("> {}", humantime::format_duration(limit)),
            });
            cells.push(iter::once(grouped(row[0].rules.n())).chain(times).collect());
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
