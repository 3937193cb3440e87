//! Finds the numbers in a program's output.

use crate::exercises::facts::FoundFact;

/// A number with one of these after it is a time, which is never part of an answer.
const TIME_UNITS: [&str; 12] = [
    "s",
    "ms",
    "us",
    "µs",
    "μs",
    "ns",
    "sec",
    "secs",
    "seconds",
    "milliseconds",
    "microseconds",
    "nanoseconds",
];

#[derive(Clone, Copy)]
pub struct Number<'a> {
    printed: &'a str,
    pub start: usize,
    /// This is `None` for a fraction. `4.0` counts as whole, because some formulas use floats.
    whole: Option<&'a str>,
}

impl<'a> Number<'a> {
    pub fn is_whole(self) -> bool {
        self.whole.is_some()
    }

    pub fn digits(self) -> u64 {
        self.printed.chars().filter(char::is_ascii_digit).count() as u64
    }

    pub fn value(self) -> Option<u64> {
        self.whole?.parse().ok()
    }

    pub fn fact(self) -> Option<FoundFact<'a>> {
        Some(FoundFact {
            fact: self.whole?.into(),
            printed: self.printed.into(),
            start: self.start,
            call: None,
        })
    }
}

pub fn numbers(output: &str) -> impl Iterator<Item = Number<'_>> {
    let is_digit = |c: char| c.is_ascii_digit();
    // Returns where the digits end that follow `mark` at `place`, or `place` if there are none.
    let digits_after = move |place: usize, mark: &str| {
        let digits = output[place..].strip_prefix(mark).filter(|rest| rest.starts_with(is_digit));
        digits.map_or(place, |digits| output.len() - digits.trim_start_matches(is_digit).len())
    };
    let mut end = 0;
    let next_number = move || {
        let start = end + output[end..].find(is_digit)?;
        let point = digits_after(start, "");
        end = [".", "e-", "E-", "e+", "E+"].into_iter().fold(point, digits_after);
        // In `3-6-2` and `is:-4`, the dash is not a sign.
        let before_dash = output[..start].strip_suffix('-').map(|text| text.chars().next_back());
        let is_negative =
            before_dash.is_some_and(|c| c.is_none_or(|c| c.is_whitespace() || "[(<=,".contains(c)));
        let start = start - usize::from(is_negative);
        let padded = &output[start..point];
        let whole = &padded[padded.find(|c| c != '0').unwrap_or(padded.len() - 1)..];
        let whole = matches!(&output[point..end], "" | ".0").then_some(whole);
        let next_word =
            output[end..].trim_start_matches(' ').split(|c: char| !c.is_alphabetic()).next();
        let is_time = next_word.is_some_and(|word| TIME_UNITS.contains(&word));
        Some((!is_time).then_some(Number { printed: &output[start..end], start, whole }))
    };
    std::iter::from_fn(next_number).flatten()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn whole_numbers_are_found_however_they_are_set() {
        for (output, whole) in [
            ("<3, 6,2>\n7.", "3 6 2 7"),
            ("Case 1: the 4th person", "1 4"),
            ("3-6->2 - 7 is:-5", "3 6 2 7 5"),
            ("-1 [-2,-3] x = -4", "-1 -2 -3 -4"),
            ("03 00 4.0 in 0.002 s", "3 0 4"),
            ("4 survives. 0 ms, 0.0 s, 12ms, 9.5e-07, 1e+06", "4"),
        ] {
            let facts = numbers(output).filter_map(Number::fact);
            assert_eq!(facts.map(|number| number.fact).join(" "), whole);
        }
    }
}
