//! The games as textbooks solve them: the yardstick, so it is not to be tuned.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// `METHOD N K` prints the survivor, `batch` one for each line, and `census CARDS DEALS` the mean length.
pub fn run(args: &[String]) {
    let number = |place: usize| args[place].parse().unwrap();
    match args[0].as_str() {
        "array" => println!("{}", array(number(1), number(2))),
        "linked" => println!("{}", linked(number(1), number(2))),
        "fenwick" => println!("{}", fenwick(number(1), number(2))),
        "recurrence" => println!("{}", recurrence(number(1), number(2))),
        "ceiling" => println!("{}", ceiling(number(1), number(2))),
        "batch" => batch(),
        "census" => println!("{}", census(number(1), number(2))),
        method => panic!("no textbook method is called {method}"),
    }
}

fn recurrence(n: usize, k: usize) -> usize {
    (2..=n).fold(0, |seat, size| (seat + k) % size)
}

/// Graham, Knuth and Patashnik's loop. K is at least 2.
fn ceiling(n: usize, k: usize) -> u128 {
    let (n, k, mut d) = (n as u128, k as u128, 1_u128);
    while d <= (k - 1) * n {
        d += d.div_ceil(k - 1);
    }
    k * n - d
}

fn batch() {
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines().map(Result::unwrap) {
        let (n, k) = line.split_once(' ').unwrap();
        writeln!(out, "{}", ceiling(n.parse().unwrap(), k.parse().unwrap())).unwrap();
    }
}

/// Two players. No `deals` stands for every order.
fn census(cards: usize, deals: usize) -> f64 {
    let (mut deck, mut random) = (Vec::from_iter(0..cards), Pcg64::new(0, 0));
    let (mut ended, mut rounds) = (0, 0);
    for _ in 0..if deals == 0 { (1..=cards).product() } else { deals } {
        if deals > 0 {
            (1..cards)
                .rev()
                .for_each(|last| deck.swap(last, random.next_u64() as usize % (last + 1)));
        } else if let Some(last) = (1..cards).rfind(|&place| deck[place - 1] < deck[place]) {
            let higher = (0..cards).rfind(|&place| deck[place] > deck[last - 1]).unwrap();
            deck.swap(last - 1, higher);
            deck[last..].reverse();
        }
        if let Some(length) = war(&deck) {
            (ended, rounds) = (ended + 1, rounds + length);
        }
    }
    rounds as f64 / f64::from(ended)
}

/// The rounds of a game on two queues, or `None` if Brent's method finds a repeat.
fn war(deck: &[usize]) -> Option<u64> {
    let mut piles: [VecDeque<_>; 2] =
        [0, 1].map(|seat| deck.iter().copied().skip(seat).step_by(2).collect());
    let mut checkpoint = [VecDeque::new(), VecDeque::new()];
    for round in 1_u64.. {
        let [x, y] = piles.each_mut().map(|pile| pile.pop_front().unwrap());
        piles[usize::from(x < y)].extend([x.max(y), x.min(y)]);
        if piles.iter().any(VecDeque::is_empty) {
            return Some(round);
        } else if piles == checkpoint {
            break;
        } else if round.is_power_of_two() {
            checkpoint = piles.clone();
        }
    }
    None
}

/// A `bool` a seat, with a branch on each.
fn array(n: usize, k: usize) -> usize {
    let mut is_playing = vec![true; n];
    let mut seat = n - 1;
    for _ in 0..n {
        let mut to_count = k;
        while to_count > 0 {
            seat = if seat + 1 == n { 0 } else { seat + 1 };
            if is_playing[seat] {
                to_count -= 1;
            }
        }
        is_playing[seat] = false;
    }
    seat
}

/// A heap node a player. Nodes are never freed, which only flatters the textbook.
fn linked(n: usize, k: usize) -> usize {
    struct Node {
        seat: usize,
        next: Cell<Option<&'static Node>>,
    }
    let new_node = |seat| &*Box::leak(Box::new(Node { seat, next: Cell::new(None) }));
    let after = |node: &Node| node.next.get().unwrap();

    let first = new_node(0);
    let mut last_counted = first;
    for seat in 1..n {
        last_counted.next.set(Some(new_node(seat)));
        last_counted = after(last_counted);
    }
    last_counted.next.set(Some(first));
    for _ in 1..n {
        for _ in 1..k {
            last_counted = after(last_counted);
        }
        last_counted.next.set(Some(after(after(last_counted))));
    }
    last_counted.seat
}

/// A Fenwick tree of players per range, descended once a round to find the player of a rank.
fn fenwick(n: usize, k: usize) -> usize {
    let lowest_bit = |index: usize| index & index.wrapping_neg();
    let mut counts: Vec<u32> = (0..=n).map(|index| lowest_bit(index) as u32).collect();
    let (mut rank, mut seat) = (0, 0);
    for left in (1..=n).rev() {
        rank = (rank + k - 1) % left;
        let mut to_pass = rank as u32;
        seat = 0;
        for width in (0..=n.ilog2()).rev().map(|power| 1 << power) {
            if seat + width <= n && counts[seat + width] <= to_pass {
                seat += width;
                to_pass -= counts[seat];
            }
        }
        let mut index = seat + 1;
        while index <= n {
            counts[index] -= 1;
            index += lowest_bit(index);
        }
    }
    seat
}
