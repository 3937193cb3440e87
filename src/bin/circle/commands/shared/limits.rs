//! Refuses a hopeless Survivor run before any work starts, and names a faster way.

use circle::survivor::{Counts, CountsError, CountsPlan, Method, Question, Solver};

pub const MAX_STEPS: f64 = 1e12;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Game(#[from] CountsError),
    #[error("{0}; {1}")]
    Limit(Limit, &'static str),
    #[error("not enough memory for {0} players; {1}")]
    Memory(u64, &'static str),
}

/// This is the limit that a run would break.
#[derive(Debug, thiserror::Error)]
pub enum Limit {
    #[error("{players} players are over the limit of 10^{power} when {method} plays every round")]
    Players { players: u64, power: u32, method: &'static str },
    #[error("this game would take about {0:.1e} steps, over the limit of 10^12")]
    Steps(f64),
}

/// Returns a plan that is within the limits. `shows_removals` rules out a way that skips them.
pub fn plan(
    n: u64,
    counts: &Counts,
    question: Question,
    method: Method,
    shows_removals: bool,
) -> Result<CountsPlan, Refusal> {
    let method = if shows_removals { playing_every_round(method) } else { method };
    let can_play = check_players(n, Method::Play).is_ok();
    let new_plan = |question, method| {
        let method = if method == Method::Auto && !can_play { Method::Jump } else { method };
        CountsPlan::new(n, counts.clone(), question, method)
    };
    let plan = new_plan(question, method)?;
    let Err(limit) = check(&plan) else { return Ok(plan) };

    let can = |question, method| new_plan(question, method).is_ok_and(|plan| check(&plan).is_ok());
    let advice = if can(question, if shows_removals { Method::Play } else { Method::Auto }) {
        "--impl auto gives the same answer much faster"
    } else if can(question, Method::Auto) {
        "without --verbose, --impl auto jumps straight to the answer"
    } else if can(Question::Survivor, Method::Auto) {
        "--impl auto can list fewer --survivors"
    } else if varies(counts) {
        "counts that vary leave no faster way"
    } else {
        "with these numbers only an early --round is within reach"
    };
    Err(Refusal::Limit(limit, advice))
}

pub fn playing_every_round(method: Method) -> Method {
    if method == Method::Auto { Method::Play } else { method }
}

pub fn start(plan: &CountsPlan) -> Result<Solver, Refusal> {
    plan.start().map_err(|_| no_memory(plan))
}

pub fn no_memory(plan: &CountsPlan) -> Refusal {
    let advice = match plan.method() {
        Method::Array | Method::Linked => "--impl auto needs far less",
        _ => "one answer without --verbose needs none",
    };
    Refusal::Memory(plan.players(), advice)
}

pub fn varies(counts: &Counts) -> bool {
    counts.k().is_none_or(|k| Counts::fixed(k).as_ref() != Ok(counts))
}

fn check(plan: &CountsPlan) -> Result<(), Limit> {
    // If the counts vary, even a jump has to undo every round.
    let visits_every_round = plan.method() == Method::Jump && varies(plan.counts());
    check_players(plan.players(), if visits_every_round { Method::Play } else { plan.method() })?;
    if plan.steps() > MAX_STEPS { Err(Limit::Steps(plan.steps())) } else { Ok(()) }
}

/// Checks the limit on N when every round is played.
pub fn check_players(n: u64, method: Method) -> Result<(), Limit> {
    let (power, method) = match method {
        Method::Array => (9, "the array"),
        Method::Linked => (8, "the linked list"),
        Method::Play => (9, "auto"),
        _ => return Ok(()),
    };
    match n {
        players if players > 10_u64.pow(power) => Err(Limit::Players { players, power, method }),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(method: Method, n: u64, k: u64) -> bool {
        plan(n, &Counts::fixed(k).unwrap(), Question::Survivor, method, false).is_ok()
    }

    #[test]
    fn limits_admit_a_game_that_is_exactly_at_them() {
        for (method, n, k) in [
            (Method::Array, 1_000_000_000, 2),
            (Method::Array, 1_000_000, u64::MAX),
            (Method::Linked, 100_000_000, 2),
            (Method::Linked, 1_414_213, u64::MAX),
            (Method::Play, 1_000_000_000, u64::MAX),
            (Method::Auto, 1_000_000_000_000, u64::MAX),
        ] {
            assert!(admits(method, n, k) && !admits(method, n + 1, k), "{method:?} {n} {k}");
        }
    }

    #[test]
    fn auto_jumps_where_there_are_too_many_players_to_play() {
        let counts = Counts::fixed(1000).unwrap();
        let plan =
            plan(2_000_000_000, &counts, Question::Survivors(10_000_000), Method::Auto, false);
        assert_eq!(plan.unwrap().method(), Method::Jump);
    }
}
