//! Prints the marks as a table.

use std::cmp::Reverse;
use std::io::{self, Write};

use itertools::Itertools;

use super::mark::{GroupMark, Mark};
use super::points::{Points, Scheme};
use crate::io::count::plural;
use crate::io::escape::Escaped;
use crate::io::table::align;

pub fn write(out: &mut impl Write, scheme: &Scheme, marks: &[&Mark]) -> io::Result<()> {
    // All the groups of several games would not fit on a screen, so each game then has one column.
    let by_game = !scheme.0.iter().map(|item| item.game).all_equal();
    let headings = scheme.0.iter().map(|item| if by_game { item.game.name() } else { &item.name });
    let row = |name: String, points: &mut dyn Iterator<Item = Points>, total: Points| {
        let columns = headings.clone().zip(points).chunk_by(|&(heading, _)| heading);
        let sums = columns.into_iter().map(|(_, column)| column.map(|(_, points)| points).sum());
        [name].into_iter().chain(sums.chain([total]).map(|sum| sum.to_string())).collect_vec()
    };
    let heading = ["submission"].into_iter().chain(headings.clone().dedup()).chain(["score"]);
    let worth = &mut scheme.0.iter().map(|item| item.points);
    let mut rows = vec![
        heading.map(str::to_owned).collect(),
        row("(out of)".into(), worth, scheme.max_score()),
    ];
    let mut remarks = vec![String::new(); 2];
    for mark in marks {
        let all = [mark.late.then(|| "late".to_owned()), Some(mark.causes()), mark.remark.clone()];
        let all = all.into_iter().flatten().filter(|text| !text.is_empty()).join("; ");
        remarks.push(Escaped(&all).to_string());
        let earned = &mut mark.groups.iter().map(GroupMark::earned);
        rows.push(row(Escaped(&mark.name).to_string(), earned, mark.score));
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
