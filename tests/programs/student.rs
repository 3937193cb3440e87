//! A student's solutions, with the bugs named on the command line: `student GAME [BUG]...`.
//!
//! It shares no code with `circle`.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "students print")]

use std::collections::VecDeque;
use std::process::{Command, Stdio};
use std::time::Duration;

fn has(bug: &str) -> bool {
    std::env::args().any(|arg| arg == bug)
}

fn hang() {
    std::thread::sleep(Duration::from_secs(60));
}

fn main() {
    if has("child") {
        return beat(&std::env::var("HEARTBEAT").unwrap());
    } else if has("deaf") {
        return;
    }
    while has("flood") {
        println!("again");
    }
    while has("flood-stderr") {
        eprintln!("again");
    }
    if has("leave-child") || has("leave-quiet-child") {
        let output = || if has("leave-child") { Stdio::inherit() } else { Stdio::null() };
        let mut child = Command::new(std::env::current_exe().unwrap());
        drop(child.arg("child").stdout(output()).stderr(output()).spawn());
        while !std::fs::exists(std::env::var("HEARTBEAT").unwrap()).unwrap() {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    match std::env::args().nth(1).as_deref() {
        Some("list") => list(&words),
        Some("nochoice") => nochoice(&words),
        _ => survivor(&words),
    }
}

/// Keeps making a file, for as long as this process lives.
fn beat(path: &str) {
    for _ in 0..6000 {
        std::fs::write(path, "").unwrap();
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn list(words: &[&str]) {
    let mut list = VecDeque::new();
    let mut next_number = usize::from(has("from-one"));
    let shown = |value: Option<&usize>| value.map_or("null".to_owned(), usize::to_string);
    for &word in words.iter().take_while(|&&word| word != "end") {
        match word {
            "add" => {
                let place = if has("add-after") { list.len().min(1) } else { list.len() };
                let place = if has("add-moves") { 0 } else { place };
                list.insert(place, if has("reuse") { list.len() } else { next_number });
                next_number += 1;
            }
            "next" => list.rotate_left(list.len().min(1)),
            "current" => println!("Current: {}", shown(list.front())),
            _ => {
                println!("Remove: {}", shown(list.pop_front().as_ref()));
                if has("step-back") {
                    list.rotate_right(list.len().min(1));
                }
            }
        }
        if has("crash-at-3") && list.len() == 3 {
            eprintln!("three is \x1b[31ma crowd");
            std::process::exit(7);
        } else if has("hang-at-2") && list.len() == 2 {
            hang();
        }
        let colour = if has("colour") { "\x1b[1m" } else { "" };
        let end = if has("sloppy-ends") { " \t\r" } else { "" };
        println!("{colour}{}{end}", format!("{list:?}").replace(' ', ""));
    }
}

fn rank(card: &str) -> usize {
    let values = match () {
        () if has("ace-high") => "2 3 4 5 6 7 8 9 10 J Q K A",
        () if has("as-text") => "10 2 3 4 5 6 7 8 9 A J K Q",
        () if has("swap-ace-and-2") => "2 A 3 4 5 6 7 8 9 10 J Q K",
        () => "A 2 3 4 5 6 7 8 9 10 J Q K",
    };
    let suits = match () {
        () if has("suits-reversed") => "SHDC",
        () if has("swap-clubs-and-diamonds") => "DCHS",
        () => "CDHS",
    };
    let (value, suit) = card.split_at(card.len() - 1);
    let value = values.split(' ').position(|it| it == value).unwrap();
    let suit = if has("no-suits") { 0 } else { suits.find(suit).unwrap() };
    let rank = if has("suit-first") { suit * 13 + value } else { value * 4 + suit };
    if has("lowest-wins") { 52 - rank } else { rank }
}

fn nochoice(words: &[&str]) {
    let mut words = words.iter();
    let mut word = || words.next().unwrap().to_string();
    let rounds: u64 = word().parse().unwrap();
    let mut players: Vec<(String, VecDeque<String>)> = (0..word().parse().unwrap())
        .map(|_| (word(), (0..word().parse().unwrap()).map(|_| word() + &word()).collect()))
        .collect();
    for _ in 0..rounds {
        let seats: Vec<usize> =
            (0..players.len()).filter(|&seat| !players[seat].1.is_empty()).collect();
        if seats.len() < if has("play-on") { 2 } else { players.len() } {
            break;
        }
        let top = |seat: &&usize| rank(&players[**seat].1[0]);
        let loser = *seats.iter().min_by_key(top).unwrap();
        let winner = *seats.iter().max_by_key(top).unwrap();
        for &seat in &seats {
            players[seat].1.rotate_left(1);
        }
        let card = players[loser].1.pop_back().unwrap();
        println!("{} gives {card} to {}", players[loser].0, players[winner].0);
        let pile = &mut players[winner].1;
        pile.insert(pile.len() - usize::from(has("won-first")), card);
    }
    for (name, pile) in players {
        println!("{name} [{}]", Vec::from(pile).join(","));
    }
}

fn survivor(words: &[&str]) {
    let (n, k): (usize, usize) = (words[1].parse().unwrap(), words[2].parse().unwrap());
    assert!(words[0] == "L" || !has("linked-only"));
    print!("Menu. Player count? K? ");
    let mut circle: Vec<usize> = (usize::from(has("from-one"))..).take(n).collect();
    let mut index = 0;
    while circle.len() > 1 {
        index = (index + k - 1 + usize::from(has("k-plus-1"))) % circle.len();
        if has("wrong-above-20") && n > 20 {
            index = 0;
        }
        println!("Player {} is removed.", circle.remove(index));
    }
    println!("Player {} has survived! Time: 1ms", circle[0]);
}
