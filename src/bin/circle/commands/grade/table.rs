//! Prints the marks as a table.

use std::cmp::Reverse;
use std::io::{self, Write};

use itertools::Itertools;

use super::mark::Mark;
use super::points::Scheme;
use crate::io::count::plural;
use crate::io::escape::Escaped;
use crate::io::table::align;

pub fn write(out: &mut impl Write, scheme: &Scheme, marks: &[&Mark]) -> io::Result<()> {
    let heading =
        ["submission"].into_iter().chain(scheme.names()).chain(["score"]).map(str::to_owned);
    let worth = scheme.0.iter().map(|item| item.points).chain([scheme.max_score()]);
    let worth = ["(out of)".to_owned()].into_iter().chain(worth.map(|points| points.to_string()));
    let (mut rows, mut remarks) =
        (vec![heading.collect(), worth.collect()], vec![String::new(); 2]);
    for mark in marks {
        let all = [mark.late.then(|| "late".to_owned()), Some(mark.causes()), mark.remark.clone()];
        remarks.push(
            all.iter()
                .flatten()
                .filter(|text| !text.is_empty())
                .map(|text| Escaped(text))
                .join("; "),
        );
        rows.push(mark.row(Escaped(&mark.name).to_string()).collect());
    }
    align(&mut rows, 1);
    for (row, remarks) in rows.iter().zip(remarks) {
        writeln!(out, "{}", format!("{}  {remarks}", row.join("  ")).trim_end())?;
    }
    write_summary(out, scheme, marks)
}

fn write_summary(out: &mut impl Write, scheme: &Scheme, marks: &[&Mark]) -> io::Result<()> {
    let ran = marks.iter().filter(|mark| mark.problem.is_none()).collect_vec();
    let perfect = ran.iter().filter(|mark| mark.groups.iter().all(|group| group.passed)).count();
    write!(out, "\nOf {}, {perfect} passed every group", plural(marks.len() as u64, "submission"))?;
    match marks.len() - ran.len() {
        0 => writeln!(out, ".")?,
        not_run => writeln!(out, " and {not_run} could not be run.")?,
    }
    let failures = |(place, name): (usize, _)| {
        (ran.iter().filter(|mark| !mark.groups[place].passed).count(), name)
    };
    let failed = scheme.names().enumerate().map(failures).filter(|&(count, _)| count > 0);
    let failed = failed.sorted_by_key(|&(count, _)| Reverse(count));
    match failed.map(|(count, name)| format!("{name} ({count})")).join(", ") {
        groups if groups.is_empty() => Ok(()),
        groups => writeln!(out, "The groups failed most: {groups}."),
    }
}
