//! A student's solutions, with the faults and habits named on the command line:
//! `student GAME [QUIRK]...`. More are read from a file `quirks` in the current folder.
//!
//! It shares no code with `circle`.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "students print")]

mod greed;
mod josephus;
mod list;
mod nochoice;
mod survivor;

use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs, io, thread};

static QUIRKS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let in_file = fs::read_to_string("quirks").unwrap_or_default();
    env::args().chain(in_file.split_whitespace().map(str::to_owned)).collect()
});

fn has(quirk: &str) -> bool {
    QUIRKS.iter().any(|it| it == quirk)
}

fn hang() {
    thread::sleep(Duration::from_secs(60));
}

/// Prints a line of results.
fn say(line: impl ToString) {
    let line = if has("shouts") { line.to_string().to_uppercase() } else { line.to_string() };
    let (on, off) = if has("colour") { ("\x1b[1;32m", "\x1b[0m") } else { ("", "") };
    println!("{on}{line}{off}{}", if has("sloppy-ends") { " \t\r" } else { "" });
}

fn prompt(text: &str) {
    if has("prompts") {
        print!("{text}");
    }
}

fn main() {
    if has("child") {
        return beat(&env::var("HEARTBEAT").unwrap_or("alive".into()));
    } else if has("deaf") {
        return;
    }
    misbehave();
    greed::run();
    if has("bom") {
        print!("\u{feff}");
    }
    let input = io::read_to_string(io::stdin()).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    match env::args().nth(1).as_deref() {
        Some("list") => list::run(&words),
        Some("nochoice") => nochoice::run(&words),
        Some("survivor") => survivor::run(&words),
        _ => josephus::run(&input),
    }
    if has("junk-status") {
        std::process::exit(14);
    } else if has("aborts") {
        std::process::abort();
    }
}

fn misbehave() {
    while has("flood") {
        print!("{}", "again\n".repeat(1000));
    }
    while has("flood-stderr") {
        eprintln!("again");
    }
    let is_first_start = || fs::File::create_new(env::var("MARK").unwrap()).is_ok();
    if has("hangs") || (has("slow-once") && is_first_start()) {
        hang();
    } else if has("crashes-once") && is_first_start() {
        std::process::exit(1);
    } else if has("litters") {
        fs::write("litter", "").unwrap();
    } else if has("leave-child") || has("leave-quiet-child") {
        let output = || if has("leave-child") { Stdio::inherit() } else { Stdio::null() };
        let mut child = Command::new(env::current_exe().unwrap());
        drop(child.arg("child").stdout(output()).stderr(output()).spawn());
        while !fs::exists(env::var("HEARTBEAT").unwrap()).unwrap() {
            thread::sleep(Duration::from_millis(5));
        }
    }
}

/// Keeps making a file, for as long as this process lives.
fn beat(path: &str) {
    for _ in 0..6000 {
        std::fs::write(path, "").unwrap();
        std::thread::sleep(Duration::from_millis(10));
    }
}
