//! Colours that colour-blind readers can tell apart.

pub const PAPER: &str = "#ffffff";
pub const INK: &str = "#1f2328";
pub const MUTED: &str = "#59636e";
pub const GRID: &str = "#dfe3e8";
pub const ACCENT: &str = SERIES[1];

/// Okabe and Ito's palette, without its yellow, which is too faint on white.
pub const SERIES: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// Five stops of the viridis scale, which gets steadily lighter and so also works in grey.
const SCALE: [[f64; 3]; 5] = [
    [68.0, 1.0, 84.0],
    [59.0, 82.0, 139.0],
    [33.0, 145.0, 140.0],
    [94.0, 201.0, 98.0],
    [253.0, 231.0, 37.0],
];

/// Returns the colour at `fraction`, from 0 to 1, of a scale from dark to light.
pub fn on_scale(fraction: f64) -> String {
    let position = fraction * (SCALE.len() - 1) as f64;
    let stop = (position as usize).min(SCALE.len() - 2);
    let blend = |channel: usize| {
        let (from, to) = (SCALE[stop][channel], SCALE[stop + 1][channel]);
        (from + (to - from) * (position - stop as f64)).round() as u8
    };
    format!("#{:02x}{:02x}{:02x}", blend(0), blend(1), blend(2))
}

/// Returns the colour of text that stands out on [`on_scale`] of the same `fraction`.
pub fn text_on_scale(fraction: f64) -> &'static str {
    if fraction < 0.44 { PAPER } else { "#000000" }
}
