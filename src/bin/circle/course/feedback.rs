//! Writes one student's reports: as text, for Gradescope, and for a CI service.

use std::fmt::Write;

use anyhow::Result;
use itertools::Itertools;
use quick_xml::escape::escape;

use super::doubts::Standing;
use super::ledger::{Entry, Ledger};
use super::mark::{GroupMark, Mark};
use super::points::{Points, Worth};
use crate::io::escape::{Escaped, escaped_lines};
use crate::io::json::Record;

pub struct Feedback<'a> {
    pub ledger: &'a Ledger<'a>,
    pub entry: &'a Entry<'a>,
    pub mark: &'a Mark,
}

impl Feedback<'_> {
    pub fn text(&self) -> Result<String> {
        // Groups that could not run for one cause share one report.
        let failed = self.mark.groups.iter().filter(|group| !group.passed);
        let reports = failed.clone().map(|group| &group.report).unique().map(|report| {
            let names =
                failed.clone().filter(|group| group.report == *report).map(|group| &group.name);
            format!("\n==== {} ====\n\n{report}", names.format(", "))
        });
        Ok([self.summary(self.entry.standing == Standing::Final)?]
            .into_iter()
            .chain(reports)
            .collect())
    }

    /// A score that is not the student's mark would be taken for it, so it is not shown.
    fn summary(&self, has_score: bool) -> Result<String> {
        let Self { ledger, entry, mark } = self;
        let mut text = format!("{}: ", Escaped(&entry.student.label));
        match ledger.maximum.map(Points::of).filter(|&most| most != ledger.scheme.max_score()) {
            _ if !has_score => text += "your teacher will give the mark for this work",
            None => write!(text, "{} out of {}", mark.score(), ledger.scheme.max_score())?,
            Some(most) => {
                let (score, all, scaled) =
                    (mark.score(), ledger.scheme.max_score(), ledger.scaled(mark));
                write!(text, "{score} out of {all}, which is {scaled} out of {most}")?;
            }
        }
        text += "\n\n";
        let width = ledger.scheme.names().map(str::len).fold(8, usize::max);
        for group @ GroupMark { name, points, earned, worth, .. } in &mark.groups {
            write!(text, "  {name:width$} {}", status(group))?;
            match worth {
                _ if !has_score => writeln!(text)?,
                Worth::Usual => writeln!(text, "  {earned} of {points}")?,
                Worth::ExtraCredit => writeln!(text, "  {earned} of {points}, as extra credit")?,
                Worth::Penalty if *earned == Points::ZERO => writeln!(text, "  no penalty")?,
                Worth::Penalty => writeln!(text, "  {earned}, as a penalty")?,
            }
        }
        if let Some(remark) = &mark.remark {
            writeln!(text, "\nThe grader {}.", Escaped(remark))?;
        }
        if let files @ [_, ..] = mark.doubted_files() {
            writeln!(
                text,
                "\nThe grader did not test these files: {}.",
                Escaped(&files.join(", "))
            )?;
        }
        if !mark.notes.is_empty() {
            write!(text, "\n{}", escaped_lines(&mark.notes.iter().unique().join("\n")))?;
        }
        Ok(text)
    }

    pub fn gradescope(&self) -> Result<String> {
        let has_score = self.entry.standing > Standing::Unknown;
        // The service would otherwise read the output as HTML.
        let output = |text: &str| Record::of("output", text).with("output_format", "text");
        let test = |group: &GroupMark| {
            output(&group.report)
                .with("name", &group.name)
                .with("status", status(group))
                .with_some("score", has_score.then_some(group.earned))
                .with_some("max_score", has_score.then_some(group.points.max(Points::ZERO)))
        };
        let results = output(&self.summary(has_score)?)
            .with_some("score", has_score.then(|| self.mark.score()))
            .with("tests", self.mark.groups.iter().map(test).collect_vec());
        Ok(format!("{results}\n"))
    }

    pub fn junit(&self, games: &str) -> Result<String> {
        junit(games, &self.entry.student.label, self.mark)
    }
}

fn junit(games: &str, student: &str, mark: &Mark) -> Result<String> {
    let name = escape(Escaped(student).to_string());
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
