//! `--out DIR` saves the marks for a spreadsheet, and a report for each student, for Gradescope and for CI.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use quick_xml::escape::escape;
use regex_lite::Regex;
use serde_json::json;

use super::mark::{GroupMark, Mark};
use super::points::Scheme;
use crate::commands::shared::cases::{self, GameName};
use crate::io::escape::Escaped;
use crate::io::file::NewFiles;

pub struct Folder<'a> {
    path: &'a Path,
    files: NewFiles,
}

impl<'a> Folder<'a> {
    /// This is done before the grading, so that a bad folder does not waste that work.
    pub fn claim(path: &'a Path) -> Result<Self> {
        let is_used = path.read_dir().is_ok_and(|mut entries| entries.next().is_some());
        ensure!(
            !is_used,
            "{} is not empty, and --out never overwrites; choose another folder",
            path.display()
        );
        let mut files = NewFiles::default();
        files.add_folder(&path.join("reports"))?;
        Ok(Self { path, files })
    }

    pub fn fill(mut self, game: GameName, scheme: &Scheme, marks: &[Mark]) -> Result<()> {
        for mark in marks {
            let folder = self.path.join("reports").join(&mark.name);
            let summary = summary(scheme, mark)?;
            let reports =
                mark.groups.iter().filter_map(|group| Some((group.name, group.report.as_ref()?)));
            let reports = reports.map(|(name, report)| format!("\n==== {name} ====\n\n{report}"));
            let feedback: String = [summary.clone()].into_iter().chain(reports).collect();
            self.files.add_folder(&folder)?;
            self.files.add(folder.join("feedback.txt"), feedback.as_bytes())?;
            self.files.add(folder.join("results.json"), gradescope(mark, &summary).as_bytes())?;
            self.files.add(folder.join("junit.xml"), junit(game, mark)?.as_bytes())?;
        }
        self.files.add(self.path.join("grades.csv"), &grades(scheme, marks)?)?;
        self.files.keep();
        Ok(())
    }
}

fn grades(scheme: &Scheme, marks: &[Mark]) -> Result<Vec<u8>> {
    // A spreadsheet runs a cell that starts so, unless a quote comes first. Some split cells at `;`.
    let formula = Regex::new(r#"(^|;)([\s"]*[-=+@])"#)?;
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(
        ["submission"].into_iter().chain(scheme.names()).chain(["score", "max_score"]),
    )?;
    for mark in marks {
        let name = formula.replace_all(&Escaped(&mark.name).to_string(), "$1'$2").into_owned();
        table.write_record(mark.row(name).chain([scheme.max_score().to_string()]))?;
    }
    Ok(table.into_inner()?)
}

fn summary(scheme: &Scheme, mark: &Mark) -> Result<String> {
    let mut text =
        format!("{}: {} out of {}\n\n", Escaped(&mark.name), mark.score, scheme.max_score());
    for group in &mark.groups {
        writeln!(
            text,
            "  {:8} {}  {} of {}",
            group.name,
            status(group),
            group.earned(),
            group.points
        )?;
    }
    if let Some(remark) = &mark.remark {
        writeln!(text, "\nThe grader {}.", Escaped(remark))?;
    }
    if mark.problem.is_some() {
        write!(text, "\n{}", not_run(mark))?;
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
            "output": group.report.clone().unwrap_or_else(|| not_run(mark)),
            "output_format": "text",
        })
    };
    let tests: Vec<_> = mark.groups.iter().map(test).collect();
    // The service would otherwise read the output as HTML.
    format!(
        "{:#}\n",
        json!({ "score": mark.score, "output": summary, "output_format": "text", "tests": tests })
    )
}

fn junit(game: GameName, mark: &Mark) -> Result<String> {
    let name = escape(Escaped(&mark.name).to_string());
    let (mut cases, mut failures, mut errors) = (String::new(), 0, 0);
    for group in &mark.groups {
        write!(cases, r#"    <testcase name="{}" classname="{name}">"#, group.name)?;
        if !group.passed {
            let (tag, count, text) = match &group.report {
                Some(report) => ("failure", &mut failures, escape(report.clone())),
                None => ("error", &mut errors, escape(not_run(mark))),
            };
            *count += 1;
            let message = text.lines().next().unwrap_or_default();
            write!(cases, r#"<{tag} message="{message}">{text}</{tag}>"#)?;
        }
        writeln!(cases, "</testcase>")?;
    }
    let counts =
        format!(r#"tests="{}" failures="{failures}" errors="{errors}""#, mark.groups.len());
    Ok(format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" {counts}>\n  \
         <testsuite name=\"{name}\" {counts} skipped=\"0\">\n{cases}  </testsuite>\n</testsuites>\n",
        cases::name(game)
    ))
}

fn status(group: &GroupMark) -> &'static str {
    if group.passed { "passed" } else { "failed" }
}

/// Says why nothing ran. The text is empty if the work did run.
fn not_run(mark: &Mark) -> String {
    let text = mark.problem.iter().map(|problem| format!("Nothing could be run: {problem}"));
    text.collect::<String>().lines().map(|line| format!("{}\n", Escaped(line))).collect()
}
