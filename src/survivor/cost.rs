//! The one cost model: how many steps each method takes to get from N players to `left` players.
//!
//! A step is a flag looked at, a link followed or a round undone: about a nanosecond or a few.

use super::Rules;
use super::laps::LapGame;

/// A round on the tree takes about as long as this many steps.
const TREE_ROUND: f64 = 4.0;
/// A round by laps takes this many, and then one for this many laps that it undoes.
const LAP_ROUND: f64 = 1.0;
const LAPS_A_STEP: f64 = 16.0;

/// Every lap looks at all N flags.
pub(super) fn array(rules: Rules, left: u64) -> f64 {
    rules.n() as f64 * laps(rules, left)
}

/// A round takes K hops, or at most a lap once fewer than K players are left.
pub(super) fn linked(rules: Rules, left: u64) -> f64 {
    let turn = rules.k().clamp(left, rules.n());
    let (long_rounds, short_rounds) = ((rules.n() - turn) as f64, (turn - left) as f64);
    long_rounds * rules.k() as f64 + short_rounds * (turn as f64).midpoint(left as f64)
}

/// On the tree or by laps, whichever is faster.
pub(super) fn play(rules: Rules, left: u64) -> f64 {
    (rules.n() - left) as f64 * lap_round(rules).min(TREE_ROUND)
}

pub(super) fn favours_laps(rules: Rules) -> bool {
    lap_round(rules) < TREE_ROUND
}

/// On average a round comes after K laps.
fn lap_round(rules: Rules) -> f64 {
    if LapGame::fits(rules) { LAP_ROUND + rules.k() as f64 / LAPS_A_STEP } else { f64::INFINITY }
}

/// A jump takes a step for each lap.
pub(super) fn jump(rules: Rules, left: u64) -> f64 {
    laps(rules, left)
}

/// How often the count goes round the circle. With L players, a round takes K / L of a lap, and at
/// most one.
fn laps(rules: Rules, left: u64) -> f64 {
    // Subtracting before converting keeps a few rounds from being lost to rounding when N is huge.
    let turn = rules.k().clamp(left, rules.n());
    let part_laps = rules.k() as f64 * ((rules.n() - turn) as f64 / turn as f64).ln_1p();
    part_laps + (turn - left) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn laps_play_every_k_below_48_that_they_can_divide_exactly() {
        let by_laps = |(n, k)| favours_laps(Rules::new(n, k).unwrap());
        assert_eq!([(1000, 1), (1000, 47), ((1 << 31) - 21, 20)].map(by_laps), [true; 3]);
        assert_eq!([(1000, 48), ((1 << 31) - 20, 20)].map(by_laps), [false; 2]);
    }
}
