//! Reads and writes deals, in this form or as JSON.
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

use anyhow::{anyhow, bail, ensure};
use circle::nochoice::{Ace, Card, DealError, Game, Player, deal};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::cards;
use crate::io::count;
use crate::io::input::{Input, Result, name_fault, separates_words};
use crate::io::json::{AtMost, Items, Text};

pub const PLAYERS: RangeInclusive<u64> =
    *Game::PLAYERS.start() as u64..=*Game::PLAYERS.end() as u64;
pub const DECK_SIZE: u64 = 52;
pub const ACES: [Ace; 2] = [Ace::Low, Ace::High];

/// Spells where the ace ranks, for flags and for JSON.
pub fn ace_name(ace: Ace) -> &'static str {
    if ace == Ace::High { "high" } else { "low" }
}

/// Gives the sentence that is printed for a round.
pub fn round_sentence<'a>(loser: &'a str, card: impl Display, winner: &'a str) -> impl Display {
    struct Sentence<'a, C>(&'a str, C, &'a str);
    impl<C: Display> Display for Sentence<'_, C> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{} gives {} to {}", self.0, self.1, self.2)
        }
    }
    Sentence(loser, card, winner)
}

#[derive(Clone, PartialEq, Eq)]
pub struct Deal {
    pub rounds: u64,
    pub players: Vec<Player>,
}

/// This is what a file says. The JSON of a game that was played has an ace, and no rounds to play.
pub struct Table {
    pub rounds: Option<u64>,
    pub ace: Option<Ace>,
    pub players: Vec<Player>,
}

impl Table {
    pub fn read(input: &mut Input) -> Result<Self> {
        if input.peek().starts_with('{') {
            return read_json(input);
        }
        Reader { input, places: HashMap::new() }.table()
    }
}

impl Deal {
    pub fn start(&self, ace: Ace) -> std::result::Result<Game, DealError> {
        Game::new(self.players.iter().cloned(), ace)
    }
}

/// This is the plain form that any No Choice program reads: cards apart, one player a line.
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

/// Gives the names Alice, Bob and so on.
pub fn usual_names(count: usize) -> Vec<String> {
    let players = deal(&[], count).expect("a deal has 2 to 52 players");
    players.iter().map(|player| player.name().to_owned()).collect()
}

struct Reader<'a> {
    input: &'a mut Input,
    /// This is where each card so far was found, such as `Alice's card 2`.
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
                let name = name.strip_suffix('"').unwrap_or(name).replace("\"\"", "\"");
                Player::new(name, player.pile().clone())
            };
            players = players.iter().map(unquoted).collect();
        }
        Ok(Table { rounds: Some(rounds), ace: None, players })
    }

    /// Any word can be a name. What would be a comment or an empty cell is one if a card count follows.
    fn name(&mut self, what: impl Display) -> Result<String> {
        while let Some(name) = self.input.raw_word()? {
            let bare = name.trim_matches('"');
            let is_count = |word: &str| count::parse(word.trim_matches('"'), 0..=DECK_SIZE).is_ok();
            let is_empty_cell =
                bare.is_empty() && (self.input.has_quotes() || !is_count(self.input.peek()));
            if bare.starts_with('#') && !is_count(self.input.peek()) {
                self.input.skip_comment();
            } else if !is_empty_cell {
                return name_fault(&name).map_or(Ok(name), |fault| Err(self.input.mistake(fault)));
            }
        }
        self.word(what)
    }

    fn player(&mut self, name: String, previous: Option<&Player>) -> Result<Player> {
        // A count that is too small leaves a card to be taken for the next name.
        let is_card = cards::value(&name).is_ok() || cards::joined(&name).is_some();
        let hint = previous.filter(|_| is_card).map_or(String::new(), |previous| {
            format!(" (if \"{name}\" is a card, {}'s card count is too small)", previous.name())
        });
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
        if let Some(card) = cards::joined(&word) {
            return Ok(card);
        }
        // A count that is too large takes the next name for a card.
        let hint = match word.chars().count() > 1 && word.chars().all(char::is_alphabetic) {
            true => format!(" (if \"{word}\" is a name, {owner}'s card count is too large)"),
            false => String::new(),
        };
        let (value, mut suit) = match cards::value(&word) {
            Ok(_) => (&*word, self.word(format_args!("the suit of {place}"))?),
            Err(_) => cards::near_miss(&word),
        };
        if suit.eq_ignore_ascii_case("of") {
            suit = self.word(format_args!("the suit of {place}"))?;
        }
        let wrong = |part, found: &str, expected| {
            self.input.mistake(format_args!("{place} has the {part} \"{found}\"; {expected}{hint}"))
        };
        Ok(Card {
            value: cards::value(value).map_err(|expected| wrong("value", value, expected))?,
            suit: cards::suit(&suit).map_err(|expected| wrong("suit", &suit, expected))?,
        })
    }

    fn count(&mut self, what: impl Display, range: RangeInclusive<u64>, hint: &str) -> Result<u64> {
        let word = self.word(&what)?;
        count::parse(&word, range).map_err(|expected| {
            self.input.mistake(format_args!("{what} is \"{word}\"; {expected}{hint}"))
        })
    }

    fn word(&mut self, what: impl Display) -> Result<String> {
        self.input.word()?.ok_or_else(|| self.input.ended_before(what))
    }
}

type Few<T> = AtMost<T, 52>;

#[derive(Serialize, Deserialize)]
struct PlayerRecord<N, C> {
    name: N,
    cards: C,
}

#[derive(Deserialize)]
struct TableRecord {
    round_limit: Option<u64>,
    ace: Option<String>,
    players: Few<PlayerRecord<String, Few<String>>>,
}

pub fn player_record(player: &Player) -> impl Serialize {
    PlayerRecord { name: player.name(), cards: pile_record(player) }
}

pub fn pile_record(player: &Player) -> impl Serialize {
    Items(player.pile().iter().map(Text))
}

fn read_json(input: &mut Input) -> Result<Table> {
    let text = input.rest()?;
    let record: TableRecord = serde_json::from_str(&text).map_err(|error| {
        let expected = "expected the JSON of `circle deal` or `circle nochoice`";
        input.mistake_at(error.line() as u64, format_args!("{error}; {expected}"))
    })?;
    record.checked().map_err(|fault| input.mistake(fault))
}

impl TableRecord {
    fn checked(self) -> anyhow::Result<Table> {
        let count = self.players.0.len() as u64;
        ensure!(PLAYERS.contains(&count), "found {count} in \"players\"; expected 2 to 52");
        let mut players = Vec::new();
        for PlayerRecord { name, cards } in self.players.0 {
            name_fault(&name).map_or(Ok(()), |fault| Err(anyhow!(fault)))?;
            let is_word = !name.is_empty() && !name.contains(separates_words);
            ensure!(is_word, "found the name \"{name}\"; expected one word");
            let no_card =
                |word: &str| anyhow!("{name} has \"{word:.20}\"; expected a card such as 10H");
            let pile = cards.0.iter().map(|word| cards::joined(word).ok_or_else(|| no_card(word)));
            players.push(pile.process_results(|pile| Player::new(&name, pile))?);
        }
        if let Some(card) = players.iter().flat_map(Player::pile).duplicates().next() {
            bail!("found {card} twice; expected each card at most once");
        }
        let ace = ACES.into_iter().find(|&ace| Some(ace_name(ace)) == self.ace.as_deref());
        if let (Some(name), None) = (self.ace, ace) {
            bail!("the ace is \"{name:.20}\"; expected low or high");
        }
        Ok(Table { rounds: self.round_limit, ace, players })
    }
}
