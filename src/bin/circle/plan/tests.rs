use itertools::Itertools;

use super::functions::Wanted;
use super::search::{Found, Search};
use crate::languages::language::{Entry, EntryKind};
use crate::work::sources::Sources;

const PYTHON_LIST: &str = "
class Node:
    def __init__(self, data): self.data, self.next = data, None
class Tour:
    def add(self, data): self.head = Node(data)
";
const JAVA_LIST: &str =
    "class Tour { class Node { Node next; } Node head; void add(int a) { head = new Node(); } }";

/// Says for each game that the work holds what is tested, or why nothing is. See [`Sources::of`] for `files`.
fn planned(files: &[(&str, &str)]) -> String {
    let sources = Sources::of(files);
    let search = Search::new(&sources, &|| Ok(()));
    let name = |entry: &Entry<'_>| match entry.kind {
        EntryKind::Program { .. } => entry.file().name(),
        _ => entry.name().unwrap().to_owned(),
    };
    let code = |game| match search.find(game, Wanted::default()) {
        Ok(Found::Classes(parts)) => parts.iter().map(|it| it.class.name).join(" "),
        Ok(Found::Entry(entry, _)) => name(&entry),
        Ok(Found::Functions(functions)) => {
            functions.iter().map(|it| format!("{}()", it.name())).join(" ")
        }
        Err(problem) => problem.to_string(),
    };
    search
        .guess()
        .games
        .into_iter()
        .map(|game| format!("{}: {}", game.name(), code(game)))
        .join("; ")
}

#[test]
fn the_assignments_are_known_by_their_names() {
    let list = (
        "CircularList.java",
        "class CircularList<T> { Node next; void add(T a) {} T current() {} }",
    );
    let game = ("NoChoice.java", "class NoChoice { public static void main(String[] a) {} }");
    assert_eq!(planned(&[list, game]), "list: CircularList; nochoice: NoChoice.java");
    assert_eq!(
        planned(&[("a.h", "class ArrayGame {};"), ("b.h", "class LinkedGame {};")]),
        "survivor: ArrayGame LinkedGame"
    );
    assert!(
        planned(&[("CircularList.java", "")]).starts_with("list: it has no class CircularList")
    );
}

#[test]
fn a_class_with_the_assignments_name_and_no_cursor_is_a_ring() {
    assert_eq!(
        planned(&[("CircularList.java", &JAVA_LIST.replace("Tour", "CircularList"))]),
        "ring: CircularList"
    );
}

#[test]
fn a_part_of_a_word_chooses_nothing() {
    let student = format!("class Student:\n    def get_address(self): pass\n{PYTHON_LIST}");
    for code in [student, PYTHON_LIST.replace("data", "skill"), PYTHON_LIST.replace("self", "s")] {
        assert_eq!(planned(&[("a.py", &code)]), "ring: Tour", "{code}");
    }
}

#[test]
fn a_list_may_have_any_names() {
    let song = PYTHON_LIST.replace("add", "add_song");
    let spanish =
        PYTHON_LIST.replace("add", "poner").replace("next", "siguiente").replace("Node", "Nodo");
    let lithuanian =
        JAVA_LIST.replace("add", "prideti").replace("next", "kitas").replace("Node", "Narys");
    for file in [("a.py", &*song), ("a.py", &spanish), ("A.java", &lithuanian)] {
        assert_eq!(planned(&[file]), "ring: Tour", "{file:?}");
    }
}

#[test]
fn code_that_plays_on_its_own_list_is_josephus_code() {
    let list = PYTHON_LIST.replace("add", "seat");
    for (rest, wanted) in [
        ("def play(n, k): pass", "josephus: play() seat()"),
        ("def play(total, step): pass", "josephus: play() seat()"),
        ("total, step = input().split()", "josephus: a.py"),
    ] {
        assert_eq!(planned(&[("a.py", &format!("{list}{rest}"))]), wanted);
    }
}

#[test]
fn a_named_file_leads_to_the_code_beside_it() {
    let main =
        ("*Main.java", "class Main { public static void main(String[] a) { new Tour().add(1); } }");
    assert_eq!(
        planned(&[
            main,
            ("Tour.java", JAVA_LIST),
            ("Other.java", &JAVA_LIST.replace("Tour", "Other"))
        ]),
        "ring: Tour"
    );

    let main = (
        "main.c",
        "void step(int* all, int k); int josephus(int, int); int main() { scanf(); step(0, 1); josephus(1, 1); }",
    );
    assert_eq!(
        planned(&[("*josephus.c", "void step(int* all, int k) {}"), main]),
        "josephus: main.c"
    );
    assert_eq!(
        planned(&[("*josephus.c", "int josephus(int n, int k) {}"), main]),
        "josephus: josephus()"
    );
}

#[test]
fn a_script_is_a_program_only_if_its_reading_runs() {
    const CODE: &str = "def josephus(n, k): pass\ndef main(): raw_input()\n";
    assert_eq!(planned(&[("a.py", CODE)]), "josephus: josephus()");
    assert_eq!(planned(&[("a.py", &format!("{CODE}main()"))]), "josephus: a.py");
}

#[test]
fn a_number_may_have_a_name_from_typedef() {
    assert_eq!(
        planned(&[(
            "a.c",
            "typedef unsigned long long u64; u64 f(u64 n, u64 k) {} int g(u64* n) {}"
        )]),
        "josephus: f()"
    );
}

#[test]
fn several_candidates_are_named_and_never_guessed_between() {
    let plan = planned(&[("a.py", PYTHON_LIST), ("b.py", &PYTHON_LIST.replace("Tour", "Trip"))]);
    assert!(plan.starts_with("ring: several files have a list: a.py, b.py"), "{plan}");
}

#[test]
fn only_the_whole_word_makes_a_file_a_test() {
    for (own, test) in [("contest.py", "test_game.py"), ("latest.py", "GameTest.py")] {
        let files = [(test, "def josephus(n, k): pass"), (own, "def survivor(n, k): pass")];
        assert_eq!(planned(&files), "josephus: survivor()");
    }
}
