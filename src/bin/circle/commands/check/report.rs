//! The result of a check, as text for a beginner and as JSON (described in `docs/json.md`).

use std::io::{self, Write};

use humantime::format_duration;
use serde::Serialize;

use super::args::GameName;
use crate::checker::Finding;
use crate::checker::runner::{Ending, Run};
use crate::checker::trial::{Difference, Failure};
use crate::exercises::exercise::Layout;
use crate::io::count::plural;
use crate::io::escape::Escaped;
use crate::io::json;

/// How much of a program's output is quoted.
const TAIL_LINES: usize = 10;
const LINE_CHARS: usize = 240;

pub struct Report {
    pub cases_run: u64,
    pub finding: Option<Failed>,
}

pub struct Failed {
    kind: Failure,
    case_name: String,
    input: String,
    is_minimal: bool,
    run: Run,
    difference: Option<Difference>,
    /// What a difference counts: lines, or only some of them.
    compared: &'static str,
    hint: Option<String>,
}

#[derive(Serialize)]
struct FailureRecord<'a> {
    kind: Failure,
    input: &'a str,
    line: Option<usize>,
    expected: Option<&'a str>,
    actual: Option<&'a str>,
    hint: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<&'a str>,
}

impl Report {
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(finding) = &self.finding else {
            return writeln!(out, "Passed {}.", plural(self.cases_run, "case"));
        };
        writeln!(
            out,
            "Failed case {} ({}): {}.",
            self.cases_run,
            Escaped(&finding.case_name),
            finding.reason()
        )?;
        let heading = if finding.is_minimal {
            "The smallest input"
        } else {
            "The smallest input found in time"
        };
        write!(out, "\n{heading} that fails this way:\n\n{}", finding.input)?;
        finding.write_evidence(out)?;
        finding.hint.iter().try_for_each(|hint| writeln!(out, "\nHint: {hint}"))
    }

    pub fn write_json(&self, out: &mut impl Write, game: GameName) -> io::Result<()> {
        let mut object = json::Object::begin(out, "check")?;
        object.field("game", game)?;
        object.field("passed", self.finding.is_none())?;
        object.field("cases_run", self.cases_run)?;
        object.field("failure", self.finding.as_ref().map(Failed::record))?;
        object.end()
    }
}

impl Failed {
    /// `None` if the trial passed.
    pub fn new<C, L: Layout<C>>(layout: &L, finding: Finding<C>) -> Option<Self> {
        let Finding { case_name, trial, is_minimal, hint } = finding;
        Some(Self {
            kind: trial.failure?,
            case_name,
            input: layout.input(&trial.case),
            is_minimal,
            run: trial.run,
            difference: trial.difference,
            compared: L::COMPARED,
            hint,
        })
    }

    fn reason(&self) -> String {
        match self.run.ending {
            Ending::Exited(status) if status.success() => "the output is wrong".to_owned(),
            Ending::Exited(status) => format!("the program crashed ({status})"),
            Ending::StillRunning(time) => {
                format!("the program timed out after {} and was stopped", format_duration(time))
            }
            Ending::LeftChild(time) => format!(
                "the program ended, but a process that it started still held its output open after {}",
                format_duration(time)
            ),
            Ending::Flooded(bytes) => {
                format!("the program printed too much, over {} MiB, and was stopped", bytes >> 20)
            }
        }
    }

    fn write_evidence(&self, out: &mut impl Write) -> io::Result<()> {
        let ran_to_the_end = self.kind == Failure::WrongOutput;
        // A program that was cut short is only wrong in the lines that it did print.
        let difference =
            self.difference.as_ref().filter(|it| ran_to_the_end || it.actual.is_some());
        if let Some(Difference { line, expected, actual }) = difference {
            let agreed = match (expected, actual) {
                (Some(expected), Some(actual)) => {
                    expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count()
                }
                _ => 0,
            };
            let show = |side: &Option<String>| {
                side.as_ref().map_or("(nothing)".into(), |line| excerpt(line, agreed))
            };
            writeln!(out, "\nThe first difference is in {} {line}:", self.compared)?;
            writeln!(out, "  expected: {}\n  actual:   {}", show(expected), show(actual))?;
            if actual.is_none() {
                write_tail(out, "standard output", &self.run.stdout)?;
            }
        }
        if !ran_to_the_end || self.run.stdout.is_empty() {
            write_tail(out, "standard error", &self.run.stderr)?;
        }
        Ok(())
    }

    fn record(&self) -> FailureRecord<'_> {
        let difference = self.difference.as_ref();
        let was_cut_short = self.kind != Failure::WrongOutput;
        FailureRecord {
            kind: self.kind,
            input: &self.input,
            line: difference.map(|it| it.line),
            expected: difference.and_then(|it| it.expected.as_deref()),
            actual: difference.and_then(|it| it.actual.as_deref()),
            hint: self.hint.as_deref(),
            reason: was_cut_short.then(|| self.reason()),
            stderr: was_cut_short.then_some(&self.run.stderr),
        }
    }
}

fn write_tail(out: &mut impl Write, stream: &str, text: &str) -> io::Result<()> {
    let last_lines: Vec<&str> = text.trim_end().lines().rev().take(TAIL_LINES).collect();
    if !last_lines.is_empty() {
        writeln!(out, "\nThe end of its {stream}:")?;
    }
    // Stack traces are indented with tabs, which would be noise as `\t`.
    last_lines
        .iter()
        .rev()
        .try_for_each(|line| writeln!(out, "  {}", excerpt(&line.replace('\t', "    "), 0)))
}

/// `line`, escaped, and cut down to the part around character `focus` if it is long.
fn excerpt(line: &str, focus: usize) -> String {
    let skipped = if focus < LINE_CHARS { 0 } else { focus - LINE_CHARS / 2 };
    let mut chars = line.chars().skip(skipped);
    let shown: String = chars.by_ref().take(LINE_CHARS).collect();
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{}{}", dots(skipped > 0), Escaped(&shown), dots(chars.next().is_some()))
}
