//! Finds the rounds and the final piles in a No Choice program's output.

use std::cmp::Reverse;
use std::sync::LazyLock;

use circle::nochoice::Player;
use itertools::Itertools;
use regex_lite::Regex;

use crate::exercises::facts::FoundFact;
use crate::formats::cards;
use crate::formats::deal::{Deal, round_sentence};
use crate::io::regex;

/// This matches `10D`, `T d`, `10♦` and `10 of Diamonds`.
const CARD: &str = r"(?:ace|jack|queen|king|10|[2-9ATJQK]) [\ \t]* (?:of\ )? (?:clubs|diamonds|hearts|spades|[CDHS♣♦♥♠♧♢♡♤]) \x{fe0f}?";

/// These words may stand between a name and its pile, as in `Alice's final hand: [5C]`.
const PILE_WORDS: &str =
    "has|holds|ends|with|pile|hand|cards|deck|final|remaining|current|left|now|is|are|the";

static CARDS: LazyLock<Regex> = LazyLock::new(|| regex(&format!(r"(?ix) {CARD} | \w+")));

pub fn find_facts<'a>(deal: &Deal, output: &'a str) -> Vec<FoundFact<'a>> {
    let name = |printed: &'a str| {
        let mut names = deal.players.iter().map(Player::name);
        let exact = names.clone().find(|&name| name == printed);
        exact.or_else(|| names.find(|name| name.eq_ignore_ascii_case(printed))).unwrap_or(printed)
    };
    let (mut rounds, mut piles) = (Vec::new(), Vec::new());
    for found in sentences(deal).captures_iter(output) {
        let part = |part| found.name(part).map(|text| text.as_str());
        let subject = name(part("subject").unwrap_or_default());
        let cards =
            spell_cards(part("given").or(part("taken")).or(part("pile")).unwrap_or_default());
        let (facts, fact) = match (part("to").map(name), part("from").map(name)) {
            (Some(winner), _) => (&mut rounds, round_sentence(subject, cards, winner).to_string()),
            (_, Some(loser)) => (&mut rounds, round_sentence(loser, cards, subject).to_string()),
            _ => (&mut piles, format!("{subject} [{cards}]")),
        };
        facts.push(FoundFact::in_match(&found, fact));
    }
    // Earlier piles are an echo of the deal, or a trace of the play.
    piles.retain(|pile| rounds.last().is_none_or(|round| round.start < pile.start));
    if piles.len().is_multiple_of(deal.players.len()) {
        piles.drain(..piles.len().saturating_sub(deal.players.len()));
    }
    rounds.extend(piles);
    rounds
}

/// Knowing the names lets a sentence follow a prompt with no space between them.
fn sentences(deal: &Deal) -> Regex {
    let names = deal.players.iter().map(Player::name).sorted_by_key(|name| Reverse(name.len()));
    let name = names.map(regex_lite::escape).join("|");
    let pattern = format!(
        r"(?ix) (?<subject> {name} ) (?:
            [\ \t]+ (?:gives|gave|passes|hands|loses) [\ \t]+ (?:the\ )? (?:card:?\ )? (?<given> {CARD} )
            [\ \t]+ to:? [\ \t]+ (?<to> {name} )
          | [\ \t]+ (?:takes|took|wins|gets) [\ \t]+ (?:the\ )? (?:card:?\ )? (?<taken> {CARD} )
            [\ \t]+ from:? [\ \t]+ (?<from> {name} )
          | (?: 's )? (?: [\ \t]+ (?: {PILE_WORDS} ) )* [\ \t:=]* \[ (?<pile> [^\]\n]* ) \]
        )"
    );
    Regex::new(&pattern).expect("the names are escaped")
}

/// Spells each card as `circle` does. Other words stay, and so make the fact wrong.
fn spell_cards(printed: &str) -> String {
    let card = |word: &str| {
        let word = word.to_ascii_uppercase().replace("OF ", "").replace([' ', '\t'], "");
        cards::joined(&word).map_or(word, |card| card.to_string())
    };
    CARDS.find_iter(printed).map(|word| card(word.as_str())).join(",")
}
