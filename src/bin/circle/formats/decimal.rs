//! Reads a gradebook's numbers, in which `.` and `,` can each mark the decimals or the thousands.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use crate::io::regex;

/// The sign that stands before the decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    /// Finds the sign that `cells` use, if some of them show it and they all agree.
    pub fn in_cells<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let shown_by = |cell| {
            [Self::Point, Self::Comma]
                .into_iter()
                .filter(|it| it.read(cell).is_some())
                .exactly_one()
                .ok()
        };
        cells.filter_map(shown_by).all_equal_value().ok()
    }

    fn read(self, text: &str) -> Option<f64> {
        static FORMS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
            [(",", r"\."), (".", ",")].map(|(thousands, decimal)| {
                let grouped =
                    format!(r"[1-9]\d{{0,2}}(?:[{thousands} '’\x{{a0}}\x{{202f}}]\d{{3}})+");
                regex(&format!(r"^[-+]?(?:{grouped}|\d*)(?:{decimal}\d*)?(?:[eE][-+]?\d+)?$"))
            })
        });
        let decimal = if self == Self::Point { '.' } else { ',' };
        let is_kept = |c: &char| c.is_ascii_alphanumeric() || ['-', decimal].contains(c);
        let kept = FORMS[self as usize].is_match(text).then(|| text.chars().filter(is_kept))?;
        kept.collect::<String>().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite())
    }
}

/// Reads a number. The file's `usual` sign decides only in `1,000` and `1.000`, which are none without it.
pub fn number(text: &str, usual: Option<Decimal>) -> Option<f64> {
    match (Decimal::Point.read(text), Decimal::Comma.read(text)) {
        (Some(one), Some(other)) if one != other => usual?.read(text),
        (one, other) => one.or(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_can_mean_only_one_thing_is_read() {
        for text in
            ["1250.5", "1250,50", "1,250.50", "1.250,5", "1 250,50", "1\u{a0}250.5", "1'250.5"]
        {
            assert_eq!(number(text, None), Some(1250.5), "{text}");
        }
        for (text, value) in
            [("1,000,000", 1e6), ("0,125", 0.125), ("13.00000", 13.0), ("-.5", -0.5)]
        {
            assert_eq!(number(text, None), Some(value), "{text}");
        }
        for text in ["", "EX", "1,00,0", "1.2.3", "NaN", "10%", "."] {
            assert_eq!(number(text, Some(Decimal::Point)), None, "{text}");
        }
    }

    #[test]
    fn the_other_numbers_decide_what_three_digits_mean() {
        let usual = |cells: &[&'static str]| Decimal::in_cells(cells.iter().copied());
        assert_eq!(number("1,000", usual(&["7", "1,000", "Ada"])), None);
        assert_eq!(number("1,000", usual(&["7.5"])), Some(1000.0));
        assert_eq!(number("1.000", usual(&["7,5"])), Some(1000.0));
        assert_eq!(number("1.000", usual(&["7.5"])), Some(1.0));
        assert_eq!(number("1.000", usual(&["7.5", "7,5"])), None);
    }
}
