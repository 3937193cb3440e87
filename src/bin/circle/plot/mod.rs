//! Every `--plot` picture is an SVG sheet with a title, and has text on it.

pub mod chart;
pub mod colour;
pub mod legend;

use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;
use svg::node::element::{Circle, Polygon, Polyline, Rectangle, Text, Title};
use svg::{Document, Node};

use self::colour::{INK, MUTED, PAPER};
use crate::io::{file, regex};

pub const MARGIN: f64 = 32.0;
/// This is where the space below the title and subtitle begins.
pub const HEADER: f64 = 100.0;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// Returns the point `distance` away at `angle`, in radians clockwise from straight up.
    pub fn toward(self, angle: f64, distance: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        at(self.x + distance * sin, self.y - distance * cos)
    }
}

/// Rounds to a tenth of a pixel, which keeps files small.
pub fn at(x: f64, y: f64) -> Point {
    Point { x: (x * 10.0).round() / 10.0, y: (y * 10.0).round() / 10.0 }
}

fn points(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|Point { x, y }| format!("{x},{y}")).join(" ")
}

pub fn polygon(corners: impl IntoIterator<Item = Point>, colour: &str) -> Polygon {
    Polygon::new().set("points", points(corners)).set("fill", colour)
}

pub fn line(through: impl IntoIterator<Item = Point>, colour: &str) -> Polyline {
    Polyline::new().set("points", points(through)).set("fill", "none").set("stroke", colour)
}

pub fn circle(Point { x, y }: Point, radius: f64, colour: &str) -> Circle {
    Circle::new().set("cx", x).set("cy", y).set("r", format!("{radius:.1}")).set("fill", colour)
}

pub fn rectangle(width: f64, height: f64, colour: &str) -> Rectangle {
    Rectangle::new().set("width", width).set("height", height).set("fill", colour)
}

pub fn bold(text: Text) -> Text {
    text.set("font-weight", "bold")
}

#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

pub struct Picture(Document);

impl Picture {
    /// This is a sheet with its own background, so that it reads the same on light and dark pages.
    pub fn new(width: f64, height: f64, title: &str, subtitle: &str) -> Self {
        let (width, height) = (width.ceil(), height.ceil());
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("role", "img")
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("fill", INK)
            .add(Title::new(xml_safe(&format!("{title}. {subtitle}"))))
            .add(rectangle(width, height, PAPER).set("rx", 12));
        let heading = |content, y, size| {
            fitted_text(content, at(MARGIN, y), size, Align::Start, width - 2.0 * MARGIN)
        };
        let (title, subtitle) = (heading(title, 42.0, 28.0), heading(subtitle, 76.0, 18.0));
        Self(document.add(bold(title)).add(subtitle.set("fill", MUTED)))
    }

    /// Writes a remark in small letters at the height `y`.
    pub fn add_note(&mut self, note: &str, y: f64) {
        self.add(text(note, at(MARGIN, y), 15.0, Align::Start).set("fill", MUTED));
    }

    pub fn add(&mut self, node: impl Node) {
        self.0.append(node);
    }

    pub fn save(self, path: &Path) -> Result<()> {
        // The root is `svg`, after any declarations and comments.
        let svg = regex(r"(?s)\A\x{feff}?(\s|<!--.*?-->|<[?!][^>]*>|\]>)*<svg[\s>/]");
        file::replace(path, format!("{}\n", self.0).as_bytes(), |start| {
            let is_svg = svg.is_match(&String::from_utf8_lossy(start));
            ensure!(is_svg, "it holds something other than an SVG picture; choose another name");
            Ok(())
        })
    }
}

/// Text whose middle is level with `place`. The `svg` crate escapes it.
pub fn text(content: &str, place: Point, size: f64, align: Align) -> Text {
    let baseline = at(place.x, place.y + 0.35 * size);
    let anchor = match align {
        Align::Start => "start",
        Align::Middle => "middle",
        Align::End => "end",
    };
    Text::new(xml_safe(content))
        .set("x", baseline.x)
        .set("y", baseline.y)
        .set("font-size", size.round())
        .set("text-anchor", anchor)
}

/// Works like [`text`], but cuts the text to fit `room`, and shows all of it as a tooltip.
pub fn fitted_text(content: &str, place: Point, size: f64, align: Align, room: f64) -> Text {
    match shortened(content, size, room) {
        Some(short) => text(&short, place, size, align).add(Title::new(xml_safe(content))),
        None => text(content, place, size, align),
    }
}

/// `content` cut short with an ellipsis, if it is wider than `room`.
pub fn shortened(content: &str, size: f64, room: f64) -> Option<String> {
    (text_width(content, size) > room).then(|| {
        let ends = content.char_indices().map(|(end, _)| end);
        let end = ends.take_while(|&end| text_width(&content[..end], size) + size <= room).last();
        format!("{}…", content[..end.unwrap_or(0)].trim_end())
    })
}

/// Guesses a width on the large side, because the viewer picks the font.
pub fn text_width(content: &str, size: f64) -> f64 {
    let ems = |c| match c {
        ' ' | '.' | ',' | ':' | '\'' | 'i' | 'j' | 'l' | 'I' | 'f' | 't' | 'r' => 0.35,
        'a'..='z' | '0'..='9' if c != 'm' && c != 'w' => 0.6,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{1100}'.. => 1.05,
        _ => 0.76,
    };
    content.chars().map(ems).sum::<f64>() * size
}

/// XML has no way to write these two. Names hold no control characters, its only other gap.
fn xml_safe(content: &str) -> String {
    content.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
