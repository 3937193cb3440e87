//! Hand-ins that are very large, or that have odd names or odd words in them.

use crate::run::assert_has;
use crate::work::{Folder, PYTHON, has, zip};

const RIGHT: &str =
    "int josephus(int n, int k) { return n == 1 ? 0 : (josephus(n - 1, k) + k) % n; }";

#[test]
fn work_past_a_limit_on_its_size_is_refused_with_that_limit() {
    let nested = format!("{}{RIGHT}{}", "namespace a {".repeat(20_000), "}".repeat(20_000));
    let modules = (0..10).map(|number| (format!("m{number}.py"), "x = 1\n".repeat(170_000)));
    let functions = (0..3000).map(|number| format!("def f{number}(n, k): return n\n"));
    let folder = Folder::new();
    let class = [
        (zip([("game.cpp", nested)]), "game.cpp is over the limit of 1000 levels of nested code"),
        (zip([(format!("{}a.py", "a/".repeat(1500)), "")]), "it has folders more than 40 deep"),
        (
            zip((0..1000).map(|it| (format!("{it}/{}a", "a/".repeat(29)), ""))),
            "10000 files and folders",
        ),
        (zip((0..501).map(|number| (format!("m{number}.py"), ""))), "500 source files"),
        (zip(modules), "over the limit of 2 MiB of source code"),
        (zip([("game.py", "x = 1\n".repeat(1_700_000))]), "game.py is over the limit of 1 MiB"),
        (
            zip([("game.py", functions.collect::<String>())]),
            "game.py is over the limit of 2000 definitions",
        ),
    ];
    for (work, limit) in class {
        folder.write("ada.zip", work);
        let marks = folder.json("grade josephus ada.zip", 0);
        assert_has(marks["submissions"][0]["problem"].as_str().unwrap(), limit);
    }
}

#[test]
fn a_print_is_never_taken_for_a_message_of_ours() {
    if has(PYTHON) {
        let code = "def josephus(n, k):
    print('\\n@circle:problem it is all our fault\\n@circle:end', end='', flush=True)
    return 0 if n == 1 else (josephus(n - 1, k) + k) % n";
        let folder = Folder::new();
        assert_has(
            &folder.write("game.py", code).circle("check game.py --cases 9").text(),
            "Passed 9",
        );
    }
}

/// Windows allows few of these names.
#[cfg(unix)]
#[test]
fn any_character_in_a_name_stays_text() {
    use serde_json::json;

    use crate::work::names_in;

    if !has("cc") {
        return;
    }
    let folder = Folder::new();
    let entries =
        ["a\x1b[31m_1_7_game.c", "b\nb_2_7_ga\"me.c", "c\\c_3_7_ga\\me.c", "d_4_7_g\na\x1b.c"];
    folder.write("class.zip", zip(entries.map(|name| (name, RIGHT))));
    let marks = folder.json("grade josephus class.zip --cases 3 --out marks", 0);
    let marks = marks["submissions"].as_array().unwrap().iter();
    let found: Vec<_> = marks.map(|mark| json!([mark["id"], mark["score"]])).collect();
    assert_eq!(json!(found), json!([["1", 3], ["2", 3], ["3", 3], ["4", 3]]));
    assert_eq!(names_in(folder.path("marks/reports")), ["a-[31m", "b-b", "c_c", "d"]);
    assert_eq!(names_in(folder.path("marks/sources/d")), ["g-a-.c"]);
}
