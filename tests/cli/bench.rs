use regex_lite::Regex;
use serde_json::json;

use crate::run::{assert_has, circle};

#[test]
fn there_is_a_table_for_each_implementation_with_n_down_and_k_across() {
    let tables = circle("bench -n 10 1e4 10 -k 2,3 --impl linked auto --limit 1m").text();
    let tables = Regex::new(r"[.\d]+ [nµm]?s").unwrap().replace_all(&tables, "TIME");
    let tables = Regex::new(r"( ) +|(-)-+").unwrap().replace_all(&tables, "$1$2");
    let table = "| N | K = 2 | K = 3 |\n| -: | -: | -: |\n| 10 | TIME | TIME |\n| 10_000 | TIME | TIME |\n| growth | not known | not known |\n";
    assert_eq!(tables, format!("### linked\n\n{table}\n### auto\n\n{table}"));
}

#[test]
fn json_has_a_result_for_each_game() {
    let report = circle("bench -n 1000 -k 7 --limit 1m").json();
    let results = report["results"].as_array().unwrap().iter();
    let results: Vec<_> = results
        .map(|it| json!([it["impl"], it["survivor"], it["elapsed_seconds"].is_f64()]))
        .collect();
    assert_eq!(results, ["array", "linked", "auto"].map(|method| json!([method, 403, true])));
}

#[test]
fn a_game_that_would_take_days_is_stopped() {
    let bench = || circle("bench -n 1e7 -k 1e7 --impl array --limit 10ms");
    assert_has(&bench().text(), " > 10ms |");
    let stopped = json!({"impl": "array", "n": 10_000_000, "k": 10_000_000, "survivor": null, "elapsed_seconds": null});
    assert_eq!(bench().json()["results"], json!([stopped]));
}

#[test]
fn too_many_players_are_refused() {
    assert_has(&circle("bench -n 10 1e9").error(1), "over the limit of 10^8");
}
