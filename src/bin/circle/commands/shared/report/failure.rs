//! Shows one failure: what went wrong, the input, and what the program printed.

use std::fmt::{self, Write};

use humantime::format_duration;
use itertools::Itertools;

use crate::checker::verdict::{Difference, Failure, FailureKind, ShownCase};
use crate::io::escape::{escaped_lines, excerpt, indented, quoted};
use crate::process::run::{Ending, Run};

/// At most this many lines of a program's output are shown.
const QUOTED_LINES: usize = 10;
const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 2;
pub const DOES_NOT_REPEAT: &str = "The failure does not repeat: the program passed on a second run. Look for a variable\n\
     that is never set, or for something random.";

pub fn write_input(f: &mut String, Failure { shown, input, .. }: &Failure) -> fmt::Result {
    let heading = match shown {
        ShownCase::Smallest => "The smallest input that fails this way",
        ShownCase::SmallestFound => "The smallest input found that fails this way",
        ShownCase::DoesNotRepeat => "The input",
        _ => "One of the inputs that were tried",
    };
    match (input.describe_numbers(), input.stdin.is_empty()) {
        (numbers, true) => return writeln!(f, "\n{heading} is {numbers}."),
        (numbers, _) if numbers.is_empty() => writeln!(f, "\n{heading}:\n")?,
        (numbers, _) => writeln!(f, "\n{heading} is {numbers}:\n")?,
    }
    f.write_str(&escaped_lines(&input.stdin))
}

pub fn write_output(f: &mut String, failure: &Failure) -> fmt::Result {
    let Failure { kind, run, compared, expected_so_far, .. } = failure;
    // A program that did not finish is wrong only in what it did print.
    let shown =
        failure.difference.as_ref().filter(|shown| !kind.is_unfinished() || shown.actual.is_some());
    let sides = shown.and_then(|shown| shown.expected.as_ref().zip(shown.actual.as_ref()));
    // Long lines are all cut around the same place, where the two sides begin to differ.
    let agreed =
        sides.map_or(0, |(a, b)| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count());
    if let Some(Difference { line, expected, actual, .. }) = shown {
        let show = |side: &Option<String>| {
            side.as_ref().map_or("(nothing)".into(), |text| excerpt(text, agreed))
        };
        writeln!(f, "\nThe first difference is in {compared} {line}:")?;
        writeln!(f, "  expected: {}\n  actual:   {}", show(expected), show(actual))?;
    }
    let is_all_shown = shown.is_some_and(|shown| shown.expected.as_ref() == Some(expected_so_far));
    if failure.difference.is_some() && !is_all_shown {
        f.write_str(&quoted("The right output up to there", expected_so_far.lines()))?;
    }
    f.write_str(&match shown.and_then(|shown| shown.start.zip(shown.actual.as_ref())) {
        _ if matches!(run.ending, Ending::TooMuchOutput(_)) => {
            quoted("The start of its output", run.stdout.lines().take(QUOTED_LINES))
        }
        Some((_, actual)) if run.stdout.trim_end() == actual => String::new(),
        Some((start, _)) => lines_around(&run.stdout, start, agreed),
        None => end_of_output(run),
    })?;
    if !run.ending.is_success() || shown.is_none_or(|shown| shown.actual.is_none()) {
        f.write_str(&quoted("Its standard error", run.error_lines()))?;
    }
    Ok(())
}

/// Shows what a run printed, where there is nothing to compare it with.
pub fn outputs(run: &Run) -> String {
    end_of_output(run) + &quoted("Its standard error", run.error_lines())
}

fn end_of_output(run: &Run) -> String {
    let mut lines = run.stdout.trim_end().lines();
    match lines.next_back() {
        None if run.ending.is_success() => "\nIt printed nothing.\n".to_owned(),
        None => String::new(),
        Some(last) => {
            let before = indented(lines.tail(QUOTED_LINES - 1));
            format!("\nThe end of its output:\n{before}  {}\n", excerpt(last, last.chars().count()))
        }
    }
}

/// Shows the lines of `output` around the place that is `agreed` characters after the byte `start`.
fn lines_around(output: &str, start: usize, agreed: usize) -> String {
    let line_start = output[..start].rfind('\n').map_or(0, |end| end + 1);
    let mut rest = output[line_start..].trim_end().lines();
    let column = output[line_start..start].chars().count() + agreed;
    let line = excerpt(rest.next().unwrap_or_default(), column);
    let before = indented(output[..line_start].lines().tail(LINES_BEFORE));
    format!("\nIts own output there:\n{before}> {line}\n{}", indented(rest.take(LINES_AFTER)))
}

pub fn reason(failure: &Failure) -> String {
    let ended = match failure.run.misuse {
        Some(misuse) => format!("the program {}", misuse.text()),
        None if failure.run.was_cut_early => "the program timed out here too".to_owned(),
        None => ending(failure.run.ending),
    };
    match (&failure.shown, failure.kind) {
        (ShownCase::None { reason }, _) => reason.clone(),
        (ShownCase::NoRightFacts, _) => "no case had the right answers".into(),
        (_, FailureKind::Format) => "the format is wrong".into(),
        (ShownCase::Calls, FailureKind::WrongOutput) => "a result is wrong".into(),
        (_, FailureKind::WrongOutput) => "the output is wrong".into(),
        // A program that was stopped might have printed more, so its output is not known to be right.
        (_, FailureKind::Crash)
            if failure.difference.is_none()
                && !failure.run.ending.was_stopped()
                && failure.story.is_none() =>
        {
            format!("{ended}, though its output was right")
        }
        _ => ended,
    }
}

pub fn ending(ending: Ending) -> String {
    match ending {
        Ending::Exited(status) => format!("the program crashed ({status})"),
        Ending::TimedOut(time) => {
            format!("the program timed out after {} and was stopped", format_duration(time))
        }
        Ending::LeftChild(time) => format!(
            "the program ended, but a process that it started still held its output open after {}",
            format_duration(time)
        ),
        Ending::TooMuchOutput(bytes) => {
            format!("the program printed too much, over {} MiB, and was stopped", bytes >> 20)
        }
        Ending::OverLimit(limit) => format!("the program {limit}, and was stopped"),
    }
}
