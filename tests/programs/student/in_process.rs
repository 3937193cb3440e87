//! The student's three exercises as a function, for tests that start no process.

#[expect(clippy::print_stderr, reason = "students print")]
mod list;
mod nochoice;
mod survivor;

use std::cell::{Cell, RefCell};
use std::panic;

thread_local! {
    static QUIRK: Cell<&'static str> = const { Cell::new("") };
    static PRINTED: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Returns what the program prints, and whether it comes to its end.
pub fn run(game: &str, quirk: &'static str, words: &[&str]) -> (String, bool) {
    QUIRK.set(quirk);
    let played = panic::catch_unwind(|| match game {
        "list" => list::run(words),
        "nochoice" => nochoice::run(words),
        _ => survivor::run(words),
    });
    (PRINTED.take(), played.is_ok())
}

fn has(quirk: &str) -> bool {
    QUIRK.get() == quirk
}

fn hang() {
    unreachable!("only a process can be stopped");
}

fn say(line: String) {
    PRINTED.with_borrow_mut(|printed| printed.extend([&line, "\n"]));
}

fn prompt(text: &str) {
    PRINTED.with_borrow_mut(|printed| printed.extend(has("prompts").then_some(text)));
}
