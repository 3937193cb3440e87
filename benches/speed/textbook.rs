//! Survivor as textbooks solve it: the yardstick, so it is not to be tuned.

use std::cell::Cell;

pub fn survivor(method: &str, n: usize, k: usize) -> usize {
    match method {
        "array" => array(n, k),
        "linked" => linked(n, k),
        "fenwick" => fenwick(n, k),
        "recurrence" => (2..=n).fold(0, |seat, size| (seat + k) % size),
        _ => panic!("no textbook method is called {method}"),
    }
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
