//! Finds the first place where the facts in an output differ from the expected ones.

use std::iter;

use itertools::Itertools;

use crate::exercises::facts::{FactKind, Facts, FoundFact};

#[derive(Clone, PartialEq, Eq)]
pub struct Difference {
    /// This counts from 1, among the things that are compared.
    pub line: usize,
    /// This many of the expected facts come before the difference.
    pub right_facts: usize,
    /// A side is `None` if it has ended.
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// `actual` begins at this byte of the output.
    pub start: Option<usize>,
    /// For a class, `actual` comes from the call at this place.
    pub call: Option<usize>,
}

pub fn first_difference(expected: &Facts, found: &[FoundFact<'_>]) -> Option<Difference> {
    let required = (0..expected.len())
        .filter(|&index| expected.kind(index).is_some_and(|kind| !kind.is_optional()))
        .collect_vec();
    let next_required = |from| {
        let place = required.partition_point(|&index| index < from);
        required.get(place).copied().unwrap_or(expected.len())
    };
    let difference = |line: usize, right_facts| Difference {
        line: line + 1,
        right_facts,
        expected: expected.get(right_facts).map(str::to_owned),
        actual: found.get(line).map(|found| found.printed.to_string()),
        start: found.get(line).map(|found| found.start),
        call: found.get(line).and_then(|found| found.call),
    };

    // The same fact may be optional and then required, so an output can match in several ways.
    let mut reached = vec![0];
    for (line, found) in found.iter().enumerate() {
        let is_match = |&index: &usize| expected.get(index) == Some(&found.fact);
        let matches = reached.iter().flat_map(|&from| {
            let required = next_required(from);
            (from..required).find(is_match).into_iter().chain(iter::once(required).filter(is_match))
        });
        let next = matches.map(|index| index + 1).sorted().dedup().collect_vec();
        if next.is_empty() {
            let furthest = reached[reached.len() - 1];
            // A sentence that may be added is not expected, unless the program has tried to print it.
            let is_like = |fact: &str| fact.rsplit(' ').next() == found.fact.rsplit(' ').next();
            let is_ignored = |&index: &usize| match expected.kind(index) {
                Some(FactKind::AllowedExtra) => !expected.get(index).is_some_and(is_like),
                kind => kind == Some(FactKind::Ignored),
            };
            return Some(difference(line, furthest + (furthest..).take_while(is_ignored).count()));
        }
        reached = next;
    }
    let missing = next_required(reached[reached.len() - 1]);
    (missing < expected.len()).then(|| difference(found.len(), missing))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a fact, and a small one is optional.
    fn expected_in_place(facts: &str, printed: &str) -> Option<(usize, Option<String>)> {
        let mut expected = Facts::default();
        for fact in facts.chars() {
            let kind = if fact.is_lowercase() { FactKind::Optional } else { FactKind::Step };
            expected.add(kind, fact.to_ascii_uppercase()).unwrap();
        }
        let found =
            (0..printed.len()).map(|start| FoundFact::exactly(&printed[start..=start], start));
        first_difference(&expected, &found.collect_vec()).map(|first| (first.line, first.expected))
    }

    #[test]
    fn an_optional_fact_may_be_left_out_but_not_be_wrong() {
        for printed in ["ABCC", "AC", "ACC", "ABC"] {
            assert_eq!(expected_in_place("AbcC", printed), None, "{printed}");
        }
        assert_eq!(expected_in_place("AbcC", "AX"), Some((2, Some("B".into()))));
        assert_eq!(expected_in_place("AbcC", "AB"), Some((3, Some("C".into()))));
        assert_eq!(expected_in_place("AbcC", "ACCC"), Some((4, None)));
    }
}
