//! Work that loses points beside code that no test used, and starter files that were left untouched.

use std::fs;

use crate::run::assert_has;
use crate::work::{Folder, PYTHON, attention, has, zip};

const GRADE: &str = "--provide starter --cases 6 --out marks";

fn scores(folder: &Folder) -> Vec<String> {
    let score = |row: &str| row.rsplit(',').nth(1).unwrap().to_owned();
    folder.read("marks/grades.csv").lines().skip(1).map(score).collect()
}

#[test]
fn an_untouched_starter_never_wins() {
    if !has("javac") {
        return;
    }
    let folder = Folder::new();
    for name in ["starter", "ada", "bo", "cy", "di"] {
        folder.copy("fixtures/starter/java", name);
    }
    let right = |name| fs::read_to_string(format!("fixtures/java/src/{name}.java")).unwrap();
    let all = ["Card", "CircularList", "NoChoice"];
    folder.copy("fixtures/java/src", "ada/src");
    folder.write("bo/final.zip", zip(all.map(|name| (format!("{name}.java"), right(name)))));
    // The game uses the finished list, but the test of the list does not.
    for name in all {
        let renamed = |text: &str| text.replace("CircularList", "MyCircularList");
        folder.write(&renamed(&format!("cy/{name}.java")), renamed(&right(name)));
        let renamed = |text: &str| text.replace("NoChoice", "NoChoiceGame");
        folder.write(&renamed(&format!("di/{name}.java")), renamed(&right(name)));
    }
    let marks = folder.json(&format!("grade list,nochoice ada bo cy di {GRADE}"), 0);
    assert_eq!(scores(&folder), ["15", "15", "", ""]);
    assert_eq!(attention(&folder, "marks"), ["cy,,,no,unused_code", "di,,,no,unused_code"]);
    assert_has(&folder.read("marks/attention.csv"), "used MyCircularList.java\n");
    assert_has(&folder.read("marks/reports/di/feedback.txt"), "NoChoiceGame.java");
    assert_eq!(marks["submissions"][2]["no_mark"], true);
    assert_has(&folder.circle("check list bo --provide starter --cases 6").text(), "final.zip");
}

#[test]
fn the_starters_methods_give_way_and_its_headers_are_called_the_teachers() {
    if !has("c++") {
        return;
    }
    let folder = Folder::new();
    folder.copy("fixtures/starter/cpp", "starter").copy("fixtures/cpp", "ada");
    let methods = folder.read("ada/ArrayGame.cpp");
    folder.write("bo/ArrayGame.cpp", &methods);
    let header = folder.read("ada/ArrayGame.h") + &methods.replace("#include \"ArrayGame.h\"", "");
    folder.write("ada/ArrayGame.h", header);
    fs::remove_file(folder.path("ada/ArrayGame.cpp")).unwrap();
    folder.circle(&format!("grade survivor ada bo --points array=1 --impl array {GRADE}")).text();
    assert_eq!(scores(&folder), ["1", "0"]);
    assert_eq!(attention(&folder, "marks"), ["bo,,0,yes,does_not_compile"]);
    let feedback = folder.read("marks/reports/bo/feedback.txt");
    assert_has(&feedback, "ArrayGame.h is the teacher's");
    assert_has(&feedback, "the teacher's were used: ArrayGame.h, Game.h.");
}

#[test]
fn code_in_any_place_is_listed_if_points_were_lost_and_a_main_that_was_passed_over_always_is() {
    if !has(PYTHON) {
        return;
    }
    let right = "def josephus(n, k):\n    return 0 if n == 1 else (josephus(n - 1, k) + k) % n\n";
    let slip = right.replace("return 0", "return int(k == 1)");
    let folder = Folder::new();
    for name in ["ada", "bo", "cy", "di"] {
        folder.write(&format!("{name}/game.py"), &slip);
    }
    folder.write("ada/copy.zip", zip([("game.py", &slip)])).write("ada/readme.txt", "By Ada");
    folder.write("bo/build/game.py", right).write("cy/fixed.txt", right).write("di/new.zip", "cut");
    folder.write("ed/game.py", right).write("ed/old.rar", "");
    let main = "n, k = map(int, input().split())\nprint(n / 2)\n";
    folder.write("flo/game.py", format!("{right}{main}"));
    folder.circle("grade josephus ada bo cy di ed flo --cases 9 --out marks").text();
    let rows = ["bo,,2", "cy,,2", "di,,2", "flo,,3"].map(|row| format!("{row},yes,unused_code"));
    assert_eq!(attention(&folder, "marks"), rows);
    assert!(folder.path("marks/sources/bo/build/game.py").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn code_that_stops_itself_is_no_fault_of_the_machine() {
    if !has("cc") {
        return;
    }
    let game = |what| {
        let answer = "return n == 1 ? 0 : (josephus(n - 1, k) + k) % n;";
        format!(
            "#include <signal.h>\n#include <unistd.h>\nint josephus(int n, int k) {{ if (k == 1) {{ {what} }} {answer} }}"
        )
    };
    let folder = Folder::new();
    folder.write("ada/game.c", game("kill(getpid(), SIGKILL);"));
    folder.write("bo/game.c", game("if (vfork() == 0) sleep(600);"));
    folder.write("cy/game.c", game("")).write("cy/a\tb", "file").write("cy/a-b/c", "");
    folder.circle("grade josephus ada bo cy --cases 6 --timeout 500ms --out marks").text();
    assert_eq!(scores(&folder), ["2", "2", "3"]);
    assert_eq!(folder.read("marks/sources/cy/_a-b"), "file");
}
