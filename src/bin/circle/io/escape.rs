//! Shows untrusted text without letting it drive the terminal or hide part of itself.

use std::fmt::{self, Write};

/// Prints its text with control and invisible characters spelled out, such as `\t` or `\u{1b}`.
pub struct Escaped<'a>(pub &'a str);

fn is_invisible(c: char) -> bool {
    let is_zero_width_or_bidi = matches!(c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    );
    c.is_control() || (c.is_whitespace() && c != ' ') || is_zero_width_or_bidi
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match is_invisible(c) {
            true => write!(f, "{}", c.escape_default()),
            false => f.write_char(c),
        })
    }
}
