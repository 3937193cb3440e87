//! Playing cards: their names and their order.

use std::fmt;
use std::str::FromStr;

/// One of the 52 cards. It prints and parses as its value and suit, such as `10S`.
///
/// Cards have no `Ord`, because their order depends on the [`Ace`] rule: compare [`Card::rank`]s.
///
/// ```
/// use circle::nochoice::{Ace, Card, Suit, Value};
///
/// let ace: Card = "as".parse()?;
/// assert_eq!(ace, Card { value: Value::Ace, suit: Suit::Spades });
/// assert_eq!((ace.rank(Ace::Low), ace.rank(Ace::High)), (3, 51));
/// # Ok::<(), circle::nochoice::ParseCardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    /// Decides the order first.
    pub value: Value,
    /// Decides between equal values.
    pub suit: Suit,
}

impl Card {
    /// The 52 cards from lowest to highest with the ace low: `AC`, `AD`, `AH`, `AS`, `2C` and so on.
    pub fn deck() -> impl Iterator<Item = Card> {
        Value::ALL.into_iter().flat_map(|value| Suit::ALL.map(|suit| Card { value, suit }))
    }

    /// The card's place in the deck, from 0 for the lowest to 51 for the highest.
    #[inline]
    pub fn rank(self, ace: Ace) -> u8 {
        let value = match (ace, self.value) {
            (Ace::Low, value) => value as u8,
            (Ace::High, Value::Ace) => Value::King as u8,
            (Ace::High, value) => value as u8 - 1,
        };
        value * 4 + self.suit as u8
    }

    /// The inverse of [`Self::rank`].
    #[inline]
    pub(super) fn of_rank(rank: u8, ace: Ace) -> Self {
        let value = usize::from(rank / 4) + usize::from(ace == Ace::High);
        Self { value: Value::ALL[value % 13], suit: Suit::ALL[usize::from(rank % 4)] }
    }
}

/// Where the ace ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ace {
    /// Below the 2.
    #[default]
    Low,
    /// Above the king.
    High,
}

/// A card's value. It prints and parses as `A`, `2` to `10`, `J`, `Q` or `K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Value {
    Ace,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
}

impl Value {
    /// Every value, from the ace to the king.
    pub const ALL: [Value; 13] = {
        use Value::*;
        [Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King]
    };

    fn symbol(self) -> &'static str {
        ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"][self as usize]
    }
}

/// A card's suit, from lowest to highest. It prints and parses as `C`, `D`, `H` or `S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// Every suit, from lowest to highest.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    fn symbol(self) -> &'static str {
        ["C", "D", "H", "S"][self as usize]
    }
}

/// The part of a card that could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseCardError {
    /// The text is not a [`Value`].
    #[error("expected A, 2-10, J, Q or K")]
    Value,
    /// The text is not a [`Suit`].
    #[error("expected C, D, H or S")]
    Suit,
}

/// Accepts either letter case.
impl FromStr for Value {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, ParseCardError> {
        let is_named = |value: &Self| value.symbol().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(is_named).ok_or(ParseCardError::Value)
    }
}

/// Accepts either letter case.
impl FromStr for Suit {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, ParseCardError> {
        let is_named = |suit: &Self| suit.symbol().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(is_named).ok_or(ParseCardError::Suit)
    }
}

/// Accepts a value joined to a suit, in either letter case.
impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, ParseCardError> {
        let (last, _) = text.char_indices().next_back().ok_or(ParseCardError::Value)?;
        match text.parse::<Value>() {
            Ok(_) => Err(ParseCardError::Suit),
            Err(_) => Ok(Card { value: text[..last].parse()?, suit: text[last..].parse()? }),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol())
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)?;
        self.suit.fmt(f)
    }
}
