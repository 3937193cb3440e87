//! Drawings of every shape that a bug can make.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::draw::drawings;
use super::layout::Layout;
use super::view::View;
use crate::process::snapshot::Snapshot;

/// Node `i` holds `i`, and has the `i`-th of `links`.
fn draw(head: &Value, links: &[Value]) -> String {
    let root = json!({"id": 99, "class": "List", "fields": [["head", head]]});
    let node =
        |(id, next)| json!({"id": id, "class": "Node", "fields": [["value", id], ["next", next]]});
    let all: Value = [root].into_iter().chain(links.iter().enumerate().map(node)).collect();
    let snapshot: Snapshot = serde_json::from_value(all).unwrap();
    let layout = Layout::of([&snapshot].into_iter());
    drawings(&[Some(View::new(&snapshot, &layout))]).remove(0).unwrap_or_default()
}

fn to(id: usize) -> Value {
    json!({"to": id})
}

#[test]
fn each_broken_shape_is_drawn_as_it_is() {
    for (last, drawing) in [
        (to(0), "head -> 0 -> 1 -> 2 -> (0)"),
        (to(1), "head -> 0 -> 1 -> 2 -> (1)"),
        (Value::Null, "head -> 0 -> 1 -> 2 -> null"),
        (json!({"why": "deleted"}), "head -> 0 -> 1 -> 2 -> deleted"),
        (json!({"why": "never_set"}), "head -> 0 -> 1 -> 2 -> never set"),
    ] {
        assert_eq!(draw(&to(0), &[to(1), to(2), last]), drawing);
    }
    let long: Vec<_> = (1..=40).map(to).collect();
    assert!(draw(&to(0), &long).ends_with("-> 10 -> 11 -> ..."));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_links_give_a_short_ascii_drawing(links in prop::collection::vec(0..35_usize, 1..30)) {
        let drawing = draw(&to(0), &links.into_iter().map(to).collect::<Vec<_>>());
        prop_assert!(drawing.is_ascii() && drawing.matches("->").count() <= 13, "{}", drawing);
    }
}
