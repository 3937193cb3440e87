//! Reads whole numbers as people write them: `1000000`, `1_000_000`, `1,000,000`, `1e6` or `10^6`.

use std::ops::RangeInclusive;

pub const FROM_0: RangeInclusive<u64> = 0..=u64::MAX;
pub const FROM_1: RangeInclusive<u64> = 1..=u64::MAX;

/// This is what was expected in place of some text, worded to follow a mention of that text.
#[derive(Debug, thiserror::Error)]
#[error("expected a whole number from {} to {}", .0.start(), bound(*.0.end()))]
pub struct CountError(RangeInclusive<u64>);

fn bound(count: u64) -> String {
    match count {
        u64::MAX => "2^64 - 1, such as 1000, 1e3 or 10^3".to_owned(),
        _ => count.to_string(),
    }
}

pub fn parse(text: &str, range: RangeInclusive<u64>) -> Result<u64, CountError> {
    exact_value(text).filter(|count| range.contains(count)).ok_or(CountError(range))
}

/// Makes [`parse`] into a parser for clap.
pub fn within(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, CountError> + Clone {
    move |text| parse(text, range.clone())
}

/// Tells whether `text` is a number with commas between its threes.
pub fn has_commas(text: &str) -> bool {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && is_digits(first)
            && rest.split(',').all(|three| three.len() == 3 && is_digits(three))
    })
}

/// Works in whole numbers, because a float would round above 2^53.
fn exact_value(text: &str) -> Option<u64> {
    // Spreadsheets write `7.0` and `7.00`. But `7.000` is seven thousand in much of the world.
    let whole = text.strip_suffix(".0").or_else(|| text.strip_suffix(".00")).unwrap_or(text);
    let value = digits(whole).or_else(|| power(text)).or_else(|| {
        // Only a power takes an offset, so that a range or a date is not worked out as a sum.
        let (start, offset) = text.split_at(text.rfind(['+', '-'])?);
        let (power, size) = (power(start.trim_end())?, digits(offset[1..].trim_start())?);
        if offset.starts_with('+') { power.checked_add(size) } else { power.checked_sub(size) }
    });
    value?.try_into().ok()
}

/// Reads `1.5e6`, `10^18`, `2**63` or `2*10^5`.
fn power(text: &str) -> Option<u128> {
    let (mantissa, base, exponent) = match text.split_once('^').or_else(|| text.split_once("**")) {
        Some((start, exponent)) => match start.split_once(['*', '×', '·']) {
            Some((mantissa, base)) => (mantissa.trim_end(), digits(base.trim_start())?, exponent),
            None => ("1", digits(start)?, exponent),
        },
        None => text.split_once(['e', 'E']).map(|(mantissa, exponent)| (mantissa, 10, exponent))?,
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let decimals = fraction.matches(char::is_numeric).count() as u32;
    let zeros = exponent
        .parse::<u32>()
        .ok()?
        .checked_sub(decimals)
        .filter(|_| base == 10 || decimals == 0)?;
    // In `1,500e3` the comma could be a decimal point.
    digits(&format!("{whole}{fraction}"))
        .filter(|_| !whole.contains(','))?
        .checked_mul(base.checked_pow(zeros)?)
}

fn digits(text: &str) -> Option<u128> {
    text.parse().ok().or_else(|| {
        let mark = if has_commas(text) { ',' } else { '_' };
        text.replace(mark, "").parse().ok().filter(|_| !text.split(mark).any(str::is_empty))
    })
}

/// Returns a count as this module would read it back, with its digits in threes if it is long.
pub fn grouped(count: u64) -> String {
    let mut text = count.to_string();
    if text.len() > 4 {
        (1..text.len()).rev().skip(2).step_by(3).for_each(|place| text.insert(place, '_'));
    }
    text
}

pub fn with_commas(count: u64) -> String {
    grouped(count).replace('_', ",")
}

/// Returns a count and its noun: `1 round`, `2 rounds`.
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_read_exactly() {
        for text in [
            "1000000",
            "1_000_000",
            "1000000.0",
            "1,000,000.00",
            "1e6",
            "1E6",
            "1e+06",
            "1_000e3",
            "0.1e7",
            "1.00e6",
            "1,000,000",
            "10^6",
            "10**6",
            "1000^2",
            "0.1*10^7",
            "1 × 10^6",
            "2^20-48576",
            "9e5 + 100_000",
        ] {
            assert_eq!(exact_value(text), Some(1_000_000), "{text}");
        }
        assert_eq!(exact_value("9.007199254740993e15"), Some((1 << 53) + 1));
        assert_eq!(["18446744073709551615", "2^64-1"].map(exact_value), [Some(u64::MAX); 2]);
        assert_eq!(["1e9+7", "1e+9+7", "10**9+7"].map(exact_value), [Some(1_000_000_007); 3]);
    }

    #[test]
    fn fractions_overflows_and_near_misses_are_refused() {
        let near_misses = [
            "", "e", "e3", "1e", "_1", "1_", "1__0", "1,00", "0,500", "1,500e3", "12-5", "2^3^2",
            "1.5*2^3", "2^", "1e9+", "1.000", "0x10", "٣", "1.2.3e5", ".0", "1.0.0",
        ];
        let out_of_range = [
            "-5",
            "1.5",
            "1.25e1",
            "1e-1",
            "2e19",
            "1e99",
            "2^64",
            "2^3-9",
            "9^4294967295",
            "18446744073709551616",
        ];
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
