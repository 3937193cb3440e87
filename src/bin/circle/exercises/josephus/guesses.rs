//! The layouts that a program might have, in the order in which they are tried.
//!
//! A guess may assume a known mistake, so that a buggy program is recognised too. Only its layout is
//! kept: the program is then held to the right rules.

use circle::survivor::Rules;
use itertools::{Itertools, iproduct};

use super::layout::whole_numbers;
use super::{Expect, Josephus, Mistake};
use crate::exercises::counting::Miscount;
use crate::exercises::exercise::Exercise;
use crate::exercises::facts::Facts;
use crate::exercises::layout::{Attempt, Guess, Layout, Seen};

pub const SENDS: [&str; 4] = ["{n} {k}", r"{n}\n{k}", r"1\n{n} {k}", "{n}"];

/// Large enough that a number is seldom right by chance, and far from the edges where bugs are. No
/// mistake leaves the same survivor in most of them, as a misread input does.
const MIDDLING: [(u64, u64); 5] = [(19, 6), (15, 5), (23, 7), (32, 9), (41, 4)];
/// For a program that fails all of those, such as one that wraps only once or has a short array.
const EASY: [(u64, u64); 5] = [(11, 2), (12, 2), (13, 2), (14, 2), (18, 2)];

/// How much of an output a guess explains.
#[derive(Clone, Copy)]
enum Evidence {
    /// It ends with these numbers, rightly or by that mistake.
    Ending(Expect, Option<Miscount>),
    /// It is N of the players' numbers.
    Shape,
    /// It ends with a player's number.
    LastNumber,
}

pub fn attempts(base: &Josephus) -> Vec<Attempt<Josephus>> {
    let sends = match base.pinned.says_how_to_send() {
        true => vec![base.send.clone()],
        false => SENDS.map(|send| Some(send.to_owned())).into(),
    };
    let expects = match base.pinned.expect {
        Some(expect) => vec![expect],
        None => vec![Expect::Order, Expect::Removals, Expect::Survivor],
    };
    let endings = |rules: &[Option<Miscount>]| {
        iproduct!(&expects, rules).map(|(&expect, &it)| Evidence::Ending(expect, it)).collect_vec()
    };
    // To wrap only once is to fail in most of the middling games, in many ways.
    let telling = Miscount::ALL.into_iter().filter(|it| !matches!(it, Miscount::WrapsOnce(_)));
    let for_only = |expect, evidence| Vec::from_iter(expects.contains(&expect).then_some(evidence));
    let stages = [
        (MIDDLING, endings(&[None])),
        (MIDDLING, endings(&telling.map(Some).collect_vec())),
        (EASY, endings(&[None])),
        (MIDDLING, for_only(Expect::Order, Evidence::Shape)),
        (MIDDLING, for_only(Expect::Survivor, Evidence::LastNumber)),
    ];

    let attempt = |((games, evidence), send): (&(_, Vec<Evidence>), &Option<String>)| {
        let base = Josephus { send: send.clone(), ..base.clone() };
        let guesses = evidence.iter().flat_map(|&evidence| guesses(&base, evidence)).collect();
        let is_doubtful = matches!(evidence[..], [Evidence::LastNumber]);
        Attempt { probes: probes(&base, games), guesses, is_doubtful }
    };
    iproduct!(&stages, &sends).map(attempt).filter(|it| !it.guesses.is_empty()).collect()
}

/// `games`, brought within the range that the program is said to handle.
fn probes(base: &Josephus, games: &[(u64, u64); 5]) -> Vec<Rules> {
    let max_n = base.range.max_n;
    let within = |(&(n, k), below): (&(u64, u64), u64)| {
        let n = n.min(max_n.saturating_sub(below).max(max_n.div_ceil(2)));
        base.range.game(n, k.min(n))
    };
    games.iter().zip((0..5).rev()).map(within).collect()
}

fn guesses(base: &Josephus, evidence: Evidence) -> Vec<Guess<Josephus>> {
    let mut guesses = Vec::new();
    for first_number in [1, 0] {
        // A program that numbers the other way is still recognised, and then told so.
        let layout = |expect| Josephus {
            expect,
            first_number: base.pinned.first_number.unwrap_or(first_number),
            ..base.clone()
        };
        let Evidence::Ending(expect, miscount) = evidence else {
            let is_order = matches!(evidence, Evidence::Shape);
            let explains = move |rules: &Rules, output: &str| {
                let is_player = |seen: &Seen<'_>| {
                    seen.fact.parse().is_ok_and(|it: u64| it.wrapping_sub(first_number) < rules.n())
                };
                let numbers = whole_numbers(output).collect_vec();
                match is_order {
                    true => numbers.len() as u64 == rules.n() && numbers.iter().all(is_player),
                    false => numbers.last().is_some_and(is_player),
                }
            };
            let expect = if is_order { Expect::Order } else { Expect::Survivor };
            guesses.push(Guess { layout: layout(expect), explains: Box::new(explains) });
            continue;
        };
        let assumed = Josephus { expect, first_number, ..base.clone() };
        if miscount.is_some_and(|it| !assumed.mistakes().contains(&Mistake::Miscounts(it))) {
            continue;
        }
        let ends_so = move |rules: &Rules, output: &str| ends_as(&assumed, miscount, rules, output);
        if base.pinned.expect.is_none() && expect != Expect::Order {
            // A wrong order is not let off because its last number is right.
            let ends_so = ends_so.clone();
            let explains = move |rules: &Rules, output: &str| {
                whole_numbers(output).count() as u64 == rules.n() && ends_so(rules, output)
            };
            guesses.push(Guess { layout: layout(Expect::Order), explains: Box::new(explains) });
        }
        guesses.push(Guess { layout: layout(expect), explains: Box::new(ends_so) });
    }
    guesses
}

fn ends_as(layout: &Josephus, miscount: Option<Miscount>, rules: &Rules, output: &str) -> bool {
    let mut facts = Facts::default();
    let stated = layout.state(rules, miscount.map(Mistake::Miscounts).as_slice(), &mut facts);
    let seen = layout.read(rules, output, facts.len());
    stated.is_ok() && !facts.derails && seen.iter().map(|seen| &seen.fact).eq(facts.text().lines())
}
