//! Cuts a name into its words, whether it is spelled `add_first`, `addFirst` or `addfirst`.

use itertools::Itertools;

/// A longer run of letters is not cut, so that no name is slow to read.
const MAX_JOINED: usize = 40;

/// Words in small letters, with spaces between them.
#[derive(Clone, Copy)]
pub struct Words(pub &'static str);

impl Words {
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split_whitespace()
    }

    pub fn has(self, word: &str) -> bool {
        self.iter().any(|it| it == word)
    }
}

/// Keeps only the letters and digits, in small letters, so that any spelling of a name matches.
pub fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Letters with no mark between them are cut only if every piece `is_known`.
pub fn split(name: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
    let (letters, mut marked) = (name.chars().collect_vec(), String::new());
    for (place, &letter) in letters.iter().enumerate() {
        let follows_small = place > 0 && letters[place - 1].is_lowercase();
        let leads_small = letters.get(place + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (follows_small || leads_small) {
            marked.push(' ');
        }
        marked.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    let marked = marked.to_lowercase();
    let pieces =
        marked.split_whitespace().flat_map(|run| fewest_words(run, &is_known).unwrap_or(vec![run]));
    pieces.map(str::to_owned).collect()
}

fn fewest_words<'a>(run: &'a str, is_known: &impl Fn(&str) -> bool) -> Option<Vec<&'a str>> {
    // For each length, this has the best way to cut that much of the run.
    let mut best = vec![Some(Vec::new())];
    for end in 1..=run.len().min(MAX_JOINED) {
        let with_last_word = |start: usize| {
            let (before, word) = (best[start].as_ref()?, run.get(start..end)?);
            is_known(word).then(|| [&before[..], &[word]].concat())
        };
        best.push((0..end).filter_map(with_last_word).min_by_key(Vec::len));
    }
    best.into_iter().nth(run.len())?
}
