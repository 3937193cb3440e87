//! Runs a case of a class once more, and looks at the nodes after each call. This only explains a verdict.

use anyhow::Result;

use super::compare::Difference;
use super::trial::{Judge, Trial};
use crate::exercises::exercise::Exercise;
use crate::exercises::facts::{FoundFact, NO_PRINT};
use crate::nodes::story::{Step, Story, Suspect};
use crate::process::call::Call;
use crate::process::run::{ProgramInput, Run, split_at_error};
use crate::process::runner::{Runner, SPARE_OUTPUT_BYTES, Terms, unless_problem};

/// Nobody reads the drawings of a longer case.
const MAX_CALLS: usize = 400;

/// Tells the story of `trial` from its own run, without any nodes.
pub fn plain_story<E: Exercise>(judge: &Judge<'_, E>, trial: &Trial<E::Case>) -> Option<Story> {
    let (input, run) = (judge.exercise.program_input(&trial.case), &trial.run);
    let calls = Some(&input.calls).filter(|_| input.calls_a_class())?;
    // A call that never ended is missing from the results, but that is not what is wrong with it.
    let difference = trial.difference.as_ref().filter(|it| it.actual.is_some() || trial.finished());
    let last = difference.and_then(|difference| difference.call).unwrap_or(run.replies.len());
    let story = Story::of(&calls[..calls.len().min(last + 1)], run);
    let story = story.with_effects(|calls| judge.exercise.effects(calls));
    let mut story = if trial.failure.is_some() {
        story.ending_in(difference.map(contrast::<E>))
    } else {
        story
    };
    let is_print = |fact: &String| FoundFact::is_stray_print(fact) || E::value_in(fact).is_none();
    if let Some((wrong, difference)) = story.wrong.as_mut().zip(difference) {
        wrong.is_print = difference.expected.iter().chain(&difference.actual).any(is_print);
    }
    Some(story)
}

fn contrast<E: Exercise>(Difference { expected, actual, .. }: &Difference) -> String {
    let (expected, actual) =
        (expected.as_deref().unwrap_or_default(), actual.as_deref().unwrap_or_default());
    match (E::value_in(expected), E::value_in(actual)) {
        _ if FoundFact::is_stray_print(actual) => format!("it {NO_PRINT} on standard output"),
        (Some(expected), Some("")) => format!("expected {expected}, got an empty text"),
        (Some(expected), Some(actual)) => format!("expected {expected}, got {actual}"),
        (Some(_), None) => format!("it must not print \"{actual}\""),
        (None, Some(_)) => format!("it must print \"{expected}\""),
        (None, None) => format!("expected \"{expected}\", got \"{actual}\""),
    }
}

/// Tells the story with the nodes. If the same game fails in smaller steps too, it tells that one.
pub fn story<E: Exercise>(judge: &Judge<'_, E>, trial: &Trial<E::Case>) -> Result<Option<Story>> {
    let smaller_steps = judge.exercise.in_smaller_steps(&trial.case).filter(|_| !trial.is_right());
    let mut story = plain_story(judge, trial);
    if let Some((case, remark)) = smaller_steps.filter(|_| story.is_some()) {
        let expected = judge.exercise.expected(&case)?;
        if let Some(other) =
            unless_problem(judge.try_case(case, expected))?.filter(|it| !it.is_right())
        {
            story = plain_story(judge, &other).map(|story| Story { remark: Some(remark), ..story });
        }
    }
    let Some(mut story) = story else { return Ok(None) };
    story.is_confirmed = story.steps.len() <= MAX_CALLS && add_nodes(judge.runner, &mut story)?;
    if let Some(wrong) = &mut story.wrong {
        let probe = &mut |input: &ProgramInput| judge.runner.run(input, Terms::SHARED.hasty());
        let suspect = match trial.is_right() {
            true => Ok(Suspect::LastCall),
            false => judge.exercise.suspect(&story.steps, probe),
        };
        wrong.suspect = unless_problem(suspect)?.unwrap_or(Suspect::Unknown);
    }
    Ok(Some(story))
}

/// Replaces what each step printed with what it printed on both streams, and adds its nodes. Returns
/// whether every call has returned what it did before, and has printed that too.
pub fn add_nodes(runner: &dyn Runner, story: &mut Story) -> Result<bool> {
    let (mut calls, mut latest) = (Vec::new(), 0);
    for Step { call, .. } in &story.steps {
        if let Call::New { object, .. } | Call::Copy { object, .. } = call {
            latest = *object;
        }
        calls.extend([call.clone(), Call::Nodes { object: latest }]);
    }
    let terms = Terms { joins_outputs: true, ..Terms::PROBE.hasty() };
    let Some(run) = unless_problem(runner.run(&calls.into(), terms))? else { return Ok(false) };
    let (mut replies, mut same) = (run.replies.iter(), 0);
    for step in &mut story.steps {
        let Some(reply) = replies.next() else {
            let printed = run.printed_last();
            step.printed = split_at_error(printed).map_or(printed, |(own, _)| own).to_owned();
            break;
        };
        let printed = &run.stdout[reply.printed.clone()];
        same += usize::from(reply.returned == step.returned && printed == step.printed);
        step.printed = printed.to_owned();
        let Some(nodes) = replies.next() else { break };
        step.nodes = nodes.nodes.clone();
    }
    let never_ended = story.wrong.as_ref().is_some_and(|wrong| wrong.difference.is_none());
    let ended = story.steps.len() - usize::from(never_ended);
    Ok(same == ended && run.replies.len() == 2 * ended)
}

/// Runs `input` again, and returns the stack of the code at the call where `run` was stopped.
pub fn stack(runner: &dyn Runner, input: &ProgramInput, run: &Run) -> Result<String> {
    // A whole program may have no alarm, and would fill all the room that it is given.
    let max_output = SPARE_OUTPUT_BYTES * if input.calls.is_empty() { 1 } else { 16 };
    let terms = Terms { max_output, ..Terms::PROBE.hasty() };
    let again = unless_problem(runner.run(&input.with_alarm(run), terms))?;
    Ok(again.map(|run| run.stack).unwrap_or_default())
}
