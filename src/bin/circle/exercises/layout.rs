//! How a program is told a case, and where its output says the facts.

use std::borrow::Cow;

use serde_json::Value;

use super::exercise::Exercise;

pub trait Layout: Exercise {
    /// What a report calls one of the things that are compared.
    const COMPARED: &str = "line";
    /// What stands between the facts in a right output.
    const SEPARATOR: &str = "\n";
    /// Whether the wording of the facts is judged, as the group `format`.
    const HAS_FORMAT: bool = true;
    /// What to tell someone whose program says no fact at all.
    const IF_SILENT: Option<&str> = None;

    fn feed(&self, case: &Self::Case) -> Feed;

    /// The facts that `output` says, in whatever words, where `wanted` of them are expected.
    fn read<'a>(&self, case: &Self::Case, output: &'a str, wanted: usize) -> Vec<Seen<'a>>;

    /// What is compared letter for letter.
    fn read_exactly<'a>(&self, output: &'a str) -> Vec<Seen<'a>> {
        let mut start = 0;
        let seen = |line: &'a str| {
            start += line.len();
            Seen::exactly(line.trim_end(), start - line.len())
        };
        output.trim_end().split_inclusive('\n').map(seen).collect()
    }

    /// The ways in which a program might read and print, the likeliest first. With none, this
    /// layout is the only one.
    fn attempts(&self) -> Vec<Attempt<Self>> {
        Vec::new()
    }

    /// `None` if there is nothing to infer, and so nothing to say.
    fn description(&self) -> Option<Description> {
        None
    }
}

/// What one run is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Feed {
    pub stdin: String,
    /// The numbers that make up the case, if a few do. Each replaces `{name}` in the arguments.
    pub numbers: Vec<(&'static str, u64)>,
}

impl From<String> for Feed {
    fn from(stdin: String) -> Self {
        Self { stdin, numbers: Vec::new() }
    }
}

impl Feed {
    pub fn fill_in(&self, template: &str) -> String {
        let fill = |text: String, (name, number): &(&str, u64)| {
            text.replace(&format!("{{{name}}}"), &number.to_string())
        };
        self.numbers.iter().fold(template.to_owned(), fill)
    }

    /// The case as `--input` reads it.
    pub fn words(&self) -> Vec<String> {
        match &self.numbers[..] {
            [] => self.stdin.split_whitespace().map(str::to_owned).collect(),
            numbers => numbers.iter().map(|(_, number)| number.to_string()).collect(),
        }
    }
}

/// A fact in a program's output.
#[derive(Clone, Debug)]
pub struct Seen<'a> {
    /// In `circle`'s words.
    pub fact: Cow<'a, str>,
    /// In the program's.
    pub said: &'a str,
    /// Where `said` starts in the output.
    pub start: usize,
}

impl<'a> Seen<'a> {
    pub fn exactly(said: &'a str, start: usize) -> Self {
        Self { fact: said.into(), said, start }
    }

    pub fn in_match(found: &regex_lite::Captures<'a>, fact: String) -> Self {
        let whole = found.get(0).expect("group 0 is the whole match");
        Self { fact: fact.into(), said: whole.as_str(), start: whole.start() }
    }

    pub fn is_exact(&self) -> bool {
        self.fact == self.said
    }
}

/// One way to send some games, and what their outputs might then mean.
pub struct Attempt<L: Exercise> {
    pub probes: Vec<L::Case>,
    /// The likeliest first. All send alike.
    pub guesses: Vec<Guess<L>>,
    /// Whether a fit only says that the output looks like an answer.
    pub is_doubtful: bool,
}

pub struct Guess<L: Exercise> {
    pub layout: L,
    pub explains: Explains<L::Case>,
}

pub type Explains<Case> = Box<dyn Fn(&Case, &str) -> bool>;

/// A layout in a report.
pub struct Description {
    /// What was sent, and what was compared.
    pub text: String,
    /// The range of the generated cases.
    pub range: String,
    /// The flags that pin it.
    pub flags: Vec<String>,
    pub is_pinned: bool,
    pub json: Vec<(&'static str, Value)>,
    /// What to type next if no layout fits.
    pub advice: &'static str,
}
