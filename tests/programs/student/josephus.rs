use std::hash::{BuildHasher, RandomState};

use crate::survivor::Circle;
use crate::{QUIRKS, has, prompt, say};

pub fn run(input: &str) {
    let words: Vec<&str> = match () {
        () if has("arguments") => QUIRKS.iter().rev().take(2).rev().map(String::as_str).collect(),
        () if has("line-each") => input.lines().collect(),
        () => input.split_whitespace().collect(),
    };
    let mut words = words.into_iter();
    let mut number = || -> usize { words.next().unwrap().parse().unwrap() };
    let tests = if has("tests-first") { number() } else { 1 };
    for _ in 0..tests {
        prompt("*** Lab 3 ***\nEnter 2 numbers: ");
        let n = number();
        let typed: Vec<usize> = (0..n * usize::from(has("typed"))).map(|_| number()).collect();
        let k = if has("always-2") { 2 } else { number() };
        let mut circle = Circle::new(n, k, (!has("from-zero")).into());
        if has("typed") {
            circle.players = typed;
        } else if has("echoes") {
            say(format!("{:?}", circle.players));
        }
        let order: Vec<usize> = (0..circle.players.len()).map(|_| circle.remove()).collect();
        tell(n, order);
    }
    if has("asks-again") && words.next() != Some("n") {
        loop {
            println!("Again? (y/n)");
        }
    }
}

fn tell(n: usize, mut order: Vec<usize>) {
    if has("even-is-wrong") && n.is_multiple_of(2) {
        order.swap(n - 1, n - 2);
    } else if has("first-two-swapped") && n > 2 {
        order.swap(0, 1);
    } else if has("random") {
        order.fill_with(|| RandomState::new().hash_one(0) as usize % n + 1);
    } else if has("none-for-1") && n == 1 {
        return;
    }
    let survivor = order[order.len() - 1];
    if has("order") {
        say(format!("{order:?}"));
    } else if has("sentences") || has("removals") {
        order[..n - 1].iter().for_each(|player| say(format!("Person {player} is killed")));
    }
    if has("afterword") {
        say(format!("Survivor: {survivor}, in {} steps", 1000 + n));
    } else if !has("order") && !has("removals") {
        say(format!("Case 1: the {survivor}th person survives."));
    }
}
