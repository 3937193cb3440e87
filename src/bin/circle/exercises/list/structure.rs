//! Judges the rule of the list: its values are in its own nodes, which are linked in a ring.

use anyhow::Result;
use itertools::Itertools;

use super::class::{self, CIRCULAR_LIST, Caller};
use crate::exercises::exercise::Probe;
use crate::exercises::facts::Facts;
use crate::exercises::finding::{Ruling, UNREAD_FIELDS, WRONG_RESULTS};
use crate::formats::script::Op::{self, Add, Next, Remove};
use crate::nodes::shape::{self, Path};
use crate::nodes::story::Story;
use crate::process::call::Call;
use crate::process::snapshot::{Held, Snapshot};

/// The cursor goes all the way round, so a ring that is open by mistake gives a wrong result.
pub const OPS: [Op; 8] = [Add, Add, Add, Next, Next, Next, Remove, Add];
const HINT: &str = "Keep each value in a node of your own, and link the last node to the first. Use no array and no collection.";

/// `expected` has the right results of [`OPS`].
pub fn judge(caller: Caller, expected: &Facts, probe: Probe<'_>) -> Result<Ruling> {
    let calls = caller.calls(&OPS);
    let with_nodes =
        calls.iter().flat_map(|call| [call.clone(), Call::Nodes { object: 0 }]).collect_vec();
    let mut run = probe(&with_nodes.clone().into())?;
    let mut story = Story::of(&with_nodes, &run).with_effects(class::effects);
    run.replies = run.replies.into_iter().step_by(2).collect();
    let is_right =
        caller.facts(&OPS, &run, false).iter().map(|found| &*found.fact).eq(expected.printed());
    story.steps.retain(|step| !matches!(step.call, Call::Text { .. }));
    let states = story
        .steps
        .iter()
        .filter_map(|step| Some((step.nodes.as_ref()?, step.effect.values.as_ref()?.len())));
    let ruling = rule(&states.collect_vec(), is_right);
    story.steps.truncate(4);
    Ok(ruling.explained(CIRCULAR_LIST.name, HINT, Some(story)))
}

/// Each of `states` has the number of values that the list holds then. The first is that of a new list.
fn rule(states: &[(&Snapshot, usize)], is_right: bool) -> Ruling<&'static str> {
    // An array that never changes holds constants.
    let arrays = |snapshot| {
        let all = shape::fields(snapshot).filter_map(|(_, held)| held.contents());
        all.filter(|items| !items.is_empty()).collect_vec()
    };
    let Some(constants) = states.first().map(|&(new, _)| arrays(new)) else {
        return Ruling::Unchecked(UNREAD_FIELDS);
    };
    // A lone node may link to nothing.
    let filled = states.iter().filter(|&&(_, len)| len > 1);
    let has_path = |&(snapshot, len): &(&Snapshot, usize), is_closed: bool| {
        shape::paths(snapshot)
            .iter()
            .any(|path| path.len() >= len && matches!(path, Path::Ring(_)) == is_closed)
    };
    let has_text = |&(snapshot, len): &(&Snapshot, usize)| {
        let is_all = |text: &str| text.matches(|c: char| c.is_ascii_digit()).count() >= len;
        shape::fields(snapshot).any(|(_, held)| matches!(held, Held::Text(text) if is_all(text)))
            && snapshot.0.len() == 1
            && !shape::is_partly_unread(snapshot)
    };
    let all_arrays = filled.clone().flat_map(|&(snapshot, _)| arrays(snapshot));
    if all_arrays.into_iter().any(|items| !constants.contains(&items) && !is_of_constants(items)) {
        Ruling::Broken("holds an array or a collection")
    } else if filled.clone().any(|state| has_path(state, true)) {
        Ruling::Kept
    } else if !is_right {
        Ruling::Unchecked(WRONG_RESULTS)
    } else if filled.clone().any(|state| has_path(state, false)) {
        Ruling::Broken("has nodes that end, and are not linked in a ring")
    } else if filled.clone().all(has_text) {
        Ruling::Broken("keeps its values in a text, and not in nodes")
    } else {
        Ruling::Unchecked(UNREAD_FIELDS)
    }
}

/// The class of the nodes may have constants too, which show only once there is a node.
fn is_of_constants(items: &[Held]) -> bool {
    items.iter().all(|item| matches!(item, Held::Text(text) if text.parse::<u64>().is_err()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rule_of(new: &str, with_two_values: &str, is_right: bool) -> Ruling<&'static str> {
        rule(&[(&Snapshot::of(new), 0), (&Snapshot::of(with_two_values), 2)], is_right)
    }

    #[test]
    fn any_ring_keeps_the_rule() {
        for (new, filled) in [
            ("a=null", "a=@1; v=0 b=@2; v=1 b=@1"),
            ("a=@1; b=@1", "a=@1; b=@2; v=0 b=@3; v=1 b=@1"),
            ("b=@0", "b=@1; v=0 b=@2; v=1 b=@0"),
            ("a=null k=[7]", r#"a=@1 k=[7] text="0,1"; v=? b=@2 s=["x"]; v=? b=@1 s=["x"]"#),
        ] {
            assert_eq!(rule_of(new, filled, true), Ruling::Kept, "{filled}");
        }
    }

    #[test]
    fn arrays_open_ends_and_texts_break_it() {
        for filled in [
            "a=[0,1]",
            "a=<0,1>",
            "a=@1 all=[@1,@2]; v=0 b=@2; v=1 b=@1",
            "a=@1; v=0 b=@2 c=null; v=1 b=null c=@1",
            r#"a="0,1,""#,
        ] {
            assert!(matches!(rule_of("a=null", filled, true), Ruling::Broken(_)), "{filled}");
        }
    }

    #[test]
    fn a_bug_or_a_field_that_cannot_be_read_breaks_nothing() {
        let open = "a=@1; v=0 b=@2; v=1 b=null";
        assert_eq!(rule_of("a=null", open, false), Ruling::Unchecked(WRONG_RESULTS));
        assert_eq!(rule_of("a=?", "a=? size=2", true), Ruling::Unchecked(UNREAD_FIELDS));
    }
}
