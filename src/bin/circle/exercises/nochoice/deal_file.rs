//! The deal format, read and written.
//!
//! ```text
//! 10                    rounds
//! 2                     players
//! Alice 2 9 H J S       name, card count, then the cards from the top down
//! Bob 1 10D
//! ```

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use circle::nochoice::{Ace, Card, DealError, Game, ParseCardError, Player, Suit, Value};
use serde::Serialize;

use crate::io::count;
use crate::io::input::{Input, Result};
use crate::io::json::{Items, Text};

pub const PLAYERS: RangeInclusive<u64> =
    *Game::PLAYERS.start() as u64..=*Game::PLAYERS.end() as u64;
pub const DECK_SIZE: u64 = 52;

#[derive(Clone, PartialEq, Eq)]
pub struct Deal {
    pub rounds: u64,
    pub players: Vec<Player>,
}

impl Deal {
    pub fn read(input: &mut Input) -> Result<Self> {
        Reader { input, places: HashMap::new() }.deal()
    }

    pub fn start(&self, ace: Ace) -> std::result::Result<Game, DealError> {
        Game::new(self.players.iter().cloned(), ace)
    }
}

/// The plain form that any No Choice program reads: cards apart, one player a line.
impl Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.rounds, self.players.len())?;
        for player in &self.players {
            write!(f, "{} {}", player.name(), player.pile().len())?;
            for card in player.pile() {
                write!(f, " {} {}", card.value, card.suit)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct PlayerRecord<'a, C> {
    name: &'a str,
    cards: C,
}

/// A player as JSON.
pub fn player_record(player: &Player) -> impl Serialize {
    PlayerRecord { name: player.name(), cards: pile_record(player) }
}

pub fn pile_record(player: &Player) -> impl Serialize {
    Items(player.pile().iter().map(Text))
}

struct Reader<'a> {
    input: &'a mut Input,
    /// Where each card so far was found, such as `Alice's card 2`.
    places: HashMap<Card, String>,
}

impl Reader<'_> {
    fn deal(mut self) -> Result<Deal> {
        let rounds = self.count("the number of rounds", count::FROM_0, "")?;
        let player_count = self.count("the number of players", PLAYERS, "")?;
        let mut players = Vec::new();
        for number in 1..=player_count {
            let name = self.word(format_args!("the name of player {number} of {player_count}"))?;
            players.push(self.player(name, players.last())?);
        }
        if let Some(word) = self.input.word_after_the_end()? {
            return Err(self.input.mistake(format_args!(
                "found \"{word}\" after the last player's cards; expected the end of the deal \
                 (check the number of players and the last card count)"
            )));
        }
        Ok(Deal { rounds, players })
    }

    fn player(&mut self, name: String, previous: Option<&Player>) -> Result<Player> {
        let name = self.input.checked_name(name)?;
        // A count that is too small leaves a card to be taken for the next name.
        let is_card = name.parse::<Value>().is_ok() || name.parse::<Card>().is_ok();
        let hint = match previous.filter(|_| is_card) {
            Some(previous) => {
                format!(" (if \"{name}\" is a card, {}'s card count is too small)", previous.name())
            }
            None => String::new(),
        };
        let cards = self.count(format_args!("{name}'s card count"), 0..=DECK_SIZE, &hint)?;
        let pile =
            (1..=cards).map(|number| self.new_card(&name, number)).collect::<Result<Vec<_>>>()?;
        Ok(Player::new(name, pile))
    }

    fn new_card(&mut self, owner: &str, number: u64) -> Result<Card> {
        let place = format!("{owner}'s card {number}");
        let card = self.card(owner, &place)?;
        match self.places.insert(card, place.clone()) {
            None => Ok(card),
            Some(first) => Err(self.input.mistake(format_args!(
                "{place} is {card}, and so is {first}; expected each card at most once"
            ))),
        }
    }

    fn card(&mut self, owner: &str, place: &str) -> Result<Card> {
        let word = self.word(place)?;
        let (value, suit) = match word.parse() {
            Ok(value) => (value, self.word(format_args!("the suit of {place}"))?),
            Err(_) => {
                let (value, suit) = split_joined(&word);
                let value = value.parse().map_err(|expected: ParseCardError| {
                    // A count that is too large takes the next name for a card.
                    let hint = match value.chars().count() > 1
                        && value.starts_with(char::is_alphabetic)
                    {
                        true => format!(" (if that is a name, {owner}'s card count is too large)"),
                        false => String::new(),
                    };
                    self.input.mistake(format_args!(
                        "{place} has the value \"{value}\"; {expected}{hint}"
                    ))
                })?;
                (value, suit.to_owned())
            }
        };
        let suit = suit.parse().map_err(|expected: ParseCardError| {
            self.input.mistake(format_args!("{place} has the suit \"{suit}\"; {expected}"))
        })?;
        Ok(Card { value, suit })
    }

    fn count(&mut self, what: impl Display, range: RangeInclusive<u64>, hint: &str) -> Result<u64> {
        let word = self.word(&what)?;
        count::parse(&word, range).map_err(|expected| {
            self.input.mistake(format_args!("{what} is \"{word}\"; {expected}{hint}"))
        })
    }

    fn word(&mut self, what: impl Display) -> Result<String> {
        let word = self.input.word()?;
        word.ok_or_else(|| {
            self.input.mistake(format_args!("found the end of the input; expected {what}"))
        })
    }
}

/// Splits `10S`, and near misses such as `1S` and `10X`. Any other word is all value.
fn split_joined(word: &str) -> (&str, &str) {
    let (value, suit) = word.split_at(word.char_indices().next_back().map_or(0, |(last, _)| last));
    let looks_joined = match suit.parse::<Suit>() {
        Ok(_) => value.chars().count() == 1 || value.parse::<u64>().is_ok(),
        // `Al` and `Jo` are more likely names than an ace and a jack.
        Err(_)
            if value.starts_with(char::is_alphabetic) && suit.starts_with(char::is_lowercase) =>
        {
            false
        }
        Err(_) => value.parse::<Value>().is_ok() && !suit.starts_with(char::is_numeric),
    };
    if looks_joined { (value, suit) } else { (word, "") }
}
