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

use circle::nochoice::{Ace, Card, DealError, Game, Player, deal};

use super::{card_words, deal_json};
use crate::io::count;
use crate::io::input::{Input, Result, name_fault};

pub const PLAYERS: RangeInclusive<u64> =
    *Game::PLAYERS.start() as u64..=*Game::PLAYERS.end() as u64;
pub const DECK_SIZE: u64 = 52;

#[derive(Clone, PartialEq, Eq)]
pub struct Deal {
    pub rounds: u64,
    pub players: Vec<Player>,
}

/// What a file says. The JSON of a game that was played has an ace, and no rounds to play.
pub struct Table {
    pub rounds: Option<u64>,
    pub ace: Option<Ace>,
    pub players: Vec<Player>,
}

impl Table {
    pub fn read(input: &mut Input) -> Result<Self> {
        if input.peek().starts_with('{') {
            return deal_json::read(input);
        }
        Reader { input, places: HashMap::new() }.table()
    }
}

impl Deal {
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

/// Alice, Bob and so on.
pub fn usual_names(count: usize) -> Vec<String> {
    let players = deal(&[], count).expect("a deal has 2 to 52 players");
    players.iter().map(|player| player.name().to_owned()).collect()
}

struct Reader<'a> {
    input: &'a mut Input,
    /// Where each card so far was found, such as `Alice's card 2`.
    places: HashMap<Card, String>,
}

impl Reader<'_> {
    fn table(mut self) -> Result<Table> {
        let rounds = self.count("the number of rounds", count::FROM_0, "")?;
        let player_count = self.count("the number of players", PLAYERS, "")?;
        let mut players = Vec::new();
        for number in 1..=player_count {
            let name = self.name(format_args!("the name of player {number} of {player_count}"))?;
            players.push(self.player(name, players.last())?);
        }
        if let Some(word) = self.input.word_after_the_end()? {
            return Err(self.input.mistake(format_args!(
                "found \"{word}\" after the last player's cards; expected the end of the deal \
                 (check the number of players and the last card count)"
            )));
        }
        if self.input.has_quotes() {
            let unquoted = |player: &Player| {
                let name = player.name().strip_prefix('"').unwrap_or(player.name());
                Player::new(
                    name.strip_suffix('"').unwrap_or(name).replace("\"\"", "\""),
                    player.pile().clone(),
                )
            };
            players = players.iter().map(unquoted).collect();
        }
        Ok(Table { rounds: Some(rounds), ace: None, players })
    }

    /// Any word can be a name. What would be a remark or an empty cell is one if a card count follows.
    fn name(&mut self, what: impl Display) -> Result<String> {
        while let Some(name) = self.input.spelling()? {
            let bare = name.trim_matches('"');
            let is_count = |word: &str| count::parse(word.trim_matches('"'), 0..=DECK_SIZE).is_ok();
            let is_empty_cell =
                bare.is_empty() && (self.input.has_quotes() || !is_count(self.input.peek()));
            if bare.starts_with('#') && !is_count(self.input.peek()) {
                self.input.skip_remark();
            } else if !is_empty_cell {
                return name_fault(&name).map_or(Ok(name), |fault| Err(self.input.mistake(fault)));
            }
        }
        self.word(what)
    }

    fn player(&mut self, name: String, previous: Option<&Player>) -> Result<Player> {
        // A count that is too small leaves a card to be taken for the next name.
        let is_card = card_words::value(&name).is_ok() || card_words::joined(&name).is_some();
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
        if let Some(card) = card_words::joined(&word) {
            return Ok(card);
        }
        // A count that is too large takes the next name for a card.
        let hint = match word.chars().count() > 1 && word.chars().all(char::is_alphabetic) {
            true => format!(" (if \"{word}\" is a name, {owner}'s card count is too large)"),
            false => String::new(),
        };
        let (value, mut suit) = match card_words::value(&word) {
            Ok(_) => (&*word, self.word(format_args!("the suit of {place}"))?),
            Err(_) => {
                let (value, suit) = card_words::near_miss(&word);
                (value, suit.to_owned())
            }
        };
        if suit.eq_ignore_ascii_case("of") {
            suit = self.word(format_args!("the suit of {place}"))?;
        }
        let wrong = |part, found: &str, expected| {
            self.input.mistake(format_args!("{place} has the {part} \"{found}\"; {expected}{hint}"))
        };
        Ok(Card {
            value: card_words::value(value).map_err(|expected| wrong("value", value, expected))?,
            suit: card_words::suit(&suit).map_err(|expected| wrong("suit", &suit, expected))?,
        })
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
