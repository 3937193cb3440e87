//! Holds the tokens of some code, so that it can be searched without its comments and strings.

use std::collections::HashSet;

use itertools::Itertools;
use tree_sitter::Node;

use super::tree::{descendants, is_text};

pub struct Code {
    /// Each token has a space on each side.
    text: String,
    /// Each token, and each two in a row. With these, most searches need not read the text.
    phrases: HashSet<String>,
}

impl Code {
    pub fn of(node: Node<'_>, text: &str) -> Self {
        Self::of_nodes(descendants(node), text)
    }

    pub fn of_nodes<'a>(nodes: impl Iterator<Item = Node<'a>>, text: &str) -> Self {
        let token = |node: Node<'_>| match &text[node.byte_range()] {
            // Code that opens this file reads its input.
            "/dev/stdin" => Some("stdin"),
            token => (!is_text(node)).then_some(token),
        };
        Self::of_tokens(nodes.filter(|node| node.child_count() == 0).filter_map(token))
    }

    pub fn of_tokens<'a>(tokens: impl Iterator<Item = &'a str>) -> Self {
        let text = format!(" {} ", tokens.format(" "));
        let pairs = text.split(' ').tuple_windows().map(|(a, b)| format!("{a} {b}"));
        Self { phrases: text.split(' ').map(str::to_owned).chain(pairs).collect(), text }
    }

    /// Tells whether the code has these `tokens`, which are joined by spaces.
    pub fn has(&self, tokens: &str) -> bool {
        let tokens = tokens.trim();
        match tokens.match_indices(' ').nth(1) {
            None => self.phrases.contains(tokens),
            Some((end, _)) => {
                self.phrases.contains(&tokens[..end]) && self.text.contains(&format!(" {tokens} "))
            }
        }
    }

    pub fn has_any(&self, phrases: &[impl AsRef<str>]) -> bool {
        phrases.iter().any(|tokens| self.has(tokens.as_ref()))
    }

    /// `pattern` is matched against the tokens, each of which has a space on each side.
    pub fn matches(&self, pattern: &str) -> bool {
        regex_lite::Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(&self.text))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split_whitespace()
    }

    pub fn tokens(&self) -> &str {
        &self.text
    }

    pub fn calls(&self, name: &str) -> bool {
        self.has(&format!("{name} ("))
    }

    /// Tells for each statement that has the variable `name` whether it reads it, and does not only set it.
    pub fn reads(&self, name: &str) -> impl Iterator<Item = bool> {
        let is_read = move |(word, next): (&str, &str)| {
            word == name && !["=", "(", "++", "--", "+=", "-="].contains(&next)
        };
        let statements = self
            .text
            .split(';')
            .filter(move |statement| statement.split(' ').any(|word| word == name));
        statements.map(move |statement| statement.split(' ').tuple_windows().any(is_read))
    }
}
