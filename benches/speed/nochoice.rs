//! No Choice: rounds a second, and a skip to round 10^18 against one plain play of the deal.

use std::hint::black_box;

use circle::nochoice::Search;

use crate::best_times;
use crate::deals::fixture_game;

pub fn compare() {
    println!("| Deal | Players | Rounds a second | Plain play | To round 10^18 | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|");
    for name in ["lead-in-3-period-6", "period-360360", "ends-in-round-2279647"] {
        let game = fixture_game(name);
        let search = Search::new(u64::MAX);
        let mut ended = game.clone();
        search.play_to_end(&mut ended).unwrap();
        let rounds = ended.rounds_played();

        // A tiny game is over within the clock's own noise, so it is played many times.
        let repeats = 100_000_u64.div_ceil(rounds);
        let plain = || {
            let mut game = game.clone();
            (0..rounds).for_each(|_| _ = black_box(game.play_round()));
        };
        let skip = || search.play_to(&mut black_box(game.clone()), 10_u64.pow(18)).unwrap();
        let repeated = |run: &dyn Fn()| (0..repeats).for_each(|_| run());
        let [plain, skip] = best_times(9, [&|| repeated(&plain), &|| repeated(&skip)])
            .map(|seconds| std::time::Duration::from_secs_f64(seconds / repeats as f64));
        println!(
            "| `{name}` | {} | {:.0} million | {plain:.1?} | {skip:.1?} | {:.1}x |",
            game.players().len(),
            rounds as f64 / plain.as_secs_f64() / 1e6,
            skip.div_duration_f64(plain),
        );
    }
    println!();
}
