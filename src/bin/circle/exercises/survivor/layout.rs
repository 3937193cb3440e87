//! Finds who is removed and who survives in a menu's output, so that prompts and times do no harm.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::Survivor;
use super::menu::Command;
use super::replies::{REMOVED, SURVIVED};
use crate::exercises::layout::{Feed, Layout, Seen};

static SENTENCE: LazyLock<Regex> = LazyLock::new(|| {
    // A number without its noun must end its line: `Survivor: 5 players` is a banner.
    let pattern = r"(?mx)
        Player\ (?<exact> \S* ) \ (?: is\ removed\. | (?<exactly_survives> has\ survived! ) )
      | (?i:
          NOUN (?<subject> -?\d+ ) [\ \t,:]* (?: (?: is | was | has | been | got | the ) [\ \t]+ )*
          (?: GONE | out | dies | (?<survives> survive[ds] | survivor | wins | won | winner ) ) \b
        | (?: GONE | removing | eliminating ) [\ \t:]* NOUN (?<object> -?\d+ )
        | ^ (?: GONE | removing ) [\ \t:]* (?<listed> -?\d+ ) [\ \t\r.!]* $
        | (?: survivor | winner ) (?: \ is:? | [\ \t]* : ) [\ \t]*
          (?: NOUN (?<named> -?\d+ ) | (?<last> -?\d+ ) [\ \t\r.!]* $ )
      )"
    .replace("NOUN", r"(?: player | person ) [\ \t]* [\#:]? [\ \t]*")
    .replace("GONE", "removed | eliminated | killed | executed");
    Regex::new(&pattern).expect("the pattern is valid")
});

impl Layout for Survivor {
    const COMPARED: &str = "\"Player ...\" sentence";
    const IF_SILENT: Option<&str> = Some(
        "The program printed none of the menu's sentences. If it has no menu, and just takes N and K \
         and prints numbers, test it with `circle check josephus`.",
    );

    fn feed(&self, script: &Vec<Command>) -> Feed {
        let words = script.iter().map(|command| format!("{command}\n"));
        words.chain(["Q\n".to_owned()]).collect::<String>().into()
    }

    fn read<'a>(&self, _: &Vec<Command>, output: &'a str, _: usize) -> Vec<Seen<'a>> {
        let mut seen: Vec<_> = SENTENCE.captures_iter(output).filter_map(|it| fate(&it)).collect();
        // A program may say a fact exactly, and once more in its own words.
        seen.dedup_by(|next, kept| {
            let is_restated = next.fact == kept.fact && next.is_exact() != kept.is_exact();
            if is_restated && next.is_exact() {
                std::mem::swap(next, kept);
            }
            is_restated
        });
        seen
    }

    fn read_exactly<'a>(&self, output: &'a str) -> Vec<Seen<'a>> {
        let sentence = |(start, opening): (usize, &str)| {
            let rest = &output[start + opening.len()..];
            let (player, fate) = rest.split_at(rest.find(char::is_whitespace)?);
            let fate = fate.strip_prefix(' ')?;
            let fate = [REMOVED, SURVIVED].into_iter().find(|it| fate.starts_with(it))?;
            let len = opening.len() + player.len() + 1 + fate.len();
            Some(Seen::exactly(&output[start..][..len], start))
        };
        output.match_indices("Player ").filter_map(sentence).collect()
    }
}

fn fate<'a>(found: &Captures<'a>) -> Option<Seen<'a>> {
    let any_of = |parts: &[&str]| parts.iter().find_map(|part| found.name(part));
    let player = any_of(&["exact", "subject", "object", "listed", "named", "last"])?.as_str();
    let survives = any_of(&["exactly_survives", "survives", "named", "last"]).is_some();
    let fate = if survives { SURVIVED } else { REMOVED };
    Some(Seen::in_match(found, format!("Player {player} {fate}")))
}
