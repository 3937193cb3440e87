//! Shows untrusted text without letting it drive the terminal or hide part of itself.

use std::fmt::{self, Write};

use itertools::Itertools;

const EXCERPT_CHARS: usize = 240;

/// Prints its text with control and invisible characters spelled out, such as `\t` or `\u{1b}`.
pub struct Escaped<'a>(pub &'a str);

fn is_invisible(c: char) -> bool {
    let is_zero_width_or_bidi = matches!(c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
            | '\u{fffe}' | '\u{ffff}'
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

/// Escapes each line of `text`, and ends each with a line end.
pub fn escaped_lines(text: &str) -> String {
    text.lines().map(|line| format!("{}\n", Escaped(line))).collect()
}

/// Returns `line`, escaped, and cut down to the part around character `focus` if it is long.
pub fn excerpt(line: &str, focus: usize) -> String {
    let skipped = if focus < EXCERPT_CHARS { 0 } else { focus - EXCERPT_CHARS / 2 };
    let mut chars = line.chars().skip(skipped);
    let shown: String = chars.by_ref().take(EXCERPT_CHARS).collect();
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{}{}", dots(skipped > 0), Escaped(&shown), dots(chars.next().is_some()))
}

/// Returns `words` as they are typed at a shell. Double quotes are preferred, as every shell has them.
pub fn shell_words(words: impl IntoIterator<Item: AsRef<str>>) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:=+".contains(c) || (cfg!(windows) && c == '\\');
    let quoted = |word: &str| {
        let is_live_in_quotes =
            word.contains(['"', '$', '`', '!']) || word.contains(r"\\") || word.ends_with('\\');
        match word {
            _ if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
            _ if is_live_in_quotes => {
                format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
            }
            _ => format!("\"{word}\""),
        }
    };
    words.into_iter().map(|word| quoted(&Escaped(word.as_ref()).to_string())).join(" ")
}

/// Sets `lines` under a heading, after an empty line. Without lines, the result is empty.
pub fn quoted<'a>(heading: &str, lines: impl Iterator<Item = &'a str>) -> String {
    let lines = indented(lines);
    if lines.is_empty() { lines } else { format!("\n{heading}:\n{lines}") }
}

pub fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    // Stack traces are indented with tabs, which would be hard to read as `\t`.
    lines.map(|line| format!("  {}\n", excerpt(&line.replace('\t', "    "), 0))).collect()
}
