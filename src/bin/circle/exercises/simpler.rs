//! These are simpler versions of a list or a number, from which to build simpler cases.

use std::iter;

use circle::survivor::Rules;

/// Returns `items` with a stretch cut out: each half, then each quarter, and so on down to single items.
pub fn with_cuts<T: Clone>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let len = items.len();
    let widths =
        iter::successors(Some(len.div_ceil(2)), |&width| (width > 1).then(|| width.div_ceil(2)));
    // Cutting from the end first keeps what the earlier items do.
    let cuts = widths.flat_map(move |width| {
        (0..len).step_by(width.max(1)).rev().map(move |start| (start, width))
    });
    cuts.map(move |(start, width)| [&items[..start], &items[len.min(start + width)..]].concat())
}

/// Numbers from 1 up to below `number`: the smallest few, then ever closer to `number`.
pub fn numbers_below(number: u64) -> impl Iterator<Item = u64> {
    let gaps = iter::successors(Some(number / 2), |gap| Some(gap / 2)).take_while(|&gap| gap > 0);
    (1..number).take(8).chain(gaps.map(move |gap| number - gap))
}

/// Returns survivor games with fewer players or a smaller count.
pub fn smaller_games(rules: Rules) -> impl Iterator<Item = Rules> {
    let (n, k) = (rules.n(), rules.k());
    let fewer = numbers_below(n).map(move |n| (n, k));
    let shorter = numbers_below(k).map(move |k| (n, k));
    // Bugs that need K to equal N, or to exceed it, only survive if both shrink together.
    let both =
        numbers_below(n.min(k)).map(move |least| (n - n.min(k) + least, k - n.min(k) + least));
    fewer.chain(shorter).chain(both).flat_map(|(n, k)| Rules::new(n, k))
}
