//! Finds the source files that a test leaves unused. If it fails, one of them may be what the student meant.

use itertools::Itertools;

use super::assignment::classes_of;
use super::functions;
use crate::exercises::game::Game;
use crate::io::regex;
use crate::languages::language::{Role, SourceFile};
use crate::languages::needs::files_for;
use crate::languages::outline::Outline;
use crate::process::call::Class;
use crate::vocabulary::{self, plain};
use crate::work::sources::Sources;

/// Testing libraries start the code that has these tokens.
const TEST_MARKS: [&str; 5] = ["junit", "@ Test", "TEST (", "TEST_F (", "TEST_CASE ("];

/// What is done with one game.
pub struct Test<'a> {
    pub game: Game,
    /// The flags may leave out one of the game's classes.
    pub classes: Vec<&'static Class>,
    pub used: Vec<&'a SourceFile>,
}

/// Lists the unused files for each of `tests`.
pub fn files<'a>(sources: &'a Sources, tests: &[Test<'a>]) -> Vec<Vec<&'a SourceFile>> {
    let all = &sources.files;
    let is_of_another_class = |file: &SourceFile| {
        let is_tested = |class: &&Class| {
            tests.iter().flat_map(|test| &test.classes).any(|it| it.name == class.name)
        };
        let classes = Game::ALL.into_iter().flat_map(classes_of);
        classes.filter(|class| !is_tested(class)).any(|class| file.is_part_of(class.name))
    };
    let is_in =
        |files: &[&SourceFile], file: &SourceFile| files.iter().any(|it| file.reads_as(&it.text));
    let own = all
        .iter()
        .filter(|file| file.role <= Role::InFolder && !sources.starter.has(file))
        .collect_vec();
    let mut explained = tests.iter().flat_map(|test| test.used.clone()).collect_vec();
    let starts = all
        .iter()
        .filter(|file| file.role != Role::Beside && (is_driver(file) || is_of_another_class(file)));
    explained.extend(starts.flat_map(|file| files_for(all, file)));
    let for_test = |test: &Test<'a>| {
        let of_its_game = tests
            .iter()
            .filter(|it| it.game == test.game)
            .flat_map(|it| it.used.clone())
            .collect_vec();
        // Another game or a driver may use a file that should have been tested itself.
        let is_rival =
            |file| !is_in(&of_its_game, file) && !is_of_another_class(file) && test.could_be(file);
        own.iter()
            .copied()
            .filter(|file| is_rival(file) || (has_code(file) && !is_in(&explained, file)))
            .collect()
    };
    tests.iter().map(for_test).collect()
}

/// Test drivers, menus and the templates of IDEs all start by themselves.
fn is_driver(file: &SourceFile) -> bool {
    file.functions().any(|function| function.name == "main")
        || TEST_MARKS.iter().any(|mark| file.outline.code.has(mark))
        || vocabulary::DRIVER.are_in(&file.stem())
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

    /// Each of `tests` is a game, and the place of the file in which it starts.
    fn unused(files: &[(&str, &str)], tests: &[(Game, usize)]) -> Vec<String> {
        let sources = Sources::of(files);
        let all = &sources.files;
        let test = |&(game, first): &(Game, usize)| {
            let classes = classes_of(game).iter().take(1).collect();
            Test { game, classes, used: files_for(all, &all[first]) }
        };
        let tests = tests.iter().map(test).collect_vec();
        super::files(&sources, &tests).concat().iter().map(|file| file.name()).unique().collect()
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
        assert_eq!(found, ["MyList.java", "Ring.java", "Deck.java", "Game.java"]);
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
}
