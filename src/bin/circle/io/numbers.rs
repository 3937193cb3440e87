//! Prints millions of numbers, each between two fixed texts.
//!
//! Through `fmt`, or even `itoa`, this takes longer than the game that produced the numbers: the
//! time goes into copying short pieces of unknown length. Here every copy has a fixed size, may run
//! past its piece, and is overwritten by the next one.

use std::io::{self, Write};

/// This is the longest text before or after a number.
const TEXT: usize = 16;
/// This is room for two texts and a number, with their overruns.
const ITEM: usize = 64;

const EIGHT_DIGITS: u64 = 100_000_000;
const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Writes `before`, the number and `after` for each of `numbers`.
#[inline]
pub fn write_each(
    out: &mut impl Write,
    before: &str,
    numbers: impl Iterator<Item = u64>,
    after: &str,
) -> io::Result<()> {
    let (padded_before, padded_after) = (padded(before), padded(after));
    let mut buffer = [0; 4096];
    let mut len = 0;
    for number in numbers {
        if len + ITEM > buffer.len() {
            out.write_all(&buffer[..len])?;
            len = 0;
        }
        let item = &mut buffer[len..len + ITEM];
        item[..TEXT].copy_from_slice(&padded_before);
        let end = before.len() + put_decimal(&mut item[before.len()..], number);
        item[end..end + TEXT].copy_from_slice(&padded_after);
        len += end + after.len();
    }
    out.write_all(&buffer[..len])
}

fn padded(text: &str) -> [u8; TEXT] {
    let mut bytes = [0; TEXT];
    bytes[..text.len()].copy_from_slice(text.as_bytes());
    bytes
}

/// Puts `number` at the start of `room`, and returns its length.
#[inline]
fn put_decimal(room: &mut [u8], number: u64) -> usize {
    if number < EIGHT_DIGITS {
        let digits = eight_digits(number);
        let leading_zeros = (digits.trailing_zeros() as usize / 8).min(7);
        room[..8].copy_from_slice(&((digits | ASCII_ZEROS) >> (8 * leading_zeros)).to_le_bytes());
        8 - leading_zeros
    } else {
        put_long_decimal(room, number)
    }
}

/// Holds the recursion, which would keep [`put_decimal`] from being inlined.
#[inline(never)]
fn put_long_decimal(room: &mut [u8], number: u64) -> usize {
    let start = put_decimal(room, number / EIGHT_DIGITS);
    let digits = eight_digits(number % EIGHT_DIGITS);
    room[start..start + 8].copy_from_slice(&(digits | ASCII_ZEROS).to_le_bytes());
    start + 8
}

/// Returns the eight digits of `number`, one a byte, with the first in the lowest byte.
///
/// The number is halved into two lanes of four digits, then four of two, then eight of one. Each
/// halving divides all lanes at once, by multiplying with a scaled reciprocal.
#[inline]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((fours * 5243) >> 19) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (twos - tens * 10) << 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_print_as_fmt_prints_them() {
        let every_lane_value = (0..10_000).flat_map(|lane| [lane, lane * 10_000, lane * 10_001]);
        let around_powers = (1..20).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
        let numbers = every_lane_value.chain(around_powers).chain([u64::MAX]);
        let longest = "<".repeat(TEXT);
        for (before, after) in [(",", ""), (&longest[..], &longest[..])] {
            let mut out = Vec::new();
            write_each(&mut out, before, numbers.clone(), after).unwrap();
            let expected: String = numbers.clone().map(|n| format!("{before}{n}{after}")).collect();
            assert!(out == expected.as_bytes());
        }
    }
}
