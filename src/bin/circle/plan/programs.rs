//! Finds the whole programs in a work, and the one that is meant for a game.

use anyhow::Result;
use itertools::Itertools;

use super::pick::only;
use crate::exercises::game::Game;
use crate::languages::language::{Entry, EntryKind, Role, SourceFile};
use crate::languages::needs::files_for;
use crate::languages::outline::Function;
use crate::process::runner::Problem;
use crate::vocabulary::plain;
use crate::work::sources::Sources;

/// A class or a file with one of these in its name belongs to that game.
const NAMES: [(Game, &str); 4] = [
    (Game::NoChoice, "nochoice"),
    (Game::List, "circularlist"),
    (Game::Survivor, "arraygame"),
    (Game::Survivor, "linkedgame"),
];

pub struct Program<'a> {
    entry: Entry<'a>,
    /// Its name says that it belongs to this game.
    owner: Option<Game>,
    is_named_nochoice: bool,
}

pub fn is_nochoice(name: impl AsRef<str>) -> bool {
    plain(name.as_ref()) == "nochoice"
}

pub fn all<'a>(
    sources: &'a Sources,
    may_go_on: &dyn Fn() -> Result<()>,
) -> Result<Vec<Program<'a>>> {
    let mut programs = Vec::new();
    for file in sources.files.iter().filter(|file| file.role != Role::Beside) {
        may_go_on()?;
        for main in mains(sources, file) {
            may_go_on()?;
            let class = main.map_or(&[][..], |main| &main.owners);
            let names = plain(&format!("{} {}", file.stem(), class.join(" ")));
            programs.push(Program {
                entry: Entry {
                    kind: EntryKind::Program { main },
                    files: files_for(&sources.files, file),
                },
                owner: NAMES.iter().find(|(_, name)| names.contains(name)).map(|&(game, _)| game),
                is_named_nochoice: class.iter().chain([&file.stem()]).any(is_nochoice),
            });
        }
    }
    Ok(programs)
}

/// Picks the only one of `programs` that can be meant for `game`. For `josephus` it must read something.
pub fn for_game<'a>(
    sources: &Sources,
    programs: &[Program<'a>],
    game: Game,
) -> Result<Option<Entry<'a>>, Problem> {
    let best_role = sources.own_files().next().map(|file| file.role);
    let fits = |Program { entry, owner, .. }: &&Program<'a>| {
        let role = entry.file().role;
        match game {
            Game::Josephus => {
                (owner.is_none() || role == Role::Named)
                    && Some(role) == best_role
                    && reads_input(&entry.files)
            }
            _ if owner.is_some_and(|owner| owner != game) => false,
            // The teacher's driver may be provided, but it needs work of the student's own to drive.
            _ if role == Role::Provided => {
                *owner != Some(Game::NoChoice)
                    && entry.files.iter().any(|file| file.role != Role::Provided)
            }
            _ => true,
        }
    };
    let rank =
        |it: &&Program<'a>| (it.entry.file().role, !it.is_named_nochoice, it.owner.is_none());
    let best = programs.iter().filter(fits).min_set_by_key(rank);
    Ok(only(best, |program| program.entry.file(), "a main")?.map(|program| program.entry.clone()))
}

/// Finds the only program beside a named file that uses that file, and reads input.
pub fn beside<'a>(
    sources: &'a Sources,
    may_go_on: &dyn Fn() -> Result<()>,
) -> Result<Option<Entry<'a>>> {
    let (named, mut found) = (sources.foremost_files(), Vec::new());
    let calls_named = |file: &&SourceFile| {
        named
            .iter()
            .flat_map(|it| it.functions())
            .any(|it| it.name != "main" && file.outline.code.calls(&it.name))
    };
    for file in sources.files.iter().filter(|file| file.role == Role::Beside).filter(calls_named) {
        may_go_on()?;
        let files = files_for(&sources.files, file);
        if reads_input(&files) && files.iter().any(|it| it.role == Role::Named) {
            found.extend(
                mains(sources, file)
                    .into_iter()
                    .map(|main| Entry { kind: EntryKind::Program { main }, files: files.clone() }),
            );
        }
    }
    Ok(found.into_iter().exactly_one().ok())
}

/// Lists each `main` of `file`. A script has none, and is a program if it reads input, and is no module.
fn mains<'a>(sources: &Sources, file: &'a SourceFile) -> Vec<Option<&'a Function>> {
    if !file.language.traits.is_script {
        return file.functions().filter(|function| function.name == "main").map(Some).collect();
    }
    // A script that imports this one reads input through it, and is the better program.
    let mut users = sources.files.iter().filter(|user| user.role != Role::Beside);
    let imports_it = |user: &SourceFile| {
        !user.is(file) && user.language.is(file.language) && (user.language.uses)(user, file, &[])
    };
    let is_program = !users.any(imports_it)
        && (reads_when_run(file) || reads_input(&files_for(&sources.files, file)[1..]));
    Vec::from_iter(is_program.then_some(None))
}

fn reads_when_run(script: &SourceFile) -> bool {
    let (outline, top) = (&script.outline, script.outline.top(&script.text));
    outline.is_reader(&top) || outline.reached(&top, |_| false).iter().any(|it| it.reads_input)
}

fn reads_input(files: &[&SourceFile]) -> bool {
    files.iter().any(|file| file.outline.reads_input())
}
