//! How Survivor's times grow, and `auto` against our own textbook structures.

use serde_json::Value;

use crate::best_times;
use crate::races::{RUNS, command, silently, write_batch, write_counts};

pub fn compare() {
    let [few, many] = [20_000, 200_000].map(write_batch);
    let [few_counts, many_counts] = [300_000, 3_000_000].map(write_counts);
    let carried = "survivor --carried --counts - -k 1 -v";
    println!("\n| Work | Its time | Ten times the work | Growth |\n|---|--:|--:|--:|");
    for (work, small, large) in [
        (
            "The order of 10^7 players at K = 1000",
            ("survivor -n 1e7 -k 1000 -v", &few),
            ("survivor -n 1e8 -k 1000 -v", &few),
        ),
        ("A batch of 20,000", ("survivor --batch -", &few), ("survivor --batch -", &many)),
        ("The order of 300,000 carried counts", (carried, &few_counts), (carried, &many_counts)),
    ] {
        let [small, large] =
            best_times(RUNS, [&|| silently(small.0, small.1), &|| silently(large.0, large.1)]);
        println!("| {work} | {small:.2} s | {large:.2} s | {:.1}x |", large / small);
    }

    println!(
        "\n| K | `auto` | The faster of `array` and `linked` | Ratio | Goal |\n|--:|--:|--:|--:|--:|"
    );
    for k in [2, 3, 7] {
        let args = format!("bench -n 1e5 -k {k} --impl array linked auto --format json");
        let bench: Value =
            serde_json::from_slice(&command(&args, &few).output().unwrap().stdout).unwrap();
        let [array, linked, auto] =
            [0, 1, 2].map(|it| 1e6 * bench["results"][it]["elapsed_seconds"].as_f64().unwrap());
        let rival = array.min(linked);
        println!("| {k} | {auto:.0} µs | {rival:.0} µs | {:.1}x | 2x |", rival / auto);
    }
    println!();
}
