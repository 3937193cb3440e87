//! Right work that only some compilers take as it is. `.ci/toolchains` runs these with old and new tools.

use std::process::Command;

use serde_json::Value;

use crate::run::assert_has;
use crate::work::{Folder, PYTHON, has};

#[track_caller]
fn check(file: &str, code: &str, status: i32) -> Value {
    Folder::new().write(file, code).json(&format!("check josephus {file} --cases 12"), status)
}

/// Gives the first number of a tool's version. That of Java 8 is 1.
fn major(tool: &str, flag: &str) -> u32 {
    let output = Command::new(tool).arg(flag).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    text.split(|c: char| !c.is_ascii_digit()).find_map(|number| number.parse().ok()).unwrap()
}

#[test]
fn every_form_of_main_in_java_passes() {
    const BODY: &str = "{ java.util.Scanner in = new java.util.Scanner(System.in); int n = in.nextInt(), k = in.nextInt();
        int seat = 0; for (int i = 2; i <= n; i++) seat = (seat + k) % i; System.out.println(seat); }";
    if !has("javac") {
        return;
    }
    for head in ["void main()", "static void main()", "void main(String[] args)"] {
        assert!(
            check("Game.java", &format!("class Game {{ {head} {BODY} }}"), 0)["source"]["call"]
                .is_null()
        );
    }
    let without_class = format!("record Unused(int seat) {{}}\nvoid main() {BODY}");
    if major("javac", "-version") >= 25 {
        check("my-game.java", &without_class, 0);
        let lines = "void main() { int n = Integer.parseInt(IO.readln()), k = Integer.parseInt(IO.readln()); IO.println(seat(n, k)); }
            int seat(int n, int k) { return n == 1 ? 0 : (seat(n - 1, k) + k) % n; }";
        assert!(check("Game.java", lines, 0)["source"]["call"].is_null());
    } else {
        let folder = Folder::new();
        folder.write("ada/Game.java", without_class);
        let marks = folder.json("grade josephus ada", 0)["submissions"][0].take();
        assert_has(marks["problem"].as_str().unwrap(), "needs Java 25");
        assert_eq!(marks["attention"][0], "not_tested");
    }
}

#[test]
fn c_and_cpp_pass_if_some_usual_standard_takes_them() {
    const PLAY: &str = r#"int n, k, seat = 0; scanf("%d %d", &n, &k); for (int i = 2; i <= n; i++) seat = (seat + k) % i;"#;
    const SHOW: &str = r#"printf("%d", seat);"#;
    for (file, top, end) in [
        ("a.c", "#include <stdio.h>\n", "if (n < 0) return;"),
        ("a.cpp", "#include <cstdio>\n", "if (n < 0) return;"),
        ("a.cpp", "#include <cstdio>\n", "register int unused = 0;"),
        ("a.cpp", "#include <cstdio>\n", "long long wide = n; int narrow[] = {wide, 1.5};"),
        (
            "a.cpp",
            "#include <iostream>\n#include <vector>\nusing namespace std; int size;\n",
            "size = n;",
        ),
        ("a.cpp", "#include <bits/stdc++.h>\n", "assert(n > 0);"),
    ] {
        if has("c++") {
            check(file, &format!("{top}int main() {{ {PLAY} {SHOW} {end} }}"), 0);
        }
    }
    let newest = format!(
        "#include <cstdio>\n#include <print>\nint main() {{ {PLAY} std::println(\"{{}}\", seat); }}"
    );
    let folder = Folder::new();
    folder.write("a.cpp", &newest);
    let compiler = std::env::var("CXX").unwrap_or("c++".to_owned());
    let mut words = compiler.split(' ').chain(["-std=c++23", "-fsyntax-only"]);
    let alone = Command::new(words.next().unwrap()).args(words).arg(folder.path("a.cpp")).output();
    if alone.is_ok_and(|output| output.status.success()) {
        check("a.cpp", &newest, 0);
    }
}

#[test]
fn a_script_may_wait_at_its_top_or_have_the_name_of_a_library() {
    if has("node") && major("node", "--version") > 14 {
        let code = "function josephus(n, k) { return n == 1 ? 0 : (josephus(n - 1, k) + k) % n; }
            console.log(await Promise.resolve(josephus(7, 3)));";
        check("a.js", code, 0);
    }
    if has(PYTHON) {
        let code = "def josephus(n, k):\n    return 0 if n == 1 else (josephus(n - 1, k) + k) % n";
        for file in ["operator.py", "json.py", "types.py"] {
            check(file, code, 0);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_tool_that_is_too_old_is_an_error_and_no_mark() {
    let folder = Folder::new();
    folder.write("a.cpp", "int josephus(int n, int k) { return 1; }");
    folder.write(
        "old",
        "[ \"$1\" = -dumpversion ] && echo Some 64-Bit warning && echo 4.8.5 && exit\necho 'error: no such flag'; exit 1",
    );
    for command in ["check", "grade"] {
        let compiler = format!("sh {}", folder.path("old").display());
        let ran = folder.circle(&format!("{command} josephus a.cpp")).env("CXX", compiler).run();
        assert_has(&ran.stderr, "the version 4.8, which is too old; install GCC 9 or Clang 9");
        assert_eq!(ran.status, Some(1));
    }
}
