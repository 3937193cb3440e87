//! `circle census --plot` draws how many games end after how many rounds.

use std::path::Path;

use anyhow::Result;

use super::deals::Deals;
use super::report::{heading, share};
use super::tally::Tally;
use crate::io::count::{plural, with_commas};
use crate::plot::chart::{Axis, Chart};
use crate::plot::colour::{ACCENT, SERIES};
use crate::plot::{Align, HEADER, MARGIN, Picture, at, line, polygon, text};

const MAX_BARS: u64 = 80;
/// One game in this many may be left off the long end, where it would squeeze the others.
const TAIL: u64 = 200;

pub fn draw(deals: Deals, tally: &Tally, path: &Path) -> Result<()> {
    let (ended, longest) = (tally.ended(), tally.longest.map_or(0, |record| record.rounds));
    let all_but_the_tail = tally.length_of(ended - ended / TAIL).filter(|_| longest > MAX_BARS);
    let last = all_but_the_tail.unwrap_or(longest);
    // Two players' games often have only odd lengths, or only even ones, and odd bars would be uneven.
    let width = if last <= MAX_BARS { 1 } else { last.div_ceil(MAX_BARS).next_multiple_of(2) };
    let mut bars = vec![0; last.div_ceil(width) as usize];
    for (rounds, games) in tally.lengths() {
        bars.get_mut(((rounds - 1) / width) as usize).into_iter().for_each(|bar| *bar += games);
    }

    let tallest = bars.iter().copied().max().unwrap_or(0);
    let x = Axis::counting("Rounds", bars.len() as u64 * width + 1);
    let y = Axis::counting("Games", tallest + tallest / 12 + 1);
    let top_left = at(MARGIN + Chart::LEFT + 30.0, HEADER + 14.0);
    let chart = Chart { top_left, width: 820.0, height: 400.0, x: &x, y: &y };
    let foot = top_left.y + chart.height + Chart::BELOW;
    let title = "No Choice: how long the games last";
    let mut picture =
        Picture::new(top_left.x + chart.width + 48.0, foot + 24.0, title, &heading(deals));
    chart.draw_axes(&mut picture);
    for (bar, &games) in (0..).zip(&bars).filter(|&(_, &games)| games > 0) {
        let [left, right] = [0.08, 0.92].map(|side| 0.5 + (f64::from(bar) + side) * width as f64);
        let corners = [(left, 0), (left, games), (right, games), (right, 0)];
        let corners = corners.map(|(rounds, games)| chart.place(rounds, games as f64));
        picture.add(polygon(corners, SERIES[0]));
    }
    if let Some(median) = tally.median() {
        let (bottom, top) = (chart.place(median, 0.0), chart.place(median, y.end));
        picture.add(line([bottom, top], ACCENT).set("stroke-width", 2));
        let label = text(&format!("median {median}"), at(top.x, top.y - 12.0), 15.0, Align::Middle);
        picture.add(label.set("fill", ACCENT));
    }
    let mut note = match ended {
        0 => "No game ends.".to_owned(),
        _ => format!(
            "{} of the games end, the longest after {}.",
            share(ended, deals.count),
            plural(longest, "round")
        ),
    };
    if width > 1 {
        note += &format!(" A bar spans {width} rounds.");
    }
    if let left_off @ 1.. = ended - bars.iter().sum::<u64>() {
        note += &format!(" The longest {} are left off.", with_commas(left_off));
    }
    picture.add_note(&note, foot);
    picture.save(path)
}
