//! `survivor --counts` and `--carried`.

use serde_json::json;

use crate::run::{assert_has, circle};

#[test]
fn the_judges_answers_come_out_on_every_method() {
    let rising: String = (2..15).map(|count| format!("{count} ")).collect();
    let sizes: String = (1..15).map(|n| format!("{n}\n")).collect();
    for (source, flags, input, answer) in [
        ("HDU 5643", "-n 3 --counts 1 2 3", "", "2"),
        ("NTHU 1410", "-n 6 --counts - -v", &rising, "2 5 4 1 6 3"),
        (
            "OEIS A291317",
            &format!("--batch - --counts {rising}"),
            &sizes,
            "1 1 1 3 4 3 7 7 6 10 7 12 3 10",
        ),
        ("UVa 10015", "-n 6 --counts 2 3 5 7 11", "", "4"),
        ("Codeforces 792B", "-n 7 --counts 11 5 12 5 2 --survivors 2 -v", "", "4 2 5 6 1 3 7"),
        ("Baekjoon 20301", "-n 7 --counts 3 3 3 3 -3 -3 -3 -3 -v", "", "3 6 2 7 1 5 4"),
        ("POJ 3517", "-n 8 --counts 3 -k 5", "", "1"),
        ("UVa 10935", "-n 7 --counts 1 -k 2 -v", "", "1 3 5 7 4 2 6"),
        ("Baekjoon 2346", "--carried --counts 3 2 1 -3 -1 -k 1 -v", "", "1 4 5 3 2"),
    ] {
        for method in ["array", "linked", "auto"] {
            let printed = circle("survivor --one-based --bare --impl")
                .arg(method)
                .args(flags)
                .stdin(input)
                .text();
            assert_eq!(printed.trim_end().replace('\n', " "), answer, "{source} {method}");
        }
    }
}

#[test]
fn carried_counts_stay_with_their_players_when_the_count_starts_elsewhere() {
    let report = circle("survivor --carried --counts 3 2 1 -3 -1 -k 1 --start 1 -v").json();
    assert_eq!(
        json!([report["removed"], report["counts"], report["carried"], report["k"]]),
        json!([[1, 3, 4, 2], [3, 2, 1, -3, -1], true, 1])
    );
}

#[test]
fn a_count_is_read_as_k_is_in_flags_and_in_files() {
    let counts =
        |flags: &str, file: &str| circle("survivor -n 5 --counts").args(flags).stdin(file).json();
    let report = counts("-1e9+7 -1_000 2^63-1 -v", "");
    assert_eq!(
        json!([report["counts"], report["k"]]),
        json!([[-1_000_000_007, -1000, i64::MAX], null])
    );
    for file in [
        "3, -1500; 2 # last",
        "\u{feff}3\r\n\"-1,500\"\r\n2\r\n",
        ",count\n0,3\n1,-1500\n2,2\nTotal,9",
        "3\t−1500\t2",
    ] {
        assert_eq!(counts("-", file)["counts"], json!([3, -1500, 2]), "{file}");
    }
}

#[test]
fn a_batch_may_give_the_k_that_follows_the_counts() {
    assert_eq!(
        circle("survivor --one-based --counts 3 --batch -").stdin("n k\n8 5\n7 3").text(),
        "1\n4\n"
    );
}

#[test]
fn the_trace_and_the_picture_follow_the_counts() {
    let folder = tempfile::tempdir().unwrap();
    let trace =
        circle("survivor -n 4 --counts -2 -5 --trace --plot ring.svg").folder(folder.path()).text();
    assert_has(&trace, "Round 1: count backwards 0, 3\nPlayer 3 is removed.\n");
    assert_has(&trace, "Round 2: count backwards 1 whole lap, then 2, 1\n");
    let picture = std::fs::read_to_string(folder.path().join("ring.svg")).unwrap();
    assert!(trace.ends_with("Player 0 has survived!\n") && picture.contains("Survivor: player 0"));
}

#[test]
fn a_bad_count_is_named_by_its_place() {
    for (flags, file, status, error) in [
        ("-n 5 --counts 3 0", "", 2, "count number 2 is 0"),
        ("-n 5 --counts -2^63", "", 2, "count number 1 is \"-2^63\""),
        ("-n 5 --counts 3,5", "", 2, "count number 1 is \"3,5\""),
        ("-n 5 --counts -", "3\n\n4 -0", 1, ":3: count number 3 is 0"),
        ("-n 5 --counts -", "# none", 1, ":1: found no counts"),
        ("-n 5 --counts -", "3\n1,500", 1, ":2: \"1,500\" could be one count or several"),
        ("-n 5 --counts -", "3\n#N/A", 1, ":2: found the spreadsheet error"),
        (
            "-n 5 --counts 1 2 --carried -k 1",
            "",
            2,
            "--counts has 2 counts; with --carried, expected one for each of the 5",
        ),
        ("--counts 1 2 --carried", "", 2, "--carried needs -k"),
        ("--counts 1 2 --carried -k 1 --batch -", "", 2, "cannot be used with"),
        ("-n 5 --counts 2 --save 1", "", 2, "cannot be used with"),
        ("--counts - --batch -", "", 2, "both read standard input"),
        ("-n 2e9 --counts 1 2", "", 1, "over the limit of 10^9"),
        ("-n 1e8 --counts -1 --impl linked", "", 1, "--impl auto gives the same answer"),
    ] {
        assert_has(&circle("survivor").args(flags).stdin(file).error(status), error);
    }
}

#[test]
fn a_label_that_starts_with_a_hash_is_no_comment() {
    let read =
        circle("survivor -n 5 --counts -").stdin("Round,Count\n#1,3\n# a remark\n\"#2\",-4\n");
    assert_eq!(read.json()["counts"], json!([3, -4]));
}
