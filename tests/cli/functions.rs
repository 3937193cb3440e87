//! `circle check josephus FILE`, on a function or a program in each language.

use serde_json::{Value, json};

use crate::run::assert_has;
use crate::work::{Folder, PYTHON, has};

/// Returns `None` if the language's tool is not installed.
#[track_caller]
fn check(file: &str, code: &str, flags: &str, status: i32) -> Option<Value> {
    let tool = match file.rsplit('.').next().unwrap() {
        "java" => "javac",
        "c" => "cc",
        "cpp" => "c++",
        "js" => "node",
        _ => PYTHON,
    };
    has(tool).then(|| {
        Folder::new()
            .write(file, code)
            .json(&format!("check josephus {file} --cases 30 {flags}"), status)
    })
}

#[test]
fn right_functions_of_each_shape_pass() {
    for (file, call, expect, code) in [
        ("a.java", "findTheWinner", "survivor", "class Solution { int seat(int n, int k) { return n == 1 ? 0 : (seat(n - 1, k) + k) % n; }
            public int findTheWinner(int n, int k) { List<Integer> unused = new ArrayList<>(); return seat(n, k) + 1; } }"),
        ("a.java", "order", "order", "package p; public class Kata { private static <T> java.util.List<T> order(java.util.List<T> all, int k) {
            java.util.List<T> out = new java.util.ArrayList<>();
            for (int i = 0; !all.isEmpty(); ) out.add(all.remove(i = (i + k - 1) % all.size())); return out; } }"),
        ("a.cpp", "play", "order", "class Solution { vector<int> out; vector<int> play(vector<int>& all, int k) {
            for (int i = 0; all.size(); all.erase(all.begin() + i)) out.push_back(all[i = (i + k - 1) % all.size()]); return out; } };"),
        ("a.c", "show", "survivor", r#"void show(int n, int k) { int class = 0; for (int i = 2; i <= n; i++) class = (class + k) % i;
            printf("Seat %d is safe", class); } int main() { for (;;) show(7, 3); }"#),
        ("a.py", "last", "survivor", "import charts_not_installed as charts\nclass Solution:\n def last(self, n: int, k: int) -> int:\n  q = deque(range(n))\n  while len(q) > 1:\n   q.rotate(-k); q.pop()\n  return q[0]\nwhile True: charts.draw(Solution().last(7, 3))"),
        ("a.py", "josephus", "survivor", "table = {}\nfor k in range(1, 99):\n table[1, k] = 0\n for n in range(2, 99): table[n, k] = (table[n - 1, k] + k) % n\ndef josephus(n, k): return table[n, k]"),
        ("a.c", "josephus", "survivor", "int josephus(int k, int n) { return n == 1 ? 0 : (josephus(k, n - 1) + k) % n; }"),
        ("a.py", "survivor", "survivor", "class Game:\n def __init__(s, n, k): s.n, s.k = n, k\n def survivor(s): return 0 if s.n == 1 else (Game(s.n - 1, s.k).survivor() + s.k) % s.n"),
        ("a.py", "josephus", "survivor", "def josephus(players, k, start):\n i = start - 1\n while len(players) > 1: i = (i + k - 1) % len(players); players.pop(i)\n return players[0]"),
        ("a.js", "josephus", "order", "const josephus = (items, k) => { let i = 0; return [...items].map(() => items.splice(i = (i + k - 1) % items.length, 1)[0]); };
            console.log(josephus([1, 2, 3], 2)); module.exports = josephus;"),
    ] {
        if let Some(report) = check(file, code, "", 0) {
            assert_eq!(json!([report["source"]["call"], report["layout"]["expect"], report["layout"]["send"]]), json!([call, expect, null]));
        }
    }
}

#[test]
fn a_wrong_function_fails_with_its_line_or_its_usual_cause() {
    let unwrapped = "def josephus(n, k):\n    all, i = list(range(n)), k - 1\n    while len(all) > 1:\n        all.pop(i)\n        i = (i + k - 1) % len(all)\n    return all[0]";
    if let Some(report) = check("a.py", unwrapped, "", 3) {
        assert_eq!(
            report["failure"]["location"],
            json!({"file": "a.py", "line": 4, "method": "josephus"})
        );
        assert_has(report["failure"]["hint"].as_str().unwrap(), "except where K is larger than N");
    }
    let endless =
        "class A {\n int josephus(int n, int k) {\n return (josephus(n - 1, k) + k) % n; } }";
    if let Some(report) = check("A.java", endless, "", 3) {
        assert_eq!(
            json!([report["failure"]["kind"], report["failure"]["location"]["line"]]),
            json!(["crash", 3])
        );
        assert_has(
            &Folder::new().write("A.java", endless).circle("check A.java").stdout(3),
            "StackOverflowError",
        );
    }
}

#[test]
fn a_function_of_n_alone_is_tested_with_the_count_that_explains_it() {
    let code = "function f(n) { return n == 1 ? 1 : (f(n - 1) + 2) % n + 1; }";
    if let Some(report) = check("a.js", code, "", 0) {
        assert_eq!(report["layout"]["k"], 3);
        check("a.js", code, "-k 3", 0);
        check("a.js", code, "-k 4", 3);
    }
}

#[test]
fn a_function_that_may_not_be_the_game_fails_only_if_it_is_named() {
    let code = "def area(n, k):\n    return n * k";
    if let Some(report) = check("a.py", code, "", 3) {
        assert_has(report["problem"].as_str().unwrap(), "the candidates are area");
        let named = check("a.py", code, "--call area", 3).unwrap();
        assert_eq!(
            json!([report["failure"], named["problem"], named["failure"]["kind"]]),
            json!([null, null, "wrong_output"])
        );
    }
}

#[test]
fn a_file_that_cannot_be_tested_gets_the_cause() {
    for (file, code, cause) in [
        ("a.py", "print(4)", "no function"),
        ("a.py", "def josephus(n, k):\n    print n", "Python 2"),
        (
            "a.py",
            "import not_installed\ndef josephus(n, k):\n    return not_installed.f(n, k)",
            "needs a library",
        ),
        (
            "a.py",
            "def josephus(n, k):\n left, i = list(range(n)), 0\n while left:\n  i = (i + k - 1) % len(left); print(left.pop(i), end='')",
            "no function gives answers",
        ),
        (
            "a.py",
            "class Seat: pass\ndef josephus(players, k):\n    if players < 1: raise ValueError\n    return Seat()",
            "no function gives answers",
        ),
        (
            "a.c",
            "int main() { int n, seats[30000000] = {0}; scanf(\"%d\", &n); return seats[n]; }",
            "too large for the stack",
        ),
        ("a.rb", "puts 4", "Ruby"),
        ("a.c", "int josephus(int n, int k) { return n +; }", "does not compile"),
    ] {
        if let Some(report) = check(file, code, "", 3) {
            assert_has(report["problem"].as_str().unwrap(), cause);
            assert_eq!(json!([report["failure"], report["layout"]]), json!([null, null]));
        }
    }
}

#[test]
fn a_whole_program_is_tested_if_it_reads_and_else_its_function() {
    const SEAT: &str = "#include <stdio.h>\n#include <stdlib.h>\nint seat(int n, int k) { return n == 1 ? 0 : (seat(n - 1, k) + k) % n; }\n";
    for (main, call) in [
        (
            r#"int main(int argc, char** argv) { printf("%d", seat(atoi(argv[1]), atoi(argv[2]))); }"#,
            Value::Null,
        ),
        (
            r#"int main() { int n, k; while (scanf("%d %d", &n, &k), n) printf("%d %d %d\n", n, k, seat(n, k) + 1); }"#,
            Value::Null,
        ),
        (r#"int main() { int n; scanf("%d", &n); putchar('a' + seat(7, n)); }"#, "seat".into()),
    ] {
        if let Some(report) = check("a.c", &format!("{SEAT}{main}"), "", 0) {
            assert_eq!(report["source"]["call"], call);
        }
    }
}

#[test]
fn a_program_may_read_a_player_on_each_line_but_must_let_a_lone_player_survive() {
    const GAME: &str = "n, k, i = int(input()), int(input()), 0\nleft = PLAYERS\nwhile len(left) > 1 or n == 1 == len(left) + SPARE:
    i = (i + k - 1) % len(left); print('Player', left.pop(i), 'is out')\nfor it in left: print('The survivor is', it)";
    let game = |players, spare| GAME.replace("PLAYERS", players).replace("SPARE", spare);
    if let Some(report) = check("a.py", &game("[int(input()) for _ in range(n)]", "1"), "", 0) {
        assert_eq!(report["layout"]["send"], r"{n}\n{k}\n{players\n}");
        let wrong = check("a.py", &game("list(range(1, n + 1))", "0"), "", 3).unwrap();
        assert_eq!(wrong["failure"]["n"], 1);
    }
}

#[test]
fn a_function_is_graded_and_timed_too() {
    if !has(PYTHON) {
        return;
    }
    let folder = Folder::new();
    let skips = std::fs::read_to_string("fixtures/josephus/skips.py").unwrap();
    folder.write("ben.py", &skips).write("ada.py", skips).edit(
        "ada.py",
        "place + k",
        "place + k - 1",
    );
    let marks = folder.json("grade josephus ada.py ben.py --cases 30 --out marks", 0);
    assert_eq!(json!([0, 1].map(|place| &marks["submissions"][place]["score"])), json!([3, 0]));
    let feedback = folder.read("marks/reports/ben/feedback.txt");
    assert!(
        feedback.contains("counts K+1")
            && !feedback.contains("--skip")
            && !feedback.contains("--expect"),
        "{feedback}"
    );
    let cell = folder.json("bench ada.py -n 1000 -k 7 --limit 1m", 0)["results"][0].take();
    assert_eq!(json!([cell["impl"], cell["survivor"]]), json!(["program", 403]));
}

#[test]
fn a_function_is_not_blamed_for_a_crash_on_the_wrong_kind_of_argument() {
    let code = "def play(ring, k):\n for player in ring: print('to do')";
    if let Some(report) = check("a.py", code, "--call play", 3) {
        assert_has(report["problem"].as_str().unwrap(), "no function gives answers");
    }
}
