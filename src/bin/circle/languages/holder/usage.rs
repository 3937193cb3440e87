//! Learns from `main`, and from other demo code, how the author uses the list.

use itertools::Itertools;

use super::shape::{Node, Start};
use crate::languages::language::SourceFile;
use crate::languages::outline::{Code, Function};
use crate::vocabulary::DEMO;

/// Matches any way to write null.
pub const NULL: &str = "(NULL|nullptr|null|None|0)";

pub struct Main {
    pub code: Code,
    reads_input: bool,
}

impl Main {
    pub fn of(files: &[&SourceFile]) -> Self {
        let tops = files
            .iter()
            .filter(|file| file.language.traits.is_script)
            .map(|file| file.outline.top(&file.text))
            .collect_vec();
        let demos =
            files.iter().flat_map(|file| file.functions()).filter(|it| DEMO.are_in(&it.name));
        let code =
            Code::of_tokens(tops.iter().chain(demos.map(|it| &it.code)).flat_map(Code::words));
        Self { reads_input: files.iter().any(|file| file.outline.is_reader(&code)), code }
    }

    pub fn calls(&self, function: &Function) -> bool {
        self.code.calls(&function.name)
    }

    /// Gives the tokens of the argument at `place`, in the first call of `function`.
    pub fn argument(&self, function: &Function, place: usize) -> Option<Vec<&str>> {
        let (_, rest) = self.code.tokens().split_once(&format!(" {} ( ", function.name))?;
        let (mut arguments, mut depth) = (vec![Vec::new()], 0);
        for token in rest.split_whitespace() {
            match (token, depth) {
                (")", 0) => break,
                (",", 0) => arguments.push(Vec::new()),
                _ => {
                    depth += i32::from(token == "(") - i32::from(token == ")");
                    arguments.last_mut()?.push(token);
                }
            }
        }
        arguments.into_iter().nth(place)
    }

    /// Names the variable that is given at `place`, with or without `&`.
    pub fn variable(&self, function: &Function, place: usize) -> Option<&str> {
        match self.argument(function, place)?[..] {
            [name] | ["&", name] if !NULL.trim_matches(['(', ')']).split('|').contains(&name) => {
                Some(name)
            }
            _ => None,
        }
    }

    /// Names the variable that gets the result of `function`.
    pub fn keeper_of(&self, function: &Function) -> Option<&str> {
        let pattern = format!(r" (\w+) = (\w+ \. )?{} \(", regex_lite::escape(&function.name));
        Some(regex_lite::Regex::new(&pattern).ok()?.captures(self.code.tokens())?.get(1)?.as_str())
    }

    /// In a menu, the user can choose any function while the list is empty, unless the menu tests for that.
    pub fn is_open_menu(&self) -> bool {
        let has_choices = self.code.has_any(&["case", "elif", "else if"]);
        self.reads_input
            && has_choices
            && !self.code.matches(r"(?i) (==|!=|is|not) (NULL|nullptr|None) |empty \(")
    }

    /// Says how a list starts, if `main` links a node itself.
    pub fn start(&self, node: &Node<'_>, has_do_loop: bool) -> Option<Start> {
        let links = node.links.iter().map(|link| &link.name).join("|");
        let value = node.value.map_or("", |(field, _)| &field.name);
        let given = |number: &str| {
            self.code.matches(&format!(
                r"(\.|->) {value} = {number} | {} [({{] {number} ",
                node.class.name
            ))
        };
        // A ring with a sentinel is walked with a plain `while`.
        let is_sentinel =
            !given(r"[^ )}]+") || given("(-1|- 1|None|null)") || (given("0") && !has_do_loop);
        let reads_its_value = self.code.matches(&format!(r"(&|>>) \w+ (\.|->) {value} "));
        let start = if is_sentinel && !reads_its_value { Start::Sentinel } else { Start::OneNode };
        self.code.matches(&format!(r"(\.|->) ({links}) = ")).then_some(start)
    }
}
