use std::collections::VecDeque;

use super::{has, prompt, say};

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

pub fn run(words: &[&str]) {
    let mut words = words.iter();
    let mut word = || words.next().unwrap().to_string();
    prompt("How many rounds? ");
    let rounds: u64 = word().parse().unwrap();
    let mut players: Vec<(String, VecDeque<String>)> = (0..word().parse().unwrap())
        .map(|_| (word(), (0..word().parse().unwrap()).map(|_| word() + &word()).collect()))
        .collect();
    if has("two-players") {
        players.truncate(2);
    } else if has("holds-26") {
        players.iter_mut().for_each(|(_, pile)| pile.truncate(26));
    } else if has("echoes") {
        show(&players);
    }
    for _ in 0..rounds.max(has("do-while").into()) {
        let seats: Vec<usize> =
            (0..players.len()).filter(|&seat| !players[seat].1.is_empty()).collect();
        assert!(seats.len() == players.len() || !has("flips-from-empty"));
        if seats.len() < if has("play-on") { 2 } else { players.len() } {
            break;
        }
        let top = |seat: &&usize| rank(&players[**seat].1[0]);
        let loser = *seats.iter().min_by_key(top).unwrap();
        let mut winner = *seats.iter().max_by_key(top).unwrap();
        if has("winner-by-name") {
            winner = players.iter().position(|it| it.0 == players[winner].0).unwrap();
        }
        for &seat in
            seats.iter().filter(|it| !has("bystanders-wait") || [loser, winner].contains(it))
        {
            players[seat].1.rotate_left(1);
        }
        let card = players[loser].1.pop_back().unwrap();
        let (from, to) = (&players[loser].0, &players[winner].0);
        say(match has("chatty") {
            true => format!("  {to} takes the {card} from {from}!"),
            false => format!("{from} gives {card} to {to}"),
        });
        let pile = &mut players[winner].1;
        pile.insert(pile.len() - usize::from(has("won-first")), card);
    }
    if has("by-name") {
        players.sort_by_key(|(name, _)| name.clone());
    } else if has("hides-empty") {
        players.retain(|(_, pile)| !pile.is_empty());
    }
    show(&players);
}

fn show(players: &[(String, VecDeque<String>)]) {
    for (name, pile) in players {
        let cards = Vec::from(pile.clone()).join(if has("pythonic") { ", " } else { "," });
        say(format!("{name} [{cards}]"));
    }
}
