//! Each Survivor method against its textbook version, as whole processes.

use std::process::{Command, Stdio};

use crate::best_times;

const RUNS: usize = 5;

/// The flags of `circle survivor`, N, K, the textbook method, and how much faster we aim to be.
const RACES: [(&str, u64, u64, &str, f64); 6] = [
    ("--impl array", 10_000_000, 7, "array", 1.2),
    ("--impl linked", 10_000_000, 7, "linked", 3.0),
    ("--verbose", 10_000_000, 7, "fenwick", 6.0),
    ("--verbose", 10_000_000, 1000, "fenwick", 20.0),
    ("--verbose", 10_000_000, 1_000_000_007, "fenwick", 12.0),
    ("--impl auto", 1_000_000_000, 1_000_000_000, "recurrence", 3.0),
];

pub fn compare() {
    println!("| Flags | N | K | circle | Textbook | Its time | Ratio | Goal |");
    println!("|---|--:|--:|--:|---|--:|--:|--:|");
    for (flags, n, k, method, goal) in RACES {
        let textbook = || {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["textbook", method, &n.to_string(), &k.to_string()]);
            command
        };
        let survivor = String::from_utf8(textbook().output().unwrap().stdout).unwrap();
        let last_line = format!("Player {} has survived!\n", survivor.trim());
        assert!(circle(flags, n, k).output().unwrap().stdout.ends_with(last_line.as_bytes()));

        let [ours, theirs] = best_times(RUNS, [&|| run(circle(flags, n, k)), &|| run(textbook())]);
        let ratio = theirs / ours;
        println!(
            "| `{flags}` | {n} | {k} | {ours:.2} s | {method} | {theirs:.2} s | {ratio:.1}x | {goal}x |"
        );
    }

    let whole_order = |n| run(circle("--verbose", n, 1000));
    let [small, large] =
        best_times(RUNS, [&|| whole_order(10_000_000), &|| whole_order(100_000_000)]);
    let growth = large / small;
    println!(
        "\nThe whole order at K = 1000: {small:.2} s for 10^7, {large:.2} s for 10^8, {growth:.1}x.\n"
    );
}

fn circle(flags: &str, n: u64, k: u64) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_circle"));
    command.args(format!("survivor -n {n} -k {k} {flags}").split(' '));
    command
}

fn run(mut command: Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
}
