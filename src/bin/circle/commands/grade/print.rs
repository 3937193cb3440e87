//! Prints the marks, as a table or as JSON.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;

use crate::commands::shared::terminal::note;
use crate::course::ledger::{Entry, Ledger};
use crate::course::mark::Mark;
use crate::course::points::{Item, Points, Worth};
use crate::formats::gradebook::Gradebook;
use crate::io::count::plural;
use crate::io::escape::Escaped;
use crate::io::json::{Items, Object, Record};
use crate::io::table::align;

const TICK_THE_BOX: &str = "When you upload it to Moodle, tick \"Allow updating records that have been modified more recently in Moodle than in the spreadsheet\". Otherwise Moodle skips each mark that it has already.";

/// `folder` is where `attention.csv` was saved.
pub fn text(out: &mut impl Write, ledger: &Ledger<'_>, folder: Option<&Path>) -> io::Result<()> {
    write_table(out, ledger)?;
    write_summary(out, ledger)?;
    let rows = match ledger.attention().count() {
        0 => return writeln!(out, "No row needs attention.").and_then(|()| out.flush()),
        1 => "1 row needs".to_owned(),
        count => format!("{count} rows need"),
    };
    match folder.map(|folder| folder.join("attention.csv")) {
        Some(file) => writeln!(out, "{rows} attention: see {}.", Escaped(&file.to_string_lossy()))?,
        None => writeln!(out, "{rows} attention. With --out, attention.csv lists them.")?,
    }
    out.flush()
}

fn write_table(out: &mut impl Write, ledger: &Ledger<'_>) -> io::Result<()> {
    // All the groups of several games or classes would not fit on a screen, so each then has one column.
    let items = &ledger.scheme.0;
    let by_owner = !items.iter().map(|item| item.owner).all_equal();
    let columns =
        items.chunk_by(|a, b| by_owner && a.owner.is_some() && a.owner == b.owner).collect_vec();
    let heading = |column: &&[Item]| {
        column[0].owner.filter(|_| by_owner).unwrap_or(&column[0].name).to_owned()
    };
    let worth = |column: &&[Item]| match column {
        [Item { worth: Worth::ExtraCredit, points, .. }] => format!("+{points}"),
        [Item { points, .. }] => points.to_string(),
        _ => column.iter().map(Item::part_of_maximum).sum::<Points>().to_string(),
    };
    let row =
        |first: String, cells: Vec<String>, last: String| [vec![first], cells, vec![last]].concat();
    let mut rows = vec![
        row("submission".into(), columns.iter().map(heading).collect(), "score".into()),
        row(
            "(out of)".into(),
            columns.iter().map(worth).collect(),
            ledger.scheme.max_score().to_string(),
        ),
    ];
    let mut remarks = vec![String::new(); 2];
    for entry in &ledger.entries {
        let mark = entry.final_mark();
        let mut earned = mark.iter().flat_map(|mark| &mark.groups).map(|group| group.earned);
        let shown = |points: Points| if mark.is_some() { points.to_string() } else { "-".into() };
        let sums = columns.iter().map(|column| shown(earned.by_ref().take(column.len()).sum()));
        let score = shown(mark.map_or(Points::ZERO, Mark::score));
        rows.push(row(Escaped(&entry.student.label).to_string(), sums.collect(), score));
        remarks.push(Escaped(&remarks_on(entry)).to_string());
    }
    align(&mut rows, 1);
    for (row, remarks) in rows.iter().zip(remarks) {
        writeln!(out, "{}", format!("{}  {remarks}", row.join("  ")).trim_end())?;
    }
    Ok(())
}

fn remarks_on(entry: &Entry<'_>) -> String {
    let late = entry.student.is_late().then(|| "late".to_owned());
    let no_mark = entry.final_mark().is_none().then(|| "no mark".to_owned());
    let remark = entry.mark.as_ref().and_then(|mark| mark.remark.clone());
    let all = [late, Some(entry.causes()), remark, no_mark];
    all.into_iter().flatten().filter(|text| !text.is_empty()).join("; ")
}

fn write_summary(out: &mut impl Write, ledger: &Ledger<'_>) -> io::Result<()> {
    let marks = ledger.graded().map(|(_, mark)| mark).collect_vec();
    let ran = marks.iter().filter(|mark| mark.problem().is_none()).collect_vec();
    let perfect = ran.iter().filter(|mark| mark.groups.iter().all(|group| group.passed)).count();
    let all = plural(ledger.entries.len() as u64, "submission");
    write!(out, "\nOf {all}, {perfect} passed every group")?;
    match marks.len() - ran.len() {
        0 => writeln!(out, ".")?,
        not_run => writeln!(out, " and {not_run} could not be run.")?,
    }
    let failures = |(place, name): (usize, _)| {
        (ran.iter().filter(|mark| !mark.groups[place].passed).count(), name)
    };
    let failed = ledger.scheme.names().enumerate().map(failures).filter(|&(count, _)| count > 0);
    let failed = failed.sorted_by_key(|&(count, _)| Reverse(count));
    let failed = failed.map(|(count, name)| format!("{name} ({count})")).join(", ");
    let not_graded = ledger.entries.iter().filter(|entry| entry.mark.is_none());
    let not_graded = not_graded.map(|entry| Escaped(&entry.student.label)).join(", ");
    for (opening, list) in
        [("The groups failed most", failed), ("These were not graded", not_graded)]
    {
        if !list.is_empty() {
            writeln!(out, "{opening}: {list}.")?;
        }
    }
    Ok(())
}

pub fn json(
    out: &mut impl Write,
    games: &str,
    ledger: &Ledger<'_>,
    is_confined: bool,
) -> io::Result<()> {
    let submission = |(entry, mark): (&Entry<'_>, &Mark)| {
        Record::of("name", &entry.student.label)
            .with("score", mark.score())
            .with("problem", mark.problem())
            .with("groups", &mark.groups)
            .with("id", entry.student.id())
            .with("late", entry.student.is_late())
            .with("attention", entry.reasons())
            .with_some("no_mark", entry.final_mark().is_none().then_some(true))
    };
    let mut object = Object::begin(&mut *out, "grade")?;
    object.field("game", games)?;
    object.field("max_score", ledger.scheme.max_score())?;
    object.field("submissions", Items(ledger.graded().map(submission)))?;
    object.field("sandbox", is_confined)?;
    object.end()?;
    out.flush()
}

/// Says on standard error what became of the teacher's gradebook.
pub fn notes_on_gradebook(ledger: &Ledger<'_>, gradebook: &Gradebook) {
    let scale = match ledger.maximum {
        Some(most) => format!("scaled to the column's maximum of {most}"),
        None => "not scaled".to_owned(),
    };
    note(format_args!("The marks are out of {}, and are {scale}.", ledger.scheme.max_score()));
    for row in ledger.attention().filter(|row| !row.is_entered) {
        note(Escaped(&format!("No mark is entered for {}: {}.", row.name, row.details)));
    }
    let (filled, rows) = (ledger.cells.iter().flatten().count(), ledger.cells.len());
    let heading = Escaped(gradebook.heading());
    note(format_args!("Filled {filled} of {rows} rows under \"{heading}\" in gradebook.csv."));
    let is_second_run = ledger.entries.iter().any(|entry| entry.student.earlier_run.is_some());
    if is_second_run && gradebook.worksheet.is_some() {
        note(TICK_THE_BOX);
    }
}
