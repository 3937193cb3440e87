//! Finds the assignments' classes, and whole programs, among the files of the work.

use itertools::Itertools;

use super::archive::is_other_archive;
use super::language::{Language, other_language};
use super::needs::{files_for, is_imported_by};
use super::target::{LIST_CLASS, Target};
use super::work::{Role, SourceFile, Work};
use crate::exercises::game::Game;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::process::runner::Problem;

/// A class or a file with one of these in its name belongs to that game.
const NAMES: [(Game, &str); 4] = [
    (Game::NoChoice, "nochoice"),
    (Game::List, "circularlist"),
    (Game::Survivor, "arraygame"),
    (Game::Survivor, "linkedgame"),
];

/// Lists the games whose classes are in the work, or else `josephus`.
pub fn games(work: &Work) -> Vec<Game> {
    let is_nochoice = |file: &SourceFile| {
        let mut names =
            file.outline.types.iter().map(|defined| defined.name.clone()).chain([file.stem()]);
        names.any(|name| plain(&name) == "nochoice")
    };
    let has = |is_its: &dyn Fn(&SourceFile) -> bool| own_files(work).any(is_its);
    let games = [
        (Game::List, has(&is_list)),
        (Game::NoChoice, has(&is_nochoice)),
        (Game::Survivor, has(&|file| SURVIVOR_CLASSES.iter().any(|class| is_part_of(file, class)))),
    ];
    let games =
        games.into_iter().filter_map(|(game, is_found)| is_found.then_some(game)).collect_vec();
    if games.is_empty() { vec![Game::Josephus] } else { games }
}

/// Finds the assignment's classes, or else the game's whole program.
pub fn target(work: &Work, game: Game) -> Result<Target<'_>, Problem> {
    if game == Game::List
        && let Some(file) = only(
            own_files(work).filter(|file| is_list(file)),
            |file| file,
            "the class CircularList",
        )?
    {
        let class = file
            .outline
            .types
            .iter()
            .filter(|defined| defined.name == LIST_CLASS)
            .min_by_key(|defined| defined.owners.len());
        let owners = class.iter().flat_map(|class| class.owners.clone());
        return Ok(Target::List { file, class: owners.chain([LIST_CLASS.to_owned()]).collect() });
    }
    if game == Game::Survivor {
        let classes = [
            survivor_class(work, SURVIVOR_CLASSES[0])?,
            survivor_class(work, SURVIVOR_CLASSES[1])?,
        ];
        if classes.iter().any(Option::is_some) {
            return Ok(Target::Classes(classes));
        }
    }
    let wanted = match game {
        Game::List => "no Java class CircularList, and no other program with a main",
        Game::Survivor => "no C++ class ArrayGame or LinkedGame, and no other program with a main",
        _ => "no NoChoice with a main, and no other program with one",
    };
    program(work, game)?.ok_or_else(|| nothing_found(work, wanted))
}

/// Finds the only program that can be meant for `game`. For `josephus` it must read something.
pub fn program(work: &Work, game: Game) -> Result<Option<Target<'_>>, Problem> {
    let reads_input =
        |file| files_for(work, file, |_| false).iter().any(|file| file.outline.reads_input);
    let is_in_work = |file: &&SourceFile| file.role != Role::Beside;
    let mut programs = Vec::new();
    for file in work.files.iter().filter(is_in_work) {
        let mains = file.outline.functions.iter().filter(|function| function.name == "main");
        let mut classes = mains.map(|main| main.owners.clone()).collect_vec();
        if file.language.is_script() {
            let is_module = work
                .files
                .iter()
                .filter(is_in_work)
                .any(|user| is_imported_by(user, file) && reads_input(user));
            classes = Vec::from_iter((reads_input(file) && !is_module).then(Vec::new));
        }
        for class in classes {
            let names = plain(&format!("{} {}", file.stem(), class.join(" ")));
            let owner = NAMES.iter().find(|(_, name)| names.contains(name)).map(|&(game, _)| game);
            let is_asked_for = game == Game::Josephus && file.role == Role::Named;
            // The teacher's driver may be provided, but it needs work of the student's own to drive.
            let drives_nothing = || {
                file.role == Role::Provided
                    && (owner == Some(Game::NoChoice)
                        || files_for(work, file, |_| false)
                            .iter()
                            .all(|file| file.role == Role::Provided))
            };
            if (owner.is_none_or(|owner| owner == game) || is_asked_for)
                && !drives_nothing()
                && (game != Game::Josephus || reads_input(file))
            {
                let is_exact =
                    [file.stem()].iter().chain(&class).any(|name| plain(name) == "nochoice");
                programs.push(((!is_exact, owner.is_none()), file, class));
            }
        }
    }
    let best_role = own_files(work).next().map(|file| file.role);
    programs.retain(|(_, file, _)| game != Game::Josephus || Some(file.role) == best_role);
    let programs = programs.into_iter().min_set_by_key(|&(naming, file, _)| (file.role, naming));
    let program = only(programs.into_iter(), |&(_, file, _)| file, "a main")?;
    Ok(program.map(|(_, file, class)| Target::Program { file, class }))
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
    let files = work.submission.files().unwrap_or_default();
    let other =
        files.iter().find_map(|file| Some((file.file_name()?.display(), other_language(file)?)));
    match (own_files(work).next(), files.iter().find(|file| is_other_archive(file)), other) {
        (_, Some(archive), _) => {
            Problem::new(format!("{} is not a zip, so it cannot be unpacked", archive.display()))
        }
        (None, _, Some((name, language))) => {
            Problem::new(format!("{name} is in {language}, which circle cannot build"))
                .with_next_step(
                    "Give the command that runs it, as in: circle check josephus -- COMMAND",
                )
        }
        (None, ..) => Problem::new("it has no source file in Java, C, C++, Python or JavaScript"),
        (Some(_), ..) => Problem::new(format!("it has {what}")),
    }
}

fn is_list(file: &SourceFile) -> bool {
    file.language == Language::Java && file.defines_type(LIST_CLASS)
}

/// Tells whether a C++ file defines `class`, or one of its methods.
pub fn is_part_of(file: &SourceFile, class: &str) -> bool {
    let has_method = file.outline.functions.iter().any(|method| method.owner() == Some(class));
    file.language == Language::Cpp && (file.defines_type(class) || has_method)
}

/// Finds the file that defines `class`. It may be a provided header, if the work has the methods.
fn survivor_class<'a>(work: &'a Work, class: &str) -> Result<Option<&'a SourceFile>, Problem> {
    let parts = own_files(work).filter(|file| is_part_of(file, class));
    let definition = |part| {
        work.nearest(part, |file| {
            file.defines_type(class)
                && files_for(work, part, |_| true).iter().any(|used| used.is(file))
        })
    };
    let definitions = parts.min_set_by_key(|file| file.role).into_iter().filter_map(|part| {
        definition(part).or(work.nearest(part, |file| file.defines_type(class)))
    });
    only(definitions, |file| file, &format!("the class {class}"))
}

/// Keeps only the letters and digits, in small letters, so that any spelling of a name matches.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
