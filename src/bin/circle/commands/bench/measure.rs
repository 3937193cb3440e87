//! Times whole quiet games.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use circle::survivor::{Counts, CountsPlan, Method, Question, Rules};

use crate::commands::shared::flags::method_name;
use crate::commands::shared::limits;
use crate::commands::shared::progress::Progress;

/// A game is run again until this much time has passed, because one short run is mostly noise.
pub const REPEAT_FOR: Duration = Duration::from_millis(30);

pub struct Measurement {
    pub method: &'static str,
    pub rules: Rules,
    pub outcome: Outcome,
}

#[derive(Clone, Copy)]
pub enum Outcome {
    Finished(Finish),
    /// The game reached the time limit.
    Stopped,
    /// A game with fewer players had already reached the time limit.
    NotPlayed,
    /// These few words say what went wrong in the user's code.
    Problem(&'static str),
}

impl Measurement {
    pub fn finish(&self) -> Option<Finish> {
        if let Outcome::Finished(finish) = self.outcome { Some(finish) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct Finish {
    pub survivor: u64,
    pub elapsed: Duration,
}

pub fn all(games: &[(Method, Rules)], limit: Duration) -> Result<Vec<Measurement>> {
    // The time limit stands in for the limit on steps.
    games.iter().try_for_each(|&(method, rules)| {
        limits::check_players(rules.n(), limits::playing_every_round(method))
    })?;
    let progress = Progress::new("Timing", Some(games.len() as u64));
    let mut results = Vec::new();
    for (done, &(method, rules)) in (0..).zip(games) {
        let started = Instant::now();
        progress.set(done);
        let counts = Counts::fixed(rules.k())?;
        let plan = CountsPlan::new(
            rules.n(),
            counts,
            Question::Survivor,
            limits::playing_every_round(method),
        )?;
        let run = || time_once(&plan, limit);
        let mut finish = run()?;
        while started.elapsed() < REPEAT_FOR {
            finish = finish.into_iter().chain(run()?).min_by_key(|finish| finish.elapsed);
        }
        let outcome = finish.map_or(Outcome::Stopped, Outcome::Finished);
        results.push(Measurement { method: method_name(method), rules, outcome });
    }
    check_agreement(&results)?;
    Ok(results)
}

fn time_once(plan: &CountsPlan, limit: Duration) -> Result<Option<Finish>> {
    let mut solver = limits::start(plan)?;
    let started = Instant::now();
    while solver.next_removals().is_some() && started.elapsed() <= limit {}
    let elapsed = started.elapsed();
    if elapsed > limit {
        return Ok(None);
    }
    Ok(solver.answer().seat().map(|survivor| Finish { survivor, elapsed }))
}

fn check_agreement(results: &[Measurement]) -> Result<()> {
    let mut first_answers = HashMap::new();
    for result @ &Measurement { method, rules, .. } in results {
        let Some(Finish { survivor, .. }) = result.finish() else { continue };
        let &mut (first_method, first_survivor) =
            first_answers.entry(rules).or_insert((method, survivor));
        ensure!(
            survivor == first_survivor,
            "for N = {} and K = {}, {first_method} finds the survivor {first_survivor} but {method} finds {survivor}",
            rules.n(),
            rules.k(),
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn implementations_that_disagree_are_an_error() {
        let result = |method, survivor| Measurement {
            method,
            rules: Rules::new(5, 3).unwrap(),
            outcome: Outcome::Finished(Finish { survivor, elapsed: Duration::ZERO }),
        };
        let error = check_agreement(&[result("array", 3), result("linked", 4)]);
        assert_eq!(
            error.unwrap_err().to_string(),
            "for N = 5 and K = 3, array finds the survivor 3 but linked finds 4"
        );
    }
}
