//! Says what `circle check` found, as text or as JSON. There is a report for each game.

use std::fmt::{self, Write};

use itertools::Itertools;

use crate::checker::verdict::{Meanings, Outcome};
use crate::commands::shared::report::{self, Report};
use crate::commands::shared::terminal::note;
use crate::exercises::game::Game;
use crate::io::count::plural;
use crate::io::escape::Escaped;
use crate::io::json::Record;
use crate::io::{duration, table};
use crate::process::call::Name;
use crate::source::check::Checked;
use crate::source::target::Target;

pub fn text(reports: &[Report<'_>]) -> Result<String, fmt::Error> {
    let mut games = Vec::new();
    for &report in reports {
        let Checked { suite, verdict, .. } = report.checked;
        let mut text = String::new();
        if reports.len() > 1 {
            writeln!(text, "==== {} ====\n", suite.game().name())?;
        }
        write_overview(&mut text, report)?;
        let doubt =
            verdict.obstacle().map(|obstacle| (Name::default(), Outcome::NotRun(obstacle.clone())));
        match verdict.outcomes.iter().find(|(_, outcome)| !outcome.is_passed()).or(doubt.as_ref()) {
            Some((group, Outcome::Failed(failure))) => text += &report.explain(group, failure)?,
            Some((group, Outcome::NotRun(obstacle))) => {
                let opening = match verdict.obstacle() {
                    Some(_) => "The program could not be tested".to_owned(),
                    None => format!("The group {group} could not be run"),
                };
                text += &report.explain_problem(&opening, &report.problem_of(obstacle));
            }
            _ => write_pass(&mut text, report)?,
        }
        if let Some(remark) = report.exit_remark() {
            write!(text, "\n{remark}")?;
        }
        games.push(text);
    }
    Ok(games.join("\n"))
}

/// Says which part of the source code was called, and how each group ended.
fn write_overview(f: &mut String, report: Report<'_>) -> fmt::Result {
    let Checked { verdict, target, notes, .. } = report.checked;
    if let Some(target) = target.as_ref().and_then(Target::describe) {
        writeln!(f, "Checking {}.", Escaped(&target))?;
        notes.iter().try_for_each(|line| writeln!(f, "{}", Escaped(line)))?;
        writeln!(f)?;
    }
    if let Some(methods) = &verdict.meanings {
        return write_methods(f, &verdict.outcomes, methods);
    } else if verdict.obstacle().is_some() {
        return Ok(());
    }
    let row = |(group, outcome): &(Name, Outcome)| {
        let result = match outcome {
            Outcome::Passed => "passed".to_owned(),
            Outcome::Failed(failure) => format!("failed: {}", report::failure::reason(failure)),
            Outcome::NotRun(obstacle) => {
                format!("not run: {}", report.problem_of(obstacle).cause())
            }
        };
        vec![group.to_string(), Escaped(&result).to_string()]
    };
    write_table(f, verdict.outcomes.iter().map(row).collect())
}

fn write_methods(f: &mut String, outcomes: &[(Name, Outcome)], methods: &Meanings) -> fmt::Result {
    let name = |name: &str| Escaped(name).to_string();
    let tested = outcomes.iter().zip(&methods.phrases).map(|((method, outcome), meaning)| {
        let result = if outcome.is_passed() { "passed" } else { "failed" };
        vec![name(method), meaning.clone(), result.to_owned()]
    });
    let untested = methods
        .untested
        .iter()
        .map(|(method, why)| vec![name(method), format!("not tested: {why}")]);
    write_table(f, tested.chain(untested).collect())
}

fn write_table(f: &mut String, mut rows: Vec<Vec<String>>) -> fmt::Result {
    table::align(&mut rows, usize::MAX);
    rows.iter().try_for_each(|row| writeln!(f, "  {}", row.join("  ")))?;
    writeln!(f)
}

fn write_pass(f: &mut String, report: Report<'_>) -> fmt::Result {
    let (verdict, groups) = (&report.checked.verdict, report.checked.suite.groups());
    report.write_stories(f)?;
    write!(f, "Passed {}.", plural(verdict.cases_run, "case"))?;
    if !report.is_of_command() && verdict.cases_run > 0 {
        write!(f, " The slowest took {}.", duration::three_digits(verdict.slowest))?;
    }
    writeln!(f)?;
    let left_out = groups.left_out.join(", ");
    match groups.left_out.len() {
        _ if report.checked.lacks_extra_credit() => {}
        0 => {}
        1 => writeln!(
            f,
            "The group {left_out} was left out, as it is extra credit. --groups all runs it."
        )?,
        _ => writeln!(
            f,
            "These groups are extra credit, and were left out: {left_out}. --groups all runs them."
        )?,
    }
    let empty = groups.names().filter(|name| !groups.run().contains(name)).join(", ");
    if !empty.is_empty() {
        writeln!(f, "These groups got no case, so raise --cases to run them: {empty}.")?;
    }
    if let Some(format) = &verdict.io_format {
        let range = report.options.inputs.is_empty().then_some(&format.range);
        writeln!(f, "{}", Escaped(&[&format.text].into_iter().chain(range).join(" ")))?;
    }
    Ok(())
}

/// What the JSON has no field for goes to standard error. If the user `named_one_game`, its fields
/// stand at the top.
pub fn json(reports: &[Report<'_>], named_one_game: bool, is_confined: bool) -> String {
    for report in reports {
        let remark = report.exit_remark().map(|text| text.trim_end().to_owned());
        let notes = report.checked.notes.iter().map(|line| Escaped(line).to_string());
        notes.chain(remark).for_each(note);
    }
    let record = Record::of("command", "check");
    let record = if named_one_game {
        with_fields(record, reports[0])
    } else {
        let passed = reports.iter().all(|report| report.checked.verdict.passed());
        let results = reports.iter().map(|&report| with_fields(Record::default(), report));
        record.with("passed", passed).with("results", results.collect_vec())
    };
    format!("{}\n", record.with("sandbox", is_confined))
}

fn with_fields(record: Record, report: Report<'_>) -> Record {
    let Checked { suite, verdict, target, .. } = report.checked;
    let layout = verdict
        .io_format
        .as_ref()
        .filter(|_| verdict.obstacle().is_none())
        .map(|format| &format.json);
    let failure = verdict
        .outcomes
        .iter()
        .find_map(|(group, outcome)| Some(report::json::record(group, outcome.failure()?)));
    let record = record
        .with("game", suite.game().name())
        .with("passed", verdict.passed())
        .with("cases_run", verdict.cases_run)
        .with_some("layout", (suite.game() == Game::Josephus).then_some(layout))
        .with("failure", failure)
        .with("problem", report.problem().map(|problem| problem.text));
    let group = |(place, (name, outcome)): (usize, &(Name, Outcome))| {
        let meaning = verdict.meanings.as_ref().map(|meanings| &meanings.phrases[place]);
        let problem = outcome.obstacle().map(|obstacle| report.problem_of(obstacle).text);
        Record::of("name", name)
            .with("passed", outcome.is_passed())
            .with_some("problem", problem)
            .with_some("meaning", meaning)
    };
    let is_ring = suite.game() == Game::Ring;
    let groups = verdict.outcomes.iter().enumerate().map(group).collect_vec();
    let untested = verdict.meanings.iter().flat_map(|it| &it.untested).map(|(name, _)| name);
    if report.is_of_command() {
        return record.with("groups", groups);
    }
    let source = target.as_ref().and_then(|target| {
        let call = Some(target.called().join(",")).filter(|names| !names.is_empty());
        Some(Record::of("language", target.language()?.name).with("call", call))
    });
    record
        .with("source", source)
        .with("groups", groups)
        .with_some("untested", is_ring.then(|| untested.collect_vec()))
        .with("slowest_seconds", verdict.passed().then_some(verdict.slowest.as_secs_f64()))
}
