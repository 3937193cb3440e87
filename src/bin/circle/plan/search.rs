//! Searches the outlines of a work, each kind of code at most once, and says which games they hold.

use std::cell::OnceCell;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::assignment::{self, Part, classes_of};
use super::functions::{self, Candidate, Wanted};
use super::pick::nothing_found;
use super::programs::{self, Program, is_nochoice};
use super::{josephus, lists};
use crate::exercises::game::Game;
use crate::exercises::list::class::CIRCULAR_LIST;
use crate::languages::class;
use crate::languages::language::{Entry, Role, SourceFile};
use crate::process::runner::ProblemKind;
use crate::work::sources::Sources;

pub struct Search<'a, 'b> {
    pub sources: &'a Sources,
    /// Code can be made slow to search, so the search stops when this fails.
    may_go_on: &'b dyn Fn() -> Result<()>,
    parts: Vec<Part<'a>>,
    programs: OnceCell<Vec<Program<'a>>>,
    lists: OnceCell<Vec<Entry<'a>>>,
}

/// The code for one game.
pub enum Found<'a> {
    /// The work has at least one of the game's classes.
    Classes(Vec<Part<'a>>),
    /// A whole program or a list. If nobody can tell how a program reads, its functions are tried.
    Entry(Entry<'a>, Vec<Candidate<'a>>),
    Functions(Vec<Candidate<'a>>),
}

/// The games of a work for which none was named.
pub struct Guess {
    pub games: Vec<Game>,
    /// Completes a sentence about why. The assignments need no reason.
    pub reason: Option<&'static str>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(sources: &'a Sources, may_go_on: &'b dyn Fn() -> Result<()>) -> Self {
        Self {
            sources,
            may_go_on,
            parts: assignment::parts(sources),
            programs: OnceCell::new(),
            lists: OnceCell::new(),
        }
    }

    pub fn guess(&self) -> Guess {
        let (games, name) = (self.assignments(), CIRCULAR_LIST.name);
        if games.iter().any(|&game| game != Game::List) {
            return Guess { games, reason: None };
        }
        let (files, lists) = (self.sources.foremost_files(), self.lists());
        let has_cursor = lists
            .iter()
            .filter(|list| {
                list.name() == Some(name)
                    && list.language().family != "c"
                    && list.file().role != Role::Beside
            })
            .any(|list| {
                class::methods(&list.files, name)
                    .iter()
                    .any(|(_, it)| ["current", "next"].contains(&&*it.name))
            });
        // A list that is not begun yet is most likely the assignment's.
        let is_assignments_file = |file: &&SourceFile| {
            file.stem() == name && file.language.assignment == Some(Game::List)
        };
        let is_unwritten = lists.is_empty() && files.iter().any(is_assignments_file);
        let (game, reason) = if !games.is_empty() && (has_cursor || lists.is_empty()) {
            (Game::List, None)
        } else if files.iter().any(|file| josephus::is_played_in(file)) {
            (Game::Josephus, Some("it has the words or the numbers of that game"))
        } else if has_cursor || is_unwritten {
            (Game::List, None)
        } else if files.iter().any(|file| lists::has_list(file))
            || lists.iter().any(|list| lists::is_the_subject(list, &files))
        {
            (Game::Ring, Some("it has a linked list, and nothing that plays a game"))
        } else {
            (Game::Josephus, Some("it has no class of an assignment, and no linked list"))
        };
        Guess { games: vec![game], reason }
    }

    /// Fails with a problem if the work has no code for `game`, or several that could be meant.
    pub fn find(&self, game: Game, wanted: Wanted<'_>) -> Result<Found<'a>> {
        let functions = || functions::candidates(self.sources, wanted);
        match game {
            Game::Ring => Ok(Found::Entry(lists::only(self.sources, self.lists())?, Vec::new())),
            Game::Josephus if wanted.name.is_some() => Ok(Found::Functions(functions()?)),
            Game::Josephus => {
                let functions = functions();
                let has_the_game = functions.iter().flatten().any(Candidate::has_telling_name);
                let program = match self.program(game)? {
                    None if !has_the_game => programs::beside(self.sources, self.may_go_on)?,
                    own => own,
                };
                Ok(match program {
                    Some(program) => Found::Entry(program, functions.unwrap_or_default()),
                    None => Found::Functions(functions?),
                })
            }
            Game::List | Game::NoChoice | Game::Survivor => self.assignment(game),
        }
    }

    /// Lists the code that may be a linked list.
    pub fn lists(&self) -> &[Entry<'a>] {
        self.lists.get_or_init(|| lists::all(self.sources))
    }

    fn assignments(&self) -> Vec<Game> {
        let has_nochoice = |file: &SourceFile| {
            file.types().map(|it| &it.name).chain([&file.stem()]).any(is_nochoice)
        };
        let is_found = |&game: &Game| match game {
            Game::NoChoice => self.sources.own_files().any(has_nochoice),
            _ => self.parts.iter().any(|part| part.game == game && part.is_sure(self.sources)),
        };
        Game::ALL.into_iter().filter(is_found).collect()
    }

    fn assignment(&self, game: Game) -> Result<Found<'a>> {
        let classes = assignment::definitions(self.sources, &self.parts, game, self.may_go_on)?;
        if !classes.iter().any(|class| class.is_sure(self.sources))
            && let Some(program) = self.program(game)?
        {
            return Ok(Found::Entry(program, Vec::new()));
        } else if !classes.is_empty() {
            return Ok(Found::Classes(classes));
        }
        let problem = nothing_found(
            self.sources,
            &match classes_of(game) {
                [] => "no NoChoice with a main, and no other program with one".to_owned(),
                all => format!(
                    "no class {}, and no other program with a main",
                    all.iter().map(|it| it.name).join(" or ")
                ),
            },
        );
        let is_left_out =
            !self.assignments().is_empty() && !assignment::may_be_hidden(self.sources, game);
        bail!(if is_left_out { problem.of_kind(ProblemKind::NotWritten) } else { problem })
    }

    fn program(&self, game: Game) -> Result<Option<Entry<'a>>> {
        let all = match self.programs.get() {
            Some(all) => all,
            None => {
                let all = programs::all(self.sources, self.may_go_on)?;
                self.programs.get_or_init(|| all)
            }
        };
        Ok(programs::for_game(self.sources, all, game)?)
    }
}
