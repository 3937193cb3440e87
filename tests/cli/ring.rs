//! `circle check ring`, on lists whose methods have any names.

use std::fs;

use serde_json::{Value, json};

use crate::run::{assert_has, circle};
use crate::work::{Folder, PYTHON, failed_groups, has, replaced};

const JAVA: &str = "Playlist.java";
const SCRIPT: &str = "cll.py";

fn code(file: &str) -> String {
    fs::read_to_string(format!("tests/programs/rings/{file}")).unwrap()
}

/// Leaves the choice of the game to `check`.
#[track_caller]
fn check(file: &str, code: &str, status: i32) -> Value {
    Folder::new().write(file, code).json(&format!("check {file} --timeout 1s"), status)["results"]
        [0]
    .take()
}

#[track_caller]
fn with_slip(file: &str, old: &str, new: &str) -> Value {
    check(file, &replaced(&code(file), old, new), 3)
}

fn meanings(result: &Value) -> String {
    let groups = result["groups"].as_array().unwrap().iter();
    let lines = groups.map(|group| {
        format!("{}: {}", group["name"].as_str().unwrap(), group["meaning"].as_str().unwrap())
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn each_meaning_is_learnt_and_no_demo_runs() {
    for (file, tool, untested, some_meanings) in [
        (
            JAVA,
            "javac",
            json!(["askForSong"]),
            "addLast: adds at the end\ninsert: adds at a position, from 1\nremoveAt: removes at a position, from 1",
        ),
        (
            SCRIPT,
            PYTHON,
            json!(["pick"]),
            "prepend: adds at the front\nappend: adds at the end\ninsert_after: adds after a value\ndelete: removes a value",
        ),
        (
            "queue.js",
            "node",
            json!([]),
            "enqueue: adds at the end\ndequeue: removes the front\ntoArray: prints the list",
        ),
    ] {
        if has(tool) {
            let result = check(file, &code(file), 0);
            assert_eq!(json!([result["game"], result["untested"]]), json!(["ring", untested]));
            assert_has(&meanings(&result), some_meanings);
        }
    }
}

#[test]
fn a_slip_at_an_edge_fails_only_the_methods_that_have_it() {
    for (file, tool, old, new, groups) in [
        (
            SCRIPT,
            PYTHON,
            "        if before is self.last:\n            self.last = node\n",
            "",
            "insert_after",
        ),
        (SCRIPT, PYTHON, "self.last, self.count = None, 0", "self.count = 0", "clear"),
        (SCRIPT, PYTHON, "return self.count == 0", "return self.last.next is None", "is_empty"),
        (SCRIPT, PYTHON, "self.last, self.count = None, 0", "pass", "clear"),
        (
            SCRIPT,
            PYTHON,
            "self._link(self.last, data)\n\n",
            "self._link(self.last and self.last.next, data)\n\n",
            "prepend",
        ),
        (JAVA, "javac", "if (song == tail) tail = song.prev;", "", "removeAt removeLast remove"),
        (
            JAVA,
            "javac",
            "if (!contains(title)) return false;",
            "while (!contains(title)) {}",
            "remove",
        ),
        (
            "queue.js",
            "node",
            "throw new RangeError(\"the queue is empty\");",
            "for (;;);",
            "dequeue",
        ),
    ] {
        if has(tool) {
            let result = with_slip(file, old, new);
            assert_eq!(
                json!([failed_groups(&result), result["problem"]]),
                json!([groups, null]),
                "{old}"
            );
        }
    }
}

#[test]
fn a_wrong_field_fails_only_if_a_later_call_shows_it() {
    if has("javac") {
        let stale = code(JAVA).replace("if (--size == 0) head = tail = null;", "size--;");
        check(JAVA, &stale, 0);
        let folder = Folder::new();
        folder.write(JAVA, stale.replace("return size == 0;", "return head == null;"));
        let text = folder.circle("check ring .").stdout(3);
        assert_has(&text, "removeAt() in Playlist.java, line 49, leaves a wrong link.");
        assert_has(&text, "expected true, got false");
    }
}

#[test]
fn a_method_that_should_change_the_list_but_cannot_be_tested_is_a_problem() {
    if has(PYTHON) {
        for (method, cause) in [
            ("def insert(self):\n        self.append(input())", "it waits for input"),
            (
                "def insert_before(self, place, data):\n        place.next = Node(data)",
                "circle cannot make its arguments",
            ),
        ] {
            let result = with_slip(SCRIPT, "def clear(", &format!("{method}\n\n    def clear("));
            assert_has(result["problem"].as_str().unwrap(), cause);
            assert_eq!(json!([failed_groups(&result), result["failure"]]), json!(["", null]));
        }
        let may_do_nothing = "def remove_duplicates(self):\n        pass\n\n    def clear(";
        check(SCRIPT, &code(SCRIPT).replace("def clear(", may_do_nothing), 0);
    }
}

#[test]
fn the_methods_past_the_limit_are_named_and_can_keep_the_check_from_passing() {
    if has(PYTHON) {
        let many: String = (0..60).map(|it| format!("def demo{it}(self): pass\n    ")).collect();
        let result = with_slip(SCRIPT, "def clear(", &format!("{many}def clear("));
        assert_has(result["problem"].as_str().unwrap(), "clear() should change the list");
        assert!(result["untested"].as_array().unwrap().contains(&json!("search")));
    }
}

#[test]
fn neither_call_is_blamed_if_a_lone_node_that_links_to_nothing_does_harm() {
    const LIST: &str = "
class Node:
    def __init__(self, data): self.data, self.next = data, None
class Ring:
    def __init__(self): self.head = self.tail = None
    def append(self, data):
        node = Node(data)
        if self.head: self.tail.next, node.next = node, self.head
        self.head, self.tail = self.head or node, node
    def pop_front(self):
        self.head = self.tail.next = self.head.next if self.head.next != self.head else None
    def pop_back(self):
        if self.head.next is None: return
        before = self.head
        while before.next != self.tail: before = before.next
        before.next, self.tail = self.head, before
";
    if has(PYTHON) {
        let result = check("ring.py", LIST, 3);
        assert_eq!(failed_groups(&result), "pop_back");
        assert_has(result["failure"]["hint"].as_str().unwrap(), "the only node links to nothing");
        assert_eq!(result["failure"]["location"], Value::Null);
    }
}

#[test]
fn a_slow_start_is_no_part_of_a_case_but_an_endless_one_is_stopped() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder.write("slow/sitecustomize.py", "import time; time.sleep(1.5)");
        let slow = folder.write(SCRIPT, code(SCRIPT)).circle("check cll.py --timeout 1s");
        assert_has(&slow.env("PYTHONPATH", folder.path("slow")).text(), "Passed");
        let endless = with_slip(
            SCRIPT,
            "class Node:",
            "class Node:
    while True: pass",
        );
        assert_has(endless["problem"].as_str().unwrap(), "because the code does not end");
    }
}

#[test]
fn a_list_in_another_shape_is_declined_and_never_taken_for_josephus_code() {
    const NODE: &str = "struct Node { int data; struct Node* next; };";
    for (file, code, cause) in [
        (
            "a.c",
            format!(
                "{NODE} struct Node* insert(struct Node* last, int n) {{ return last->next; }}"
            ),
            "free functions",
        ),
        (
            "a.cpp",
            format!("{NODE} class Ring {{ Node* head; void insert(int n, int k) {{}} }};"),
            "a list in C++",
        ),
        ("a.py", "def insert(last, data):\n    return last.next".to_owned(), "free functions"),
    ] {
        let result = check(file, &code, 3);
        assert_eq!(result["game"], "ring");
        assert_has(result["problem"].as_str().unwrap(), cause);
    }
}

#[test]
fn josephus_code_on_its_own_list_and_the_assignments_list_keep_their_games() {
    if has(PYTHON) {
        let list = code(SCRIPT).split("while True").next().unwrap().to_owned();
        let game = "def play(n, k):\n ring = CircularLinkedList()\n for seat in range(n): ring.append(seat)
 while len(ring) > 1:\n  for _ in range(k): ring.last = ring.last.next\n  ring.pop_back()\n return ring.last.data";
        assert_eq!(check("a.py", &(list + game), 0)["game"], "josephus");
    }
    if has("javac") {
        assert_eq!(
            check("CircularList.java", &code(JAVA).replace("Playlist", "CircularList"), 0)["game"],
            "ring"
        );
    }
}

#[test]
fn only_check_takes_a_ring_and_only_from_source() {
    for command in
        ["grade ring fixtures/ring", "check ring --write cases", "check ring -- circle list"]
    {
        assert_has(&circle(command).error(2), "each ring sets its own task");
    }
}
