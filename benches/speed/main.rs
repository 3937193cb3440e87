//! Times `circle` beside textbook programs, in one run, and prints the ratios.

#![expect(clippy::print_stdout, reason = "a benchmark may panic on a closed pipe")]

mod compiler;
#[path = "../../tests/support/deals.rs"]
mod deals;
mod nochoice;
mod races;
mod reports;
mod sandbox;
mod source;
mod survivor;
mod textbook;

use std::time::Instant;

/// `cargo bench -- NAME` runs only that part.
const PARTS: [(&str, fn()); 7] = [
    ("races", races::run),
    ("survivor", survivor::compare),
    ("nochoice", nochoice::compare),
    ("source", source::compare),
    ("compiler", compiler::compare),
    ("reports", reports::compare),
    ("sandbox", sandbox::compare),
];

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match &args[..] {
        // The benchmark runs itself as the textbook program, so that both sides are whole processes.
        [textbook, args @ ..] if textbook == "textbook" => textbook::run(args),
        // `cargo test --all-targets` runs this file too, without `--bench`.
        [names @ .., bench] if bench == "--bench" => {
            for (name, run) in PARTS {
                if names.is_empty() || names.iter().any(|wanted| wanted == name) {
                    run();
                }
            }
        }
        _ => {}
    }
}

/// The best time of each, in seconds. They take turns, so that a busy moment hits both.
fn best_times(runs: usize, contenders: [&dyn Fn(); 2]) -> [f64; 2] {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..runs {
        for (best, run) in best.iter_mut().zip(contenders) {
            let started = Instant::now();
            run();
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    best
}
