use std::cell::Cell;

use circle::survivor::{
    ArrayGame, Game, Jumps, LinkedGame, Rules, RulesError, SizeError, TreeGame,
};
use proptest::prelude::*;

use crate::model::survivor_order;
use crate::seeded;

fn rules(n: u64, k: u64) -> Rules {
    Rules::new(n, k).unwrap()
}

fn finish(mut game: impl Game) -> Vec<u64> {
    let mut order = Vec::new();
    game.play_rounds(u64::MAX, |seat| order.push(seat));
    order.push(game.complete());
    order
}

fn any_k() -> impl Strategy<Value = u64> {
    prop_oneof![1..5_u64, 1..400_u64, 1..=u64::MAX, Just(u64::MAX)]
}

/// Near the sizes at which the arithmetic changes.
fn near_a_limit() -> impl Strategy<Value = u64> {
    prop_oneof![
        (1 << 31) - 9..(1_u64 << 31) + 9,
        (1 << 63) - 9..(1_u64 << 63) + 9,
        u64::MAX - 300..=u64::MAX
    ]
}

/// Plays `pause` rounds singly, then checks the state, and that copies finish as the original does.
fn assert_follows_model<G: Game>(n: u64, k: u64, pause: u64) {
    let order = survivor_order(n, k, 0);
    let (gone, left) = order.split_at(pause as usize);
    let mut game = G::new(rules(n, k)).unwrap();
    for &seat in gone {
        assert_eq!(game.play_round(), Some(seat));
    }

    let first_counted = gone.last().map_or(0, |seat| seat + 1);
    let mut counting_order = left.to_vec();
    counting_order.sort_by_key(|&seat| (seat < first_counted, seat));
    assert_eq!(game.seats_left().collect::<Vec<_>>(), counting_order);
    assert_eq!(game.players_left(), n - pause);

    assert_eq!(finish(game.clone()), left);
    assert_eq!(finish(game.try_clone().unwrap()), left);
    assert_eq!(Some(&game.complete()), order.last());
    assert_eq!((game.play_round(), game.players_left()), (None, 1));
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn every_game_follows_the_naive_model(n in 1..300_u64, k in any_k(), pause in any::<u64>()) {
        assert_follows_model::<ArrayGame>(n, k, pause % n);
        assert_follows_model::<LinkedGame>(n, k, pause % n);
        assert_follows_model::<TreeGame>(n, k, pause % n);
    }

    #[test]
    fn the_jumps_follow_the_naive_model(n in 1..200_u64, k in any_k(), pause in any::<u64>()) {
        let jumps = Jumps::new(rules(n, k));
        for (round, seat) in (1..).zip(survivor_order(n, k, 0)) {
            prop_assert_eq!(jumps.seat_in_round(round), Some(seat));
            prop_assert_eq!(jumps.round_of_seat(seat), Some(round));
        }
        let mut game = ArrayGame::new(rules(n, k)).unwrap();
        game.play_rounds(pause % n, |_| {});
        for (place, seat) in (0..).zip(game.seats_left()) {
            prop_assert_eq!(jumps.seat_left(game.players_left(), place), Some(seat));
        }
        prop_assert_eq!(jumps.survivor(), game.complete());
    }

    #[test]
    fn late_rounds_near_each_limit_match_a_u128_formula(
        n in near_a_limit(),
        k in prop_oneof![9 => 1..50_u64, 1 => 1020..1030_u64],
        rounds_early in prop_oneof![0..5_u64, any::<u64>()],
    ) {
        let (jumps, round) = (Jumps::new(rules(n, k)), n - rounds_early % n);
        let seat = seat_by_count_number(n, k, round);
        prop_assert_eq!(jumps.seat_in_round(round), Some(seat));
        prop_assert_eq!(jumps.round_of_seat(seat), Some(round));
    }

    #[test]
    fn early_rounds_near_each_limit_match_the_u128_recurrence(
        n in near_a_limit(),
        k in prop_oneof![u64::MAX - 300..=u64::MAX, u64::MAX / 2 - 9..u64::MAX / 2 + 9, 1..=u64::MAX],
        round in 1..300_u64,
    ) {
        let sizes = u128::from(n - round + 1)..=u128::from(n);
        let place = sizes.clone().skip(1).fold(
            (u128::from(k) - 1) % sizes.start(),
            |place, size| (place + u128::from(k)) % size,
        );
        let jumps = Jumps::new(rules(n, k));
        prop_assert_eq!(jumps.seat_in_round(round), Some(place as u64));
        prop_assert_eq!(jumps.round_of_seat(place as u64), Some(round));
    }
}

/// Numbers every count from 0 and traces the one that ends `round` back to the first lap.
fn seat_by_count_number(n: u64, k: u64, round: u64) -> u64 {
    let (n, k) = (u128::from(n), u128::from(k));
    let mut count = u128::from(round) * k - 1;
    while count >= n {
        count = count - n + (count - n) / (k - 1);
    }
    count as u64
}

#[test]
fn the_tree_is_right_around_the_boundaries_of_its_words_batches_and_levels() {
    for boundary in [64, 128, 256, 1024, 1040, 2048, 16_384, 16_400] {
        for n in boundary - 1..=boundary + 1 {
            for k in [1, 2, 16, 17, 256, 257, n, n + 1, u64::MAX] {
                assert_follows_model::<TreeGame>(n, k, n / 3);
            }
        }
    }
}

#[test]
fn a_tree_of_three_or_four_levels_agrees_with_the_jumps() {
    for (n, k) in
        [(262_143, 4097), (262_160, 4097), (524_289, u64::MAX), (4_194_321, 1_000_000_007)]
    {
        let order = finish(TreeGame::new(rules(n, k)).unwrap());
        let jumps = Jumps::new(rules(n, k));
        for round in [1, 2, n / 7, n / 2, n - 1, n] {
            assert_eq!(
                Some(order[round as usize - 1]),
                jumps.seat_in_round(round),
                "{n} {k} {round}"
            );
        }
    }
}

#[test]
fn the_jumps_have_no_answer_outside_the_game() {
    let jumps = Jumps::new(rules(5, 3));
    assert_eq!([jumps.seat_in_round(0), jumps.seat_in_round(6), jumps.round_of_seat(5)], [None; 3]);
    assert_eq!([jumps.seat_left(0, 0), jumps.seat_left(2, 2), jumps.seat_left(6, 0)], [None; 3]);
}

#[test]
fn the_jumps_report_their_steps() {
    let steps = Cell::new(0);
    let observer = |more| steps.update(|sum| sum + more);
    let jumps = Jumps::new(rules(1_000_000, 1_000_000)).on_progress(&observer);
    let survivor = jumps.survivor();
    assert!((900_000..1_000_000).contains(&steps.take()));
    assert_eq!(jumps.round_of_seat(survivor), Some(1_000_000));
    assert!((900_000..1_100_000).contains(&steps.take()));
}

#[test]
fn rules_refuse_zero() {
    assert_eq!(Rules::new(0, 3), Err(RulesError::NoPlayers));
    assert_eq!(Rules::new(3, 0), Err(RulesError::NoCount));
}

#[test]
fn a_game_that_cannot_fit_is_an_error() {
    let too_many = |max| Some(SizeError::TooManyPlayers { max });
    assert_eq!(LinkedGame::new(rules(1 << 32, 2)).err(), too_many((1 << 32) - 1));
    assert_eq!(TreeGame::new(rules(1 << 31, 2)).err(), too_many((1 << 31) - 1));
    let no_memory = ArrayGame::new(rules(isize::MAX as u64, 2));
    assert!(matches!(no_memory, Err(SizeError::OutOfMemory(_))));
}
