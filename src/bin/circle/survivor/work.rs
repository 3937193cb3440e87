//! How many steps each method takes, roughly: for progress bars, batch sizes and choosing a method.

use circle::survivor::Rules;

use super::engine::Method;

/// A round on the tree takes about as long as this many of the other methods' steps.
const TREE_ROUND: f64 = 4.0;

/// The steps from `players_left` players to the end when every round is played.
pub fn to_play(method: Method, rules: Rules, players_left: u64) -> f64 {
    let left = players_left as f64;
    match method {
        Method::Array => rules.n() as f64 * laps(rules, players_left),
        Method::Linked => {
            // A round takes K hops, and fewer once fewer than K players are left.
            let short = left.min(rules.k() as f64);
            short * short / 2.0 + (left - short) * short
        }
        Method::Auto => left * TREE_ROUND,
    }
}

/// The steps of one jump, which undoes the rounds that led to `players_left` players.
pub fn to_jump(rules: Rules, players_left: u64) -> f64 {
    // Not a difference of `laps`, which would lose a few rounds to rounding when N is huge.
    let (n, k) = (rules.n(), rules.k());
    let one_at_a_time = n.min(k).saturating_sub(players_left);
    let size = players_left.max(k);
    let lap_at_a_time = k as f64 * (n.saturating_sub(size) as f64 / size as f64).ln_1p();
    one_at_a_time as f64 + lap_at_a_time
}

/// How often the count goes round the circle from `players_left` players to the end. A round takes
/// K / left of a lap, and at most one.
fn laps(rules: Rules, players_left: u64) -> f64 {
    let (left, k) = (players_left as f64, rules.k() as f64);
    left.min(k) + k * (left / k).max(1.0).ln()
}
