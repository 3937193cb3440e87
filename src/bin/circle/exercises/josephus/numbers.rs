//! Finds the numbers in a program's output.

use crate::exercises::facts::FoundFact;

/// Skips fractions, such as times. `4.0` counts as whole, because some formulas use floats.
pub fn whole_numbers(output: &str) -> impl Iterator<Item = FoundFact<'_>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let digits = move |text: &str| text.len() - text.trim_start_matches(is_digit).len();
    let mut end = 0;
    let next_number = move || {
        let start = end + output[end..].find(is_digit)?;
        let point = start + digits(&output[start..]);
        let decimals = output[point..].strip_prefix('.').map_or(0, digits);
        end = if decimals == 0 { point } else { point + 1 + decimals };
        // In `3-6-2` and `is:-4`, the dash is not a sign.
        let before_dash = output[..start].strip_suffix('-').map(|text| text.chars().next_back());
        let is_negative =
            before_dash.is_some_and(|c| c.is_none_or(|c| c.is_whitespace() || "[(<=,".contains(c)));
        let start = start - usize::from(is_negative);
        let padded = &output[start..point];
        let number = &padded[padded.find(|c| c != '0').unwrap_or(padded.len() - 1)..];
        let is_whole = matches!(&output[point..end], "" | ".0");
        Some(is_whole.then(|| FoundFact {
            fact: number.into(),
            printed: &output[start..end],
            start,
        }))
    };
    std::iter::from_fn(next_number).flatten()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn whole_numbers_are_found_however_they_are_set() {
        for (output, numbers) in [
            ("<3, 6,2>\n7.", "3 6 2 7"),
            ("Case 1: the 4th person", "1 4"),
            ("3-6->2 - 7 is:-5", "3 6 2 7 5"),
            ("-1 [-2,-3] x = -4", "-1 -2 -3 -4"),
            ("03 00 4.0 in 0.002 s", "3 0 4"),
        ] {
            assert_eq!(whole_numbers(output).map(|number| number.fact).join(" "), numbers);
        }
    }
}
