//! Tests the class `CircularList`. Each word of a case is one call, and then the list is asked for its text.

use anyhow::Result;

use super::output;
use crate::exercises::exercise::Probe;
use crate::exercises::facts::FoundFact;
use crate::formats::script::Op;
use crate::process::call::{Call, Class, Reply, Value};
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::Problem;

pub static CIRCULAR_LIST: Class = Class {
    name: "CircularList",
    is_generic: true,
    base: None,
    constructor_arguments: 0,
    methods: &[("add", 1), ("current", 0), ("next", 0), ("remove", 0)],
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
        let run = match probe(&ProgramInput { calls, ..ProgramInput::default() }) {
            // The groups that need a missing method will say so.
            Err(error) if error.is::<Problem>() => return Ok(usual),
            run => run?,
        };
        let is_silent = |reply: &Reply| matches!(reply.returned, None | Some(Value::Bool(_)));
        Ok(Self { is_remove_silent: run.replies.get(last).is_some_and(is_silent) })
    }

    pub fn calls(self, ops: &[Op]) -> Vec<Call> {
        let mut calls =
            vec![Call::New { object: 0, class: CIRCULAR_LIST.name, arguments: Vec::new() }];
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
        let mut replies = run.replies.iter().skip(1);
        let mut facts = Vec::new();
        for &op in ops {
            let mut value_of = |method: &str, facts: &mut Vec<_>| {
                let reply = replies.next()?;
                let printed =
                    FoundFact::stray_print(method, &run.stdout[reply.printed.clone()], facts.len());
                facts.extend(printed.filter(|_| is_exact));
                Some(reply.returned.as_ref().unwrap_or(&Value::Null))
            };
            let before =
                self.asks_first(op).then(|| value_of(Op::Current.word(), &mut facts)).flatten();
            let Some(returned) = value_of(op.word(), &mut facts) else { break };
            let reply = op.reply(Some(before.unwrap_or(returned)));
            facts.extend(reply.map(|reply| FoundFact::exactly(reply, facts.len())));
            let Some(text) = value_of("toString", &mut facts) else { break };
            let text = text.to_string().trim_end().to_owned();
            let fact = if is_exact { text.clone() } else { output::list_in_text(&text) };
            facts.push(FoundFact { fact: fact.into(), printed: text.into(), start: facts.len() });
        }
        facts
    }
}
