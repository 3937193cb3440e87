//! Says what is wrong with the nodes after one call of a story.
//!
//! Right classes keep their nodes in many ways. So a flaw is only something that no usual way has, and
//! where the nodes cannot be understood there is none.

use std::cmp::Reverse;

use itertools::Itertools;

use super::story::{EffectKind, Story};
use super::view::{Chain, View};
use crate::process::call::{Call, Value};
use crate::process::snapshot::{Held, Id};
use crate::vocabulary;

#[derive(Clone)]
pub struct Flaw {
    pub kind: Kind,
    /// The flaw matters only to code that reads this field. A flaw in the ring itself has none.
    pub field: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Values,
    Link,
    /// The last node's link is null.
    OpenEnd,
    BackLink,
    Pointer,
    Count,
    NeverSet,
    /// A call that should only look has moved the cursor.
    Moved,
    /// A copy has the nodes of its original.
    Shared,
}

pub struct Inspector<'a> {
    pub story: &'a Story,
    pub views: &'a [Option<View<'a>>],
    /// The nodes hold numbers that are larger by this than those that the class gives out.
    pub offset: i64,
}

/// One step, with what its nodes should hold.
struct State<'a> {
    view: &'a View<'a>,
    values: Vec<i64>,
    removed: Vec<i64>,
    /// The object started without values, so they cannot be a range that two numbers stand for.
    was_empty: bool,
}

impl<'a> Inspector<'a> {
    pub fn flaws(&self, step: usize) -> Vec<Flaw> {
        let Some(state) = self.state(step) else { return Vec::new() };
        let in_nodes = state.is_understood() && !self.is_stored_backwards();
        let ring = in_nodes.then(|| state.in_ring(self.ring_has_sentinel())).flatten();
        let in_links =
            (in_nodes && ring.is_none()).then(|| state.in_other_links()).into_iter().flatten();
        let changes = [self.moved(step, &state), self.shared(step, &state)].into_iter().flatten();
        ring.into_iter()
            .chain(in_links)
            .chain(changes)
            .chain(self.counts(&state))
            .chain(state.never_set())
            .collect()
    }

    /// Tells whether the object can be seen to hold the right values, or at least the right number of them.
    pub fn holds_right_values(&self, step: usize, is_count_enough: bool) -> bool {
        self.state(step).is_some_and(|state| {
            let is_right = |held: &Held| match held {
                Held::Items(items) | Held::Collection { collection: items, .. } => {
                    let number =
                        |item: &Held| if let Held::Number(it) = item { Some(*it) } else { None };
                    is_rotation(&items.iter().map(number).collect_vec(), &state.values)
                }
                held => {
                    (is_count_enough && *held == state.count())
                        || (state.values.is_empty() && *held == Held::Null)
                }
            };
            state.chain().is_some_and(|(_, chain)| state.fits(&chain))
                || state.view.fields.iter().any(|(_, held)| is_right(held))
        })
    }

    fn state(&self, step: usize) -> Option<State<'a>> {
        let values_after = |step: usize| self.story.steps[step].effect.values.as_ref();
        let values = values_after(step)?.iter().map(|value| value + self.offset).collect_vec();
        let earlier = (self.story.start()..step).filter_map(values_after).flatten();
        let removed =
            earlier.map(|value| value + self.offset).filter(|it| !values.contains(it)).collect();
        Some(State {
            view: self.views[step].as_ref()?,
            values,
            removed,
            was_empty: values_after(self.story.start()).is_some_and(Vec::is_empty),
        })
    }

    fn states(&self) -> impl Iterator<Item = (usize, State<'a>)> {
        (self.story.start()..self.views.len()).filter_map(|step| Some((step, self.state(step)?)))
    }

    /// The class gave a right answer while its links ran the other way.
    fn is_stored_backwards(&self) -> bool {
        self.states().any(|(step, state)| {
            let is_backwards = |(_, chain): (_, Chain)| {
                let values = state.view.values(&chain.nodes).into_iter().rev().collect_vec();
                values.len() > 2 && is_rotation(&values, &state.values)
            };
            let was_right = step + 1 < self.views.len()
                && self.story.steps[step].effect.kind == EffectKind::Looks;
            was_right && state.chain().is_some_and(is_backwards)
        })
    }

    fn ring_has_sentinel(&self) -> bool {
        self.states().next().is_some_and(|(_, state)| {
            state.chain().is_some_and(|(_, chain)| {
                chain.ring().iter().any(|&node| state.view.is_sentinel(node))
            })
        })
    }

    fn moved(&self, step: usize, after: &State<'_>) -> Option<Flaw> {
        let before = self
            .state(step.checked_sub(1)?)
            .filter(|_| self.story.steps[step].effect.kind != EffectKind::Changes)?;
        let ends = [after.values.first()?, after.values.last()?];
        let is_at = |state: &State<'_>, node, end: &i64| state.view.value(node) == Some(*end);
        let (end, (name, _)) = ends.into_iter().find_map(|end| {
            Some((end, before.view.pointers().find(|&(_, node)| is_at(&before, node, end))?))
        })?;
        let has_moved = !after.view.pointers().any(|(_, node)| is_at(after, node, end));
        has_moved.then(|| Flaw {
            kind: Kind::Moved,
            field: None,
            text: format!("{name} must stay on {end}"),
        })
    }

    fn shared(&self, step: usize, copy: &State<'_>) -> Option<Flaw> {
        let is_copy = matches!(self.story.steps[step].call, Call::Copy { .. });
        let original = self.state(step.checked_sub(1)?).filter(|_| is_copy)?;
        let (name, _) = copy.view.pointers().find(|&(_, node)| original.view.is_node(node))?;
        Some(Flaw {
            kind: Kind::Shared,
            field: None,
            text: format!("{name} leads to the nodes of the original"),
        })
    }

    fn counts(&self, state: &State<'_>) -> Vec<Flaw> {
        let is_always_right = |name: &String| self.states().all(|(_, state)| state.counts_in(name));
        let is_right_somewhere = state.view.fields.iter().any(|(name, _)| is_always_right(name));
        let is_wrong = |(name, held): &&(String, &Held)| {
            matches!(held, Held::Number(_))
                && **held != state.count()
                && self.is_count(name, held, is_right_somewhere)
        };
        let flaw = |(name, held): &(String, &Held)| {
            let text =
                format!("{name} is {}, and must be {}", state.view.label(held), state.values.len());
            Flaw { kind: Kind::Count, field: Some(name.clone()), text }
        };
        state.view.fields.iter().filter(is_wrong).map(flaw).collect()
    }

    /// A field that starts as the number of values may be meant to stay so, as a game's N is.
    fn is_count(&self, name: &str, held: &Held, has_rival: bool) -> bool {
        let is_right = |state: &State<'_>| state.counts_in(name);
        let sizes = self
            .states()
            .map(|(_, state)| state)
            .take_while(is_right)
            .map(|state| state.values.len());
        let sizes = sizes.unique().collect_vec();
        let was_returned = self.story.steps.last().is_some_and(|last| {
            let returned =
                if let Some(Value::Number(it)) = &last.returned { it.as_i64() } else { None };
            last.effect.kind == EffectKind::Counts
                && returned.map(Held::Number).as_ref() == Some(held)
        });
        sizes.len() > 1
            || (sizes == [0] && vocabulary::SIZE.are_in(name))
            || (was_returned && !has_rival)
    }
}

impl State<'_> {
    fn count(&self) -> Held {
        Held::Number(self.values.len() as i64)
    }

    fn counts_in(&self, field: &str) -> bool {
        self.view.fields.iter().any(|(name, held)| name == field && **held == self.count())
    }

    fn fits(&self, chain: &Chain) -> bool {
        is_rotation(&self.view.values(&chain.nodes), &self.values)
    }

    /// Finds the field that leads to the most likely ring.
    fn chain(&self) -> Option<(&str, Chain)> {
        let chains = self.view.pointers().map(|(name, node)| (name, self.view.chain(node)));
        chains.min_by_key(|(_, chain)| {
            (!self.fits(chain), chain.ring().is_empty(), Reverse(chain.nodes.len()))
        })
    }

    /// Some classes only mark a removed node with a flag.
    fn is_understood(&self) -> bool {
        // An object that holds only numbers and nulls has nowhere else to keep its values.
        let fields = || self.view.fields.iter().map(|&(_, held)| held);
        let is_bare = fields()
            .all(|held| matches!(held, Held::Null | Held::Number(_) | Held::Bool(_)))
            && fields().contains(&Held::Null);
        let Some((_, chain)) = self.chain() else {
            return self.view.layout.next.is_some() || (is_bare && self.was_empty);
        };
        let nodes = chain.nodes.iter().filter(|&&node| !self.view.is_sentinel(node));
        let fields =
            nodes.filter_map(|&node| self.view.snapshot.get(node)).flat_map(|node| &node.fields);
        let flags = fields.filter(|(_, held)| matches!(held, Held::Bool(_)));
        let has_changed_flag =
            flags.clone().any(|(name, a)| flags.clone().any(|(other, b)| name == other && a != b));
        chain.end != Held::UNKNOWN && !has_changed_flag
    }

    fn is_removed(&self, node: Id) -> bool {
        !self.view.is_sentinel(node)
            && self.view.value(node).is_some_and(|value| self.removed.contains(&value))
    }

    /// Says what `subject` holds, which it should not.
    fn is_text(&self, subject: &str, held: &Held) -> String {
        match held {
            Held::Link { to } if self.is_removed(*to) => {
                format!("{subject} is still the removed node {}", self.view.label(held))
            }
            _ if *held == Held::DELETED => format!("{subject} is a deleted node"),
            _ if *held == Held::NEVER_SET => format!("{subject} was never set"),
            _ => format!("{subject} is {}", self.view.label(held)),
        }
    }

    fn in_ring(&self, needs_sentinel: bool) -> Option<Flaw> {
        let (view, next) = (self.view, &self.view.layout.next);
        let flaw = |kind, text| Some(Flaw { kind, field: None, text });
        let Some((_, chain)) = self.chain() else {
            let lost = view.fields.iter().find(|(_, held)| **held == Held::DELETED);
            let text = lost.map_or("no field leads to a node".to_owned(), |(name, held)| {
                self.is_text(name, held)
            });
            return flaw(Kind::Link, text).filter(|_| !self.values.is_empty());
        };
        let (last, found) = (*chain.nodes.last()?, view.values(&chain.nodes));
        let end = self.is_text(&view.field_of(last, next), &chain.end);
        let links = chain.nodes.iter().copied().chain(chain.end.link()).tuple_windows();
        let mut stale = links.filter(|&(from, to)| !self.is_removed(from) && self.is_removed(to));
        let has_nodes = |nodes: &[Id]| !view.values(nodes).is_empty();
        if let Some((from, to)) = stale.next() {
            flaw(Kind::Link, self.is_text(&view.field_of(from, next), &Held::Link { to }))
        } else if self.values.is_empty() && !view.is_sentinel(chain.nodes[0]) {
            None
        } else if matches!(chain.end, Held::Unreadable { .. }) {
            flaw(Kind::Link, end)
        } else if let Some(lost) = self.values.iter().find(|&&value| !found.contains(&Some(value)))
        {
            flaw(Kind::Values, format!("no link leads to a node with {lost}"))
        } else if !self.fits(&chain) && !self.is_removed(chain.nodes[0]) {
            flaw(Kind::Values, format!("the ring must have {}", self.values.iter().join(", ")))
        } else if chain.ring().is_empty() && (needs_sentinel || !view.is_sentinel(last)) {
            flaw(Kind::OpenEnd, format!("{end}, so the ring is open"))
        } else if let [outside @ .., _] =
            &chain.nodes[..=chain.nodes.len() - chain.ring().len().max(1)]
            && let Some(&lost) = outside.last().filter(|&&node| !self.is_removed(node))
            && !chain.ring().is_empty()
            && (needs_sentinel || has_nodes(outside))
        {
            flaw(
                Kind::Link,
                format!(
                    "{end}, so the ring does not come back to {}",
                    view.label(&Held::Link { to: lost })
                ),
            )
        } else {
            None
        }
    }

    fn in_other_links(&self) -> Vec<Flaw> {
        let (view, back) = (self.view, &self.view.layout.back);
        let nodes = self.chain().map(|(_, chain)| chain.ring().to_vec()).unwrap_or_default();
        let pairs = nodes.iter().copied().filter(|&node| !self.is_removed(node)).collect_vec();
        let back_link = pairs.into_iter().circular_tuple_windows().find_map(|(before, node)| {
            let (held, right) = (view.link(node, back)?, Held::Link { to: before });
            let text = format!(
                "{}, and must be {}",
                self.is_text(&view.field_of(node, back), held),
                view.label(&right)
            );
            (*held != right).then(|| Flaw { kind: Kind::BackLink, field: back.clone(), text })
        });
        let pointers = view.fields.iter().filter_map(|(name, held)| {
            let text = match held.link() {
                Some(node) if !self.is_removed(node) && view.is_node(node) => {
                    let last = self.values.last().filter(|_| !self.is_in_place(name, node))?;
                    format!("{}, but the last node is {last}", self.is_text(name, held))
                }
                Some(node) if self.is_removed(node) => self.is_text(name, held),
                _ => Some(self.is_text(name, held)).filter(|_| **held == Held::DELETED)?,
            };
            Some(Flaw { kind: Kind::Pointer, field: Some(name.clone()), text })
        });
        back_link.into_iter().chain(pointers).collect()
    }

    /// A field such as `tail` stands just before the cursor, or before some other field such as `head`.
    fn is_in_place(&self, name: &str, node: Id) -> bool {
        let view = self.view;
        let first_of = |nodes: &[Id]| nodes.iter().copied().find(|&node| !view.is_sentinel(node));
        let chain = view.chain(node);
        let Some(after) = first_of(&[&chain.nodes[1..], chain.ring()].concat()) else {
            return true;
        };
        let mut others = view.pointers().filter(|&(other, _)| other != name);
        !vocabulary::LAST_NODE.are_in(name)
            || view.is_sentinel(node)
            || view.value(after) == self.values.first().copied()
            || others.any(|(_, other)| first_of(&view.chain(other).nodes) == Some(after))
    }

    fn never_set(&self) -> impl Iterator<Item = Flaw> {
        let fields =
            self.view.fields.iter().filter(|(_, held)| held.items().contains(&Held::NEVER_SET));
        fields.map(|(name, held)| {
            let what = if matches!(held, Held::Items(_)) { "an item of " } else { "" };
            Flaw {
                kind: Kind::NeverSet,
                field: Some(name.clone()),
                text: format!("{what}{name} was never set"),
            }
        })
    }
}

fn is_rotation(found: &[Option<i64>], values: &[i64]) -> bool {
    let start = found.iter().position(|value| value.as_ref() == values.first()).unwrap_or(0);
    found[start..].iter().chain(&found[..start]).copied().eq(values.iter().copied().map(Some))
}
