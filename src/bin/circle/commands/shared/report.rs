//! Explains a failure, as text for a beginner and as JSON. `docs/json.md` describes the fields.

use std::ffi::OsString;
use std::fmt::{self, Display, Formatter};

use humantime::format_duration;
use itertools::Itertools;
use serde::Serialize;

use super::cases::CaseFlags;
use crate::checker::verdict::{Difference, Failure, FailureKind, ShownCase};
use crate::exercises::exercise::IoFormat;
use crate::io::escape::{Escaped, excerpt, indented, quoted, shell_words};
use crate::io::json::Entries;
use crate::process::run::Ending;

/// At most this many lines of a program's output are shown.
const QUOTED_LINES: usize = 10;
const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 2;
/// A longer case is not put on a command line.
const MAX_ECHO_BYTES: usize = 400;

const SEND_ADVICE: &str = "\
Say how the program reads with --send TEXT. In TEXT, {n} and {k} stand for N and K, {players} for
the players' numbers, and \\n for a line end. For example:
  --send \"{n} {players} {k}\"   if each player's number is typed in
  --send \"{n} 1 {k}\"           if it asks where to start
  --send \"{n}\\n{k}\\nn\"         if it asks \"Again?\", and n is the answer that quits
If it takes N and K as arguments, put \"{n}\" \"{k}\" after its name.

If it did read the game, also add --expect survivor, order or removals, and --first-number 0 or 1.
Then circle can find the smallest game that it gets wrong.";

/// The flags and the command are needed to show how the case can be run again.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub failure: &'a Failure,
    pub io_format: Option<&'a IoFormat>,
    pub flags: &'a CaseFlags,
    pub command: &'a [OsString],
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Failure { group, number, case_name, shown, hint, .. } = self.failure;
        let (reason, name) = (reason(self.failure), Escaped(case_name));
        match shown {
            ShownCase::NoRightFacts => return writeln!(f, "Failed the group {group}: {reason}."),
            ShownCase::UnknownIoFormat => writeln!(f, "Failed: {reason}.")?,
            _ => writeln!(f, "Failed case {number} ({name}): {reason}.\nGroup: {group}")?,
        }
        write_input(f, self.failure)?;
        write_output(f, self.failure)?;
        if let Some(hint) = hint {
            writeln!(f, "\nHint: {}", hint.text)?;
            if !hint.flags.is_empty() {
                writeln!(f, "If that is intended, add: {}", shell_words(&hint.flags))?;
            }
        }
        if *shown == ShownCase::UnknownIoFormat {
            return writeln!(f, "\n{SEND_ADVICE}");
        } else if let Some(format) = self.io_format {
            write!(f, "\n{}", describe(format, self.flags))?;
            if format.is_guess {
                writeln!(f, "{SEND_ADVICE}")?;
            }
        }
        self.write_rerun(f)
    }
}

impl Report<'_> {
    fn write_rerun(self, f: &mut Formatter<'_>) -> fmt::Result {
        let case = shell_words(self.failure.input.words());
        let (heading, pipe, input) = match case.len() {
            ..=MAX_ECHO_BYTES => ("To run just this case", format!("echo {case} | "), "-"),
            _ => ("To run just this case, save it as case.txt", String::new(), "case.txt"),
        };
        let format_flags = self.io_format.iter().flat_map(|format| &format.flags);
        let rules = shell_words(self.flags.rule_words().iter().chain(format_flags));
        let command = shell_words(self.command.iter().map(|word| word.to_string_lossy()));
        writeln!(f, "\n{heading}:\n  {pipe}circle check {rules} --input {input} -- {command}")
    }
}

/// Says what was sent and compared, and which flags ask for just that.
pub fn describe(format: &IoFormat, flags: &CaseFlags) -> String {
    let guess =
        "This is only a guess, because the program's answers fit no usual way to read and print.";
    let status = "Its exit status is not 0 even when it answers, so that was not judged.";
    let choose = format!("To ask for exactly this: {}", shell_words(&format.flags));
    let lines = format.is_guess.then_some(guess).into_iter().chain(format.text.lines());
    let lines = lines.chain(flags.input.is_empty().then_some(&*format.range));
    let lines = lines.chain(format.ignores_exit_status.then_some(status)).chain([&*choose]);
    lines.map(|line| format!("{}\n", Escaped(line))).collect()
}

fn write_input(f: &mut Formatter<'_>, Failure { shown, input, .. }: &Failure) -> fmt::Result {
    let heading = match shown {
        ShownCase::Smallest => "The smallest input that fails this way",
        ShownCase::SmallestFound => "The smallest input found that fails this way",
        ShownCase::DoesNotRepeat => {
            "The failure does not repeat: the program passed on a second run. Look for a variable\n\
             that is never set, or for something random. The input"
        }
        ShownCase::UnknownIoFormat | ShownCase::NoRightFacts => "One of the inputs that were tried",
    };
    let numbers = input.numbers.iter();
    let numbers = numbers.map(|(name, number)| format!("{} = {number}", name.to_uppercase()));
    match (numbers.format(" and ").to_string(), input.stdin.is_empty()) {
        (numbers, true) => return writeln!(f, "\n{heading} is {numbers}."),
        (numbers, _) if numbers.is_empty() => writeln!(f, "\n{heading}:\n")?,
        (numbers, _) => writeln!(f, "\n{heading} is {numbers}:\n")?,
    }
    input.stdin.lines().try_for_each(|line| writeln!(f, "{}", Escaped(line)))
}

fn write_output(f: &mut Formatter<'_>, failure: &Failure) -> fmt::Result {
    let Failure { kind, run, compared, expected_so_far, .. } = failure;
    // A program that did not finish is wrong only in what it did print.
    let shown = difference(failure).filter(|shown| !kind.is_unfinished() || shown.actual.is_some());
    if let Some(Difference { line, expected, actual, .. }) = shown {
        let sides = expected.iter().zip(actual).flat_map(|(a, b)| a.chars().zip(b.chars()));
        let agreed = sides.take_while(|(a, b)| a == b).count();
        let show = |side: &Option<String>| {
            side.as_ref().map_or("(nothing)".into(), |text| excerpt(text, agreed))
        };
        writeln!(f, "\nThe first difference is in {compared} {line}:")?;
        writeln!(f, "  expected: {}\n  actual:   {}", show(expected), show(actual))?;
    }
    let is_all_shown = shown.is_some_and(|shown| shown.expected.as_ref() == Some(expected_so_far));
    if difference(failure).is_some() && !is_all_shown {
        f.write_str(&quoted("The right output up to there", expected_so_far.lines()))?;
    }
    let lines = run.stdout.trim_end().lines();
    f.write_str(&match shown.and_then(|shown| shown.start.zip(shown.actual.as_ref())) {
        _ if matches!(run.ending, Ending::TooMuchOutput(_)) => {
            quoted("The start of its output", lines.take(QUOTED_LINES))
        }
        Some((_, actual)) if run.stdout.trim_end() == actual => String::new(),
        Some((start, _)) => lines_around(&run.stdout, start),
        None if run.stdout.trim().is_empty() && !run.ending.was_stopped() => {
            "\nIt printed nothing.\n".to_owned()
        }
        None => quoted("The end of its output", lines.tail(QUOTED_LINES)),
    })?;
    if !run.ending.is_success() || shown.is_none_or(|shown| shown.actual.is_none()) {
        let lines = run.stderr_end.trim_end().lines().tail(QUOTED_LINES);
        f.write_str(&quoted("The end of its standard error", lines))?;
    }
    Ok(())
}

/// Shows the lines of `output` around the byte `start`.
fn lines_around(output: &str, start: usize) -> String {
    let line_start = output[..start].rfind('\n').map_or(0, |end| end + 1);
    let mut rest = output[line_start..].trim_end().lines();
    let line = excerpt(rest.next().unwrap_or_default(), output[line_start..start].chars().count());
    let before = indented(output[..line_start].lines().tail(LINES_BEFORE));
    format!("\nIts own output there:\n{before}> {line}\n{}", indented(rest.take(LINES_AFTER)))
}

/// Nothing can be compared if it is unknown how the program prints.
fn difference(failure: &Failure) -> Option<&Difference> {
    failure.difference.as_ref().filter(|_| failure.shown != ShownCase::UnknownIoFormat)
}

fn reason(failure: &Failure) -> String {
    const UNKNOWN: &str = "circle could not work out how the program reads and prints";
    let ending = match (failure.shown, failure.kind, failure.run.ending) {
        (ShownCase::NoRightFacts, ..) => return "no case had the right answers".into(),
        (ShownCase::UnknownIoFormat, _, ending) if ending.is_success() => return UNKNOWN.into(),
        (_, FailureKind::Format, _) => return "the format is wrong".into(),
        (_, FailureKind::WrongOutput, _) => return "the output is wrong".into(),
        (.., Ending::Exited(status)) => format!("the program crashed ({status})"),
        (.., Ending::TimedOut(time)) => {
            format!("the program timed out after {} and was stopped", format_duration(time))
        }
        (.., Ending::LeftChild(time)) => format!(
            "the program ended, but a process that it started still held its output open after {}",
            format_duration(time)
        ),
        (.., Ending::TooMuchOutput(bytes)) => {
            format!("the program printed too much, over {} MiB, and was stopped", bytes >> 20)
        }
    };
    match failure.shown {
        ShownCase::UnknownIoFormat => format!("{UNKNOWN}, and {ending}"),
        _ if failure.difference.is_none() => format!("{ending}, though its output was right"),
        _ => ending,
    }
}

/// Gives the value of the JSON field `failure`.
pub fn record(failure: &Failure) -> impl Serialize {
    #[derive(Serialize)]
    struct Record<'a, Numbers> {
        kind: FailureKind,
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
    let (difference, is_unfinished) = (difference(failure), failure.kind.is_unfinished());
    Record {
        kind: failure.kind,
        input: &failure.input.stdin,
        line: difference.map(|difference| difference.line),
        expected: difference.and_then(|difference| difference.expected.as_deref()),
        actual: difference.and_then(|difference| difference.actual.as_deref()),
        hint: failure.hint.as_ref().map(|hint| &*hint.text),
        reason: is_unfinished.then(|| reason(failure)),
        stderr: is_unfinished.then_some(&failure.run.stderr_end),
        case: &failure.case_name,
        group: failure.group,
        repeats: failure.shown != ShownCase::DoesNotRepeat,
        try_flags: failure.hint.as_ref().map_or(&[], |hint| &hint.flags),
        numbers: Entries(failure.input.numbers.iter().copied()),
    }
}
