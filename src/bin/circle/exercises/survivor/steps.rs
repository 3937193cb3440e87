//! Follows the calls on a class one by one, to find the one that goes wrong.

use std::collections::VecDeque;

use anyhow::Result;
use circle::survivor::Rules;
use itertools::Itertools;

use super::cases::{games, within_the_assignment};
use super::classes::method;
use crate::exercises::counting;
use crate::exercises::exercise::Probe;
use crate::formats::menu::Action::{Complete, PlayRound, ShowSize, ToggleVerbose};
use crate::formats::menu::{Action, Command};
use crate::nodes::story::{Effect, EffectKind, MAX_VALUES, Step, Suspect};
use crate::process::call::{Call, Value};

pub const AS_ROUNDS: &str =
    "The whole game was played again round by round, to find the call that goes wrong.";
/// In this game, a wrong start cannot be taken for a wrong count.
const N_AND_K: [u64; 2] = [7, 3];

fn is_call_of(call: &Call, action: Action) -> bool {
    matches!(call, Call::Method { name, .. } if *name == method(action))
}

/// Puts the rounds of each `completeGame` before it, each with a look at the size.
pub fn as_rounds(script: &[Command]) -> Option<Vec<Command>> {
    let (script, mut steps) = (within_the_assignment(script, true), Vec::new());
    for game in games(&script) {
        let Command::Start(_, rules) = game[0] else { continue };
        let mut left = Some(rules.n() as usize).filter(|_| rules.n() <= MAX_VALUES as u64)?;
        for &command in game {
            left -= usize::from(command == Command::Act(PlayRound));
            let rounds = if command == Command::Act(Complete) { left - 1 } else { 0 };
            steps.extend([PlayRound, ShowSize].repeat(rounds).into_iter().map(Command::Act));
            steps.push(command);
        }
    }
    (steps != script).then_some(steps)
}

pub fn effects(calls: &[Call]) -> Vec<Effect> {
    let (mut players, mut count) = (None::<VecDeque<i64>>, 1);
    let effect = |call: &Call| {
        match (call, &mut players) {
            (Call::New { arguments, .. }, _) => {
                players =
                    (arguments[0] <= MAX_VALUES as u64).then(|| (0..arguments[0] as i64).collect());
                count = arguments[1];
            }
            (_, Some(players)) if is_call_of(call, PlayRound) && !players.is_empty() => {
                players.rotate_left(((count - 1) % players.len() as u64) as usize);
                players.pop_front();
            }
            // A finished game may keep its survivor, or not.
            _ if is_call_of(call, Complete) => players = None,
            _ => {}
        }
        let kind =
            if is_call_of(call, ShowSize) { EffectKind::Counts } else { EffectKind::Changes };
        Effect { kind, values: players.clone().map(Into::into) }
    };
    calls.iter().map(effect).collect()
}

pub fn suspect(steps: &[Step], probe: Probe<'_>) -> Result<Suspect> {
    let start = steps.iter().rposition(|step| matches!(step.call, Call::New { .. })).unwrap_or(0);
    let [first, earlier @ .., last] = &steps[start..] else { return Ok(Suspect::LastCall) };
    let is_first_of = |action| !earlier.iter().any(|step| is_call_of(&step.call, action));
    let mut results = |calls: Vec<Call>| {
        let replies = probe(&calls.into())?.replies.into_iter().skip(1);
        anyhow::Ok(replies.map(|reply| reply.returned).collect_vec())
    };
    if let Some(copy) =
        steps[start..].iter().position(|step| matches!(step.call, Call::Copy { .. }))
    {
        let on_the_original = |step: &Step| match step.call {
            Call::Method { name, .. } => Some(Call::method(0, name)),
            _ => None,
        };
        let calls = [first.call.clone()]
            .into_iter()
            .chain(steps[start..].iter().filter_map(on_the_original));
        let calls = calls.collect_vec();
        let result = results(calls.clone())?.get(calls.len().saturating_sub(2)).cloned();
        let is_the_copys = result.is_some_and(|result| result != last.returned);
        return Ok(if is_the_copys {
            Suspect::Step(start + copy, "makes a copy that differs from the original")
        } else {
            Suspect::Unknown
        });
    }
    let Call::New { class, .. } = &first.call else { return Ok(Suspect::Unknown) };
    let game = |action, times| {
        let new = Call::New { object: 0, class: class.clone(), arguments: N_AND_K.into() };
        [vec![new], vec![Call::method(0, method(action)); times]].concat()
    };
    let toggle = earlier.iter().rposition(|step| is_call_of(&step.call, ToggleVerbose));
    if let Some(toggle) = toggle
        && results(game(ToggleVerbose, 2))?.iter().all_equal()
    {
        return Ok(Suspect::Step(start + 1 + toggle, "does not turn verbose on and off"));
    }
    // If the first result is wrong, the constructor may have set the game up wrongly.
    let may_be_the_start = if is_call_of(&last.call, ShowSize) {
        return Ok(Suspect::LastCallIfValuesAreRight);
    } else if is_call_of(&last.call, ToggleVerbose) {
        is_first_of(ToggleVerbose) && !results(game(ToggleVerbose, 2))?.iter().all_equal()
    } else {
        is_first_of(PlayRound)
            && is_only_turned(&results(game(PlayRound, N_AND_K[0] as usize - 1))?)?
    };
    Ok(if may_be_the_start { Suspect::Unknown } else { Suspect::LastCall })
}

/// Tells whether each of the `removed` players is the same number of seats away from the right one.
fn is_only_turned(removed: &[Option<Value>]) -> Result<bool> {
    let [n, k] = N_AND_K;
    let right = counting::order(Rules::new(n, k)?, n, &[])?.removed;
    let seats_away = |(found, right): (&Option<Value>, &u64)| match found {
        Some(Value::Number(found)) => Some((found.as_u64()? % n + n - right) % n),
        _ => None,
    };
    let turn = removed.iter().zip(&right).map(seats_away).all_equal_value();
    Ok(removed.len() == right.len() && turn.is_ok_and(|turn| turn.is_some_and(|turn| turn > 0)))
}
