use std::cell::Cell;
use std::collections::{HashMap, VecDeque};

use circle::nochoice::{Ace, Card, Course, DealError, Game, Player, Search, Verdict};
use proptest::prelude::*;

use crate::deals::fixture_game;
use crate::seeded;

type Piles = Vec<VecDeque<Card>>;

fn dealt_in_turn(cards: &[Card], players: usize, ace: Ace) -> Game {
    let pile = |seat| cards.iter().copied().skip(seat).step_by(players);
    Game::new((0..players).map(|seat| Player::new("P", pile(seat))), ace).unwrap()
}

fn game_of(piles: &[&str]) -> Result<Game, DealError> {
    let player =
        |pile: &&str| Player::new("P", pile.split_whitespace().map(|card| card.parse().unwrap()));
    Game::new(piles.iter().map(player), Ace::Low)
}

fn piles(game: &Game) -> Piles {
    game.players().map(|player| player.pile().iter().copied().collect()).collect()
}

/// A game of up to `most_cards` cards, in which a late seat may get none.
fn game(most_cards: usize) -> impl Strategy<Value = (Game, Ace)> {
    let deck = Just(Card::deck().collect::<Vec<_>>()).prop_shuffle();
    let ace = prop_oneof![Just(Ace::Low), Just(Ace::High)];
    (deck, 1..=most_cards, prop_oneof![4 => Just(2), 4 => 2..7_usize, 1 => 2..=most_cards], ace)
        .prop_map(|(deck, cards, players, ace)| (dealt_in_turn(&deck[..cards], players, ace), ace))
}

/// The verdict found the slow way, by remembering every position.
fn remembered_verdict(game: &mut Game) -> Verdict {
    let mut seen = HashMap::new();
    loop {
        let round = game.rounds_played();
        if let Some(seat) = game.player_out() {
            return Verdict::PlayerOut { seat, round };
        }
        if let Some(lead_in) = seen.insert(piles(game), round) {
            return Verdict::Endless { lead_in, period: round - lead_in };
        }
        game.play_round();
    }
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn rounds_follow_the_rules_and_conserve_the_cards((mut game, ace) in game(52)) {
        let sorted_ranks = |piles: &Piles| {
            let mut ranks: Vec<u8> = piles.iter().flatten().map(|card| card.rank(ace)).collect();
            ranks.sort_unstable();
            ranks
        };
        let mut model = piles(&game);
        let dealt = sorted_ranks(&model);
        for number in 1..100 {
            prop_assert_eq!(game.player_out(), model.iter().position(VecDeque::is_empty));
            let Some(round) = game.play_round() else { break };
            let loser = (0..model.len()).min_by_key(|&seat| model[seat][0].rank(ace)).unwrap();
            let winner = (0..model.len()).max_by_key(|&seat| model[seat][0].rank(ace)).unwrap();
            model.iter_mut().for_each(|pile| pile.rotate_left(1));
            let card = model[loser].pop_back().unwrap();
            model[winner].push_back(card);

            let played = (round.number, round.loser, round.card, round.winner);
            prop_assert_eq!(played, (number, loser, card, winner));
            prop_assert_eq!(&piles(&game), &model);
            prop_assert_eq!(&sorted_ranks(&piles(&game)), &dealt);
        }
        prop_assert!(game.rounds_played() == 99 || game.player_out().is_some());
    }

    #[test]
    fn skipping_gives_the_same_piles_as_playing_every_round(
        (mut played, _) in prop_oneof![game(15), game(52)],
        head_start in 0..5_u64,
        last_round in 0..3000_u64,
    ) {
        (0..head_start).for_each(|_| _ = played.play_round());
        let mut skipped = played.clone();
        Search::new(u64::MAX).play_to(&mut skipped, last_round).unwrap();
        while played.rounds_played() < last_round && played.play_round().is_some() {}
        prop_assert_eq!(piles(&skipped), piles(&played));
        prop_assert_eq!(skipped.rounds_played(), played.rounds_played());
        prop_assert_eq!(skipped.player_out(), played.player_out());
    }

    #[test]
    fn the_verdict_is_exact_and_found_within_three_times_its_rounds((mut game, _) in game(17)) {
        let mut remembered = game.clone();
        let verdict = remembered_verdict(&mut remembered);
        let search = Search::new(3 * remembered.rounds_played());
        prop_assert_eq!(search.play_to_end(&mut game), Ok(verdict));
        prop_assert_eq!(piles(&game), piles(&remembered));
        prop_assert_eq!(game.rounds_played(), remembered.rounds_played());
    }

    #[test]
    fn the_course_of_a_deal_agrees_with_its_verdict(
        deck in Just(Card::deck().collect::<Vec<_>>()).prop_shuffle(),
        (cards, players) in prop_oneof![(0..=52_usize, Just(2)), (0..20_usize, 2..7_usize), (Just(52), 26..=52_usize)],
        ace in prop_oneof![Just(Ace::Low), Just(Ace::High)],
    ) {
        let course = |limit| Search::new(limit).course_of(&deck[..cards], players, ace).unwrap();
        match remembered_verdict(&mut dealt_in_turn(&deck[..cards], players, ace)) {
            Verdict::PlayerOut { seat, round } => {
                prop_assert_eq!([course(round), course(u64::MAX)], [Course::Ends { seat, round }; 2]);
                prop_assert!(round == 0 || course(round - 1) == Course::Undecided);
            }
            Verdict::Endless { lead_in, period } => {
                prop_assert_eq!([course(4 * (lead_in + period)), course(u64::MAX)], [Course::Repeats { period }; 2]);
                prop_assert_eq!(course(lead_in + period - 1), Course::Undecided);
            }
        }
    }
}

fn count_endless(cards: &mut [Card], settled: usize) -> usize {
    if settled == cards.len() {
        let verdict = Search::new(10_000).play_to_end(&mut dealt_in_turn(cards, 2, Ace::Low));
        return usize::from(matches!(verdict.unwrap(), Verdict::Endless { .. }));
    }
    let mut endless = 0;
    for next in settled..cards.len() {
        cards.swap(settled, next);
        endless += count_endless(cards, settled + 1);
        cards.swap(settled, next);
    }
    endless
}

#[test]
fn the_endless_orders_of_small_decks_are_those_of_oeis_a400411() {
    let endless = |n| count_endless(&mut Card::deck().take(n).collect::<Vec<_>>(), 0);
    assert_eq!([4, 5, 6, 7].map(endless), [0, 30, 0, 2304]);
}

#[test]
fn a_search_that_reaches_its_limit_says_so_and_does_not_guess() {
    let endless = game_of(&["AC 3C 5C", "2C 4C"]).unwrap();
    let search = Search::new(8);
    assert_eq!(search.play_to_end(&mut endless.clone()).unwrap_err().limit, 8);
    assert_eq!(search.play_to(&mut endless.clone(), 9).unwrap_err().limit, 8);
    assert_eq!(search.play_to(&mut endless.clone(), 8), Ok(()));
}

#[test]
fn a_search_reports_the_rounds_that_it_plays_and_plays_no_more_than_it_must() {
    let game = fixture_game("period-360360");
    let rounds_reported = |last_round| {
        let reported = Cell::new(0);
        let observer = |rounds| reported.update(|sum| sum + rounds);
        Search::new(u64::MAX)
            .on_progress(&observer)
            .play_to(&mut game.clone(), last_round)
            .unwrap();
        reported.get()
    };
    assert!((100_000..=200_000).contains(&rounds_reported(200_000)));
    assert!((360_360..=4 * 360_360).contains(&rounds_reported(10_u64.pow(18))));
}

#[test]
fn there_is_no_round_after_the_largest_number() {
    let mut game = game_of(&["AC 3C 5C", "2C 4C"]).unwrap();
    Search::new(100).play_to(&mut game, u64::MAX).unwrap();
    assert_eq!((game.play_round(), game.rounds_played()), (None, u64::MAX));
    assert_eq!(Search::new(100).play_to_end(&mut game).unwrap_err().limit, 100);
}

#[test]
fn a_deal_needs_2_to_52_players_and_distinct_cards() {
    assert_eq!(game_of(&["AC"]).unwrap_err(), DealError::PlayerCount(1));
    assert_eq!(game_of(&[""; 53]).unwrap_err(), DealError::PlayerCount(53));
    assert_eq!(game_of(&[""; 52]).unwrap().player_out(), Some(0));
    assert_eq!(game_of(&["AC 7H", "7H"]).unwrap_err().to_string(), "7H is dealt twice");

    let [ace, seven] = ["AC", "7H"].map(|card| card.parse().unwrap());
    let course = |cards: &[Card], players| Search::new(9).course_of(cards, players, Ace::Low);
    assert_eq!(course(&[ace, seven], 53), Err(DealError::PlayerCount(53)));
    assert_eq!(course(&[seven, ace, seven], 2), Err(DealError::RepeatedCard(seven)));
}

#[test]
fn a_player_keeps_their_name() {
    assert_eq!(Player::new("Zoë", []).name(), "Zoë");
}

#[test]
fn a_player_prints_as_a_name_and_a_pile_from_the_top() {
    let game = game_of(&["8D JS 10H", ""]).unwrap();
    let printed: Vec<String> = game.players().map(Player::to_string).collect();
    assert_eq!(printed, ["P [8D,JS,10H]", "P []"]);
}
