//! `circle` against textbook programs, as whole processes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::best_times;

pub const RUNS: usize = 5;

/// The arguments of `circle`, those of its rival, and how much faster we aim to be.
const RACES: [(&str, &str, f64); 13] = [
    ("survivor -n 1e7 -k 7 --impl array", "textbook array 10000000 7", 1.2),
    ("survivor -n 1e7 -k 7 --impl linked", "textbook linked 10000000 7", 3.0),
    ("survivor -n 1e7 -k 2 -v", "textbook fenwick 10000000 2", 9.0),
    ("survivor -n 1e7 -k 7 -v", "textbook fenwick 10000000 7", 13.0),
    ("survivor -n 1e7 -k 1000 -v", "textbook fenwick 10000000 1000", 26.0),
    ("survivor -n 1e7 -k 1e9+7 -v", "textbook fenwick 10000000 1000000007", 22.0),
    (
        "survivor -n 1e7 --counts 1000 -999 1000000007 -v",
        "textbook fenwick 10000000 1000000007",
        10.0,
    ),
    ("survivor -n 1e9 -k 1e9", "textbook recurrence 1000000000 1000000000", 3.0),
    ("survivor -n 1e18 -k 1e6", "textbook ceiling 1000000000000000000 1000000", 2.0),
    ("survivor --batch -", "textbook batch", 2.0),
    ("census --cards 10 --deals all --jobs 1", "textbook census 10 0", 4.0),
    ("census --deals 1e6 --jobs 1", "textbook census 52 1000000", 2.5),
    ("census --deals 1e6 --jobs 2", "census --deals 1e6 --jobs 1", 1.7),
];

pub fn run() {
    let questions = write_batch(200_000);
    println!("| `circle` | Its time | Against | Its time | Ratio | Goal |");
    println!("|---|--:|---|--:|--:|--:|");
    for (ours, theirs, goal) in RACES {
        assert_same_answer(ours, theirs, &questions);
        let [our_time, their_time] =
            best_times(RUNS, [&|| silently(ours, &questions), &|| silently(theirs, &questions)]);
        let ratio = their_time / our_time;
        println!(
            "| `{ours}` | {our_time:.2} s | `{theirs}` | {their_time:.2} s | {ratio:.1}x | {goal}x |"
        );
    }
}

/// A file of this many questions, with N up to 10^18 and K from 2 to 100.
pub fn write_batch(questions: usize) -> PathBuf {
    let mut random = Pcg64::new(0, 0);
    let line =
        |_| format!("{} {}\n", random.next_u64() % 10_u64.pow(18) + 1, random.next_u64() % 99 + 2);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("batch-{questions}"));
    fs::write(&path, (0..questions).map(line).collect::<String>()).unwrap();
    path
}

/// A file of this many counts, of either sign and up to 1000 in size.
pub fn write_counts(counts: usize) -> PathBuf {
    let mut random = Pcg64::new(0, 0);
    let line = |_| {
        let draw = random.next_u64();
        format!("{}{}\n", ["", "-"][draw as usize % 2], draw / 2 % 1000 + 1)
    };
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("counts-{counts}"));
    fs::write(&path, (0..counts).map(line).collect::<String>()).unwrap();
    path
}

pub fn command(args: &str, stdin: &Path) -> Command {
    let mut command = match args.starts_with("textbook") {
        true => Command::new(std::env::current_exe().unwrap()),
        false => Command::new(env!("CARGO_BIN_EXE_circle")),
    };
    command.args(args.split(' ')).stdin(File::open(stdin).unwrap());
    command
}

pub fn silently(args: &str, stdin: &Path) {
    assert!(command(args, stdin).stdout(Stdio::null()).status().unwrap().success());
}

fn assert_same_answer(ours: &str, theirs: &str, stdin: &Path) {
    let printed =
        |args: &str| String::from_utf8(command(args, stdin).output().unwrap().stdout).unwrap();
    if ours.contains("--counts") {
        // The textbook program has only one count. Without `-v`, `circle` uses another method.
        let survivor = printed(&ours.replace("-v", "--bare"));
        assert!(printed(&format!("{ours} --bare")).ends_with(&format!(" {survivor}")), "{ours}");
    } else if ours.starts_with("survivor") {
        assert!(printed(&format!("{ours} --bare")).ends_with(&printed(theirs)), "{ours}");
    } else if theirs.starts_with("textbook") {
        // The two shuffle differently, so only their means are alike.
        let census: serde_json::Value =
            serde_json::from_str(&printed(&format!("{ours} --format json"))).unwrap();
        let their_mean: f64 = printed(theirs).trim().parse().unwrap();
        assert!(
            (census["mean_rounds"].as_f64().unwrap() / their_mean - 1.0).abs() < 0.005,
            "{ours}"
        );
    }
}
