//! This says how each series of a chart looks, and the key to it.

use std::f64::consts::TAU;

use svg::node::element::{Polygon, Polyline};

use super::colour::SERIES;
use super::{Align, Picture, Point, at, fitted_text, line, polygon, text_width};

const ROW: f64 = 28.0;
const SWATCH: f64 = 44.0;
const FONT: f64 = 17.0;
const MAX_LABEL: f64 = 220.0;
const MAX_ROWS: usize = 13;

/// This is the look of the series with this index. Dashes and shapes tell series apart where colour cannot.
#[derive(Clone, Copy)]
pub struct Style(pub usize);

impl Style {
    pub fn colour(self) -> &'static str {
        SERIES[self.0 % SERIES.len()]
    }

    pub fn line(self, through: impl IntoIterator<Item = Point>) -> Polyline {
        let dashes = ["none", "8 4", "2 3", "10 3 2 3", "4 4", "14 4", "2 7", "8 3 2 3 2 3"];
        line(through, self.colour())
            .set("stroke-width", 2.5)
            .set("stroke-linejoin", "round")
            .set("stroke-dasharray", dashes[self.0 / SERIES.len() % dashes.len()])
    }

    /// Draws a triangle, a diamond or a dot.
    pub fn marker(self, centre: Point) -> Polygon {
        let (corners, radius) = [(3, 7.0), (4, 6.0), (12, 4.5)][self.0 % 3];
        let corner = |corner| centre.toward(TAU * f64::from(corner) / f64::from(corners), radius);
        polygon((0..corners).map(corner), self.colour())
    }
}

pub struct Legend(pub Vec<(Style, String)>);

impl Legend {
    pub fn width(&self) -> f64 {
        self.0.len().div_ceil(MAX_ROWS) as f64 * self.column_width()
    }

    pub fn draw(&self, picture: &mut Picture, corner: Point) {
        for (index, (style, label)) in self.0.iter().enumerate() {
            let x = corner.x + (index / MAX_ROWS) as f64 * self.column_width();
            let y = corner.y + ((index % MAX_ROWS) as f64 + 0.5) * ROW;
            picture.add(style.line([at(x, y), at(x + SWATCH - 10.0, y)]));
            picture.add(style.marker(at(x + SWATCH / 2.0 - 5.0, y)));
            picture.add(fitted_text(label, at(x + SWATCH, y), FONT, Align::Start, MAX_LABEL));
        }
    }

    fn column_width(&self) -> f64 {
        let widest = self.0.iter().map(|(_, label)| text_width(label, FONT)).fold(0.0, f64::max);
        SWATCH + widest.min(MAX_LABEL) + 16.0
    }
}
