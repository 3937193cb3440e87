//! Sends N and K as a template says, and compares the last numbers printed, so that prompts and
//! echoes do no harm.

use circle::survivor::Rules;
use itertools::Itertools;
use serde_json::json;

use super::{Expect, Josephus};
use crate::exercises::layout::{Attempt, Description, Feed, Layout, Seen};

const ADVICE: &str = "\
Say how the program reads with --send TEXT, in which {n} and {k} stand for N and K, {players} for
the players' numbers, and \\n for a line end. For example:
  --send \"{n} {players} {k}\"   if each player's number is typed in
  --send \"{n} 1 {k}\"           if it asks where to start
  --send \"{n}\\n{k}\\nn\"         if it asks \"Again?\", and n is the answer that quits
If it takes N and K as arguments, put \"{n}\" \"{k}\" after its name.

If it did read the game, say what its output ends with, and the smallest game that it gets wrong
will be found: add --send, --expect survivor, order or removals, and --first-number 0 or 1.";

impl Layout for Josephus {
    const COMPARED: &str = "number";
    const SEPARATOR: &str = " ";
    const HAS_FORMAT: bool = false;

    fn feed(&self, rules: &Rules) -> Feed {
        let numbers = vec![("n", rules.n()), ("k", rules.k() - u64::from(self.skips))];
        let mut feed = Feed { stdin: String::new(), numbers };
        if let Some(send) = &self.send {
            feed.stdin = feed.fill_in(send).replace("\\n", "\n") + "\n";
            if send.contains("{players}") {
                let players = (self.first_number..).take(rules.n() as usize).join(" ");
                feed.stdin = feed.stdin.replace("{players}", &players);
            }
        }
        feed
    }

    fn read<'a>(&self, _: &Rules, output: &'a str, wanted: usize) -> Vec<Seen<'a>> {
        whole_numbers(output).tail(wanted).collect()
    }

    fn attempts(&self) -> Vec<Attempt<Self>> {
        super::guesses::attempts(self)
    }

    fn description(&self) -> Option<Description> {
        let Self { send, expect, first_number, pinned, .. } = self;
        let sent = match send {
            Some(send) => format!("\"{send}\" on standard input"),
            None => "N and K in the arguments".to_owned(),
        };
        let skip = if self.skips { ", with K as the number of players passed over" } else { "" };
        let compared = match expect {
            Expect::Survivor => "the last number printed, as the survivor",
            Expect::Order => "the last N numbers printed, as the order of leaving",
            Expect::Removals => "the last N-1 numbers printed, as the removals",
        };
        let mut flags = send.iter().flat_map(|send| ["--send", send]).collect_vec();
        let first = first_number.to_string();
        flags.extend(["--expect", expect.name(), "--first-number", &first]);
        let counts = match self.range.k {
            Some(k) => format!("a count of {k}"),
            None => format!("counts up to {}", self.range.max_k),
        };
        Some(Description {
            text: format!("Sent {sent}{skip}.\nCompared {compared}, with players from {first}."),
            range: format!("The games have up to {} players, and {counts}.", self.range.max_n),
            flags: flags.into_iter().map(str::to_owned).collect(),
            is_pinned: pinned.says_how_to_send()
                && pinned.expect.is_some()
                && pinned.first_number.is_some(),
            json: vec![
                ("send", json!(send)),
                ("expect", json!(expect.name())),
                ("first_number", json!(first_number)),
            ],
            advice: ADVICE,
        })
    }
}

/// A fraction, such as a time, is not one. `4.0` is, since floats creep into formulas.
pub fn whole_numbers(output: &str) -> impl Iterator<Item = Seen<'_>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let digits = move |text: &str| text.len() - text.trim_start_matches(is_digit).len();
    let mut end = 0;
    let next_number = move || {
        let start = end + output[end..].find(is_digit)?;
        let point = start + digits(&output[start..]);
        let decimals = output[point..].strip_prefix('.').map_or(0, digits);
        end = if decimals == 0 { point } else { point + 1 + decimals };
        // In `3-6-2` and `is:-4`, the dash is not a sign.
        let before_dash = output[..start].strip_suffix('-').map(|text| text.chars().next_back());
        let is_negative =
            before_dash.is_some_and(|c| c.is_none_or(|c| c.is_whitespace() || "[(<=,".contains(c)));
        let start = start - usize::from(is_negative);
        let padded = &output[start..point];
        let number = &padded[padded.find(|c| c != '0').unwrap_or(padded.len() - 1)..];
        let is_whole = matches!(&output[point..end], "" | ".0");
        Some(is_whole.then(|| Seen { fact: number.into(), said: &output[start..end], start }))
    };
    std::iter::from_fn(next_number).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_found_however_they_are_set() {
        for (output, numbers) in [
            ("<3, 6,2>\n7.", "3 6 2 7"),
            ("Case 1: the 4th person", "1 4"),
            ("3-6->2 - 7 is:-5", "3 6 2 7 5"),
            ("-1 [-2,-3] x = -4", "-1 -2 -3 -4"),
            ("03 00 4.0 in 0.002 s", "3 0 4"),
        ] {
            assert_eq!(whole_numbers(output).map(|seen| seen.fact).join(" "), numbers);
        }
    }
}
