//! The calls of one case, each with what it printed and the nodes that it left.

use super::layout::Layout;
use super::view::View;
use crate::process::call::{Call, Value};
use crate::process::run::Run;
use crate::process::snapshot::Snapshot;
use crate::vocabulary;

/// A snapshot has room for the nodes of this many values, and a few more.
pub const MAX_VALUES: usize = 50;

#[derive(Clone, Default)]
pub struct Story {
    pub steps: Vec<Step>,
    /// If this is set, the result of the last step is wrong.
    pub wrong: Option<Wrong>,
    /// This says how the calls differ from those of the case.
    pub remark: Option<&'static str>,
    /// If this is set, the calls have gone in the same way in a new process.
    pub is_confirmed: bool,
}

#[derive(Clone)]
pub struct Step {
    pub call: Call,
    /// The call as its author would write it, if that is not the usual way.
    pub code: Option<String>,
    pub returned: Option<Value>,
    /// This comes from both streams.
    pub printed: String,
    pub nodes: Option<Snapshot>,
    pub effect: Effect,
}

/// What a call should do to its object.
#[derive(Clone, Default)]
pub struct Effect {
    pub kind: EffectKind,
    /// The object should hold these afterwards, from its cursor on. They are `None` if that is left open.
    pub values: Option<Vec<i64>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum EffectKind {
    #[default]
    Changes,
    Looks,
    /// The call looks, and returns the number of values.
    Counts,
}

#[derive(Clone)]
pub struct Wrong {
    /// This is a phrase such as "expected 1, got 2". It is `None` if the call never ended.
    pub difference: Option<String>,
    pub suspect: Suspect,
    /// The difference is in what the call printed.
    pub is_print: bool,
}

/// The call that is at fault, as far as the results alone can show it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Suspect {
    LastCall,
    /// The last call is at fault only if the object can be seen to hold the right values before it.
    LastCallIfValuesAreRight,
    /// The call of this step left the object wrong. The text completes a sentence that starts with it.
    Step(usize, &'static str),
    Unknown,
}

impl Story {
    /// Tells what `run` has made of `calls`. A snapshot belongs to the call before it.
    pub fn of(calls: &[Call], run: &Run) -> Self {
        let mut steps = Vec::<Step>::new();
        for (place, call) in calls.iter().enumerate().take(run.replies.len() + 1) {
            let reply = run.replies.get(place);
            match (call, steps.last_mut()) {
                (Call::Nodes { .. }, Some(step)) => {
                    step.nodes = reply.and_then(|it| it.nodes.clone())
                }
                (Call::CountBlocks, _) => {}
                _ => steps.push(Step {
                    call: call.clone(),
                    code: None,
                    returned: reply.and_then(|reply| reply.returned.clone()),
                    printed: reply
                        .map_or(run.printed_last(), |it| &run.stdout[it.printed.clone()])
                        .into(),
                    nodes: None,
                    effect: Effect::default(),
                }),
            }
        }
        Self { steps, ..Self::default() }
    }

    pub fn with_effects(mut self, effects: impl FnOnce(&[Call]) -> Vec<Effect>) -> Self {
        let calls: Vec<_> = self.steps.iter().map(|step| step.call.clone()).collect();
        self.steps.iter_mut().zip(effects(&calls)).for_each(|(step, effect)| step.effect = effect);
        self
    }

    /// Says that the last call is wrong. Without a `difference`, it never ended.
    pub fn ending_in(self, difference: Option<String>) -> Self {
        Self {
            wrong: Some(Wrong { difference, suspect: Suspect::Unknown, is_print: false }),
            ..self
        }
    }

    /// Gives the step that made the last object. Earlier objects may be of another class.
    pub fn start(&self) -> usize {
        self.steps.iter().rposition(|step| matches!(step.call, Call::New { .. })).unwrap_or(0)
    }

    pub fn layout(&self) -> Layout {
        let steps = &self.steps[self.start()..];
        let mut layout = Layout::of(steps.iter().filter_map(|step| step.nodes.as_ref()));
        let Some(Step { nodes: Some(first), effect, .. }) = steps.first() else { return layout };
        let (view, is_empty) =
            (View::new(first, &layout), effect.values.as_ref().is_some_and(Vec::is_empty));
        let is_sentinel = |&(name, node): &(&str, _)| {
            vocabulary::SENTINEL.are_in(name) || view.value(node).is_none_or(|value| value < 0)
        };
        let sentinels: Vec<_> = match is_empty {
            true => first.0.iter().map(|it| it.id).filter(|&id| view.is_node(id)).collect(),
            false => view.pointers().filter(is_sentinel).map(|(_, node)| node).collect(),
        };
        layout.sentinels = sentinels.into_iter().map(|node| (node, view.value(node))).collect();
        layout
    }

    /// Gives one for each step whose nodes were read.
    pub fn views<'a>(&'a self, layout: &'a Layout) -> Vec<Option<View<'a>>> {
        let (start, steps) = (self.start(), self.steps.iter().enumerate());
        steps
            .map(|(place, step)| {
                Some(View::new(step.nodes.as_ref().filter(|_| place >= start)?, layout))
            })
            .collect()
    }
}
