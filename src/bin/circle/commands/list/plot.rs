//! `circle list --plot`: a small ring for each word, with a mark on what that word changed.

use std::f64::consts::TAU;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use crate::formats::script::{NumberList, Op};
use crate::io::count::plural;
use crate::io::usage::bad_usage;
use crate::plot::colour::{ACCENT, GRID, INK, MUTED, PAPER};
use crate::plot::{Align, HEADER, MARGIN, Picture, Point, at, bold, circle, line, polygon, text};

const MAX_WORDS: usize = 60;
const MAX_NODES: usize = 20;
const DISC: f64 = 15.0;
/// Each node takes this much of its ring, with the link after it.
const PITCH: f64 = 56.0;
const CAPTION: f64 = 30.0;
const MAX_WIDTH: f64 = 1700.0;

/// What one word did.
struct Panel {
    caption: String,
    /// Each list starts at its cursor.
    before: Vec<u32>,
    after: Vec<u32>,
}

struct Ring {
    centre: Point,
    radius: f64,
}

pub fn draw(ops: &[Op], path: &Path) -> Result<()> {
    if ops.len() > MAX_WORDS {
        bad_usage!("--plot is limited to {MAX_WORDS} words, and this script has {}", ops.len());
    }
    let panels = panels(ops);
    let most = panels.iter().map(|panel| panel.after.len()).max().unwrap_or(0);
    if most > MAX_NODES {
        bad_usage!("--plot is limited to {MAX_NODES} nodes, and this list reaches {most}");
    }
    let side = 2.0 * (radius(most) + DISC + 16.0);
    let columns = ((MAX_WIDTH / side) as usize).min(6).min(panels.len());
    let (width, height) = (
        columns as f64 * side + 2.0 * MARGIN,
        panels.len().div_ceil(columns) as f64 * (side + CAPTION),
    );
    let title = format!("Circular list: {}", plural(ops.len() as u64, "word"));
    let subtitle = "The triangle is the cursor. What a word changed is thick and orange.";
    let mut picture = Picture::new(width.max(680.0), HEADER + height + MARGIN, &title, subtitle);
    for (place, panel) in panels.iter().enumerate() {
        let (x, y) = (
            MARGIN + (place % columns) as f64 * side,
            HEADER + (place / columns) as f64 * (side + CAPTION),
        );
        picture.add(line([at(x + 6.0, y), at(x + side - 6.0, y)], GRID));
        picture.add(bold(text(
            &panel.caption,
            at(x + side / 2.0, y + CAPTION / 2.0 + 4.0),
            16.0,
            Align::Middle,
        )));
        Ring {
            centre: at(x + side / 2.0, y + CAPTION + side / 2.0),
            radius: radius(panel.after.len()),
        }
        .draw(&mut picture, panel);
    }
    picture.save(path)
}

fn panels(ops: &[Op]) -> Vec<Panel> {
    let mut numbers = NumberList::default();
    let panel = |(number, &op): (usize, &Op)| {
        let before = numbers.list.iter().copied().collect();
        let value = numbers.apply(op).map(|value| format!(" {value}")).unwrap_or_default();
        Panel {
            caption: format!("{number}. {}{value}", op.word()),
            before,
            after: numbers.list.iter().copied().collect(),
        }
    };
    let start = ops.is_empty().then(|| Panel {
        caption: "The start".to_owned(),
        before: Vec::new(),
        after: Vec::new(),
    });
    (1..).zip(ops).map(panel).chain(start).collect()
}

fn radius(nodes: usize) -> f64 {
    (nodes as f64 * PITCH / TAU).max(54.0)
}

fn links(list: &[u32]) -> Vec<(u32, u32)> {
    list.iter().copied().circular_tuple_windows().collect()
}

impl Ring {
    fn draw(&self, picture: &mut Picture, Panel { before, after, .. }: &Panel) {
        let Some(&cursor) = after.first() else {
            return picture.add(text("empty", self.centre, 16.0, Align::Middle).set("fill", MUTED));
        };
        // The smallest number is at the top, so that the nodes stay where they are when the cursor moves.
        let (top, step) = (after.iter().position_min().unwrap_or(0), TAU / after.len() as f64);
        let (old_links, look) =
            (links(before), |is_new| if is_new { (ACCENT, 3.5) } else { (INK, 1.5) });
        for (place, link) in links(after).into_iter().enumerate() {
            let angle = (place + after.len() - top) as f64 * step;
            self.draw_link(picture, angle, angle + step, look(!old_links.contains(&link)));
            let ((colour, width), centre) =
                (look(!before.contains(&link.0)), self.centre.toward(angle, self.radius));
            picture
                .add(circle(centre, DISC, PAPER).set("stroke", colour).set("stroke-width", width));
            picture.add(text(&link.0.to_string(), centre, 16.0, Align::Middle));
        }
        let has_moved = before.first() != Some(&cursor);
        let angle = (after.len() - top) as f64 * step;
        let tip = self.centre.toward(angle, self.radius - DISC - 4.0);
        picture.add(polygon(
            arrowhead(tip, angle, if has_moved { 22.0 } else { 15.0 }),
            look(has_moved).0,
        ));
    }

    fn draw_link(&self, picture: &mut Picture, from: f64, to: f64, (colour, width): (&str, f64)) {
        const PIECES: u8 = 24;
        let gap = |length: f64| length / self.radius;
        let (start, end) = (from + gap(DISC + 2.0), to - gap(DISC + 10.0));
        let point = |piece| {
            self.centre
                .toward(start + (end - start) * f64::from(piece) / f64::from(PIECES), self.radius)
        };
        picture.add(line((0..=PIECES).map(point), colour).set("stroke-width", width));
        let tip = self.centre.toward(to - gap(DISC + 2.0), self.radius);
        picture.add(polygon(arrowhead(tip, end + gap(4.0) + TAU / 4.0, 9.0 + width), colour));
    }
}

fn arrowhead(tip: Point, angle: f64, length: f64) -> [Point; 3] {
    [
        tip,
        tip.toward(angle + TAU / 2.0 - 0.45, length),
        tip.toward(angle + TAU / 2.0 + 0.45, length),
    ]
}
