//! Reads and writes times as people do.

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Context, Result};

use super::regex;

/// Nanoseconds in each unit that a time can end with.
const UNITS: [u128; 6] = [1, 1_000, 1_000_000, 1_000_000_000, 60_000_000_000, 3_600_000_000_000];

/// Rounds to the two largest units, such as `1ms 234us`.
pub fn two_units(time: Duration) -> impl Display {
    let nanos = time.as_nanos();
    let units_reached = UNITS.iter().filter(|&&unit| unit <= nanos).count();
    let unit = UNITS[units_reached.saturating_sub(2)];
    humantime::format_duration(Duration::from_nanos(((nanos + unit / 2) / unit * unit) as u64))
}

/// Rounds to three digits and one unit, such as `58.0 ms`, so that times can be compared at a glance.
pub fn three_digits(time: Duration) -> String {
    let nanos = time.as_nanos();
    let step = 10_u128.pow(nanos.max(1).ilog10().saturating_sub(2));
    let nanos = (nanos + step / 2) / step * step;
    let digits = nanos.max(1).ilog10() as usize;
    let unit = (digits / 3).min(3);
    let decimals = if unit == 0 { 0 } else { (3 * unit + 2).saturating_sub(digits) };
    format!("{:.decimals$} {}", nanos as f64 / UNITS[unit] as f64, ["ns", "µs", "ms", "s"][unit])
}

/// Parses a time limit for clap.
pub fn parse_limit(text: &str) -> Result<Duration> {
    // One part at a time, because humantime can overflow as it adds them. It takes `2M` for months.
    let part = regex(r"\d{1,10}(\.\d{1,9})?\s*[a-zµ]+");
    let mut parts = part.find_iter(text).map(|part| humantime::parse_duration(part.as_str()).ok());
    let limit = parts.try_fold(Duration::ZERO, |sum, part| sum.checked_add(part?));
    let is_all_parts = part.replace_all(text, "").trim().is_empty();
    let limit = limit.filter(|limit| is_all_parts && !limit.is_zero());
    limit.context("expected a time above zero with its unit, such as 500ms, 2s or 1m")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_may_have_several_parts_but_no_months_and_no_overflow() {
        assert_eq!(parse_limit("1m 1.5 s20ms").unwrap(), Duration::from_millis(61_520));
        for text in ["2M", "18446744073709551615s 1000000000ns", "5", "0s", "-1s", ""] {
            assert!(parse_limit(text).is_err(), "{text}");
        }
    }

    #[test]
    fn three_digits_carry_into_the_next_unit() {
        for (nanos, text) in [
            (0, "0 ns"),
            (58, "58 ns"),
            (1_234, "1.23 µs"),
            (173_500, "174 µs"),
            (57_960_000, "58.0 ms"),
            (999_600_000, "1.00 s"),
            (1_234_000_000_000, "1230 s"),
        ] {
            assert_eq!(three_digits(Duration::from_nanos(nanos)), text);
        }
    }

    #[test]
    fn times_are_rounded_to_two_units() {
        for (nanos, text) in [
            (0, "0s"),
            (999, "999ns"),
            (1_234, "1us 234ns"),
            (1_234_499, "1ms 234us"),
            (1_234_500, "1ms 235us"),
            (999_999_700, "1s"),
            (61_500_000_000, "1m 2s"),
            (3_725_000_000_000, "1h 2m"),
        ] {
            assert_eq!(two_units(Duration::from_nanos(nanos)).to_string(), text);
        }
    }
}
