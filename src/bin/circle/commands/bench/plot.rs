//! `circle bench --plot` draws time against N on log axes, with a panel for each K.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::measure::{Measurement, Outcome};
use crate::io::count::with_commas;
use crate::plot::chart::{Axis, Chart};
use crate::plot::colour::PAPER;
use crate::plot::legend::{Legend, Style};
use crate::plot::{Align, HEADER, MARGIN, Picture, at, bold, text};

const PANEL_HEADING: f64 = 36.0;

pub fn draw(results: &[Measurement], limit: Duration, path: &Path) -> Result<()> {
    let has_time =
        |result: &&Measurement| matches!(result.outcome, Outcome::Finished(_) | Outcome::Stopped);
    let results = results.iter().filter(has_time).collect_vec();
    ensure!(!results.is_empty(), "there is no time to draw");
    let counts = results.iter().map(|result| result.rules.k()).unique().collect_vec();
    let methods = results.iter().map(|result| result.method).unique().collect_vec();
    // A clock too coarse for a tiny game gives 0, which has no logarithm.
    let seconds = |result: &Measurement| {
        result.finish().map_or(limit, |finish| finish.elapsed).as_secs_f64().max(1e-9)
    };
    let sizes = results.iter().map(|result| result.rules.n() as f64);
    let x = Axis::logarithmic("Players (N)", sizes, power_of_ten);
    let y = Axis::logarithmic("Time", results.iter().copied().map(seconds), power_of_seconds);

    let columns = if counts.len() > 4 { 3 } else { counts.len().min(2) };
    let (width, height) = if counts.len() == 1 { (680.0, 400.0) } else { (380.0, 240.0) };
    let (cell_width, cell_height) =
        (Chart::LEFT + width + 32.0, PANEL_HEADING + height + Chart::BELOW);
    let entries = methods.iter().map(|&method| (style(method), method.to_owned()));
    let legend = Legend(entries.collect());
    let legend_corner = at(MARGIN + columns as f64 * cell_width, HEADER + PANEL_HEADING);

    let mut subtitle = "Both axes are logarithmic.".to_owned();
    if results.iter().any(|result| result.finish().is_none()) {
        subtitle +=
            &format!(" A hollow mark is a game stopped at {}.", humantime::format_duration(limit));
    }
    let sheet_height = HEADER + counts.len().div_ceil(columns) as f64 * cell_height + 8.0;
    let title = "Survivor: the time to play every round";
    let mut picture =
        Picture::new(legend_corner.x + legend.width() + 16.0, sheet_height, title, &subtitle);
    legend.draw(&mut picture, legend_corner);

    for (panel, &k) in counts.iter().enumerate() {
        let left = MARGIN + (panel % columns) as f64 * cell_width + Chart::LEFT;
        let top = HEADER + (panel / columns) as f64 * cell_height + PANEL_HEADING;
        let chart = Chart { top_left: at(left, top), width, height, x: &x, y: &y };
        chart.draw_axes(&mut picture);
        let heading = format!("K = {}", with_commas(k));
        picture.add(bold(text(&heading, at(left + width / 2.0, top - 18.0), 18.0, Align::Middle)));
        for &method in &methods {
            let style = style(method);
            let series =
                results.iter().filter(|result| result.method == method && result.rules.k() == k);
            let series = series.sorted_by_key(|result| result.rules.n());
            let place = |result: &Measurement| {
                chart.place((result.rules.n() as f64).log10(), seconds(result).log10())
            };
            let finished = series.clone().filter(|result| result.finish().is_some());
            picture.add(style.line(finished.map(|result| place(result))));
            for result in series {
                let fill = if result.finish().is_some() { style.colour() } else { PAPER };
                let marker = style.marker(place(result)).set("fill", fill);
                picture.add(marker.set("stroke", style.colour()).set("stroke-width", 1.5));
            }
        }
    }
    picture.save(path)
}

/// Each method keeps its colour, whichever others are drawn.
fn style(method: &str) -> Style {
    Style(["array", "linked"].iter().take_while(|&&other| other != method).count())
}

fn power_of_ten(power: i32) -> String {
    let raised =
        |digit: u8| ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'][usize::from(digit - b'0')];
    "10".chars().chain(power.to_string().bytes().map(raised)).collect()
}

fn power_of_seconds(power: i32) -> String {
    let (unit, unit_power) = match power {
        ..-6 => ("ns", -9),
        -6..-3 => ("µs", -6),
        -3..0 => ("ms", -3),
        0.. => ("s", 0),
    };
    format!("{} {unit}", 10_f64.powi(power - unit_power))
}
