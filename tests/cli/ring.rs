//! `circle check ring`, on lists whose methods have any names.

use std::fs;

use serde_json::{Value, json};

use crate::run::{assert_has, circle};
use crate::work::{Folder, PYTHON, failed_groups, has, replaced};

const JAVA: &str = "Playlist.java";
const IN_C: &str = "dozen.c";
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
        (
            IN_C,
            "cc",
            json!(["link_before", "at"]),
            "delete: removes a value\npop_front: removes the front\npop_back: removes the end\nremove_at: removes at a position, from 1\ncontains: looks for a value\nis_empty: tells whether the list is empty\nlength: gives the size\nrotate: moves the front forwards\ndisplay: prints the list",
        ),
        (
            "template.cpp",
            "c++",
            json!([]),
            "removeFirst: removes the front\nreverse: reverses the list\nprint: prints the list",
        ),
        (
            "Functions.java",
            "javac",
            json!([]),
            "addEnd: adds at the end\ndeleteValue: removes a value",
        ),
        (
            "globals.py",
            PYTHON,
            json!([]),
            "append: adds at the end\ndelete_first: removes the front",
        ),
        (
            "prototype.js",
            "node",
            json!([]),
            "append: adds at the end\ninsertAfter: adds after a value",
        ),
    ] {
        if has(tool) {
            let result = check(file, &code(file), 0);
            assert_eq!(json!([result["game"], result["untested"]]), json!(["ring", untested]));
            assert_has(&meanings(&result), some_meanings);
            assert!(result["slowest_seconds"].as_f64().unwrap() < 60.0, "a clock was not stopped");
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
        (
            IN_C,
            "cc",
            "ring->head = ring->head->next; }",
            "ring->head = ring->head->next->next; }",
            "rotate",
        ),
        (
            IN_C,
            "cc",
            "    getch();",
            r#"if (ring->size == 1) printf(" %ld", ring->head->value);"#,
            "display",
        ),
        (
            SCRIPT,
            PYTHON,
            "def clear(",
            "def print_list(self): print(self.last.typo)\n    def clear(",
            "print_list",
        ),
        (
            SCRIPT,
            PYTHON,
            "def clear(",
            "def create(self):\n        self.last = Node(1); self.last.next = self.last\n    def clear(",
            "create",
        ),
        (
            SCRIPT,
            PYTHON,
            "def clear(",
            "def insert_at(self, index, data):\n        if 0 < index < self.count - 1: self.insert_after(list(self._nodes())[index - 1].data, data)\n    def clear(",
            "insert_at",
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
                "def insert_before(self, items, data):\n        pass",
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
fn a_freed_node_must_leave_the_ring_and_never_be_used_again_but_a_leak_is_no_failure() {
    if has("cc") {
        check(IN_C, &replaced(&code(IN_C), "    free(cell);\n", ""), 0);
        let used = with_slip(IN_C, "    free(cell);\n", "    free(cell); cell = cell->next;\n");
        assert_eq!(failed_groups(&used), "delete pop_front pop_back remove_at");
        assert_has(used["failure"]["reason"].as_str().unwrap(), "uses a node after it was freed");
        let text = circle("check fixtures/ring/cll.c").stdout(3);
        assert_has(&text, "  delete_first(&last);  last -> deleted\n");
    }
}

#[test]
fn the_insert_fails_if_its_open_ring_makes_another_function_crash() {
    const LIST: &str = "struct n { int v; struct n* next; }* head;
        void insert(int v) { struct n *it = calloc(1, sizeof *it); it->v = v;
            if (head == NULL) head = it; else { it->next = head->next ? head->next : head; head->next = it; } }
        void display() { struct n* at = head; do printf(\"%d \", at->v); while ((at = at->next) != head); }";
    if has("cc") {
        let result = check("a.c", LIST, 3);
        assert_eq!(
            json!([failed_groups(&result), result["source"]["call"]]),
            json!(["insert", "n"])
        );
    }
}

#[test]
fn what_is_not_tested_gets_its_cause() {
    const NODE: &str = "struct Node { int data; struct Node* next; };";
    for (code, cause) in [
        (
            format!("{NODE} int main() {{ struct Node* head = malloc(9); }}"),
            "no function or method that adds",
        ),
        (
            format!("{} void add(struct Node** head) {{}}", NODE.replace("data", "day, year")),
            "one number or one text",
        ),
        (format!("{NODE} void add(struct Node** head, int v) {{ return 1 + ; }}"), "a.c:1:"),
    ] {
        if has("cc") {
            assert_has(
                Folder::new().write("a.c", code).json("check ring a.c", 3)["problem"]
                    .as_str()
                    .unwrap(),
                cause,
            );
        }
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
