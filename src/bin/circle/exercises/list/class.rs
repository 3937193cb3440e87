//! Tests the class `CircularList`. Each word of a case is one call, and then the list is asked for its text.

use anyhow::Result;

use super::output;
use crate::exercises::exercise::Probe;
use crate::exercises::facts::FoundFact;
use crate::formats::script::{NumberList, Op};
use crate::nodes::story::{Effect, EffectKind, MAX_VALUES, Step, Suspect};
use crate::process::call::{Call, Class, Reply, Value};
use crate::process::run::Run;
use crate::process::runner::unless_problem;

pub static CIRCULAR_LIST: Class = Class {
    name: "CircularList",
    is_generic: true,
    base: None,
    constructor_arguments: 0,
    methods: &[("add", 1), ("current", 0), ("next", 0), ("remove", 0)],
    changers: &["add", "next", "remove"],
};

/// How one class is called.
#[derive(Clone, Copy)]
pub struct Caller {
    /// If `remove` does not return the value, `current` is asked for it first.
    is_remove_silent: bool,
}

impl Caller {
    pub fn learn(probe: Probe<'_>) -> Result<Self> {
        let usual = Self { is_remove_silent: false };
        let mut calls = usual.calls(&[Op::Add, Op::Add, Op::Remove]);
        calls.retain(|call| !matches!(call, Call::Text { .. }));
        let last = calls.len() - 1;
        // The groups that need a missing method will say so.
        let Some(run) = unless_problem(probe(&calls.into()))? else { return Ok(usual) };
        let is_silent = |reply: &Reply| matches!(reply.returned, None | Some(Value::Bool(_)));
        Ok(Self { is_remove_silent: run.replies.get(last).is_some_and(is_silent) })
    }

    pub fn calls(self, ops: &[Op]) -> Vec<Call> {
        let mut calls = vec![Call::new(0, &CIRCULAR_LIST, &[])];
        let mut numbers = 0..;
        for &op in ops {
            calls.extend(self.asks_first(op).then(|| Call::method(0, Op::Current.word())));
            let arguments = numbers.by_ref().take(usize::from(op == Op::Add)).collect();
            calls.extend([
                Call::Method { object: 0, name: op.word(), arguments },
                Call::Text { object: 0 },
            ]);
        }
        calls
    }

    fn asks_first(self, op: Op) -> bool {
        op == Op::Remove && self.is_remove_silent
    }

    /// Gives each value that `run` returned as a fact. The list's text counts as it is, and what the
    /// methods print counts at all, only if `is_exact`.
    pub fn facts(self, ops: &[Op], run: &Run, is_exact: bool) -> Vec<FoundFact<'static>> {
        let mut replies = run.replies.iter().enumerate().skip(1);
        let mut facts = Vec::new();
        for &op in ops {
            let mut value_of = |method: &str, facts: &mut Vec<_>| {
                let (call, reply) = replies.next()?;
                let printed =
                    FoundFact::stray_print(method, &run.stdout[reply.printed.clone()], facts.len());
                facts.extend(printed.filter(|_| is_exact).map(|fact| fact.of_call(call)));
                Some((call, reply.returned.as_ref().unwrap_or(&Value::Null)))
            };
            let before =
                self.asks_first(op).then(|| value_of(Op::Current.word(), &mut facts)).flatten();
            let Some(returned) = value_of(op.word(), &mut facts) else { break };
            let (call, value) = before.unwrap_or(returned);
            facts.extend(
                op.reply(Some(value)).map(|it| FoundFact::exactly(it, facts.len()).of_call(call)),
            );
            let Some((call, text)) = value_of("toString", &mut facts) else { break };
            let found = FoundFact::exactly(text.to_string().trim_end().to_owned(), facts.len());
            let fact = if is_exact {
                found.fact.clone()
            } else {
                output::list_in_text(&found.fact).into()
            };
            facts.push(FoundFact { fact, ..found.of_call(call) });
        }
        facts
    }
}

pub fn effects(calls: &[Call]) -> Vec<Effect> {
    let mut numbers = NumberList::default();
    let effect = |call: &Call| {
        let is_call_of = |op: &Op| matches!(call, Call::Method { name, .. } if *name == op.word());
        let change = [Op::Add, Op::Next, Op::Remove].into_iter().find(is_call_of);
        change.iter().for_each(|&op| _ = numbers.apply(op));
        let changes = change.is_some() || matches!(call, Call::New { .. });
        let values = (numbers.list.len() <= MAX_VALUES)
            .then(|| numbers.list.iter().map(|&it| it.into()).collect());
        Effect { kind: if changes { EffectKind::Changes } else { EffectKind::Looks }, values }
    };
    calls.iter().map(effect).collect()
}

/// If the list's text is wrong after a change, `current` is the second witness of what the change did.
pub fn suspect(steps: &[Step], probe: Probe<'_>) -> Result<Suspect> {
    let [.., before, Step { call: Call::Text { .. }, effect, .. }] = steps else {
        return Ok(Suspect::LastCall);
    };
    let (Some(values), EffectKind::Changes) = (&effect.values, before.effect.kind) else {
        return Ok(Suspect::Unknown);
    };
    let mut calls: Vec<_> = steps.iter().map(|step| step.call.clone()).collect();
    calls[steps.len() - 1] = Call::method(0, Op::Current.word());
    let run = probe(&calls.into())?;
    let Some(reply) = run.replies.get(steps.len() - 1) else { return Ok(Suspect::Unknown) };
    let current = reply.returned.as_ref().unwrap_or(&Value::Null).to_string();
    Ok(match values.first() {
        _ if current == values.first().map_or("null".to_owned(), i64::to_string) => {
            Suspect::LastCallIfValuesAreRight
        }
        // `current` is often wrong on its own for an empty list, and so it may be for the only node.
        None => Suspect::Unknown,
        Some(_) if steps.len() <= 3 => Suspect::Unknown,
        Some(_) => Suspect::Step(steps.len() - 2, "leaves the cursor on the wrong node"),
    })
}
