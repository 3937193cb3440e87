//! Tests any circular list, whatever its methods are called. There are no fixed cases, because each class
//! sets its own task.
//!
//! 1. `setup` finds out how to fill the list, and where its front is. `lab` then makes the calls.
//! 2. `learn` finds each method's `meaning` in the middle of a healthy list. `names` is the second witness.
//! 3. `judge` holds each meaning at the edges. If a call leaves unusual fields, one more call must show harm.

mod judge;
pub mod lab;
mod learn;
mod meaning;
pub mod names;
mod setup;
mod want;

use std::time::Duration;

use anyhow::Result;

pub use self::judge::{Flaw, Judgement};
use self::lab::{Lab, Method};
use self::learn::Learnt;
pub use self::want::Fault;
use crate::process::call::Class;
use crate::process::runner::{Runner, unless_problem};

pub struct Examination {
    /// There is one for each method, in their order.
    pub judgements: Vec<Judgement>,
    pub scripts_run: u64,
    pub slowest: Duration,
}

/// If the code `has_no_types`, its values may be numbers or strings.
pub fn examine(
    class: &Class,
    methods: &[Method],
    has_no_types: bool,
    runner: &dyn Runner,
) -> Result<Examination> {
    let attempt = |uses_text| {
        let mut lab = Lab::new(class, runner, uses_text);
        let learnt = match setup::fill(&mut lab, methods)? {
            Ok(()) => methods
                .iter()
                .map(|method| learn::meaning(&mut lab, method))
                .collect::<Result<_>>()?,
            Err(hopeless) => hopeless,
        };
        anyhow::Ok((lab, learnt))
    };
    let crashes = |all: &Vec<Learnt>| all.iter().filter(|learnt| learnt.always_crashes()).count();
    let mut best = attempt(false)?;
    if has_no_types
        && crashes(&best.1) > 0
        && let Some(with_text) = unless_problem(attempt(true))?
        && crashes(&with_text.1) < crashes(&best.1)
    {
        best = with_text;
    }
    let (mut lab, learnt) = best;
    let judgements = judge::all(&mut lab, methods, learnt)?;
    Ok(Examination { judgements, scripts_run: lab.scripts_run(), slowest: lab.slowest() })
}
