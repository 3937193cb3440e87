//! Hints for the slips of a language, and programs that must get no false verdict and no false hint.

use serde_json::{Value, json};

use crate::run::assert_has;
use crate::work::{Folder, PYTHON, failed_groups, has};

/// Checks a copy of the right `work`, in which each of `edits` replaces a text in a file.
#[track_caller]
fn text(work: &str, edits: &[[&str; 3]], flags: &str, status: i32) -> String {
    let folder = Folder::new();
    folder.copy(work, "work");
    edits.iter().for_each(|[file, old, new]| _ = folder.edit(&format!("work/{file}"), old, new));
    folder
        .without_slow_headers()
        .circle(&format!("check {flags} work --cases 30 --timeout 1s"))
        .stdout(status)
}

#[track_caller]
fn python(game: &str, code: &str, status: i32) -> Value {
    Folder::new().write("a.py", code).json(&format!("check {game} a.py --cases 20"), status)
}

#[test]
fn each_slip_of_java_that_only_a_run_shows_is_named() {
    const LIST: &str = "CircularList.java";
    const GAME: &str = "NoChoice.java";
    let slips: [(&[[&str; 3]], &str, &str); 3] = [
        (
            &[[GAME, "name = in.next()", "name = new Scanner(System.in).next()"]],
            "nochoice",
            "Use one Scanner",
        ),
        (&[[GAME, "round < rounds", "round <= rounds"]], "nochoice", "one round too many"),
        (
            &[[LIST, "before = node;", "before = before == null ? node : before;"]],
            "list,nochoice",
            "Mend the list first",
        ),
    ];
    for (edits, games, hint) in slips.into_iter().filter(|_| has("javac")) {
        assert_has(&text("fixtures/java/src", edits, games, 3), hint);
    }
}

#[test]
fn each_slip_of_cpp_is_named() {
    const ARRAY: &str = "ArrayGame.cpp";
    const LINKED: &str = "LinkedGame.cpp";
    // MinGW has no sanitizer, so there only the drawing shows the deleted node.
    let deleted = if cfg!(windows) { ".next is a deleted node" } else { "after it was deleted" };
    for (edit, flags, words) in [
        (["ArrayGame.h", "Game.h", "Base.h"], "--impl array", "Base.h, which is missing"),
        (
            [ARRAY, "ArrayGame::ArrayGame(int n", "//"],
            "--impl array",
            "ArrayGame(int, int) is not written yet",
        ),
        ([LINKED, "count = 1", "count = 0"], "", "counts K+1"),
        (
            [LINKED, ", verbose(other.verbose)", ""],
            "--groups clone",
            "does not copy the field verbose",
        ),
        ([LINKED, "before->next = gone->next;", ""], "--impl linked", deleted),
        (
            [ARRAY, "    left--;", "    int left = 0;"],
            "--groups rounds",
            "line 36: unused variable",
        ),
    ] {
        if has("c++") {
            assert_has(&text("fixtures/cpp", &[edit], &format!("survivor {flags}"), 3), words);
        }
    }
}

#[test]
fn a_missing_return_is_shown_even_on_a_pass() {
    if has("c++") {
        let edit = ["ArrayGame.h", "{ return left; }", "{ if (left > 0) return left; }"];
        assert_has(
            &text("fixtures/cpp", &[edit], "--impl array", 0),
            "size() can end without a return",
        );
    }
}

#[test]
fn a_hang_or_a_constant_answer_alone_gets_no_hint() {
    for edit in [["ArrayGame.cpp", "left--;", ""], ["ArrayGame.cpp", "countOff(1)", "0"]] {
        if has("c++") {
            let report = text("fixtures/cpp", &[edit], "--impl array", 3);
            assert!(!report.contains("Hint"), "{report}");
        }
    }
}

#[test]
fn a_linked_game_needs_links_that_it_uses() {
    if !has(PYTHON) {
        return;
    }
    let right = std::fs::read_to_string("tests/programs/faults/games.py").unwrap();
    let in_array = right.replace("holder = Chain", "holder = list");
    let report = python("survivor", &in_array, 3);
    assert_eq!(
        json!([failed_groups(&report), report["failure"]["kind"]]),
        json!(["linked", "forbidden"])
    );
    // Links that no round changes are only for show.
    python(
        "survivor",
        &format!("{in_array}        self.after = [(seat + 1) % n for seat in range(n)]\n"),
        3,
    );
}

#[test]
fn a_class_gets_none_of_the_names_that_leetcode_supplies() {
    if has(PYTHON) {
        let code = std::fs::read_to_string("tests/programs/faults/ring.py").unwrap();
        let report = python("list", &code.replace("import itertools", ""), 3);
        assert_has(report["failure"]["stderr"].as_str().unwrap(), "NameError");
    }
}

#[test]
fn a_doubtful_reading_of_josephus_code_is_no_failure() {
    const PLAY: &str =
        "n, k = map(int, input().split())\nleft, out, i = list(range(1, n + 1)), [], 0
while left:\n i = (i + k - 1) % len(left); out.append(left.pop(i))\n";
    for (end, verdict) in [
        ("print('Order:', *sorted(out)); print('Survivor:', out[-1])", "fails"),
        ("print('Initial order:', *sorted(out)); print('Survivor:', out[-1])", "passes"),
        (
            "print(*out[:-2]); print('The last two are', *sorted(out[-2:])); print(out[-1])",
            "passes",
        ),
        ("open('data.txt'); print(out[-1])", "passes"),
        ("print(*sorted(out[-2:]))", "unknown"),
        ("print(*out, sep='')", "unknown"),
    ]
    .into_iter()
    .filter(|_| has(PYTHON))
    {
        let folder = Folder::new();
        folder.write("a.py", format!("{PLAY}{end}")).write("data.txt", "");
        let report =
            folder.json("check josephus a.py --cases 20", if verdict == "passes" { 0 } else { 3 });
        assert_eq!(report["problem"].is_string(), verdict == "unknown", "{end}");
    }
}

#[test]
fn a_function_named_josephus_that_mostly_crashes_fails_with_its_smallest_game() {
    if has(PYTHON) {
        let code = "def josephus(n, k):\n left, i = list(range(1, n + 1)), 0\n while len(left) > 1:\n  i += k - 1; left.pop(i)\n return left[0]";
        let failure = python("josephus", code, 3)["failure"].take();
        assert_eq!(json!([failure["kind"], failure["n"], failure["k"]]), json!(["crash", 3, 2]));
    }
}

#[test]
fn only_code_that_takes_no_k_is_tested_with_its_own() {
    let program = |read| {
        format!(
            "#include <stdio.h>\nint main() {{ int n, k, seat = 0; {read};
            for (int i = 2; i <= n; i++) seat = (seat + 3) % i; printf(\"%d\", seat); }}"
        )
    };
    if has("cc") {
        let folder = Folder::new();
        folder
            .write("a.c", program(r#"scanf("%d", &n)"#))
            .write("b.c", program(r#"scanf("%d %d", &n, &k)"#));
        assert_eq!(folder.json("check josephus a.c --cases 20", 0)["layout"]["k"], 3);
        assert_eq!(
            folder.json("check josephus b.c --timeout 1s", 3)["failure"]["try_flags"],
            json!(["-k", "3"])
        );
        assert_eq!(folder.json("grade josephus a.c --cases 20", 0)["submissions"][0]["score"], 0);
    }
}

#[test]
fn a_list_programs_prompt_costs_only_format_and_a_numbered_menu_is_not_tested() {
    const LIST: &str = "from collections import deque\nvalues, added = deque(), 0
for word in iter(lambda: input(PROMPT), 'end'):
 if word == 'add': values.append(added); added += 1
 elif word == 'next': values.rotate(-1)
 elif word == 'current': print('Current:', values[0] if values else 'null')
 elif word == 'remove': print('Remove:', values.popleft() if values else 'null')
 print(str(list(values)).replace(' ', ''))";
    if has(PYTHON) {
        let prompts = LIST.replace("PROMPT", "'Pick [1-6], or [0] to stop: '");
        assert_eq!(failed_groups(&python("list", &prompts, 3)), "format");
        let menu = "while input('1. add\\n2. next\\n3. remove\\n') != '0': print('No such choice')";
        assert_has(python("list", menu, 3)["problem"].as_str().unwrap(), "numbered menu");
    }
}
