//! The plain deals in `fixtures/nochoice` as library games.

use circle::nochoice::{Ace, Game, Player};

pub fn fixture_game(name: &str) -> Game {
    let deal = std::fs::read_to_string(format!("fixtures/nochoice/{name}.txt")).unwrap();
    let player = |line: &str| {
        let words: Vec<&str> = line.split(' ').collect();
        Player::new(words[0], words[2..].chunks(2).map(|card| card.concat().parse().unwrap()))
    };
    Game::new(deal.lines().skip(2).map(player), Ace::Low).unwrap()
}
