use itertools::Itertools;

use super::shape::{Holder, Start};
use super::write::Writer;
use super::{node, read};
use crate::languages::language::SourceFile;

const NODE: &str = "typedef struct node { int data; struct node* next; } node;";

/// Gives the calls as the author would write them, with a `#` for each number, or why a function is left out.
fn calls(list: &Holder<'_>, files: &[&SourceFile]) -> String {
    let writer = Writer::for_report(list, files);
    let mut all = list.functions.iter().map(|(function, ways)| match ways {
        Ok(ways) => {
            let reads = ways
                .iter()
                .flat_map(|way| &way.usage.slots)
                .filter(|it| it.form.is_none())
                .map(|it| &it.name)
                .join("");
            writer
                .call(&ways[0], &writer.arguments(&ways[0], &["#".into(), "#".into()], "n", "out"))
                + &reads
        }
        Err(why) => format!("{}: {why:?}", function.name),
    });
    all.join("; ")
}

fn read(name: &str, code: &str) -> (String, Start) {
    let all = SourceFile::all(&[(
        name,
        &if name.contains(".c") { format!("{NODE}\n{code}") } else { code.to_owned() },
    )]);
    let files = [&all[0]];
    let list = read::functions(&files, &node::all(&files)).unwrap();
    (calls(&list, &files), list.start)
}

#[test]
fn each_shape_is_called_as_its_author_calls_it() {
    for (name, code, wanted) in [
        (
            "a.c",
            "void add(node** head, int v) { node* new; } void delete(int v, node** head) {}",
            "add(&head, #); delete(#, &head)",
        ),
        (
            "a.cpp",
            "void add(node*& head, node*& tail, int v) {} void show(node* tail) {}",
            "add(head, tail, #); show(tail)",
        ),
        (
            "a.c",
            "node* add(node* p, int v) { return p; } int main() { last = add(last, 1); }",
            "last = add(last, #)",
        ),
        (
            "a.c",
            "node* find(node* head, int v) { return head; } node* pop(node* head) { return 0; }",
            "find(head, #); pop(head)",
        ),
        (
            "a.c",
            "typedef struct { node* first; } ring; void add(ring* r, int v) {} int main() { add(&all, 1); }",
            "add(&all, #)",
        ),
        (
            "a.c",
            "node *spare, *head; void add(int v) { head = spare; } int other(int v) {}",
            "add(#)",
        ),
        ("a.c", "node* head; void add() { scanf(\"%d %d\", &pos, &head->data); }", "add()posdata"),
        (
            "a.cpp",
            "void create(node*& head, int all[], int n) {} bool get(node* head, int i, int& e) { e = 1; }",
            "create(head, #, n); get(head, #, out)",
        ),
        (
            "a.py",
            "class N:\n def __init__(s): s.next = None\ndef add(head, v):\n return head",
            "head = add(head, #)",
        ),
        (
            "A.java",
            "class A { class N { N next; } static N add(N last, int v) { return last; } }",
            "last = add(last, #)",
        ),
    ] {
        assert_eq!(read(name, code).0, wanted, "{code}");
    }
}

#[test]
fn a_function_that_cannot_be_judged_alone_is_left_out() {
    for (code, wanted) in [
        (
            "void cut(node** head) {} void pop(node** head) { cut(head); } int main() { pop(&head); }",
            "cut: Helper; pop(&head)",
        ),
        (
            "int n; void show(node* head) { f(n); } int main() { scanf(\"%d\", &n); show(head); }",
            "show: NeedsMain",
        ),
        ("void add(node** head) { scanf(\"%d\", &c); switch (c) { case 1: ; } }", "add: Menu"),
        ("void add(node** head, int v) { main(); }", "add: CallsMain"),
        ("void free_list(node* head) {}", "free_list: EndsTheList"),
        ("void add(node** head, struct pizza v) {}", "add: Arguments"),
    ] {
        assert_eq!(read("a.c", code).0, wanted, "{code}");
    }
}

#[test]
fn main_shows_how_a_list_starts() {
    let start = |test: &str, main: &str| {
        read(
            "a.c",
            &format!("void add(node* head) {{ while (p {test}); }} int main() {{ {main} }}"),
        )
        .1
    };
    assert_eq!(start("!= head", ""), Start::EmptyOrOneNode);
    assert_eq!(start("!= head", "head->next = head;"), Start::Sentinel);
    assert_eq!(start("!= head", "head->data = 7; head->next = head;"), Start::OneNode);
    assert_eq!(start("!= NULL", "head->data = 7; head->next = second;"), Start::Empty);
}
