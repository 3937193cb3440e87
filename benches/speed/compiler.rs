//! `circle check` on each assignment and on two lists, beside the compiler alone on the same files.

use std::path::Path;

use crate::best_times;
use crate::source::{CIRCLE, pass};

/// This has the `conio.h` that the list in C includes.
const DRIVERS: &str = "../../../src/bin/circle/languages/drivers";
const RUNS: usize = 7;
/// The classes need a `main` to be linked with.
const MAIN: &str = "#include \"ArrayGame.h\"
#include \"LinkedGame.h\"
int main() { return ArrayGame(5, 3).completeGame() - LinkedGame(5, 3).completeGame(); }";

pub fn compare() {
    let out = tempfile::tempdir().unwrap();
    std::fs::write(out.path().join("main.cpp"), MAIN).unwrap();
    let out = out.path().display();
    println!("| Work | `circle` | Time | The compiler alone | Ratio |\n|---|---|--:|--:|--:|");
    for (language, folder, check, compiler, files) in [
        (
            "Java",
            "fixtures/java/src",
            "check .",
            "javac",
            format!("-d {out} Card.java CircularList.java NoChoice.java"),
        ),
        (
            "C++",
            "fixtures/cpp",
            "check . --groups all",
            "g++",
            format!("-I. -o {out}/game ArrayGame.cpp LinkedGame.cpp {out}/main.cpp"),
        ),
        (
            "A list in C",
            "tests/programs/rings",
            "check dozen.c",
            "gcc",
            format!("-idirafter {DRIVERS} -o {out}/list dozen.c"),
        ),
        (
            "A list in C++",
            "tests/programs/rings",
            "check template.cpp",
            "g++",
            format!("-o {out}/list template.cpp"),
        ),
    ] {
        let folder = Path::new(folder);
        let [ours, alone] =
            best_times(RUNS, [&|| pass(folder, CIRCLE, check), &|| pass(folder, compiler, &files)]);
        println!("| {language} | `{check}` | {ours:.2} s | {alone:.2} s | {:.1}x |", ours / alone);
    }
    println!();
}
