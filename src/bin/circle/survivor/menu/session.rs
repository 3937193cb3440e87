//! What the menu's commands do to the game in hand.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use circle::survivor::Rules;

use super::command::{Action, Command, Structure};
use crate::count::plural;
use crate::input::Mistake;
use crate::survivor::engine::{Engine, Method};
use crate::survivor::plan::{self, Question};
use crate::survivor::seating::Seating;
use crate::survivor::text;

/// What a command has to say on standard error.
pub enum Remark {
    None,
    /// Only worth saying to a person at a terminal.
    Acknowledgement(String),
    Help,
    Time(Duration),
}

#[derive(Default)]
pub struct Session {
    one_based: bool,
    game: Option<MenuGame>,
}

struct MenuGame {
    engine: Engine,
    seating: Seating,
    verbose: bool,
}

impl Session {
    /// A session whose players may be numbered from 1, which the menu itself never does.
    pub fn numbered(one_based: bool) -> Self {
        Self { one_based, game: None }
    }

    /// Runs `command`, with its results going to `out`. After a [`Mistake`] the game is unchanged.
    pub fn run(&mut self, command: Command, out: &mut impl Write) -> Result<Remark> {
        match (command, &mut self.game) {
            (Command::Help, _) => Ok(Remark::Help),
            (Command::Start(structure, rules), _) => self.start(structure, rules),
            (Command::Act(action), Some(game)) => game.act(action, out),
            (Command::Act(_), None) => Err(Mistake(format!(
                "found \"{command}\" before a game; expected A N K or L N K first"
            ))
            .into()),
        }
    }

    fn start(&mut self, structure: Structure, rules: Rules) -> Result<Remark> {
        let method = Method::from(structure);
        plan::make(method, rules, Question::Survivor, false).map_err(refusal)?;
        let engine = Engine::new(method, rules).map_err(refusal)?;
        self.game = Some(MenuGame {
            engine,
            seating: Seating::numbered(rules.n(), self.one_based),
            verbose: false,
        });
        let players = plural(rules.n(), "player");
        Ok(Remark::Acknowledgement(format!(
            "New {method} game: {players}, K = {}, verbose off.",
            rules.k()
        )))
    }
}

impl MenuGame {
    fn act(&mut self, action: Action, out: &mut impl Write) -> Result<Remark> {
        let Self { engine, seating, verbose } = self;
        match action {
            Action::ToggleVerbose => {
                *verbose = !*verbose;
                let state = if *verbose { "on" } else { "off" };
                return Ok(Remark::Acknowledgement(format!("Verbose is {state}.")));
            }
            Action::Copy => {
                *engine = engine.try_clone().map_err(refusal)?;
                return Ok(Remark::Acknowledgement("Going on with a copy of the game.".into()));
            }
            Action::Complete => {
                // Earlier results must not wait behind a long game.
                out.flush()?;
                let started = Instant::now();
                engine.play(1, *verbose, |removed| {
                    if *verbose {
                        text::write_removals(out, seating, removed)?;
                    }
                    Ok(true)
                })?;
                let elapsed = started.elapsed();
                text::write_survivor(out, seating, engine.complete())?;
                return Ok(Remark::Time(elapsed));
            }
            Action::PlayRound => match engine.play_batch(engine.players_left() - 1) {
                Some(removed) => text::write_removals(out, seating, removed)?,
                None => text::write_survivor(out, seating, engine.complete())?,
            },
            Action::ShowSize => writeln!(out, "Players left: {}", engine.players_left())?,
        }
        Ok(Remark::None)
    }
}

/// In the menu a game past a limit is a mistake like any other. Its advice is about flags.
fn refusal(error: anyhow::Error) -> Mistake {
    Mistake(format!("{error} (outside the menu)"))
}
