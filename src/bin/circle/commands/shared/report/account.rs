//! Shows what a whole program did inside, in the round that first went wrong.

use std::fmt::{self, Write};

use crate::checker::verdict::Failure;
use crate::exercises::account::{Account, Made};
use crate::io::escape::{Escaped, shell_words};
use crate::io::table;

/// A longer deal is not put on a command line.
const MAX_ECHO_WORDS: usize = 100;

/// `ace_flag` is empty, or has the words of `--ace`.
pub fn write(
    f: &mut String,
    account: &Account,
    failure: &Failure,
    ace_flag: &[String],
) -> fmt::Result {
    if !account.opening.is_empty() {
        writeln!(f, "\n{}", Escaped(&account.opening))?;
    }
    let row = |Made { owner, code, effect, place, .. }: &Made| {
        [&format!("{owner}:"), code, effect, place].map(|cell| Escaped(cell).to_string()).to_vec()
    };
    let mut rows: Vec<_> = account.calls.iter().map(row).collect();
    if !rows.is_empty() {
        table::align(&mut rows, usize::MAX);
        writeln!(f)?;
        rows.iter().try_for_each(|row| writeln!(f, "  {}", row.join("  ").trim_end()))?;
    }
    let start = failure
        .location
        .as_ref()
        .map(|it| format!(" That method is in {}, line {}.", it.file, it.line));
    let wrong =
        account.wrong_methods.first().map(|(_, text)| text.clone() + &start.unwrap_or_default());
    if !account.facts.is_empty() || wrong.is_some() {
        writeln!(f)?;
    }
    account.facts.iter().chain(&wrong).try_for_each(|fact| writeln!(f, "{}", Escaped(fact)))?;
    if account.opening.is_empty() {
        let words = failure.input.words();
        let pipe = if words.len() > MAX_ECHO_WORDS {
            String::new()
        } else {
            format!("echo {} | ", shell_words(words))
        };
        writeln!(
            f,
            "\nTo see the right piles after each round:\n  {pipe}circle nochoice {}",
            shell_words([ace_flag, &["--verbose".to_owned()]].concat())
        )?;
    }
    Ok(())
}
