//! Where an output first departs from the facts.

use std::iter;

use itertools::Itertools;

use crate::exercises::facts::{Facts, Kind};
use crate::exercises::layout::Seen;

/// `None` is a side that has ended.
#[derive(Clone)]
pub struct Difference {
    /// From 1, among the things that are compared.
    pub line: usize,
    /// How many of the facts come before it.
    pub right_facts: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// Where `actual` starts in the output.
    pub start: Option<usize>,
}

pub fn first_difference(facts: &Facts, seen: &[Seen<'_>]) -> Option<Difference> {
    let due = (0..facts.len())
        .filter(|&index| facts.kind(index).is_some_and(|it| !it.is_optional()))
        .collect_vec();
    let next_due =
        |from| due.get(due.partition_point(|&index| index < from)).map_or(facts.len(), |&it| it);
    let difference = |line: usize, right_facts| Difference {
        line: line + 1,
        right_facts,
        expected: facts.get(right_facts).map(str::to_owned),
        actual: seen.get(line).map(|seen| seen.said.to_owned()),
        start: seen.get(line).map(|seen| seen.start),
    };

    // A fact may be optional and then due, so there can be several ways to have got this far.
    let mut reached = vec![0];
    for (line, seen) in seen.iter().enumerate() {
        let is_said = |&index: &usize| facts.get(index) == Some(&seen.fact);
        let matches = reached.iter().flat_map(|&from| {
            let due = next_due(from);
            (from..due).find(is_said).into_iter().chain(iter::once(due).filter(is_said))
        });
        let next = matches.map(|index| index + 1).sorted().dedup().collect_vec();
        if next.is_empty() {
            let furthest = reached[reached.len() - 1];
            let asides = (furthest..).take_while(|&it| facts.kind(it) == Some(Kind::Aside));
            return Some(difference(line, furthest + asides.count()));
        }
        reached = next;
    }
    let unsaid = next_due(reached[reached.len() - 1]);
    (unsaid < facts.len()).then(|| difference(seen.len(), unsaid))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a fact, and a small one is optional.
    fn expected_in_place(facts: &str, said: &str) -> Option<(usize, Option<String>)> {
        let mut stated = Facts::default();
        for fact in facts.chars() {
            let kind = if fact.is_lowercase() { Kind::Optional } else { Kind::Step };
            stated.add(kind, fact.to_ascii_uppercase()).unwrap();
        }
        let seen = (0..said.len()).map(|start| Seen::exactly(&said[start..=start], start));
        first_difference(&stated, &seen.collect_vec()).map(|it| (it.line, it.expected))
    }

    #[test]
    fn an_optional_fact_may_be_left_out_but_not_be_wrong() {
        for said in ["ABCC", "AC", "ACC", "ABC"] {
            assert_eq!(expected_in_place("AbcC", said), None, "{said}");
        }
        assert_eq!(expected_in_place("AbcC", "AX"), Some((2, Some("B".into()))));
        assert_eq!(expected_in_place("AbcC", "AB"), Some((3, Some("C".into()))));
        assert_eq!(expected_in_place("AbcC", "ACCC"), Some((4, None)));
    }
}
