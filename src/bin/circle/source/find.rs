//! Finds the assignments' classes, and whole programs, among the files of the work.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;

use super::archive::{is_archive, is_other_archive};
use super::language::{Language, other_language};
use super::needs::{files_for, files_without, is_imported_by};
use super::target::{LIST_CLASS, Target};
use super::work::{Role, SourceFile, Work};
use crate::exercises::game::Game;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::io::file::file_name;
use crate::process::runner::{Problem, ProblemKind};

/// A class or a file with one of these in its name belongs to that game.
const NAMES: [(Game, &str); 4] = [
    (Game::NoChoice, "nochoice"),
    (Game::List, "circularlist"),
    (Game::Survivor, "arraygame"),
    (Game::Survivor, "linkedgame"),
];

/// Lists the games whose classes are in the work, or else `josephus`.
pub fn games(work: &Work) -> Vec<Game> {
    let is_of = |game, file: &SourceFile| match game {
        Game::List => is_list(file),
        Game::NoChoice => {
            file.types().map(|defined| &defined.name).chain([&file.stem()]).any(is_nochoice)
        }
        Game::Survivor => SURVIVOR_CLASSES.iter().any(|class| is_part_of(file, class)),
        Game::Josephus => false,
    };
    let is_found = |&game: &Game| own_files(work).any(|file| is_of(game, file));
    let games = Game::ALL.into_iter().filter(is_found).collect_vec();
    if games.is_empty() { vec![Game::Josephus] } else { games }
}

/// Finds the assignment's classes, or else the game's whole program.
pub fn target(work: &Work, game: Game) -> Result<Target<'_>> {
    if game == Game::List {
        let lists = own_files(work).filter(|file| is_list(file));
        if let Some(file) = only(lists, |file| file, "the class CircularList")? {
            return Ok(Target::List { file, class: file.full_name_of(LIST_CLASS) });
        }
    } else if game == Game::Survivor {
        let [array, linked] = SURVIVOR_CLASSES.map(|class| survivor_class(work, class));
        let classes = [array?, linked?];
        if classes.iter().any(Option::is_some) {
            return Ok(Target::Classes(classes));
        }
    }
    let wanted = match game {
        Game::List => "no Java class CircularList, and no other program with a main",
        Game::Survivor => "no C++ class ArrayGame or LinkedGame, and no other program with a main",
        _ => "no NoChoice with a main, and no other program with one",
    };
    let missing = || match is_left_out(work, game) {
        true => nothing_found(work, wanted).of_kind(ProblemKind::NotWritten),
        false => nothing_found(work, wanted),
    };
    Ok(program(work, game)?.ok_or_else(missing)?)
}

/// Tells whether the work has another game, and nothing that could be this one in a form that we miss.
fn is_left_out(work: &Work, game: Game) -> bool {
    // The first words are looked for in names, and the second in the code's own text.
    let (names, phrases): (&[_], &[_]) = match game {
        Game::List => (&["list", "circular"], &[]),
        Game::NoChoice => (&["choice"], &["gives \"", "gives %"]),
        Game::Survivor | Game::Josephus => (&["game", "surviv", "joseph"], &[]),
    };
    let is_named = |name: &str| names.iter().any(|word| plain(name).contains(word));
    let has_trace = |file: &SourceFile| {
        file.types().any(|defined| is_named(&defined.name))
            || phrases.iter().any(|phrase| file.text.contains(phrase))
    };
    let could_hide_it = |path: &PathBuf| {
        let is_provided =
            work.files.iter().any(|file| file.path == *path && file.role == Role::Provided);
        let is_closed =
            is_other_archive(path) || is_archive(path) || other_language(path).is_some();
        is_closed || (is_named(&file_name(path)) && !is_provided)
    };
    games(work) != [Game::Josephus]
        && work.unread.is_none()
        && work.submission.remark().is_none()
        && !own_files(work).any(has_trace)
        && work.submission.files().is_ok_and(|files| !files.iter().any(could_hide_it))
}

/// Finds the only program that can be meant for `game`. For `josephus` it must read something.
pub fn program(work: &Work, game: Game) -> Result<Option<Target<'_>>> {
    let best_role = own_files(work).next().map(|file| file.role);
    let (mut programs, started) = (Vec::new(), Instant::now());
    for file in work.files.iter().filter(|file| file.role != Role::Beside) {
        for class in mains(work, file, started)? {
            work.check_reading(started)?;
            let names = plain(&format!("{} {}", file.stem(), class.join(" ")));
            let owner = NAMES.iter().find(|(_, name)| names.contains(name)).map(|&(game, _)| game);
            let fits = match game {
                Game::Josephus => {
                    (owner.is_none() || file.role == Role::Named)
                        && Some(file.role) == best_role
                        && reads_input(work, file)
                }
                _ if owner.is_some_and(|owner| owner != game) => false,
                // The teacher's driver may be provided, but it needs work of the student's own to drive.
                _ if file.role == Role::Provided => {
                    owner != Some(Game::NoChoice)
                        && files_for(work, file).iter().any(|file| file.role != Role::Provided)
                }
                _ => true,
            };
            let is_exact = class.iter().chain([&file.stem()]).any(is_nochoice);
            programs.extend(fits.then_some(((!is_exact, owner.is_none()), file, class)));
        }
    }
    let programs = programs.into_iter().min_set_by_key(|&(naming, file, _)| (file.role, naming));
    let program = only(programs.into_iter(), |&(_, file, _)| file, "a main")?;
    Ok(program.map(|(_, file, class)| Target::Program { file, class }))
}

/// Lists the classes around each `main` of `file`. A script is one if it reads input, and is no module.
fn mains(work: &Work, file: &SourceFile, started: Instant) -> Result<Vec<Vec<String>>> {
    if !file.language.is_script() {
        let mains = file.functions().filter(|function| function.name == "main");
        return Ok(mains.map(|main| main.owners.clone()).collect());
    }
    work.check_reading(started)?;
    // A script that imports this one reads input through it, and is the better program.
    let mut users = work.files.iter().filter(|user| user.role != Role::Beside);
    let is_program = !users.any(|user| is_imported_by(user, file)) && reads_input(work, file);
    Ok(Vec::from_iter(is_program.then(Vec::new)))
}

fn reads_input(work: &Work, file: &SourceFile) -> bool {
    file.outline.reads_input || files_for(work, file).iter().any(|file| file.outline.reads_input)
}

/// Gives the files in which the code to test is looked for: first those that are named.
pub fn own_files(work: &Work) -> impl Iterator<Item = &SourceFile> {
    work.files.iter().filter(|file| file.role <= Role::InFolder).sorted_by_key(|file| file.role)
}

/// Picks the one candidate that can be meant. A named file wins, and exact copies count once.
pub fn only<'a, T>(
    candidates: impl Iterator<Item = T>,
    file: impl Fn(&T) -> &'a SourceFile,
    what: &str,
) -> Result<Option<T>, Problem> {
    let best =
        candidates.min_set_by_key(|candidate| (file(candidate).role, file(candidate).zip_depth()));
    let best = best.into_iter().unique_by(|candidate| &file(candidate).text).collect_vec();
    if best.len() > 1 {
        let files = best.iter().map(|candidate| file(candidate).path.display()).take(10).join(", ");
        let problem = Problem::new(format!("several files have {what}: {files}"));
        return Err(problem.with_next_step("Name the file that you want to test."));
    }
    Ok(best.into_iter().next())
}

/// Explains why there is nothing to test. The work has `what`, which starts with "no".
pub fn nothing_found(work: &Work, what: &str) -> Problem {
    if let Some(cause) = &work.unread {
        return Problem::new(cause);
    }
    let files = work.submission.files().unwrap_or_default();
    let other = files.iter().find_map(|file| Some((file_name(file), other_language(file)?)));
    match (own_files(work).next(), files.iter().find(|file| is_other_archive(file)), other) {
        (_, Some(archive), _) => {
            Problem::new(format!("{} is not a zip, so it cannot be unpacked", archive.display()))
        }
        (None, _, Some((name, language))) => {
            let step = "Give the command that runs it, as in: circle check josephus -- COMMAND";
            Problem::new(format!("{name} is in {language}, which circle cannot build"))
                .with_next_step(step)
        }
        (None, ..) => Problem::new("it has no source file in Java, C, C++, Python or JavaScript"),
        (Some(_), ..) => Problem::new(format!("it has {what}")),
    }
}

fn is_nochoice(name: impl AsRef<str>) -> bool {
    plain(name.as_ref()) == "nochoice"
}

fn is_list(file: &SourceFile) -> bool {
    file.language == Language::Java && file.defines_type(LIST_CLASS)
}

/// Tells whether a C++ file defines `class`, or one of its methods.
pub fn is_part_of(file: &SourceFile, class: &str) -> bool {
    let has_method = file.functions().any(|method| method.owner() == Some(class));
    file.language == Language::Cpp && (file.defines_type(class) || has_method)
}

/// Finds the file that defines `class`. It may be a provided header, if the work has the methods.
fn survivor_class<'a>(work: &'a Work, class: &str) -> Result<Option<&'a SourceFile>> {
    let parts =
        own_files(work).filter(|file| is_part_of(file, class)).min_set_by_key(|file| file.role);
    let started = Instant::now();
    let definition = |part| {
        work.check_reading(started)?;
        let included = files_without(work, part, |_| true);
        let is_included = |file: &SourceFile| included.iter().any(|other| other.is(file));
        let defines = |file: &SourceFile| file.defines_type(class);
        let own = work.nearest(part, |file| defines(file) && is_included(file));
        anyhow::Ok(own.or(work.nearest(part, defines)))
    };
    let files: Vec<_> = parts.into_iter().map(definition).try_collect()?;
    Ok(only(files.into_iter().flatten(), |file| file, &format!("the class {class}"))?)
}

/// Keeps only the letters and digits, in small letters, so that any spelling of a name matches.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
