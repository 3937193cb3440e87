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

/// Reads what one call has printed, in which these players were `removed`. Any words will do, if each has
/// a line with that player's number.
pub fn find_removals<'a>(output: &'a str, removed: &[u64]) -> Vec<FoundFact<'a>> {
    let mut lines = FoundFact::lines(output);
    let own_line = |player: &u64| {
        let has_it = |line: &FoundFact<'_>| {
            line.printed.split(|c: char| !c.is_ascii_digit()).any(|it| it.parse() == Ok(*player))
        };
        Some(FoundFact { fact: format!("Player {player} {REMOVED}").into(), ..lines.find(has_it)? })
    };
    // The assignment's own sentence means what it says.
    let has_own_words = !removed.is_empty()
        && !find_exact_sentences(output).iter().any(|it| it.fact.ends_with(REMOVED));
    let found = has_own_words.then(|| removed.iter().map(own_line).collect()).flatten();
    found.unwrap_or_else(|| find_facts(output))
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

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_removal_needs_only_a_line_with_its_number() {
        let players = |output| {
            find_removals(output, &[2, 0])
                .iter()
                .filter_map(|it| it.fact.split(' ').nth(1))
                .join(" ")
        };
        for right in [
            "Eliminated #2, 4 players remain\nEliminated #0, 3 players remain\n",
            "Round 1\n02 sale\n0 sale\nfin",
        ] {
            assert_eq!(players(right), "2 0", "{right}");
        }
        for wrong in [
            "0 out\n2 out",
            "2 and 0",
            "12 out\n10 out",
            "Player 3 is removed. 2\nPlayer 1 is removed. 0",
        ] {
            assert_ne!(players(wrong), "2 0", "{wrong}");
        }
    }
}
