//! Chooses how to answer a question, or refuses before any work starts.

use anyhow::{Result, bail};
use circle::survivor::Rules;

use super::engine::Method;
use super::work;

const MAX_STEPS: f64 = 1e12;

#[derive(Clone, Copy)]
pub enum Question {
    Survivor,
    /// Who is left when this many are?
    Survivors(u64),
    /// Who leaves in this round?
    Round(u64),
    /// When does this seat leave?
    Player(u64),
}

impl Question {
    /// How many players are left once the question is settled, at the latest.
    pub fn players_left(self, rules: Rules) -> u64 {
        match self {
            Self::Survivor | Self::Player(_) => 1,
            Self::Survivors(count) => count,
            Self::Round(round) => (rules.n() - round).max(1),
        }
    }

    /// How many seats the answer names.
    pub fn answers(self) -> u64 {
        if let Self::Survivors(count) = self { count } else { 1 }
    }
}

#[derive(Clone, Copy)]
pub enum Plan {
    PlayEveryRound,
    Jump,
}

/// The limit that a run would break.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{players} players are over the limit of 10^{power} when {method} plays every round")]
    Players { players: u64, power: u32, method: &'static str },
    #[error("this game would take about {0:.1e} steps, over the limit of 10^12")]
    Steps(f64),
}

/// Like [`choose`], with a faster way named in a refusal.
pub fn make(method: Method, rules: Rules, question: Question, verbose: bool) -> Result<Plan> {
    let refusal = match choose(method, rules, question, verbose) {
        Ok(plan) => return Ok(plan),
        Err(refusal) => refusal,
    };
    let auto_can = |question, verbose| choose(Method::Auto, rules, question, verbose).is_ok();
    if auto_can(question, verbose) {
        bail!("{refusal}; --impl auto gives the same answer much faster");
    } else if auto_can(question, false) {
        bail!("{refusal}; without --verbose, --impl auto jumps straight to the answer");
    } else if auto_can(Question::Survivor, false) {
        bail!("{refusal}; --impl auto can list fewer --survivors");
    }
    bail!("{refusal}; with these numbers only an early --round is within reach");
}

fn choose(
    method: Method,
    rules: Rules,
    question: Question,
    verbose: bool,
) -> Result<Plan, Refusal> {
    let (n, k) = (rules.n() as f64, rules.k() as f64);
    let one_answer = n.min(k * n.log2());
    let left = question.players_left(rules);
    let answers = question.answers() as f64;
    let tree_is_faster = check_players(method, rules).is_ok()
        && answers * work::to_jump(rules, left) > work::to_play(Method::Auto, rules, rules.n());
    let (plan, steps) = match method {
        Method::Array => (Plan::PlayEveryRound, n * one_answer),
        Method::Linked => (Plan::PlayEveryRound, n * n.min(k)),
        Method::Auto if verbose || tree_is_faster => (Plan::PlayEveryRound, n),
        // A jump undoes only the rounds that were played.
        Method::Auto => (Plan::Jump, answers * one_answer.min((rules.n() - left + 1) as f64)),
    };
    if let Plan::PlayEveryRound = plan {
        check_players(method, rules)?;
    }
    if steps > MAX_STEPS { Err(Refusal::Steps(steps)) } else { Ok(plan) }
}

/// The limit on N when every round is played.
pub fn check_players(method: Method, rules: Rules) -> Result<(), Refusal> {
    let (power, method) = match method {
        Method::Array => (9, "the array"),
        Method::Linked => (8, "the linked list"),
        Method::Auto => (9, "auto"),
    };
    match rules.n() {
        players if players > 10_u64.pow(power) => Err(Refusal::Players { players, power, method }),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(method: Method, n: u64, k: u64, question: Question) -> Result<Plan, Refusal> {
        choose(method, Rules::new(n, k).unwrap(), question, false)
    }

    #[test]
    fn limits_admit_a_game_that_is_exactly_at_them() {
        let admits = |method, n, k| plan(method, n, k, Question::Survivor).is_ok();
        for (method, n, k) in [
            (Method::Array, 1_000_000_000, 2),
            (Method::Array, 1_000_000, u64::MAX),
            (Method::Linked, 100_000_000, 2),
            (Method::Linked, 1_000_000, u64::MAX),
            (Method::Auto, 1_000_000_000_000, u64::MAX),
        ] {
            assert!(admits(method, n, k) && !admits(method, n + 1, k), "{method} {n} {k}");
        }
    }

    #[test]
    fn auto_jumps_to_a_few_survivors_and_plays_for_many() {
        let for_survivors =
            |count| plan(Method::Auto, 100_000_000, 1000, Question::Survivors(count));
        assert!(matches!(for_survivors(10), Ok(Plan::Jump)));
        assert!(matches!(for_survivors(10_000_000), Ok(Plan::PlayEveryRound)));
    }
}
