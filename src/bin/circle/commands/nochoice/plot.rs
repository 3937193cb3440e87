//! `circle nochoice --plot` draws the size of each pile in each round.

use std::path::Path;

use anyhow::Result;
use circle::nochoice::{Game, Verdict};
use svg::node::element::Polygon;

use super::play::{self, Play, SEARCH_LIMIT};
use super::text::verdict_sentence;
use crate::commands::shared::progress::Progress;
use crate::io::count::plural;
use crate::plot::chart::{Axis, Chart};
use crate::plot::legend::{Legend, Style};
use crate::plot::{self, HEADER, MARGIN, Picture, at, polygon};

/// This is the most points in a line. It keeps 52 players' lines and bands well under 1 MB.
const MAX_POINTS: u64 = 300;
/// An endless game that is asked for more rounds than this is drawn to its first repeat.
const MAX_REPEATED_ROUNDS: u64 = 10_000_000;

/// This is one pile over a stretch of rounds.
#[derive(Clone, Copy)]
struct Sizes {
    least: usize,
    most: usize,
    total: usize,
}

/// These are consecutive rounds that share one point.
struct Stretch {
    middle: f64,
    rounds: u64,
    /// The piles are in seat order.
    piles: Vec<Sizes>,
}

/// `game` is the deal that `play` started from.
pub fn draw(game: &Game, play: &Play, path: &Path) -> Result<()> {
    let (last_round, verdict) = match play.verdict {
        Some(verdict) => (play.last_round, Some(verdict)),
        None => extent(game, play.last_round)?,
    };
    let players = game.players().len();
    let rounds_a_point = last_round.div_ceil(MAX_POINTS).max(1);
    let stretches = sample(game.clone(), last_round, rounds_a_point);

    let subtitle = match verdict {
        Some(verdict) => {
            let short =
                |name: &String| plot::shortened(name, 18.0, 400.0).unwrap_or_else(|| name.clone());
            verdict_sentence(verdict, &play.names.iter().map(short).collect::<Vec<_>>())
        }
        None => format!("Nobody is out after {}.", plural(last_round, "round")),
    };
    let legend = Legend((0..).map(Style).zip(play.names.clone()).collect());
    let largest = stretches.iter().flat_map(|stretch| &stretch.piles).map(|pile| pile.most).max();
    let x = Axis::counting("Round", last_round);
    let y = Axis::counting("Cards in the pile", largest.unwrap_or(0) as u64 + 1);
    let top_left = at(MARGIN + Chart::LEFT - 12.0, HEADER + 14.0);
    let chart = Chart { top_left, width: 760.0, height: 400.0, x: &x, y: &y };
    let legend_corner = at(top_left.x + chart.width + 36.0, top_left.y);
    let foot = top_left.y + chart.height + Chart::BELOW;

    let title = "No Choice: pile sizes by round";
    let mut picture =
        Picture::new(legend_corner.x + legend.width() + 16.0, foot + 24.0, title, &subtitle);
    chart.draw_axes(&mut picture);
    legend.draw(&mut picture, legend_corner);
    if rounds_a_point > 1 {
        let note = format!(
            "A line is the mean of each {rounds_a_point} rounds, and its band is their range."
        );
        picture.add_note(&note, foot);
        (0..players).for_each(|seat| picture.add(band(&chart, &stretches, seat, players)));
    }
    for seat in 0..players {
        let mean = |stretch: &Stretch| {
            chart.place(stretch.middle, stretch.piles[seat].total as f64 / stretch.rounds as f64)
        };
        picture.add(Style(seat).line(stretches.iter().map(mean)));
        // A line of one point would not show, and the last point is the result.
        stretches.last().into_iter().for_each(|last| picture.add(Style(seat).marker(mean(last))));
    }
    picture.save(path)
}

/// Returns the last of the `asked` rounds to draw, and how the game turns out if that shows by then.
fn extent(game: &Game, asked: u64) -> Result<(u64, Option<Verdict>)> {
    let mut ahead = game.clone();
    match play::search(asked, |search| search.play_to_end(&mut ahead)) {
        Ok(verdict @ Verdict::Endless { .. }) if asked <= MAX_REPEATED_ROUNDS => {
            Ok((asked, Some(verdict)))
        }
        Ok(verdict) => Ok((ahead.rounds_played(), Some(verdict))),
        Err(_) if asked <= SEARCH_LIMIT => Ok((asked, None)),
        Err(undecided) => Err(play::refusal(undecided)),
    }
}

/// Plays to `last_round`. The deal and the final piles each get a point of their own.
fn sample(mut game: Game, last_round: u64, rounds_a_point: u64) -> Vec<Stretch> {
    let progress = Progress::new("Drawing", Some(last_round));
    let mut stretches = Vec::new();
    let mut first = 0;
    while first <= last_round {
        let rounds = if first == 0 { 1 } else { rounds_a_point.min(last_round - first).max(1) };
        let mut piles = vec![Sizes { least: usize::MAX, most: 0, total: 0 }; game.players().len()];
        for _ in 0..rounds {
            for (pile, player) in piles.iter_mut().zip(game.players()) {
                let size = player.pile().len();
                (pile.least, pile.most) = (pile.least.min(size), pile.most.max(size));
                pile.total += size;
            }
            game.play_round();
        }
        stretches.push(Stretch { middle: first as f64 + (rounds - 1) as f64 / 2.0, rounds, piles });
        first += rounds;
        progress.set(first);
    }
    stretches
}

fn band(chart: &Chart<'_>, stretches: &[Stretch], seat: usize, players: usize) -> Polygon {
    let sizes = stretches.iter().map(|stretch| (stretch.middle, stretch.piles[seat]));
    let upper = sizes.clone().map(|(round, pile)| chart.place(round, pile.most as f64));
    let lower = sizes.rev().map(|(round, pile)| chart.place(round, pile.least as f64));
    polygon(upper.chain(lower), Style(seat).colour())
        .set("fill-opacity", if players <= 4 { 0.16 } else { 0.08 })
}
