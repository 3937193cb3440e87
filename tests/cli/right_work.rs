//! Right programs that use the system in ordinary ways, inside the sandbox.

use crate::run::assert_has;
use crate::teacher::{Teacher, is_root, scores};
use crate::work::{Folder, has};

#[rustfmt::skip]
const PROGRAMS: [[&str; 3]; 4] = [
    ["javac", "Game.java", r#"import java.nio.file.*;
        class Game { static int josephus(int n, int k) throws Exception {
            Files.delete(Files.createTempFile("a", "b"));
            Files.write(Paths.get(System.getProperty("user.home"), "log"), new byte[1]);
            return n == 1 ? 0 : (josephus(n - 1, k) + k) % n; } }"#],
    ["cc", "game.c", "#include <stdio.h>
        int josephus(int n, int k) { fclose(tmpfile()); return n == 1 ? 0 : (josephus(n - 1, k) + k) % n; }"],
    ["node", "game.js", "const [n, k] = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(/\\s+/).map(Number);
        require('fs').copyFileSync('game.js', `copy${process.pid}`);
        let seat = 0;
        for (let i = 2; i <= n; i++) seat = (seat + k) % i;
        console.log(seat);"],
    ["python3", "game.py", "import getpass, shutil\ndef josephus(n, k):\n    shutil.copy2('game.py', getpass.getuser())\n    return 0 if n == 1 else (josephus(n - 1, k) + k) % n\n"],
];

#[test]
fn temporary_files_copies_a_home_a_name_and_dev_stdin_work() {
    for [_, file, code] in PROGRAMS.into_iter().filter(|[tool, ..]| has(tool)) {
        let folder = Folder::new();
        folder.write(&format!("ada/{file}"), code);
        // Another user cannot reach a Python in the home folder.
        let other_user = (is_root() && file != "game.py").then_some("--run-as nobody");
        for flags in [""].into_iter().chain(other_user) {
            let marks = Teacher::USUAL.grade(&folder, &format!("josephus ada --cases 3 {flags}"));
            assert_eq!(scores(&marks), "ada=3", "{file} {flags}: {marks}");
        }
    }
}

#[test]
fn work_that_the_sandbox_stops_gets_no_mark_and_is_told_why() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    let code = format!(
        "def josephus(n, k):\n    if n == 2 and k == 1: open({:?})\n    return 0 if n == 1 else (josephus(n - 1, k) + k) % n\n",
        folder.path("home/secret")
    );
    folder.write("ada/game.py", code);
    let marks = Teacher::USUAL.grade(&folder, "josephus ada --cases 30");
    assert_eq!(marks["submissions"][0]["no_mark"], true, "{marks}");
    assert_has(&marks.to_string(), "the sandbox seems to have refused");
}

#[test]
fn a_crash_in_a_module_has_its_line_whatever_the_paths_are() {
    if has("node") {
        let folder = Folder::new();
        let code = "export function josephus(n, k) {\n if (n == 1 && k == 2) null.x;\n return n < 2 ? 0 : (josephus(n - 1, k) + k) % n; }";
        folder.write("work/Übung 1.mjs", code).write("Zoë M/.made", "");
        let check =
            folder.circle("check josephus work --cases 30").env("TMPDIR", folder.path("Zoë M"));
        assert_has(&check.stdout(3), "It stopped in josephus() in Übung 1.mjs, line 2");
    }
}
