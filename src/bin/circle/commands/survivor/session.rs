//! What the menu's commands do to the game in hand.

use circle::survivor::{Plan, Question, Rules, Solver};

use crate::exercises::survivor::limits::{self, Refusal};
use crate::exercises::survivor::menu::{Action, Command, NoGame, Structure};

/// Why a command cannot be carried out. The game in hand is unchanged.
#[derive(Debug, thiserror::Error)]
pub enum Mistake {
    #[error(transparent)]
    NoGame(NoGame),
    /// Its advice is about flags.
    #[error("{0} (outside the menu)")]
    Refused(Refusal),
}

/// What a command did, or has left for the caller to do.
pub enum Event<'a> {
    Help,
    Started(Structure, Rules),
    Verbose(bool),
    Copied,
    Removed(u64),
    Survived(u64),
    PlayersLeft(u64),
    /// The game is to be played to its end, which may take long.
    Complete(&'a mut MenuGame),
}

#[derive(Default)]
pub struct Session(Option<MenuGame>);

pub struct MenuGame {
    pub plan: Plan,
    pub solver: Solver,
    pub verbose: bool,
}

impl Session {
    pub fn run(&mut self, command: Command) -> Result<Event<'_>, Mistake> {
        match (command, &mut self.0) {
            (Command::Help, _) => Ok(Event::Help),
            (Command::Start(structure, rules), game) => {
                *game = Some(MenuGame::new(structure, rules).map_err(Mistake::Refused)?);
                Ok(Event::Started(structure, rules))
            }
            (Command::Act(action), Some(game)) => game.act(action).map_err(Mistake::Refused),
            (Command::Act(action), None) => Err(Mistake::NoGame(NoGame(action))),
        }
    }
}

impl MenuGame {
    fn new(structure: Structure, rules: Rules) -> Result<Self, Refusal> {
        let plan = limits::plan(rules, Question::Survivor, structure.into(), false)?;
        Ok(Self { plan, solver: limits::start(plan)?, verbose: false })
    }

    /// Plays any rounds that are left.
    pub fn survivor(&mut self) -> u64 {
        self.solver.answer().seat().expect("the question was who survives")
    }

    fn act(&mut self, action: Action) -> Result<Event<'_>, Refusal> {
        Ok(match action {
            Action::ToggleVerbose => {
                self.verbose = !self.verbose;
                Event::Verbose(self.verbose)
            }
            Action::PlayRound => match self.solver.next_removal() {
                Some(seat) => Event::Removed(seat),
                None => Event::Survived(self.survivor()),
            },
            Action::Complete => Event::Complete(self),
            Action::ShowSize => Event::PlayersLeft(self.solver.players_left()),
            Action::Copy => {
                self.solver = self.solver.try_clone().map_err(|_| limits::no_memory(self.plan))?;
                Event::Copied
            }
        })
    }
}
