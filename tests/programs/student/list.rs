use std::collections::VecDeque;

use super::{hang, has, prompt, say};

pub fn run(words: &[&str]) {
    let mut list = VecDeque::new();
    let mut next_number = usize::from(has("from-one"));
    let nothing = match () {
        () if has("minus-one") => "-1",
        () if has("pythonic") => "None",
        () => "null",
    };
    let shown = |value: Option<&usize>| value.map_or(nothing.to_owned(), usize::to_string);
    for &word in words.iter().take_while(|&&word| word != "end") {
        prompt("1. add 2. next 3. current 4. remove 5. end\n> ");
        let one = list.len().min(1);
        match word {
            "add" => {
                let place = if has("add-after") { one } else { list.len() };
                let place = if has("add-moves") { 0 } else { place };
                list.insert(place, if has("reuse") { list.len() } else { next_number });
                next_number += 1;
            }
            "next" if has("next-goes-back") => list.rotate_right(one),
            "next" if has("next-never-wraps") && list.front() == list.iter().max() => {}
            "next" if has("next-needs-a-node") => list.rotate_left(1),
            "next" => list.rotate_left(one),
            "current" if has("current-is-last") => say(format!("Current: {}", shown(list.back()))),
            "current" => say(format!("Current: {}", shown(list.front()))),
            _ if has("keeps-last-node") && list.len() == 1 => say(format!("Remove: {}", list[0])),
            _ => {
                let removed = list.pop_front();
                let told =
                    if has("tells-next") { list.front().copied().or(removed) } else { removed };
                say(format!("Remove: {}", shown(told.as_ref())));
                if has("step-back") {
                    list.rotate_right(list.len().min(1));
                } else if has("recounts-when-empty") && list.is_empty() {
                    next_number = 0;
                }
            }
        }
        if has("crash-at-3") && list.len() == 3 {
            eprintln!("three is \x1b[31ma crowd");
            std::process::exit(7);
        } else if has("hang-at-2") && list.len() == 2 {
            hang();
        }
        say(format!("{list:?}").replace(' ', if has("pythonic") { " " } else { "" }));
    }
}
