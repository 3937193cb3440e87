//! Whole numbers as people write them: `1000000`, `1_000_000` or `1e6`.

use std::ops::RangeInclusive;

pub const FROM_0: RangeInclusive<u64> = 0..=u64::MAX;
pub const FROM_1: RangeInclusive<u64> = 1..=u64::MAX;

/// What was expected in place of some text, worded to follow a mention of that text.
#[derive(Debug, thiserror::Error)]
#[error("expected a whole number from {} to {}", .0.start(), bound(*.0.end()))]
pub struct CountError(RangeInclusive<u64>);

fn bound(count: u64) -> String {
    match count {
        u64::MAX => "2^64 - 1, such as 1000, 1_000 or 1e3".to_owned(),
        _ => count.to_string(),
    }
}

pub fn parse(text: &str, range: RangeInclusive<u64>) -> Result<u64, CountError> {
    exact_value(text).filter(|count| range.contains(count)).ok_or(CountError(range))
}

/// [`parse`] as a parser for clap.
pub fn within(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, CountError> + Clone {
    move |text| parse(text, range.clone())
}

/// Works on the digits, because a float would round above 2^53.
fn exact_value(text: &str) -> Option<u64> {
    // A point without an exponent is refused: `1.000` is a thousand in much of the world.
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return digits(text) };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let decimals = fraction.matches(char::is_numeric).count();
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(decimals as u32)?;
    digits(&format!("{whole}{fraction}"))?.checked_mul(10_u64.checked_pow(zeros)?)
}

fn digits(text: &str) -> Option<u64> {
    let is_grouped_well = !text.split('_').any(str::is_empty);
    text.replace('_', "").parse().ok().filter(|_| is_grouped_well)
}

/// A count as this module would read it back, with its digits in threes if it is long.
pub fn grouped(count: u64) -> String {
    let mut text = count.to_string();
    if text.len() > 4 {
        (1..text.len()).rev().skip(2).step_by(3).for_each(|place| text.insert(place, '_'));
    }
    text
}

/// A count and its noun: `1 round`, `2 rounds`.
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_read_exactly() {
        for text in ["1000000", "1_000_000", "1e6", "1E6", "1e+06", "1_000e3", "0.1e7", "1.00e6"] {
            assert_eq!(exact_value(text), Some(1_000_000), "{text}");
        }
        assert_eq!(exact_value("9.007199254740993e15"), Some((1 << 53) + 1));
        assert_eq!(exact_value("18446744073709551615"), Some(u64::MAX));
    }

    #[test]
    fn fractions_overflows_and_near_misses_are_refused() {
        let near_misses =
            ["", "e", "e3", "1e", "_1", "1_", "1__0", "1,000", "1.000", "0x10", "٣", "1.2.3e5"];
        let out_of_range = ["-5", "1.5", "1.25e1", "1e-1", "2e19", "1e99", "18446744073709551616"];
        for text in near_misses.into_iter().chain(out_of_range) {
            assert_eq!(exact_value(text), None, "{text}");
        }
    }

    #[test]
    fn long_counts_are_grouped_in_threes() {
        assert_eq!(
            [7, 1000, 10_000, 100_000, 1_234_567].map(grouped),
            ["7", "1000", "10_000", "100_000", "1_234_567"]
        );
    }
}
