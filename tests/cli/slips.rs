//! Natural slips in classes with nodes, and what the report says about each.

use serde_json::json;

use crate::run::{assert_has, circle};
use crate::work::{Folder, PYTHON, has};

/// Each is a folder of `tests/programs/nodes`, a text in its file, what replaces that, and the method at fault.
type Slip = [&'static str; 4];

#[rustfmt::skip]
const IN_JAVA: &[Slip] = &[
    ["singly", "        previous = current;\n", "", "next"],
    ["singly", "count--;", "", "remove"],
    ["singly", "current = current.link; //", "current = previous; //", "remove"],
    ["singly", "i < count;", "i <= count;", "toString"],
    ["doubly", "        cursor.prev.next = node;\n        cursor.prev = node;", "        cursor.prev = node;\n        cursor.prev.next = node;", "add"],
    ["doubly", "            node.prev = node;\n", "", "add"],
    ["doubly", "gone.next == gone ? null : gone.next", "gone.next", "remove"],
    ["doubly", "            node = node.next;\n", "", "toString"],
    ["sentinel", "here = after(here);", "here = here.next;", "next"],
    ["sentinel", "old.next.back = old.back;", "", "remove"],
    ["singly", "walker = walker.link;", "current = current.link;", "toString"],
];
#[rustfmt::skip]
const IN_PYTHON: &[Slip] = &[
    ["singly", "        node.next = self.head\n", "", "add"],
    ["singly", "            self.tail.next = self.head\n", "", "remove"],
    ["singly", "            self.tail = self.head\n            self.head = self.head.next", "            self.head = self.head.next\n            self.tail = self.head", "next"],
    ["singly", "self.head.value if", "self.head if", "current"],
    ["doubly", "        self.__cursor._prev = node\n", "", "add"],
    ["doubly", "return old._element", "return self.__cursor._element", "remove"],
    ["doubly", "= self.__cursor._next\n", "= self.__cursor._prev\n", "next"],
    ["sentinel", "        self.last = cell\n", "        last = cell\n", "add"],
    ["sentinel", "\"\", self.dummy.rest", "\"\", self.dummy.rest.rest", "__str__"],
    ["singly", "if node is self.head:", "if node is None:", "__str__"],
];
#[rustfmt::skip]
const IN_CPP: &[Slip] = &[
    ["singly", "        previous->next = current;\n    }\n    int size", "    }\n    int size", "LinkedGame"],
    ["singly", "int i = 1; i < n;", "int i = 1; i <= n;", "LinkedGame"],
    ["singly", "        current = previous->next;\n", "        current = current->next;\n", "playRound"],
    ["doubly", "out->next->prev = out->prev;", "", "playRound"],
    ["doubly", "i < k - 1", "i < k", "playRound"],
    ["doubly", "        remaining--;\n", "", "playRound"],
    ["sentinel", "if (before->next == &start) before = &start;", "", "playRound"],
    ["sentinel", "new Seat{i, &start}", "new Seat{i + 1, &start}", "LinkedGame"],
    ["sentinel", "return start.next->number", "return before->number", "completeGame"],
    ["singly", "{ return verbose = !verbose; }", "{ return !verbose; }", "toggleVerbose"],
    ["sentinel", "remaining(n), ", "", "LinkedGame"],
];

fn changed(file: &str, [style, old, new, _]: Slip) -> Folder {
    let folder = Folder::new();
    let code = std::fs::read(format!("tests/programs/nodes/{style}/{file}")).unwrap();
    folder.write(file, code).edit(file, old, new);
    folder
}

#[track_caller]
fn report(file: &str, slip: Slip) -> String {
    changed(file, slip).circle("check . --timeout 1s --cases 40").stdout(3)
}

/// The method at fault is named before the calls. If there is none, the code must have stopped in it.
fn assert_named(file: &str, slips: &[Slip]) {
    for style in ["singly", "doubly", "sentinel"] {
        circle(&format!("check tests/programs/nodes/{style}/{file} --cases 40")).text();
    }
    for &slip in slips {
        let text = report(file, slip);
        let named = text.lines().find_map(|line| line.split_once(&format!("() in {file}, line")));
        let method = named.map(|(start, _)| start.trim_start_matches("It stopped in "));
        assert_eq!(method, Some(slip[3]), "{text}");
    }
}

#[test]
fn each_slip_in_java_is_traced_to_its_method() {
    if has("javac") {
        assert_named("CircularList.java", IN_JAVA);
    }
}

#[test]
fn each_slip_in_python_is_traced_to_its_method() {
    if has(PYTHON) {
        assert_named("ring.py", IN_PYTHON);
    }
}

#[test]
fn each_slip_in_cpp_is_traced_to_its_method() {
    if has("c++") {
        assert_named("LinkedGame.h", IN_CPP);
    }
}

#[test]
fn no_method_is_named_if_two_could_be_at_fault() {
    if has(PYTHON) {
        // `next` calls `remove`, which has the slip.
        let slip = ["sentinel", "if first is self.last:", "if False:", ""];
        let result = changed("ring.py", slip).json("check list ring.py", 3);
        assert_eq!(
            json!([result["failure"]["group"], result["failure"]["location"]]),
            json!(["next", null])
        );
    }
}

#[test]
fn prints_from_both_streams_stand_beside_their_call() {
    if has(PYTHON) {
        let prints = "import sys; print('one', file=sys.stderr); print('two'); value = 7";
        let text = report("ring.py", ["singly", "value = self.current()", prints, ""]);
        let call = "  list.remove()          head -> 1 -> (1), tail -> (1)\n";
        let remarks = ["prints: one", "prints: two", "expected 0, got 7"]
            .map(|it| format!("{:25}{it}\n", ""));
        assert_has(&text, &(call.to_owned() + &remarks.concat()));
    }
}

#[test]
fn an_endless_loop_is_found_at_its_first_line_in_each_language() {
    for (file, tool, slip, line) in [
        (
            "CircularList.java",
            "javac",
            ["doubly", "node = node.next;", "text = \"\";", "toString"],
            45,
        ),
        ("ring.py", PYTHON, ["sentinel", "cell = cell.rest", "text = ''", "__str__"], 38),
        ("LinkedGame.h", "c++", ["doubly", "i < k - 1; i++", "i < k - 1;", "playRound"], 26),
    ] {
        if has(tool) {
            let result =
                changed(file, slip).json("check . --timeout 1s --cases 40", 3)["results"][0].take();
            assert_eq!(result["failure"]["kind"], "timeout");
            assert_eq!(result["failure"]["location"]["method"], slip[3]);
            // Only a sanitizer finds the line in C++.
            assert!(
                result["failure"]["location"]["line"] == line || (cfg!(windows) && tool == "c++"),
                "{result}"
            );
        }
    }
    if has("node") {
        let code = "function josephus(n, k) {\n  let seat = 0;\n  while (n > 1) {\n    seat = (seat + k) % n;\n  }\n}";
        let folder = Folder::new();
        let failure =
            folder.write("a.js", code).json("check josephus a.js --timeout 1s", 3)["failure"]
                .take();
        assert_eq!(failure["location"], json!({"file": "a.js", "line": 3, "method": "josephus"}));

        // On a slow computer, the alarm needs longer to start than the code may run.
        let wait = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000)";
        let options = format!("--require {:?}", folder.write("slow.js", wait).path("slow.js"));
        let slow = folder.circle("check josephus a.js --timeout 1s --groups small --no-sandbox");
        assert_has(&slow.env("NODE_OPTIONS", options).stdout(3), "josephus() in a.js, line 3");
    }
}

#[test]
fn a_case_that_passes_is_drawn_after_every_call() {
    if has("c++") {
        let text = circle("check survivor fixtures/cpp --input -").stdin("L 3 2 P A 3 2 P").text();
        assert_has(
            &text,
            "game->playRound();            cursor = 1, left = 2, isOut = [false,true,false]\n",
        );
    }
    if has("node") {
        let code = "class CircularList { #last = null;
            add(value) { const node = { value }; node.next = this.#last ? this.#last.next : node;
                (this.#last || node).next = node; this.#last = node; }
            current() {} next() {} remove() {}
            toString() { return this.#last.value ? '[0,1]' : '[0]'; } }";
        let text = Folder::new()
            .write("a.js", code)
            .circle("check list a.js --input -")
            .stdin("add add")
            .text();
        assert_has(&text, "list.add(1);                #last -> 1 -> 0 -> (1)\n");
    }
}

#[test]
fn reading_the_nodes_runs_none_of_the_code() {
    if has(PYTHON) {
        let traps = "class Node:
    __eq__ = __hash__ = __repr__ = __len__ = __getattr__ = None
    __bool__ = lambda self: True
    trap = property(lambda self: print('trap'))
";
        let folder = changed("ring.py", ["singly", "class Node:\n", traps, ""]);
        let text = folder.circle("check list ring.py --input -").stdin("add add").text();
        assert!(text.contains("head -> 0 -> 1 -> (0)") && !text.contains("trap"), "{text}");
    }
}
