//! `circle survivor --interactive` plays from a menu, whose words are typed or piped.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use circle::survivor::{Counts, CountsPlan, Question, Solver};

use super::seating::Seating;
use super::{print, solve};
use crate::commands::shared::dialogue::Dialogue;
use crate::commands::shared::limits::{self, Refusal};
use crate::commands::shared::terminal::note;
use crate::formats::menu::{Action, Command, HELP, NoGame};
use crate::io::count::plural;
use crate::io::input::{self, InputError};
use crate::io::output::Output;

struct Playing {
    plan: CountsPlan,
    solver: Solver,
    verbose: bool,
}

pub fn run(out: &mut Output) -> Result<()> {
    let mut dialogue = Dialogue::open(None, HELP, out)?;
    if dialogue.input.is_typed() {
        note(HELP);
    }
    let mut game = None;
    dialogue.run(|dialogue| {
        let Some(command) = Command::read(dialogue)? else { return Ok(false) };
        match (command, &mut game) {
            (Command::Help, _) => tell(dialogue.out, HELP)?,
            (Command::Start(structure, rules), _) => {
                let counts = Counts::fixed(rules.k()).map_err(Refusal::from);
                let plan = counts.and_then(|counts| {
                    limits::plan(rules.n(), &counts, Question::Survivor, structure.method(), false)
                });
                let started = plan.and_then(|plan| Ok((plan.clone(), limits::start(&plan)?)));
                let (plan, solver) = started.map_err(|refusal| refused(dialogue, refusal))?;
                game = Some(Playing { plan, solver, verbose: false });
                let (name, players, k) = (structure.name(), plural(rules.n(), "player"), rules.k());
                confirm(
                    dialogue,
                    format_args!("New {name} game: {players}, K = {k}, verbose off."),
                )?;
            }
            (Command::Act(action), Some(game)) => game.act(action, dialogue)?,
            (Command::Act(action), None) => {
                return Err(dialogue.input.mistake_in_line(NoGame(action)));
            }
        }
        Ok(true)
    })
}

impl Playing {
    fn act(&mut self, action: Action, dialogue: &mut Dialogue<'_>) -> input::Result<()> {
        match action {
            Action::ToggleVerbose => {
                self.verbose = !self.verbose;
                confirm(dialogue, if self.verbose { "Verbose is on." } else { "Verbose is off." })?;
            }
            Action::PlayRound => match self.solver.next_removal() {
                Some(seat) => print::write_removals(dialogue.out, &Seating::PLAIN, &[seat])?,
                None => self.write_survivor(dialogue.out)?,
            },
            Action::Complete => self.complete(dialogue.out)?,
            Action::ShowSize => {
                writeln!(dialogue.out, "Players left: {}", self.solver.players_left())?;
            }
            Action::Copy => {
                let copy = self.solver.try_clone();
                self.solver = copy.map_err(|_| refused(dialogue, limits::no_memory(&self.plan)))?;
                confirm(dialogue, "Going on with a copy of the game.")?;
            }
        }
        Ok(())
    }

    fn complete(&mut self, out: &mut Output) -> io::Result<()> {
        // Earlier results must not wait behind a long game.
        out.flush()?;
        let progress = solve::progress(&self.plan, self.verbose);
        let started = Instant::now();
        while let Some(seats) = self.solver.next_removals() {
            if self.verbose {
                print::write_removals(out, &Seating::PLAIN, seats)?;
            }
            progress.set(self.solver.steps_taken() as u64);
        }
        let elapsed = started.elapsed();
        drop(progress);
        self.write_survivor(out)?;
        tell(out, print::time_line(elapsed))
    }

    fn write_survivor(&mut self, out: &mut Output) -> io::Result<()> {
        let seat = self.solver.answer().seat().expect("the question was who survives");
        print::write_survivor(out, &Seating::PLAIN, seat)
    }
}

/// A refusal's advice is about flags, which the menu does not have.
fn refused(dialogue: &mut Dialogue<'_>, refusal: Refusal) -> InputError {
    dialogue.input.mistake_in_line(format_args!("{refusal} (outside the menu)"))
}

/// Tells a person what a command did. A script does not need that.
fn confirm(dialogue: &mut Dialogue<'_>, line: impl Display) -> io::Result<()> {
    if dialogue.input.is_typed() { tell(dialogue.out, line) } else { Ok(()) }
}

/// Writes `line` to standard error, after the results so far.
fn tell(out: &mut Output, line: impl Display) -> io::Result<()> {
    out.flush().map(|()| note(line))
}
