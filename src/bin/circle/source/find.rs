//! Finds the assignments' classes, and whole programs, among the files of the work.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::archive::{is_archive, is_other_archive};
use super::lists;
use super::work::Work;
use crate::checker::AnySuite;
use crate::exercises::game::Game;
use crate::exercises::list::class::CIRCULAR_LIST;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::io::file::file_name;
use crate::io::name::{mentions, plain};
use crate::languages::language::{Entry, EntryKind, Role, SourceFile};
use crate::languages::list::{LANGUAGES, other_language};
use crate::languages::needs::{files_for, files_without, nearest};
use crate::languages::outline::Function;
use crate::process::call::{Ability, Class};
use crate::process::runner::{Problem, ProblemKind};

/// A class or a file with one of these in its name belongs to that game.
const NAMES: [(Game, &str); 4] = [
    (Game::NoChoice, "nochoice"),
    (Game::List, "circularlist"),
    (Game::Survivor, "arraygame"),
    (Game::Survivor, "linkedgame"),
];

const GIVE_A_COMMAND: &str =
    "For another language, give the command that runs it, as in: circle check josephus -- COMMAND";

pub fn classes_of(game: Game) -> &'static [Class] {
    match game {
        Game::List => std::slice::from_ref(&CIRCULAR_LIST),
        Game::Survivor => &SURVIVOR_CLASSES,
        Game::NoChoice | Game::Josephus | Game::Ring => &[],
    }
}

/// Lists the assignments' games that are in the work. Other work is a `ring` or else `josephus`.
pub fn games(work: &Work) -> Vec<Game> {
    let (games, name) = (assignments(work), CIRCULAR_LIST.name);
    if !games.iter().all(|&game| game == Game::List) {
        return games;
    }
    let files = own_files(work).min_set_by_key(|file| file.role);
    let classes = lists::classes(work, files.iter().copied());
    let plays = files.iter().any(|file| lists::plays_josephus(file));
    let has_cursor = classes
        .iter()
        .any(|it| it.name == name && (it.has_method("current") || it.has_method("next")));
    // A list that is not begun yet is most likely the assignment's.
    let is_unwritten = classes.is_empty()
        && files
            .iter()
            .any(|file| file.stem() == name && file.language.assignment == Some(Game::List));
    let is_assignment = !games.is_empty() && (has_cursor || classes.is_empty());
    vec![match plays {
        _ if is_assignment => Game::List,
        true => Game::Josephus,
        false if has_cursor || is_unwritten => Game::List,
        false
            if files.iter().any(|file| lists::has_list(file))
                || classes.iter().any(|it| lists::is_ring_name(it.name)) =>
        {
            Game::Ring
        }
        false => Game::Josephus,
    }]
}

fn assignments(work: &Work) -> Vec<Game> {
    let is_of = |game, file: &SourceFile| match game {
        Game::NoChoice => {
            file.types().map(|defined| &defined.name).chain([&file.stem()]).any(is_nochoice)
        }
        _ => classes_of(game)
            .iter()
            .any(|class| is_callable_part(file, class) && is_sure(work, file, game, class)),
    };
    let is_found = |&game: &Game| own_files(work).any(|file| is_of(game, file));
    Game::ALL.into_iter().filter(is_found).collect()
}

/// Finds the file that defines each of the game's classes, if the work has it.
pub fn classes(work: &Work, game: Game) -> Result<Vec<(&'static Class, &SourceFile)>> {
    let parts = |class| own_files(work).filter(move |file| is_callable_part(file, class));
    let is_as_set = |file: &SourceFile| file.language.assignment == Some(game);
    // A version in another language, beside the assignment itself, is not what is handed in.
    let has_assignment = classes_of(game).iter().flat_map(parts).any(is_as_set);
    let mut found = Vec::new();
    for class in classes_of(game) {
        let parts = parts(class).filter(|file| is_as_set(file) || !has_assignment);
        found.extend(definition(work, class.name, parts)?.map(|file| (class, file)));
    }
    Ok(found)
}

/// Finds the entries of the game's classes, or else of its whole program.
pub fn entries<'a>(work: &'a Work, suite: &dyn AnySuite) -> Result<Vec<Entry<'a>>> {
    let (game, mut classes) = (suite.game(), classes(work, suite.game())?);
    let program = match classes.iter().any(|&(class, file)| is_sure(work, file, game, class)) {
        true => None,
        false => program(work, game)?,
    };
    if let Some(program) = program {
        return Ok(vec![program]);
    } else if let Some(&(first, _)) = classes.first() {
        classes.retain(|(class, _)| suite.classes().iter().any(|used| used.name == class.name));
        let name = suite.classes().first().map_or(first.name, |class| class.name);
        ensure!(
            !classes.is_empty(),
            Problem::compiler_error(format!("the class {name} is missing"))
        );
        let most = if suite.groups().may_copy() { Ability::Memory } else { Ability::Methods };
        return Ok(classes
            .into_iter()
            .flat_map(|(class, file)| class_entries(work, game, class, file, most))
            .collect());
    }
    let wanted = &match classes_of(game) {
        [] => "no NoChoice with a main, and no other program with one".to_owned(),
        all => format!(
            "no class {}, and no other program with a main",
            all.iter().map(|it| it.name).join(" or ")
        ),
    };
    let missing = || match is_left_out(work, game) {
        true => nothing_found(work, wanted).of_kind(ProblemKind::NotWritten),
        false => nothing_found(work, wanted),
    };
    bail!(missing())
}

fn class_entries<'a>(
    work: &'a Work,
    game: Game,
    class: &'static Class,
    file: &'a SourceFile,
    most: Ability,
) -> Vec<Entry<'a>> {
    // An unfinished class must not keep the game's other class from being built.
    let is_of_another = |other: &SourceFile| {
        !other.is_part_of(class.name) && classes_of(game).iter().any(|it| other.is_part_of(it.name))
    };
    let files = files_without(&work.files, file, is_of_another);
    let abilities = [Ability::Methods, Ability::Copies, Ability::Memory].into_iter();
    let abilities = abilities.filter(|&ability| ability <= most.min(file.language.traits.ability));
    abilities
        .map(|ability| Entry { kind: EntryKind::Class(class, ability), files: files.clone() })
        .collect()
}

fn is_callable_part(file: &SourceFile, class: &Class) -> bool {
    file.is_part_of(class.name) && (file.language.traits.can_call)(class)
}

/// Outside the assignment's language, a class of this name may be anyone's own, with other methods.
fn is_sure(work: &Work, file: &SourceFile, game: Game, class: &Class) -> bool {
    let has_methods = || {
        let files = files_for(&work.files, file);
        let names =
            files.iter().flat_map(|file| file.functions()).map(|it| plain(&it.name)).collect_vec();
        class.methods.iter().all(|(name, _)| names.contains(&plain(name)))
    };
    file.language.assignment == Some(game) || has_methods()
}

/// Tells whether the work has another game, and nothing that could be this one in a form that we miss.
fn is_left_out(work: &Work, game: Game) -> bool {
    // The first words are looked for in names, and the second in the code's own text.
    let (names, phrases): (_, &[_]) = match game {
        Game::List => ("list|circular", &[]),
        Game::NoChoice => ("choice", &["gives \"", "gives %"]),
        Game::Survivor | Game::Josephus | Game::Ring => ("game|surviv|joseph", &[]),
    };
    let has_trace = |file: &SourceFile| {
        file.types().any(|defined| mentions(&defined.name, names))
            || phrases.iter().any(|phrase| file.text.contains(phrase))
    };
    let could_hide_it = |path: &PathBuf| {
        let is_provided =
            work.files.iter().any(|file| file.path == *path && file.role == Role::Provided);
        let is_closed =
            is_other_archive(path) || is_archive(path) || other_language(path).is_some();
        is_closed || (mentions(&file_name(path), names) && !is_provided)
    };
    !assignments(work).is_empty()
        && work.unread.is_none()
        && work.submission.remark().is_none()
        && !own_files(work).any(has_trace)
        && work.submission.files().is_ok_and(|files| !files.iter().any(could_hide_it))
}

/// Finds the only program that can be meant for `game`. For `josephus` it must read something.
pub fn program(work: &Work, game: Game) -> Result<Option<Entry<'_>>> {
    let best_role = own_files(work).next().map(|file| file.role);
    let (mut programs, started) = (Vec::new(), Instant::now());
    for file in work.files.iter().filter(|file| file.role != Role::Beside) {
        for main in mains(work, file, started)? {
            let class = main.map_or(&[][..], |main| &main.owners);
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
                        && files_for(&work.files, file)
                            .iter()
                            .any(|file| file.role != Role::Provided)
                }
                _ => true,
            };
            let is_exact = class.iter().chain([&file.stem()]).any(is_nochoice);
            programs.extend(fits.then_some(((!is_exact, owner.is_none()), file, main)));
        }
    }
    let programs = programs.into_iter().min_set_by_key(|&(naming, file, _)| (file.role, naming));
    let program = only(programs.into_iter(), |&(_, file, _)| file, "a main")?;
    Ok(program.map(|(_, file, main)| Entry {
        kind: EntryKind::Program { main },
        files: files_for(&work.files, file),
    }))
}

/// Lists each `main` of `file`. A script has none, and is a program if it reads input, and is no module.
fn mains<'a>(
    work: &Work,
    file: &'a SourceFile,
    started: Instant,
) -> Result<Vec<Option<&'a Function>>> {
    if !file.language.traits.is_script {
        let mains = file.functions().filter(|function| function.name == "main");
        return Ok(mains.map(Some).collect());
    }
    work.check_reading(started)?;
    // A script that imports this one reads input through it, and is the better program.
    let mut users = work.files.iter().filter(|user| user.role != Role::Beside);
    let imports_it = |user: &SourceFile| {
        !user.is(file) && user.language.is(file.language) && (user.language.uses)(user, file, &[])
    };
    let is_program = !users.any(imports_it) && reads_input(work, file);
    Ok(Vec::from_iter(is_program.then_some(None)))
}

fn reads_input(work: &Work, file: &SourceFile) -> bool {
    file.outline.reads_input
        || files_for(&work.files, file).iter().any(|file| file.outline.reads_input)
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
    // A zip inside a zip is often an older copy.
    let zip_depth =
        |file: &SourceFile| file.path.ancestors().filter(|folder| is_archive(folder)).count();
    let best =
        candidates.min_set_by_key(|candidate| (file(candidate).role, zip_depth(file(candidate))));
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
            Problem::new(format!("{name} is in {language}, which circle cannot build"))
                .with_next_step(GIVE_A_COMMAND)
        }
        (None, ..) => {
            let titles = LANGUAGES.iter().map(|language| language.title).join(", ");
            Problem::new(format!("it has no source file in any of {titles}"))
                .with_next_step(GIVE_A_COMMAND)
        }
        (Some(_), ..) => Problem::new(format!("it has {what}")),
    }
}

fn is_nochoice(name: impl AsRef<str>) -> bool {
    plain(name.as_ref()) == "nochoice"
}

/// Finds the file that defines `class`. It may be a provided header, if the work has `parts` of the class.
fn definition<'a>(
    work: &'a Work,
    class: &str,
    parts: impl Iterator<Item = &'a SourceFile>,
) -> Result<Option<&'a SourceFile>> {
    let started = Instant::now();
    let definition = |part| {
        work.check_reading(started)?;
        let included = files_without(&work.files, part, |_| true);
        let is_included = |file: &SourceFile| included.iter().any(|other| other.is(file));
        let defines = |file: &SourceFile| file.defines_type(class);
        let own = nearest(&work.files, part, |file| defines(file) && is_included(file));
        anyhow::Ok(own.or(nearest(&work.files, part, defines)))
    };
    let files: Vec<_> =
        parts.min_set_by_key(|file| file.role).into_iter().map(definition).try_collect()?;
    Ok(only(files.into_iter().flatten(), |file| file, &format!("the class {class}"))?)
}
