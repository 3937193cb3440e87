//! Reads cards as people type and paste them: `10H`, `T h`, `10♥` or `Ten of Hearts`.

use circle::nochoice::{Card, ParseCardError, Suit, Value};

const VALUES: [&str; 13] = [
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king",
];
const SUITS: [[&str; 4]; 4] = [
    ["club", "clubs", "♣", "♧"],
    ["diamond", "diamonds", "♦", "♢"],
    ["heart", "hearts", "♥", "♡"],
    ["spade", "spades", "♠", "♤"],
];

pub fn value(word: &str) -> Result<Value, ParseCardError> {
    let name = if word.eq_ignore_ascii_case("t") { "ten" } else { word };
    let place = VALUES.iter().position(|value| value.eq_ignore_ascii_case(name));
    place.map_or_else(|| word.parse(), |place| Ok(Value::ALL[place]))
}

pub fn suit(word: &str) -> Result<Suit, ParseCardError> {
    // These ask for the symbol as an emoji, or as text.
    let word = word.trim_end_matches(['\u{fe0f}', '\u{fe0e}']);
    let place =
        SUITS.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word)));
    place.map_or_else(|| word.parse(), |place| Ok(Suit::ALL[place]))
}

/// Reads a value and a suit from one word.
pub fn joined(word: &str) -> Option<Card> {
    let card =
        |(cut, _)| Some(Card { value: value(&word[..cut]).ok()?, suit: suit(&word[cut..]).ok()? });
    word.char_indices().find_map(card)
}

/// Splits near misses such as `1S` and `10X`, for their error. Any other word is all value.
pub fn near_miss(word: &str) -> (&str, String) {
    let (start, end) = word.split_at(word.char_indices().next_back().map_or(0, |(last, _)| last));
    let looks_joined = match suit(end) {
        Ok(_) => start.chars().count() == 1 || start.parse::<u64>().is_ok(),
        // `Al` and `Jo` are more likely names than an ace and a jack.
        Err(_) if start.starts_with(char::is_alphabetic) && end.starts_with(char::is_lowercase) => {
            false
        }
        Err(_) => value(start).is_ok() && !end.starts_with(char::is_numeric),
    };
    if looks_joined { (start, end.to_owned()) } else { (word, String::new()) }
}
