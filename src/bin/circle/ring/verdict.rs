//! Turns the judgements on a list's methods into a verdict. Each method is a group.

use anyhow::Result;
use itertools::{Either, Itertools};

use super::judge::{Defect, Judgement};
use super::list::List;
use super::want::Fault;
use crate::checker::replay;
use crate::checker::verdict::{
    Failure, FailureKind, Meanings, Obstacle, Outcome, ShownCase, Verdict,
};
use crate::exercises::hint::Hint;
use crate::languages::holder::shape::LeftOut;
use crate::nodes::story::{Effect, Step, Story, Suspect, Wrong};
use crate::process::call::Call;
use crate::process::run::ProgramInput;
use crate::process::runner::{Problem, Runner, Terms};
use crate::vocabulary::promise::{self, Verb};

const OPEN_RING: &str = "Before the last call, the only node links to nothing. In a ring it links to itself. So the mistake may be in the call before.";

/// There is one of `judgements` for each of the list's methods. Methods of one name are one group, which
/// is tested if any of them is.
pub fn of(list: &List, judgements: &[Judgement], runner: &dyn Runner) -> Result<Verdict> {
    let (mut verdict, mut meanings) = (Verdict::default(), Meanings::default());
    for (name, left_out) in list.names.iter().unique_by(|(name, _)| name) {
        let own = list.methods.iter().zip(judgements).filter(|(method, _)| method.name == *name);
        let (tested, reasons): (Vec<_>, Vec<_>) =
            own.partition_map(|(_, judgement)| match judgement {
                Judgement::Tested { meaning, defect } => {
                    Either::Left((*meaning, defect.as_deref()))
                }
                Judgement::NotTested(why) => Either::Right(*why),
            });
        if tested.is_empty() {
            meanings.untested.extend(
                reasons
                    .first()
                    .copied()
                    .or(left_out.map(LeftOut::text))
                    .map(|why| (name.clone().into(), why)),
            );
            continue;
        }
        let is_first = verdict.failures().next().is_none();
        let defect = tested.iter().find_map(|&(_, defect)| defect);
        let failure =
            defect.map(|defect| failure(list, defect, is_first.then_some(runner))).transpose()?;
        verdict
            .outcomes
            .push((name.clone().into(), failure.map_or(Outcome::Passed, Outcome::from)));
        meanings.phrases.push(tested.iter().map(|&(meaning, _)| meaning).unique().join("; "));
    }
    let changes =
        |name: &str| matches!(promise::verb(name), Some(Verb::Add | Verb::Remove | Verb::Clear));
    let is_harmless = |name: &str| {
        list.names.iter().any(|(other, why)| other == name && why.is_some_and(LeftOut::is_harmless))
    };
    let untested = meanings
        .untested
        .iter()
        .find(|(name, _)| changes(name) && !is_harmless(name) && verdict.passed());
    let doubt = untested
        .map(|(name, why)| Problem::new(format!("{name}() should change the list, but {why}")));
    Ok(Verdict {
        doubt: doubt.map(Obstacle::Problem),
        meanings: Some(meanings),
        has_finished_a_case: true,
        ..verdict
    })
}

/// With a `runner`, the calls are made again to explain the failure.
fn failure(list: &List, defect: &Defect, runner: Option<&dyn Runner>) -> Result<Failure> {
    let Defect { fault, seen, values, met_open_ring } = defect;
    let (mut calls, last) = (seen.script.clone(), seen.script.len() - 1);
    if let (Fault::Crash, Call::Exact { catches, .. }) = (fault, &mut calls[last]) {
        *catches = false;
    }
    let (kind, difference, suspect) = match fault {
        Fault::Endless => (FailureKind::of(seen.run.ending), None, Suspect::LastCall),
        Fault::Crash => (FailureKind::Crash, None, Suspect::LastCall),
        Fault::WrongNodes(text) => (
            FailureKind::WrongOutput,
            Some(text),
            Suspect::Step(last, "leaves the wrong nodes in the ring"),
        ),
        Fault::WrongAnswer(text) => (
            FailureKind::WrongOutput,
            Some(text),
            Suspect::Step(
                last,
                if seen.printed.trim().is_empty() {
                    "gives a wrong result"
                } else {
                    "prints a wrong result"
                },
            ),
        ),
    };
    let suspect = match values {
        Some(_) => Suspect::Step(last - 1, "leaves a wrong field"),
        None if *met_open_ring => Suspect::Unknown,
        None => suspect,
    };
    let step = |(place, call): (usize, &Call)| {
        let is_new_and_empty = matches!(call, Call::New { arguments, .. } if arguments.is_empty());
        let values = values
            .as_ref()
            .map_or(is_new_and_empty.then(Vec::new), |all| all.get(place).cloned().flatten());
        Step {
            call: call.clone(),
            code: list.code(call),
            returned: None,
            printed: String::new(),
            nodes: None,
            effect: Effect { values, ..Effect::default() },
        }
    };
    let steps = calls.iter().enumerate().map(step).collect();
    let mut story = Story {
        steps,
        wrong: Some(Wrong { difference: difference.cloned(), suspect, is_print: false }),
        ..Story::default()
    };
    let (input, mut run) = (ProgramInput::from(calls), seen.run.clone());
    // That run also asked for the nodes once, after its first call.
    run.replies.truncate(run.replies.len().saturating_sub(1).min(last));
    if let Some(runner) = runner {
        replay::add_nodes(runner, &mut story)?;
        match fault {
            Fault::Endless => run.stack = replay::stack(runner, &input, &run)?,
            Fault::Crash => run = runner.run(&input, Terms::PROBE.hasty())?,
            Fault::WrongNodes(_) | Fault::WrongAnswer(_) => {}
        }
    }
    Ok(Failure {
        shown: ShownCase::Calls,
        story: Some(story),
        hint: met_open_ring.then(|| Hint::new(OPEN_RING)),
        input,
        run,
        ..Failure::without_case(kind, String::new())
    })
}
