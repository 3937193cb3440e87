//! Finds the gifts and the final piles in a No Choice program's output.

use std::cmp::Reverse;
use std::sync::LazyLock;

use circle::nochoice::Player;
use itertools::Itertools;
use regex_lite::{Captures, Regex};

use super::deal_file::Deal;
use super::{NoChoice, gift};
use crate::exercises::layout::{Feed, Layout, Seen};

/// `10D`, `10 d` or `10 of Diamonds`.
const CARD: &str = r"(?:10|[2-9AJQK]) [\ \t]* (?:of\ )? (?:clubs|diamonds|hearts|spades|[CDHS])";

static CARDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!(r"(?ix) {CARD} | \w+")).expect("the pattern is valid"));

impl Layout for NoChoice {
    fn feed(&self, deal: &Deal) -> Feed {
        deal.to_string().into()
    }

    fn read<'a>(&self, deal: &Deal, output: &'a str, _: usize) -> Vec<Seen<'a>> {
        let name = |said: &'a str| {
            let mut names = deal.players.iter().map(Player::name);
            let exact = names.clone().find(|&name| name == said);
            exact.or_else(|| names.find(|name| name.eq_ignore_ascii_case(said))).unwrap_or(said)
        };
        let (mut gifts, mut piles) = (Vec::new(), Vec::new());
        for found in sentences(deal).captures_iter(output) {
            let part = |part| found.name(part).map(|it| it.as_str());
            let subject = name(part("subject").unwrap_or_default());
            match (part("to").map(name), part("from").map(name)) {
                (Some(winner), _) => gifts.push(seen_gift(&found, subject, "given", winner)),
                (_, Some(loser)) => gifts.push(seen_gift(&found, loser, "taken", subject)),
                _ => piles
                    .push(Seen::in_match(&found, format!("{subject} [{}]", cards(&found["pile"])))),
            }
        }
        // Earlier piles are an echo of the deal, or a trace of the play.
        piles.retain(|pile| gifts.last().is_none_or(|gift| gift.start < pile.start));
        if piles.len().is_multiple_of(deal.players.len()) {
            piles.drain(..piles.len().saturating_sub(deal.players.len()));
        }
        gifts.extend(piles);
        gifts
    }
}

/// Knowing the names lets a sentence follow a prompt with no space between them.
fn sentences(deal: &Deal) -> Regex {
    let names = deal.players.iter().map(Player::name).sorted_by_key(|name| Reverse(name.len()));
    let name = names.map(regex_lite::escape).join("|");
    let pattern = format!(
        r"(?ix) (?<subject> {name} ) (?:
            [\ \t]+ (?:gives|gave|passes|hands|loses) [\ \t]+ (?:the\ )? (?<given> {CARD} )
            [\ \t]+ to:? [\ \t]+ (?<to> {name} )
          | [\ \t]+ (?:takes|took|wins|gets) [\ \t]+ (?:the\ )? (?<taken> {CARD} )
            [\ \t]+ from:? [\ \t]+ (?<from> {name} )
          | (?: 's )? (?: [\ \t]+ (?:has|pile|hand|cards|deck) )? [\ \t:=]* \[ (?<pile> [^\]\n]* ) \]
        )"
    );
    Regex::new(&pattern).expect("the names are escaped")
}

fn seen_gift<'a>(found: &Captures<'a>, loser: &str, card: &str, winner: &str) -> Seen<'a> {
    Seen::in_match(found, gift(loser, cards(&found[card]), winner).to_string())
}

/// Spells each card as `circle` does. Other words stay, and so make the fact wrong.
fn cards(said: &str) -> String {
    let card = |word: &str| {
        let word = word.to_ascii_uppercase().replace("OF ", "").replace([' ', '\t'], "");
        let rest_of_suit = ["LUBS", "IAMONDS", "EARTS", "PADES"];
        rest_of_suit.iter().find_map(|rest| word.strip_suffix(rest)).unwrap_or(&word).to_owned()
    };
    CARDS.find_iter(said).map(|word| card(word.as_str())).join(",")
}
