use circle::nochoice::{Ace, DealError, deal, shuffled_deck};

#[test]
fn neighbouring_seeds_put_every_card_in_every_place_equally_often() {
    const EXPECTED: f64 = 200.0;
    let mut counts = [[0.0; 52]; 52];
    for seed in 0..52 * EXPECTED as u64 {
        for (place, card) in shuffled_deck(seed).into_iter().enumerate() {
            counts[place][usize::from(card.rank(Ace::Low))] += 1.0;
        }
    }
    let chi_squared: f64 =
        counts.as_flattened().iter().map(|count| (count - EXPECTED).powi(2) / EXPECTED).sum();
    // A fair shuffle gives 52 * 51 = 2652, with a standard deviation of about 74.
    assert!((2350.0..2950.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn a_table_that_cannot_play_is_not_dealt_to() {
    for players in [0, 1, 53] {
        assert_eq!(deal(&shuffled_deck(1), players), Err(DealError::PlayerCount(players)));
    }
}
