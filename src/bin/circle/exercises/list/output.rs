//! Finds the lists and the values in a list program's output.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use crate::exercises::facts::FoundFact;
use crate::io::regex;

static FACT: LazyLock<Regex> = LazyLock::new(|| {
    // A dash between two digits is a range, as in the prompt `[1-5]`.
    let pattern = r#"(?ix)
        \[ (?<list> (?: [,\ \t'"] | -> | \B-\d | \d | null | none )* ) \]
      | (?<word> current | remove ) d? (?: [\ \t]+ (?: value | node | element | item | is ) )*
        [\ \t]* (?<colon> [:=] )? [\ \t]* (?<value> -?\d+ | null | none | nil )"#;
    regex(pattern)
});

static VALUE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)\B-\d+|\d+|null|none"));

pub fn find_facts(output: &str) -> Vec<FoundFact<'_>> {
    let next_word = |found: &Captures<'_>| {
        let after = &output[found.get(0).map_or(0, |whole| whole.end())..];
        let after = after.trim_start_matches([' ', '\t', '.', '!', ')', ':', '-', ',']);
        after.split(|c: char| !c.is_alphabetic()).next().filter(|word| !word.is_empty())
    };
    let is_one_number = |found: &Captures<'_>| {
        found.name("list").is_some_and(|list| list.as_str().parse::<u8>().is_ok())
    };
    // In `[1] add [2] next`, each number has its own word. A list is followed by one prompt at most.
    let found = FACT.captures_iter(output).collect_vec();
    let has_menu =
        !found.iter().filter(|found| is_one_number(found)).filter_map(next_word).all_equal();
    let is_menu_item = |found: &Captures<'_>| {
        // In `3. current 4. remove`, the number after a word is not its value.
        let is_bare = found.name("word").is_some() && found.name("colon").is_none();
        let is_choice =
            has_menu || next_word(found).is_some_and(|word| ["to", "for"].contains(&word));
        (is_bare || (is_choice && is_one_number(found))) && next_word(found).is_some()
    };
    let facts = found.iter().filter(|found| !is_menu_item(found));
    facts.map(|found| FoundFact::in_match(found, fact(found))).collect()
}

/// Tells whether the program only offers numbered choices, and never shows a list.
pub fn is_numbered_menu(output: &str) -> bool {
    let choice = regex(r"(?i)\b\d *[-.):\]] *(add|insert|next|current|remove|delete)");
    let words = choice.captures_iter(output).map(|found| found[1].to_lowercase());
    words.unique().count() > 1
        && find_facts(output).iter().all(|found| !found.fact.starts_with('['))
}

/// Finds the values in the text that a class gives for its list.
pub fn list_in_text(text: &str) -> String {
    let found = FACT.captures_iter(text).find_map(|found| found.name("list"));
    // Without brackets, `null` only marks the end, as in `0 -> 1 -> null`.
    found.map_or_else(
        || list(&text.replace("null", "").replace("None", "")),
        |found| list(found.as_str()),
    )
}

fn fact(found: &Captures<'_>) -> String {
    if let Some(values) = found.name("list") {
        return list(values.as_str());
    }
    let label = if found["word"].eq_ignore_ascii_case("current") { "Current" } else { "Remove" };
    let is_null = found["value"].starts_with(char::is_alphabetic);
    format!("{label}: {}", if is_null { "null" } else { &found["value"] })
}

fn list(values: &str) -> String {
    format!("[{}]", VALUE.find_iter(values).map(|value| value.as_str()).join(","))
}
