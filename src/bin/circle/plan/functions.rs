//! Finds the functions that may play the Josephus game, and says how sure that is.

use itertools::{Itertools, iproduct};

use super::pick::{nothing_found, only};
use crate::exercises::exercise::{Blame, Signature};
use crate::io::escape::quoted;
use crate::languages::class;
use crate::languages::language::{Entry, EntryKind, SourceFile};
use crate::languages::needs::files_for;
use crate::languages::outline::{Declared, Function, Parameter, follow};
use crate::languages::script::skipped_code;
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::Problem;
use crate::vocabulary::{HOW_MANY, PLAY, PLAYERS, START, TEST, THE_GAME};
use crate::work::sources::Sources;

/// Each candidate needs several runs, so only this many are tried.
const MAX_CANDIDATES: usize = 6;
const SHOWN_LINES: usize = 6;
const WRITE_A_FUNCTION: &str =
    "Put the game in a function such as josephus(n, k), or make the program read N and K.";

#[rustfmt::skip]
const NUMBER_TYPES: [&str; 14] = [
    "int", "long", "short", "unsigned", "signed", "size_t", "int32_t", "int64_t", "uint32_t", "uint64_t",
    "ll", "Integer", "Long", "BigInteger",
];
const LIST_TYPES: [&str; 5] = ["vector", "list", "deque", "queue", "collection"];

/// What the flags say about a Josephus function.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    /// The name that `--call` gives.
    pub name: Option<&'a str>,
    /// Tells whether `-k` says which count a function of N alone uses.
    pub knows_k: bool,
}

pub struct Candidate<'a> {
    /// A script does not say whether it takes N or the players, so both are tried.
    pub entries: Vec<Entry<'a>>,
    /// This applies only after every candidate has been tried without blame.
    pub blame: Blame,
    /// If this is set, another candidate calls this one, and may add 1 to its answer or get it wrong.
    pub is_helper: bool,
    /// Tells whether `--call` has named it.
    pub is_named: bool,
}

impl<'a> Candidate<'a> {
    pub fn name(&self) -> &'a str {
        self.entries[0].name().unwrap_or_default()
    }

    pub fn has_telling_name(&self) -> bool {
        THE_GAME.are_in(self.name())
    }
}

/// Lists the candidates, the likeliest first.
pub fn candidates<'a>(
    sources: &'a Sources,
    Wanted { name: wanted, knows_k }: Wanted<'_>,
) -> Result<Vec<Candidate<'a>>, Problem> {
    let is_wanted = |function: &Function| {
        wanted.is_none_or(|name| {
            name == function.name || name.replace("::", ".") == function.full_name(".")
        })
    };
    let files = sources.foremost_files().into_iter();
    let files = files
        .filter(|file| callable(file).any(is_wanted))
        .min_set_by_key(|file| (is_test(file), !callable(file).any(has_telling_name)));
    let Some(file) = only(files, |file| file, "a function that may play the game")? else {
        let named = wanted.map_or(String::new(), |name| format!(" named {name}"));
        let what =
            format!("no function{named} that takes N and K, or just N, and it reads no input");
        let mut problem = nothing_found(sources, &what);
        problem.next_step.get_or_insert(WRITE_A_FUNCTION.to_owned());
        return Err(problem);
    };
    let files = files_for(&sources.files, file);
    let callers = |function: &Function| {
        let is_caller = |other: &&Function| {
            other.name != function.name && other.code.calls(&function.name) && !is_demo(other)
        };
        file.functions().filter(is_caller).collect_vec()
    };
    let rank = |function: &&Function| {
        let takes_k = signatures(file, function)[0].takes_k;
        (!callers(function).is_empty(), !takes_k, !has_telling_name(function))
    };
    let candidate = |function: &'a Function| {
        let (signatures, callers) = (signatures(file, function), callers(function));
        let (is_called, takes_k) = (!callers.is_empty(), signatures[0].takes_k);
        let blame = match wanted {
            Some(_) => Blame::Always,
            // We may have guessed the start wrongly, or another method may have to run first.
            None if function.parameters.is_empty() || signatures[0].start.is_some() => Blame::Never,
            None if is_called || !(takes_k || knows_k) || needs_demo(file, function) => {
                Blame::Never
            }
            None if !has_telling_name(function) => Blame::IfPlayers,
            // A script that only crashes may have been given the wrong kind of argument.
            None if file.language.traits.is_script && !takes_a_count(function) => Blame::IfNumbers,
            None => Blame::Always,
        };
        let is_helper = wanted.is_none() && callers.iter().any(|caller| is_callable(file, caller));
        let entry = |signature| Entry {
            kind: EntryKind::Function(function, signature),
            files: files.clone(),
        };
        Candidate {
            entries: signatures.into_iter().map(entry).collect(),
            blame,
            is_helper,
            is_named: wanted.is_some(),
        }
    };
    let ranked = callable(file).filter(|function| is_wanted(function)).sorted_by_cached_key(rank);
    Ok(ranked.take(MAX_CANDIDATES).map(candidate).collect())
}

/// Tells whether `file` has a function that could be the game, and is no test of one.
pub fn may_play(file: &SourceFile) -> bool {
    let may_be_it = |function: &Function| {
        !is_demo(function) && (has_telling_name(function) || function.parameters.len() == 2)
    };
    !is_test(file) && callable(file).any(may_be_it)
}

fn callable(file: &SourceFile) -> impl Iterator<Item = &Function> {
    file.functions().filter(|function| is_callable(file, function))
}

fn is_callable(file: &SourceFile, function: &Function) -> bool {
    !signatures(file, function).is_empty()
}

/// Lists the ways in which `function` can be given a game. There is none if it takes something else.
fn signatures(file: &SourceFile, function: &Function) -> Vec<Signature> {
    let is_script = file.language.traits.is_script;
    if function.is_constructor() || (function.name == "main" && !is_script) {
        return Vec::new();
    }
    let taker = if function.parameters.is_empty() {
        constructor_of_game(file, function)
    } else {
        Some(function)
    };
    let Some((parameters, required)) = taker.map(|it| (&it.parameters, it.required_parameters()))
    else {
        return Vec::new();
    };
    let is_number_at =
        |place: usize| parameters.get(place).is_some_and(|it| is_script || is_number(file, it));
    let (first, takes_k) = (&parameters[0], is_number_at(1));
    let starts: &[_] = match required {
        ..=1 => &[None],
        2 if takes_k => &[None],
        3 if takes_k && is_number_at(2) && START.are_in(&parameters[2].name) => &[Some(0), Some(1)],
        _ => &[],
    };
    let is_k_first = takes_k
        && ["k", "m", "step"].contains(&&*first.name.to_lowercase())
        && parameters[1].name.eq_ignore_ascii_case("n");
    let kinds = match (is_script && !is_k_first, is_number_at(0), is_list(file, first)) {
        (true, _, is_list) => vec![is_list, !is_list],
        (_, true, _) => vec![false],
        (.., true) => vec![true],
        _ => vec![],
    };
    iproduct!(kinds, starts)
        .map(|(takes_players, &start)| Signature { takes_players, takes_k, is_k_first, start })
        .collect()
}

/// In `Game(n, k).survivor()`, the constructor takes the game for a method that takes nothing.
fn constructor_of_game<'a>(file: &'a SourceFile, method: &Function) -> Option<&'a Function> {
    let is_it = |it: &&Function| {
        it.is_constructor() && it.owners == method.owners && it.required_parameters() == 2
    };
    let may_play = has_telling_name(method) || PLAY.are_in(&method.name);
    file.functions()
        .find(is_it)
        .filter(|_| may_play && !method.is_static && class::is_public(&[file], method))
}

fn is_number(file: &SourceFile, parameter: &Parameter) -> bool {
    let declared = class::resolved(&[file], &parameter.declared);
    declared.pointers == 0 && is_number_type(&declared)
}

fn is_number_type(declared: &Declared) -> bool {
    !declared.base.is_empty()
        && declared.name().split_whitespace().all(|word| NUMBER_TYPES.contains(&word))
}

fn is_list(file: &SourceFile, Parameter { name, declared, .. }: &Parameter) -> bool {
    let written = declared.base.to_lowercase();
    let is_collection = LIST_TYPES.iter().any(|kind| written.contains(kind))
        && !written.contains("node")
        && !file.defines_type(declared.name());
    if file.language.traits.is_script {
        is_collection || (written.is_empty() && PLAYERS.are_in(name) && !HOW_MANY.are_in(name))
    } else if declared.pointers > 0 {
        // An array in C does not know its length.
        file.language.traits.arrays_have_length && is_number_type(declared)
    } else {
        is_collection && !written.contains("string") && !written.contains("char")
    }
}

fn takes_a_count(function: &Function) -> bool {
    function.parameters.iter().take(2).any(|it| it.name == "n")
        || function.parameters.first().is_some_and(|it| HOW_MANY.are_in(&it.name))
}

fn has_telling_name(function: &Function) -> bool {
    THE_GAME.are_in(&function.name)
}

/// A name such as `contest.py` or `latest.c` is no test.
fn is_test(file: &SourceFile) -> bool {
    let stem = file.stem();
    TEST.are_in(&stem) || stem.starts_with("test")
}

fn is_demo(function: &Function) -> bool {
    let name = function.name.to_lowercase();
    name == "main" || name.starts_with("test") || name.starts_with("demo")
}

/// Tells whether `function` uses a variable that other code sets up, which does not run in the test.
fn needs_demo(file: &SourceFile, function: &Function) -> bool {
    let (mut reached, others) = file.functions().partition(|other| other.bytes == function.bytes);
    let others = follow(&mut reached, others, |known, other| known.code.calls(&other.name));
    let variables = file.outline.variables.iter();
    let used = variables.filter(|name| reached.iter().any(|user| user.uses(name))).collect_vec();
    let skipped = skipped_code(file, &[&function.name]);
    let mut demos =
        others.iter().map(|other| &other.code).chain(skipped.iter().map(|(code, _)| code));
    demos.any(|code| used.iter().any(|name| code.has(name)))
}

/// Explains that no function's answers fit, with one call of the first of `names` as an example.
pub fn none_fits(names: &[&str], input: &ProgramInput, run: &Run, right_answer: &str) -> Problem {
    let gave = match (run.stdout.trim(), run.ending.is_success()) {
        (_, false) => quoted("It did not finish, and said", run.error_lines()),
        ("", _) => "\nIt returned nothing and printed nothing.\n".to_owned(),
        (output, _) => quoted("It gave", output.lines().tail(SHOWN_LINES)),
    };
    let (all, first, game) = (names.join(", "), names[0], input.describe_numbers());
    let right = quoted("A right answer would be", right_answer.lines());
    Problem::new(format!(
        "no function gives answers that fit the game; the candidates are {all}\n\n{first} was called for {game}.\n{gave}{right}"
    ))
}
