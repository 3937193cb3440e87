//! Turns the examination of a class that sets its own task into a verdict. Each method is a group.

use anyhow::Result;
use itertools::{Either, Itertools};

use super::replay;
use super::verdict::{Failure, FailureKind, Methods, Outcome, ShownCase, Verdict};
use crate::exercises::hint::Hint;
use crate::exercises::ring::lab::Method;
use crate::exercises::ring::{Examination, Fault, Flaw, Judgement};
use crate::nodes::story::{Effect, Step, Story, Suspect, Wrong};
use crate::process::call::Call;
use crate::process::run::ProgramInput;
use crate::process::runner::{Runner, Terms};

const OPEN_RING: &str = "Before the last call, the only node links to nothing. In a ring it links to itself. So the mistake may be in the call before.";

/// Methods of one name are one group. It is tested if any of them is.
pub fn verdict(
    methods: &[Method],
    examination: Examination,
    runner: &dyn Runner,
) -> Result<Verdict> {
    let Examination { judgements, scripts_run, slowest } = examination;
    let (mut verdict, mut learnt) = (
        Verdict {
            cases_run: scripts_run,
            slowest,
            has_finished_a_case: true,
            ..Verdict::default()
        },
        Methods::default(),
    );
    for name in methods.iter().map(|method| method.name).unique() {
        let own = methods
            .iter()
            .zip(&judgements)
            .filter(|(method, _)| method.name == name)
            .map(|(_, it)| it);
        let (tested, reasons): (Vec<_>, Vec<_>) = own.partition_map(|judgement| match judgement {
            Judgement::Tested { meaning, flaw } => Either::Left((*meaning, flaw.as_deref())),
            Judgement::NotTested(why) => Either::Right(*why),
        });
        if tested.is_empty() {
            learnt.untested.push((name, reasons[0]));
            continue;
        }
        let is_first = verdict.failures().next().is_none();
        let flaw = tested.iter().find_map(|&(_, flaw)| flaw);
        let failure = flaw.map(|flaw| failure(flaw, is_first.then_some(runner))).transpose()?;
        verdict.outcomes.push((name, failure.map_or(Outcome::Passed, Outcome::from)));
        learnt.meanings.push(tested.iter().map(|&(meaning, _)| meaning).unique().join("; "));
    }
    Ok(Verdict { methods: Some(learnt), ..verdict })
}

/// With a `runner`, the calls are made again to explain the failure.
fn failure(flaw: &Flaw, runner: Option<&dyn Runner>) -> Result<Failure> {
    let Flaw { fault, seen, values, met_open_ring } = flaw;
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
        Fault::WrongAnswer(text) => {
            (FailureKind::WrongOutput, Some(text), Suspect::Step(last, "gives a wrong result"))
        }
    };
    let suspect = match values {
        Some(_) => Suspect::Step(last - 1, "leaves a wrong field"),
        None if *met_open_ring => Suspect::Unknown,
        None => suspect,
    };
    let step = |(place, call): (usize, &Call)| {
        let is_new_and_empty = matches!(call, Call::New { arguments, .. } if arguments.is_empty());
        let values =
            values.as_ref().map_or(is_new_and_empty.then(Vec::new), |all| all.get(place).cloned());
        Step {
            call: call.clone(),
            returned: None,
            printed: String::new(),
            nodes: None,
            effect: Effect { values, ..Effect::default() },
        }
    };
    let steps = calls.iter().enumerate().map(step).collect();
    let mut story = Story {
        steps,
        wrong: Some(Wrong { difference: difference.cloned(), suspect }),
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
