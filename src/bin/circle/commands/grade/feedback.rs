//! Writes one student's reports: as text, for Gradescope, and for a CI service.

use std::fmt::Write;

use anyhow::Result;
use itertools::Itertools;
use quick_xml::escape::escape;
use serde_json::json;

use super::mark::{GroupMark, Mark};
use super::points::Scheme;
use crate::io::escape::{Escaped, escaped_lines};

/// Returns the name and the text of each file.
pub fn files(games: &str, scheme: &Scheme, mark: &Mark) -> Result<[(&'static str, String); 3]> {
    let summary = summary(scheme, mark)?;
    // Groups that could not run for one cause share one report.
    let failed = mark.groups.iter().filter(|group| !group.passed);
    let reports = failed.clone().map(|group| &group.report).unique().map(|report| {
        let names = failed.clone().filter(|group| group.report == *report).map(|group| &group.name);
        format!("\n==== {} ====\n\n{report}", names.format(", "))
    });
    let feedback = [summary.clone()].into_iter().chain(reports).collect();
    Ok([
        ("feedback.txt", feedback),
        ("results.json", gradescope(mark, &summary)),
        ("junit.xml", junit(games, mark)?),
    ])
}

fn summary(scheme: &Scheme, mark: &Mark) -> Result<String> {
    let mut text =
        format!("{}: {} out of {}\n\n", Escaped(&mark.name), mark.score, scheme.max_score());
    let width = scheme.names().map(str::len).fold(8, usize::max);
    for group @ GroupMark { name, points, .. } in &mark.groups {
        writeln!(text, "  {name:width$} {}  {} of {points}", status(group), group.earned())?;
    }
    if let Some(remark) = &mark.remark {
        writeln!(text, "\nThe grader {}.", Escaped(remark))?;
    }
    if !mark.notes.is_empty() {
        write!(text, "\n{}", escaped_lines(&mark.notes.join("\n")))?;
    }
    Ok(text)
}

fn gradescope(mark: &Mark, summary: &str) -> String {
    let test = |group: &GroupMark| {
        json!({
            "name": group.name,
            "score": group.earned(),
            "max_score": group.points,
            "status": status(group),
            "output": group.report,
            "output_format": "text",
        })
    };
    let tests: Vec<_> = mark.groups.iter().map(test).collect();
    // The service would otherwise read the output as HTML.
    let results =
        json!({ "score": mark.score, "output": summary, "output_format": "text", "tests": tests });
    format!("{results:#}\n")
}

fn junit(games: &str, mark: &Mark) -> Result<String> {
    let name = escape(Escaped(&mark.name).to_string());
    let mut cases = String::new();
    for group in &mark.groups {
        write!(cases, r#"    <testcase name="{}" classname="{name}">"#, group.name)?;
        if !group.passed {
            let tag = if group.problem.is_some() { "error" } else { "failure" };
            let text = escape(&group.report);
            let message = text.lines().next().unwrap_or_default();
            write!(cases, r#"<{tag} message="{message}">{text}</{tag}>"#)?;
        }
        writeln!(cases, "</testcase>")?;
    }
    let failed = mark.groups.iter().filter(|group| !group.passed);
    let errors = failed.clone().filter(|group| group.problem.is_some()).count();
    let (tests, failures) = (mark.groups.len(), failed.count() - errors);
    let counts = format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#);
    Ok(format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{games}\" {counts}>\n  \
         <testsuite name=\"{name}\" {counts} skipped=\"0\">\n{cases}  </testsuite>\n</testsuites>\n"
    ))
}

fn status(group: &GroupMark) -> &'static str {
    if group.passed { "passed" } else { "failed" }
}
