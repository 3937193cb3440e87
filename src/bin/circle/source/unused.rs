//! Finds code that no test used. If the work has lost points, that code may be what the student meant.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::archive::{is_archive, is_other_archive};
use super::check::Checked;
use super::find::classes_of;
use super::functions;
use super::work::{MAX_FILE_BYTES, Work, harmless};
use crate::exercises::game::Game;
use crate::io::file::extension;
use crate::io::name::{mentions, plain};
use crate::io::{regex, text};
use crate::languages::language::{Role, SourceFile};
use crate::languages::list::{language_of, other_language};
use crate::languages::needs::files_for;
use crate::languages::outline::Outline;
use crate::process::call::Class;

/// An editor may add one of these endings to the name of a source file.
const DOCUMENTS: [&str; 6] = ["txt", "rtf", "doc", "docx", "odt", "pdf"];
/// Testing libraries start the code that has these tokens.
const TEST_MARKS: [&str; 5] = ["junit", "@ Test", "TEST (", "TEST_F (", "TEST_CASE ("];

/// What was done with one game.
struct Test<'a> {
    game: Game,
    /// The flags may leave out one of the game's classes.
    classes: Vec<&'static Class>,
    used: Vec<&'a SourceFile>,
    passed: bool,
}

/// Lists the files and the archives of `work` that the teacher should look at, beside these `results`.
pub fn files(work: &Work, results: &[Checked<'_>]) -> Result<Vec<PathBuf>> {
    let tests = results.iter().map(|checked| Test {
        game: checked.suite.game(),
        classes: checked.suite.classes(),
        used: results
            .iter()
            .filter(|it| it.suite.game() == checked.suite.game())
            .flat_map(Checked::files)
            .collect(),
        passed: checked.verdict.passed(),
    });
    let tests = tests.collect_vec();
    let read = among(&work.files, &tests).filter(|file| !work.starter.has(file));
    let mut unread = work.submission.files()?;
    unread.retain(|path| work.files.iter().all(|file| file.path != harmless(path)));
    unread.retain(|path| {
        let (is_text, is_named_as_code) =
            (["", "txt"].contains(&&*extension(path)), may_hold_code(path));
        let whole = work.submission.root().join(path);
        let is_small = whole.metadata().is_ok_and(|file| file.len() <= MAX_FILE_BYTES);
        if !is_small || !(is_text || language_of(path).is_some()) {
            return is_named_as_code;
        }
        let text = text::decode(&fs::read(whole).unwrap_or_default()).text;
        (is_named_as_code || looks_like_code(&text))
            && !work.files.iter().any(|it| it.reads_as(&text))
    });
    unread.extend(work.submission.left_out.iter().filter(|path| may_hold_code(path)).cloned());
    Ok(read.map(|file| file.path.clone()).chain(unread).unique().collect())
}

fn may_hold_code(path: &Path) -> bool {
    let is_code = |path: &Path| language_of(path).is_some() || other_language(path).is_some();
    let is_saved_as_text =
        DOCUMENTS.contains(&&*extension(path)) && is_code(&path.with_extension(""));
    is_code(path) || is_saved_as_text || is_archive(path) || is_other_archive(path)
}

/// A readme may quote a few lines of code.
fn looks_like_code(text: &str) -> bool {
    let statement = regex(r"[;{}]\s*$|^\s*(def|return) ");
    let statements = text.lines().filter(|line| statement.is_match(line)).count();
    statements > 1 && 3 * statements > text.lines().count()
}

fn among<'a>(all: &'a [SourceFile], tests: &[Test<'a>]) -> impl Iterator<Item = &'a SourceFile> {
    let is_of_another_class = |file: &SourceFile| {
        let is_tested = |class: &&Class| {
            tests.iter().flat_map(|test| &test.classes).any(|tested| tested.name == class.name)
        };
        let classes = Game::ALL.into_iter().flat_map(classes_of);
        classes.filter(|class| !is_tested(class)).any(|class| file.is_part_of(class.name))
    };
    let starts = all.iter().filter(|file| is_driver(file) || is_of_another_class(file));
    let mut explained = starts.flat_map(|file| files_for(all, file)).collect_vec();
    explained.extend(tests.iter().flat_map(|test| &test.used));
    let is_unused = move |file: &&SourceFile| {
        let is_in = |files: &[&SourceFile]| files.iter().any(|other| file.reads_as(&other.text));
        // Another game or a driver may use a file that should have been tested itself.
        let is_rival = |test: &Test<'_>| !test.passed && !is_in(&test.used) && test.could_be(file);
        let is_rival = !is_of_another_class(file) && tests.iter().any(is_rival);
        file.role != Role::Provided && (is_rival || (has_code(file) && !is_in(&explained)))
    };
    all.iter().filter(is_unused).collect_vec().into_iter()
}

/// Test drivers, menus and the templates of IDEs all start by themselves.
fn is_driver(file: &SourceFile) -> bool {
    file.functions().any(|function| function.name == "main")
        || TEST_MARKS.iter().any(|mark| file.outline.code.has(mark))
        || mentions(&file.stem(), "tester|driver|menu")
        || (file.language.traits.is_script && file.types().all(|it| it.name.contains("Test")))
}

fn has_code(file: &SourceFile) -> bool {
    let Outline { functions, tree, code, .. } = &file.outline;
    !functions.is_empty() || (tree.root_node().has_error() && code.has("{"))
}

impl Test<'_> {
    /// Tells whether `file` looks like a solution of the game, under any name.
    fn could_be(&self, file: &SourceFile) -> bool {
        let is_like = |class: &&Class| {
            let methods = file.functions().filter(|it| it.owner().is_some());
            let names = methods.map(|method| plain(&method.name)).collect_vec();
            let missing = class.methods.iter().filter(|(name, _)| !names.contains(&plain(name)));
            // A class that uses the tested one may pass on all its methods.
            let is_user = file.outline.code.has(class.name) && !file.is_part_of(class.name);
            !is_user && missing.count() <= if class.base.is_some() { 2 } else { 1 }
        };
        match self.game {
            Game::NoChoice => regex(r#"gives ?["'%{$]"#).is_match(&file.text),
            Game::Josephus | Game::Ring => functions::may_play(file),
            Game::List | Game::Survivor => self.classes.iter().any(is_like),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const METHODS: &str = "void add(T v) {} T current() {} void next() {} T remove() {}";

    fn list(name: &str) -> String {
        format!("class {name}<T> {{ {METHODS} }}")
    }

    /// Each of `tests` is a failed game, and the place of the file in which it starts.
    fn unused(files: &[(&str, &str)], tests: &[(Game, usize)]) -> Vec<String> {
        let all = SourceFile::all(files);
        let test = |&(game, first): &(Game, usize)| {
            let classes = classes_of(game).iter().take(1).collect();
            Test { game, classes, used: files_for(&all, &all[first]), passed: false }
        };
        let tests = tests.iter().map(test).collect_vec();
        among(&all, &tests).map(|file| file.path.display().to_string()).collect()
    }

    #[test]
    fn drivers_their_helpers_copies_and_other_games_do_not_count() {
        let files = [
            ("CircularList.java", &*list("CircularList")),
            ("backup/CircularList.java", &list("CircularList")),
            ("Main.java", "class Main { static void main(String[] a) { new Timer(); } }"),
            ("Timer.java", "class Timer { long now() { return 0; } }"),
            ("ListTest.java", "class ListTest { @Test void adds() {} }"),
            ("module-info.java", "module lab {}"),
            ("NoChoice.java", "class NoChoice { Pile pile; void main() { f(\" gives \"); } }"),
            ("Pile.java", &format!("class Pile {{ CircularList<T> cards; {METHODS} }}")),
            ("pch.h", "#pragma once"),
            ("try_it.py", "def test_add():\n    print(1)\n"),
        ];
        assert_eq!(unused(&files, &[(Game::List, 0)]), [""; 0]);
    }

    #[test]
    fn a_solution_counts_even_if_it_has_a_main_or_another_game_uses_it() {
        let with_main = list("Ring").replace('{', "{ void main() {}");
        let files = [
            ("CircularList.java", &*list("CircularList")),
            ("NoChoice.java", "class NoChoice { MyList<Card> pile; void main() {} }"),
            ("MyList.java", &list("MyList")),
            ("Ring.java", &with_main),
            ("Game.java", "class Game { void main() { f(loser + \" gives \" + card); } }"),
            ("Deck.java", "class Deck { void deal() {} }"),
        ];
        let found = unused(&files, &[(Game::List, 0), (Game::NoChoice, 1)]);
        assert_eq!(found, ["MyList.java", "Ring.java", "Game.java", "Deck.java"]);
    }

    #[test]
    fn a_class_that_the_flags_leave_out_does_not_count() {
        let game =
            |name| format!("struct {name} {{ int playRound() {{}} int completeGame() {{}} }};");
        let files = [
            ("ArrayGame.h", &*game("ArrayGame")),
            ("LinkedGame.h", &game("LinkedGame")),
            ("Array2.h", &game("Array2")),
            (
                "menu.cpp",
                "#include \"Array2.h\"\nvoid playRound() {} void completeGame() {} int main() {}",
            ),
        ];
        assert_eq!(unused(&files, &[(Game::Survivor, 0)]), ["Array2.h"]);
    }

    #[test]
    fn a_second_josephus_function_counts_and_a_test_of_it_does_not() {
        let files = [
            ("a.py", "def josephus(n, k): return 0"),
            ("final.py", "def play(n, k): return 1"),
            ("test_a.py", "import a\ndef check(n, k): assert a.josephus(n, k)"),
        ];
        assert_eq!(unused(&files, &[(Game::Josephus, 0)]), ["final.py"]);
    }

    #[test]
    fn archives_other_languages_and_code_saved_as_a_document_may_hold_code() {
        for name in ["lab.rar", "lab.zip", "List.kt", "List.java.txt", "out/List.java"] {
            assert!(may_hold_code(Path::new(name)), "{name}");
        }
        for name in ["readme.txt", "List.class", "List.java.bak", "lib/junit.jar", "Makefile"] {
            assert!(!may_hold_code(Path::new(name)), "{name}");
        }
        assert!(looks_like_code("// My list\nclass List {\r\n  int size;\r\n}\r\n"));
        assert!(!looks_like_code(
            "To try it, write\n  list.add(1);\n  list.next();\n\nTimes:\n1 s\n"
        ));
    }
}
