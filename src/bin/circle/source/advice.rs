//! Adds to a verdict what only the source code and the compiler can tell: warnings, and slips of the language.

use std::fmt;

use itertools::Itertools;

use crate::checker::verdict::{Failure, FailureKind, Location, Obstacle, Outcome, Verdict};
use crate::io::regex;
use crate::languages::language::{Entry, EntryKind, Role};
use crate::languages::outline::statics::shared_variables;
use crate::process::call::Call;
use crate::process::run::Run;
use crate::process::runner::Problem;
use crate::vocabulary::plain;

pub struct Warning {
    pub location: Location,
    pub text: String,
    /// Such code may work by chance, and stop working when it is built to run fast.
    pub is_missing_return: bool,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Warning about {}, line {}: {}",
            self.location.file, self.location.line, self.text
        )
    }
}

/// Picks from a compiler's `messages` the warnings about the user's own files of `entries`.
pub fn warnings(messages: &str, entries: &[Entry<'_>]) -> Vec<Warning> {
    let pattern =
        regex(r"(?m)^(.+?):(\d+):(?:\d+:)? \w*[wW]arning: (?:\[\w+\] )?(.+?)( \[-W.*\])?$");
    let files =
        entries.iter().flat_map(|entry| &entry.files).filter(|file| file.role != Role::Provided);
    let warning = |found: regex_lite::Captures<'_>| {
        let file = files.clone().find(|file| file.path == std::path::Path::new(&found[1]))?;
        let location = file.location(found[2].parse().ok()?);
        let is_missing_return =
            found.get(4).is_some_and(|flag| flag.as_str().contains("return-type"));
        let text = match (&location.method, is_missing_return) {
            // `main` needs no return, and our driver has given it another name.
            (Some(name), true) if name == "main" => return None,
            (Some(name), true) => {
                format!("{name}() can end without a return statement. Its result is then unknown.")
            }
            _ => found[3].to_owned(),
        };
        Some(Warning { location, text, is_missing_return })
    };
    pattern.captures_iter(messages).filter_map(warning).unique_by(Warning::to_string).collect()
}

/// Names slips in the hints and the problems of `verdict`.
pub fn add(verdict: &mut Verdict, entries: &[Entry<'_>]) {
    let Some(entry) = entries.first() else { return };
    let slip = |run: &Run| (entry.language().slip)(entry, run);
    for (_, outcome) in &mut verdict.outcomes {
        match outcome {
            Outcome::Failed(failure) if failure.kind != FailureKind::Forbidden => {
                // A slip of the language is often the cause of a mistake in the rules.
                if let Some(slip) = missing_text(failure, entry)
                    .or_else(|| slip(&failure.run))
                    .or_else(|| shared_state(failure, entries))
                {
                    let hint = failure.hint.get_or_insert_default();
                    hint.text = format!("{} {slip}", hint.text).trim_start().to_owned();
                }
            }
            Outcome::NotRun(Obstacle::Problem(problem)) => {
                let similar = entries.iter().find_map(|entry| similar_method(entry, problem));
                problem.text.extend(similar.map(|text| format!("\n\nHint: {text}")));
            }
            Outcome::NotRun(Obstacle::SameOutput(run)) if !run.ending.is_success() => {
                if let Some(slip) = slip(run) {
                    let text =
                        format!("it crashes in the same way whatever it is sent\n\nHint: {slip}");
                    *outcome = Outcome::NotRun(Obstacle::Problem(Problem::new(text)));
                }
            }
            _ => {}
        }
    }
}

/// Names what all objects share, if the failure needs two of them.
fn shared_state(failure: &Failure, entries: &[Entry<'_>]) -> Option<String> {
    let classes = failure.input.calls.iter().filter_map(Call::class);
    let class = classes.duplicates().next().filter(|_| failure.story.is_some())?;
    let files = &entries.iter().find(|entry| entry.name() == Some(class))?.files;
    let names = files.iter().flat_map(|file| shared_variables(file)).unique().join(", ");
    (!names.is_empty()).then(|| {
        format!("All objects share this, because it is static or global: {names}. Each object needs fields of its own.")
    })
}

/// Recognises the text that a language gives an object which has no text of its own.
fn missing_text(failure: &Failure, entry: &Entry<'_>) -> Option<String> {
    let actual = failure.difference.as_ref().and_then(|difference| difference.actual.as_deref());
    let text = format!("{} {}", actual.unwrap_or_default(), failure.run.stdout);
    let pattern = regex(r"(\w+)(?:@[0-9a-f]{5,8}\b| object at 0x)");
    let is_own = |class: &String| entry.files.iter().any(|file| file.defines_type(class));
    let class = pattern.captures_iter(&text).map(|found| found[1].to_owned()).find(is_own)?;
    let method = entry.language().style.text_method;
    Some(format!(
        "The output has the address of a {class}. Give the class {class} a method {method}(), or print its value."
    ))
}

/// Finds a method that was probably meant as the one that `problem` misses.
fn similar_method(entry: &Entry<'_>, problem: &Problem) -> Option<String> {
    let EntryKind::Class(class, _) = entry.kind else { return None };
    let wanted =
        class.methods.iter().map(|&(name, _)| name).chain([entry.language().style.text_method]);
    let missed = match problem.missing.as_deref()? {
        Call::Method { name, .. } => *name,
        Call::Text { .. } => entry.language().style.text_method,
        _ => return None,
    };
    let others =
        entry.files.iter().flat_map(|file| file.functions()).map(|function| &*function.name);
    let mut others = others.filter(|name| !wanted.clone().any(|other| other == *name));
    let like = plain(missed);
    let name = others.find(|name| {
        plain(name).contains(&like) || strsim::osa_distance(&plain(name), &like) <= like.len() / 5
    })?;
    Some(format!("The class has {name}(). Its name must be exactly {missed}."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercises::list::class::CIRCULAR_LIST;
    use crate::languages::language::SourceFile;
    use crate::process::call::Ability;

    const PROGRAM: EntryKind<'_> = EntryKind::Program { main: None };

    /// Gives the hint or the problem that `outcome` has after the advice on some Java `code`.
    fn advice(code: &str, kind: EntryKind<'static>, outcome: Outcome) -> String {
        let files = SourceFile::all(&[("Card.java", code)]);
        let mut verdict = Verdict { outcomes: vec![("all".into(), outcome)], ..Verdict::default() };
        add(&mut verdict, &[Entry { kind, files: vec![&files[0]] }]);
        match verdict.outcomes.remove(0).1 {
            Outcome::Failed(failure) => failure.hint.unwrap_or_default().text,
            Outcome::NotRun(Obstacle::Problem(problem)) => problem.text,
            _ => String::new(),
        }
    }

    fn printing(stdout: &str) -> Outcome {
        let run = Run { stdout: stdout.to_owned(), ..Run::default() };
        Failure { run, ..Failure::without_case(FailureKind::WrongOutput, String::new()) }.into()
    }

    #[test]
    fn only_strings_must_be_compared_with_equals() {
        let hint = |suit: &str, clubs: &str| {
            let code = format!(
                "class Card {{ {suit} suit; int rank() {{ return suit == {clubs} ? 0 : 3; }} }}"
            );
            advice(&code, PROGRAM, printing("Bob gives 2D to Alice"))
        };
        assert!(hint("String", "\"C\"").contains("Use equals()"));
        assert_eq!(hint("char", "'C'"), "");
    }

    #[test]
    fn an_address_in_the_output_asks_for_a_text_method_of_the_users_own_class() {
        let hint = |output| advice("class Card {}", PROGRAM, printing(output));
        assert!(hint("Alice [Card@5ca881b5]").contains("Give the class Card a method toString()"));
        assert_eq!(hint("Alice [Object@5ca881b5]"), "");
    }

    #[test]
    fn a_method_with_almost_the_right_name_is_pointed_out() {
        let text = |name: &str| {
            let missing = Some(Call::method(0, "current").into());
            let problem = Problem { missing, ..Problem::compiler_error("it has no current()") };
            advice(
                &format!("class CircularList<T> {{ T {name}() {{ return null; }} }}"),
                EntryKind::Class(&CIRCULAR_LIST, Ability::Methods),
                Outcome::NotRun(Obstacle::Problem(problem)),
            )
        };
        assert!(text("getCurrent").contains("has getCurrent()"));
        assert_eq!(text("peek"), "it has no current()");
    }
}
