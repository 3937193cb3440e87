//! Finds the functions that may play the Josephus game, and says how sure that is.

use std::collections::HashSet;

use itertools::Itertools;

use super::find::{nothing_found, only, own_files};
use super::outline::{Function, Parameter};
use super::script::skipped_code;
use super::target::{Call, Target};
use super::work::{SourceFile, Work};
use crate::exercises::exercise::{Blame, Interface};
use crate::io::escape::quoted;
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::Problem;

/// Each candidate may need a build of its own, so only this many are tried.
const MAX_CANDIDATES: usize = 6;
const SHOWN_LINES: usize = 6;

/// A function with one of these in its name is meant as the game.
#[rustfmt::skip]
const TELLING_NAMES: [&str; 8] =
    ["joseph", "josef", "surviv", "winner", "lastremaining", "laststanding", "lastman", "safepos"];
/// In a script, a first parameter with one of these in its name is more likely a list than a number.
#[rustfmt::skip]
const LIST_NAMES: [&str; 9] = ["list", "arr", "items", "people", "players", "soldiers", "circle", "xs", "seq"];
#[rustfmt::skip]
const NUMBER_TYPES: [&str; 14] = [
    "int", "long", "short", "unsigned", "signed", "size_t", "int32_t", "int64_t", "uint32_t", "uint64_t",
    "ll", "Integer", "Long", "BigInteger",
];
const LIST_TYPES: [&str; 5] = ["vector", "list", "deque", "queue", "collection"];

pub struct Candidate<'a> {
    /// A script does not say whether it takes N or the players, so both are tried.
    pub calls: Vec<Call<'a>>,
    /// This applies only after every candidate has been tried without blame.
    pub blame: Blame,
    /// If this is set, another candidate calls this one, and may add 1 to its answer or get it wrong.
    pub is_helper: bool,
}

impl<'a> Candidate<'a> {
    pub fn targets(&self, blame: Blame) -> impl Iterator<Item = Target<'a>> {
        self.calls.iter().map(move |&call| Target::Function(call, Interface::Function(blame)))
    }

    pub fn name(&self) -> &'a str {
        &self.calls[0].function.name
    }
}

/// Lists the candidates, the likeliest first. `wanted` is the name that `--call` gives.
pub fn candidates<'a>(
    work: &'a Work,
    wanted: Option<&str>,
    knows_k: bool,
) -> Result<Vec<Candidate<'a>>, Problem> {
    let is_wanted = |function: &Function| {
        let full_name = function.owners.iter().chain([&function.name]).join(".");
        wanted.is_none_or(|name| name == function.name || name.replace("::", ".") == full_name)
    };
    let has_candidate = |file: &&SourceFile| {
        file.outline
            .functions
            .iter()
            .any(|function| is_wanted(function) && !calls(file, function).is_empty())
    };
    let is_likely = |file: &&SourceFile| {
        let has_telling = file
            .outline
            .functions
            .iter()
            .any(|function| has_telling_name(function) && !calls(file, function).is_empty());
        (file.role, file.stem().to_lowercase().contains("test"), !has_telling)
    };
    let files = own_files(work)
        .min_set_by_key(|file| file.role)
        .into_iter()
        .filter(has_candidate)
        .min_set_by_key(is_likely);
    let Some(file) = only(files.into_iter(), |file| file, "a function that may play the game")?
    else {
        let what =
            wanted.map_or("no function".to_owned(), |name| format!("no function named {name}"));
        let problem = nothing_found(
            work,
            &format!("{what} that takes N and K, or just N, and it reads no input"),
        );
        let step =
            "Put the game in a function such as josephus(n, k), or make the program read N and K.";
        return Err(Problem {
            next_step: problem.next_step.clone().or(Some(step.to_owned())),
            ..problem
        });
    };
    let functions = &file.outline.functions;
    let candidate = |function: &'a Function| {
        let calls = Some(calls(file, function)).filter(|calls| !calls.is_empty())?;
        let callers = functions
            .iter()
            .filter(|caller| caller.name != function.name && caller.code.calls(&function.name));
        let callers = callers.filter(|caller| !is_demo(caller)).collect_vec();
        let is_helper =
            wanted.is_none() && callers.iter().any(|caller| !self::calls(file, caller).is_empty());
        let blame = match wanted {
            Some(_) => Blame::Always,
            None if !callers.is_empty()
                || !(calls[0].takes_k || knows_k)
                || needs_demo(file, function) =>
            {
                Blame::Never
            }
            None if !has_telling_name(function) => Blame::IfPlayers,
            // A script that only crashes may have been given the wrong kind of argument.
            None if file.language.is_script() => Blame::IfNumbers,
            None => Blame::Always,
        };
        let rank = (!callers.is_empty(), !calls[0].takes_k, !has_telling_name(function));
        Some((rank, Candidate { calls, blame, is_helper }))
    };
    let candidates = functions.iter().filter(|function| is_wanted(function)).filter_map(candidate);
    Ok(candidates
        .sorted_by_key(|&(rank, _)| rank)
        .map(|(_, candidate)| candidate)
        .take(MAX_CANDIDATES)
        .collect())
}

/// Lists the ways in which `function` can be given a game. There is none if it takes something else.
fn calls<'a>(file: &'a SourceFile, function: &'a Function) -> Vec<Call<'a>> {
    let parameters = &function.parameters;
    let required = parameters.iter().filter(|parameter| !parameter.is_optional).count();
    let is_constructor = function.owner() == Some(&function.name)
        || ["constructor", "__init__"].contains(&&*function.name);
    let (Some(first), ..=2, false) = (parameters.first(), required, is_constructor) else {
        return Vec::new();
    };
    let is_script = file.language.is_script();
    let takes_k = parameters.get(1).is_some_and(|second| is_script || is_number(second));
    let kinds = match (is_script, is_number(first), is_list(file, first)) {
        _ if (required == 2 && !takes_k) || (function.name == "main" && !is_script) => vec![],
        (true, _, is_list) => vec![is_list, !is_list],
        (_, true, _) => vec![false],
        (.., true) => vec![true],
        _ => vec![],
    };
    kinds.into_iter().map(|takes_players| Call { file, function, takes_players, takes_k }).collect()
}

fn is_number(parameter: &Parameter) -> bool {
    let mut words = parameter.declared_type.trim_start_matches("std::").split_whitespace();
    !parameter.declared_type.is_empty() && words.all(|word| NUMBER_TYPES.contains(&word))
}

fn is_list(file: &SourceFile, Parameter { name, declared_type, .. }: &Parameter) -> bool {
    let (name, declared) = (name.to_lowercase(), declared_type.to_lowercase());
    let is_own_type = file
        .outline
        .types
        .iter()
        .any(|defined| declared_type.split('<').next() == Some(&defined.name));
    let is_collection = LIST_TYPES.iter().any(|kind| declared.contains(kind))
        && !declared.contains("node")
        && !is_own_type;
    let holds_numbers = !declared.contains("string") && !declared.contains("char");
    match file.language.is_script() {
        true => {
            is_collection
                || (declared.is_empty()
                    && !name.contains("num")
                    && LIST_NAMES.iter().any(|word| name.contains(word)))
        }
        // An array in C does not know its length.
        false => {
            holds_numbers
                && if declared.ends_with("[]") {
                    !file.language.is_native() && is_number_array(declared_type)
                } else {
                    is_collection
                }
        }
    }
}

fn is_number_array(declared_type: &str) -> bool {
    NUMBER_TYPES.contains(&declared_type.trim_end_matches(['[', ']', ' ']))
}

fn has_telling_name(function: &Function) -> bool {
    let name = function.name.to_lowercase().replace('_', "");
    TELLING_NAMES.iter().any(|word| name.contains(word))
}

fn is_demo(function: &Function) -> bool {
    let name = function.name.to_lowercase();
    name == "main" || name.starts_with("test") || name.starts_with("demo")
}

/// Tells whether `function` uses a variable that other code sets up, which does not run in the test.
fn needs_demo(file: &SourceFile, function: &Function) -> bool {
    let functions = &file.outline.functions;
    let mut reached = vec![function];
    while let Some(next) = functions.iter().find(|other| {
        reached.iter().all(|known| known.bytes != other.bytes)
            && reached.iter().any(|known| known.code.calls(&other.name))
    }) {
        reached.push(next);
    }
    let is_used = |name: &&String| {
        reached.iter().any(|user| {
            user.code.has(name) && user.parameters.iter().all(|parameter| parameter.name != **name)
        })
    };
    let used: HashSet<_> = file.outline.variables.iter().filter(is_used).collect();
    let others =
        functions.iter().filter(|other| reached.iter().all(|known| known.bytes != other.bytes));
    let skipped = skipped_code(file, function);
    let mut demos = others.map(|other| &other.code).chain(skipped.iter().map(|(code, _)| code));
    demos.any(|code| used.iter().any(|name| code.has(name)))
}

/// Explains that no function's answers fit, with one call of the first of `names` as an example.
pub fn none_fits(names: &[&str], input: &ProgramInput, run: &Run, right_answer: &str) -> Problem {
    let gave = match (run.stdout.trim(), run.ending.is_success()) {
        (_, false) => quoted("It did not finish, and said", run.error_lines()),
        ("", _) => "\nIt returned nothing and printed nothing.\n".to_owned(),
        (output, _) => quoted("It gave", output.lines().tail(SHOWN_LINES)),
    };
    let text = format!(
        "no function gives answers that fit the game; the candidates are {}\n\n{} was called for {}.\n{gave}{}",
        names.join(", "),
        names[0],
        input.describe_numbers(),
        quoted("A right answer would be", right_answer.lines()),
    );
    Problem::new(text)
}
