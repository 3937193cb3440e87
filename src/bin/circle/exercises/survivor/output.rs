//! Finds who is removed and who survives in a menu's output, so that prompts and times do no harm.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::replies::{REMOVED, SURVIVED};
use crate::exercises::facts::FoundFact;
use crate::io::regex;

static SENTENCE: LazyLock<Regex> = LazyLock::new(|| {
    // A number without its noun must end its sentence: `Survivor: 5 players` is a banner.
    let pattern = r"(?mx)
        Player\ (?<exact> \S* ) \ (?: is\ removed\. | (?<exactly_survives> has\ survived! ) )
      | (?i:
          NOUN (?<subject> -?\d+ ) [\ \t,:]* (?: (?: is | was | has | been | got | the ) [\ \t]+ )*
          (?: GONE | out | dies | (?<survives> survive[ds] | survivor | wins | won | winner ) ) \b
        | (?: GONE | removing | eliminating ) [\ \t:]* NOUN (?<object> -?\d+ )
        | (?: ^ | [:>?] ) [\ \t]* (?: GONE | removing ) [\ \t:]* (?<listed> -?\d+ ) END
        | (?: survivor | winner ) (?: \ is:? | [\ \t]* : ) [\ \t]*
          (?: NOUN (?<named> -?\d+ ) | (?<last> -?\d+ ) END )
      )"
    .replace("NOUN", r"(?: player | person ) [\ \t]* [\#:]? [\ \t]*")
    .replace("END", r"[\ \t\r.!]* (?: $ | [(,;] [\ \t]* [a-z(] | \( | time | took )")
    .replace("GONE", "removed | eliminated | killed | executed");
    regex(&pattern)
});

pub fn find_facts(output: &str) -> Vec<FoundFact<'_>> {
    let mut facts: Vec<_> =
        SENTENCE.captures_iter(output).filter_map(|found| fate(&found)).collect();
    // A program may print a fact exactly, and once more in its own words.
    facts.dedup_by(|next, kept| {
        let is_repeated = next.fact == kept.fact && next.is_exact() != kept.is_exact();
        if is_repeated && next.is_exact() {
            std::mem::swap(next, kept);
        }
        is_repeated
    });
    facts
}

pub fn find_exact_sentences(output: &str) -> Vec<FoundFact<'_>> {
    let sentence = |(start, opening): (usize, &str)| {
        let rest = &output[start + opening.len()..];
        let (player, fate) = rest.split_at(rest.find(char::is_whitespace)?);
        let fate = fate.strip_prefix(' ')?;
        let fate = [REMOVED, SURVIVED].into_iter().find(|words| fate.starts_with(words))?;
        let len = opening.len() + player.len() + 1 + fate.len();
        Some(FoundFact::exactly(&output[start..][..len], start))
    };
    output.match_indices("Player ").filter_map(sentence).collect()
}

fn fate<'a>(found: &Captures<'a>) -> Option<FoundFact<'a>> {
    let any_of = |parts: &[&str]| parts.iter().find_map(|part| found.name(part));
    let player = any_of(&["exact", "subject", "object", "listed", "named", "last"])?.as_str();
    let survives = any_of(&["exactly_survives", "survives", "named", "last"]).is_some();
    let fate = if survives { SURVIVED } else { REMOVED };
    Some(FoundFact::in_match(found, format!("Player {player} {fate}")))
}
