//! No Choice: a card game for 2 to 52 players in which the deal decides everything.
//!
//! In each round:
//!
//! 1. Everyone flips their top card.
//! 2. Everyone but the owner of the lowest card puts their own card under their pile.
//! 3. The lowest card goes under the pile of the highest card's owner.
//!
//! The game is over as soon as any player has no cards. Some deals never get there; a [`Search`]
//! tells which.
//!
//! ```
//! use circle::nochoice::{Ace, Game, Player};
//!
//! let al = Player::new("Al", ["7H".parse()?]);
//! let bo = Player::new("Bo", ["7C".parse()?]);
//! let mut game = Game::new([al, bo], Ace::Low)?;
//!
//! let round = game.play_round().expect("both players have a card");
//! assert_eq!((round.loser, round.winner), (1, 0));
//! assert_eq!(game.player_out(), Some(1));
//!
//! let piles: Vec<String> = game.players().map(|player| player.to_string()).collect();
//! assert_eq!(piles, ["Al [7H,7C]", "Bo []"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod card;
mod dealing;
mod game;
mod rings;
mod search;

pub use card::{Ace, Card, ParseCardError, Suit, Value};
pub use dealing::{deal, shuffled_deck};
pub use game::{DealError, Game, Player, Round};
pub use search::{Course, Search, Undecided, Verdict};
