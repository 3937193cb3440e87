//! Finds the lists and the values in a list program's output.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use super::List;
use super::script::Op;
use crate::exercises::layout::{Feed, Layout, Seen};

static FACT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix)
        \[ (?<list> (?: [-\d,>\ \t] | null | none )* ) \]
      | (?<word> current | remove ) d? (?: [\ \t]+ (?: value | node | element | item | is ) )*
        [\ \t]* (?<colon> [:=] )? [\ \t]* (?<value> -?\d+ | null | none | nil )";
    Regex::new(pattern).expect("the pattern is valid")
});

impl Layout for List {
    fn feed(&self, ops: &Vec<Op>) -> Feed {
        let words = ops.iter().map(|op| op.word()).chain(["end"]);
        words.flat_map(|word| [word, "\n"]).collect::<String>().into()
    }

    fn read<'a>(&self, _: &Vec<Op>, output: &'a str, _: usize) -> Vec<Seen<'a>> {
        let seen = |found: Captures<'a>| {
            let seen = Seen::in_match(&found, fact(&found));
            // In a menu, `3. current 4. remove` gives no value.
            let after = &output[seen.start + seen.said.len()..];
            let after = after.trim_start_matches([' ', '\t', '.', '!', ')', ':', '-', ',']);
            let is_bare = found.name("word").is_some() && found.name("colon").is_none();
            (!(is_bare && after.starts_with(char::is_alphabetic))).then_some(seen)
        };
        FACT.captures_iter(output).filter_map(seen).collect()
    }
}

fn fact(found: &Captures<'_>) -> String {
    if let Some(list) = found.name("list") {
        let values = list.as_str().replace("->", ",");
        return format!(
            "[{}]",
            values.split([',', ' ', '\t']).filter(|it| !it.is_empty()).join(",")
        );
    }
    let label = if found["word"].eq_ignore_ascii_case("current") { "Current" } else { "Remove" };
    let is_null = found["value"].starts_with(char::is_alphabetic);
    format!("{label}: {}", if is_null { "null" } else { &found["value"] })
}
