//! Finds the first call of a story after which something is wrong.
//!
//! It walks back from the call whose result is wrong. If that call met a flaw in something that it reads,
//! the call that made the flaw is blamed in its place, and so on. If two calls could be at fault, none is.

use itertools::Itertools;

use super::flaws::{Flaw, Inspector, Kind};
use super::story::{EffectKind, Story, Suspect};
use crate::process::call::Call;

/// What the source code says.
pub trait Source {
    /// Tells whether `call` reads `field`. If it is `the_objects_own`, a read after setting it does not count.
    fn reads(&self, call: &Call, field: &str, the_objects_own: bool) -> bool;

    /// Tells whether the code expects the nodes' `link` to be null sometimes.
    fn expects_null(&self, link: &str) -> bool;
}

#[derive(Clone)]
pub struct Culprit {
    pub step: usize,
    /// This completes a sentence that starts with the method.
    pub fault: &'static str,
    /// This says what is wrong with the nodes after that step.
    pub flaw: Option<String>,
}

pub fn culprit(story: &Story, code: &dyn Source) -> Option<Culprit> {
    let (wrong, last, layout) =
        (story.wrong.as_ref()?, story.steps.len().checked_sub(1)?, story.layout());
    let views = &story.views(&layout);
    // A class may number its nodes from 1, and take 1 off each answer.
    let from_one = Inspector { story, views, offset: 1 };
    let is_from_one = wrong.suspect != Suspect::Unknown
        && story.steps[story.start()]
            .effect
            .values
            .as_ref()
            .is_some_and(|values| !values.is_empty())
        && from_one.holds_right_values(story.start(), false);
    let inspector = Inspector { offset: is_from_one.into(), ..from_one };
    let flaws = (0..last).map(|step| inspector.flaws(step)).collect_vec();
    let may_be_open = layout.next.as_ref().is_some_and(|next| code.expects_null(next))
        && flaws.iter().zip(&story.steps).all(|(flaws, step)| {
            step.effect.values.as_ref().is_none_or(Vec::is_empty)
                || flaws.iter().any(|it| it.kind == Kind::OpenEnd)
        });

    let changes =
        flaws.iter().enumerate().flat_map(|(step, flaws)| flaws.iter().map(move |it| (step, it)));
    let mut found =
        changes.into_iter().find(|(_, flaw)| matches!(flaw.kind, Kind::Moved | Kind::Shared));
    let mut victim = if found.is_some() { 0 } else { last };
    while victim > story.start() {
        // The call before a look is the one whose work the look shows.
        let matters = |flaw: &&Flaw| match &flaw.field {
            Some(field) => {
                let mut readers = (victim - 1..=victim).filter(|&step| {
                    step == victim || matches!(wrong.suspect, Suspect::Step(own, _) if own == step)
                });
                readers.any(|step| {
                    code.reads(&story.steps[step].call, field, flaw.kind != Kind::BackLink)
                })
            }
            None => !(flaw.kind == Kind::OpenEnd && may_be_open),
        };
        let origins =
            flaws[victim - 1].iter().filter(matters).map(|flaw| origin(&flaws[..victim], flaw));
        let origins = origins.sorted_by_key(|&(step, _)| step).collect_vec();
        // A broken ring spoils all that comes after it.
        let has_one_cause = origins.first().is_some_and(|(_, flaw)| flaw.field.is_none());
        if !has_one_cause
            && !origins.iter().map(|&(step, _)| method(&story.steps[step].call)).all_equal()
        {
            return None;
        }
        victim = match (origins.first(), wrong.suspect) {
            (Some(&first), _) => found.insert(first).0,
            (None, Suspect::Step(step, _)) if step < victim => step,
            (None, _) => break,
        };
    }

    let by_results = |step, fault| Some(Culprit { step, fault, flaw: None });
    let is_count = story.steps[last].effect.kind == EffectKind::Counts;
    match (found, wrong.suspect) {
        (Some((step, flaw)), _) => {
            Some(Culprit { step, fault: fault(flaw.kind), flaw: Some(flaw.text.clone()) })
        }
        (_, Suspect::Step(step, fault)) => by_results(step, fault),
        // The line where the code stopped need not be the one at fault.
        _ if wrong.difference.is_none() => None,
        (_, Suspect::LastCallIfValuesAreRight)
            if !inspector.holds_right_values(last.checked_sub(1)?, is_count) =>
        {
            None
        }
        (_, Suspect::Unknown) => None,
        _ if wrong.is_print && story.steps[last].printed.is_empty() => {
            by_results(last, "prints nothing")
        }
        _ if wrong.is_print => by_results(last, "prints something wrong"),
        _ => by_results(last, "gives a wrong result"),
    }
}

/// Finds the step since which the nodes have had such a flaw, and the flaw as it was then.
fn origin<'a>(flaws: &'a [Vec<Flaw>], latest: &'a Flaw) -> (usize, &'a Flaw) {
    let is_same = |flaw: &&Flaw| {
        flaw.field == latest.field && (flaw.field.is_none() || flaw.kind == latest.kind)
    };
    let earlier = flaws
        .iter()
        .enumerate()
        .rev()
        .map_while(|(step, flaws)| Some((step, flaws.iter().find(is_same)?)));
    earlier.last().unwrap_or((flaws.len() - 1, latest))
}

fn method(call: &Call) -> (std::mem::Discriminant<Call>, &str) {
    (
        std::mem::discriminant(call),
        match call {
            Call::Method { name, .. } => name,
            Call::Exact { name, .. } => name,
            _ => "",
        },
    )
}

fn fault(kind: Kind) -> &'static str {
    match kind {
        Kind::Values => "leaves the wrong nodes in the ring",
        Kind::Link | Kind::OpenEnd | Kind::BackLink | Kind::Pointer => "leaves a wrong link",
        Kind::Count => "leaves a wrong count",
        Kind::NeverSet => "leaves a field without a value",
        Kind::Moved => "moves the cursor, though it should only look",
        Kind::Shared => "makes a copy that shares its nodes",
    }
}
