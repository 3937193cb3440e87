//! The one cost model: how many steps each method takes to get from N players to `left` players.
//!
//! A step is a flag looked at, a link followed or a round undone: about a nanosecond or a few.

use super::Rules;

/// A round on the tree takes about as long as this many steps.
const TREE_ROUND: f64 = 4.0;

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

pub(super) fn tree(rules: Rules, left: u64) -> f64 {
    (rules.n() - left) as f64 * TREE_ROUND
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
