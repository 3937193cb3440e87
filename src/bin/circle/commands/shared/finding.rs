//! A failed check, as text for a beginner and as JSON (described in `docs/json.md`).

use std::ffi::OsString;
use std::io::{self, Write};

use humantime::format_duration;
use itertools::Itertools;
use serde::Serialize;

use super::cases::CaseFlags;
use crate::checker::runner::Ending;
use crate::checker::verdict::{Difference, Failure, Finding, FoundLayout, Standing};
use crate::io::escape::{Escaped, excerpt, shell_words};
use crate::io::json::Entries;

/// How much of a program's output is quoted.
const QUOTED_LINES: usize = 10;
const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 2;
/// A longer case is not put on a command line.
const MAX_ECHO_BYTES: usize = 400;

/// A finding, and what is needed to run its case again.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub finding: &'a Finding,
    pub layout: Option<&'a FoundLayout>,
    pub flags: &'a CaseFlags,
    pub command: &'a [OsString],
}

impl Report<'_> {
    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        let Finding { group, number, case_name, standing, hint, .. } = self.finding;
        let reason = reason(self.finding);
        match standing {
            Standing::Unjudged => return writeln!(out, "Failed the group {group}: {reason}."),
            Standing::Unread => writeln!(out, "Failed: {reason}.")?,
            _ => writeln!(
                out,
                "Failed case {number} ({}): {reason}.\nGroup: {group}",
                Escaped(case_name)
            )?,
        }
        self.write_input(out)?;
        self.write_evidence(out)?;
        if let Some(hint) = hint {
            writeln!(out, "\nHint: {}", hint.text)?;
            if !hint.flags.is_empty() {
                writeln!(out, "If that is intended, add: {}", shell_words(&hint.flags))?;
            }
        }
        if let Some(layout) = self.layout {
            writeln!(out)?;
            if *standing != Standing::Unread {
                write_layout(out, layout, self.flags)?;
            }
            if layout.is_doubtful {
                writeln!(out, "{}", layout.description.advice)?;
            }
        }
        if *standing == Standing::Unread { Ok(()) } else { self.write_rerun(out) }
    }

    fn write_input(self, out: &mut impl Write) -> io::Result<()> {
        let Finding { standing, feed, .. } = self.finding;
        let heading = match standing {
            Standing::Smallest => "The smallest input that fails this way",
            Standing::SmallestFound => "The smallest input found that fails this way",
            Standing::DoesNotRepeat => {
                "The failure does not repeat: the program passed on a second run. Look for a variable\n\
                 that is never set, or for something random. The input"
            }
            Standing::Unread | Standing::Unjudged => "One of the inputs that were tried",
        };
        let numbers =
            feed.numbers.iter().map(|(name, it)| format!("{} = {it}", name.to_uppercase()));
        match (numbers.format(" and ").to_string(), feed.stdin.is_empty()) {
            (numbers, true) => return writeln!(out, "\n{heading} is {numbers}."),
            (numbers, _) if numbers.is_empty() => writeln!(out, "\n{heading}:\n")?,
            (numbers, _) => writeln!(out, "\n{heading} is {numbers}:\n")?,
        }
        feed.stdin.lines().try_for_each(|line| writeln!(out, "{}", Escaped(line)))
    }

    fn write_evidence(self, out: &mut impl Write) -> io::Result<()> {
        let Finding { kind, standing, run, difference, compared, right_play, .. } = self.finding;
        let is_read = *standing != Standing::Unread;
        // A program that was cut short is only wrong in what it did print.
        let shown = difference
            .as_ref()
            .filter(|it| is_read && (!kind.is_cut_short() || it.actual.is_some()));
        if let Some(Difference { line, expected, actual, .. }) = shown {
            let sides = expected.iter().zip(actual).flat_map(|(a, b)| a.chars().zip(b.chars()));
            let agreed = sides.take_while(|(a, b)| a == b).count();
            let show = |side: &Option<String>| {
                side.as_ref().map_or("(nothing)".into(), |it| excerpt(it, agreed))
            };
            writeln!(out, "\nThe first difference is in {compared} {line}:")?;
            writeln!(out, "  expected: {}\n  actual:   {}", show(expected), show(actual))?;
        }
        if is_read
            && difference.is_some()
            && shown.is_none_or(|it| it.expected.as_ref() != Some(right_play))
        {
            quote(out, "The right output up to there", right_play.lines())?;
        }
        let lines = run.stdout.trim_end().lines();
        match shown.and_then(|it| it.start.zip(it.actual.as_ref())) {
            _ if matches!(run.ending, Ending::Flooded(_)) => {
                quote(out, "The start of its output", lines.take(QUOTED_LINES))?;
            }
            Some((_, actual)) if run.stdout.trim_end() == actual => {}
            Some((start, _)) => write_around(out, &run.stdout, start)?,
            None if run.stdout.trim().is_empty() && !run.ending.has_run_away() => {
                writeln!(out, "\nIt printed nothing.")?
            }
            None => quote(out, "The end of its output", lines.tail(QUOTED_LINES))?,
        }
        if !run.ending.is_success() || shown.is_none_or(|it| it.actual.is_none()) {
            let lines = run.stderr.trim_end().lines().tail(QUOTED_LINES);
            quote(out, "The end of its standard error", lines)?;
        }
        Ok(())
    }

    fn write_rerun(self, out: &mut impl Write) -> io::Result<()> {
        let case = shell_words(self.finding.feed.words());
        let (heading, pipe, input) = match case.len() {
            ..=MAX_ECHO_BYTES => ("To run just this case", format!("echo {case} | "), "-"),
            _ => ("To run just this case, save it as case.txt", String::new(), "case.txt"),
        };
        let rules = shell_words(
            self.flags
                .rule_words()
                .iter()
                .chain(self.layout.iter().flat_map(|it| &it.description.flags)),
        );
        let command = shell_words(self.command.iter().map(|word| word.to_string_lossy()));
        writeln!(out, "\n{heading}:\n  {pipe}circle check {rules} --input {input} -- {command}")
    }
}

/// What was sent and compared, over what range, and the flags that pin that.
pub fn write_layout(
    out: &mut impl Write,
    layout: &FoundLayout,
    flags: &CaseFlags,
) -> io::Result<()> {
    let FoundLayout { description, is_doubtful, ignores_status } = layout;
    if *is_doubtful {
        writeln!(out, "No layout explains the program's answers, so this one is only a guess.")?;
    }
    description.text.lines().try_for_each(|line| writeln!(out, "{}", Escaped(line)))?;
    if flags.input.is_empty() {
        writeln!(out, "{}", description.range)?;
    }
    if *ignores_status {
        writeln!(out, "Its exit status is not 0 even when it answers, so that was not judged.")?;
    }
    writeln!(out, "To pin this layout: {}", shell_words(&description.flags))
}

fn reason(finding: &Finding) -> String {
    let ending = match (finding.kind, finding.run.ending) {
        _ if finding.standing == Standing::Unjudged => return "no case had the right play".into(),
        (Failure::Format, _) => return "the format is wrong".into(),
        (_, ending) if finding.standing == Standing::Unread && ending.is_success() => {
            return "the program's answers fit no known layout".into();
        }
        (Failure::WrongOutput, _) => return "the output is wrong".into(),
        (_, Ending::Exited(status)) => format!("the program crashed ({status})"),
        (_, Ending::StillRunning(time)) => {
            format!("the program timed out after {} and was stopped", format_duration(time))
        }
        (_, Ending::LeftChild(time)) => format!(
            "the program ended, but a process that it started still held its output open after {}",
            format_duration(time)
        ),
        (_, Ending::Flooded(bytes)) => {
            format!("the program printed too much, over {} MiB, and was stopped", bytes >> 20)
        }
    };
    match finding.standing {
        Standing::Unread => format!("no layout fits, and {ending}"),
        _ if finding.difference.is_none() => format!("{ending}, though its output was right"),
        _ => ending,
    }
}

/// The value of `failure`.
pub fn record(finding: &Finding) -> impl Serialize {
    #[derive(Serialize)]
    struct Record<'a, Numbers> {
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
        case: &'a str,
        group: &'a str,
        repeats: bool,
        try_flags: &'a [String],
        #[serde(flatten)]
        numbers: Numbers,
    }
    let difference = finding.difference.as_ref().filter(|_| finding.standing != Standing::Unread);
    let was_cut_short = finding.kind.is_cut_short();
    Record {
        kind: finding.kind,
        input: &finding.feed.stdin,
        line: difference.map(|it| it.line),
        expected: difference.and_then(|it| it.expected.as_deref()),
        actual: difference.and_then(|it| it.actual.as_deref()),
        hint: finding.hint.as_ref().map(|hint| &*hint.text),
        reason: was_cut_short.then(|| reason(finding)),
        stderr: was_cut_short.then_some(&finding.run.stderr),
        case: &finding.case_name,
        group: finding.group,
        repeats: finding.standing != Standing::DoesNotRepeat,
        try_flags: finding.hint.as_ref().map_or(&[], |hint| &hint.flags),
        numbers: Entries(finding.feed.numbers.iter().copied()),
    }
}

/// The lines of `output` around the byte `start`.
fn write_around(out: &mut impl Write, output: &str, start: usize) -> io::Result<()> {
    let line_start = output[..start].rfind('\n').map_or(0, |end| end + 1);
    let mut rest = output[line_start..].trim_end().lines();
    let marked =
        excerpt(rest.next().unwrap_or_default(), output[line_start..start].chars().count());
    writeln!(out, "\nIts own output there:")?;
    indent(out, output[..line_start].lines().tail(LINES_BEFORE))?;
    writeln!(out, "> {marked}")?;
    indent(out, rest.take(LINES_AFTER))
}

pub fn quote<'a>(
    out: &mut impl Write,
    heading: &str,
    lines: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    let mut lines = lines.peekable();
    if lines.peek().is_some() {
        writeln!(out, "\n{heading}:")?;
    }
    indent(out, lines)
}

fn indent<'a>(out: &mut impl Write, mut lines: impl Iterator<Item = &'a str>) -> io::Result<()> {
    // Stack traces are indented with tabs, which would be noise as `\t`.
    lines.try_for_each(|line| writeln!(out, "  {}", excerpt(&line.replace('\t', "    "), 0)))
}
