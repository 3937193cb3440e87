//! Copies, builds and checks one submission, and keeps only what will be reported.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::Args;
use super::copy::{Copy, Problem};
use super::points::{Points, Scheme};
use crate::checker::interrupt::Hold;
use crate::checker::program::{CannotStart, Program};
use crate::checker::runner::{Ending, Runner};
use crate::checker::suite::AnySuite;
use crate::checker::verdict::{Finding, Verdict};
use crate::checker::{Extent, Setting};
use crate::commands::shared::finding::{self, Report};
use crate::exercises::layout::Feed;

const BUILD_TIME: Duration = Duration::from_secs(120);
const BUILD_OUTPUT_BYTES: usize = 16 << 20;
/// A compiler's first messages are the ones that matter.
const BUILD_LINES: usize = 40;

pub struct Grader<'a> {
    pub args: &'a Args,
    pub suite: &'a dyn AnySuite,
    pub scheme: &'a Scheme,
    pub hold: &'a Hold,
}

#[derive(Serialize)]
pub struct Mark {
    pub name: String,
    pub score: Points,
    /// Its first line says what, and any others are the compiler's.
    pub problem: Option<String>,
    pub groups: Vec<GroupMark>,
    /// What was not copied.
    #[serde(skip)]
    pub remark: Option<String>,
}

#[derive(Serialize)]
pub struct GroupMark {
    pub name: &'static str,
    /// Its worth, earned or not.
    pub points: Points,
    pub passed: bool,
    failure: Option<Box<RawValue>>,
    /// `check`'s report, if the group ran and failed.
    #[serde(skip)]
    pub report: Option<String>,
}

impl Grader<'_> {
    pub fn mark(&self, name: String, submission: &Path) -> Result<Mark> {
        self.hold.check()?;
        let mut remark = None;
        let examined = Copy::new(submission).and_then(|copy| {
            remark = copy.left_out.first().map(|first| {
                let more = if copy.left_out.len() > 1 { " and more" } else { "" };
                format!(
                    "left out {}{more}: not a file or folder inside the submission",
                    first.display()
                )
            });
            self.examine(copy.path())
        });
        let (verdict, problem) = match examined {
            Ok(verdict) => (Some(verdict), None),
            Err(error) if error.is::<Problem>() || error.is::<CannotStart>() => {
                (None, Some(error.to_string()))
            }
            Err(error) => return Err(error),
        };
        let group_mark = |&(name, points)| self.group_mark(name, points, verdict.as_ref());
        let groups: Vec<_> = self.scheme.0.iter().map(group_mark).try_collect()?;
        Ok(Mark {
            name,
            score: groups.iter().map(GroupMark::earned).sum(),
            problem,
            groups,
            remark,
        })
    }

    fn examine(&self, folder: &Path) -> Result<Verdict> {
        if let Some(line) = &self.args.build {
            build(line, folder)?;
        }
        // One case at a time, since the cases of a program that writes files would meet.
        let mut verdict = self.suite.examine(Setting {
            runner: &Program::new(&self.args.command, folder, self.args.cases.timeout())?,
            jobs: 1,
            extent: Extent::EveryGroup,
            on_progress: &|_, _, _| {},
        })?;
        for Finding { run, .. } in &mut verdict.findings {
            run.stderr = without_folder(&run.stderr, folder);
        }
        Ok(verdict)
    }

    fn group_mark(
        &self,
        name: &'static str,
        points: Points,
        verdict: Option<&Verdict>,
    ) -> Result<GroupMark> {
        let finding =
            verdict.and_then(|it| it.findings.iter().find(|finding| finding.group == name));
        let report = |finding| -> io::Result<String> {
            let (layout, mut text) = (verdict.and_then(|it| it.layout.as_ref()), Vec::new());
            Report { finding, layout, flags: &self.args.cases, command: &self.args.command }
                .write(&mut text)?;
            Ok(String::from_utf8_lossy(&text).into_owned())
        };
        Ok(GroupMark {
            name,
            points,
            passed: verdict.is_some() && finding.is_none(),
            failure: finding.map(|it| to_raw_value(&finding::record(it))).transpose()?,
            report: finding.map(report).transpose()?,
        })
    }
}

impl Mark {
    /// The name, the points earned in each group, and the score.
    pub fn row(&self, name: String) -> impl Iterator<Item = String> {
        let points = self.groups.iter().map(GroupMark::earned).chain([self.score]);
        [name].into_iter().chain(points.map(|points| points.to_string()))
    }
}

impl GroupMark {
    pub fn earned(&self) -> Points {
        if self.passed { self.points } else { Points::default() }
    }
}

fn build(line: &str, folder: &Path) -> Result<()> {
    let shell = match cfg!(windows) {
        // `/S` drops just the outer quotes, whatever others the line has.
        true => ["cmd", "/S /C", &format!("\"{line}\"")].map(OsString::from),
        false => ["sh", "-c", line].map(OsString::from),
    };
    let program = Program::new(&shell, folder, BUILD_TIME)?.joining_outputs();
    let mut run = program.run(&Feed::default(), BUILD_OUTPUT_BYTES)?;
    if matches!(run.ending, Ending::StillRunning(_)) {
        run = program.run_alone(&Feed::default(), BUILD_OUTPUT_BYTES)?;
    }
    let how = match run.ending {
        Ending::Exited(status) if !status.success() => status.to_string(),
        Ending::Exited(_) | Ending::LeftChild(_) => return Ok(()),
        Ending::StillRunning(_) => "it took over 2 minutes".to_owned(),
        Ending::Flooded(bytes) => format!("it printed over {} MiB", bytes >> 20),
    };
    let mut message = Vec::new();
    writeln!(message, "the build failed ({how})")?;
    let output = without_folder(&run.stdout, folder);
    finding::quote(&mut message, "It printed", output.trim_end().lines().take(BUILD_LINES))?;
    bail!(Problem(String::from_utf8_lossy(&message).trim_end().to_owned()))
}

/// The temporary folder's name would mean nothing to a student, and differ from run to run.
fn without_folder(text: &str, folder: &Path) -> String {
    let names = folder.canonicalize().into_iter().chain([folder.to_owned()]);
    names.fold(text.to_owned(), |text, it| {
        text.replace(&format!("{}{MAIN_SEPARATOR}", it.display()), "")
    })
}
