//! Compares the names in people's code, which may be spelled `add_first`, `addFirst` or `AddFirst`.

/// Keeps only the letters and digits, in small letters, so that any spelling of a name matches.
pub fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Tells whether `name` has any of `words` in it. They have `|` between them.
pub fn mentions(name: &str, words: &str) -> bool {
    let name = plain(name);
    words.split('|').any(|word| name.contains(word))
}
