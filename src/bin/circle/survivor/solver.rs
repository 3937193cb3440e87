//! Answers a question by the planned method, in the engines' seats.

use std::io;
use std::time::{Duration, Instant};

use anyhow::Result;
use circle::survivor::{Jumps, Rules};

use super::engine::{Engine, Method};
use super::plan::{self, Plan, Question};
use super::seating::Seating;
use super::work;
use crate::progress::Progress;

const CHECKED: &str = "the flags were checked against N";

/// Takes a batch of removed seats.
pub type OnRemoved<'a> = &'a mut dyn FnMut(&[u64]) -> io::Result<()>;

pub enum Answer {
    Survivor(u64),
    /// Too many to hold, perhaps: [`Solver::for_each_survivor`] lists them.
    Survivors,
    /// The round in which a seat leaves. Round N is the survivor's.
    Fate {
        round: u64,
        seat: u64,
    },
}

pub struct Solver {
    pub rules: Rules,
    question: Question,
    /// `None` when the plan is to jump.
    engine: Option<Engine>,
    /// The time spent so far, without the set-up.
    pub elapsed: Duration,
}

impl Solver {
    /// Checks the limits and reserves the memory, so that only a write can fail later.
    pub fn new(method: Method, rules: Rules, question: Question, verbose: bool) -> Result<Self> {
        let engine = match plan::make(method, rules, question, verbose)? {
            Plan::PlayEveryRound => {
                Some(Progress::during("Setting up", || Engine::new(method, rules))?)
            }
            Plan::Jump => None,
        };
        Ok(Self { rules, question, engine, elapsed: Duration::ZERO })
    }

    pub fn solve(&mut self, on_removed: Option<OnRemoved<'_>>) -> io::Result<Answer> {
        let started = Instant::now();
        let answer = match &mut self.engine {
            Some(engine) => play(engine, self.rules, self.question, on_removed)?,
            None => jump(self.rules, self.question),
        };
        self.elapsed += started.elapsed();
        Ok(answer)
    }

    /// Lists the seats of [`Answer::Survivors`] from the lowest player number up.
    ///
    /// Every method gives them in counting order, in which the numbers rise but for one wrap. So
    /// it takes no sorting and no memory to start from the wrap instead.
    pub fn for_each_survivor(
        &mut self,
        seating: &Seating,
        show: &mut dyn FnMut(u64) -> io::Result<()>,
    ) -> io::Result<()> {
        let Some(engine) = &self.engine else {
            let started = Instant::now();
            jump_to_survivors(self.rules, self.question.answers(), seating, show)?;
            self.elapsed += started.elapsed();
            return Ok(());
        };
        let first = engine.seats_left().next().map(|seat| seating.index(seat));
        let is_before_wrap = |&seat: &u64| Some(seating.index(seat)) >= first;
        let progress = Progress::new("Listing", Some(engine.players_left())).unless_scrolling(true);
        let seats = engine
            .seats_left()
            .skip_while(is_before_wrap)
            .chain(engine.seats_left().take_while(is_before_wrap));
        (0..).zip(seats).try_for_each(|(done, seat)| {
            progress.step(done);
            show(seat)
        })
    }
}

fn play(
    engine: &mut Engine,
    rules: Rules,
    question: Question,
    mut on_removed: Option<OnRemoved<'_>>,
) -> io::Result<Answer> {
    let mut rounds_played = 0;
    let mut fate = None;
    engine.play(question.players_left(rules), on_removed.is_some(), |removed| {
        if let Some(on_removed) = &mut on_removed {
            on_removed(removed)?;
        }
        let mut fates = (rounds_played + 1..).zip(removed.iter().copied());
        fate = match question {
            Question::Round(asked) => fates.find(|&(round, _)| round == asked),
            Question::Player(asked) => fates.find(|&(_, seat)| seat == asked),
            Question::Survivor | Question::Survivors(_) => None,
        };
        rounds_played += removed.len() as u64;
        Ok(fate.is_none())
    })?;
    Ok(match question {
        Question::Survivor => Answer::Survivor(engine.complete()),
        Question::Survivors(_) => Answer::Survivors,
        Question::Round(_) | Question::Player(_) => {
            let (round, seat) = fate.unwrap_or_else(|| (rules.n(), engine.complete()));
            Answer::Fate { round, seat }
        }
    })
}

fn jump(rules: Rules, question: Question) -> Answer {
    let steps = work::to_jump(rules, question.players_left(rules));
    let progress = Progress::new("Jumping", Some(steps as u64));
    let observer = progress.observer();
    let jumps = Jumps::new(rules).on_progress(&observer);
    match question {
        Question::Survivor => Answer::Survivor(jumps.survivor()),
        Question::Survivors(_) => Answer::Survivors,
        Question::Round(round) => {
            Answer::Fate { round, seat: jumps.seat_in_round(round).expect(CHECKED) }
        }
        Question::Player(seat) => {
            Answer::Fate { round: jumps.round_of_seat(seat).expect(CHECKED), seat }
        }
    }
}

fn jump_to_survivors(
    rules: Rules,
    count: u64,
    seating: &Seating,
    show: &mut dyn FnMut(u64) -> io::Result<()>,
) -> io::Result<()> {
    // A short list waits in the output buffer until the bar is gone; only a long one scrolls.
    let steps = work::to_jump(rules, count) * (count + u64::from(count.ilog2())) as f64;
    let progress = Progress::new("Jumping", Some(steps as u64)).unless_scrolling(count > 200);
    let observer = progress.observer();
    let jumps = Jumps::new(rules).on_progress(&observer);
    let seat = |place| jumps.seat_left(count, place).expect(CHECKED);

    let first = seat(0);
    let (mut wrap, mut upper) = (1, count);
    while wrap < upper {
        let middle = wrap.midpoint(upper);
        if seating.index(seat(middle)) > seating.index(first) {
            wrap = middle + 1;
        } else {
            upper = middle;
        }
    }
    (wrap..count).map(seat).chain([first]).chain((1..wrap).map(seat)).try_for_each(show)
}
