//! Draws an object's nodes on one line, such as `cursor -> 0 <-> 1 <-> (0), size = 2`.

use itertools::Itertools;

use super::layout::Layout;
use super::view::View;
use crate::process::snapshot::{Held, Id};
use crate::vocabulary;

pub const MAX_NODES: usize = 12;

/// Draws each of `views`. Fields that are the same in all of them, such as a setting, are left out.
pub fn drawings(views: &[Option<View<'_>>]) -> Vec<Option<String>> {
    let fields = views.iter().flatten().flat_map(|view| &view.fields);
    let is_shown = |name: &str| {
        let mut values = fields.clone().filter(|(other, _)| other == name).map(|&(_, held)| held);
        !values.clone().all_equal()
            || values.any(|held| {
                !matches!(held, Held::Bool(_) | Held::Number(_) | Held::Text(_))
                    && *held != Held::UNKNOWN
            })
    };
    views
        .iter()
        .map(|view| Some(drawing(view.as_ref()?, is_shown)).filter(|it| !it.is_empty()))
        .collect()
}

fn drawing(view: &View<'_>, is_shown: impl Fn(&str) -> bool) -> String {
    // A ring is easiest to read from its cursor, or else from its first node.
    let rank = |(name, held): &&(String, &Held)| {
        (
            held.link().is_none(),
            [vocabulary::CURSOR, vocabulary::FIRST_NODE].map(|words| !words.are_in(name)),
        )
    };
    let mut drawn = Vec::new();
    let fields = view.fields.iter().filter(|(name, _)| is_shown(name)).sorted_by_key(rank);
    let mut parts = fields.map(|(name, held)| match held {
        Held::Link { .. } => format!("{name} -> {}", chain(view, held, &mut drawn)),
        Held::Items(items) | Held::Collection { collection: items, .. } => {
            let more = (items.len() > MAX_NODES).then(|| "...".to_owned());
            let labels = items.iter().take(MAX_NODES).map(|item| view.label(item));
            format!("{name} = [{}]", labels.chain(more).join(","))
        }
        held if **held == Held::DELETED => format!("{name} -> deleted"),
        held => format!("{name} = {}", view.label(held)),
    });
    parts.join(", ")
}

/// Follows the links until they end, or reach a node that is `drawn` already.
fn chain<'a>(view: &View<'a>, mut link: &'a Held, drawn: &mut Vec<Id>) -> String {
    let mut text = String::new();
    while let Some(node) = link.link() {
        let next = view.link(node, &view.layout.next);
        match next {
            _ if drawn.contains(&node) => return text + &format!("({})", view.label(link)),
            Some(next) if drawn.len() < MAX_NODES => {
                let back = next.link().and_then(|next| view.link(next, &view.layout.back));
                text += &format!(
                    "{} {} ",
                    view.label(link),
                    if back == Some(link) { "<->" } else { "->" }
                );
                drawn.push(node);
                link = next;
            }
            _ => return text + "...",
        }
    }
    text + &view.label(link)
}

/// Explains the signs of a drawing, with the class's own names.
pub fn legend(Layout { next, back, .. }: &Layout) -> Option<String> {
    let back = back.as_ref().map(|back| format!(", and <- is {back}")).unwrap_or_default();
    Some(format!(
        "Between two nodes, -> is {}{back}. A node in ( ) is drawn already.",
        next.as_ref()?
    ))
}
