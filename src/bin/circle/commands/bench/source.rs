//! Times the user's own Survivor classes, or Josephus function or program, and judges each answer.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use circle::survivor::{Method, Plan, Question, Rules};
use itertools::Itertools;

use super::growth::LONG_ENOUGH;
use super::measure::{Finish, Measurement, Outcome, REPEAT_FOR};
use crate::checker::session::{self, Scope, Settings};
use crate::checker::suite::{Choice, Suite};
use crate::checker::trial::{Judge, Trial};
use crate::checker::verdict::{FailureKind, Untested};
use crate::commands::shared::flags::method_name;
use crate::commands::shared::progress::Progress;
use crate::commands::shared::terminal::{note, prompt};
use crate::exercises::exercise::{Exercise, Interface};
use crate::exercises::game::Game;
use crate::exercises::josephus::Josephus;
use crate::exercises::josephus::format::Given;
use crate::exercises::josephus::range::{Range, USUAL_K, USUAL_N};
use crate::exercises::survivor::Survivor;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::formats::menu::{Action, Command, Structure};
use crate::io::escape::{Escaped, escaped_lines};
use crate::process::runner::{Isolation, Problem, Runner};
use crate::source::native::Purpose;
use crate::source::runnable::Runnable;
use crate::source::target::Target;
use crate::source::work::Work;
use crate::source::{self, Checked, Task, find};

/// A process gets this long to start and to set up its game, on top of the limit.
pub const START_TIME: Duration = Duration::from_secs(1);

pub struct Timer<'a> {
    pub games: &'a [Rules],
    pub limit: Duration,
    pub progress: Progress,
}

impl Timer<'_> {
    /// Also returns the shortest time that says anything about growth.
    pub fn time(
        &self,
        work: &Work,
        methods: &[Method],
        call: Option<&str>,
    ) -> Result<(Vec<Measurement>, Duration)> {
        let settings = Settings {
            jobs: 1,
            scope: Scope::FirstFailure,
            interface: Interface::Class,
            strict_exit: false,
            on_progress: &|_, _, _| {},
        };
        if call.is_some() || !find::games(work).contains(&Game::Survivor) {
            return self.time_josephus(work, call, settings);
        }
        let target = find::target(work, Game::Survivor)?;
        let Target::Classes(files) = target else {
            bail!("found no definition of ArrayGame or LinkedGame")
        };
        let (runnable, mut results) =
            (Runnable::build(work, &target, Purpose::Timing)?, Vec::new());
        let judge = judge(&Survivor::new(None), runnable.runner(), settings)?;
        for class in Structure::ALL
            .into_iter()
            .filter(|class| methods.iter().any(|&method| method_name(method) == class.name()))
        {
            if files[class as usize].is_none() {
                note(format_args!(
                    "The class {} is missing, so it was not timed.",
                    SURVIVOR_CLASSES[class as usize]
                ));
                continue;
            }
            let case = |rules| vec![Command::Start(class, rules), Command::Act(Action::Complete)];
            results.extend(self.table(class.name(), &judge, case, Duration::ZERO)?);
        }
        anyhow::ensure!(!results.is_empty(), "--impl names none of the classes in the source");
        Ok((results, LONG_ENOUGH))
    }

    fn time_josephus(
        &self,
        work: &Work,
        call: Option<&str>,
        settings: Settings<'_>,
    ) -> Result<(Vec<Measurement>, Duration)> {
        // A short check finds the function, and learns how to read its answers.
        let exercise = Josephus::new(
            Range { max_n: USUAL_N, max_k: USUAL_K, k: None },
            false,
            Given::default(),
        );
        let choice = Choice {
            groups: &["small".to_owned()],
            is_for_files: false,
            has_source: true,
            is_loose: false,
            cases: 0,
            seed: 0,
        };
        let suite = &Suite::generated(exercise.clone(), &choice)?;
        let task = Task {
            game: Game::Josephus,
            suite,
            settings,
            purpose: Purpose::Timing,
            call,
            knows_k: false,
        };
        let (target, runnable) = match source::check(work, task)? {
            Checked { verdict, target: Some(target), runnable: Some(runnable), .. }
                if verdict.untested.is_none()
                    && verdict.io_format.as_ref().is_some_and(|format| !format.is_guess) =>
            {
                (target, runnable)
            }
            Checked { verdict, .. } => match verdict.untested {
                Some(Untested::Problem(problem)) => {
                    bail!("cannot time the code: {}", show_details(&problem))
                }
                _ => bail!(
                    "cannot time the code, because its answers cannot be read; `circle check josephus` shows why"
                ),
            },
        };
        note(Escaped(&format!("Timing {}.", target.describe())));
        let judge = judge(
            &exercise,
            runnable.runner(),
            Settings { interface: target.interface(), ..settings },
        )?;
        // A driver times just the call. For a whole program, the time of a tiny game is taken off.
        let tiny_games = (0..5)
            .filter(|_| target.interface() == Interface::Program)
            .map(|_| run(&judge, Rules::new(3, 2)?));
        let start_up = tiny_games
            .process_results(|trials| trials.map(|trial| trial.run.elapsed).min())?
            .unwrap_or_default();
        Ok((self.table("program", &judge, |rules| rules, start_up)?, LONG_ENOUGH.max(start_up)))
    }

    fn table<E: Exercise>(
        &self,
        method: &'static str,
        judge: &Judge<'_, E>,
        case: impl Fn(Rules) -> E::Case,
        start_up: Duration,
    ) -> Result<Vec<Measurement>> {
        let (mut results, mut problems) = (Vec::<Measurement>::new(), Vec::new());
        for (done, &rules) in (0..).zip(self.games.iter().sorted_by_key(|rules| rules.n())) {
            self.progress.show("Timing", done, Some(self.games.len() as u64));
            let was_too_slow = results.iter().any(|smaller| {
                smaller.rules.k() == rules.k() && matches!(smaller.outcome, Outcome::Stopped)
            });
            let outcome = match was_too_slow {
                true => Ok(Outcome::NotPlayed),
                false => self.outcome(judge, rules, case(rules), start_up),
            };
            let outcome = outcome.or_else(|error| {
                let problem = error.downcast::<Problem>()?;
                problems.push(problem.clone());
                anyhow::Ok(Outcome::Problem(
                    if problem.is_compiler_error { "not built" } else { "not run" }.to_owned(),
                ))
            })?;
            results.push(Measurement { method, rules, outcome });
        }
        problems
            .iter()
            .map(|problem| &problem.text)
            .unique()
            .for_each(|text| prompt(escaped_lines(&format!("Not timed: {text}"))));
        results.sort_by_cached_key(|result| {
            self.games.iter().position(|&rules| rules == result.rules)
        });
        Ok(results)
    }

    fn outcome<E: Exercise>(
        &self,
        judge: &Judge<'_, E>,
        rules: Rules,
        case: E::Case,
        start_up: Duration,
    ) -> Result<Outcome> {
        let (mut trial, started) = (run(judge, case)?, Instant::now());
        // The time that a process takes to start varies, so a short game of a whole program runs several times.
        while trial.is_right() && started.elapsed() + trial.run.elapsed < REPEAT_FOR + 5 * start_up
        {
            trial.run.elapsed = trial.run.elapsed.min(judge.try_again(&trial)?.run.elapsed);
        }
        let elapsed = trial.run.elapsed.saturating_sub(start_up);
        Ok(match trial.failure {
            Some(FailureKind::Timeout) => Outcome::Stopped,
            Some(FailureKind::Crash) => Outcome::Problem("crash".to_owned()),
            Some(FailureKind::TooMuchOutput) => Outcome::Problem("too much output".to_owned()),
            _ if !trial.is_right() => Outcome::Problem("wrong answer".to_owned()),
            _ if elapsed > self.limit => Outcome::Stopped,
            _ => {
                let survivor =
                    Plan::new(rules, Question::Survivor, Method::Auto)?.start()?.answer().seat();
                Outcome::Finished(Finish { survivor: survivor.unwrap_or_default(), elapsed })
            }
        })
    }
}

fn judge<'a, E: Exercise>(
    exercise: &E,
    runner: &'a dyn Runner,
    settings: Settings<'a>,
) -> Result<Judge<'a, E>> {
    let fitted = session::fit(exercise, runner, settings)?;
    let ignores_exit_status = fitted.io_format.is_some_and(|format| format.bad_exit.is_some());
    Ok(Judge {
        exercise: fitted.exercise,
        runner,
        ignores_exit_status,
        on_progress: settings.on_progress,
    })
}

/// Each run has a process of its own, so that no cache can make a later run look fast.
fn run<E: Exercise>(judge: &Judge<'_, E>, case: E::Case) -> Result<Trial<E::Case>> {
    let expected = judge
        .exercise
        .expected(&case)
        .map_err(|error| Problem::new(format!("a game is too large to judge: {error}")))?;
    judge.try_isolated(case, expected.into(), Isolation::OwnProcess)
}

/// Prints all of a problem but its cause, which is returned for the error that follows.
fn show_details(problem: &Problem) -> &str {
    let details = problem.text.strip_prefix(problem.cause()).unwrap_or_default().trim_start();
    prompt(escaped_lines(details));
    problem.cause()
}
