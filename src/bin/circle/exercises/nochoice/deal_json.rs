//! Players as JSON, written by `deal` and `nochoice` and read back.

use circle::nochoice::{Ace, Player};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::card_words;
use super::deal_file::{PLAYERS, Table};
use crate::io::input::{Input, Result, name_fault, separates_words};
use crate::io::json::{AtMost, Items, Text};

type Few<T> = AtMost<T, 52>;

#[derive(Serialize, Deserialize)]
struct PlayerRecord<N, C> {
    name: N,
    cards: C,
}

#[derive(Deserialize)]
struct TableRecord {
    round_limit: Option<u64>,
    #[serde(default, deserialize_with = "some_ace")]
    ace: Option<Ace>,
    players: Few<PlayerRecord<String, Few<String>>>,
}

#[derive(Deserialize)]
#[serde(remote = "Ace", rename_all = "lowercase")]
enum AceRecord {
    Low,
    High,
}

fn some_ace<'a, D: serde::Deserializer<'a>>(from: D) -> std::result::Result<Option<Ace>, D::Error> {
    AceRecord::deserialize(from).map(Some)
}

pub fn player_record(player: &Player) -> impl Serialize {
    PlayerRecord { name: player.name(), cards: pile_record(player) }
}

pub fn pile_record(player: &Player) -> impl Serialize {
    Items(player.pile().iter().map(Text))
}

pub fn read(input: &mut Input) -> Result<Table> {
    let text = input.rest()?;
    let TableRecord { round_limit, ace, players: AtMost(players) } = serde_json::from_str(&text)
        .map_err(|error| {
            let expected = "expected the JSON of `circle deal` or `circle nochoice`";
            input.mistake_at(error.line() as u64, format_args!("{error}; {expected}"))
        })?;
    if !PLAYERS.contains(&(players.len() as u64)) {
        return Err(
            input.mistake(format_args!("found {} in \"players\"; expected 2 to 52", players.len()))
        );
    }
    let player = |PlayerRecord { name, cards }: &PlayerRecord<String, Few<String>>| {
        let is_word = !name.is_empty() && !name.contains(separates_words);
        let no_word =
            || (!is_word).then(|| format!("found the name \"{name}\"; expected one word"));
        name_fault(name).or_else(no_word).map_or(Ok(()), Err)?;
        let no_card =
            |word: &str| format!("{name} has \"{word:.20}\"; expected a card such as 10H");
        let pile = cards.0.iter().map(|word| card_words::joined(word).ok_or_else(|| no_card(word)));
        pile.process_results(|pile| Player::new(name, pile))
    };
    let players: Vec<_> =
        players.iter().map(player).try_collect().map_err(|it: String| input.mistake(it))?;
    if let Some(card) = players.iter().flat_map(Player::pile).duplicates().next() {
        return Err(
            input.mistake(format_args!("found {card} twice; expected each card at most once"))
        );
    }
    Ok(Table { rounds: round_limit, ace, players })
}
