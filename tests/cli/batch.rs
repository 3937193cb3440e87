//! `survivor --bare`, `--batch` and `--trace`.

use serde_json::Value;

use crate::model::survivor_order;
use crate::run::{Circle, assert_has, circle};

fn batch(flags: &str, file: &str) -> Circle {
    circle("survivor --one-based --batch -").args(flags).stdin(file)
}

#[test]
fn the_judges_examples_come_out() {
    for (source, flags, file, answers) in [
        ("CSES 2162", "-k 2 -v", "7", "2 4 6 1 5 3 7\n"),
        ("CSES 2163", "-v", "7 3", "3 6 2 7 5 1 4\n"),
        ("CSES 2164", "-k 2", "n round\n4\n7 1\n7 3\n2 2\n1337 1313\n", "2\n6\n1\n1107\n"),
        ("UVa 11351", "", "4\n6 3\n8 6\n11 99\n23 13\n", "1\n1\n5\n12\n"),
        ("Luogu P1996", "-v", "10 3", "3 6 9 2 7 1 8 5 10 4\n"),
    ] {
        assert_eq!(batch(flags, file).text(), answers, "{source}");
    }
}

#[test]
fn every_question_has_a_bare_answer() {
    for (flags, numbers) in [
        ("", "3"),
        ("-v", "2 0 4 1 3"),
        ("--round 3", "4"),
        ("--player 4", "3"),
        ("--survivors 2 --start 2", "0 3"),
        ("--survivors 2 -v --impl array", "2 0 4 1 3"),
    ] {
        assert_eq!(circle("survivor -n 5 -k 3 --bare").args(flags).text(), format!("{numbers}\n"));
        assert_eq!(
            circle("survivor --batch -").args(flags).stdin("5 3").text(),
            format!("{numbers}\n")
        );
    }
}

#[test]
fn a_batch_is_read_as_judges_and_spreadsheets_write_it() {
    for (flags, file) in [
        ("", "7 3\r\n\r\n# big\r\n41,3 # Josephus"),
        ("", "\u{feff}\"K\";\"N\";\n3;7;\n;;\n3;4.1e1;\n"),
        ("", "2\nn\tk\n7\t3\n41\t3\n"),
        ("", "2,\n7.0,3.00\n41.0,3.00\n"),
        ("", "# k n\n3 7\n3 41\n"),
        ("", "# n\n# 5 3\n## 2 games\n########\n7 3\n41 3\n"),
        ("", "#,n,k\n1,7,3\n2,41,3\n"),
        ("", "label,n,k\n#1,7,3\n# a remark, with, commas\n#2,41,3\n"),
        ("", "\"label\",\"n\",\"k\"\n\"#1\",\"7\",\"3\"\n\"#2, again\",41,3\n"),
        ("", "label n k\n#1 7 3\n# remark\ntwo 41 3\n"),
        ("", "n,k\n7,3\n#5,3\n41,3\n"),
        ("", ",n,k\n0,7,3\n1,41,3\n"),
        ("", "Values of n and k\nid,k,n,Remarks\n1,3,7,\"easy,\n5,3\"\n2,3,41,n\nTotal,6,48,\n"),
        ("", "sep=;\n7;3\n41;3\n"),
        ("", "2\n7 3\n41 3\n0 0\n"),
        ("", "\"7,3\"\n\"41 3\"\n"),
        ("", "n k\n7,3\n41;3\n"),
        ("", ",2,\n,7,3\n,41,3\n"),
        ("-k 3", "7\n41\n"),
        ("-k 3", "2\nround,n\n7,7\n41,41\n"),
    ] {
        assert_eq!(batch(flags, file).text(), "4\n31\n", "{file}");
    }
    assert_eq!(batch("-n 7 -k 3", "Player\n3\n4").text(), "1\n7\n");
    assert_eq!(batch("", "0\n").text(), "");
    assert_eq!(batch("", "\"1,000,000\",3").text(), batch("", "1e6 3").text());
    assert_eq!(batch("", "n k start\n7 3 1\n7 3 5").text(), "4\n1\n");
    // Player 0 is a question, unless the players are numbered from 1.
    assert_eq!(circle("survivor -n 5 -k 3 --batch -").stdin("player\n2\n0").text(), "1\n2\n");
    assert_has(&batch("", "n k rounds\n7 3 2").run().stderr, "ignored: rounds");
}

#[test]
fn a_bad_line_is_named_and_nothing_is_printed() {
    for (flags, file, error) in [
        ("", "7 3\n7 x", ":2: found \"x\"; expected a whole number"),
        ("", "7 3\n\n0 0\n5 3", ":3: N is 0"),
        ("", ",3\n5,3\n6,3\n7,3", ":1: found 1 number; expected n and k, but N is empty"),
        ("", "n,k\n\"1,500\",", ":2: found 1 number; expected n and k, but K is empty"),
        ("", "n;k\n1,500;\n2,500;", ":2: found 1 number; expected n and k, but K is empty"),
        ("", "7,3\n#SPILL!,3", ":2: found the spreadsheet error #SPILL!"),
        ("", "7;3\n#WERT!;3", ":2: found the spreadsheet error #WERT!"),
        ("", "7;3\n#VALEUR!;3", ":2: found the spreadsheet error #VALEUR!"),
        ("", "7\t3\n########\t3", ":2: found the spreadsheet error ########"),
        ("", "id,n,k\n#1,x,3", ":2: found \"x\""),
        ("", "id,n,k\n1,,3", ":2: N is empty"),
        ("", "id,n,k\n1,7,000,3", ":2: this row has more cells"),
        ("", "id n k\n7 3", ":2: found 2 words; expected 3"),
        ("", "7 3\nn k\n5 3", ":2: found \"n\""),
        ("", "n,k,note\n7,3,\"a\n5,3,b\n6,3,c", ":2: a quote is never closed"),
        ("--start 1", "n k start\n7 3 2", "so has a flag"),
        ("", "n k start\n7 3 8", ":2: the start is \"8\""),
        ("", "7 3\n1,000,3", ":2: found 3 numbers; expected n and k, with no comma"),
        ("", "n,k\n,1\n7,3", ":2: found 1 number; expected n and k"),
        ("", "n,k,round\n7,3", ":2: found 2 numbers; expected n, k and round"),
        ("", "n,k\n#N/A,3\n7,3", ":2: found the spreadsheet error #N/A"),
        ("-k 3", "7\n\"#DIV/0!\"", ":2: found the spreadsheet error #DIV/0!"),
        ("", "7 3\n7\n", ":2: found 1 number"),
        ("", "3\n7 3\n", ":1: found one number, which would announce 3 rows; the file has 1"),
        ("", "id,size,step\n1,7,3", ":1: found \"id\""),
        ("", "n,n\n1,7", "n twice"),
        ("", "# a\nn\n7", ":2: the header has no k"),
        ("-k 2", "n,k\n7,3", "so has a flag"),
        ("-k 2 -v", "n,round\n7,3", "goes with no other"),
        ("-k 2", "n,round\n7,3\n7,8", ":3: the round is 8"),
        ("-k 2", "n,player\n7,0", ":2: the player is \"0\""),
        ("--start 6", "7 3\n5 3", ":2: --start is \"6\""),
        ("-n 7 -k 3", "1", "expected a header"),
        ("", "7 3\n6e11 1e12\n6e11 1e12\n7 3", ":3: the questions up to here are over the limit"),
        ("-v", "7 3\n1e10 3", ":2: 10000000000 players are over the limit"),
    ] {
        for format in ["text", "json"] {
            assert_has(&batch(flags, file).arg("--format").arg(format).error(1), error);
        }
    }
}

#[test]
fn a_long_batch_keeps_its_order() {
    let games = || {
        (1..=700).flat_map(|n| [1, 2, 47, 48, 1000].map(|k| (n, k))).chain([(300_000, 1), (5, 3)])
    };
    let file: String = games().map(|(n, k)| format!("{n} {k}\n")).collect();
    let printed = circle("survivor -v --batch -").stdin(file).text();
    let numbers = |line: &str| line.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<u64>>();
    let order = |(n, k)| if k == 1 { (0..n).collect() } else { survivor_order(n, k, 0) };
    assert!(printed.lines().map(numbers).eq(games().map(order)));
}

#[test]
fn each_json_result_has_the_fields_of_the_single_question() {
    let single = |n| {
        let mut json = circle("survivor --one-based -k 3 -v -n").arg(n).json();
        json.as_object_mut().unwrap().remove("command");
        json
    };
    assert_eq!(
        batch("-k 3 -v", "5\n1\n9").json()["results"],
        Value::from_iter(["5", "1", "9"].map(single))
    );
}

#[test]
fn a_trace_counts_whole_laps_in_words_and_uses_names() {
    let trace = circle("survivor -k 7 --trace --start Bo --names -").stdin("Al\nBo\nCy").text();
    assert_eq!(
        trace,
        "Round 1: count 2 whole laps, then Bo\nBo is removed.\n  Left: Cy, Al\n\n\
         Round 2: count 3 whole laps, then Cy\nCy is removed.\n  Left: Al\n\nAl has survived!\n"
    );
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    for flags in [
        "-n 5 -k 3 --bare --time",
        "-n 5 -k 3 --bare --format json",
        "-k 3 --bare --names -",
        "-n 5 -k 3 --trace --format json",
        "-n 1001 -k 3 --trace",
        "--batch - --time",
        "--batch - --plot ring.svg",
        "-n 5 -k 3 --save 1",
        "-n 5 --save 1 1",
        "-n 5 --save 5",
        "--save 1",
    ] {
        circle("survivor").args(flags).error(2);
    }
}
