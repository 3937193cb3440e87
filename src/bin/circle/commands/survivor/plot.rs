//! `circle survivor --plot` draws the ring, and marks each player with their round.

use std::f64::consts::{PI, TAU};
use std::path::Path;

use anyhow::Result;
use circle::survivor::{Counts, CountsPlan, Method, Question};
use svg::node::element::{Group, Polygon, Text};

use super::seating::Seating;
use crate::commands::shared::limits::varies;
use crate::io::count::plural;
use crate::io::usage::bad_usage;
use crate::plot::colour::{self, ACCENT, GRID, MUTED, PAPER};
use crate::plot::{
    Align, HEADER, MARGIN, Picture, Point, at, bold, circle, fitted_text, polygon, rectangle, text,
    text_width,
};

const MAX_PLAYERS: u64 = 100;

/// This is the widest that a name is drawn, in units of its font size.
const MAX_LABEL_EMS: f64 = 17.0;
/// In a ring of up to this many, names have room to lie level.
const MAX_LEVEL_NAMES: u64 = 12;

struct Ring {
    centre: Point,
    radius: f64,
    /// This is the radius of one player's disc.
    disc: f64,
    font: f64,
    players: u64,
}

/// Draws the game played until `survivors` players are left.
pub fn draw(counts: &Counts, seating: &Seating, survivors: u64, path: &Path) -> Result<()> {
    let (n, rounds) = (seating.players(), seating.players() - survivors);
    if n > MAX_PLAYERS {
        bad_usage!("--plot is limited to {MAX_PLAYERS} players, and this game has {n}");
    }
    let label = |seat| seating.label(seat);
    let radius = (n as f64 * 7.0).clamp(220.0, 470.0);
    let disc = (radius * (PI / n.max(2) as f64).sin() * 0.93).min(38.0);
    let font = (disc * 0.9).clamp(15.0, 22.0).round();
    let widest = (0..n).map(|seat| text_width(&label(seat), font)).fold(0.0, f64::max);
    let is_level = seating.names.is_none() || n <= MAX_LEVEL_NAMES;
    let reach = |label_size: f64| radius + disc + 10.0 + label_size;
    let across = reach(widest.min(MAX_LABEL_EMS * font));
    let down = if is_level { reach(1.4 * font) } else { across };
    let width = (2.0 * (across + MARGIN)).max(820.0);
    let ring =
        Ring { centre: at(width / 2.0, HEADER + down + 8.0), radius, disc, font, players: n };

    let k = counts.k().filter(|_| !varies(counts));
    let count = k.map_or("counts that vary".to_owned(), |k| format!("K = {k}"));
    let title = format!("Survivor: {}, {count}", plural(n, "player"));
    let subtitle =
        "Players are labelled outside the ring. A disc shows the round of their removal.";
    let mut picture = Picture::new(width, ring.centre.y + down + MARGIN, &title, subtitle);
    picture.add(circle(ring.centre, radius, "none").set("stroke", GRID).set("stroke-width", 3));

    let mut solver =
        CountsPlan::new(n, counts.clone(), Question::Survivor, Method::Play)?.start()?;
    let order = Vec::from_iter(std::iter::from_fn(|| solver.next_removal()));
    let last = solver.answer().seat().unwrap_or_default();
    for seat in 0..n {
        let index = seating.index(seat);
        let round = (1..=rounds).find(|&round| order[round as usize - 1] == seat);
        let centre = ring.place(index as f64, radius);
        picture.add(match round {
            Some(round) => round_disc(centre, disc, round, rounds),
            None => survivor_disc(centre, disc),
        });
        let weight = if round.is_none() { "bold" } else { "normal" };
        picture.add(ring.label(index, &label(seat), is_level).set("font-weight", weight));
    }
    picture.add(pointer(|radius| ring.place(seating.index(0) as f64, radius), radius - disc - 6.0));

    let survivor = match seating.names {
        _ if survivors > 1 => plural(survivors, "survivor"),
        Some(_) => format!("Survivor: {}", label(last)),
        None => format!("Survivor: player {}", label(last)),
    };
    draw_key(&mut picture, ring.centre, rounds, &survivor);
    picture.save(path)
}

impl Ring {
    /// Angles go clockwise from the top.
    fn angle(&self, index: f64) -> f64 {
        TAU * index / self.players as f64
    }

    fn place(&self, index: f64, radius: f64) -> Point {
        self.centre.toward(self.angle(index), radius)
    }

    fn label(&self, index: u64, label: &str, is_level: bool) -> Text {
        let angle = self.angle(index as f64);
        let (sin, cos) = angle.sin_cos();
        let edge = self.place(index as f64, self.radius + self.disc + 8.0);
        let outward = if sin > -0.01 { Align::Start } else { Align::End };
        let draw =
            |place, align| fitted_text(label, place, self.font, align, MAX_LABEL_EMS * self.font);
        if !is_level {
            // Along the radius, turned so that no name is upside down.
            let degrees = angle.to_degrees() + if sin > -0.01 { -90.0 } else { 90.0 };
            return draw(edge, outward)
                .set("transform", format!("rotate({degrees:.1} {} {})", edge.x, edge.y));
        }
        let y = edge.y - cos * self.font / 2.0;
        match text_width(label, self.font) {
            width if width <= 2.0 * self.font || sin.abs() < 0.01 => {
                draw(at(edge.x + sin * width / 2.0, y), Align::Middle)
            }
            _ => draw(at(edge.x, y), outward),
        }
    }
}

/// Explains the colours, the star and the pointer, in the middle of the ring.
fn draw_key(picture: &mut Picture, Point { x, y }: Point, rounds: u64, survivor: &str) {
    const HALF: f64 = 115.0;
    if rounds > 0 {
        picture.add(text("Round of removal", at(x, y - 76.0), 18.0, Align::Middle));
        let step = 2.0 * HALF / rounds as f64;
        for round in 1..=rounds {
            let corner = at(x - HALF + step * (round - 1) as f64, y - 58.0);
            // A pixel of overlap hides the seams between the steps.
            let colour = colour::on_scale(lateness(round, rounds));
            let swatch = rectangle((step + 1.0).round(), 16.0, &colour);
            picture.add(swatch.set("x", corner.x).set("y", corner.y));
        }
        picture.add(text("1", at(x - HALF, y - 28.0), 16.0, Align::Start));
        picture.add(text(&rounds.to_string(), at(x + HALF, y - 28.0), 16.0, Align::End));
    }
    let left = x - HALF + 12.0;
    picture.add(survivor_disc(at(left, y + 14.0), 13.0));
    picture.add(bold(fitted_text(survivor, at(left + 22.0, y + 14.0), 18.0, Align::Start, 250.0)));
    picture.add(pointer(|radius| at(left, y + 42.0 - radius), 0.0));
    picture.add(text("The count starts here", at(left + 22.0, y + 50.0), 18.0, Align::Start));
    picture.add(text("and goes clockwise", at(left + 22.0, y + 72.0), 18.0, Align::Start));
}

/// Returns where `round` lies among `rounds`, from 0 to 1.
fn lateness(round: u64, rounds: u64) -> f64 {
    (round - 1) as f64 / (rounds - 1).max(1) as f64
}

fn round_disc(centre: Point, radius: f64, round: u64, rounds: u64) -> Group {
    let lateness = lateness(round, rounds);
    let number = text(&round.to_string(), centre, (radius * 1.1).min(30.0), Align::Middle);
    Group::new()
        .add(circle(centre, radius, &colour::on_scale(lateness)))
        .add(bold(number).set("fill", colour::text_on_scale(lateness)))
}

fn survivor_disc(centre: Point, radius: f64) -> Group {
    let corner = |corner: u8| {
        let reach = radius * [0.8, 0.33][usize::from(corner % 2)];
        centre.toward(TAU * f64::from(corner) / 10.0, reach)
    };
    Group::new().add(circle(centre, radius, ACCENT)).add(polygon((0..10).map(corner), PAPER))
}

/// Draws a triangle that points along a ray, with its tip at distance `tip`.
fn pointer(along_ray: impl Fn(f64) -> Point, tip: f64) -> Polygon {
    let (tip, base) = (along_ray(tip), along_ray(tip - 18.0));
    let (dx, dy) = ((tip.y - base.y) / 2.0, (base.x - tip.x) / 2.0);
    polygon([tip, at(base.x + dx, base.y + dy), at(base.x - dx, base.y - dy)], MUTED)
}
