//! Explains a verdict to a beginner, for `check` and for the feedback of `grade`.

mod account;
pub mod failure;
pub mod json;
mod story;

use std::fmt::{self, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::{env, fs};

use itertools::Itertools;

use crate::checker::verdict::{Failure, FailureKind, Location, Obstacle, ShownCase};
use crate::exercises::game::Game;
use crate::io::escape::{Escaped, escaped_lines, quoted, shell_words};
use crate::nodes::blame::Culprit;
use crate::nodes::story::Story;
use crate::plan::options::Options;
use crate::process::run::{Ending, Run};
use crate::process::runner::{Problem, ProblemKind};
use crate::source::check::{Checked, MEND_THE_LIST};
use crate::source::target::Target;

/// A longer case is not put on a command line.
const MAX_ECHO_BYTES: usize = 400;
const MAX_WARNINGS: usize = 5;

const PRINT_SPACES: &str =
    "Print a space between the players, so that their numbers can be told apart.";
const SEND_ADVICE: &str = "\
Say how the program reads with --send TEXT. In TEXT, {n} and {k} stand for N and K, {players} for
the players' numbers, {players\\n} for one on each line, and \\n for a line end. For example:
  --send \"{k} {players} 0\"   if each player's number is typed in, and then 0
  --send \"{n} {k} 0\"         if it also asks where to start
  --send \"{n}\\n{k}\\nn\"       if it asks \"Again?\", and n is the answer that quits
If it did read the game, also add --expect survivor, order or removals, and --first-number 0 or 1.";

#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub checked: &'a Checked<'a>,
    pub options: &'a Options,
    /// These words name the tested code on a command line: its source, or `--` and a command.
    pub subject: &'a [String],
    pub reader: Reader,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    User,
    /// The teacher chose the flags, so a student gets no advice on them.
    Student,
}

impl Report<'_> {
    pub fn is_of_command(self) -> bool {
        matches!(self.checked.target, Some(Target::Command))
    }

    /// Says why nothing could be judged, if that is so.
    pub fn problem(self) -> Option<Problem> {
        self.checked.verdict.obstacle().map(|obstacle| self.problem_of(obstacle))
    }

    pub fn problem_of(self, obstacle: &Obstacle) -> Problem {
        match obstacle {
            Obstacle::Problem(problem) => problem.clone(),
            Obstacle::SameOutput(run) => self.same_output(run),
            Obstacle::UnknownIoFormat { input, run, right_answer } => {
                let game = input.describe_numbers();
                let mut text = format!(
                    "circle could not work out how it reads and prints\n\nOne game had {game}.\n"
                );
                text += &quoted("It was sent", input.stdin.lines());
                text += &failure::outputs(run);
                if !run.ending.is_success() {
                    text += &format!("\nThen {}.\n", failure::ending(run.ending));
                }
                text += &quoted("A right answer would be", right_answer.lines());
                let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
                let is_joined =
                    right_answer.contains(' ') && run.stdout.contains(&digits(right_answer));
                Problem::new(text).with_next_step(if is_joined {
                    PRINT_SPACES
                } else {
                    SEND_ADVICE
                })
            }
        }
    }

    fn same_output(self, run: &Run) -> Problem {
        let cause = match run.ending {
            Ending::Exited(status) if !status.success() => format!(
                "it could not be run, and it ends in the same way whatever it is sent ({status})"
            ),
            _ => "it prints the same whatever it is sent".to_owned(),
        };
        let game = self.checked.suite.game();
        let step = match (self.is_of_command(), game) {
            (true, game) => format!("Give circle the source code instead, and it builds and calls the code itself: circle check {} FILE", game.name()),
            (false, Game::Josephus) => "Make the program use the N and K that it reads, or put the game in a function such as josephus(n, k).".to_owned(),
            (false, _) if self.checked.waits_for_list => MEND_THE_LIST.to_owned(),
            (false, _) => "Make the program read its input from standard input.".to_owned(),
        };
        let other =
            "\nIf it has no menu, and just takes N and K, test it with `circle check josephus`.";
        let step = step + if game == Game::Survivor { other } else { "" };
        let problem =
            Problem::new(format!("{cause}\n{}", failure::outputs(run))).with_next_step(step);
        // An assignment's `main` that does nothing at all is as the teacher handed it out.
        let is_silent =
            run.ending.is_success() && run.stdout.trim().is_empty() && run.stderr_end.is_empty();
        match is_silent && !self.is_of_command() && game != Game::Josephus {
            true => problem.of_kind(ProblemKind::NotWritten),
            false => problem,
        }
    }

    /// `opening` stands before the cause.
    pub fn explain_problem(self, opening: &str, problem: &Problem) -> String {
        let mut text = format!("{opening}: {}.{}", problem.cause(), problem.details());
        if let (Some(step), Reader::User) = (&problem.next_step, self.reader) {
            text += &format!("\n\n{step}");
        }
        escaped_lines(&text)
    }

    pub fn explain(self, group: &str, failure: &Failure) -> Result<String, fmt::Error> {
        let Failure { number, case_name, shown, hint, .. } = failure;
        let (reason, mut text) = (failure::reason(failure), String::new());
        let has_case =
            !matches!(shown, ShownCase::None { .. } | ShownCase::NoRightFacts | ShownCase::Calls);
        if has_case {
            // The name of a generated case would read as a diagnosis.
            let name = case_name.as_ref().filter(|_| !self.options.inputs.is_empty());
            let name = name.map(|name| format!(" ({})", Escaped(name))).unwrap_or_default();
            writeln!(text, "Failed case {number}{name}: {reason}.\nGroup: {group}")?;
        } else {
            writeln!(text, "Failed the group {group}: {}.", Escaped(&reason))?;
        }
        if *shown == ShownCase::DoesNotRepeat {
            writeln!(text, "\n{}", failure::DOES_NOT_REPEAT)?;
        }
        match &failure.story {
            Some(story) => self.write_calls(&mut text, story, failure)?,
            None => {
                text.extend(failure.account.is_none().then(|| place(failure)));
                if has_case {
                    failure::write_input(&mut text, failure)?;
                    failure::write_output(&mut text, failure)?;
                }
                if let Some(account) = &failure.account {
                    let ace = self
                        .options
                        .rule_flags(Game::NoChoice)
                        .into_iter()
                        .find(|flag| flag[0] == "--ace");
                    account::write(&mut text, account, failure, &ace.unwrap_or_default())?;
                }
            }
        }
        let warnings = self.checked.warnings.iter().take(MAX_WARNINGS).join("\n");
        if !warnings.is_empty() {
            write!(text, "\n{}", escaped_lines(&warnings))?;
        }
        if let Some(hint) = hint {
            writeln!(text, "\nHint: {}", Escaped(&hint.text))?;
            if !hint.flags.is_empty() && self.reader == Reader::User {
                writeln!(text, "If that is intended, add: {}", shell_words(&hint.flags))?;
            }
        }
        if has_case {
            if let Some(format) = &self.checked.verdict.io_format {
                writeln!(text, "\n{}", Escaped(&format.text))?;
            }
            self.write_rerun(&mut text, failure)?;
        }
        Ok(text)
    }

    fn write_calls(self, text: &mut String, story: &Story, failure: &Failure) -> fmt::Result {
        match &failure.culprit {
            Some((culprit, start)) => {
                let subject = name_of(start).replace("the copy", "The copy");
                writeln!(
                    text,
                    "\n{subject}{}, line {}, {}.\n",
                    Escaped(&start.file),
                    start.line,
                    culprit.fault
                )?;
            }
            None => writeln!(text, "\nThese calls show it:\n")?,
        }
        let stop = if failure.run.ending.was_stopped() { "does not end" } else { "crashes" };
        self.write_story(text, story, failure.culprit.as_ref().map(|(culprit, _)| culprit), stop)?;
        *text += &place(failure);
        if failure.kind == FailureKind::Crash {
            *text += &quoted("Its standard error", failure.run.error_lines());
        }
        Ok(())
    }

    /// Shows what the code did in the user's own cases.
    pub fn write_stories(self, text: &mut String) -> fmt::Result {
        for (name, story) in &self.checked.verdict.stories {
            writeln!(text, "The calls of the case {}:\n", Escaped(name))?;
            self.write_story(text, story, None, "")?;
            writeln!(text)?;
        }
        let is_deal = self.checked.suite.game() == Game::NoChoice && !self.is_of_command();
        for (name, output) in self.checked.verdict.outputs.iter().filter(|_| is_deal) {
            let heading = format!("Its output for the case {}", Escaped(name));
            writeln!(text, "{}", quoted(&heading, output.lines()).trim_start())?;
        }
        Ok(())
    }

    fn write_story(
        self,
        text: &mut String,
        story: &Story,
        culprit: Option<&Culprit>,
        stop: &str,
    ) -> fmt::Result {
        let language = self.checked.target.as_ref().and_then(Target::language);
        language.map_or(Ok(()), |language| {
            story::write(
                text,
                story,
                culprit,
                stop,
                (&language.style, self.checked.suite.game().noun()),
            )
        })
    }

    /// Mentions an exit status that was not judged.
    pub fn exit_remark(self) -> Option<String> {
        let verdict = &self.checked.verdict;
        let run = verdict
            .io_format
            .as_ref()?
            .bad_exit
            .as_ref()
            .filter(|_| verdict.obstacle().is_none())?;
        let Ending::Exited(status) = run.ending else { return None };
        let advice =
            if self.reader == Reader::User { " With --strict-exit it is a failure." } else { "" };
        let is_shown = |failure: &Failure| failure.run.error_lines().eq(run.error_lines());
        let is_new = !verdict.failures().next().is_some_and(is_shown);
        let stderr = quoted("Its standard error", run.error_lines().filter(|_| is_new));
        Some(format!(
            "The program answers, and then ends with {status}. That was not judged.{advice}\n{stderr}"
        ))
    }

    fn write_rerun(self, text: &mut String, failure: &Failure) -> fmt::Result {
        let case = shell_words(failure.input.words());
        let (heading, pipe, input) = match case.len() {
            ..=MAX_ECHO_BYTES => ("To run just this case", format!("echo {case} | "), "-"),
            _ => ("To run just this case, save it as case.txt", String::new(), "case.txt"),
        };
        let game = self.checked.suite.game();
        let format = self.checked.verdict.io_format.iter().filter(|_| self.reader == Reader::User);
        let inferred = format.flat_map(|format| format.flags.clone()).collect_vec();
        let mut flags = self.options.rule_flags(game);
        flags.retain(|flag| !inferred.iter().step_by(2).contains(&flag[0]));
        let input = ["--input", input].map(String::from);
        let words = shell_words([&flags.concat(), &inferred, &input[..], self.subject].concat());
        // A student who has copied the program into their project does not have it on the PATH.
        let is_here = self.reader == Reader::User && is_in_current_folder();
        let folder = if is_here { format!(".{MAIN_SEPARATOR}") } else { String::new() };
        writeln!(text, "\n{heading}:\n  {pipe}{folder}circle check {} {words}", game.name())
    }
}

fn is_in_current_folder() -> bool {
    let here = Path::new("circle").with_extension(env::consts::EXE_EXTENSION).canonicalize();
    here.is_ok_and(|here| {
        env::current_exe().and_then(fs::canonicalize).is_ok_and(|own| own == here)
    })
}

/// Gives words such as "remove() in ", or none outside a method.
fn name_of(location: &Location) -> String {
    match &location.method {
        Some(_) if location.is_in_copy_constructor => "the copy constructor in ".to_owned(),
        Some(name) => format!("{}() in ", Escaped(name)),
        None => String::new(),
    }
}

/// Quotes the line that is forbidden, or at which the code stopped. That line need not be the one at fault.
fn place(failure: &Failure) -> String {
    let Some(location @ Location { file, line, code, .. }) = &failure.location else {
        return String::new();
    };
    let method = name_of(location);
    let opening = if failure.kind.is_unfinished() { "It stopped in" } else { "In" };
    let finding =
        failure.finding.map(|finding| format!("There the code {finding}.\n")).unwrap_or_default();
    quoted(&format!("{opening} {method}{}, line {line}", Escaped(file)), code.lines()) + &finding
}
