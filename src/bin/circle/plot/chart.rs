//! Axes and a grid, and the mapping from data to the sheet.

use super::colour::{GRID, MUTED};
use super::{Align, Picture, Point, at, line, text, text_width};
use crate::io::count::with_commas;

/// This is a range of values with labelled ticks. A log axis is an axis of exponents.
pub struct Axis {
    pub title: &'static str,
    pub start: f64,
    pub end: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Makes an axis from 0 to `end`, with a few round ticks.
    pub fn counting(title: &'static str, end: u64) -> Self {
        let end = end.max(1);
        let mut round_steps =
            (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = round_steps.find(|step| end / step <= 8).unwrap_or(end);
        let ticks = (0..=end / step).map(|tick| ((tick * step) as f64, with_commas(tick * step)));
        Self { title, start: 0.0, end: end as f64, ticks: ticks.collect() }
    }

    /// Makes an axis of the powers of ten around `values`. A value is placed on it by its `log10`.
    pub fn logarithmic(
        title: &'static str,
        values: impl Iterator<Item = f64> + Clone,
        label: fn(i32) -> String,
    ) -> Self {
        let start = values.clone().fold(f64::INFINITY, f64::min).log10().floor();
        let end = values.fold(0.0, f64::max).log10().ceil().max(start + 1.0);
        let ticks = (start as i32..=end as i32).map(|power| (f64::from(power), label(power)));
        Self { title, start, end, ticks: ticks.collect() }
    }

    fn fraction(&self, value: f64) -> f64 {
        (value - self.start) / (self.end - self.start)
    }
}

/// This is the rectangle between two axes.
pub struct Chart<'a> {
    pub top_left: Point,
    pub width: f64,
    pub height: f64,
    pub x: &'a Axis,
    pub y: &'a Axis,
}

impl Chart<'_> {
    /// This is the space that labels and titles take to the left of the rectangle, and below it.
    pub const LEFT: f64 = 84.0;
    pub const BELOW: f64 = 72.0;

    pub fn place(&self, x: f64, y: f64) -> Point {
        at(
            self.top_left.x + self.width * self.x.fraction(x),
            self.top_left.y + self.height * (1.0 - self.y.fraction(y)),
        )
    }

    pub fn draw_axes(&self, picture: &mut Picture) {
        let Self { x, y, .. } = self;

        for (value, label) in &x.ticks {
            let foot = self.place(*value, y.start);
            picture.add(line([foot, self.place(*value, y.end)], GRID));
            picture.add(text(label, at(foot.x, foot.y + 18.0), 15.0, Align::Middle));
        }
        for (value, label) in &y.ticks {
            let foot = self.place(x.start, *value);
            picture.add(line([foot, self.place(x.end, *value)], GRID));
            picture.add(text(label, at(foot.x - 10.0, foot.y), 15.0, Align::End));
        }
        let origin = self.place(x.start, y.start);
        picture.add(line([self.top_left, origin, self.place(x.end, y.start)], MUTED));
        let below = at(origin.x + self.width / 2.0, origin.y + 46.0);
        picture.add(text(x.title, below, 17.0, Align::Middle));
        let widest = y.ticks.iter().map(|(_, label)| text_width(label, 15.0)).fold(0.0, f64::max);
        let side =
            at(origin.x - (Self::LEFT - 10.0).max(widest + 24.0), origin.y - self.height / 2.0);
        let turn = format!("rotate(-90 {} {})", side.x, side.y);
        picture.add(text(y.title, side, 17.0, Align::Middle).set("transform", turn));
    }
}
