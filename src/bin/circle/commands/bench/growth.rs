//! Estimates how the time grows with N.

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::measure::Measurement;

/// A shorter time is mostly noise.
pub const LONG_ENOUGH: Duration = Duration::from_micros(50);

/// Only this many of the largest games count, because fixed costs hide the growth in small ones.
const POINTS: usize = 3;

#[derive(Serialize)]
pub struct Growth {
    #[serde(rename = "impl")]
    pub method: &'static str,
    k: u64,
    /// The time grows as N to this power.
    pub exponent: Option<f64>,
}

/// Fits a straight line to the logarithms of N and of each time that is at least `shortest`.
pub fn all(results: &[Measurement], shortest: Duration) -> Vec<Growth> {
    let growth = |(method, k)| {
        let own = results.iter().filter(|result| (result.method, result.rules.k()) == (method, k));
        let times = own.filter_map(|result| Some((result.rules.n(), result.finish()?.elapsed)));
        let points = times
            .filter(|&(_, time)| time >= shortest)
            .sorted()
            .tail(POINTS)
            .map(|(n, time)| ((n as f64).ln(), time.as_secs_f64().ln()))
            .collect_vec();
        let middle = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
        let rise: f64 = points.iter().map(|(x, y)| (x - middle) * y).sum();
        let run: f64 = points.iter().map(|(x, _)| (x - middle).powi(2)).sum();
        // Adding 0 turns -0 into 0.
        let exponent = (run > 0.0).then(|| (10.0 * rise / run).round() / 10.0 + 0.0);
        Growth { method, k, exponent }
    };
    results.iter().map(|result| (result.method, result.rules.k())).unique().map(growth).collect()
}

#[cfg(test)]
mod tests {
    use circle::survivor::Rules;

    use super::super::measure::{Finish, Outcome};
    use super::*;

    #[test]
    fn the_exponent_comes_from_the_times_that_are_long_enough() {
        let result = |(n, k, micros)| {
            let finish = Finish { survivor: 0, elapsed: Duration::from_micros(micros) };
            Measurement {
                method: "array",
                rules: Rules::new(n, k).unwrap(),
                outcome: Outcome::Finished(finish),
            }
        };
        let results = [(10, 2, 40), (100, 2, 100), (1000, 2, 10_000), (100, 7, 10), (1000, 7, 100)]
            .map(result);
        assert_eq!(
            all(&results, LONG_ENOUGH).iter().map(|growth| growth.exponent).collect_vec(),
            [Some(2.0), None]
        );
    }
}
