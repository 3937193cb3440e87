//! Finds the lists and the values in a list program's output.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use crate::exercises::facts::FoundFact;

static FACT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix)
        \[ (?<list> (?: [-\d,>\ \t] | null | none )* ) \]
      | (?<word> current | remove ) d? (?: [\ \t]+ (?: value | node | element | item | is ) )*
        [\ \t]* (?<colon> [:=] )? [\ \t]* (?<value> -?\d+ | null | none | nil )";
    Regex::new(pattern).expect("the pattern is valid")
});

pub fn find_facts(output: &str) -> Vec<FoundFact<'_>> {
    let facts = FACT.captures_iter(output).filter_map(|found| {
        let fact = FoundFact::in_match(&found, fact(&found));
        // In a menu, `3. current 4. remove` gives no value.
        let after = &output[fact.start + fact.printed.len()..];
        let after = after.trim_start_matches([' ', '\t', '.', '!', ')', ':', '-', ',']);
        let is_bare = found.name("word").is_some() && found.name("colon").is_none();
        (!(is_bare && after.starts_with(char::is_alphabetic))).then_some(fact)
    });
    facts.collect()
}

fn fact(found: &Captures<'_>) -> String {
    if let Some(list) = found.name("list") {
        let values = list.as_str().replace("->", ",");
        return format!(
            "[{}]",
            values.split([',', ' ', '\t']).filter(|value| !value.is_empty()).join(",")
        );
    }
    let label = if found["word"].eq_ignore_ascii_case("current") { "Current" } else { "Remove" };
    let is_null = found["value"].starts_with(char::is_alphabetic);
    format!("{label}: {}", if is_null { "null" } else { &found["value"] })
}
